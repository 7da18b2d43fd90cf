"""Words, phrases and their statistics."""

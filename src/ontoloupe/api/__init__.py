"""The public Python objects."""

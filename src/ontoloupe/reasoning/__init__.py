"""The OWL reasoner, behind a small interface and in a process of its own."""

"""Placing a domain ontology's classes under a top-level ontology."""

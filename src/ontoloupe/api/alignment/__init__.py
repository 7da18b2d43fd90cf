"""Matching two ontologies, and placing one under a top level."""

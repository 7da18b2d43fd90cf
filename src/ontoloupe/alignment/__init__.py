"""Matching two ontologies, placing one under a top level, and merging them."""

"""Reviewing suggested axioms and mappings."""

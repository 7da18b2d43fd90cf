"""Scoring, suggesting and auditing class axioms."""

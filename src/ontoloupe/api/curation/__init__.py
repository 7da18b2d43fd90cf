"""Scoring, suggesting and auditing an ontology's class axioms."""

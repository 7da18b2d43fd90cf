"""Fuzzy logics, the query language, interpretations and ranking."""

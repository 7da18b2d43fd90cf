"""The queue of suggested axioms or mappings, and the decisions on them."""

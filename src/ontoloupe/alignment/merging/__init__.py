"""Making one ontology of two and their mappings."""

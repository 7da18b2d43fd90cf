"""FALCON: fuzzy models of an ALC ontology, found by gradient descent."""

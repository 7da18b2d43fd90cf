"""Finding missing and misplaced parents, with a model that an ontology trains on itself."""

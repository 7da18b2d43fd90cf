"""The ontology model: axioms, what is said about each entity, and the hierarchy."""

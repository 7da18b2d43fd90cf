"""The syntaxes of RDF, and the one mapping from their triples to OWL 2."""

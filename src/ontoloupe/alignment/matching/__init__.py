"""Finding the equivalent classes and properties of two ontologies."""

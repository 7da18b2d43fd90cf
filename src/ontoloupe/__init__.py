"""A local workbench for ontologies."""

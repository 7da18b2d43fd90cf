"""The OBO flat file format, 1.2 and 1.4, and its standard mapping to OWL."""

"""What is on disk: the catalogue of entries and their indexes."""

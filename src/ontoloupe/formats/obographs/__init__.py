"""OBO Graphs JSON, and its mapping back to OWL."""

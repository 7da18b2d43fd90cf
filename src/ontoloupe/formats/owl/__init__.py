"""The syntaxes that follow OWL 2's own structure."""

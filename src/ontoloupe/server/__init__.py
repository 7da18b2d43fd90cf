"""The HTTP API and the explorer's page."""

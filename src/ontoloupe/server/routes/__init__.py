"""The routes, which check a request, call the API and shape its answer."""

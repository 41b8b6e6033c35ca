"""Listening for requests, guarding each one, and serving the static files."""

"""What every page shares: access, forms, use cases, language, errors, templating and the server."""

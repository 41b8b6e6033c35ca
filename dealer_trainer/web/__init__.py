"""The Flask app: a small factory, and a package for each part of the site."""

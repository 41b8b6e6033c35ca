"""The Flask app: a small factory, and one blueprint an area."""

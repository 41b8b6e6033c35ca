"""Classes, who is enrolled in them, and house rulebooks."""

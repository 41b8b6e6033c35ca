"""The table as it may be seen, and playing a hand out on it."""

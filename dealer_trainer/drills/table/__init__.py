"""The table as it may be seen."""

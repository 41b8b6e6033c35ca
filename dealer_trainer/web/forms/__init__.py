"""What every form shares: its fields, its rows, and being acted on once."""

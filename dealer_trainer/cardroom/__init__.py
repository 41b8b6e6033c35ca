"""What a card room decides besides its rulings: its chips, its stakes and its rake."""

"""Whole hands: stopping one at each of the dealer's decisions, and playing it out between them."""

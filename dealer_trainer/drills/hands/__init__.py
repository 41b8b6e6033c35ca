"""Whole hands, stopped at each of the dealer's decisions."""

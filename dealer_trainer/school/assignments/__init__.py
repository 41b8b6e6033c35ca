"""A set given to a class: its terms, the attempts at it, and what an instructor changes in them."""

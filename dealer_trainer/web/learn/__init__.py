"""Lessons, and the rules of each game."""

"""Trainees' names from a roster, pasted or uploaded, however it was laid out."""

from .reader import MOST_NAMES, MOST_TEXT, read_pasted, read_roster

__all__ = ["MOST_NAMES", "MOST_TEXT", "read_pasted", "read_roster"]

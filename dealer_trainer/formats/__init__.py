"""Hands, cards, rulebooks, rooms, rosters and spreadsheets, to and from text."""

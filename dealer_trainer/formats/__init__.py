"""Hands, cards, rulebooks, rooms, rosters, quizzes and spreadsheets, to and from text."""

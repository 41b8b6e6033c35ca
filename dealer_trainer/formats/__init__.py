"""Hands, cards and rulebooks, to and from text."""

"""Practising alone: drills, today's round, whole hands, the sprint, and progress."""

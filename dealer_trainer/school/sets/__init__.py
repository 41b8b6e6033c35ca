"""Drill sets: their questions, fresh deals of them, paper versions and set files."""

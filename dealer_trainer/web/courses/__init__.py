"""Courses: an instructor's own, a class's plan, and the days of either."""

"""Drills for poker dealers in seven-card stud and its variants."""

"""Courses: an instructor's own, the ready-made ones, their files, and the dated copy that a class follows."""

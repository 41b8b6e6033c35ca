"""Assigned work as a trainee meets it: the class page, sitting an exam, and reviewing an attempt."""

"""Table tests: the checklist that an instructor fills in while a trainee deals, and each attempt at it."""

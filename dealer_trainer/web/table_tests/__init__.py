"""Table tests: a class's checklist, and marking a trainee against it."""

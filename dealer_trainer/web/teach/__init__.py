"""The instructor's pages: classes, trainees, sets, assignments and results."""

"""One person's way through some questions: its mode, its answers, its clock and its marks."""

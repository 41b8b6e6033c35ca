"""The cells of a workbook or of separated text, as the readers of rosters and quizzes both need them."""

"""What is read out of the answers: the board, grades, item analysis, the heat map, records and a person's data."""

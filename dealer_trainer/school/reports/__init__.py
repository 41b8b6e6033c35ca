"""What is read out of the answers: the gradebook, item analysis, the heat map and a person's data."""

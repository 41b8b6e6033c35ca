"""What happened? Every ruling that the floor can look up, drawn from the data and the words of the drills."""

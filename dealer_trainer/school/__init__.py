"""What is stored: people, their rounds and their answers."""

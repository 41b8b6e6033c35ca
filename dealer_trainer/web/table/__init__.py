"""What the pages that show a question or a hand share."""

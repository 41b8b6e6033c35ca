"""Questions: dealing them from legal hands, grading them, and putting them into words."""

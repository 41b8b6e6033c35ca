"""The kinds of answer: how each is read from a form, put into words and exported."""

"""What happened? Every ruling that the floor can look up, drawn from the data and the words of the drills.

A case is a heading and a function from a room to a ruling, or to none. It reads a skill's data, or puts a small example
hand to the skill. `findings.py` runs it for each game and book, which is how the desk knows where books differ.
`topics.toml` groups the cases and gives the words that find them; a new incident needs a place there.
"""

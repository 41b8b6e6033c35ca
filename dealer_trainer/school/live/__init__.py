"""Live rounds: a set on the projector, answered on the class's phones. All of a round's state is in the database.

Pages poll for its version. A step carries the version that its page showed, so a second screen cannot skip a question.
"""

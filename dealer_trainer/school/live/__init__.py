"""Live rounds: a set on the projector, answered on the class's phones. All of a round's state is in the database."""

"""A lesson's words as a trainee reads them."""

from dealer_trainer.lessons.step_words import step_pieces


def step_text(step, room, _):
    return "".join(piece.words for piece in step_pieces(step, room, _))

"""What is known of a trainee, for a page that shows it."""

from ...school.progress import past_answers
from ...school.progress.learner import Learner
from ...school.storage.tables import Person
from ..forms import own_transaction
from ..request import db


def learner_for_page(person: Person | None) -> Learner:
    """Work a person's learner out, and remember it for the next page."""
    learner = past_answers.learner_of(db(), person) if person else Learner()
    if person and not past_answers.is_remembered(person, learner):
        with own_transaction():
            past_answers.remember(person, learner)
    return learner

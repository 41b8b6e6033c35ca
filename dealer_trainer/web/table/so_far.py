"""What pages show of how the visitor is doing: their learner, their day, their readiness, and what a run changed."""

from typing import NamedTuple

from ...school.progress import past_answers
from ...school.progress.learner import Learner
from ...school.progress.readiness import GameReadiness
from ...school.progress.today import Today, today_for
from ...school.progress.what_moved import WhatMoved, what_moved
from ...school.storage.tables import Person, Run
from ..forms import own_transaction
from ..request import db, visitor
from ..room.visitors_room import usual_room, usual_selection


class AfterRun(NamedTuple):
    """What the end of one of the visitor's runs shows besides its marks."""

    moved: WhatMoved
    readiness: dict[str, GameReadiness]
    # None unless the run is one of today's parts.
    today: Today | None


def learner_for_page(person: Person | None) -> Learner:
    """Work a person's learner out, and remember it for the next page."""
    learner = past_answers.learner_of(db(), person) if person else Learner()
    if person and not past_answers.is_remembered(person, learner):
        with own_transaction():
            past_answers.remember(person, learner)
    return learner


def visitors_today(learner: Learner | None = None, *, one_more: bool = False) -> Today | None:
    """The visitor's day. Pass their `learner` if it is to hand, since working it out reads all their answers."""
    if (person := visitor()) is None:
        return None
    return today_for(
        db(), person, usual_selection(), learner or past_answers.learner_of(db(), person), one_more=one_more
    )


def visitors_readiness() -> dict[str, GameReadiness]:
    """By game, as their class sees it if they are in one. Empty for someone who has not begun."""
    if (person := visitor()) is None:
        return {}
    whose = person.enrolment or person
    return past_answers.readiness_of(db(), whose, usual_room(), past_answers.recent(db(), whose))


def after_run(run: Run) -> AfterRun:
    whose, room = run.person.enrolment or run.person, usual_room()
    recent = past_answers.recent(db(), whose)
    today = visitors_today()
    readiness = past_answers.readiness_of(db(), whose, room, recent) if recent else {}
    return AfterRun(what_moved(recent, run.id, room), readiness, today if today and today.holds(run) else None)

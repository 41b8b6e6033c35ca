"""A room that has named its chips is shown no others."""

from decimal import Decimal
from itertools import islice
from random import Random

import pytest

from dealer_trainer.cardroom.chips import COLOURS, Chip
from dealer_trainer.cardroom.room import Room
from dealer_trainer.drills.generator import questions
from dealer_trainer.engine.rulebooks import RULEBOOKS
from dealer_trainer.engine.structures import Stakes
from dealer_trainer.i18n import translator
from dealer_trainer.lessons.examples import question_for
from dealer_trainer.lessons.path import LESSONS
from tests.builders import selection_of

ABOUT_CHIPS = ("read-wager", "side-pots", "split-pot")


def room_with(*values):
    return Room(chips=tuple(Chip(Decimal(value), colour) for value, colour in zip(values, COLOURS, strict=False)))


def drawn(question):
    table = question.view(translator("en"))
    heaps = [table.rack.mix(pot.amount) for pot in table.pots]
    for seat in table.seats:
        heaps += table.heaps_in_front(seat)
    return table, {stack.chip for heap in heaps for stack in heap}


@pytest.mark.parametrize("book", ["roberts", "tda"])
@pytest.mark.parametrize("values", [(1, 5, 20), (2, 10, 50), ("0.5", 5, 25)])
def test_practice_is_dealt_at_stakes_that_its_chips_can_play(values, book):
    room = room_with(*values)
    selection = selection_of(rules=RULEBOOKS[book], skills=ABOUT_CHIPS, level=3, room=room)
    for question in islice(questions(selection, Random(1)), 6):
        table, chips = drawn(question)
        assert table.has_every_chip and chips and chips <= {*room.chips}


def test_stakes_that_its_chips_cannot_make_are_shown_in_figures():
    room = room_with(25, 100)
    for question in islice(
        questions(selection_of(skills=ABOUT_CHIPS, level=3, only_stakes=Stakes(), room=room), Random(1)), 4
    ):
        table, chips = drawn(question)
        assert chips <= {*room.chips} and not table.has_every_chip and not table.counted


@pytest.mark.slow
@pytest.mark.parametrize("values", [(1, 5, 20), (5, 25, 100)])
def test_each_lesson_on_chips_is_dealt_in_them(values):
    room, rules = room_with(*values), RULEBOOKS["tda"]
    steps = [(lesson, step) for lesson in LESSONS.values() for step in lesson.steps_in(Room(rules))]
    for lesson, step in steps:
        if step.do == "show" and step.skill in ABOUT_CHIPS:
            table, chips = drawn(question_for(lesson, step, room.under(rules), 1))
            assert table.has_every_chip and chips <= {*room.chips}, (lesson.id, step.number)

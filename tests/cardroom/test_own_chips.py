"""A room that has named its chips is shown no others."""

from decimal import Decimal
from itertools import islice
from random import Random

import pytest

from dealer_trainer.cardroom.chips import COLOURS, Chip
from dealer_trainer.cardroom.house import House
from dealer_trainer.drills.generator import questions
from dealer_trainer.drills.selection import Selection
from dealer_trainer.engine.rulebooks import RULEBOOKS
from dealer_trainer.engine.table import Stakes
from dealer_trainer.i18n import translator
from dealer_trainer.lessons.examples import question_for
from dealer_trainer.lessons.path import LESSONS

ABOUT_CHIPS = ("read-wager", "side-pots", "split-pot")


def house_with(*values):
    return House(chips=tuple(Chip(Decimal(value), colour) for value, colour in zip(values, COLOURS, strict=False)))


def drawn(question):
    table = question.view(translator("en"))
    heaps = [table.rack.mix(pot.amount) for pot in table.pots]
    for seat in table.seats:
        heaps += [table.rack.mix(seat.behind), *table.heaps_in_front(seat)]
    return table, {stack.chip for heap in heaps for stack in heap}


@pytest.mark.parametrize("book", ["roberts", "tda"])
@pytest.mark.parametrize("values", [(1, 5, 20), (2, 10, 50), ("0.5", 5, 25)])
def test_practice_is_dealt_at_stakes_that_its_chips_can_play(values, book):
    house = house_with(*values)
    selection = Selection(rules=RULEBOOKS[book], skills=ABOUT_CHIPS, level=3, house=house)
    for question in islice(questions(selection, Random(1)), 6):
        table, chips = drawn(question)
        assert table.has_every_chip and chips and chips <= {*house.chips}


def test_stakes_that_its_chips_cannot_make_are_shown_in_figures():
    house = house_with(25, 100)
    for question in islice(
        questions(Selection(skills=ABOUT_CHIPS, level=3, stakes=Stakes(), house=house), Random(1)), 4
    ):
        table, chips = drawn(question)
        assert chips <= {*house.chips} and not table.has_every_chip and not table.counted


@pytest.mark.slow
@pytest.mark.parametrize("values", [(1, 5, 20), (5, 25, 100)])
def test_each_lesson_on_chips_is_dealt_in_them(values):
    house, rules = house_with(*values), RULEBOOKS["tda"]
    steps = [(lesson, step) for lesson in LESSONS.values() for step in lesson.steps_under(rules)]
    for lesson, step in steps:
        if step.do == "show" and step.skill in ABOUT_CHIPS:
            table, chips = drawn(question_for(lesson, step, rules, 1, house))
            assert table.has_every_chip and chips <= {*house.chips}, (lesson.id, step.number)

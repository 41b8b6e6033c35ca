"""The placement probes every unit, however the others went, in about twenty questions."""

import pytest

from dealer_trainer.cardroom.room import USUAL_ROOM, Room
from dealer_trainer.engine import GAMES, RULEBOOKS
from dealer_trainer.lessons.examples import question_for
from dealer_trainer.lessons.path import LESSONS, UNIT_OF, UNITS
from dealer_trainer.lessons.placement import placing
from dealer_trainer.lessons.syllabus import lessons_for
from dealer_trainer.school.runs.modes import PLACEMENT

USUAL_UNITS = tuple(UNITS)[:-1]


def placed(knows, room=USUAL_ROOM):
    """What is passed by someone who is right where `knows` says, and the probes that they were asked."""
    answers, asked = [], []
    while probe := (found := placing(answers, room)).next:
        asked.append(probe)
        answers.append(knows(UNIT_OF[probe[0].id].id, probe[1]))
    return found.passed, asked


@pytest.mark.parametrize("rules", RULEBOOKS.values(), ids=RULEBOOKS)
def test_someone_who_knows_it_all_skips_every_unit_from_an_easy_start(rules):
    room = Room(rules, tuple(GAMES))
    passed, asked = placed(lambda unit, probe: True, room)
    assert passed == tuple(UNITS) and len(asked) <= 22 < PLACEMENT.open_length
    assert asked[0][1].trap is None
    assert [question_for(*probe, room, 1).skill.id for probe in asked] == [step.skill for _check, step in asked]


@pytest.mark.parametrize("known", USUAL_UNITS)
def test_each_unit_is_found_though_every_other_is_missed(known):
    # Two units have a lesson that leans on high-low.
    needs = ("high-low",) if known in ("all-ins", "at-the-table") else ()
    assert placed(lambda unit, probe: unit in (known, *needs))[0] == (*needs, known)


def test_not_knowing_the_bring_in_hides_nothing_about_showdowns_or_side_pots():
    passed, _asked = placed(
        lambda unit, probe: probe.game == "stud" and probe.skill in ("winner", "split-pot", "side-pots")
    )
    assert passed == ("cards", "showdown", "side-pots")


def test_paying_side_pots_is_skipped_without_high_low_only_where_that_is_not_spread():
    def knows(unit, probe):
        return unit == "all-ins"

    assert placed(knows)[0] == ("all-in", "side-pots") and placed(knows, USUAL_ROOM.with_games("stud"))[0] == (
        "all-ins",
    )


def test_a_question_is_left_out_after_a_miss_on_what_it_builds_on():
    passed, asked = placed(lambda unit, probe: False)
    assert passed == () and {UNIT_OF[check.id].id for check, _step in asked} == set(USUAL_UNITS)
    assert len(asked) == 13 and not any(step.given for _check, step in asked)


def test_a_slip_on_the_first_question_costs_nothing():
    assert placed(lambda unit, probe: probe is not UNITS["cards"].probes[0])[0] == USUAL_UNITS


def test_games_that_the_room_does_not_spread_are_neither_asked_nor_taught():
    stud, stud8 = USUAL_ROOM.with_games("stud"), USUAL_ROOM.with_games("stud8")
    assert {step.game for _check, step in placed(lambda unit, probe: True, stud)[1]} == {"stud"}
    extra = {lesson.id for lesson in lessons_for(stud8)} - {lesson.id for lesson in lessons_for(stud)}
    assert extra == {"low-hands", "qualifier", "halves", "quarters"}


def test_every_lesson_can_be_placed_out_of_by_a_probe_of_its_own_unit():
    for unit in UNITS.values():
        places = {name for probe in unit.probes for name in (*probe.places, *filter(None, [probe.given]))}
        assert places == {lesson.id for lesson in unit.lessons if LESSONS[lesson.id].kind == "lesson"}

"""The one rule of ready."""

from random import Random

import pytest

from dealer_trainer.cardroom.room import USUAL_ROOM, Room
from dealer_trainer.engine import GAMES, RULEBOOKS
from dealer_trainer.formats.rulebooks import book_key
from dealer_trainer.school.progress import readiness
from dealer_trainer.school.progress.learner import Observation
from dealer_trainer.school.progress.on_offer import needed_in
from dealer_trainer.school.progress.readiness import BOX, Evidence, ReadyStage
from tests.simulated import FIRST_DAY, OwnPlan, Scripted

ROOM = USUAL_ROOM.with_games("stud", "razz")
NOT_TRIED, STARTED, CLOSE, READY = ReadyStage


def answers(pattern, skill="side-pots", game="razz", traps=None, rules=ROOM.rules):
    """ "+" is right, "-" is a slip, "t" falls into the first trap, "h" is helped and "s" is right but slow."""
    traps = needed_in(ROOM, game).get(skill, ()) if traps is None else traps
    about = (FIRST_DAY, skill, game, book_key(rules), 3)
    return [
        Observation(
            *about, one in "+s", traps, traps[:1] * (one == "t"), 1500 if one == "s" else 500, 1000, helped=one == "h"
        )
        for one in pattern
    ]


def in_the_box(pattern, game="razz"):
    """ "+" is an error caught, "-" one missed and "f" a false stop. The ruling on each is wrong."""
    conducts = {"+": "caught", "-": "missed", "f": "false-stop"}
    return [answers("-", "rake", game)[0]._replace(conduct=conducts[one]) for one in pattern]


def perfect_but(*skills, box=None):
    rulings = [one for game in ROOM.games for skill in needed_in(ROOM, game) for one in answers("+++", skill, game)]
    errors = in_the_box("++++", "stud") + in_the_box("++++") if box is None else box
    return [one for one in rulings if one.skill not in skills] + errors


def judged(seen, room=ROOM, table_test=None):
    razz = Evidence(seen, room).judge(table_test)["razz"]
    return razz.stage, [(one.skill, one.fault) for one in razz.shortfalls]


@pytest.mark.parametrize(
    ("pattern", "stage", "fault"),
    [
        ("+++", READY, None),
        ("++++++++--", READY, None),
        ("-" * 30 + "+" * 8, READY, None),
        ("+++++++---", CLOSE, "inaccurate"),
        ("+++++++hhh", CLOSE, "inaccurate"),
        ("++++++----", STARTED, "inaccurate"),
        ("+++++++++t", CLOSE, "caught"),
        ("++++++++t+", READY, None),
        ("s" * 10, CLOSE, "slow"),
        ("++", CLOSE, "few"),
        ("+", STARTED, "few"),
        ("", STARTED, "untried"),
    ],
)
def test_one_skill_decides(pattern, stage, fault):
    seen = perfect_but("side-pots") + answers(pattern)
    assert judged(seen) == (stage, [("side-pots", fault)] if fault else [])


def test_plain_deals_alone_do_not_make_a_skill_ready():
    assert judged(perfect_but("side-pots") + answers("+" * 10, traps=())) == (STARTED, [("side-pots", "unmet")])


def test_a_trap_that_cannot_be_dealt_in_the_room_holds_nobody_back(monkeypatch):
    *others, rare = needed_in(ROOM, "razz")["side-pots"]
    seen = perfect_but("side-pots") + answers("+++", traps=others)
    assert judged(seen)[0] is CLOSE
    monkeypatch.setattr(readiness, "can_be_met", lambda room, trap: trap != rare)
    assert judged(seen)[0] is READY


@pytest.mark.parametrize("before", range(3, 11))
def test_two_slips_are_made_good_by_five_answers_at_most_with_no_day_to_wait(before):
    slipped = perfect_but("side-pots") + answers("+" * before + "tt")
    assert judged(slipped)[0] is CLOSE and judged(slipped + answers("+" * 5))[0] is READY


@pytest.mark.parametrize(
    ("box", "stage", "fault"),
    [
        ([], STARTED, "untried"),
        (in_the_box("-----"), STARTED, "inaccurate"),
        (in_the_box("+++++ff"), CLOSE, "inaccurate"),
        (in_the_box("+++++++"), CLOSE, "few"),
        (in_the_box("+" * 8, "stud"), CLOSE, "not-in-this-game"),
        (in_the_box("-+++++++"), READY, None),
        (in_the_box("-+-+-+-" + "+" * 8), CLOSE, "inaccurate"),
    ],
)
def test_nobody_is_ready_who_rules_well_and_notices_nothing(box, stage, fault):
    assert judged(perfect_but(box=box)) == (stage, [(BOX, fault)] if fault else [])


def test_a_bring_in_learned_in_stud_does_not_count_for_razz():
    games = Evidence(perfect_but("bring-in") + answers("+++", "bring-in", "stud"), ROOM).judge()
    assert {game: one.stage for game, one in games.items()} == {"stud": READY, "razz": STARTED}


@pytest.mark.parametrize(("score", "stage"), [(79, CLOSE), (80, READY)])
def test_a_failed_table_test_holds_a_game_at_close(score, stage):
    assert judged(perfect_but(), table_test=score)[0] is stage


def test_nothing_at_all_is_not_tried_and_the_worst_reason_comes_first():
    assert judged([])[0] is NOT_TRIED
    seen = perfect_but("bring-in", "winner", "next-bet") + answers("s" * 5, "bring-in") + answers("+----", "winner")
    assert judged(seen + answers("+++-", "next-bet"))[1] == [
        ("winner", "inaccurate"),
        ("next-bet", "inaccurate"),
        ("bring-in", "slow"),
    ]


def test_another_book_asks_again_only_for_the_traps_whose_rule_differs():
    def to_meet_again(rules):
        return {trap for one in Evidence(perfect_but(), ROOM.under(rules)).judge()["razz"].skills for trap in one.unmet}

    assert to_meet_again(ROOM.rules.amended("Ours", {"open_pair": "pair"})) == set()
    assert to_meet_again(ROOM.rules.amended("Ours", {"raises": 4})) == {"cap-missed", "completion-as-raise"}
    under_wsop = to_meet_again(RULEBOOKS["wsop-cash"])
    assert {"cap-missed", "other-books-ruling"} < under_wsop and under_wsop.isdisjoint(
        {"tie-rule", "wrong-size-missed"}
    )


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULEBOOKS.values(), ids=RULEBOOKS)
@pytest.mark.parametrize("games", [("stud8",), tuple(GAMES)], ids=["stud8", "all"])
def test_the_plan_takes_a_beginner_who_makes_no_mistake_to_ready(rules, games):
    assert OwnPlan(Scripted(Random(1), lambda question: question.key), Room(rules, games)).until_ready(16)


@pytest.mark.slow
def test_the_plan_never_calls_ready_one_who_always_falls_into_one_trap():
    plan = OwnPlan(Scripted(Random(1), lambda question: question.traps.get("quarter-missed", question.key)))
    assert plan.until_ready(16) is None
    games = plan.evidence.judge()
    assert (games["razz"].stage, games["stud8"].of("split-pot").caught) == (READY, ("quarter-missed",))

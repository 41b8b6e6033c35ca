"""Dealing at a room's own tables, a spread among them."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random
from statistics import fmean

import pytest

from dealer_trainer.cardroom.room import Room, RoomTable
from dealer_trainer.drills.cues import LET_THROUGH
from dealer_trainer.drills.generator import equivalent
from dealer_trainer.drills.hands.whole_hand import Surprises, deal_hand
from dealer_trainer.drills.situation import Situation
from dealer_trainer.drills.skills import SKILLS
from dealer_trainer.drills.skills.irregularity.facts import MistakeFacts
from dealer_trainer.drills.snapshots import checked_snapshot, snapshot
from dealer_trainer.engine import SpreadLimit, Stakes, history
from dealer_trainer.engine.unsettled import settled_totals
from dealer_trainer.i18n import LANGUAGES, translator
from dealer_trainer.school.progress.on_offer import needed_in
from dealer_trainer.school.sets.follow_ups import can_be_dealt
from tests.builders import SMALL_ROOM, SPREAD_ROOM, dealt, hand, selection_of
from tests.drills.marks import slow_except
from tests.drills.test_generator import blind_guesses
from tests.simulated import OwnPlan, Scripted

EN = translator("en")
ROOMS = {"small": SMALL_ROOM, "spread": SPREAD_ROOM}
ONE_TO_FIVE = SpreadLimit(0, 1, (5,))
FIXED_LIMIT_WORDS = r"\bcomplet(e|es|ion|ing)\b|double bet|small bet|big bet"


def all_that_is_said(question):
    choices = question.controls(EN) if question.controls_template == "choice" else {}
    told = question.explain(EN)
    return " ".join([question.prompt(EN), *choices.values(), told.ruling, *told.notes, question.call(EN)])


@pytest.mark.parametrize("room", slow_except("small", ROOMS))
@pytest.mark.parametrize("level", slow_except(3, (1, 2, 3)))
def test_every_skill_is_dealt_only_at_the_rooms_tables_and_on_settled_points(room, level):
    room, rng = ROOMS[room], Random(1)
    tables = {(game, table.stakes) for table in room.tables for game in table.games}
    offered = [skill for skill in SKILLS if can_be_dealt(selection_of((skill,), level, room=room))]
    assert set(SKILLS) - set(offered) <= {"double-bet", "rake"}
    for skill in offered:
        first = dealt(4, skills=(skill,), level=level, room=room)
        for question in (*first, equivalent(first[0], rng, room.with_games(*first[0].room.games))):
            table = question.hand.table
            assert (table.game.id, table.stakes.in_currency("")) in tables and not question.unsettled
            assert not (table.is_spread and re.search(FIXED_LIMIT_WORDS, all_that_is_said(question), re.I))
            assert snapshot(checked_snapshot(snapshot(question))) == snapshot(question)


@pytest.mark.parametrize("skill", ["next-bet", "read-wager"])
def test_no_book_is_cited_for_the_size_of_a_spread_bet(skill):
    for question in dealt(30, skills=(skill,), level=2, room=SPREAD_ROOM):
        told = question.explain(EN)
        assert "the house’s own structure" in told.source or re.search("capped|heads-up|[Ww]ord", told.ruling), told


@pytest.mark.parametrize(
    ("bets", "total", "said"),
    [
        ("", 5, "That is good: play on."),
        ("", 6, "Stop: the most is 5."),
        ("2", 3, "Stop: the least is 4."),
        ("2", 4, "That is good: play on."),
        ("2", 7, "That is good: play on."),
        ("2", 8, "Stop: the most is 7."),
        ("5", 8, "Stop: the least is 10."),
    ],
)
def test_a_wager_outside_a_spread_is_put_right_to_the_bound_that_it_broke(bets, total, said):
    played = hand("stud", ["AhAd2c9s", "KhKd5c8s", "QhQd7cJs"], bets={4: bets}, stakes=ONE_TO_FIVE)
    situation, skill = (
        Situation(played, MistakeFacts(incident="wager", seat=played.to_act, amount=total)),
        SKILLS["irregularity"],
    )
    assert skill.kind.describe(skill.answer(situation), situation, EN) == said


@pytest.mark.parametrize("count", slow_except(4, (4, 40)))
def test_whole_hands_at_a_spread_are_marked_only_on_settled_points(count):
    rng, errors = Random(count), 0
    for _ in range(count):
        whole = deal_hand(SPREAD_ROOM.with_games("stud"), "any", rng, Surprises(2, 1))
        assert whole.hand.table.is_spread and not any(step.unsettled for step in whole.steps)
        for before, after in pairwise(history(whole.hand)):
            if (action := after.actions[-1]).verb == "wager":
                assert action.amount in settled_totals(before, before.player(action.seat))
        errors += sum(step.skill.id == "irregularity" for step in whole.steps)
    assert errors >= count


def test_a_room_with_no_fixed_limit_stud_does_not_need_the_double_bet_or_completions():
    with_it = needed_in(Room(games=("stud",), tables=(RoomTable(Stakes()),)), "stud")
    without = needed_in(SMALL_ROOM, "stud")
    assert "double-bet" in with_it and "double-bet" not in without
    assert [trap for trap in with_it["next-bet"] if "complet" in trap]
    assert not [trap for traps in without.values() for trap in traps if "complet" in trap]


@pytest.mark.slow
@pytest.mark.parametrize("room", ROOMS)
def test_the_plan_takes_a_beginner_to_ready_at_a_spread(room):
    assert OwnPlan(Scripted(Random(1), lambda question: question.key), ROOMS[room]).until_ready(16)


@pytest.mark.slow
@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("stakes", [ONE_TO_FIVE, SpreadLimit(0, 1, (5, 10))], ids=["1-5", "1-5-10"])
def test_guessing_does_not_pay_at_a_spread(stakes, level):
    room = replace(SPREAD_ROOM, tables=(RoomTable(stakes),))

    # Amounts are typed, so a guesser can only give the commonest answer every time.
    keys = Counter(question.key for question in dealt(300, skills=("next-bet",), level=level, room=room))
    assert max(keys.values()) / 300 < 0.3, keys.most_common(1)

    asked = dealt(400, skills=("read-wager",), level=level, room=room)
    for language in LANGUAGES:
        tried = [blind_guesses(one, translator(language)) for one in asked]
        rates = {name: fmean(one[name] for one in tried) for name in tried[0]}
        assert max(rates.values()) < rates["chance"] + 3 * (3 / 16 / 400) ** 0.5, (language, rates)

    # A bet is either good or not, so chance is a half here.
    rulings = [one for one in dealt(400, skills=("irregularity",), level=level, room=room) if one.topic == "wager"]
    good = fmean(one.key == LET_THROUGH for one in rulings)
    assert abs(good - 0.5) < 3 * (0.25 / len(rulings)) ** 0.5

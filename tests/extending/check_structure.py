"""Run in a copy that has additions/spread_limit.py among its betting structures."""

from random import Random

import pytest

from dealer_trainer.cardroom.room import Room
from dealer_trainer.drills.hands.whole_hand import deal_hand
from dealer_trainer.drills.skills import SKILLS
from dealer_trainer.drills.snapshots import checked_snapshot, snapshot
from dealer_trainer.drills.words.narration import narrate
from dealer_trainer.engine import structures
from dealer_trainer.engine.play import history, legal_actions
from dealer_trainer.engine.structures import Stakes
from dealer_trainer.errors import Refusal
from dealer_trainer.formats.phh import read_hand, write_hand
from dealer_trainer.formats.room_files import read_room, write_room
from tests.builders import dealt, hand
from tests.extending.using import EN
from tests.web.actors import Run, User
from tests.web.client import text

ONE_TO_FIVE = structures.SpreadLimit(ante=1, min_bet=1, max_bet=5)
ROOM = Room(stakes=(ONE_TO_FIVE,))
ON_AMOUNTS = {"next-bet", "double-bet", "read-wager", "irregularity", "procedure"}


@pytest.mark.parametrize(("bets", "least", "most"), [("", 1, 5), ("2", 4, 7), ("5", 10, 10), ("1 3", 5, 8)])
def test_the_engine_plays_it_and_phh_holds_it(bets, least, most):
    played = hand("stud", ["2c3cKsKd", "2d3d9c4h", "4c4dTc5h"], stakes=ONE_TO_FIVE, bets={4: bets})
    totals = [action.amount for action in legal_actions(played) if action.verb == "wager"]
    assert totals == list(range(least, most + 1))
    assert read_hand(write_hand(played)) == played and '"S7S"' in write_hand(played)
    assert "1-5, ante 1" in next(narrate(history(played), EN))


def test_a_room_file_holds_it():
    assert read_room(write_room(ROOM)) == ROOM


@pytest.mark.parametrize("skill", sorted(SKILLS.keys() - ON_AMOUNTS))
def test_the_other_skills_are_dealt_stored_and_answered_at_it(app, skill):
    asked = dealt(5, room=ROOM, skills=(skill,))
    for question in asked:
        assert question.hand.table.stakes == ONE_TO_FIVE
        assert checked_snapshot(snapshot(question)).key == question.key
    ann = User(app)
    run = Run(ann, ann.round(asked))
    assert "1-5" in text(run.open(1)) and "✓ Right" in text(run.send(1, run.choice(1), follow=True))


@pytest.mark.parametrize("skill", sorted(ON_AMOUNTS))
def test_a_skill_on_amounts_is_never_asked_at_it(skill):
    with pytest.raises(Refusal, match="only at fixed limit"):
        dealt(1, room=ROOM, skills=(skill,))
    both = Room(stakes=(ONE_TO_FIVE, Stakes()))
    assert {one.hand.table.stakes for one in dealt(8, room=both, skills=(skill,))} == {Stakes()}


def test_a_whole_hand_asks_only_the_other_skills():
    hands = [deal_hand(ROOM.with_games("stud"), "showdown", Random(seed)) for seed in range(10)]
    asked = {step.skill.id for whole in hands for step in whole.steps}
    assert {"bring-in", "first-to-act", "split-pot"} <= asked and not asked & ON_AMOUNTS

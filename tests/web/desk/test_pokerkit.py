"""Our downloads play in pokerkit, except where the manual lists a difference between its rules and the books'."""

import warnings
from collections import Counter
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from pokerkit import HandHistory

from dealer_trainer.cardroom.room import Room
from dealer_trainer.drills.hands.whole_hand import HAND_KINDS, deal_hand
from dealer_trainer.engine.games import GAMES
from dealer_trainer.engine.play import history
from dealer_trainer.engine.rulebooks import RULEBOOKS
from dealer_trainer.engine.structures import Stakes
from dealer_trainer.engine.table import Table
from dealer_trainer.formats.phh import read_hand
from dealer_trainer.school.storage.tables import Item
from dealer_trainer.web.table.hand_files import item_download
from tests.builders import dealt
from tests.random_hands import played_out

pytestmark = pytest.mark.slow


def first_refused(saved):
    """The place of the first action that pokerkit does not take as it is written, or None."""
    theirs, taken = HandHistory.loads(saved), 0
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            for state, action in theirs.state_actions:
                taken += action is not None
                # It mends what it cannot take by checking or folding for players, which makes another hand.
                if action is None and type(state.operations[-1]).__name__ in ("Folding", "CheckingOrCalling"):
                    return taken
        except (ValueError, KeyError):
            return taken
    return None


def difference(hand, action):
    """The row of the manual's table that explains why an action is refused at this moment."""
    current, stakes = hand.round, hand.table.stakes
    if action.verb == "common" or hand.river in ("common", "reshuffle"):
        return "a short deck"
    if hand.round_opening and hand.street == 3 and hand.table.rules.razz_bring_in == "lowest":
        return "the lowest card brings in razz"
    if hand.table.stacks[hand.bring_in - 1] < stakes.ante + stakes.bring_in:
        return "a bring-in who is short of it"
    if hand.round_opening and hand.table.rules.tied_boards != "seat":
        return "tied boards go by suit"
    if action.verb == "wager" and current.open_pairs and action.amount - current.base > stakes.small_bet:
        return "the double bet"
    if action.verb == "wager" and any(player.all_in and player.bet for player in hand.players):
        return "a raise after an all-in for less"
    if action.verb == "wager" and current.full_wagers >= 4:
        return "a fifth bet or raise in a round"
    return None


def test_every_refusal_is_a_listed_difference(app):
    rng, items = Random(1), []
    for book in RULEBOOKS.values():
        rooms = [Room(book, (game,)) for game in ("stud", "razz", "stud8")]
        items += [Item.of_hand(deal_hand(room, kind, rng)) for room in rooms for kind in HAND_KINDS for _ in range(4)]
        items += map(Item.of, dealt(100, rules=book, level=None))
    for _ in range(60):
        table = Table(
            GAMES["stud8"], RULEBOOKS["roberts"], Stakes(), tuple(rng.choice((1, 4, 30, 200)) for _ in range(5))
        )
        items.append(SimpleNamespace(hand=played_out(table, rng), whole=True))
    found = Counter()
    for item in items:
        with app.test_request_context():
            saved = b"".join(item_download(item).response).decode()
        played = read_hand(saved)
        if (place := first_refused(saved)) is not None:
            assert place < len(played.actions), saved
            why = difference(history(played)[place], played.actions[place])
            assert why, f"{place}: {saved}"
            found[why] += 1
    manual = (Path(__file__).parents[3] / "docs" / "commands.md").read_text("utf-8")
    assert [why for why in found if f"| {why} |" not in manual] == [], (len(items), found)
    assert 0 < found.total() < len(items) / 5

"""Each trap written out: a hand, the right answer, and the answer of a dealer who falls into it."""

import pytest

from dealer_trainer.drills.question import ask
from dealer_trainer.drills.situation import Situation
from dealer_trainer.drills.skills import SKILL_OF_TRAP, TRAPS
from dealer_trainer.engine.cards import DECK
from dealer_trainer.engine.hand import Action
from dealer_trainer.engine.play import apply, legal_actions, next_street
from tests.builders import hand, showdown

# Seat 8 shows ace high; a common queen pairs seat 2.
EIGHT_HANDS = [
    "8c8hKc9c4d2h",
    "TcThQc9d4h2d",
    "JcJhKd9h5d3c",
    "AhAsKh7c4c3d",
    "QdQhJd7d5h2c",
    "8sTsKs6c4s3h",
    "2s3s6h7s9sJs",
    "6s7hAc8dTd5c",
]


def river_hand(dealt_in, folds, rules="roberts"):
    """Sixth-street betting has just ended; the last seats folded on these streets."""
    leaves = {dealt_in - place: street for place, street in enumerate(folds)}
    deck = list(DECK[::-1])
    # The last card of the ordered deck is the deuce of clubs, so seat 1, who stays, brings it in.
    deck.insert(2, deck.pop())
    now = hand("stud", [""] * dealt_in, rules, stop=lambda now: True)
    while not now.river:
        if now.due:
            cards = tuple(deck.pop(0) for _ in range(next_street(now) - now.street))
            action = Action("deal", now.due[0], cards=cards)
        else:
            offered = {action.verb: action for action in legal_actions(now)}
            leaving = leaves.get(now.to_act) == now.street
            if leaving:
                action = offered["fold" if now.round.price else "call"]
            else:
                action = offered["call" if now.round.base else "wager"]
        now = apply(now, action)
    return now


OPEN_PAIR = ["2c3c9s9d", "2d3dKc7h", "4c4dQc8h"]
HIGH, SEVEN_LOW = "KcKdKh9c9dJs2s", "As2c3d4h7cQdTs"
TWIN_LOWS = ["2c3c4d5d7hKsQh", "2d3d4c5c7sQdJc"]

# trap: the hand, the right answer, the trap's answer
WRITTEN_OUT = {
    "wrong-end": (hand("razz", ["2c3c4s", "2d3dKc", "4c4d9c"]), 2, 1),
    "ace-wrong-way": (hand("stud", ["2c3cAs", "2d3d5c", "4c4d9c"]), 2, 1),
    "suit-order": (hand("stud", ["2c3c5s", "2d3d5c", "4c4d9c"]), 2, 1),
    "all-in-next-card": (hand("stud", ["2c3c5s", "2d3d4h", "4c4d9c"], stacks=[99, 1, 99]), 3, 1),
    "newest-card": (hand("stud", ["2c3cAs4d", "2d3d9cJh"]), 1, 2),
    "high-board-in-low": (hand("razz", ["2c3c7s4d", "2d3d9cJh"]), 1, 2),
    "low-board-in-stud8": (hand("stud8", ["2c3c7s4d", "2d3d9cJh"]), 2, 1),
    "best-card-only": (hand("stud", ["2c3c4s4d", "2d3dAcKh"]), 1, 2),
    "kicker-missed": (hand("stud", ["2c3cKs9d4d", "2d3dKc9h5h"]), 2, 1),
    "draw-counted": (hand("stud", ["2c3c8h9hThJh", "2d3dKc9c5s4d"]), 2, 1),
    "razz-pair-missed": (hand("razz", ["2c3cAsAd", "2d3dKcQh"]), 2, 1),
    "ace-high-on-low-board": (hand("razz", ["2c3cAs6d", "2d3d7c4h"]), 1, 2),
    "tie-rule": (hand("stud", ["2c3cKd9d", "2d3dKs9c"], "tda"), 2, 1),
    "all-in-second-best": (hand("stud", ["2c3cKd9d", "2d3dAsAc", "4c4d5h7s"], stacks=[99, 6, 99]), 3, 1),
    "common-card": (hand("stud", EIGHT_HANDS, common="Qs"), 2, 8),
    "double-in-other-game": (hand("stud8", OPEN_PAIR), False, True),
    "double-in-tournament": (hand("stud", OPEN_PAIR, "wsop-tournament"), False, True),
    "only-the-pair": (hand("stud", OPEN_PAIR, stacks=[6, 99, 99]), True, False),
    "anyone-may": (hand("stud", OPEN_PAIR, "classic", bets={4: "cc"}), False, True),
    "lost-after-check": (hand("stud", OPEN_PAIR, "classic", bets={4: "cc 10 cc"}), True, False),
    "lost-after-small-bet": (hand("stud", OPEN_PAIR, bets={4: "10"}), True, False),
    "suited-or-connected": (hand("stud", ["2c3cAsKs", "2d3d9c4h"]), False, True),
    "matching-cards": (hand("stud", ["2c3cAs9d", "2d3d4c9h"]), False, True),
    "always-when-eight": (river_hand(8, [3, 3, 3]), "normal", "common"),
    "only-when-eight": (river_hand(8, [6]), "common", "normal"),
    "folded-cards-forgotten": (river_hand(8, [5, 5]), "reshuffle", "normal"),
    "folded-counted-as-six": (river_hand(8, [3, 3, 3]), "normal", "common"),
    "burns-forgotten": (river_hand(7, []), "reshuffle", "normal"),
    "two-spare-cards": (river_hand(8, [3], "tda"), "common", "reshuffle"),
    "low-forgotten": (showdown("stud8", [HIGH, SEVEN_LOW]), [6, 6], [12, 0]),
    "high-in-razz": (showdown("razz", [HIGH, SEVEN_LOW]), [0, 12], [12, 0]),
    "nine-low": (showdown("stud8", [HIGH, "As2c3d4h9hQdTs"]), [12, 0], [6, 6]),
    "paired-low": (showdown("stud8", [HIGH, "As2c3d4h4cQdTs"]), [12, 0], [6, 6]),
    "low-from-bottom": (showdown("razz", ["Ac2d3c4c8dKcQc", "2h3h4d6d7hKdQd"]), [0, 12], [12, 0]),
    "quarter-missed": (showdown("stud8", [HIGH, *TWIN_LOWS], bets={3: "pb", 4: "10"}), [24, 12, 12], [16, 16, 16]),
    "odd-chip-half": (showdown("stud8", [HIGH, SEVEN_LOW, "5c6cJh"], bets={3: "pb f"}), [7, 6, 0], [6, 7, 0]),
    "odd-chip-seat": (
        showdown("stud", ["9cTdJhQc2h3dKc", "9dTcJsQd2s4cKs", "5c6cAh"], bets={3: "pb cc f"}),
        [6, 7, 0],
        [7, 6, 0],
    ),
    "ineligible-hand": (
        showdown("stud", [HIGH, "AsAc3d4h8cQdTs", "5c5d6h7hJcTc2d"], stacks=[6, 99, 99], bets={4: "10"}),
        [18, 20, 0],
        [38, 0, 0],
    ),
    "side-pot-no-low": (
        showdown("stud8", [SEVEN_LOW, HIGH, "5c5d6h8hJcTcQs"], stacks=[6, 99, 99], bets={4: "10"}),
        [9, 29, 0],
        [19, 19, 0],
    ),
    "tie-missed": (showdown("stud", ["9cTdJhQc2h3dKc", "9dTcJsQd2s4cKs"]), [6, 6], [0, 12]),
}


def test_every_trap_is_written_out():
    assert set(WRITTEN_OUT) == set(TRAPS)


@pytest.mark.parametrize("trap", WRITTEN_OUT)
def test_a_trap_leads_to_its_wrong_answer(trap):
    played, right, wrong = WRITTEN_OUT[trap]
    situation = played if isinstance(played, Situation) else Situation(played)
    question = ask(SKILL_OF_TRAP[trap], situation, level=3)
    export = question.skill.kind.export
    assert export(question.key, situation) == right
    assert export(question.traps[trap], situation) == wrong
    assert question.grade(question.key).right
    assert not question.grade(question.traps[trap]).right
    assert trap in question.grade(question.traps[trap]).matched

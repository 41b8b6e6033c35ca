"""Each trap written out: a hand, the right answer, and the answer of a dealer who falls into it."""

from decimal import Decimal
from random import Random

import pytest

from dealer_trainer.cardroom.rake import Percentage
from dealer_trainer.drills.question import ask
from dealer_trainer.drills.situation import Situation
from dealer_trainer.drills.skills import SKILL_OF_TRAP, SKILLS, TRAPS
from dealer_trainer.drills.skills.irregularity.facts import MistakeFacts
from dealer_trainer.drills.skills.procedure.point import PointFacts
from dealer_trainer.drills.skills.procedure.points import PROCEDURE_POINTS
from dealer_trainer.drills.skills.rake.facts import RakeFacts
from dealer_trainer.drills.skills.read_hand.facts import SeatFacts
from dealer_trainer.drills.skills.read_wager.facts import WagerFacts
from dealer_trainer.drills.words.wagers import explain_wagers
from dealer_trainer.engine.cards import DECK
from dealer_trainer.engine.hand import Action
from dealer_trainer.engine.play import apply, legal_actions, next_street
from dealer_trainer.engine.structures import SpreadLimit, Stakes
from dealer_trainer.formats.cards import read_cards, write_cards
from dealer_trainer.i18n import translator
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

# Seat 1 brings it in.
THIRD = ["2c3c4s", "2d3dKc", "4c4d9c"]
# Everyone has put in 6 on third street, and seat 1 starts each later one.
FOURTH = ["2c3cAsKd", "2d3dQc8h", "4c4dJc7h", "5c5dTc6h"]
FIFTH = ["2c3cAsKd9h", "2d3dQc8h5s", "4c4dJc7h3s"]


def wager(call, *raise_to):
    return {"call": call, "raise_to": list(raise_to)}


WRITTEN_OUT |= {
    "own-bet-forgotten": (hand("stud", FIFTH, bets={5: "20 40 cc"}), wager(20, 60), wager(40, 60)),
    "wrong-limit": (hand("stud", FIFTH, bets={5: "20"}), wager(20, 40), wager(20, 30)),
    "bet-on-top-of-bring-in": (hand("stud", THIRD, bets={3: "pb"}), wager(5, 10), wager(5, 15)),
    "completion-as-raise": (hand("stud", THIRD, bets={3: "pb 10 20 30"}), wager(20, 40), wager(20)),
    "cap-missed": (hand("stud", FIFTH, bets={5: "20 40 60 80"}), wager(40), wager(40, 100)),
    "capped-heads-up": (hand("stud", FIFTH[:2], bets={5: "20 40 60 80"}), wager(20, 100), wager(20)),
    "cap-lifted": (hand("stud", FIFTH, bets={5: "20 40 60 80 f"}), wager(20), wager(20, 100)),
    "one-size-only": (hand("stud", OPEN_PAIR, bets={4: "10"}), wager(10, 20, 30), wager(10, 20)),
    "small-after-big": (hand("stud", OPEN_PAIR, bets={4: "20"}), wager(20, 40), wager(20, 30, 40)),
    "short-all-in-as-full": (hand("stud", FIFTH, stacks=[99, 11, 99], bets={5: "cc 5"}), wager(5, 20), wager(5, 25)),
    "half-bet-as-short": (hand("stud", FIFTH, stacks=[99, 18, 99], bets={5: "cc 12"}), wager(12, 32), wager(12, 20)),
    "reopened-by-short-all-in": (
        hand("stud", FIFTH, stacks=[99, 31, 99], bets={5: "20 25 cc"}),
        wager(5),
        wager(5, 40),
    ),
}


def to_read(game, holding):
    other = [card for card in DECK if card not in read_cards(holding)][:7]
    return Situation(showdown(game, [holding, write_cards(tuple(other))]), SeatFacts(seat=1))


def reads(high=None, low=None):
    """Each side is its name, if it has one, and the ranks that play."""
    return {
        side: said and (said.split()[:-1], sorted(said.split()[-1])) for side, said in (("high", high), ("low", low))
    }


def ranks_read(answer):
    """Any five cards of the same ranks will do, in any order."""
    return reads(*(read and f"{read['name'] or ''} {read['cards'][::2]}" for read in (answer["high"], answer["low"])))


WRITTEN_OUT |= {
    "low-overlooked": (to_read("stud8", "AsAc2d4h6c8dKs"), reads("pair AAK86", "8642A"), reads("pair AAK86")),
    "third-pair-as-kicker": (to_read("stud", "KsKd9c9d4h4sQc"), reads("two-pair KK99Q"), reads("two-pair KK994")),
    "two-trips-as-trips": (to_read("stud", "9s9d9c4h4s4dKc"), reads("full-house 99944"), reads("trips 999K4")),
    "wheel-missed": (to_read("stud", "As2d3c4h5sKdKc"), reads("straight 5432A"), reads("pair KKA54")),
    "round-the-corner": (to_read("stud", "QsKdAc2h3s8d8c"), reads("pair 88AKQ"), reads("straight QKA23")),
    "false-straight-flush": (to_read("stud", "5h6h7h8h9c2hKd"), reads("flush 87652"), reads("straight-flush 87652")),
    "flush-missed": (to_read("stud", "Kh9h7h4h2hKs9d"), reads("flush K9742"), reads("two-pair KK997")),
    "nine-read-as-low": (to_read("stud8", "As2d3c4h9sKdKc"), reads("pair KKA94"), reads("pair KKA94", "9432A")),
    "pair-played-in-low": (to_read("razz", "As2d2c4h6sTdKc"), reads(low="10-low T642A"), reads(low="6-low 6422A")),
    "common-card-unread": (
        Situation(showdown("stud", EIGHT_HANDS, common="Qs"), SeatFacts(seat=5)),
        reads("trips QQQJ7"),
        reads("pair QQJ75"),
    ),
}


def wins(*high, low=()):
    return {"high": list(high), "low": list(low)}


WRITTEN_OUT |= {
    "kicker-ignored": (showdown("stud", ["AsAdKcQh9s3d2c", "AhAcKdQs8s3h2d"]), wins(1), wins(1, 2)),
    "sixth-card-played": (showdown("stud", ["AsAdKcQh9s7d2c", "AhAcKdQs9d3h2d"]), wins(1, 2), wins(1)),
    "three-pairs-win": (showdown("stud", ["QsQd9c9d4h4s2c", "KsKd3c3d7h8sJc"]), wins(2), wins(1)),
    "two-trips-lose": (showdown("stud", ["9s9d9c4h4s4dKc", "5c6d7h8s9hKd2c"]), wins(1), wins(2)),
    "wheel-ace-high": (showdown("stud", ["As2d3c4h5sKd9c", "2c3d4s5h6cQdJc"]), wins(2), wins(1)),
    "paired-lows": (showdown("razz", ["AsAd9c9d7h7s5c", "2s2d8c8d6h6s5d"]), wins(low=[1]), wins(low=[2])),
    # The queen of spades gives seat 6 a king-high flush; seat 7 has a lower one without it.
    "common-card-unused": (showdown("stud", EIGHT_HANDS, common="Qs"), wins(6), wins(7)),
}


def to_cut(stacks, bets):
    return hand(
        "stud",
        FOURTH[: len(stacks)],
        stacks=stacks,
        bets={4: bets},
        stop=lambda now: now.street == 4 and now.round_closing,
    )


def cut(*pots, returned=None):
    return {"pots": [{"amount": amount, "eligible": seats} for amount, *seats in pots], "returned": returned}


WRITTEN_OUT |= {
    "all-in-plays-for-all": (
        to_cut([99, 6, 99], "10"),
        cut((18, 1, 2, 3), (20, 1, 3)),
        cut((18, 1, 2, 3), (20, 1, 2, 3)),
    ),
    "dead-money-on-the-side": (
        to_cut([99, 6, 99, 99], "10 cc f"),
        cut((24, 1, 2, 3), (20, 1, 3)),
        cut((18, 1, 2, 3), (26, 1, 3)),
    ),
    "dead-money-all-in-main": (
        to_cut([99, 6, 99, 99], "10 20 cc f"),
        cut((24, 2, 3, 4), (50, 3, 4)),
        cut((34, 2, 3, 4), (40, 3, 4)),
    ),
    "uncalled-kept": (
        to_cut([99, 6, 10], "10"),
        cut((18, 1, 2, 3), (8, 1, 3), returned={"seat": 1, "amount": 6}),
        cut((18, 1, 2, 3), (14, 1, 3)),
    ),
    "one-side-pot": (
        to_cut([99, 6, 10, 99], "10"),
        cut((24, 1, 2, 3, 4), (12, 1, 3, 4), (12, 1, 4)),
        cut((24, 1, 2, 3, 4), (24, 1, 3, 4)),
    ),
}


def mistake(played, incident, seat, right, wrong, **facts):
    choices = tuple(map(SKILLS["irregularity"].kind.from_json, (right, wrong)))
    return Situation(played, MistakeFacts(incident=incident, seat=seat, choices=choices, **facts)), right, wrong


WRITTEN_OUT |= {
    "too-harsh": mistake(showdown("stud", [HIGH, SEVEN_LOW]), "eight-cards", 1, "dead-hand", "misdeal"),
    "too-lenient": mistake(hand("stud", FIFTH, bets={5: "20"}), "upcards-picked-up", 2, "is-a-fold", "put-back"),
    "other-books-ruling": mistake(hand("stud", THIRD), "hole-card-up", 3, "is-upcard", "misdeal"),
    "out-of-turn-missed": mistake(hand("stud", FIFTH), "wager", 2, "turn:1", "let-through", amount=20),
    "wrong-size-missed": mistake(hand("stud", FIFTH), "wager", 1, "size:20", "let-through", amount=10),
    "legal-wager-stopped": mistake(
        hand("stud", THIRD, bets={3: "pb"}), "wager", 2, "let-through", "size:15", amount=10
    ),
}


def put_out(played, right, wrong, **facts):
    ruled = [dict(zip(("action", "to", "change"), one, strict=True)) for one in (right, wrong)]
    return Situation(played, WagerFacts(seat=played.to_act, **facts)), *ruled


def facing(bets, rules="roberts", stakes=None):
    return hand("stud", FIFTH, rules, bets={5: bets} if bets else {}, stakes=stakes)


def spread(bets, max_bets=(5,), holdings=FIFTH):
    return hand("stud", holdings, bets=bets, stakes=SpreadLimit(0, 1, max_bets))


def called(call, least, most):
    return {"call": call, "raise_to": list(range(least, most + 1))}


def routine(played, topic, right, wrong):
    return (
        Situation(played, PointFacts(topic=topic, choices=PROCEDURE_POINTS[topic].choices(played, Random(1)))),
        right,
        wrong,
    )


def closing(street, bets, holdings=FIFTH, **details):
    return hand(
        "stud", holdings, bets={street: bets}, stop=lambda now: now.street == street and now.round_closing, **details
    )


def raked(played, right, wrong, cap=6):
    return Situation(played, RakeFacts(schedule=Percentage(Decimal(10), Decimal(1), Decimal(cap)))), right, wrong


# Seat 1 is all-in for the ante with the best hand; seat 2 beats seat 3 for the side pot.
TWO_POTS = showdown("stud", [HIGH, "AsAh3d4h7cQdTs", "2c3c5d6d8hJdQh"], stacks=[1, 99, 99])
ONE_POT = showdown("stud", [HIGH, SEVEN_LOW])

WRITTEN_OUT |= {
    "chips-left-as-put-out": put_out(facing(""), ("bet", 20, -10), ("bet", 10, 0), chips=(5, 5)),
    "big-chip-as-raise": put_out(facing("20"), ("call", 20, 80), ("raise", 40, 60), chips=(100,)),
    "half-bet-missed": put_out(facing("20"), ("raise", 40, -10), ("call", 20, 10), chips=(5,) * 6),
    "other-books-test": put_out(
        facing("6", "tda", Stakes(1, 1, 3, 6)), ("call", 6, 4), ("raise", 12, -2), chips=(5, 5)
    ),
    "string-raise-allowed": put_out(facing("20"), ("call", 20, 20), ("raise", 40, 0), chips=(5,) * 4, added=(5,) * 4),
    "chips-over-words": put_out(facing("20"), ("call", 20, 20), ("raise", 40, 0), chips=(5,) * 8, said="call"),
    "wrong-word-misread": put_out(facing("", "tda"), ("check", 0, 0), ("bet", 20, -20), said="call"),
    "out-of-turn-let-off": put_out(facing("cc", "tda"), ("bet", 20, 0), ("choose", 0, 20), chips=(5,) * 4, skipped=1),
    "out-of-turn-held": put_out(facing("20"), ("choose", 0, 20), ("call", 20, 0), chips=(5,) * 4, skipped=1),
    "maximum-as-total": (spread({5: "2"}), called(2, 4, 7), called(2, 4, 5)),
    "raise-under-last": (spread({5: "3"}), called(3, 6, 8), called(3, 4, 8)),
    "raise-must-double": (spread({5: "1 3"}), called(3, 5, 8), called(3, 6, 8)),
    "minimum-carried": (spread({4: "4"}), called(0, 1, 5), called(0, 4, 5)),
    "end-bet-early": (spread({}, (5, 10)), called(0, 1, 5), called(0, 1, 10)),
    "end-bet-forgotten": (
        spread({7: "2"}, (5, 10), ["2c3cKsKd9c8c7c", "2d3d7h8s9d4hTh"]),
        called(2, 4, 12),
        called(2, 4, 7),
    ),
    "big-chip-as-least": put_out(spread({5: "2"}), ("raise", 7, 18), ("raise", 4, 21), chips=(25,), said="raise"),
    "burn-forgotten": routine(closing(4, "10"), "between-streets", "burn", "no-burn"),
    "dealt-too-early": routine(facing("20 cc"), "between-streets", "wait:3", "burn"),
    "bring-in-given-option": routine(closing(3, "pb", THIRD), "between-streets", "burn", "wait:1"),
    "stub-not-counted": routine(river_hand(8, ()), "before-last-card", "count-stub", "deal-last"),
    "raise-unannounced": routine(facing("20 40"), "raise", "say-raise:40", "say-nothing"),
    "possible-hand-announced": routine(
        hand("stud", ["2c3cAsKd9c", "2d3d4h8hJh", "4c4d5sQc7d"]), "new-street", "board:1", "board-and-draw:1"
    ),
    "new-pair-unannounced": routine(
        hand("stud", ["2c3cKsKd9c", "2d3d7h8s7c", "4c4d5sQc8d"]), "new-street", "board-and-pairs:1", "board:1"
    ),
    "pushed-before-killing": routine(ONE_POT, "showdown-order", ["read", "kill", "push"], ["read", "push", "kill"]),
    "main-pot-first": routine(TWO_POTS, "side-pot-losers-killed", "push-side", "push-main"),
    "live-hand-killed": routine(TWO_POTS, "side-pot-read", "kill-side", "kill-all-in"),
    "pot-counted": routine(facing("20 cc", "tda"), "counting-the-pot", "leave-uncounted", "count-aloud"),
    "bets-brought-in-early": routine(facing("20 cc", "tda"), "bets-left-in-front", "leave-bets", "bring-all-in"),
    # 18 in the middle, and a bet of 10 that nobody calls.
    "uncalled-raked": raked(closing(4, "10 f f"), 1, 2),
    "rake-rounded-up": raked(closing(4, "10 f f"), 1, 2),
    "rake-cap-missed": raked(closing(5, "20 40 cc f f"), 6, 11),
}


def test_every_trap_is_written_out():
    assert set(WRITTEN_OUT) == set(TRAPS)


@pytest.mark.parametrize("trap", WRITTEN_OUT)
def test_a_trap_leads_to_its_wrong_answer(trap):
    played, right, wrong = WRITTEN_OUT[trap]
    situation = played if isinstance(played, Situation) else Situation(played, SKILL_OF_TRAP[trap].facts())
    question = ask(SKILL_OF_TRAP[trap], situation, level=3)
    exported = [question.skill.kind.export(answer, situation) for answer in (question.key, question.traps[trap])]
    if question.skill.id == "read-hand":
        exported = list(map(ranks_read, exported))
    assert exported == [right, wrong]
    assert question.grade(question.key).right
    assert not question.grade(question.traps[trap]).right
    assert trap in question.grade(question.traps[trap]).matched


@pytest.mark.parametrize(
    ("played", "said"),
    [
        (hand("stud", FIFTH, stacks=[99, 16, 99], bets={5: "cc 10"}), "adds half a bet or more and counts in full"),
        # An all-in call of a big raise, at stakes where that is no multiple of either bet.
        (hand("stud", OPEN_PAIR, stakes=Stakes(1, 5, 10, 25), stacks=[99, 99, 41], bets={4: "10 35 cc"}), "bet big"),
        (hand("stud", OPEN_PAIR, "tda"), "no double bet"),
        (hand("stud", OPEN_PAIR, "classic", bets={4: "cc"}), "Only the open pair may double"),
    ],
)
def test_the_next_bet_is_explained_by_the_rule_that_decides_it(played, said):
    assert said in explain_wagers(Situation(played), translator("en")).ruling


def test_the_bring_in_is_not_explained_as_a_call():
    assert "to call" not in explain_wagers(Situation(hand("stud", THIRD)), translator("en")).ruling

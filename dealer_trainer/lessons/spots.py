"""What a lesson step's `spot` may ask of any deal. A skill may have more of its own."""

from collections.abc import Callable, Mapping, Sequence
from typing import cast

from ..drills.question import Question
from ..engine import ACE, Award, Cards, Hand, high_value, qualifies
from ..engine.opening import best_board


def _hand(question: Question) -> Hand:
    assert question.hand
    return question.hand


def _award(question: Question) -> Award:
    main_pot: Award = question.situation.awards[0]
    return main_pot


def _holdings(question: Question) -> Sequence[Cards]:
    holdings: Sequence[Cards] = question.situation.holdings
    return holdings


def _has_bet_already(hand: Hand) -> bool:
    return bool(hand.to_act and hand.player(hand.to_act).bet)


def _key_has_a_twin(question: Question) -> bool:
    ranks = [cards[0].rank for cards in _holdings(question)]
    return ranks.count(ranks[cast(int, question.key) - 1]) > 1


def _kinds(question: Question) -> int:
    return len({high_value(cards).category for cards in _holdings(question)})


def _has_unpaired_ace(question: Question) -> bool:
    boards = [[card.rank for card in _hand(question).board(player.seat)] for player in _hand(question).still_in]
    return any(ACE in ranks and len(set(ranks)) == len(ranks) for ranks in boards)


SPOTS: Mapping[str, Callable[[Question], object]] = {
    "equal-ranks": _key_has_a_twin,
    "different-ranks": lambda question: not _key_has_a_twin(question),
    "different-kinds": lambda question: _kinds(question) == len(_holdings(question)),
    "no-bet-yet": lambda question: not _hand(question).round.price,
    "one-bet": lambda question: _hand(question).round.full_wagers == 1 and not _has_bet_already(_hand(question)),
    "opened-for-the-bet": lambda question: (
        _hand(question).street == 3
        and [action.verb for action in _hand(question).actions if action.verb != "deal"] == ["wager"]
    ),
    "over-a-bet": lambda question: _hand(question).round.base,
    "no-whole-bet-yet": lambda question: not _hand(question).round.base,
    "after-third-street": lambda question: _hand(question).street > 3,
    "big-bet-round": lambda question: _hand(question).street > 4,
    "no-tied-boards": lambda question: len(best_board(_hand(question)).tied) == 1,
    "ace-on-a-board": _has_unpaired_ace,
    "yes": lambda question: question.key is True,
    "normal": lambda question: question.key == "normal",
    "reshuffle": lambda question: question.key == "reshuffle",
    "common": lambda question: question.key == "common",
    "nobody-folded": lambda question: len(_hand(question).still_in) == len(_hand(question).players),
    "even": lambda question: not _has_odd_chip(_award(question)),
    "halved": lambda question: len(_award(question).shares) == 2,
    "one-winner": lambda question: len(_award(question).high) == 1,
    "one-all-in": lambda question: sum(player.all_in for player in _hand(question).players) == 1,
    "one-pot": lambda question: len(question.situation.awards) == 1,
    "one-side-pot": lambda question: len(question.situation.awards) == 2,
    "no-low": lambda question: not _award(question).low,
    "no-low-of-eight": lambda question: not qualifies(min(question.situation.readings["low"].values()), 8),
    "scoop": lambda question: _award(question).low == _award(question).high and len(_award(question).high) == 1,
}


def _has_odd_chip(award: Award) -> bool:
    return any(part.odd_chips for part in award.shares) or len({part.amount for part in award.shares}) > 1


def is_spot(name: str, question: Question) -> bool:
    own = question.skill.spots
    return bool(own[name](question.situation) if name in own else SPOTS[name](question))

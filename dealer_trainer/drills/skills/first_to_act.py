"""Who starts each later round."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import TypeVar

from ...cardroom.room import Room
from ...engine import opening, unsettled
from ...engine.cards import Cards
from ...engine.games import STUD8
from ...engine.hand import Hand
from ...engine.ranking import Category, Value, board_value, high_value
from ...i18n import N_, Translator
from ..answers.seat import SeatAnswer
from ..dealing.boards import Board, Boards
from ..dealing.deck import DeadEnd
from ..dealing.script import Script
from ..situation import Situation
from ..skill import BaseSkill, Plan, TargetTime, Trap
from ..view import Spotlight
from ..words.calls import board_call
from ..words.explanation import Explanation
from ..words.names import sentence, street_name
from ..words.opening import explain_best_board

# What a dealer compares boards by.
_Strength = TypeVar("_Strength", int, Value, list[int])


def _opens_low(hand: Hand) -> bool:
    return hand.table.game.opens == "low"


def _misread(hand: Hand, read: Callable[[Cards], _Strength], low: bool | None = None) -> int | None:
    """Who starts if boards are read this way. Where that cannot tell them apart, the dealer looks again."""
    low = _opens_low(hand) if low is None else low
    ruling = opening.best_board(hand)
    common = (hand.common,) if hand.common and ruling.common_counted else ()
    read_as = {seat: read(hand.board(seat) + common) for seat in ruling.values}
    best = (min if low else max)(read_as.values())
    seats = [seat for seat in _best_first(ruling) if read_as[seat] == best]
    return opening.starter(hand, seats[0])


def _best_first(ruling: opening.BestBoard) -> list[int]:
    others = sorted(ruling.values, key=ruling.values.__getitem__, reverse=not ruling.low)
    others.remove(ruling.holder)
    return [ruling.holder, *others]


def _newest_card(situation: Situation) -> int | None:
    low = _opens_low(situation.hand)
    return _misread(situation.hand, lambda board: board[-1].order(low)[0])


def _best_card(situation: Situation) -> int | None:
    low = _opens_low(situation.hand)
    return _misread(situation.hand, lambda board: (min if low else max)(card.order(low)[0] for card in board))


def _high_board(situation: Situation) -> int | None:
    return _misread(situation.hand, lambda board: board_value(board, ace_low=False), low=False)


def _low_board(situation: Situation) -> int | None:
    return _misread(situation.hand, lambda board: board_value(board, ace_low=True), low=True)


def _ace_high(situation: Situation) -> int | None:
    return _misread(situation.hand, lambda board: board_value(board, ace_low=False))


def _pair_missed(situation: Situation) -> int | None:
    return _misread(situation.hand, lambda board: sorted((card.low_rank for card in board), reverse=True))


def _draw_counted(situation: Situation) -> int | None:
    low = _opens_low(situation.hand)

    def read(board: Cards) -> Value:
        value = board_value(board, low)
        run = value.category is Category.HIGH_CARD and value.ranks[0] - value.ranks[-1] == len(board) - 1
        drawing = len(board) > 2 and (run or len({card.suit for card in board}) == 1)
        return value._replace(category=Category.STRAIGHT) if drawing else value

    return _misread(situation.hand, read)


def _kicker_missed(situation: Situation) -> int | None:
    ruling = opening.best_board(situation.hand)
    best, second = (ruling.values[seat] for seat in _best_first(ruling)[:2])
    close = best != second and best.category == second.category and best.ranks[0] == second.ranks[0]
    return opening.starter(situation.hand, _best_first(ruling)[1]) if close else None


def _other_tie_rule(situation: Situation) -> int | None:
    hand, ruling = situation.hand, opening.best_board(situation.hand)
    other: opening.TieRule = "suit" if ruling.tie_rule == "seat" else "seat"
    return opening.starter(hand, opening.break_tie(hand, ruling.tied, other, ruling.low))


def _second_best(situation: Situation) -> int | None:
    seats = _best_first(opening.best_board(situation.hand))
    return next((seat for seat in seats if situation.hand.player(seat).stack), None)


def _common_card(situation: Situation) -> int | None:
    rules = situation.hand.table.rules
    other = replace(rules, common_card_counts=not rules.common_card_counts)
    return opening.best_board(situation.hand.under(other)).starter if situation.hand.common else None


def _low_room(room: Room) -> bool:
    return room.game.opens == "low"


def _common_card_settled(room: Room) -> bool:
    return room.game.last_street == 7 and room.seats(8) and not unsettled.silent_on_common_card(room.rules)


class FirstToAct(BaseSkill[int]):
    id = "first-to-act"
    name = N_("First to act")
    summary = N_("Who starts the later rounds?")
    kind = SeatAnswer()
    target = TargetTime(base=2, per_player=0.75)
    traps = (
        Trap(
            "newest-card",
            N_("Only the newest card looked at"),
            N_("Read each board whole, not just its newest upcard."),
            _newest_card,
            basic=True,
        ),
        Trap(
            "high-board-in-low",
            N_("High board picked in a low game"),
            N_("In razz and high-low regular the lowest board starts."),
            _high_board,
            _low_room,
            basic=True,
        ),
        Trap(
            "low-board-in-stud8",
            N_("Low board picked in eight-or-better"),
            N_("Eight-or-better starts as seven-card stud does, with the highest board."),
            _low_board,
            lambda room: room.game is STUD8,
            basic=True,
        ),
        Trap(
            "best-card-only",
            N_("One good card taken for the best board"),
            N_("One card does not make a board: read all of a player’s upcards together."),
            _best_card,
        ),
        Trap(
            "kicker-missed",
            N_("A kicker missed"),
            N_("When boards begin alike, go on down, card by card, until they differ."),
            _kicker_missed,
        ),
        Trap(
            "draw-counted",
            N_("A possible straight or flush counted"),
            N_("A possible straight or flush counts for nothing on a board."),
            _draw_counted,
        ),
        Trap(
            "razz-pair-missed",
            N_("A pair missed on a low board"),
            N_("A board with no pair is lower than any board with one, however small."),
            _pair_missed,
            _low_room,
        ),
        Trap(
            "ace-high-on-low-board",
            N_("Ace read high on a low board"),
            N_("In a low board the ace is the lowest card."),
            _ace_high,
            _low_room,
        ),
        Trap(
            "tie-rule",
            N_("Tied boards settled the wrong way"),
            N_("Some rulebooks settle tied boards by seat, others by suit."),
            _other_tie_rule,
            by_book=True,
            setting="tied_boards",
        ),
        Trap(
            "all-in-second-best",
            N_("All-in player’s turn given to the next best board"),
            N_("When the best board is all-in, the next player clockwise starts."),
            _second_best,
            lambda room: room.seats(3),
        ),
        Trap(
            "common-card",
            N_("Common card counted the wrong way"),
            N_("Some rulebooks add the common card to every board, and others do not."),
            _common_card,
            _common_card_settled,
            by_book=True,
            setting="common_card_counts",
        ),
    )

    def build(self, plan: Plan, rng: Random) -> Iterator[Situation]:
        room, trap = plan.room, plan.trap_id
        if trap == "common-card":
            yield _with_common_card(room, rng)
            return
        script = Script(room, rng, fewest=3 if room.seats(3) else 2)
        streets = [street for street in room.game.streets if street >= 4]
        street = rng.choice(streets[1:] if trap == "draw-counted" else streets)
        boards = Boards(script.deck, rng, min(street, 6) - room.game.upcards.start, _low_room(room))
        count = min(rng.choice((3, 3, 4, 4, 5, 6) if street < 6 else (3, 3, 4, 4, 5)), len(script.seats))
        shown = _stacked(boards, trap, count)
        seats = script.cast(len(shown))
        if trap == "tie-rule":
            seats[:2] = sorted(seats[:2])
        elif trap == "all-in-second-best":
            # The worst board sits next to the best, so that clockwise and second best differ.
            seats[1:] = sorted(seats[1:], key=lambda seat: (seats[0] - seat) % len(script.seats))
            script.all_in_by(seats[0], street - 1)
        if trap != "all-in-second-best" and plan.level > 1 and len(seats) > 3 and rng.random() < 0.25:
            # So that an all-in at the table does not give the answer away.
            script.all_in_by(seats[-1], street - 1)
        for seat, board in zip(seats, shown, strict=True):
            script.show(seat, board)
        yield Situation(script.open_street(street))

    def situations(self, hand: Hand) -> list[Situation]:
        return [Situation(hand)] if hand.round_opening and hand.street > hand.table.game.first_street else []

    def answer(self, situation: Situation) -> int:
        return opening.best_board(situation.hand).starter or 0

    def unsettled(self, situation: Situation) -> unsettled.Point | None:
        return unsettled.who_starts(situation.hand)

    def prompt(self, situation: Situation, _: Translator) -> str:
        return sentence(_("%(street)s is dealt. Who acts first?", street=street_name(situation.hand.street, _)))

    def explain(self, situation: Situation, _: Translator) -> Explanation:
        return explain_best_board(situation.hand, _)

    def call(self, situation: Situation, _: Translator) -> str:
        return board_call(situation.hand, _)

    def rule(self, situation: Situation, _: Translator) -> str:
        if _opens_low(situation.hand):
            return _(
                "In this game the lowest board acts first, ace low. A pair is bad, and a bigger pair worse; "
                "otherwise compare from the top down."
            )
        return _("In this game the highest board acts first: look for pairs, then high cards.")

    def what_matters(self, situation: Situation) -> Spotlight:
        ruling = opening.best_board(situation.hand)
        return Spotlight(seats=(*_best_first(ruling)[:2], *ruling.tied, self.answer(situation)))


def _stacked(boards: Boards, trap: str | None, count: int) -> list[Board]:
    """The boards of everyone who stays, best first."""
    if trap == "all-in-second-best":
        dealt = [boards.any() for _ in range(count)]
        return sorted(dealt, key=lambda board: board_value(board, boards.low), reverse=not boards.low)
    patterns: dict[str | None, Callable[[], Sequence[Board]]] = {
        "best-card-only": boards.best_card_elsewhere,
        "kicker-missed": boards.kicker,
        "draw-counted": boards.draw,
        "razz-pair-missed": boards.small_pair,
        "ace-high-on-low-board": boards.low_ace,
        "tie-rule": boards.tied,
    }
    if trap not in patterns:
        plain = boards.plain(count)
        if trap == "newest-card":
            plain[0].sort(key=lambda card: card.order(boards.low), reverse=not boards.low)
        return plain
    best, decoy = patterns[trap]()
    return [best, decoy, *boards.worse_than(best, count - 2)]


def _with_common_card(room: Room, rng: Random) -> Situation:
    """Deal the boards, then pick a common card that changes which is best."""
    script, low = Script(room, rng, fewest=8), _low_room(room)
    seats, boards = script.cast(8), Boards(script.deck, rng, 4, low)
    shown = [boards.unpaired() for _ in seats]
    for seat, board in zip(seats, shown, strict=True):
        script.show(seat, board)
    if rng.random() < 0.4:
        script.fold_on(seats[-1], 6)
        shown.pop()

    def best(common: Cards) -> Board:
        return (min if low else max)(shown, key=lambda board: board_value([*board, *common], low))

    best_alone = best(())
    script.common = script.deck.draw(
        lambda card: (
            best((card,)) is not best_alone
            and all(high_value([*board, card]).category <= Category.PAIR for board in shown)
        )
    )
    hand = script.play(lambda hand: hand.street == 7 and hand.to_act)
    if not hand.common:
        raise DeadEnd
    return Situation(hand)

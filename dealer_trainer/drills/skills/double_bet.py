"""Whether the seat to act may wager the big bet on fourth street."""

from collections.abc import Iterator
from random import Random

from ...cardroom.room import Room
from ...engine import betting, unsettled
from ...engine.cards import ACE, Card, Cards
from ...engine.games import STUD
from ...engine.hand import Action, Hand
from ...engine.play import apply
from ...i18n import N_, Translator
from ..answers.choice import Choice
from ..dealing.deck import Deck
from ..dealing.script import Script
from ..situation import Situation
from ..skill import BaseSkill, Plan, TargetTime, Trap
from ..view import Spotlight, TableView, table_view
from ..words.betting import explain_double_bet
from ..words.books import setting_rule
from ..words.calls import sizes_call
from ..words.explanation import Explanation
from ..words.names import amount


def _ruling(situation: Situation) -> betting.DoubleBet:
    return betting.double_bet(situation.hand, situation.hand.to_act or 0)


def _tempting_boards(hand: Hand) -> list[Cards]:
    """The boards that would open the double bet to the seat to act, if they were pairs."""
    own_only = hand.table.rules.open_pair == "pair"
    return [hand.board(player.seat) for player in hand.still_in if player.seat == hand.to_act or not own_only]


def _looks_paired(board: Cards | list[Card]) -> bool:
    door, fourth = board
    return door.suit == fourth.suit or abs(door.rank - fourth.rank) in (1, ACE - 2)


def _other_game(situation: Situation) -> bool | None:
    return any(door.rank == fourth.rank for door, fourth in _tempting_boards(situation.hand)) or None


def _any_open_pair(situation: Situation) -> bool | None:
    return bool(situation.hand.round.open_pairs) or None


def _only_the_pair(situation: Situation) -> bool | None:
    return situation.hand.to_act in situation.hand.round.open_pairs


def _lost_after_check(situation: Situation) -> bool | None:
    hand = situation.hand
    return False if any(hand.player(seat).move == "check" for seat in hand.round.open_pairs) else None


def _lost_after_small_bet(situation: Situation) -> bool | None:
    return False if situation.hand.round.base else None


def _suited_or_connected(situation: Situation) -> bool | None:
    return any(map(_looks_paired, _tempting_boards(situation.hand))) or None


def _matching_cards(situation: Situation) -> bool | None:
    hand = situation.hand
    fourths = [hand.board(player.seat)[1].rank for player in hand.still_in]
    return any(fourths.count(board[1].rank) > 1 for board in _tempting_boards(hand)) or None


def _could_double(hand: Hand) -> bool:
    """Whether the seat to act may wager and has the chips, and nobody has yet wagered big."""
    if not hand.to_act or hand.round.unit == hand.table.stakes.big_bet:
        return False
    player = hand.player(hand.to_act)
    enough = player.bet + player.stack >= hand.round.base + hand.table.stakes.big_bet
    return enough and not betting.wager_bar(hand, player)


def _has_double_bet(room: Room) -> bool:
    return betting.has_double_bet(room.game, room.rules)


# The traps whose dealer says no where the answer is yes.
_SAYS_NO = ("only-the-pair", "lost-after-check", "lost-after-small-bet")


_LASTS = N_("The choice lasts until someone bets big, even after a check.")


class DoubleBet(BaseSkill[bool]):
    id = "double-bet"
    name = N_("Double bet")
    summary = N_("May they bet big on fourth street?")
    by_book = True
    rule_is_whole = True
    kind = Choice({True: N_("Yes"), False: N_("No")})
    target = TargetTime(base=5)
    traps = (
        Trap(
            "double-in-other-game",
            N_("Double bet allowed in razz or high-low"),
            N_("An open pair allows the big bet in seven-card stud, and in no other game."),
            _other_game,
            lambda room: room.game is not STUD,
        ),
        Trap(
            "double-in-tournament",
            N_("Double bet allowed where the rulebook has none"),
            N_("This rulebook has no double bet, whatever the boards show."),
            _any_open_pair,
            lambda room: room.game is STUD and room.rules.open_pair == "nobody",
        ),
        Trap(
            "only-the-pair",
            N_("Double bet kept for the pair alone"),
            N_("Under this rulebook one open pair gives every player the choice."),
            _only_the_pair,
            lambda room: room.game is STUD and room.rules.open_pair == "anyone",
        ),
        Trap(
            "anyone-may",
            N_("Double bet allowed without a pair"),
            N_("Under this rulebook only a player who shows a pair has the choice."),
            _any_open_pair,
            lambda room: room.game is STUD and room.rules.open_pair == "pair",
        ),
        Trap(
            "lost-after-check",
            N_("Double bet refused after a check"),
            _LASTS,
            _lost_after_check,
            # Under `pair`, the pair gets another turn only if someone bets and it may raise.
            lambda room: _has_double_bet(room) and (room.rules.open_pair == "anyone" or room.rules.raises > 0),
        ),
        Trap(
            "lost-after-small-bet",
            N_("Double bet refused after a small bet"),
            N_("A small bet may still be raised by the big bet."),
            _lost_after_small_bet,
            lambda room: _has_double_bet(room) and room.rules.raises > 0,
        ),
        Trap(
            "suited-or-connected",
            N_("Two close cards taken for a pair"),
            N_("Only two upcards of the same rank allow the double bet."),
            _suited_or_connected,
            _has_double_bet,
        ),
        Trap(
            "matching-cards",
            N_("Two players’ matching cards taken for a pair"),
            N_("The pair must be on one player’s own board."),
            _matching_cards,
            _has_double_bet,
        ),
    )

    def refusal(self, room: Room) -> str | None:
        if room.game.last_street < 7:
            return N_("Five-card stud has no double bet to rule on: its fourth street is always at the big bet.")
        if all(stakes.small_bet == stakes.big_bet for stakes in room.stakes_dealt):
            return N_("There is no double bet to rule on when the small and big bets are equal.")
        return None

    def outcomes(self, room: Room, level: int, trap: Trap | None) -> tuple[bool, ...]:
        if trap:
            return (trap.id in _SAYS_NO,)
        return (True, False) if _has_double_bet(room) else (False,)

    def build(self, plan: Plan, rng: Random) -> Iterator[Situation]:
        script, trap = Script(plan.room, rng, fewest=3 if plan.room.seats(3) else 2), plan.trap_id
        seats, deck = script.cast(rng.choice((3, 3, 4, 4, 5))), script.deck
        ranks = rng.sample(range(2, ACE + 1), 13)
        boards = [_plain_board(deck, ranks) for _ in seats]
        door = boards[0][0]
        if trap == "suited-or-connected":
            boards[0][1] = deck.draw(lambda card: card.rank != door.rank and _looks_paired([door, card]))
        elif trap == "matching-cards":
            boards[0][1] = deck.of_rank(boards[1][1].rank)
        elif trap or plan.outcome:
            boards[0][1] = deck.of_rank(door.rank)
        for seat, board in zip(seats, boards, strict=True):
            script.show(seat, board)
        if trap == "only-the-pair" and len(seats) > 2 and rng.random() < 0.3:
            script.all_in_by(seats[0], 3)
        script.fold_the_rest(before=4)
        moments = list(_small_betting(script.play(lambda hand: hand.street == 4 and hand.to_act), rng))
        facing_a_bet = _asks_about_a_raise(plan, rng)
        fitting = [hand for hand in moments if bool(hand.round.base) == facing_a_bet]
        yield from map(Situation, rng.sample(fitting, len(fitting)))

    def situations(self, hand: Hand) -> list[Situation]:
        return (
            [Situation(hand)] if hand.street == 4 and hand.table.game.last_street == 7 and _could_double(hand) else []
        )

    def answer(self, situation: Situation) -> bool:
        return _ruling(situation).allowed

    def unsettled(self, situation: Situation) -> unsettled.Point | None:
        return unsettled.wagering(situation.hand)

    def view(self, situation: Situation, _: Translator) -> TableView:
        return table_view(situation.hand, _, focus=situation.hand.to_act)

    def prompt(self, situation: Situation, _: Translator) -> str:
        hand = situation.hand
        total = amount(hand, hand.round.base + hand.table.stakes.big_bet, _)
        if hand.round.base:
            return _(
                "Fourth street. May seat %(seat)s raise by the big bet, to %(total)s?",
                seat=hand.to_act,
                total=total,
            )
        return _("Fourth street. May seat %(seat)s bet %(total)s, the big bet?", seat=hand.to_act, total=total)

    def explain(self, situation: Situation, _: Translator) -> Explanation:
        return explain_double_bet(situation.hand, _ruling(situation).seat, _)

    def call(self, situation: Situation, _: Translator) -> str:
        return sizes_call(situation.hand, _)

    def rule(self, situation: Situation, _: Translator) -> str:
        table = situation.hand.table
        if table.game is not STUD:
            return _("Only seven-card stud has a double bet. Which game is this?")
        rule = setting_rule("open_pair", table.rules.open_pair, _)
        return rule if table.rules.open_pair == "nobody" else f"{rule} {_(_LASTS)}"

    def what_matters(self, situation: Situation) -> Spotlight:
        hand = situation.hand
        # With no pair showing, it takes every board to see that.
        seats = hand.round.open_pairs or [player.seat for player in hand.still_in]
        return Spotlight(cards=tuple(card for seat in seats for card in hand.board(seat)))


def _asks_about_a_raise(plan: Plan, rng: Random) -> bool:
    """Draw whether to ask about a raise rather than a bet.

    It comes as often for yes as for no, so that "bet" or "raise" in the prompt gives nothing away.
    """
    rules = plan.room.rules
    if not plan.trap or not rules.raises:
        return False
    if plan.trap.id == "lost-after-small-bet" or rules.open_pair == "pair":
        return True
    return rng.random() < (0.2 if plan.outcome else 0.5)


def _plain_board(deck: Deck, unused_ranks: list[int]) -> list[Card]:
    """Deal a board whose two cards are like no other at the table, nor each other."""
    door = deck.of_rank(unused_ranks.pop())
    fourth = deck.draw(lambda card: card.rank in unused_ranks and not _looks_paired([door, card]))
    unused_ranks.remove(fourth.rank)
    return [door, fourth]


def _small_betting(hand: Hand, rng: Random) -> Iterator[Hand]:
    """Play checks, one small bet and calls, and yield each moment that can be asked about."""
    stakes = hand.table.stakes
    while hand.to_act:
        player = hand.player(hand.to_act)
        totals = betting.wager_totals(hand, player)
        if _could_double(hand):
            yield hand
        bets = totals[:1] == [stakes.small_bet] and rng.random() < 0.4
        hand = apply(hand, Action("wager", player.seat, stakes.small_bet) if bets else Action("call", player.seat))

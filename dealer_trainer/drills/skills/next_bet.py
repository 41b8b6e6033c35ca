"""What the seat to act must call, and may raise to."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from ...cardroom.room import Room
from ...engine import betting, unsettled
from ...engine.hand import Action, Hand, Player
from ...engine.play import apply, legal_actions, play
from ...i18n import N_, Translator
from ..answers.wager import CallAndRaise, Wager
from ..dealing.deck import DeadEnd
from ..dealing.script import Script
from ..situation import Situation
from ..skill import BaseSkill, Plan, TargetTime, Trap
from ..view import Spotlight, TableView, table_view
from ..words.calls import next_bet_call
from ..words.explanation import Explanation
from ..words.names import sentence, street_name
from ..words.narration import round_so_far
from ..words.wagers import explain_wagers, wager_name


def _actor(hand: Hand) -> Player:
    return hand.player(hand.to_act or 0)


def _totals(hand: Hand) -> list[int]:
    return betting.wager_totals(hand, _actor(hand))


def _raising_to(hand: Hand, *totals: int) -> CallAndRaise:
    player = _actor(hand)
    within_stack = {min(total, player.bet + player.stack) for total in totals}
    return CallAndRaise(betting.to_call(hand, player), tuple(sorted(within_stack)))


def _barred_by(hand: Hand, bar: betting.Bar) -> bool:
    return betting.wager_bar(hand, _actor(hand)) == bar


def _is_first_round(hand: Hand) -> bool:
    return hand.street == hand.table.game.first_street


def _own_bet_forgotten(situation: Situation) -> CallAndRaise:
    hand = situation.hand
    return CallAndRaise(min(betting.price(hand), _actor(hand).stack), tuple(_totals(hand)))


def _other_limit(situation: Situation) -> CallAndRaise | None:
    hand, stakes = situation.hand, situation.hand.table.stakes
    other = stakes.small_bet + stakes.big_bet - hand.round.unit
    return _raising_to(hand, hand.round.base + other) if _totals(hand) and not hand.round.open_pairs else None


def _on_top_of_bring_in(situation: Situation) -> CallAndRaise | None:
    hand = situation.hand
    completing = _is_first_round(hand) and not hand.round.base and _totals(hand)
    return _raising_to(hand, hand.round.price + hand.round.unit) if completing else None


def _completion_counted(situation: Situation) -> CallAndRaise | None:
    hand = situation.hand
    one_left = hand.round.base and hand.round.full_wagers == hand.table.rules.raises
    return _raising_to(hand) if _is_first_round(hand) and one_left and len(hand.with_chips) > 2 else None


def _raise_anyway(hand: Hand) -> CallAndRaise:
    return _raising_to(hand, hand.round.base + hand.round.unit)


def _cap_missed(situation: Situation) -> CallAndRaise | None:
    hand = situation.hand
    return _raise_anyway(hand) if _barred_by(hand, "capped") and len(hand.with_chips) > 2 else None


def _cap_lifted(situation: Situation) -> CallAndRaise | None:
    hand = situation.hand
    return _raise_anyway(hand) if _barred_by(hand, "capped") and len(hand.with_chips) == 2 else None


def _capped_heads_up(situation: Situation) -> CallAndRaise | None:
    hand = situation.hand
    return _raising_to(hand) if hand.round.full_wagers > hand.table.rules.raises else None


def _one_size(situation: Situation) -> CallAndRaise:
    return _raising_to(situation.hand, *_totals(situation.hand)[:1])


def _small_after_big(situation: Situation) -> CallAndRaise | None:
    hand, stakes = situation.hand, situation.hand.table.stakes
    doubled = hand.round.open_pairs and hand.round.unit > stakes.small_bet and _totals(hand)
    return _raising_to(hand, hand.round.base + stakes.small_bet, *_totals(hand)) if doubled else None


def _short_as_full(situation: Situation) -> CallAndRaise | None:
    hand = situation.hand
    short = hand.round.price > hand.round.base and hand.round.last_wagerer and _totals(hand)
    return _raising_to(hand, hand.round.price + hand.round.unit) if short else None


def _half_as_short(situation: Situation) -> CallAndRaise | None:
    hand = situation.hand
    over = hand.round.base % hand.round.unit
    return (
        _raising_to(hand, hand.round.base - over + hand.round.unit)
        if over and _totals(hand) and not hand.round.open_pairs
        else None
    )


def _reopened(situation: Situation) -> CallAndRaise | None:
    return _raise_anyway(situation.hand) if _barred_by(situation.hand, "not-reopened") else None


def _three_handed(room: Room) -> bool:
    return room.seats(3) and room.rules.raises > 0


def _two_limits(room: Room) -> bool:
    return any(stakes.small_bet < stakes.big_bet for stakes in room.stakes_dealt)


def _doubles(room: Room) -> bool:
    return betting.has_double_bet(room.game, room.rules) and room.rules.raises > 0 and _two_limits(room)


_LIMITS = N_("The first two rounds go up by the small bet, the others by the big bet.")
_TWO_SIZES = N_("With the double bet there are two sizes to give, until someone bets big.")
_BIG_STAYS = N_("Once someone bets big on fourth street, every raise is big.")
_OWN_BET = N_("To call, a player adds only what they are missing.")
_PROMPTS = {
    "bet": N_("%(street)s. How much may seat %(seat)s bet?"),
    "complete": N_("%(street)s. How much is it for seat %(seat)s to call, or to complete?"),
    "raise": N_("%(street)s. How much is it for seat %(seat)s to call, and what would a raise make it?"),
}


class NextBet(BaseSkill[CallAndRaise]):
    id = "next-bet"
    name = N_("Next bet")
    summary = N_("How much to call, or to raise?")
    kind = Wager()
    target = TargetTime(base=8)
    traps = (
        Trap(
            "own-bet-forgotten",
            N_("Chips already bet left out of the call"),
            _OWN_BET,
            _own_bet_forgotten,
            basic=True,
        ),
        Trap(
            "wrong-limit",
            N_("Small and big bet mixed up"),
            _LIMITS,
            _other_limit,
            _two_limits,
            basic=True,
        ),
        Trap(
            "bet-on-top-of-bring-in",
            N_("A whole bet added to the bring-in"),
            N_("The bring-in is completed to the small bet, not raised by it."),
            _on_top_of_bring_in,
        ),
        Trap(
            "completion-as-raise",
            N_("The completion counted as a raise"),
            N_("The completion is the bet: every raise is still to come after it."),
            _completion_counted,
            _three_handed,
            by_book=True,
        ),
        Trap(
            "cap-missed",
            N_("A raise allowed past the cap"),
            N_("Count the bet and each raise: at the cap, players can only call or fold."),
            _cap_missed,
            lambda room: room.seats(3),
            by_book=True,
            setting="raises",
        ),
        Trap(
            "capped-heads-up",
            N_("Cap kept although heads-up lifts it"),
            N_("Under this rulebook, two players can raise past the cap."),
            _capped_heads_up,
            lambda room: room.rules.uncapped != "never",
            by_book=True,
            setting="uncapped",
        ),
        Trap(
            "cap-lifted",
            N_("Cap lifted although it holds"),
            N_("A fold never lifts a cap already reached, and some rulebooks keep it even heads-up."),
            _cap_lifted,
            lambda room: room.seats(3) or room.rules.uncapped == "never",
            by_book=True,
            setting="uncapped",
        ),
        Trap(
            "one-size-only",
            N_("Only one size of the double bet offered"),
            _TWO_SIZES,
            _one_size,
            _doubles,
            by_book=True,
        ),
        Trap(
            "small-after-big",
            N_("A small raise allowed after a big bet"),
            _BIG_STAYS,
            _small_after_big,
            _doubles,
            by_book=True,
        ),
        Trap(
            "short-all-in-as-full",
            N_("A small all-in counted as a bet"),
            N_("A raise does not build on an all-in that adds less than half a bet."),
            _short_as_full,
            _three_handed,
        ),
        Trap(
            "half-bet-as-short",
            N_("An all-in of half a bet not counted"),
            N_("An all-in that adds half a bet or more counts in full, and a raise builds on it."),
            _half_as_short,
            _three_handed,
        ),
        Trap(
            "reopened-by-short-all-in",
            N_("A second raise allowed after a small all-in"),
            N_(
                "After acting, a player may raise only if the bet goes up by at least half a bet, "
                "or the bring-in is completed."
            ),
            _reopened,
            _three_handed,
        ),
    )

    def build(self, plan: Plan, rng: Random) -> Iterator[Situation]:
        moments = [hand for hand in _betting(_opening(plan, rng), plan.trap_id, rng) if self.situations(hand)]
        yield from map(Situation, rng.sample(moments, len(moments)))

    def situations(self, hand: Hand) -> list[Situation]:
        return [Situation(hand)] if hand.to_act and not betting.must_bring_in(hand, _actor(hand)) else []

    def answer(self, situation: Situation) -> CallAndRaise:
        return _raising_to(situation.hand, *_totals(situation.hand))

    def unsettled(self, situation: Situation) -> unsettled.Point | None:
        return unsettled.wagering(situation.hand)

    def view(self, situation: Situation, _: Translator) -> TableView:
        return table_view(situation.hand, _, focus=situation.hand.to_act, notes=round_so_far(situation.this_round, _))

    def prompt(self, situation: Situation, _: Translator) -> str:
        hand = situation.hand
        return sentence(_(_PROMPTS[wager_name(hand)], street=street_name(hand.street, _), seat=hand.to_act))

    def explain(self, situation: Situation, _: Translator) -> Explanation:
        return explain_wagers(situation, _)

    def call(self, situation: Situation, _: Translator) -> str:
        return next_bet_call(situation.hand, _)

    def rule(self, situation: Situation, _: Translator) -> str:
        hand = situation.hand
        double = betting.double_bet(hand, _actor(hand).seat)
        sizes = _BIG_STAYS if double.reason == "already-big" else _TWO_SIZES if double.allowed else _LIMITS
        return f"{_(_OWN_BET)} {_(sizes)}" if _actor(hand).bet else _(sizes)

    def what_matters(self, situation: Situation) -> Spotlight:
        hand = situation.hand
        seats = (_actor(hand).seat, *situation.bettors, *hand.round.open_pairs)
        if hand.round.full_wagers >= hand.table.rules.raises:
            # The cap also turns on how many are in, and on when the others left.
            seats += tuple(player.seat for player in situation.this_round[0].still_in)
        short = tuple(player.seat for player in hand.players if player.all_in and player.bet)
        return Spotlight(seats + short, tuple(card for seat in hand.round.open_pairs for card in hand.board(seat)))


_FIRST_ROUND = ("bet-on-top-of-bring-in", "completion-as-raise")
_TO_THE_CAP = ("completion-as-raise", "cap-missed", "capped-heads-up", "cap-lifted")
_DOUBLE = ("one-size-only", "small-after-big")
_SHORT = ("short-all-in-as-full", "half-bet-as-short", "reopened-by-short-all-in")


def _opening(plan: Plan, rng: Random) -> Hand:
    """Deal a hand to the start of a round that suits the trap."""
    room, trap = plan.room, plan.trap_id
    script, game, uncapped = Script(room, rng, fewest=4 if room.seats(4) else 2), room.game, room.rules.uncapped
    heads_up = (trap == "capped-heads-up" and (uncapped == "began-heads-up" or rng.random() < 0.5)) or (
        trap == "cap-lifted" and uncapped == "never" and rng.random() < 0.5
    )
    seats = script.cast(2 if heads_up else 3 if trap in ("capped-heads-up", "cap-lifted") else rng.choice((3, 3, 4)))
    for seat in seats:
        script.give_stack(seat, script.stakes.big_bet * (room.rules.raises + rng.randint(24, 60)))
    if trap in _DOUBLE:
        script.show(seats[0], script.deck.of_ranks([rng.randint(2, 14)] * 2))
    streets = game.streets[2:] if trap in _SHORT else game.streets[1:] if trap in _TO_THE_CAP else game.streets
    if trap not in _SHORT + _TO_THE_CAP:
        # As many small-bet rounds as big, so that neither limit is worth guessing.
        streets = rng.choice((streets[:2], streets[2:]))
    street = game.first_street if trap in _FIRST_ROUND else 4 if trap in _DOUBLE else rng.choice(streets)
    script.fold_the_rest(before=street)
    hand = script.play(lambda hand: hand.street == street and hand.to_act)
    return _with_a_short_stack(hand, trap == "half-bet-as-short", rng) if trap in _SHORT else hand


def _with_a_short_stack(hand: Hand, half_or_more: bool, rng: Random) -> Hand:
    """Replay the hand with the second to act so short that their wager, or their raise, is a part of a bet."""
    unit = hand.round.unit
    parts = range((unit + 1) // 2, unit) if half_or_more else range(1, (unit + 1) // 2)
    if not parts:
        raise DeadEnd
    short = [player for player in hand.clockwise_from(hand.to_act or 0) if not player.folded_on][1]
    stacks = list(hand.table.stacks)
    stacks[short.seat - 1] = short.put_in + rng.choice((0, unit)) + rng.choice(parts)
    return play(replace(hand.table, stacks=tuple(stacks)), hand.actions)


def _betting(hand: Hand, trap: str | None, rng: Random) -> Iterator[Hand]:
    """Each moment of a round bet toward the trap."""
    raises, uncapped = hand.table.rules.raises, hand.table.rules.uncapped
    most = raises + 3 if trap in _TO_THE_CAP else 0 if trap == "bet-on-top-of-bring-in" else 2
    # How many wagers are made before a third player leaves.
    leave_at = raises + 1 if trap == "cap-lifted" and uncapped == "heads-up" else rng.randint(1, max(raises - 1, 1))
    while hand.to_act:
        yield hand
        player, made = _actor(hand), hand.round.full_wagers
        offered = legal_actions(hand)
        wagers = [action for action in offered if action.verb == "wager"]
        stay = Action("post" if betting.must_bring_in(hand, player) else "call", player.seat)
        three_left = len(hand.with_chips) > 2 and stay.verb == "call"
        if (trap in ("capped-heads-up", "cap-lifted") and three_left and made >= leave_at) or (
            _is_first_round(hand) and three_left and not player.move and len(hand.with_chips) > rng.randint(3, 4)
        ):
            action = Action("fold", player.seat)
        elif trap in _SHORT:
            short = min(hand.still_in, key=lambda other: other.stack + other.bet)
            action = wagers[0] if wagers and (player is short or (not made and short.stack > hand.round.unit)) else stay
        elif wagers and stay.verb == "post" and not trap and rng.random() < 0.2:
            action = wagers[0]
        elif wagers and made < most and stay.verb == "call" and (trap in _TO_THE_CAP or rng.random() < 0.6):
            action = wagers[-1] if trap == "small-after-big" else wagers[0]
        else:
            action = stay
        hand = apply(hand, action)

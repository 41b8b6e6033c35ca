"""Who gets how much of each pot."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from random import Random

from ...cardroom.room import Room
from ...engine import showdown, unsettled
from ...engine.cards import LOW_ACE, Cards
from ...engine.games import RAZZ, STUD8, Side
from ...engine.hand import Hand
from ...engine.ranking import Value, high_value, low_value, qualifies
from ...engine.showdown import Award, divide, pay, share, winners
from ...i18n import N_, Translator
from ..answers.payout import Payout, Payouts, payout
from ..dealing.holdings import EIGHT_LOWS, NINE_LOWS, Holding, Holdings, to_showdown
from ..dealing.script import Script
from ..facts import Facts
from ..misreadings import nine_qualifies, pairs_unseen
from ..situation import Situation
from ..skill import BaseSkill, Plan, TargetTime, Trap
from ..view import Spotlight, TableView, showdown_view
from ..words.calls import showdown_call
from ..words.explanation import Explanation
from ..words.showdown import FIVE_CARDS_PLAY, explain_awards, odd_chip_cards, playing_cards

Habit = Callable[[Situation], Payouts]


def _pot_by_pot(mistake: Callable[[Hand, Award], Award]) -> Habit:
    return lambda situation: payout(mistake(situation.hand, award) for award in situation.awards)


def _reading_lows(read: Callable[[Cards, int | None], Value | None]) -> Habit:
    """The habit of a dealer whose only fault is in how a low is read."""

    def mistake(hand: Hand, award: Award) -> Award:
        seats, qualifier = award.pot.eligible, hand.table.game.qualifier
        lows = {seat: low for seat in seats if (low := read(hand.showdown_cards(seat), qualifier))}
        return divide(hand, award.pot, award.high, winners(lows, "low", seats))

    return _pot_by_pot(mistake)


def _from_the_bottom(cards: Cards, qualifier: int | None) -> Value | None:
    low = low_value(cards)
    if not qualifies(low, qualifier):
        return None
    # Nobody prefers a ten or a pair to a made low for the sake of an ace.
    return Value(low.category, low.ranks[::-1]) if qualifies(low, 9) else Value(low.category, (99, *low.ranks))


def _low_forgotten(hand: Hand, award: Award) -> Award:
    return divide(hand, award.pot, award.high, ())


def _high_in_razz(hand: Hand, award: Award) -> Award:
    highs = {seat: high_value(hand.showdown_cards(seat)) for seat in award.pot.eligible}
    return divide(hand, award.pot, (), winners(highs, "high", award.pot.eligible))


def _equal_shares(hand: Hand, award: Award) -> Award:
    # With as many winners each way, and none who wins both, equal shares are right.
    if len(award.high) == len(award.low) and not {*award.high} & {*award.low}:
        return award
    if not award.low or award.high == award.low:
        return award
    everyone = tuple(sorted({*award.high, *award.low}))
    return pay(hand, award.pot, award.high, award.low, (share(hand, "high", award.pot.amount, everyone),))


def _odd_chip_low(hand: Hand, award: Award) -> Award:
    if len(award.shares) < 2:
        return award
    high, low = award.shares
    swapped = share(hand, "high", low.amount, award.high), share(hand, "low", high.amount, award.low)
    return pay(hand, award.pot, award.high, award.low, swapped)


def _odd_chip_by_seat(hand: Hand, award: Award) -> Award:
    return divide(hand, award.pot, award.high, award.low, lambda hand, side, seats: seats)


def _suit_breaks_tie(hand: Hand, award: Award) -> Award:
    side, seats = award.shares[0].side, award.shares[0].winners
    best = showdown.odd_chip_order(hand, side, seats)[:1] if len(seats) > 1 else seats
    return divide(hand, award.pot, best if award.high else (), best if award.low else ())


def _ineligible_hand(situation: Situation) -> Payouts:
    main = situation.awards[0]
    return payout(
        divide(situation.hand, award.pot, main.high, main.low if award.low else ()) for award in situation.awards
    )


def _halved_with_no_low(situation: Situation) -> Payouts:
    main = situation.awards[0]
    return payout(divide(situation.hand, award.pot, award.high, award.low or main.low) for award in situation.awards)


def _has_low(room: Room) -> bool:
    return "low" in room.game.sides


def _splits(room: Room) -> bool:
    return len(room.game.sides) == 2


def _has_qualifier(room: Room) -> bool:
    return room.game is STUD8


class SplitPot(BaseSkill[Payouts]):
    id = "split-pot"
    name = N_("Split pot")
    summary = N_("Who gets how much?")
    kind = Payout()
    target = TargetTime(base=4, per_player=3, per_pot=12)
    traps = (
        Trap(
            "low-forgotten",
            N_("The low forgotten"),
            N_("In a high-low game, look for a low before you push the pot."),
            _pot_by_pot(_low_forgotten),
            _splits,
            basic=True,
        ),
        Trap(
            "high-in-razz",
            N_("The high hand paid in razz"),
            N_("In razz the lowest hand takes the whole pot."),
            _pot_by_pot(_high_in_razz),
            lambda room: room.game is RAZZ,
            basic=True,
        ),
        Trap(
            "nine-low",
            N_("A nine paid as a low"),
            N_("A low must have five different ranks, none above eight."),
            _reading_lows(nine_qualifies),
            _has_qualifier,
        ),
        Trap(
            "paired-low",
            N_("A low with a pair paid"),
            N_("A pair spoils a low, so count five different ranks."),
            _reading_lows(pairs_unseen),
            _has_low,
        ),
        Trap(
            "low-from-bottom",
            N_("Lows compared by their smallest card"),
            N_("Compare lows from the highest card down: an ace at the bottom counts last."),
            _reading_lows(_from_the_bottom),
            _has_low,
        ),
        Trap(
            "quarter-missed",
            N_("Equal shares where one half is tied"),
            N_("Halve the pot first; players who tie then share only their own half."),
            _pot_by_pot(_equal_shares),
            _splits,
        ),
        Trap(
            "odd-chip-half",
            N_("Odd chip to the wrong half"),
            N_("When a pot does not halve evenly, the odd chip goes to the high."),
            _pot_by_pot(_odd_chip_low),
            _splits,
        ),
        Trap(
            "odd-chip-seat",
            N_("Odd chip to the wrong seat"),
            N_("Between tied hands the odd chip goes by card and suit, not by seat."),
            _pot_by_pot(_odd_chip_by_seat),
            lambda room: room.seats(3),
            by_book=True,
            setting="odd_chip",
        ),
        Trap(
            "ineligible-hand",
            N_("A side pot paid to a player who is not in it"),
            N_("An all-in player wins nothing from a pot formed after their chips ran out."),
            _ineligible_hand,
            lambda room: room.seats(3),
        ),
        Trap(
            "side-pot-no-low",
            N_("A side pot halved with no low"),
            N_("Decide each pot on its own: with no low among its players, it all goes to their best high."),
            _halved_with_no_low,
            lambda room: _has_qualifier(room) and room.seats(3),
        ),
        Trap(
            "tie-missed",
            N_("A tie missed"),
            FIVE_CARDS_PLAY,
            _pot_by_pot(_suit_breaks_tie),
            lambda room: not _splits(room),
        ),
    )

    def build(self, plan: Plan, rng: Random) -> Iterator[Situation]:
        room, trap = plan.room, plan.trap_id
        script = Script(_table_for(plan, rng), rng)
        hands = Holdings(script.deck, rng, room.game)
        deep, short = _SCENES.get(trap, _plain)(hands)
        if trap == "odd-chip-seat":
            _seat_odd_chip_winner_last(room, deep)
        room_left = min(len(script.seats), 5) - len(deep) - len(short)
        if room_left > 0 and plan.trap and not plan.trap.basic and rng.random() < 0.3:
            short, room_left = [*short, hands.beaten()], room_left - 1
        if room_left > 0 and len(deep) + len(short) < 4 and rng.random() < 0.5:
            deep = [*deep, hands.beaten()]
        hand = to_showdown(script, deep, short, in_order=2 if trap == "odd-chip-seat" else 0)
        yield Situation(hand, Facts(counted=plan.level == 3))

    def situations(self, hand: Hand) -> list[Situation]:
        return [Situation(hand)] if showdown.readable(hand) else []

    def fits(self, situation: Situation) -> bool:
        return super().fits(Situation(situation.hand, replace(situation.facts, counted=False)))

    def answer(self, situation: Situation) -> Payouts:
        return payout(situation.awards)

    def unsettled(self, situation: Situation) -> unsettled.Point | None:
        return unsettled.split(situation.hand, situation.awards)

    def view(self, situation: Situation, _: Translator) -> TableView:
        return showdown_view(situation.hand, _)

    def prompt(self, situation: Situation, _: Translator) -> str:
        return _.ngettext(
            "Showdown. Award the pot.",
            "Showdown. Award the pots, the last side pot first.",
            len(situation.awards),
        )

    def explain(self, situation: Situation, _: Translator) -> Explanation:
        return explain_awards(situation.hand, _)

    def call(self, situation: Situation, _: Translator) -> str:
        return showdown_call(situation.hand, situation.awards, _)

    def rule(self, situation: Situation, _: Translator) -> str:
        game = situation.hand.table.game
        if game.qualifier:
            return _("High and low each take half. With no low of eight or better, the high takes it all.")
        if len(game.sides) == 2:
            return _("High and low each take half, and any hand can win low.")
        if game is RAZZ:
            return _("The lowest hand takes the pot, and equal hands share it.")
        return _("The best hand takes the pot, and equal hands share it.")

    def what_matters(self, situation: Situation) -> Spotlight:
        hand, awards = situation.hand, situation.awards
        return Spotlight(cards=playing_cards(hand, awards[0].pot.eligible) + odd_chip_cards(hand, awards))


# The hands that stay to the end with chips, and those that go all-in.
Scene = tuple[list[Holding], list[Holding]]


def _table_for(plan: Plan, rng: Random) -> Room:
    """Choose a table whose antes suit the plan, since antes are what mostly makes a pot odd."""
    room, wants_odd = plan.room, plan.trap_id in ("odd-chip-half", "odd-chip-seat")
    for _ in range(12):
        stakes, size = room.draw_stakes(rng), room.draw_size(rng, 4)
        if (plan.trap and not wants_odd) or (stakes.ante * size % 2 == wants_odd and stakes.small_bet % 2 == 0):
            break
    return replace(room, only_stakes=stakes, players=size)


def _winner(hands: Holdings) -> Holding:
    return hands.low(hands.rng.choice(EIGHT_LOWS)) if hands.game is RAZZ else hands.strong()


def _plain(hands: Holdings) -> Scene:
    if hands.game is RAZZ:
        five = hands.rng.choice(EIGHT_LOWS)
        return [hands.low(five), hands.low((9, *five[1:]))], []
    if len(hands.game.sides) == 2 and hands.rng.random() < 0.75:
        return _one_each_way(hands)
    return [hands.strong(), hands.rng.choice((hands.strong, hands.beaten))()], []


def _one_each_way(hands: Holdings) -> Scene:
    return [hands.strong(), hands.low(hands.rng.choice(EIGHT_LOWS))], []


def _nine_low(hands: Holdings) -> Scene:
    return [hands.strong(), hands.low(hands.rng.choice(NINE_LOWS))], []


def _paired_low(hands: Holdings) -> Scene:
    if hands.game is STUD8:
        return [hands.strong(), hands.paired_low()], []
    return _with_a_high(hands, [hands.low(hands.rng.choice(EIGHT_LOWS[-20:] + NINE_LOWS)), hands.paired_low()])


def _close_lows(hands: Holdings) -> Scene:
    better = hands.rng.choice([five for five in EIGHT_LOWS[:-5] if LOW_ACE not in five])
    worse = hands.rng.choice([five for five in EIGHT_LOWS if five > better and LOW_ACE in five][:8])
    return _with_a_high(hands, [hands.low(better), hands.low(worse)])


def _with_a_high(hands: Holdings, lows: list[Holding]) -> Scene:
    return ([*lows, hands.strong()] if len(hands.game.sides) == 2 and hands.rng.random() < 0.7 else lows), []


def _quartered(hands: Holdings) -> Scene:
    if hands.rng.random() < 0.25:
        return [*hands.twins(), hands.low(hands.rng.choice(EIGHT_LOWS))], []
    return _with_a_high(hands, hands.twin_lows())


def _odd_tie(hands: Holdings) -> Scene:
    """Tied hands that may share an odd chip. A tied low has no ace, so that how the ace is read cannot matter."""
    if "low" not in hands.game.sides:
        return hands.twins(), []
    lows = hands.twin_lows(aces=False)
    return (lows if hands.game is RAZZ else [*lows, hands.strong()]), []


def _seat_odd_chip_winner_last(room: Room, deep: list[Holding]) -> None:
    """Seat the tied hand that claims the odd chip after the other, where a ruling by seat misses it."""
    side: Side = room.game.sides[-1]
    deep[:2] = sorted(
        deep[:2],
        key=lambda cards: showdown.odd_chip_card(room.rules, side, tuple(cards), None, side == "low"),
        reverse=showdown.lowest_card_claims(room.rules, side),
    )


def _best_hand_all_in(hands: Holdings) -> Scene:
    if len(hands.game.sides) == 2 and hands.rng.random() < 0.5:
        better, worse = sorted(hands.rng.sample(EIGHT_LOWS, 2))
        return [hands.strong(), hands.low(worse)], [hands.low(better)]
    return [hands.beaten(), hands.beaten()], [_winner(hands)]


def _only_low_all_in(hands: Holdings) -> Scene:
    return [hands.strong(), hands.beaten()], [hands.low(hands.rng.choice(EIGHT_LOWS))]


_SCENES: Mapping[str | None, Callable[[Holdings], Scene]] = {
    "low-forgotten": _one_each_way,
    "nine-low": _nine_low,
    "paired-low": _paired_low,
    "low-from-bottom": _close_lows,
    "quarter-missed": _quartered,
    "odd-chip-half": _one_each_way,
    "odd-chip-seat": _odd_tie,
    "ineligible-hand": _best_hand_all_in,
    "side-pot-no-low": _only_low_all_in,
    "tie-missed": lambda hands: (hands.twins(), []),
}

"""Which five cards play, and what they make."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from random import Random

from ...cardroom.room import Room
from ...engine import showdown
from ...engine.cards import ACE, Cards
from ...engine.games import STUD8, Side
from ...engine.hand import Hand
from ...engine.ranking import Category, best_five, high_value, low_value, qualifies
from ...i18n import N_, Translator
from .. import misreadings
from ..answers.five_cards import FiveCards, HandReading, NamedFive, category_id, low_name
from ..dealing.holdings import EIGHT_LOWS, NINE_LOWS, Holding, Holdings, to_common_card, to_showdown
from ..dealing.script import Script
from ..facts import Facts
from ..misreadings import Reading, groups_of, is_wheel
from ..situation import Situation
from ..skill import BaseSkill, Plan, TargetTime, Trap
from ..view import Spotlight, TableView, table_view
from ..words.books import COMMON_RANKING
from ..words.calls import hand_call
from ..words.explanation import Explanation
from ..words.names import card_signs, reading
from ..words.showdown import how_to_read, playing_cards


def _cards(situation: Situation) -> Cards:
    return situation.hand.showdown_cards(situation.facts.seat)


def _read(situation: Situation, cards: Cards) -> HandReading:
    game = situation.hand.table.game
    high = low = None
    if "high" in game.sides:
        high = NamedFive(category_id(high_value(cards).category), best_five(cards, high_value))
    if "low" in game.sides and qualifies(low_value(cards), game.qualifier):
        low = _as_low(situation, best_five(cards, low_value))
    return HandReading(high, low)


def _as_low(situation: Situation, five: Cards, name: str | None = None) -> NamedFive:
    named = situation.hand.table.game.sides == ("low",)
    return NamedFive((name or low_name(low_value(five))) if named else None, five)


def _for_high(misread: Callable[[Cards], Reading | None]) -> Callable[[Situation], HandReading | None]:
    def answer(situation: Situation) -> HandReading | None:
        if not (wrong := misread(cards := _cards(situation))):
            return None
        return replace(_read(situation, cards), high=NamedFive(category_id(wrong.category), wrong.five))

    return answer


def _third_pair(cards: Cards) -> Reading | None:
    pairs = groups_of(cards, 2)
    if len(pairs) < 3 or high_value(cards).category is not Category.TWO_PAIR:
        return None
    return Reading(Category.TWO_PAIR, tuple(sorted((card for card in cards if card.rank in pairs), reverse=True)[:5]))


def _two_trips(cards: Cards) -> Reading | None:
    trips = groups_of(cards, 3)
    if len(trips) < 2:
        return None
    in_order = sorted(cards, key=lambda card: (card.rank != trips[0], card.rank == trips[1]))
    return Reading(Category.TRIPS, tuple(in_order[:5]))


def _wheel_missed(cards: Cards) -> Reading | None:
    return misreadings.pairs_only(cards) if is_wheel(high_value(cards)) else None


def _false_straight_flush(cards: Cards) -> Reading | None:
    # The same ranks, in suits that cannot make a flush.
    offsuit = tuple(card._replace(suit=place % 4) for place, card in enumerate(cards))
    if high_value(cards).category is Category.FLUSH and high_value(offsuit).category is Category.STRAIGHT:
        return Reading(Category.STRAIGHT_FLUSH, best_five(cards, high_value))
    return None


def _flush_missed(cards: Cards) -> Reading | None:
    if high_value(cards).category is not Category.FLUSH:
        return None
    return paired if (paired := misreadings.pairs_only(cards)).category >= Category.TWO_PAIR else None


def _nine_low(situation: Situation) -> HandReading | None:
    cards = _cards(situation)
    if not misreadings.nine_qualifies(cards, 8):
        return None
    return replace(_read(situation, cards), low=_as_low(situation, best_five(cards, low_value)))


def _pair_in_low(situation: Situation) -> HandReading | None:
    cards = _cards(situation)
    low = misreadings.pairs_unseen(cards, situation.hand.table.game.qualifier)
    if low is None or len(set(low.ranks)) == 5 or low.ranks[0] < 5:
        return None
    five = tuple(sorted(cards, key=lambda card: card.low_rank)[:5])
    return replace(_read(situation, cards), low=_as_low(situation, five, low_name(low)))


def _low_overlooked(situation: Situation) -> HandReading:
    return replace(_read(situation, _cards(situation)), low=None)


def _common_card_unused(situation: Situation) -> HandReading | None:
    return _read(situation, situation.hand.own_cards(situation.facts.seat)) if situation.hand.common else None


def _high(room: Room) -> bool:
    return "high" in room.game.sides


def _high_of_seven(room: Room) -> bool:
    return _high(room) and room.game.last_street == 7


class ReadHand(BaseSkill[HandReading]):
    id = "read-hand"
    name = N_("Read a hand")
    summary = N_("Which five cards play?")
    kind = FiveCards()
    target = TargetTime(base=15)
    traps = (
        Trap(
            "low-overlooked",
            N_("A low missed"),
            N_("A player may use different cards for high and for low."),
            _low_overlooked,
            lambda room: room.game is STUD8,
            basic=True,
        ),
        Trap(
            "third-pair-as-kicker",
            N_("The third pair played as the kicker"),
            N_("With three pairs, the best two play with the highest card left, paired or not."),
            _for_high(_third_pair),
            _high_of_seven,
        ),
        Trap(
            "two-trips-as-trips",
            N_("Full house missed behind two threes of a kind"),
            N_("Three of a kind twice makes a full house: the higher three, and two of the others."),
            _for_high(_two_trips),
            _high_of_seven,
        ),
        Trap(
            "wheel-missed",
            N_("A-2-3-4-5 missed as a straight"),
            N_("A-2-3-4-5 is a straight, the lowest one."),
            _for_high(_wheel_missed),
            _high,
        ),
        Trap(
            "round-the-corner",
            N_("A straight read through the ace"),
            N_("An ace ends a straight, top or bottom; it never sits in the middle of one."),
            _for_high(misreadings.round_the_corner),
            _high,
        ),
        Trap(
            "false-straight-flush",
            N_("A straight and a flush read as a straight flush"),
            N_("A straight flush needs the same five cards to be both."),
            _for_high(_false_straight_flush),
            _high_of_seven,
        ),
        Trap(
            "flush-missed",
            N_("A flush missed behind pairs"),
            N_("Count the suits before you settle for pairs."),
            _for_high(_flush_missed),
            _high_of_seven,
        ),
        Trap(
            "nine-read-as-low",
            N_("A nine let into a low"),
            N_("A low must have five different ranks, none above eight."),
            _nine_low,
            lambda room: room.game is STUD8,
        ),
        Trap(
            "pair-played-in-low",
            N_("A pair played in the low"),
            N_("A pair spoils a low, so count five different ranks."),
            _pair_in_low,
            lambda room: "low" in room.game.sides,
        ),
        Trap(
            "common-card-unread",
            N_("The common card left out of a hand"),
            N_("The common card is every player’s seventh card."),
            _common_card_unused,
            lambda room: room.game.last_street == 7 and room.seats(8),
        ),
    )

    def build(self, plan: Plan, rng: Random) -> Iterator[Situation]:
        if plan.trap_id == "common-card-unread":
            yield from rng.sample(self.situations(to_common_card(plan.room, rng)), 8)
            return
        script = Script(plan.room, rng)
        hands = Holdings(script.deck, rng, plan.room.game)
        cards = _HOLDINGS.get(plan.trap_id, _plain)(hands)
        hand = to_showdown(script, [cards, hands.beaten()])
        yield from (one for one in self.situations(hand) if cards[0] in _cards(one))

    def situations(self, hand: Hand) -> list[Situation]:
        return [Situation(hand, Facts(seat=player.seat)) for player in hand.still_in] if showdown.readable(hand) else []

    def answer(self, situation: Situation) -> HandReading:
        return _read(situation, _cards(situation))

    def view(self, situation: Situation, _: Translator) -> TableView:
        return table_view(situation.hand, _, turned_up=(situation.facts.seat,), focus=situation.facts.seat)

    def prompt(self, situation: Situation, _: Translator) -> str:
        return _("Which five cards play for seat %(seat)s, and what is the hand called?", seat=situation.facts.seat)

    def explain(self, situation: Situation, _: Translator) -> Explanation:
        game, cards = situation.hand.table.game, _cards(situation)
        seat, said, notes = situation.facts.seat, [], []
        lit: Cards = ()
        for side in game.sides:
            value = showdown.READERS[side](cards)
            if side == "low" and not qualifies(value, game.qualifier):
                said.append(_("They have no low, which takes five different ranks of eight or lower."))
                continue
            five = best_five(cards, showdown.READERS[side])
            message = N_("For low, they have %(hand)s.") if said else N_("Seat %(seat)s has %(hand)s.")
            said.append(_(message, seat=seat, hand=reading(value, side, _)))
            notes.append(_(_PLAYED[side], cards=card_signs(five)))
            lit += five
        return Explanation(" ".join(said), _(COMMON_RANKING), lit, (seat,), notes=tuple(notes))

    def call(self, situation: Situation, _: Translator) -> str:
        return hand_call(situation.hand, situation.facts.seat, _)

    def rule(self, situation: Situation, _: Translator) -> str:
        return how_to_read(situation.hand.table.game, _)

    def what_matters(self, situation: Situation) -> Spotlight:
        return Spotlight(cards=playing_cards(situation.hand, (situation.facts.seat,)))


_PLAYED: dict[Side, str] = {"high": N_("For high, %(cards)s play."), "low": N_("For low, %(cards)s play.")}


def _plain(hands: Holdings) -> Holding:
    made_low = hands.game.sides == ("low",) or ("low" in hands.game.sides and hands.rng.random() < 0.5)
    if made_low:
        return hands.low(hands.rng.choice(EIGHT_LOWS + (NINE_LOWS if hands.game is not STUD8 else [])))
    return hands.rng.choice((hands.strong, hands.strong, hands.beaten))()


def _round_the_corner(hands: Holdings) -> Holding:
    return hands.padded(hands.rng.choice(((11, 12, 13, ACE, 2), (12, 13, ACE, 2, 3), (13, ACE, 2, 3, 4))), range(6, 10))


def _straight_and_flush(hands: Holdings) -> Holding:
    low, suit = hands.rng.randint(5, 9), hands.rng.randrange(4)
    *run, odd = hands.rng.sample(range(low, low + 5), 5)
    cards = hands.deck.of_ranks([*run, hands.rng.randint(2, low - 2)], suit)
    return [*cards, hands.deck.of_rank(odd, (suit + 1) % 4), hands.deck.draw(lambda card: card.suit != suit)]


def _paired_flush(hands: Holdings) -> Holding:
    ranks = hands.rng.sample(range(2, ACE + 1), 5)
    return hands.deck.of_ranks(ranks, hands.rng.randrange(4)) + hands.deck.of_ranks(ranks[:2])


_HOLDINGS: Mapping[str | None, Callable[[Holdings], Holding]] = {
    "low-overlooked": lambda hands: hands.low(hands.rng.choice(EIGHT_LOWS)),
    "third-pair-as-kicker": Holdings.three_pairs,
    "two-trips-as-trips": Holdings.two_trips,
    "wheel-missed": Holdings.wheel,
    "round-the-corner": _round_the_corner,
    "false-straight-flush": _straight_and_flush,
    "flush-missed": _paired_flush,
    "nine-read-as-low": lambda hands: hands.low(hands.rng.choice(NINE_LOWS)),
    "pair-played-in-low": Holdings.paired_low,
}

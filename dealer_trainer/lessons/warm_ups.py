"""Questions that only lessons ask, for someone who does not know the cards yet. The engine ranks every answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from ..drills.answers.choice import FixedChoices
from ..drills.answers.kind import AnswerT, SituationT
from ..drills.answers.seat import SeatAnswer
from ..drills.dealing.deck import DeadEnd, Deck
from ..drills.dealing.script import Script
from ..drills.facts import ChoiceFacts
from ..drills.situation import Situation
from ..drills.skill import BaseSkill, Layout, TargetTime
from ..drills.table.view import Spotlight, TableView, cards_on_show, table_view
from ..drills.trap import Plan
from ..drills.words.books import COMMON_RANKING
from ..drills.words.explanation import Explanation
from ..drills.words.names import (
    CATEGORY_NAMES,
    STREET_NAMES,
    card_count,
    card_name,
    category_id,
    hand_name,
    sentence,
    street_name,
)
from ..drills.words.opening import SUIT_ORDER
from ..engine import ACE, Cards, Category, Seats, Value, best_five, high_value
from ..i18n import N_, Translator

CATEGORIES = {category_id(category): category for category in Category}
# The sizes of a hand's groups of equal rank.
_GROUPS = {
    Category.PAIR: (2, 1, 1, 1),
    Category.TWO_PAIR: (2, 2, 1),
    Category.TRIPS: (3, 1, 1),
    Category.FULL_HOUSE: (3, 2),
    Category.QUADS: (4, 1),
}
_SHAPES = {
    Category.HIGH_CARD: N_("Nothing here goes together."),
    Category.PAIR: N_("Two cards share a rank."),
    Category.TWO_PAIR: N_("Two ranks each come twice."),
    Category.TRIPS: N_("Three cards share a rank."),
    Category.STRAIGHT: N_("The five ranks are in a row."),
    Category.FLUSH: N_("All five are of one suit."),
    Category.FULL_HOUSE: N_("One rank comes three times, and another twice."),
    Category.QUADS: N_("Four cards share a rank."),
    Category.STRAIGHT_FLUSH: N_("The five are in a row, and of one suit."),
}


@dataclass(frozen=True, kw_only=True)
class CardsOnShow(ChoiceFacts):
    """Some cards at a seat each, with no hand behind them."""

    holdings: tuple[Cards, ...]

    @property
    def seats_in(self) -> Seats:
        return tuple(range(1, len(self.holdings) + 1))

    def cards(self, seat: int) -> Cards:
        return self.holdings[seat - 1]

    def value(self, seat: int) -> Value:
        return high_value(self.cards(seat))


class WarmUp(BaseSkill[AnswerT, SituationT]):
    """A question with no traps and no clock, which no drill deals."""

    name = summary = ""
    target = TargetTime(base=0)

    def __init__(self, hands: Sequence[str]) -> None:
        self.categories = [CATEGORIES[name] for name in hands]


class _OnCards(WarmUp[AnswerT, CardsOnShow]):
    layout: tuple[Layout, ...] = ("shows-cards",)

    def view(self, shown: CardsOnShow, _: Translator) -> TableView:
        return cards_on_show(shown.holdings)


class HighestCard(_OnCards[int]):
    id = "highest-card"
    kind = SeatAnswer(N_("Highest"))
    highest = True

    def build(self, plan: Plan, rng: Random) -> Iterator[CardsOnShow]:
        deck = Deck(rng)
        ranks = sorted(rng.sample(range(2, ACE + 1), 3) + rng.sample(range(11, ACE + 1), 1), reverse=self.highest)
        if rng.random() < 0.5:
            ranks[-1] = ranks[0]
        yield CardsOnShow(holdings=tuple((card,) for card in deck.of_ranks(rng.sample(ranks, len(ranks)))))

    def _in_order(self, shown: CardsOnShow) -> list[int]:
        return sorted(shown.seats_in, key=shown.cards, reverse=self.highest)

    def answer(self, shown: CardsOnShow) -> int:
        return self._in_order(shown)[0]

    def prompt(self, shown: CardsOnShow, _: Translator) -> str:
        return _("Who has the highest card?") if self.highest else _("Who has the lowest card?")

    def _tied(self, shown: CardsOnShow) -> bool:
        first, second = (shown.cards(seat)[0] for seat in self._in_order(shown)[:2])
        return first.rank == second.rank

    def rule(self, shown: CardsOnShow, _: Translator) -> str:
        return _(SUIT_ORDER) if self._tied(shown) else _("From the top: A, K, Q, J, then 10 down to 2.")

    def what_matters(self, shown: CardsOnShow) -> Spotlight:
        return Spotlight(seats=tuple(self._in_order(shown)[:2]))

    def explain(self, shown: CardsOnShow, _: Translator) -> Explanation:
        seat = self.answer(shown)
        (card,) = shown.cards(seat)
        message = (
            N_("The highest card is seat %(seat)s’s %(card)s.")
            if self.highest
            else N_("The lowest card is seat %(seat)s’s %(card)s.")
        )
        said = _(message, seat=seat, card=card_name(card, _))
        if self._tied(shown):
            said += " " + _("Another has that rank too, so the suit decides.")
        return Explanation(said, _(COMMON_RANKING), (card,), (seat,))


class LowestCard(HighestCard):
    id = "lowest-card"
    kind = SeatAnswer(N_("Lowest"))
    highest = False


class _Names(FixedChoices[str]):
    """A choice among a few names, which differ from question to question."""

    def choices(self, situation: Any) -> list[str]:
        return list(situation.facts.choices if isinstance(situation, Situation) else situation.choices)

    def describe(self, answer: str, situation: object, _: Translator) -> str:
        return sentence(_(self.labels[answer]))


class NameHand(_OnCards[str]):
    id = "name-hand"
    kind = _Names({name: CATEGORY_NAMES[category] for name, category in CATEGORIES.items()})

    def build(self, plan: Plan, rng: Random) -> Iterator[CardsOnShow]:
        # The four best kinds that have been taught, whichever is dealt.
        best = max(*self.categories, Category.TRIPS)
        choices = tuple(name for name, category in CATEGORIES.items() if best - 4 < category <= best)
        yield CardsOnShow(holdings=(_five(Deck(rng), rng.choice(self.categories), rng),), choices=choices)

    def answer(self, shown: CardsOnShow) -> str:
        return category_id(shown.value(1).category)

    def prompt(self, shown: CardsOnShow, _: Translator) -> str:
        return _("What is this hand?")

    def rule(self, shown: CardsOnShow, _: Translator) -> str:
        return _(_SHAPES[shown.value(1).category])

    def what_matters(self, shown: CardsOnShow) -> Spotlight:
        return Spotlight(cards=_made_of(shown.cards(1)))

    def explain(self, shown: CardsOnShow, _: Translator) -> Explanation:
        said = _("That is %(hand)s.", hand=hand_name(shown.value(1), _))
        return Explanation(f"{self.rule(shown, _)} {said}", _(COMMON_RANKING), _made_of(shown.cards(1)))


class BetterHand(_OnCards[int]):
    id = "better-hand"
    layout = ("shows-hands",)
    kind = SeatAnswer(N_("Wins"))

    def build(self, plan: Plan, rng: Random) -> Iterator[CardsOnShow]:
        deck = Deck(rng)
        fives = [_five(deck, rng.choice(self.categories), rng) for _ in range(3)]
        # Kickers come in a later lesson.
        if len({(value.category, value.ranks[0]) for value in map(high_value, fives)}) == len(fives):
            yield CardsOnShow(holdings=tuple(fives))

    def _best_first(self, shown: CardsOnShow) -> list[int]:
        return sorted(shown.seats_in, key=shown.value, reverse=True)

    def answer(self, shown: CardsOnShow) -> int:
        return self._best_first(shown)[0]

    def prompt(self, shown: CardsOnShow, _: Translator) -> str:
        return _("Who has the best hand?")

    def rule(self, shown: CardsOnShow, _: Translator) -> str:
        ladder = ", ".join(_(CATEGORY_NAMES[category]).lower() for category in sorted(self.categories))
        return _("From the bottom: %(ladder)s. Within one kind, the higher rank wins.", ladder=ladder)

    def what_matters(self, shown: CardsOnShow) -> Spotlight:
        return Spotlight(cards=tuple(card for five in shown.holdings for card in _made_of(five)))

    def explain(self, shown: CardsOnShow, _: Translator) -> Explanation:
        seat, rival = self._best_first(shown)[:2]
        best, beaten = (hand_name(shown.value(one), _) for one in (seat, rival))
        said = _(
            "Seat %(seat)s has %(best)s. That beats seat %(rival)s, with %(beaten)s.",
            seat=seat,
            best=best,
            rival=rival,
            beaten=beaten,
        )
        return Explanation(said, _(COMMON_RANKING), _made_of(shown.cards(seat)), (seat,))


class WhichStreet(WarmUp[str, Situation]):
    id = "which-street"
    kind = _Names({str(street): name for street, name in STREET_NAMES.items()})

    def build(self, plan: Plan, rng: Random) -> Iterator[Situation]:
        script = Script(replace(plan.room, players=3), rng)
        first = rng.randint(3, 5)
        street = rng.randrange(first, first + 3)
        choices = tuple(map(str, range(first, first + 3)))
        script.cast(3)
        yield Situation(script.play(lambda hand: hand.street == street), ChoiceFacts(choices=choices))

    def view(self, situation: Situation, _: Translator) -> TableView:
        return table_view(situation.hand, _)

    def answer(self, situation: Situation) -> str:
        return str(situation.hand.street)

    def prompt(self, situation: Situation, _: Translator) -> str:
        return _("Which street is this?")

    def rule(self, situation: Situation, _: Translator) -> str:
        return _("Count one player’s cards, those face down too.")

    def what_matters(self, situation: Situation) -> Spotlight:
        return Spotlight(seats=(1,))

    def explain(self, situation: Situation, _: Translator) -> Explanation:
        street = situation.hand.street
        said = _(
            "Each player holds %(cards)s, so it is %(street)s.",
            cards=card_count(street, _),
            street=street_name(street, _),
        )
        return Explanation(said, "")


WARM_UPS = {one.id: one for one in (HighestCard, LowestCard, NameHand, BetterHand, WhichStreet)}


def _five(deck: Deck, category: Category, rng: Random) -> Cards:
    """Five cards of one kind of hand, in the order that they are read out."""
    if category in (Category.STRAIGHT, Category.STRAIGHT_FLUSH):
        ranks = list(range(low := rng.randint(2, 10), low + 5))
    else:
        sizes = _GROUPS.get(category, (1,) * 5)
        ranks = [rank for rank, size in zip(rng.sample(range(2, ACE + 1), 5), sizes, strict=False) for _ in range(size)]
    cards = deck.of_ranks(ranks, rng.randrange(4) if category in (Category.FLUSH, Category.STRAIGHT_FLUSH) else None)
    if high_value(cards).category is not category:
        raise DeadEnd
    return best_five(cards, high_value)


def _made_of(five: Cards) -> Cards:
    """The cards that give a hand its name, without its kickers."""
    ranks = [card.rank for card in five]
    if high_value(five).category is Category.HIGH_CARD:
        return five[:1]
    return tuple(card for card in five if ranks.count(card.rank) > 1) or five

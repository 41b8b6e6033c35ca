"""What every point of procedure provides."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from random import Random

from ....cardroom.books import Subject, book_of
from ....cardroom.room import Room
from ....engine import Action, Hand, Rulebook, apply, betting
from ....i18n import N_, Translator
from ...answers.choice import DealerAction
from ...dealing.players import any_wager
from ...toolkit import ChoiceFacts, Explanation, Script, Situation, Spotlight, TableView, table_view

PRACTICE = N_("Common practice; your room may differ")


# Something to do or say about a seat or an amount, or the id of any other step.
DealerStep = str | DealerAction


@dataclass(frozen=True, kw_only=True)
class PointFacts(ChoiceFacts):
    # The id of the point of procedure.
    topic: str = ""
    # The seat whose ante is missing.
    seat: int = 0


@dataclass(frozen=True)
class Order:
    steps: tuple[DealerStep, ...]


class ProcedurePoint(ABC):
    id: str
    # It is asked only under a book that covers this.
    subject: Subject = "dealing"
    # Whether its choices are all put in order, and not one of them picked.
    ordering = False
    # The marked words for each choice that has no seat or amount.
    LABELS: Mapping[DealerStep, str] = {}
    # Its hint, as a marked message.
    rule: str
    # Where these never change: the prompt and the dealer's call, marked; the right choice, and each trap's.
    asked: str
    answered: str
    right: DealerStep
    wrong: Mapping[str, DealerStep] = {}

    @abstractmethod
    def moments(self, room: Room, trap: str | None, rng: Random) -> Iterator[Hand]:
        """Deal a hand toward this point, and offer moments of it."""

    @abstractmethod
    def can_be_asked(self, hand: Hand) -> bool: ...

    @abstractmethod
    def explain(self, situation: Situation[PointFacts], _: Translator) -> Explanation: ...

    def choices(self, hand: Hand, rng: Random) -> tuple[DealerStep, ...]:
        return shuffled(tuple(self.LABELS), rng)

    def key(self, situation: Situation[PointFacts]) -> DealerStep | Order:
        return self.right

    def prompt(self, situation: Situation[PointFacts], _: Translator) -> str:
        return _(self.asked)

    def call(self, situation: Situation[PointFacts], _: Translator) -> str:
        return _(self.answered)

    def label(self, choice: DealerStep, hand: Hand, _: Translator) -> str:
        return _(self.LABELS[choice])

    def can_offer(self, choice: DealerStep, hand: Hand) -> bool:
        """Whether a choice from a file is one of this point's."""
        return choice in self.LABELS

    def arises(self, room: Room) -> bool:
        return True

    def mistakes(self, situation: Situation[PointFacts]) -> Mapping[str, DealerStep | Order]:
        """The answer that each trap leads to here."""
        return self.wrong

    def view(self, situation: Situation[PointFacts], _: Translator) -> TableView:
        return table_view(situation.hand, _)

    def what_matters(self, hand: Hand) -> Spotlight:
        return Spotlight(cards=())

    def is_covered_by(self, rules: Rulebook) -> bool:
        return self.subject in book_of(rules).procedure

    def holds_at(self, hand: Hand) -> bool:
        return self.is_covered_by(hand.table.rules) and self.can_be_asked(hand)

    def situation(self, hand: Hand, rng: Random) -> Situation[PointFacts] | None:
        """The question on this point at this moment, if there is one."""
        return (
            Situation(hand, PointFacts(topic=self.id, choices=self.choices(hand, rng))) if self.holds_at(hand) else None
        )


def shuffled(choices: tuple[DealerStep, ...], rng: Random) -> tuple[DealerStep, ...]:
    return tuple(rng.sample(choices, len(choices)))


def street_of_betting(room: Room, street: int, rng: Random, wagering: float = 0.35) -> list[Hand]:
    """The moments of one street's betting among three or four players, in random order.

    `wagering` is how likely each of them is to bet or raise in their turn.
    """
    script = Script(room, rng, fewest=4 if room.seats(4) else 2)
    cast = script.cast(rng.choice((3, 3, 4)))
    found = [hand := script.open_street(street)]
    while seat := hand.to_act:
        player = hand.player(seat)
        total = any_wager(hand, player, rng)
        whole_bet = hand.table.stakes.whole_bet(room.game, street)
        if betting.must_bring_in(hand, player):
            action = Action("post", seat)
        elif seat not in cast and betting.to_call(hand, player):
            action = Action("fold", seat)
        elif total and hand.round.price < 4 * whole_bet and rng.random() < wagering:
            action = Action("wager", seat, total)
        else:
            action = Action("call", seat)
        found.append(hand := apply(hand, action))
    return rng.sample(found, len(found))

"""What the dealer does next, in what order, and what they announce. Each point is a topic of `routine`."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random

from ...cardroom.room import Room
from ...engine.hand import Hand
from ...i18n import N_, Translator, translator
from ..answers.steps import Steps
from ..facts import Facts, Ruling
from ..routine.announcing import BringInCard, NewStreet, Raise
from ..routine.awarding import ShowdownOrder, SidePotLosersDown, SidePotRead
from ..routine.dealing import BeforeLastCard, BetweenStreets, NewHand
from ..routine.requests import BringBetsIn, CountThePot
from ..routine.topic import Order, Topic
from ..situation import Situation
from ..skill import BaseSkill, Plan, TargetTime, Trap
from ..view import Spotlight, TableView
from ..wager_rules import BOOKS
from ..words.explanation import Explanation

TOPICS = {
    topic.id: topic
    for topic in (
        *(NewHand(), BetweenStreets(), BeforeLastCard()),
        *(BringInCard(), NewStreet(), Raise()),
        *(ShowdownOrder(), SidePotRead(), SidePotLosersDown()),
        *(CountThePot(), BringBetsIn()),
    )
}
_WITH_A_SIDE_POT = ("side-pot-read", "side-pot-losers-killed")
# The topics in which each trap is met; and under None, those that can be dealt with no situational one.
TOPICS_FOR: dict[str | None, tuple[str, ...]] = {
    None: ("new-hand", "between-streets", "bring-in-card", "new-street", "raise", "showdown-order"),
    "burn-forgotten": ("between-streets",),
    "pushed-before-killing": ("showdown-order",),
    "raise-unannounced": ("raise",),
    "dealt-too-early": ("between-streets",),
    "bring-in-given-option": ("between-streets",),
    "stub-not-counted": ("before-last-card",),
    "possible-hand-announced": ("new-street",),
    "new-pair-unannounced": ("new-street",),
    "main-pot-first": ("showdown-order", *_WITH_A_SIDE_POT),
    "live-hand-killed": _WITH_A_SIDE_POT,
    "pot-counted": ("counting-the-pot",),
    "bets-brought-in-early": ("bets-left-in-front",),
}


def _topic(situation: Situation) -> Topic:
    return TOPICS[situation.facts.topic]


def _topics_for(trap: str | None, room: Room) -> list[Topic]:
    topics = [TOPICS[name] for name in TOPICS_FOR[trap] if room.rules.id in TOPICS[name].books]
    return [
        topic
        for topic in topics
        if (topic.id != "raise" or room.rules.raises) and (topic.id != "new-street" or room.seats(3))
    ]


def _trap(
    name: str, title: str, remedy: str, needs: Callable[[Room], object] = lambda room: True, basic: bool = False
) -> Trap:
    def answer(situation: Situation) -> Ruling | Order | None:
        return _topic(situation).mistakes(situation).get(name)

    return Trap(name, title, remedy, answer, lambda room: bool(_topics_for(name, room) and needs(room)), basic)


class Procedure(BaseSkill[Ruling | Order]):
    id = "procedure"
    name = N_("Procedure")
    summary = N_("What do you do, and say, next?")
    kind = Steps(TOPICS)
    target = TargetTime(base=12)
    traps = (
        _trap(
            "burn-forgotten",
            N_("The burn forgotten"),
            N_("Burn one card before every street after the first."),
            lambda room: room.rules.short_deck != "no-burns",
            basic=True,
        ),
        _trap(
            "pushed-before-killing",
            N_("Pot pushed with the losers still face up"),
            N_("Turn a pot’s losing hands face down before you push it."),
            basic=True,
        ),
        _trap(
            "raise-unannounced",
            N_("A raise not announced"),
            N_("Announce every raise, with its total."),
            basic=True,
        ),
        _trap(
            "dealt-too-early",
            N_("Dealing before the betting is over"),
            N_("Look round the table before you reach for the deck: everyone must have acted on the last bet."),
        ),
        _trap(
            "bring-in-given-option",
            N_("A second turn given to the bring-in"),
            N_("When the bring-in is only called, the round is over."),
        ),
        _trap(
            "stub-not-counted",
            N_("The stub not counted"),
            N_("When the stub may be short, count it before you deal the last card."),
            lambda room: room.game.last_street == 7 and room.seats(8),
        ),
        _trap(
            "possible-hand-announced",
            N_("A possible straight or flush announced"),
            N_("Never announce a possible straight or flush."),
            lambda room: "high" in room.game.sides,
        ),
        _trap(
            "new-pair-unannounced",
            N_("A new pair not announced"),
            N_("Announce every new pair, even one that is not the best board."),
        ),
        _trap(
            "main-pot-first",
            N_("The main pot pushed first"),
            N_("Settle each side pot on its own before you touch the main pot."),
            lambda room: room.seats(3),
        ),
        _trap(
            "live-hand-killed",
            N_("A hand turned down while it is still in a pot"),
            N_("An all-in hand stays face up until the main pot is read."),
            lambda room: room.seats(3),
        ),
        _trap(
            "pot-counted",
            N_("A limit pot counted for a player"),
            N_("In a limit game the dealer does not count the pot for a player."),
            lambda room: room.seats(3),
        ),
        _trap(
            "bets-brought-in-early",
            N_("Bets brought in during a round"),
            N_("Bets stay in front until the round is over, unless the player facing the action asks."),
            lambda room: room.seats(3),
        ),
    )

    def refusal(self, room: Room) -> str | None:
        return None if room.rules.id in BOOKS else N_("We have no source for this rulebook’s dealing procedure.")

    def outcomes(self, room: Room, level: int, trap: Trap | None) -> tuple[None, ...]:
        """Any answer. A basic trap is dealt for in its plain form only, which is not level 3."""
        return () if level == 3 and trap and trap.basic else (None,)

    def build(self, plan: Plan, rng: Random) -> Iterator[Situation]:
        topic = rng.choice(_topics_for(plan.trap_id, plan.room))
        yield from filter(None, (topic.situation(hand, rng) for hand in topic.moments(plan.room, plan.trap_id, rng)))

    def situations(self, hand: Hand) -> list[Situation]:
        return []

    def fits(self, situation: Situation) -> bool:
        facts, topic = situation.facts, _topic(situation)
        if facts != Facts(topic=facts.topic, choices=facts.choices) or not topic.holds_at(situation.hand):
            return False
        # A choice that the topic does not know fails here, which counts as a damaged field.
        labels = {topic.label(choice, situation.hand, translator("en")) for choice in facts.choices}
        key = topic.key(situation)
        offered = {*key.steps} == {*facts.choices} if isinstance(key, Order) else key in facts.choices
        return offered and 1 < len(facts.choices) == len(labels) < 9

    def answer(self, situation: Situation) -> Ruling | Order:
        """The right answer, or an empty id under a book that is silent."""
        topic = _topic(situation)
        return topic.key(situation) if situation.hand.table.rules.id in topic.books else ""

    def view(self, situation: Situation, _: Translator) -> TableView:
        return _topic(situation).view(situation, _)

    def prompt(self, situation: Situation, _: Translator) -> str:
        return _topic(situation).prompt(situation, _)

    def explain(self, situation: Situation, _: Translator) -> Explanation:
        return _topic(situation).explain(situation, _)

    def call(self, situation: Situation, _: Translator) -> str:
        return _topic(situation).call(situation, _)

    def rule(self, situation: Situation, _: Translator) -> str:
        return _topic(situation).rule(situation.hand, _)

    def what_matters(self, situation: Situation) -> Spotlight:
        """Two of the choices; or, for steps to put in order, the first of them."""
        key = self.answer(situation)
        choices = (str(key.steps[0]),) if isinstance(key, Order) else self.kind.last_two(key, situation)
        return replace(_topic(situation).what_matters(situation.hand), choices=choices)

"""What the dealer does next, in what order, and what they announce. Each point is a topic of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from ....cardroom.books import book_of
from ....cardroom.room import Room
from ....engine import Hand
from ....formats.text import Raw
from ....formats.typed import bad_field
from ....i18n import N_, Translator, translator
from ...cues import Cue, Slip
from ...hand_skill import HandSkill, HandSoFar, Stage
from ...toolkit import Example, Explanation, Group, Plan, Situation, Spotlight, TableView, TargetTime
from . import in_the_box
from .answer import Steps
from .point import DealerStep, Order, PointFacts
from .points import PROCEDURE_POINTS, point_of, points_in
from .traps import PROCEDURE_TRAPS

# The points that can be dealt with no situational trap.
_PLAIN_POINTS = ("new-hand", "between-streets", "bring-in-card", "new-street", "raise", "showdown-order")


class Procedure(HandSkill[DealerStep | Order, PointFacts]):
    id = "procedure"
    name = N_("Procedure")
    summary = N_("What do you do, and say, next?")
    kind = Steps()
    target = TargetTime(base=12)
    facts = PointFacts
    traps = PROCEDURE_TRAPS
    group = Group.TABLE
    stage = Stage.ROUTINE
    layout = ("has-long-choices",)
    topic_outranks_trap = False

    def refusal(self, room: Room) -> str | None:
        if "dealing" in book_of(room.rules).procedure:
            return None
        return N_("We have no source for this rulebook’s dealing procedure.")

    def build(self, plan: Plan, rng: Random) -> Iterator[Situation[PointFacts]]:
        point = rng.choice(points_in(plan.room, plan.trap.topics if plan.trap else _PLAIN_POINTS))
        yield from filter(None, (point.situation(hand, rng) for hand in point.moments(plan.room, plan.trap_id, rng)))

    def stop_at(self, ahead: Sequence[Hand], so_far: HandSoFar) -> Situation[PointFacts] | None:
        return in_the_box.marked_at(ahead[0], so_far) if ahead[1:] else None

    def errors_at(self, ahead: Sequence[Hand], room: Room, rng: Random) -> Iterator[tuple[str, Situation[PointFacts]]]:
        if situation := in_the_box.missing_ante(ahead[0], rng):
            yield situation.facts.topic, situation

    def cue(self, situation: Situation[PointFacts], ahead: Sequence[Hand]) -> Cue:
        return in_the_box.cue(situation)

    def slip_at(self, hand: Hand, slip: Slip, rng: Random) -> tuple[Situation[PointFacts], DealerStep | Order] | None:
        return in_the_box.slip_at(hand, slip, rng)

    def fits(self, situation: Situation[PointFacts]) -> bool:
        hand = situation.hand
        choices = situation.facts.choices
        if situation.facts.topic not in PROCEDURE_POINTS:
            raise bad_field("topic")
        point = point_of(situation)
        if not point.holds_at(hand) or not all(point.can_offer(choice, hand) for choice in choices):
            return False
        labels = {point.label(choice, hand, translator("en")) for choice in choices}
        key = point.key(situation)
        offered = {*key.steps} == {*choices} if isinstance(key, Order) else key in choices
        return offered and 1 < len(choices) == len(labels) < 9

    def answer(self, situation: Situation[PointFacts]) -> DealerStep | Order:
        """The right answer, or an empty id under a book that is silent."""
        point = point_of(situation)
        return point.key(situation) if point.is_covered_by(situation.hand.table.rules) else ""

    def view(self, situation: Situation[PointFacts], _: Translator) -> TableView:
        return point_of(situation).view(situation, _)

    def prompt(self, situation: Situation[PointFacts], _: Translator) -> str:
        return point_of(situation).prompt(situation, _)

    def explain(self, situation: Situation[PointFacts], _: Translator) -> Explanation:
        return point_of(situation).explain(situation, _)

    def call(self, situation: Situation[PointFacts], _: Translator) -> str:
        return point_of(situation).call(situation, _)

    def rule(self, situation: Situation[PointFacts], _: Translator) -> str:
        return _(point_of(situation).rule)

    def what_matters(self, situation: Situation[PointFacts]) -> Spotlight:
        """Two of the choices; or, for steps to put in order, the first of them."""
        key = self.answer(situation)
        choices = (str(key.steps[0]),) if isinstance(key, Order) else self.kind.last_two(key, situation)
        return replace(point_of(situation).what_matters(situation.hand), choices=choices)

    def exported(self, situation: Situation[PointFacts]) -> dict[str, Raw]:
        return {"topic": situation.facts.topic, "choices": list(map(str, situation.facts.choices))}

    def topic(self, situation: Situation[PointFacts]) -> str:
        return situation.facts.topic

    def can_teach(self, room: Room, topic: str, spots: Sequence[str]) -> bool:
        return PROCEDURE_POINTS[topic].is_covered_by(room.rules) if topic else not self.refusal(room)

    def example(self, situation: Situation[PointFacts], _: Translator) -> Example:
        return Example(call=self.call(situation, _))

"""What a skill tells the lessons. The defaults suit most skills."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic

from ..cardroom.room import Room
from ..i18n import Translator
from .answers.kind import SituationT
from .trap import Trap


@dataclass(frozen=True)
class Example:
    """What a lesson's example says besides the ruling."""

    lead: str = ""
    call: str = ""
    notes: tuple[str, ...] = ()
    # Each a heading and a line of arithmetic.
    sums: tuple[tuple[str, str], ...] = ()


class Teachable(Generic[SituationT]):
    """The part of a skill that only lessons ask about."""

    # What its lessons teach that other skills' questions may show: see `Trap.involves`.
    involves = ""
    # The topics that are asked only once each has been taught.
    topics_to_teach: tuple[str, ...] = ()
    # Whether a miss is better explained by its topic's step than by its trap's.
    topic_outranks_trap = True
    # What a step's `spot` may ask of this skill's deal.
    spots: Mapping[str, Callable[[SituationT], object]] = {}

    def topic(self, situation: SituationT) -> str:
        """Which of its several subjects a question is on, such as an incident. Follow-ups keep to it."""
        return ""

    def lesson_topic(self, situation: SituationT, *, plain: bool) -> str:
        """The topic, spot or trap of the step that teaches a question. A `plain` one has no situational trap."""
        return self.topic(situation)

    def needs(self, situation: SituationT) -> set[str]:
        """What must have been taught before a question is asked, besides its skill and its traps."""
        return set()

    def traps_to_show(self, topic: str, spots: Sequence[str]) -> list[Trap | None]:
        """The traps to deal a step toward, if its topic or its spots decide that. None stands for no trap."""
        return []

    def other_lesson_rooms(self, room: Room) -> Iterator[Room]:
        """Where else to try a step that cannot be dealt at the lessons' table."""
        return iter(())

    def example(self, situation: SituationT, _: Translator) -> Example:
        return Example()

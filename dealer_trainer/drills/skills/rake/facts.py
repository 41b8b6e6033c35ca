"""The schedule that a question shows, and the pot that it applies to."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Self

from ....cardroom.rake import Schedule
from ....formats.room_files import schedule_data, schedule_from
from ....formats.text import Raw
from ...toolkit import ChipFacts, Situation


@dataclass(frozen=True, kw_only=True)
class RakeFacts(ChipFacts):
    schedule: Schedule

    def to_json(self) -> dict[str, Raw]:
        return super().to_json() | {"schedule": schedule_data(self.schedule)}

    @classmethod
    def from_json(cls, stored: Raw) -> Self:
        return cls(counted=ChipFacts.from_json(stored).counted, schedule=schedule_from(stored.get("schedule")))


def called_pot(situation: Situation[RakeFacts]) -> Decimal:
    return situation.hand.table.stakes.worth(sum(player.put_in for player in situation.hand.players))


def uncalled_chips(situation: Situation[RakeFacts]) -> Decimal:
    return situation.hand.table.stakes.worth(sum(situation.put_in.values())) - called_pot(situation)

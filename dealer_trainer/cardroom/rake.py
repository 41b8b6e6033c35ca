"""A room's rake schedule: a percentage of the pot up to a cap, or a step at each of some pot sizes."""

from dataclasses import dataclass
from decimal import Decimal


@dataclass(frozen=True)
class Percentage:
    percent: Decimal
    # The rake is rounded down to a multiple of this.
    step: Decimal
    cap: Decimal

    def share(self, pot: Decimal) -> Decimal:
        return pot * self.percent / 100

    def rounded_down(self, pot: Decimal) -> Decimal:
        return self.share(pot) // self.step * self.step

    def rake(self, pot: Decimal) -> Decimal:
        return min(self.rounded_down(pot), self.cap)


@dataclass(frozen=True)
class Steps:
    step: Decimal
    # The pot sizes at each of which one step is taken, ascending.
    at: tuple[Decimal, ...]

    @property
    def cap(self) -> Decimal:
        return self.step * len(self.at)

    def rake(self, pot: Decimal) -> Decimal:
        return self.step * sum(pot >= size for size in self.at)


Schedule = Percentage | Steps

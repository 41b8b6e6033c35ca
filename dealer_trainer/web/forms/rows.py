"""Merging the edits of a page left open into a list of rows, or of ticks, as it is today."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ...errors import Refusal
from ...i18n import N_

# Each field's name with its texts, as a page shows or sends them.
Texts = Mapping[str, list[str]]
Row = list[list[str]]

_NO_ROOM = N_(
    "Rows have been added since this page was opened, and yours would take the list past its limit of %(most)s."
)


@dataclass(frozen=True)
class Merged:
    texts: dict[str, list[str]]
    # The first field of each row that was edited here and removed elsewhere. Such a row now stands as a new one.
    orphans: list[str]


@dataclass(frozen=True)
class Rows:
    """The fields PART-PLACE of a list. A place only says where a row was drawn; its id says which row it is."""

    parts: Sequence[str]
    places: range
    # Those of today's rows, in order.
    ids: list[str]
    # Emptying this many of a row's first parts removes it.
    needed: int = 1

    @property
    def key(self) -> str:
        """The name under which a page sends back the ids that it showed."""
        return f"{self.parts[0]}-ids"

    def merge(self, today: Texts, shown: Texts, sent: Texts) -> Merged:
        """Apply to today's rows what was changed between showing a page and sending it."""
        texts = {name: today[name] for place in self.places for name in self._names(place)}
        orphans = []
        free = self.places.start + len(self.ids)
        for place, here in zip(self.places, self._places_today(today, shown), strict=True):
            before = self._row(shown, place)
            after = self._row(sent, place)
            if here is not None:
                changes = zip(self._names(here), before, after, strict=True)
                texts |= {name: new for name, old, new in changes if new != old}
            elif self._is_wanted(before, after):
                free = max(free, place)
                if free not in self.places:
                    raise Refusal(_NO_ROOM, most=len(self.places))
                texts |= dict(zip(self._names(free), after, strict=True))
                if self._is_filled(before):
                    orphans.append(self._names(free)[0])
                free += 1
        return Merged(texts, orphans)

    def _places_today(self, today: Texts, shown: Texts) -> Iterator[int | None]:
        """For each place on the page, where its row is now: that with its id, or else one just like it."""
        shown_ids = dict(zip(self.places, shown.get(self.key, ()), strict=False))
        by_id = dict(zip(self.ids, self.places, strict=False))
        others = [place for row_id, place in by_id.items() if row_id not in shown_ids.values()]
        for place in self.places:
            alike = next((other for other in others if self._row(today, other) == self._row(shown, place)), None)
            here = by_id.get(shown_ids.get(place, ""), alike)
            if here in others:
                others.remove(here)
            yield here

    def _is_wanted(self, before: Row, after: Row) -> bool:
        """Whether a row that is not in today's list holds something typed, and was not being removed."""
        if self._is_filled(before):
            return after != before and self._is_filled(after)
        return any(new != old and "".join(new).strip() for old, new in zip(before, after, strict=True))

    def _is_filled(self, row: Row) -> bool:
        return any("".join(texts).strip() for texts in row[: self.needed])

    def _row(self, texts: Texts, place: int) -> Row:
        return [texts.get(name, []) for name in self._names(place)]

    def _names(self, place: int) -> list[str]:
        return [f"{part}-{place}" for part in self.parts]


def merged_ticks(today: list[str], shown: list[str], sent: list[str], order: list[str]) -> list[str]:
    """Apply to today's ticks those that were added or taken away between showing a page and sending it."""
    toggled = {*shown} ^ {*sent}
    ticked = [key for key in today if key not in toggled] + [key for key in sent if key in toggled]
    if {*ticked} == {*today}:
        return today
    return sorted(ticked, key=lambda key: order.index(key) if key in order else len(order))

"""Finding the header of a roster, in English or French, and which of its columns hold the name."""

import re
from typing import NamedTuple

from ..names import name_key
from .cells import Row

TOP_ROWS = 50

_FILLERS = re.compile("s|d|l|de|du|des|la|le|et|of|the|and|your|votre")
_PEOPLE = re.compile(
    "(student|trainee|participante?|learner|pupil|attendee|candidate?|employee?|dealer|"
    "stagiaire|eleve|etudiante?|apprenante?|croupier)s?"
)
# Matched against the other words, run together.
_KINDS = {
    "full": re.compile(
        "(full|display|complete)names?|noms?complets?|noms?prenoms?|prenoms?noms?|namesurname|surname(first)?name|"
        "first(name)?(last(name)?|surname)|last(name)?first(name)?"
    ),
    "first": re.compile("(first|given|fore|christian|f)names?|first|prenoms?"),
    "last": re.compile("(last|family|sur|l)names?|last|noms?(famille|usage|naissance)|patronyme"),
    "name": re.compile("names?|noms?"),
}
# Best first. A bare "Name" or "Nom" is whichever half the other column is not.
_LAYOUTS = (("first", "last"), ("full",), ("first", "name"), ("name", "last"), ("name",), ("person",))
_HALVES = (("first",), ("last",))


class Header(NamedTuple):
    rank: int
    position: int
    columns: list[int]


def find_header(rows: list[Row]) -> Header | None:
    """The top row that reads best as a header. The first will not do, since a title such as "Trainees" reads as one."""
    found = []
    top = rows[:TOP_ROWS]
    for position, row in enumerate(top):
        if any("@" in cell for cell in row.cells.values()):
            continue
        kinds: dict[str | None, int] = {}
        for column, cell in row.cells.items():
            kinds.setdefault(_kind(cell), column)
        # "Student" beside several people is their role.
        if (role := kinds.get("person")) is not None and any(
            other.cells.get(role) == row.cells[role]
            and 1 < len(other.cells) == len(row.cells)
            and other.cells != row.cells
            for other in top
        ):
            del kinds["person"]
        # Further down, a lone "Last" is more likely someone's name.
        for rank, layout in enumerate(_LAYOUTS + (() if position else _HALVES)):
            if all(kind in kinds for kind in layout):
                found.append(Header(rank, position, [kinds[kind] for kind in layout]))
    return min(found, default=None)


def _kind(cell: str) -> str | None:
    words = re.findall(r"[^\W_]+|#", re.sub(r"\([^()]*\)", "", name_key(cell)))
    rest = "".join(word for word in words if not _FILLERS.fullmatch(word))
    if bare := _PEOPLE.sub("", rest):
        return next((kind for kind, pattern in _KINDS.items() if pattern.fullmatch(bare)), None)
    return "person" if rest else None

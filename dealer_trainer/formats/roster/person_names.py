"""A person's name and surname, from the cells that hold them."""

import re
from collections.abc import Sequence

from .cells import is_data, is_wordy, words_of
from .vocabulary import NOT_COMING, OTHER_COLUMN, PEOPLE, PERSONAL_FACT, SCHOOL, STAFF

_EMOJI = r"\u2600-\u27bf\U0001f300-\U0001faff"
BULLET = re.compile(
    rf"^(?:[-*+–—>] |[•◦▪●○·‣☐□{_EMOJI}\uf0b7]\ufe0f? ?|"
    r"\[[ xX]?\] ?|_{2,} ?|[(#]?\d{1,4}(?: ?[-–.):]+ ?| )(?=[^\W\d]))+"
)
# What follows a name on its line: an address, a remark after a dash, a line to sign on, a number, a badge number and
# the columns after it, a meeting's tag, a chat's emoji.
_AFTER = re.compile(
    r"(?: [-–:])? [<(\[]?[^ @]+@[^ @]+$| [-–—] .*| ?(?:_{3,}|\.{4,}).*| [(+#]*\d(?:[ ./()-]*\d){4,}\)?$|[,;]$"
    r"| #?[a-z]{0,2}-?\d{5,} .*"
    rf"| ?[{_EMOJI}].*"
    r"| \((?:student|trainee|étudiante?|stagiaire|guest|host|external|unverified|invitée?|externe|hôte|"
    r"(?:un)?paid|payée?|confirmed|confirmée?|\w{2,4}/\w{2,4}(?:/\w+)?)\)",
    re.I,
)
_SUFFIX = re.compile(r"(?:jr|sr|ii|iii|iv|phd|md)\.?", re.I)


def name_part(cell: str) -> str:
    """A cell without its bullet, and without what follows the name. Empty if it holds no words."""
    bare = _AFTER.sub("", BULLET.sub("", cell))
    return "" if is_data(bare) else bare


def are_first_names(cells: Sequence[str]) -> bool:
    """Whether what follows each of some names of several words is a first name, which makes those surnames.

    It is not if it is mostly data, a shift or a role, the same few words, or whole names too.
    """
    names = [name for name in map(name_part, cells) if is_wordy(name) and not name.islower() and not is_fact(name)]
    return 2 * len(set(names)) > len(cells) and any(" " not in name for name in names)


def is_fact(cell: str) -> bool:
    """Whether a cell gives a shift, a role or the like."""
    kinds = (SCHOOL, PEOPLE, STAFF, NOT_COMING, OTHER_COLUMN, PERSONAL_FACT)
    return all(any(kind.fullmatch(word) for kind in kinds) for word in words_of(cell))


def full_name(name_cell: str, surname_cell: str) -> tuple[str, str]:
    """The name, first name first, and the surname if the cells show which part that is."""
    name, surname = name_part(name_cell), name_part(surname_cell)
    if surname:
        # A column headed "Name" may hold the whole of it, beside one of surnames.
        return name if name.endswith(f" {surname}") else f"{name} {surname}".strip(), surname
    parts = [part.strip() for part in name.split(",")]
    suffixes = [part for part in parts if _SUFFIX.fullmatch(part)]
    if len(halves := [part for part in parts if part and part not in suffixes]) == 2:
        return " ".join([halves[1], halves[0], *suffixes]), halves[0]
    # French lists write the surname in capitals. Two capitals alone are more often initials.
    capitals = [word for word in name.split() if word.isupper()]
    return name, " ".join(capitals) if not name.isupper() and any(len(word.strip(".")) > 2 for word in capitals) else ""

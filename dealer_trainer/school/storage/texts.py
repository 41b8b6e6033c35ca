"""The limits on what people type."""

from ...errors import Marked, Refusal
from ...formats.names import LONGEST_NAME, name_key, tidy
from ...i18n import N_

LONGEST_TITLE = 120
LONGEST_NOTE = 500


def checked_name(text: str) -> str:
    # A name of nothing but accents would fold to no name at all.
    return _checked(text if name_key(text) else "", LONGEST_NAME, N_("Name"))


def checked_title(text: str) -> str:
    return _checked(text, LONGEST_TITLE, N_("Title"))


def checked_note(text: str) -> str:
    return _checked(text, LONGEST_NOTE, N_("Note"))


def _checked(text: str, longest: int, field: str) -> str:
    if not (text := tidy(text)):
        raise Refusal(N_("%(field)s: this cannot be empty."), field=Marked(field))
    if len(text) > longest:
        raise Refusal(N_("%(field)s: the limit is %(longest)s characters."), field=Marked(field), longest=longest)
    return text

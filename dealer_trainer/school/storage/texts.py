"""The limits on the names, titles and notes that people type."""

from ...errors import Marked, Refusal
from ...formats.names import LONGEST_NAME, name_key, tidy
from ...i18n import N_

LONGEST_TITLE = 120
LONGEST_NOTE = 500


def checked_name(text: str) -> str:
    # A name of nothing but accents would fold to no name at all.
    return _checked(text if name_key(text) else "", LONGEST_NAME, N_("Name"), "name")


def checked_title(text: str) -> str:
    return _checked(text, LONGEST_TITLE, N_("Title"), "title")


def checked_note(text: str) -> str:
    return _checked(text, LONGEST_NOTE, N_("Note"), "note")


def _checked(text: str, longest: int, label: str, field: str) -> str:
    if not (text := tidy(text)):
        raise Refusal(N_("%(field)s: this cannot be empty."), field=Marked(label)).about(field)
    if len(text) > longest:
        too_long = Refusal(N_("%(field)s: the limit is %(longest)s characters."), field=Marked(label), longest=longest)
        raise too_long.about(field)
    return text

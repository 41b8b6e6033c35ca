"""The limits on the names, titles and notes that people type."""

from ...errors import Marked, Refusal
from ...formats.names import LONGEST_NAME, name_key, tidy
from ...i18n import N_

LONGEST_TITLE = 120
LONGEST_NOTE = 500
LONGEST_DAY_NOTE = 2000


def checked_name(text: str) -> str:
    # A name of nothing but accents would fold to no name at all.
    return checked_text(text if name_key(text) else "", LONGEST_NAME, N_("Name"), "name")


def checked_title(text: str) -> str:
    return checked_text(text, LONGEST_TITLE, N_("Title"), "title")


def optional_text(text: str, longest: int, label: str, field: str) -> str:
    return tidy(text) and checked_text(text, longest, label, field)


def checked_day_note(text: str) -> str:
    """A day's note, which may be empty and keeps its line breaks."""
    note = "\n".join(map(tidy, text[: 2 * LONGEST_DAY_NOTE].splitlines())).strip()
    if max(len(note), len(text) // 2) > LONGEST_DAY_NOTE:
        raise _too_long(LONGEST_DAY_NOTE, N_("Note"), "note")
    return note


def checked_text(text: str, longest: int, label: str, field: str) -> str:
    if not (text := tidy(text)):
        raise Refusal(N_("%(field)s: this cannot be empty."), field=Marked(label)).about(field)
    if len(text) > longest:
        raise _too_long(longest, label, field)
    return text


def _too_long(longest: int, label: str, field: str) -> Refusal:
    message = N_("%(field)s: the limit is %(longest)s characters.")
    return Refusal(message, field=Marked(label), longest=longest).about(field)

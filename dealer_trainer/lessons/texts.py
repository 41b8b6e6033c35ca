"""The English of the lessons and the glossary, as messages of the catalogue."""

import re

from ..i18n import NC_

# Every message read so far, for the extractor, which cannot see into TOML.
MESSAGES: set[str] = set()


def read_message(context: str, written: str) -> str:
    """Mark a text from a TOML file for translation. Line breaks become spaces, and a percent sign is only that."""
    text = re.sub(r"[ \n]+", " ", written.strip())
    message = NC_(context, text.replace("%", "%%"))
    MESSAGES.add(message)
    return message

"""People's names: tidied for showing, and folded for comparing."""

import unicodedata

LONGEST_NAME = 80
# Well past the limit of any name, title or note, so that what is cut is still refused as too long.
LONGEST_TIDIED = 2500

# Letters that carry their mark without decomposing, and punctuation that keyboards disagree on.
_FOLDED = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "œ": "oe", "æ": "ae", "’": "'", "‘": "'", "‐": "-", "–": "-"}
)
_JOINERS = "\u200c\u200d"


def tidy(text: str) -> str:
    """The text on one line with single spaces, and no control character to reorder the text around it."""
    # Cut first: normalising a long run of accents takes quadratic time.
    spaced = unicodedata.normalize("NFC", " ".join(text.split())[:LONGEST_TIDIED])
    kept = (char for char in spaced if char in _JOINERS or unicodedata.category(char) not in ("Cc", "Cf", "Cs"))
    return " ".join("".join(kept).replace("\ufffe", "").replace("\uffff", "").split())


def name_key(name: str) -> str:
    """A key to compare names by, equal for those that differ only in case, accents or spacing."""
    letters = unicodedata.normalize("NFKD", tidy(name).casefold()).translate(_FOLDED)
    return "".join(char for char in letters if not "\u0300" <= char <= "\u036f" and char not in _JOINERS)

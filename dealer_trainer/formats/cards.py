"""Cards as text: `Ah`, `ah`, `10h` or `A♥`, run together or set apart; `??` is unknown."""

import re
from collections.abc import Iterator

from ..engine import DECK, Card, DealtCards
from .text import Malformed

_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", "cdhscdhs", "\ufe0e\ufe0f")
_CARD = re.compile(r"(?:10|[2-9tjqka])[cdhs]|\?\?")
_BY_NAME: dict[str, Card | None] = {repr(card): card for card in DECK} | {"??": None}


def read_cards(text: str) -> DealtCards:
    try:
        # As programs write them, which is by far the commonest.
        return tuple([_BY_NAME[text[place : place + 2]] for place in range(0, len(text), 2)])
    except KeyError:
        return tuple(card for word in re.split(r"[\s,;]+", text) for card in _typed_cards(word))


def _typed_cards(word: str) -> Iterator[Card | None]:
    plain = word.translate(_SIGNS).lower()
    place = 0
    while place < len(plain):
        match = _CARD.match(plain, place)
        if not match:
            # In a word such as "king" there are no cards to tell apart.
            spelt = not place and len(word) > 2 and word.isalpha() and not _CARD.search(plain)
            raise Malformed("not-a-card", text=word[:20] if spelt else word[place : place + 2])
        yield _BY_NAME[match[0].replace("10", "t").capitalize()]
        place = match.end()


def write_cards(cards: DealtCards) -> str:
    return "".join(repr(card) if card else "??" for card in cards)

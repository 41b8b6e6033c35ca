"""Cards as text: `Ah`, `ah`, `10h` or `A♥`, run together or set apart; `??` is unknown."""

import re

from ..engine.cards import RANKS, SUITS, Card, DealtCards
from .text import Malformed

_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", "cdhscdhs", "\ufe0e\ufe0f")
_CARD = re.compile(r"(10|[2-9tjqka])([cdhs])|\?\?")


def read_cards(text: str) -> DealtCards:
    cards: list[Card | None] = []
    for word in re.split(r"[\s,;]+", text):
        plain, place = word.translate(_SIGNS).lower(), 0
        while place < len(plain):
            match = _CARD.match(plain, place)
            if not match:
                # In a word such as "king" there are no cards to tell apart.
                spelt = not place and len(word) > 2 and word.isalpha() and not _CARD.search(plain)
                raise Malformed("not-a-card", text=word[:20] if spelt else word[place : place + 2])
            rank, suit = match.groups()
            cards.append(Card(RANKS.index(rank.replace("10", "t").upper()) + 2, SUITS.index(suit)) if rank else None)
            place = match.end()
    return tuple(cards)


def write_cards(cards: DealtCards) -> str:
    return "".join(repr(card) if card else "??" for card in cards)

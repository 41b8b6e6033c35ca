"""Giving the desk's hands addresses. One short hand is held in its address for good; others are kept for a while."""

import base64
import zlib
from collections.abc import Sequence
from datetime import timedelta

from flask import request

from ...engine import CodedError
from ...errors import Refusal
from ...formats.text import read_toml
from ...formats.written_hands import WrittenHand
from ...school.accounts.throttle import KEPT_HANDS
from ...school.storage import uploads
from ..request import N_, db, network_address

KEPT_FOR = timedelta(days=7)
LONGEST_HAND = 50_000
# A proxy holds all of a reply's headers in 4 KB.
LONGEST_IN_ADDRESS = 1500


def address_of(hands: Sequence[tuple[str, WrittenHand]]) -> dict[str, str]:
    """The part of an address that leads back to these named hands."""
    texts = [(name, _text_of(hand)) for name, hand in hands]
    packed = base64.urlsafe_b64encode(zlib.compress(texts[0][1].encode())).decode()
    if len(texts) == 1 and len(packed) <= LONGEST_IN_ADDRESS:
        return {"hand": packed}
    KEPT_HANDS.check(db(), network_address())
    KEPT_HANDS.count(db(), network_address())
    return {"upload": uploads.keep(db(), texts, KEPT_FOR)}


def _text_of(hand: WrittenHand) -> str:
    text = hand.as_file()
    if len(text.encode()) > LONGEST_HAND:
        raise Refusal(N_("A hand may be at most %(most)s characters long here."), most=LONGEST_HAND)
    return text


def asked_for() -> WrittenHand:
    """The hand that the request's address leads to."""
    try:
        if upload := request.values.get("upload"):
            text = kept_texts(upload)[max(request.values.get("number", 1, type=int), 1) - 1][1]
        else:
            packed = base64.urlsafe_b64decode(request.values.get("hand", ""))
            text = zlib.decompressobj().decompress(packed, LONGEST_HAND).decode()
        return WrittenHand(read_toml(text), text)
    except (ValueError, IndexError, zlib.error, CodedError) as error:
        raise Refusal(N_("This link does not hold a whole hand. Paste or upload the hand again.")) from error


def kept_texts(upload: str) -> list[tuple[str, str]]:
    texts: list[tuple[str, str]] | None = uploads.find(db(), upload)
    if texts is None:
        message = N_("Hands are kept here for %(days)s days, and these are gone. Paste or upload them again.")
        raise Refusal(message, days=KEPT_FOR.days)
    return texts

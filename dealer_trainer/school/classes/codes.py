"""Codes that people read off a wall or a slip and type on a phone."""

import secrets
import unicodedata

# Nothing that looks like something else: no 0, O, 1, I or L.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
CLASS_CODE = 6
SLIP_CODE = 10


def new_code(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def typed_code(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text[:100]))).upper()

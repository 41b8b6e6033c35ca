"""Error codes in words: what was wrong, and what was expected."""

import tomllib
from decimal import Decimal
from pathlib import Path

from ...engine import Card, CodedError
from ...errors import Marked, Refusal
from ...i18n import N_, Translator, read_message
from .names import card_sign

LONGEST_QUOTE = 120

_WRITTEN = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
MESSAGES = {code: read_message(message) for code, message in _WRITTEN.items()}
_ATTEMPTS = {
    "act": N_("Seat %(seat)s acts out of turn."),
    "deal": N_("Seat %(seat)s is dealt a card that is not due."),
    "common": N_("A common card is turned, but none is due."),
    "show": N_("Seat %(seat)s shows or mucks before the betting is over."),
}
_EXPECTED = {
    "act": N_("Seat %(seat)s is to act."),
    "deal": N_("Expected a card for seat %(seat)s."),
    "common": N_("The deck is short: expected a common card."),
    "nothing": N_("The hand is over."),
}


def explain_error(error: CodedError | Refusal, _: Translator) -> str:
    if isinstance(error, Refusal):
        message, values = error.message, error.values
    elif error.code == "not-now":
        data = error.data
        attempt = _(_ATTEMPTS[data["attempt"]], seat=data["seat"])
        return f"{attempt} {_(_EXPECTED[data['expected']], seat=data['waiting_for'])}"
    else:
        message, values = MESSAGES[error.code], error.data
    return _(message, **{name: _value_in_words(name, value, _) for name, value in values.items()})


def _value_in_words(name: str, value: object, _: Translator) -> str:
    if isinstance(value, CodedError | Refusal):
        return explain_error(value, _)
    if isinstance(value, Marked):
        return _(value)
    if isinstance(value, Card):
        return card_sign(value)
    if isinstance(value, bool):
        return str(value).lower()
    # A "value" is quoted as the user wrote it, and may be anything.
    if name != "value" and isinstance(value, Decimal):
        return _.number(value)
    if name != "value" and isinstance(value, list):
        return (_.all_of if name in ("cards", "seats", "amounts") else _.one_of)(
            _value_in_words(name, item, _) for item in value
        )
    # JSON can spell half of a surrogate pair, which no page can carry.
    text = str(value).encode(errors="replace").decode()
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…"

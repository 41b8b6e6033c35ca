"""House rulebooks: a base, a name, and the settings that differ."""

import json
from collections.abc import Mapping
from functools import lru_cache

from ..engine import RULEBOOKS, SETTINGS, Rulebook
from .keys import check_keys, with_plain_keys
from .names import LONGEST_NAME, tidy
from .text import Malformed, Raw

RULEBOOK_KEYS = ("base", "name", *SETTINGS)


def rulebook_from(value: object) -> Rulebook:
    """Read a rulebook's id, or a house's table of settings."""
    if not isinstance(value, Mapping):
        return _known_rulebook(value)
    settings = with_plain_keys(value)
    if "base" not in settings:
        check_keys(settings, RULEBOOK_KEYS)
        raise Malformed("no-base", known=list(RULEBOOKS))
    base, name = _known_rulebook(settings.pop("base")), settings.pop("name", "")
    if not isinstance(name, str) or len(name) > LONGEST_NAME:
        raise Malformed("bad-rulebook-name", longest=LONGEST_NAME)
    return base.amended(tidy(name), {key: _setting_value(item) for key, item in settings.items()})


def rulebook_data(rules: Rulebook) -> str | dict[str, Raw]:
    if rules == RULEBOOKS[rules.id]:
        return rules.id
    return {"base": rules.id, **({"name": rules.name} if rules.name else {}), **rules.house_rules}


def rulebook_in_full(rules: Rulebook) -> dict[str, Raw]:
    """A rulebook to store, with every setting written out so that a later change to its base cannot change it."""
    return {"base": rules.id, "name": rules.name, **rules.settings}


def book_key(rules: Rulebook) -> str:
    """The text under which an answer keeps its rulebook: the base's id, then any house rules."""
    return f"{rules.id}+{json.dumps(rules.house_rules)}" if rules.house_rules else rules.id


@lru_cache(maxsize=256)
def book_from_key(key: str) -> Rulebook:
    base, _plus, house_rules = key.partition("+")
    return RULEBOOKS[base].amended("", json.loads(house_rules or "{}"))


def _known_rulebook(value: object) -> Rulebook:
    book = RULEBOOKS.get(value.strip().lower()) if isinstance(value, str) else None
    if book is None:
        raise Malformed("unknown-rulebook", value=value, known=list(RULEBOOKS))
    return book


def _setting_value(value: object) -> object:
    """Read a setting's value as it was meant.

    People put quotes round numbers and truth values, and capitals on words.
    """
    if not isinstance(value, str):
        return value
    word = value.strip().lower()
    if word.isascii() and word.isdigit() and len(word) < 4:
        return int(word)
    return {"true": True, "false": False}.get(word, word)

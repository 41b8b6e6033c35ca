"""The topics that the floor looks up, as `topics.toml` lists them."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from msgspec import Struct, convert

from ...engine import SpreadLimit
from ...i18n import N_, read_message
from .betting import BETTING
from .case import Case, no_source
from .chips_and_words import CHIPS_AND_WORDS
from .mistakes import MISTAKES
from .pots import POTS
from .procedure import PROCEDURE
from .spread_limit import SPREAD_LIMIT
from .starting import STARTING

CASES = MISTAKES | CHIPS_AND_WORDS | BETTING | STARTING | POTS | PROCEDURE | SPREAD_LIMIT
GROUPS = {
    "cards": N_("Cards and the deal"),
    "players": N_("What a player did"),
    "chips": N_("Chips and words"),
    "betting": N_("Betting"),
    "pots": N_("The showdown"),
    "unsourced": N_("What we have no source for"),
}


class _Written(Struct, forbid_unknown_fields=True):
    title: str
    group: str
    words: str
    cases: tuple[str, ...] = ()
    unsourced: tuple[str, ...] = ()
    see: tuple[str, ...] = ()
    spot: str = ""


@dataclass(frozen=True)
class FloorTopic:
    """One page of rulings. Its title and its words are marked messages."""

    id: str
    title: str
    group: str
    words: str
    cases: tuple[Case, ...]
    see: tuple[str, ...]
    spot: str

    @property
    def is_a_mistake(self) -> bool:
        """Whether it is about something that went wrong, and not a standing rule of the game."""
        return self.group in ("cards", "players", "chips") and not self.spot

    @property
    def is_about_spread_limit(self) -> bool:
        return all(case.structure is SpreadLimit for case in self.cases)

    @property
    def is_sourced(self) -> bool:
        return any(case.rule is not no_source for case in self.cases)


def _topic(topic_id: str, written: _Written) -> FloorTopic:
    ruled = [CASES[case] for case in written.cases]
    unsourced = [Case(read_message(heading)) for heading in written.unsourced]
    title = read_message(written.title)
    words = read_message(written.words, "search words")
    return FloorTopic(topic_id, title, written.group, words, (*ruled, *unsourced), written.see, written.spot)


_WRITTEN = convert(tomllib.loads(Path(__file__).with_name("topics.toml").read_text("utf-8")), dict[str, _Written])
TOPICS = {topic_id: _topic(topic_id, written) for topic_id, written in _WRITTEN.items()}


def topics_in(group: str) -> list[FloorTopic]:
    return [topic for topic in TOPICS.values() if topic.group == group]

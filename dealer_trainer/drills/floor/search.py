"""Finding topics by the words that people use, in every language at once."""

import re
from collections import Counter
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from math import log

from ...formats.names import name_key
from ...i18n import LANGUAGES, NC_, translator
from .topics import TOPICS, FloorTopic

LONGEST_QUERY = 200
MOST_FOUND = 6
# A topic is listed if it scores this share of the best one's score.
_CLOSE_ENOUGH = 0.4
# What a word counts for in a topic's title or words, and in the heading of one of its cases.
_NAMED = 1.0
_MENTIONED = 0.4

# Translators: words that the desk's search ignores, with spaces between.
_FILLER = NC_(
    "search words",
    "a an the of to at on for and or but is are was were be been has have had do does did it its he she his her "
    "they their them i my we you s t with by that this what then there can may just player dealer guy someone seat",
)
# Plurals and the commonest verb endings, once accents are gone.
_ENDING = re.compile(r"(?<=\w{3})(ing|ed|ees?|ers?|es?|(?<!s)s|x)$")
_DOUBLED = re.compile(r"(\w)\1$")


@dataclass(frozen=True)
class _Entry:
    topic: FloorTopic
    # What each stem counts for.
    stems: dict[str, float]
    phrases: frozenset[frozenset[str]]


def search(query: str) -> list[FloorTopic]:
    """Return the topics that best fit what was typed, the best first."""
    typed = {_known(stem) for stem in _stems(query[:LONGEST_QUERY])}
    scores = {entry.topic: _score(entry, typed) for entry in _index()}
    best = max(scores.values())
    found = [topic for topic, score in scores.items() if score and score >= _CLOSE_ENOUGH * best]
    return sorted(found, key=lambda topic: -scores[topic])[:MOST_FOUND]


def _score(entry: _Entry, typed: set[str]) -> float:
    """Add up the words that match, the rare ones counting most. Those of a whole phrase count twice."""
    rarity = _rarity()
    in_phrases = {stem for phrase in entry.phrases if phrase <= typed for stem in phrase}
    return sum(rarity[stem] * (entry.stems[stem] + (stem in in_phrases)) for stem in sorted(typed & entry.stems.keys()))


def _known(stem: str) -> str:
    """Return the indexed stem that was meant by one half typed or misspelt, or else the stem itself."""
    known = _rarity()
    if stem in known or len(stem) < 4:
        return stem
    begun = sorted(one for one in known if one.startswith(stem))
    return next(iter(begun or get_close_matches(stem, known, n=1, cutoff=0.84)), stem)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", name_key(text))


def _stems(text: str) -> frozenset[str]:
    meant = (word for word in _words(text) if word not in _filler())
    return frozenset(_DOUBLED.sub(r"\1", _ENDING.sub("", word)) for word in meant)


def _in_every_language(message: str) -> list[str]:
    return [translator(language)(message) for language in LANGUAGES]


@cache
def _filler() -> frozenset[str]:
    return frozenset(word for text in _in_every_language(_FILLER) for word in _words(text))


@cache
def _index() -> list[_Entry]:
    entries = []
    for topic in TOPICS.values():
        names = ",".join(_in_every_language(topic.title) + _in_every_language(topic.words))
        headings = " ".join(text for case in topic.cases for text in _in_every_language(case.heading))
        stems = dict.fromkeys(_stems(headings), _MENTIONED) | dict.fromkeys(_stems(names), _NAMED)
        entries.append(_Entry(topic, stems, frozenset(map(_stems, names.split(",")))))
    return entries


@cache
def _rarity() -> dict[str, float]:
    counts = Counter(stem for entry in _index() for stem in entry.stems)
    return {stem: log(1 + len(TOPICS) / count) for stem, count in counts.items()}

"""The versioned snapshot in which a question is stored, and checking one that comes from a file."""

import json
from base64 import b32encode
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Annotated

from msgspec import Meta

from ..cardroom.room import Room
from ..engine import GAMES
from ..errors import Refusal
from ..formats.documents import digest_of
from ..formats.keys import check_all_read, check_keys
from ..formats.phh import read_hand, write_hand
from ..formats.room_files import money_data, money_from
from ..formats.rulebooks import rulebook_from, rulebook_in_full
from ..formats.text import Malformed, Raw
from ..formats.typed import Strict, bad_field, typed
from ..i18n import N_
from .facts import ChoiceFacts
from .hand_skill import HandSkill
from .question import Question, ask
from .situation import Situation
from .skills import ASKED_SKILLS
from .spot import Spot

SNAPSHOT_VERSION = 1
# O and I could be read as digits.
_PLAIN_LETTERS = str.maketrans("OI", "89")


class _Snapshot(Strict, frozen=True):
    version: Annotated[int, Meta(ge=1, le=SNAPSHOT_VERSION)]
    skill: str
    level: Annotated[int, Meta(ge=1, le=3)]
    rules: Raw
    facts: dict[str, Raw]
    key: Raw
    traps: dict[str, Raw]
    aim: str | None = None
    chips: Raw = None
    # A question has its hand, or with none, the game that it was dealt in.
    phh: str = ""
    game: str = ""
    spot: Raw = None


def as_asked(question: Question) -> dict[str, Raw]:
    """The part of a snapshot that gives no answer away. A sheet's code needs no more."""
    facts = question.facts
    if isinstance(facts, ChoiceFacts):
        facts = replace(facts, choices=tuple(map(question.skill.kind.to_json, facts.choices)))
    return {
        "version": SNAPSHOT_VERSION,
        "skill": question.skill.id,
        "level": question.level,
        **({"phh": write_hand(question.hand)} if question.hand else {"game": question.room.game.id}),
        "rules": rulebook_in_full(question.room.rules),
        "facts": facts.to_json(),
    }


def snapshot(question: Question) -> dict[str, Raw]:
    kind = question.skill.kind
    return as_asked(question) | {
        "key": kind.to_json(question.key),
        "traps": {trap: kind.to_json(wrong) for trap, wrong in question.traps.items()},
        "aim": question.aim,
        **money_data(Room(chips=question.room.chips)),
        **({"spot": question.spot.to_json()} if question.spot else {}),
    }


def deal_text(question: Question) -> str:
    """A question's hand, or with none its facts, as text that can seed deals which must follow from it."""
    return write_hand(question.hand) if question.hand else json.dumps(snapshot(question)["facts"], sort_keys=True)


def sheet_code(snapshots: Iterable[Mapping[str, Raw]]) -> str:
    """A short code that a sheet and its key share only if they are of the same questions, in the same order."""
    asked = [[one["skill"], one.get("phh"), _facts_on_a_sheet(one)] for one in snapshots]
    return b32encode(digest_of([1, asked])).decode()[:5].translate(_PLAIN_LETTERS)


def _facts_on_a_sheet(snapshot: Mapping[str, Raw]) -> dict[str, Raw]:
    unseen = ASKED_SKILLS[snapshot["skill"]].facts.NOT_ON_A_SHEET
    return {name: fact for name, fact in snapshot["facts"].items() if name not in unseen}


def from_snapshot(data: Mapping[str, Raw]) -> Question:
    skill = ASKED_SKILLS[data["skill"]]
    read = skill.kind.from_json
    facts = skill.facts.from_json(data["facts"])
    if isinstance(facts, ChoiceFacts):
        facts = replace(facts, choices=tuple(map(read, facts.choices)))
    rules = rulebook_from(data["rules"])
    situation = Situation(read_hand(data["phh"], rules), facts) if "phh" in data else facts
    dealt_in = Room(rules, (data.get("game", ""),), chips=money_from({"chips": data.get("chips")}).chips)
    room = skill.room_shown(situation, dealt_in)
    traps = {trap: read(wrong) for trap, wrong in data["traps"].items()}
    spot = Spot.from_json(data["spot"]) if "spot" in data else None
    return Question(skill, situation, data["level"], read(data["key"]), traps, data.get("aim"), room, spot)


def checked_snapshot(data: Mapping[str, Raw]) -> Question:
    """Read a snapshot from a file, which may hold anything. Its key is kept; its traps are worked out again."""
    _check_shape(data)
    stored = from_snapshot(data)
    try:
        again = snapshot(stored)
    except UnicodeEncodeError as error:
        # JSON can spell half of a surrogate pair.
        raise bad_field("") from error
    for part in ("key", "traps", "facts"):
        check_all_read(data[part], again[part])
    off_limits = stored.hand and not stored.skill.is_asked_at(stored.hand.table.stakes)
    if off_limits or not stored.skill.fits(stored.situation):
        raise Refusal(N_("Its hand does not stop at a moment that its skill asks about."))
    if stored.skill.is_written and stored.disputed:
        raise bad_field("key")
    try:
        key = stored.read(stored.entries(stored.key))
    except ArithmeticError as error:
        # An amount with more digits than a decimal holds.
        raise bad_field("key") from error
    asked = ask(stored.skill, stored.situation, stored.level, stored.aim, stored.room)
    return replace(asked, key=key, spot=stored.spot)


def _check_shape(data: Mapping[str, Raw]) -> None:
    is_newer = isinstance(version := data.get("version"), int) and version > SNAPSHOT_VERSION
    if is_newer or (shape := typed(data, _Snapshot)).skill not in ASKED_SKILLS:
        raise Refusal(N_("It comes from a newer release, or its skill is unknown."))
    skill = ASKED_SKILLS[shape.skill]
    if isinstance(skill, HandSkill):
        if "phh" not in data or "game" in data:
            raise bad_field("phh")
    elif shape.game not in GAMES or "phh" in data:
        raise bad_field("game")
    if "spot" in data and skill.id not in Spot.from_json(shape.spot).typed.skill_ids:
        raise bad_field("spot")
    traps = [trap.id for trap in skill.traps]
    check_keys(shape.traps, traps)
    if shape.aim is not None and shape.aim not in traps:
        raise Malformed("bad-setting", setting="aim", value=shape.aim, known=traps)

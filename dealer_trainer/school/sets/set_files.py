"""A set as a versioned JSON file, to move it between installations."""

import json
from collections.abc import Sequence
from dataclasses import fields, replace

from ...cardroom.room import Room
from ...drills.facts import Facts
from ...drills.question import SNAPSHOT_VERSION, Question, checked_snapshot
from ...drills.skills import SKILLS
from ...drills.whole_hand import HAND_KINDS, WholeHand
from ...engine.errors import CodedError
from ...engine.table import FEWEST_PLAYERS, MOST_PLAYERS
from ...errors import Refusal
from ...formats.amounts import stakes_data, stakes_from
from ...formats.documents import bad_field, number_field, object_with, optional_field, read_json, typed_field
from ...formats.keys import check_all_read, check_keys
from ...formats.phh import read_hand
from ...formats.room_files import money_data, money_from
from ...formats.rulebooks import rulebook_from, rulebook_in_full
from ...formats.text import Malformed, Raw, read_toml
from ...i18n import N_
from ..storage.tables import Deal, DrillSet, Entry, Item
from .deals import PAPER_LETTERS
from .entries import MOST_ENTRIES

FORMAT = "dealer-trainer-set"
VERSION = 1
MOST_STEPS = 40
# A thousand whole hands, printed in three versions, take about half of this.
MOST_SET_FILE_BYTES = 100_000_000
# As we write a hand of 2,000 actions.
LONGEST_HAND = 100_000

_NOT_JSON = N_("This is not a set file: it is not valid JSON (%(detail)s).")
_SET_KEYS = ("format", "version", "title", "rules", "stakes", "players", "house", "items")
_ITEM_KEYS = ("steps", "whole")
_STEP_KEYS = ("version", "skill", "level", "phh", "rules", "facts", "key", "traps", "aim", "chips")

SetContents = tuple[str, Room, list[Entry]]


def write_set(drill_set: DrillSet, entries: Sequence[Entry]) -> bytes:
    data = json.dumps(set_data(drill_set, entries), ensure_ascii=False, indent=1).encode()
    if len(data) > MOST_SET_FILE_BYTES:
        message = N_("This set’s file would be over the %(megabytes)s MB that can be uploaded. Split the set in two.")
        raise Refusal(message, megabytes=MOST_SET_FILE_BYTES // 1_000_000)
    return data


def set_data(drill_set: DrillSet, entries: Sequence[Entry]) -> Raw:
    return {
        "format": FORMAT,
        "version": VERSION,
        "title": drill_set.title,
        "rules": rulebook_in_full(drill_set.rules),
        "stakes": drill_set.stakes and stakes_data(drill_set.stakes),
        "players": drill_set.players,
        "house": money_data(drill_set.room),
        "items": [_written(entry) for entry in entries],
    }


def read_set(data: bytes) -> SetContents:
    """Read a set's title, room and entries. Keys are kept as written, even where the engine disputes them."""
    return set_from(read_json(data, MOST_SET_FILE_BYTES, _NOT_JSON))


def set_from(document: Raw) -> SetContents:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refusal(N_("This is not a set file. Use one downloaded from a set’s page."))
    if number_field(document, "version", 1, 999) > VERSION:
        raise Refusal(N_("This set file comes from a newer release. Upgrade Dealer Trainer to open it."))
    check_keys(document, _SET_KEYS)
    listed, players = typed_field(document, "items", list), document.get("players")
    if len(listed) > MOST_ENTRIES:
        raise Refusal(N_("A set holds at most %(most)s questions."), most=MOST_ENTRIES)
    if players is not None:
        number_field(document, "players", FEWEST_PLAYERS, MOST_PLAYERS)
    amounts = optional_field(document, "stakes", dict)
    stakes = stakes_from(amounts) if amounts else None
    rules = rulebook_from(document.get("rules"))
    room = replace(money_from(document.get("house", {})), rules=rules, only_stakes=stakes, players=players)
    return typed_field(document, "title", str), room, [_entry(number, item) for number, item in enumerate(listed, 1)]


def _written(entry: Entry) -> Raw:
    def dealt(item: Item) -> Raw:
        return {"steps": item.snapshots, "whole": item.whole}

    versions = {deal.letter: dealt(deal.item) for deal in entry.paper_deals}
    return {"picked": entry.picked, **dealt(entry.item), **({"versions": versions} if versions else {})}


def _entry(number: int, written: Raw) -> Entry:
    try:
        item = _item(object_with(written, "items", ("picked", *_ITEM_KEYS, "versions")))
        versions = optional_field(written, "versions", dict) or {}
        check_keys(versions, PAPER_LETTERS[1:])
        printed = [
            Deal(letter=letter, item=_item(object_with(versions[letter], letter, _ITEM_KEYS)))
            for letter in sorted(versions)
        ]
        return Entry(item=item, picked=typed_field(written, "picked", bool), paper_deals=printed)
    except (Refusal, CodedError) as error:
        raise Refusal(N_("Question %(number)s cannot be read. %(cause)s"), number=number, cause=error) from error


def _item(written: Raw) -> Item:
    steps = typed_field(written, "steps", list)
    whole = optional_field(written, "whole", dict)
    if not steps:
        raise bad_field("steps")
    if len(steps) > (most := MOST_STEPS if whole else 1):
        raise Malformed("list-too-long", field="steps", most=most)
    questions = [_question(step) for step in steps]
    return Item.of_hand(_whole(whole, questions)) if whole else Item.of(questions[0])


def _question(written: Raw) -> Question:
    step = object_with(written, "steps", _STEP_KEYS)
    _check_hand(step)
    check_keys(typed_field(step, "facts", dict), (fact.name for fact in fields(Facts)))
    if skill := SKILLS.get(typed_field(step, "skill", str)):
        traps = [trap.id for trap in skill.traps]
        check_keys(typed_field(step, "traps", dict), traps)
        _check_among(step, "aim", traps)
    question = checked_snapshot(step)
    kind = question.skill.kind
    number_field(step, "version", 1, SNAPSHOT_VERSION)
    for answer in (step["key"], *step["traps"].values()):
        if isinstance(answer, dict | list):
            check_all_read(answer, kind.to_json(kind.from_json(answer)))
    return question


def _whole(stored: Raw, steps: list[Question]) -> WholeHand:
    check_keys(stored, ("phh", "rules", "wish"))
    _check_hand(stored)
    _check_among(stored, "wish", list(HAND_KINDS))
    hand = read_hand(stored["phh"], rulebook_from(stored.get("rules")))
    cuts = [step.situation.hand for step in steps]
    in_order = sorted(cuts, key=lambda cut: len(cut.actions)) == cuts
    if not in_order or any((cut.table, cut.actions) != (hand.table, hand.actions[: len(cut.actions)]) for cut in cuts):
        raise bad_field("steps")
    return WholeHand(hand, tuple(steps), stored.get("wish"))


def _check_hand(holder: Raw) -> None:
    """Check a hand's length before it is parsed, and any table of house rules in it, which `rules` stands over."""
    if len(text := typed_field(holder, "phh", str)) > LONGEST_HAND:
        raise Refusal(N_("A hand may be at most %(most)s characters long here."), most=LONGEST_HAND)
    if "base" in text and (rules := read_toml(text).get("_rules")):
        rulebook_from(rules)


def _check_among(holder: Raw, name: str, known: list[str]) -> None:
    if (value := holder.get(name)) is not None and value not in known:
        raise Malformed("bad-setting", setting=name, value=value, known=known)

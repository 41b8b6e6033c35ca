"""A set as a versioned JSON file, to move it between installations."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated, TypeVar

from msgspec import Meta, field

from ...cardroom.room import Room
from ...drills.hands.whole_hand import HAND_KINDS, WholeHand
from ...drills.question import Question
from ...drills.snapshots import checked_snapshot
from ...engine import FEWEST_PLAYERS, MOST_PLAYERS, CodedError
from ...errors import Refusal
from ...formats.amounts import stakes_data, stakes_from
from ...formats.documents import read_json, version_of
from ...formats.keys import check_keys
from ...formats.phh import read_hand
from ...formats.room_files import money_data, money_from
from ...formats.rulebooks import rulebook_from, rulebook_in_full
from ...formats.text import Malformed, Raw, read_toml
from ...formats.typed import Strict, bad_field, typed
from ...i18n import N_
from ..storage.migrations.printed_codes import upgrade_set_file_1
from ..storage.tables import Deal, DrillSet, Entry, Item
from .deals import PAPER_LETTERS
from .entries import MOST_ENTRIES

FORMAT = "dealer-trainer-set"
VERSION = 3
MOST_STEPS = 40
# A thousand whole hands, printed in three versions, take about half of this.
MOST_SET_FILE_BYTES = 100_000_000
# As we write a hand of 2,000 actions.
LONGEST_HAND = 100_000

_NOT_JSON = N_("This is not a set file: it is not valid JSON (%(detail)s).")

Part = TypeVar("Part")
SetContents = tuple[str, Room, list[Entry]]
_SHEET_CODE = re.compile("[A-Z2-9]{5}")


class _WrittenSet(Strict, frozen=True, kw_only=True):
    format: str
    version: int
    title: str
    rules: Raw
    stakes: dict[str, Raw] | None = None
    players: Annotated[int, Meta(ge=FEWEST_PLAYERS, le=MOST_PLAYERS)] | None = None
    house: Raw = field(default_factory=dict)
    # Each is typed on its own, so that a refusal can give its number.
    items: list[Raw]


class _WrittenWhole(Strict, frozen=True):
    phh: str
    rules: Raw
    wish: str | None = None


class _WrittenItem(Strict, frozen=True, kw_only=True):
    steps: Annotated[list[dict[str, Raw]], Meta(min_length=1)]
    whole: _WrittenWhole | None = None


class _WrittenEntry(_WrittenItem, frozen=True, kw_only=True):
    picked: bool
    # The paper versions, by letter.
    versions: dict[str, Raw] | None = None
    printed_codes: dict[str, Raw] | None = None


def write_set(drill_set: DrillSet, entries: Sequence[Entry]) -> bytes:
    too_large = N_("This set’s file would be over the %(megabytes)s MB that can be uploaded. Split the set in two.")
    return file_of(set_data(drill_set, entries), too_large)


def file_of(document: Raw, too_large: str) -> bytes:
    """Write a set's or a course's file. `too_large` is the marked message for one that could not be uploaded."""
    data = json.dumps(document, ensure_ascii=False, indent=1).encode()
    if len(data) > MOST_SET_FILE_BYTES:
        raise Refusal(too_large, megabytes=MOST_SET_FILE_BYTES // 1_000_000)
    return data


def read_each(parts: list[Raw], read: Callable[[Raw], Part], unreadable: str) -> list[Part]:
    """Read a file's questions, sets or days. `unreadable` is the marked message that gives a refusal its number."""
    found = []
    for number, part in enumerate(parts, 1):
        try:
            found.append(read(part))
        except (Refusal, CodedError) as error:
            raise Refusal(unreadable, number=number, cause=error) from error
    return found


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
    if version_of(document) > VERSION:
        raise Refusal(N_("This set file comes from a newer release. Upgrade Dealer Trainer to open it."))
    written = typed(document, _WrittenSet)
    if len(written.items) > MOST_ENTRIES:
        raise Refusal(N_("A set holds at most %(most)s questions."), most=MOST_ENTRIES)
    stakes = stakes_from(written.stakes) if written.stakes else None
    rules = rulebook_from(written.rules)
    room = replace(money_from(written.house), rules=rules, only_stakes=stakes, players=written.players)
    entries = read_each(written.items, _entry, N_("Question %(number)s cannot be read. %(cause)s"))
    if written.version == 1:
        upgrade_set_file_1(entries)
    return written.title, room, entries


def _written(entry: Entry) -> Raw:
    def dealt(item: Item) -> Raw:
        return {"steps": item.snapshots, "whole": item.whole}

    versions = {deal.letter: dealt(deal.item) for deal in entry.paper_deals}
    optional = {"versions": versions, "printed_codes": entry.item.printed_codes}
    return {"picked": entry.picked, **dealt(entry.item), **{key: value for key, value in optional.items() if value}}


def _entry(data: Raw) -> Entry:
    written = typed(data, _WrittenEntry)
    item = _item(written)
    for code, printed_with in (written.printed_codes or {}).items():
        if not (_SHEET_CODE.fullmatch(code) and isinstance(printed_with, str) and _SHEET_CODE.fullmatch(printed_with)):
            raise bad_field(code)
    item.printed_codes = written.printed_codes
    versions = written.versions or {}
    check_keys(versions, PAPER_LETTERS[1:])
    printed = [Deal(letter=letter, item=_item(typed(versions[letter], _WrittenItem))) for letter in sorted(versions)]
    return Entry(item=item, picked=written.picked, paper_deals=printed)


def _item(written: _WrittenItem) -> Item:
    most = MOST_STEPS if written.whole else 1
    if len(written.steps) > most:
        raise Malformed("list-too-long", field="steps", most=most)
    questions = [_question(step) for step in written.steps]
    if written.whole:
        return Item.of_hand(_whole(written.whole, questions))
    return Item.of(questions[0])


def _question(snapshot: dict[str, Raw]) -> Question:
    if "phh" in snapshot:
        _check_hand(typed(snapshot["phh"], str))
    return checked_snapshot(snapshot)


def _whole(written: _WrittenWhole, steps: list[Question]) -> WholeHand:
    _check_hand(written.phh)
    if written.wish is not None and written.wish not in HAND_KINDS:
        raise Malformed("bad-setting", setting="wish", value=written.wish, known=list(HAND_KINDS))
    hand = read_hand(written.phh, rulebook_from(written.rules))
    cuts = [step.hand for step in steps if step.hand]
    in_order = len(cuts) == len(steps) and sorted(cuts, key=lambda cut: len(cut.actions)) == cuts
    if not in_order or any((cut.table, cut.actions) != (hand.table, hand.actions[: len(cut.actions)]) for cut in cuts):
        raise bad_field("steps")
    return WholeHand(hand, tuple(steps), written.wish)


def _check_hand(text: str) -> None:
    """Check a hand's length before it is parsed, and any table of house rules in it, which `rules` stands over."""
    if len(text) > LONGEST_HAND:
        raise Refusal(N_("A hand may be at most %(most)s characters long here."), most=LONGEST_HAND)
    if "base" in text and (rules := read_toml(text).get("_rules")):
        rulebook_from(rules)

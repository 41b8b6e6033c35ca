"""A set as a versioned JSON file, to move it between installations."""

import json
from collections.abc import Sequence

from ...drills.question import Question, checked_snapshot
from ...drills.whole_hand import HAND_KINDS, WholeHand
from ...engine.errors import CodedError
from ...engine.table import FEWEST_PLAYERS, MOST_PLAYERS
from ...errors import Refusal
from ...formats.amounts import stakes_data, stakes_from
from ...formats.documents import bad_field, number_field, typed_field
from ...formats.phh import read_hand
from ...formats.rooms import house_data, house_from
from ...formats.rulebooks import rulebook_from, rulebook_in_full
from ...formats.text import Raw, decode, unfenced
from ...i18n import N_
from ..storage.tables import Deal, DrillSet, Entry, Item
from .dealing import Setup
from .deals import PAPER_LETTERS
from .entries import MOST_ENTRIES

FORMAT = "dealer-trainer-set"
VERSION = 1
MOST_STEPS = 40
# A thousand whole hands, printed in three versions, take about half of this.
MOST_SET_FILE_BYTES = 100_000_000


SetContents = tuple[str, Setup, list[Entry]]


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
        "house": house_data(drill_set.house),
        "items": [_written(entry) for entry in entries],
    }


def read_set(data: bytes) -> SetContents:
    """Read a set's title, setup and entries. Keys are kept as written, even where the engine disputes them."""
    try:
        document = json.loads(unfenced(decode(data, MOST_SET_FILE_BYTES)))
    except (ValueError, RecursionError) as error:
        raise Refusal(N_("This is not a set file: it is not valid JSON (%(detail)s)."), detail=str(error)) from error
    return set_from(document)


def set_from(document: Raw) -> SetContents:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Refusal(N_("This is not a set file. Use one downloaded from a set’s page."))
    if typed_field(document, "version", int) > VERSION:
        raise Refusal(N_("This set file comes from a newer release. Upgrade Dealer Trainer to open it."))
    listed, players = typed_field(document, "items", list), document.get("players")
    if len(listed) > MOST_ENTRIES:
        raise Refusal(N_("A set holds at most %(most)s questions."), most=MOST_ENTRIES)
    if players is not None:
        number_field(document, "players", FEWEST_PLAYERS, MOST_PLAYERS)
    stakes = stakes_from(typed_field(document, "stakes", dict)) if document.get("stakes") else None
    setup = Setup(rulebook_from(document.get("rules")), stakes, players, house_from(document.get("house", {})))
    return typed_field(document, "title", str), setup, [_entry(number, item) for number, item in enumerate(listed, 1)]


def _written(entry: Entry) -> Raw:
    def dealt(item: Item) -> Raw:
        return {"steps": item.snapshots, "whole": item.whole}

    versions = {deal.letter: dealt(deal.item) for deal in entry.paper_deals}
    return {"picked": entry.picked, **dealt(entry.item), **({"versions": versions} if versions else {})}


def _entry(number: int, written: Raw) -> Entry:
    try:
        item, versions = _item(written), typed_field(written, "versions", dict) if "versions" in written else {}
        printed = [
            Deal(letter=letter, item=_item(versions[letter])) for letter in PAPER_LETTERS[1:] if letter in versions
        ]
        return Entry(item=item, picked=typed_field(written, "picked", bool), paper_deals=printed)
    except (Refusal, CodedError) as error:
        raise Refusal(N_("Question %(number)s cannot be read. %(cause)s"), number=number, cause=error) from error


def _item(written: Raw) -> Item:
    steps = typed_field(written, "steps", list)
    whole = typed_field(written, "whole", dict) if written.get("whole") else None
    if not 1 <= len(steps) <= (MOST_STEPS if whole else 1):
        raise bad_field("steps")
    questions = [checked_snapshot(step) for step in steps]
    return Item.of_hand(_whole(whole, questions)) if whole else Item.of(questions[0])


def _whole(stored: Raw, steps: list[Question]) -> WholeHand:
    hand = read_hand(typed_field(stored, "phh", str), rulebook_from(stored.get("rules")))
    cuts = [step.situation.hand for step in steps]
    in_order = sorted(cuts, key=lambda cut: len(cut.actions)) == cuts
    if not in_order or any((cut.table, cut.actions) != (hand.table, hand.actions[: len(cut.actions)]) for cut in cuts):
        raise bad_field("steps")
    return WholeHand(hand, tuple(steps), stored.get("wish") if stored.get("wish") in list(HAND_KINDS) else None)

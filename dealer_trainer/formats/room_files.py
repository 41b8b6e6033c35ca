"""A room in a house rulebook file: the optional keys for its games, tables, chips, rake and currency."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

import tomli_w

from ..cardroom.chips import COLOURS, STANDARD_CHIPS, Chip, Chips
from ..cardroom.rake import Percentage, Schedule, Steps
from ..cardroom.room import USUAL_GAMES, Room, RoomTable
from ..engine import GAMES, BettingStructure
from .amounts import (
    LARGEST,
    LONGEST_CURRENCY,
    exact_number,
    is_currency_sign,
    read_amount,
    stakes_amounts,
    stakes_in_chips,
    stakes_keys,
)
from .keys import check_keys, with_plain_keys
from .rulebooks import RULEBOOK_KEYS, rulebook_from
from .text import Malformed, Raw, decode, read_toml, unfenced

MOST_TABLES = 12
MOST_CHIPS = 12
MOST_RAKE_STEPS = 20
# The fullest room that we write is under 3 KB. The rest is for comments and wide encodings.
MOST_ROOM_FILE_BYTES = 64_000
_MONEY_KEYS = ("stakes", "chips", "rake", "currency")


def read_room(data: bytes) -> Room:
    """Read a house rulebook file. A key that it leaves out has its usual value."""
    text = decode(data, MOST_ROOM_FILE_BYTES)
    document = _table(read_toml(unfenced(text)), "", (*RULEBOOK_KEYS, "games", *_MONEY_KEYS))
    rules = rulebook_from({key: value for key, value in document.items() if key in RULEBOOK_KEYS})
    money = money_from({key: value for key, value in document.items() if key in _MONEY_KEYS})
    room = replace(money, rules=rules, games=_games(document.get("games", list(USUAL_GAMES))))
    # A stored room may have such a rake, and its file must open. The room's page then names the fault.
    if text == write_room(room).decode() and fault_in(room.rake):
        return room
    if fault := fault_in(room.rake):
        raise fault
    check_structures(room)
    return room.with_the_games_of_its_tables()


def check_structures(room: Room) -> None:
    """Refuse a room with a table that its rulebook does not offer."""
    if not all(stakes.is_offered_under(room.rules) for stakes in (*room.stakes, *filter(None, [room.only_stakes]))):
        raise Malformed("spread-in-tournament")


def write_room(room: Room) -> bytes:
    return tomli_w.dumps(room_data(room)).encode()


def room_data(room: Room) -> dict[str, Raw]:
    """A room as its file has it: its base book, and only what differs from the usual."""
    rules = room.rules
    games = {} if room.games == USUAL_GAMES else {"games": list(room.games)}
    return {"base": rules.id, "name": rules.name, **rules.house_rules, **games, **money_data(room)}


def money_from(data: Raw) -> Room:
    """Read a room's tables, chips, rake and currency."""
    given = {key: value for key, value in _table(data, "house", _MONEY_KEYS).items() if value is not None}
    chips = _chips(given.get("chips", [])) or STANDARD_CHIPS
    tables = [_room_table(one, chips) for one in _list(given.get("stakes", []), "stakes", MOST_TABLES)]
    rake = None if given.get("rake", {}) == {} else schedule_from(given["rake"])
    return Room(
        tables=tuple(dict.fromkeys(tables)), chips=chips, rake=rake, currency=currency_from(given.get("currency", ""))
    )


def money_data(room: Room) -> dict[str, Raw]:
    """A room's tables, chips, rake and currency as they are stored and written, without what is as usual."""
    own_chips = () if room.chips == STANDARD_CHIPS else room.chips
    data = {
        "stakes": list(map(_table_data, room.tables)),
        "chips": [{"value": exact_number(value), "colour": colour} for value, colour in own_chips],
        "rake": room.rake and schedule_data(room.rake),
        "currency": room.currency,
    }
    return {key: value for key, value in data.items() if value}


def currency_from(value: Raw) -> str:
    sign = value.strip() if isinstance(value, str) else value
    if sign != "" and not is_currency_sign(sign):
        raise Malformed("bad-currency", value=value, longest=LONGEST_CURRENCY)
    return str(sign)


def schedule_from(data: Raw) -> Schedule:
    given = _table(data, "rake", ("percent", "cap", "step", "at"))
    if given.keys() - {"step"} == {"percent", "cap"}:
        percent = _above_zero(str(given["percent"]).strip(" %"), "percent", largest=100)
        return Percentage(percent, _above_zero(given.get("step", 1), "step"), _above_zero(given["cap"], "cap"))
    if given.keys() - {"step"} != {"at"} or not given["at"]:
        raise Malformed("bad-schedule")
    sizes = sorted(_above_zero(size, "at") for size in _list(given["at"], "at", MOST_RAKE_STEPS))
    if twice := next((size for size in sizes if sizes.count(size) > 1), None):
        raise Malformed("pot-size-twice", pot=twice)
    schedule = Steps(_above_zero(given.get("step", 1), "step"), tuple(sizes))
    if too_much := next((size for size in sizes if schedule.rake(size) > size), None):
        raise Malformed("rake-over-pot", rake=schedule.rake(too_much), pot=too_much)
    return schedule


def fault_in(schedule: Schedule | None) -> Malformed | None:
    """Why no room would rake like this. A schedule that is stored, or in a question, is read all the same."""
    if isinstance(schedule, Percentage) and schedule.step > schedule.cap:
        return Malformed("step-over-cap", step=schedule.step, cap=schedule.cap)
    return None


def schedule_data(schedule: Schedule) -> dict[str, Raw]:
    if isinstance(schedule, Steps):
        return {"step": exact_number(schedule.step), "at": list(map(exact_number, schedule.at))}
    return {name: exact_number(amount) for name, amount in vars(schedule).items()}


def stakes_with(amounts: Mapping[str, Decimal], chips: Chips) -> BettingStructure:
    """A room's stakes, whose smallest chip in play is the largest of its own that makes each amount."""
    fitting = [value for value, _colour in chips if not any(amount % value for amount in amounts.values())]
    if not fitting:
        raise Malformed("no-chip-for-stakes", amounts=sorted({*filter(None, amounts.values())}))
    return stakes_in_chips(amounts, max(fitting))


def checked_chips(chips: list[Chip]) -> Chips:
    values = [chip.value for chip in chips]
    if twice := next((value for value in values if values.count(value) > 1), None):
        raise Malformed("chip-twice", chip=twice)
    return tuple(sorted(chips))


def _games(value: Raw) -> tuple[str, ...]:
    games = [str(game).strip().lower() for game in _list([value] if isinstance(value, str) else value, "games", 20)]
    for game in games or [""]:
        if game not in GAMES:
            raise Malformed("unknown-game", value=game, known=list(GAMES))
    return tuple(dict.fromkeys(games))


def _room_table(value: Raw, chips: Chips) -> RoomTable:
    written = with_plain_keys(value) if isinstance(value, Mapping) else {}
    games = written.pop("games", [])
    names = stakes_keys(written)
    if written.keys() - {*names}:
        check_keys(written, ("games", *names))
    given = _with_keys(written, "stakes", names)
    stakes = stakes_with({name: read_amount(given[name], name, LARGEST) for name in names}, chips)
    return RoomTable(stakes, () if games == [] else _games(games))


def _table_data(table: RoomTable) -> dict[str, Raw]:
    games = {"games": list(table.games)} if table.games else {}
    return games | {name: exact_number(amount) for name, amount in stakes_amounts(table.stakes).items()}


def _chips(value: Raw) -> Chips:
    chips = []
    for one in _list(value, "chips", MOST_CHIPS):
        given = _with_keys(one, "chips", ("value", "colour"))
        if (colour := str(given["colour"]).strip().lower().replace("gray", "grey")) not in COLOURS:
            raise Malformed("bad-setting", setting="colour", value=given["colour"], known=list(COLOURS))
        chips.append(Chip(_above_zero(given["value"], "value"), colour))
    return checked_chips(chips)


def _above_zero(value: Raw, field: str, largest: int = LARGEST) -> Decimal:
    if not (amount := read_amount(value, field, largest)):
        raise Malformed("zero-amount", field=field)
    return amount


def _table(value: Raw, field: str, keys: tuple[str, ...]) -> dict[str, Raw]:
    if not isinstance(value, Mapping):
        raise Malformed("not-a-table", field=field)
    table = with_plain_keys(value)
    check_keys(table, keys)
    return table


def _with_keys(value: Raw, field: str, keys: tuple[str, ...]) -> dict[str, Raw]:
    if not isinstance(value, Mapping) or (given := _table(value, field, keys)).keys() != set(keys):
        raise Malformed("wrong-keys", field=field, keys=", ".join(keys))
    return given


def _list(value: Raw, field: str, most: int) -> list[Raw]:
    if not isinstance(value, list):
        raise Malformed("not-a-list", field=field)
    if len(value) > most:
        raise Malformed("list-too-long", field=field, most=most)
    return value

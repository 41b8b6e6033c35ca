"""The form that describes a room, for a trainee or a class, and the page that it is on."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from wtforms.validators import Optional

from ...cardroom.chips import COLOURS, STANDARD_CHIPS, Chip, Chips
from ...cardroom.rake import Percentage, Schedule, Steps
from ...cardroom.room import Room, RoomTable
from ...drills.words.chips import COLOUR_NAMES, schedule_in_words
from ...drills.words.names import GAME_NAMES
from ...drills.words.stakes import stakes_line
from ...engine import CodedError, SpreadLimit
from ...formats.amounts import LONGEST_CURRENCY
from ...formats.room_files import (
    MOST_CHIPS,
    MOST_TABLES,
    check_structures,
    checked_chips,
    currency_from,
    fault_in,
    schedule_from,
    stakes_with,
)
from ..forms import Form, Page, Refusal
from ..forms.amounts import Amount, AmountList
from ..forms.fields import Choice, FileUpload, Games, Text, Ticks, named
from ..forms.rows import Rows
from ..forms.stakes import StakesSign
from ..request import N_, _, translator
from .visitors_room import RulebookChoice

_TABLE_PARTS = ("stakes", "ante", "bring_in", "games")
_RAKES = {"none": N_("No rake"), "percent": N_("A percentage, up to a cap"), "steps": N_("A step at set pot sizes")}
# Empty rows under those that are filled in.
_SPARE_ROWS = 2


class _Percent(Amount):
    def process_formdata(self, valuelist: list[str]) -> None:
        super().process_formdata([valuelist[0].strip().removesuffix("%")])


class RoomForm(Form):
    """A rulebook, games, a row for each table (stakes-0, ante-0…) and chip (chip-0, colour-0), and the rake."""

    edits = True
    rules = RulebookChoice()
    game = Games()
    currency = Text(N_("Currency sign"), render_kw={"maxlength": LONGEST_CURRENCY, "placeholder": "$, €, £…"})
    rake = Choice(N_("Rake"), named(_RAKES))
    percent = _Percent(N_("Per cent"))
    step = Amount(N_("Step"))
    cap = Amount(N_("Up to"))
    at = AmountList(N_("Pot sizes"), N_("One step is taken at each, such as 5 15 25 35 45."))

    def __init__(self, room: Room) -> None:
        super().__init__(rules=room.rules, game=room.games, currency=room.currency, **dict(_fields_of(room)))
        self.stored = room
        self.stored_fault = fault_in(room.rake)
        self.lists = [
            Rows(_TABLE_PARTS, range(MOST_TABLES), _table_ids(room.tables)),
            Rows(("chip", "colour"), range(MOST_CHIPS), [Amount.written(chip.value) for chip in room.chips]),
        ]

    def table_row(self, row: int) -> tuple[StakesSign, Amount, Amount, Ticks[str]]:
        sign, ante, bring_in, games = (self[f"{name}-{row}"] for name in _TABLE_PARTS)
        return sign, ante, bring_in, games

    def rows_shown(self, first_part: str) -> range:
        """The rows that begin with "stakes" or "chip" to draw: those that are filled in, and a few more."""
        names = _TABLE_PARTS if first_part == "stakes" else (first_part,)
        most = MOST_TABLES if first_part == "stakes" else MOST_CHIPS
        filled = [row for row in range(most) if any(self[f"{name}-{row}"].text for name in names)]
        return range(min(max(filled, default=-1) + 1 + _SPARE_ROWS, most))

    def room(self) -> Room:
        chips = self._chips()
        tables = tuple(dict.fromkeys(filter(None, (self._table(row, chips) for row in range(MOST_TABLES)))))
        room = Room(self.rules.data, self.game.data, tables, chips, self._payable_rake(chips), self._currency())
        try:
            check_structures(room)
        except CodedError as error:
            raise _at(self["rules"], error) from error
        return self._with_shared_tables(room.with_the_games_of_its_tables())

    def _with_shared_tables(self, room: Room) -> Room:
        """Leave a table that was for all the room's games, and still is, as it was stored."""
        shared = [table.stakes for table in self.stored.tables if not table.games]

        def as_stored(table: RoomTable) -> RoomTable:
            return RoomTable(table.stakes) if table.stakes in shared and {*table.games} == {*room.games} else table

        return replace(room, tables=tuple(map(as_stored, room.tables)))

    def _currency(self) -> str:
        """The sign that was typed: in its own box, or else with a table's stakes."""
        on_signs = (self.table_row(row)[0].currency for row in range(MOST_TABLES))
        try:
            return currency_from(self.currency.data) or next(filter(None, on_signs), "")
        except CodedError as error:
            raise _at(self.currency, error) from error

    def _payable_rake(self, chips: Chips) -> Schedule | None:
        schedule = self._schedule()
        fields = (self.step, self.cap) if isinstance(schedule, Percentage) else (self.step,)
        for field in fields if schedule else ():
            if field.data and all(field.data % chip.value for chip in chips):
                message = N_("%(field)s: the room’s chips cannot make %(amount)s.")
                raise Refusal(message, field=field.title, amount=field.data).about(field.name)
        return schedule

    def _chips(self) -> Chips:
        chips: Chips = ()
        for row in range(MOST_CHIPS):
            if (field := self[f"chip-{row}"]).data is not None:
                chip = Chip(field.above_zero(), self[f"colour-{row}"].data)
                try:
                    chips = checked_chips([*chips, chip])
                except CodedError as error:
                    raise _at(field, error) from error
        return chips or STANDARD_CHIPS

    def _table(self, row: int, chips: Chips) -> RoomTable | None:
        sign, ante, bring_in, games = self.table_row(row)
        if not (amounts := sign.amounts(ante, bring_in)):
            is_new = row >= len(self.stored.tables)
            if is_new and (games.data or ante.data is not None or bring_in.data is not None):
                raise Refusal(N_("Give this table’s stakes, such as 10/20 or 1-5.")).about(sign.name)
            return None
        if not games.data:
            raise Refusal(N_("Tick the games that are played at this table.")).about(games.name)
        try:
            return RoomTable(stakes_with(amounts, chips), games.data)
        except CodedError as error:
            raise _at(sign, error) from error

    def _schedule(self) -> Schedule | None:
        if self.rake.data == "none":
            return None
        field = self.percent if self.rake.data == "percent" else self.at
        try:
            if field is self.percent:
                given: dict[str, object] = {"percent": self.percent.above_zero(), "cap": self.cap.above_zero()}
            else:
                given = {"at": self.at.amounts()}
            schedule = schedule_from(given | {"step": self.step.above_zero()})
        except CodedError as error:
            raise _at(field, error) from error
        if fault := fault_in(schedule):
            raise _at(self.step, fault)
        return schedule


for _row in range(MOST_TABLES):
    setattr(RoomForm, f"stakes-{_row}", StakesSign())
    setattr(RoomForm, f"ante-{_row}", Amount(N_("Ante")))
    setattr(RoomForm, f"bring_in-{_row}", Amount(N_("Bring-in")))
    setattr(RoomForm, f"games-{_row}", Ticks(N_("Games"), named(GAME_NAMES), default=()))
for _row in range(MOST_CHIPS):
    setattr(RoomForm, f"chip-{_row}", Amount(N_("Value")))
    # A row that was not on the page sends no colour.
    _colour = Choice(N_("Colour"), named(COLOUR_NAMES), default=COLOURS[0], validators=[Optional()])
    setattr(RoomForm, f"colour-{_row}", _colour)


class RoomFileForm(Form):
    file = FileUpload(N_("TOML file"), required=True)


def ran_out_of_rows(before: Room, after: Room) -> bool:
    """Whether a change filled in the last table or chip row on the page."""
    return max(len(after.tables) - len(before.tables), len(after.chips) - len(before.chips)) >= _SPARE_ROWS


def render_room(template: str, room: Room, **extra: object) -> Page:
    return Page(
        template,
        room=room,
        form=RoomForm(room),
        uploading=RoomFileForm(),
        tables=[_table_line(table, room) for table in room.tables],
        schedule=room.rake and schedule_in_words(room.rake, translator(), room.currency_shown),
        **extra,
    )


def _table_line(table: RoomTable, room: Room) -> str:
    games = translator().all_of(_(GAME_NAMES[game]) for game in table.games or room.games)
    stakes = stakes_line(table.stakes.in_currency(room.currency_shown), translator())
    return _("%(games)s: %(stakes)s", games=games, stakes=stakes)


def _fields_of(room: Room) -> Iterator[tuple[str, object]]:
    for row, (stakes, games) in enumerate(room.tables):
        yield f"stakes-{row}", StakesSign.written(stakes)
        yield f"ante-{row}", stakes.worth(stakes.ante)
        yield f"bring_in-{row}", None if isinstance(stakes, SpreadLimit) else stakes.worth(stakes.bring_in)
        yield f"games-{row}", games or room.games
    for row, (value, colour) in enumerate(room.chips):
        yield from ((f"chip-{row}", value), (f"colour-{row}", colour))
    rake = room.rake
    yield from (("rake", "none"), ("step", rake.step if rake else Decimal(1)))
    if isinstance(rake, Percentage):
        yield from (("rake", "percent"), ("percent", rake.percent), ("cap", rake.cap))
    if isinstance(rake, Steps):
        yield from (("rake", "steps"), ("at", " ".join(map(Amount.written, rake.at))))


def _table_ids(tables: Sequence[RoomTable]) -> list[str]:
    """Each table's row id: its sign, and where two have the same sign, its ante, bring-in and games too."""
    signs = [StakesSign.written(table.stakes) for table in tables]
    return [
        sign if signs.count(sign) == 1 else f"{sign} {stakes.ante} {stakes.bring_in} {','.join(games)}"
        for sign, (stakes, games) in zip(signs, tables, strict=True)
    ]


def _at(field: Amount | Text, error: CodedError) -> Refusal:
    return Refusal(N_("%(cause)s"), cause=error).about(field.name)

"""The form that describes a room, for a trainee or a class, and the page that it is on."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from wtforms.validators import Optional

from ...cardroom.chips import COLOURS, STANDARD_CHIPS, Chip, Chips
from ...cardroom.rake import Percentage, Schedule, Steps
from ...cardroom.room import Room
from ...drills.words.chips import COLOUR_NAMES, schedule_in_words
from ...drills.words.narration import stakes_line
from ...engine import BettingStructure, CodedError
from ...formats.amounts import STAKES, stakes_data
from ...formats.room_files import MOST_CHIPS, MOST_STAKES, checked_chips, fault_in, schedule_from, stakes_with
from ..forms import Form, Page, Refusal
from ..forms.amounts import Amount, AmountList
from ..forms.fields import Choice, FileUpload, Games, named
from ..forms.rows import Rows
from ..request import N_, translator
from .visitors_room import RulebookChoice

_STAKE_LABELS = dict(zip(STAKES, (N_("Ante"), N_("Bring-in"), N_("Small bet"), N_("Big bet")), strict=True))
_RAKES = {"none": N_("No rake"), "percent": N_("A percentage, up to a cap"), "steps": N_("A step at set pot sizes")}
# Empty rows under those that are filled in.
_SPARE_ROWS = 2


class _Percent(Amount):
    def process_formdata(self, valuelist: list[str]) -> None:
        super().process_formdata([valuelist[0].strip().removesuffix("%")])


class RoomForm(Form):
    """A rulebook, games, a row for each stake (ante-0, bring_in-0…) and chip (chip-0, colour-0), and the rake."""

    edits = True
    rules = RulebookChoice()
    game = Games()
    rake = Choice(N_("Rake"), named(_RAKES))
    percent = _Percent(N_("Per cent"))
    step = Amount(N_("Step"))
    cap = Amount(N_("Up to"))
    at = AmountList(N_("Pot sizes"), N_("One step is taken at each, such as 5 15 25 35 45."))

    def __init__(self, room: Room) -> None:
        super().__init__(rules=room.rules, game=room.games, **dict(_fields_of(room)))
        self.stored_fault = fault_in(room.rake)
        self.lists = [
            Rows(STAKES, range(MOST_STAKES), _stakes_ids(room.stakes), needed=len(STAKES)),
            Rows(("chip", "colour"), range(MOST_CHIPS), [Amount.written(chip.value) for chip in room.chips]),
        ]

    def stake_row(self, row: int) -> list[Amount]:
        return [self[f"{name}-{row}"] for name in STAKES]

    def rows_shown(self, parts: str) -> range:
        """The rows of "stakes" or "chips" to draw: those that are filled in, and a few more."""
        names = STAKES if parts == "stakes" else ("chip",)
        most = MOST_STAKES if parts == "stakes" else MOST_CHIPS
        filled = [row for row in range(most) if any(self[f"{name}-{row}"].text for name in names)]
        return range(min(max(filled, default=-1) + 1 + _SPARE_ROWS, most))

    def room(self) -> Room:
        chips = self._chips()
        stakes = filter(None, (self._stakes(row, chips) for row in range(MOST_STAKES)))
        return Room(self.rules.data, self.game.data, tuple(dict.fromkeys(stakes)), chips, self._payable_rake(chips))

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

    def _stakes(self, row: int, chips: Chips) -> BettingStructure | None:
        ante, *bets = self.stake_row(row)
        if all(field.data is None for field in (ante, *bets)):
            return None
        try:
            amounts = (ante.data or Decimal(0), *map(Amount.above_zero, bets))
            return stakes_with(dict(zip(STAKES, amounts, strict=True)), chips)
        except CodedError as error:
            raise _at(ante, error) from error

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


for _row in range(MOST_STAKES):
    for _name, _label in _STAKE_LABELS.items():
        setattr(RoomForm, f"{_name}-{_row}", Amount(_label))
for _row in range(MOST_CHIPS):
    setattr(RoomForm, f"chip-{_row}", Amount(N_("Value")))
    # A row that was not on the page sends no colour.
    _colour = Choice(N_("Colour"), named(COLOUR_NAMES), default=COLOURS[0], validators=[Optional()])
    setattr(RoomForm, f"colour-{_row}", _colour)


class RoomFileForm(Form):
    file = FileUpload(N_("TOML file"), required=True)


def ran_out_of_rows(before: Room, after: Room) -> bool:
    """Whether a change filled in the last stake or chip row on the page."""
    return max(len(after.stakes) - len(before.stakes), len(after.chips) - len(before.chips)) >= _SPARE_ROWS


def render_room(template: str, room: Room, **extra: object) -> Page:
    return Page(
        template,
        room=room,
        form=RoomForm(room),
        uploading=RoomFileForm(),
        spread=[stakes_line(stakes, translator()) for stakes in room.stakes],
        schedule=room.rake and schedule_in_words(room.rake, translator()),
        **extra,
    )


def _fields_of(room: Room) -> Iterator[tuple[str, object]]:
    for row, stakes in enumerate(room.stakes):
        yield from ((f"{name}-{row}", Decimal(str(stakes_data(stakes)[name]))) for name in STAKES)
    for row, (value, colour) in enumerate(room.chips):
        yield from ((f"chip-{row}", value), (f"colour-{row}", colour))
    rake = room.rake
    yield from (("rake", "none"), ("step", rake.step if rake else Decimal(1)))
    if isinstance(rake, Percentage):
        yield from (("rake", "percent"), ("percent", rake.percent), ("cap", rake.cap))
    if isinstance(rake, Steps):
        yield from (("rake", "steps"), ("at", " ".join(map(Amount.written, rake.at))))


def _stakes_ids(spread: Sequence[BettingStructure]) -> list[str]:
    """A table is known by its bets; or, where two have the same, by all its amounts."""
    amounts = [[str(stakes_data(stakes)[name]) for name in STAKES] for stakes in spread]
    bets = [one[-2:] for one in amounts]
    return ["/".join(one if bets.count(one[-2:]) > 1 else one[-2:]) for one in amounts]


def _at(field: Amount | AmountList, error: CodedError) -> Refusal:
    return Refusal(N_("%(cause)s"), cause=error).about(field.name)

"""WTForms' fields, which parse and validate, with labels and refusals in the page's language.

Labels and notes are marked messages. `templates/core/forms.html` draws the fields.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, tzinfo
from typing import Any, Generic, TypeVar

import wtforms
from wtforms.form import BaseForm
from wtforms.validators import DateRange, InputRequired, NumberRange, Optional, StopValidation
from wtforms.widgets import TextInput

from ...cardroom.room import Room
from ...drills.words.names import GAME_NAMES
from ...errors import Refusal
from ..request import N_, _

Chosen = TypeVar("Chosen")
Offered = TypeVar("Offered", covariant=True)


class Worded(wtforms.Field):
    """A field in the page's language. Its errors are refusals."""

    errors: Sequence[Any]
    # Said in place of WTForms' errors, which name neither the field nor what was typed.
    if_invalid: str
    # For the placeholders of its label, its note and `if_invalid`.
    values: Mapping[str, object] = {}

    def __init__(self, label: str = "", note: str = "", *, required: bool = False, **others: Any) -> None:
        super().__init__(label, description=note, **others)
        self.flags.required = required

    @property
    def title(self) -> str:
        return _(str(self.label.text), **self.values)

    @property
    def note(self) -> str:
        return _(str(self.description), **self.values) if self.description else ""

    @property
    def texts(self) -> list[str]:
        """What to show in it: what was sent, or else its value."""
        return [self._value()] if self.raw_data is None else self.raw_data  # type: ignore[attr-defined]

    @property
    def text(self) -> str:
        return next(iter(self.texts), "")

    def refusal(self) -> Refusal:
        return Refusal(self.if_invalid, field=self.title, value=self.text.strip(), **self.values)

    def post_validate(self, form: BaseForm, validation_stopped: bool) -> None:
        if self.errors and isinstance(self.errors[0], str):
            self.errors = [self.refusal()]


class Text(Worded, wtforms.StringField):
    data: str


class Lines(Text, wtforms.TextAreaField):
    pass


class Password(Text, wtforms.PasswordField):
    def __init__(self, label: str, note: str = "", **others: Any) -> None:
        others.setdefault("render_kw", {"autocomplete": "current-password"})
        super().__init__(label, note, required=True, **others)


class OptionalNumber(Worded, wtforms.IntegerField):
    if_invalid = N_("%(field)s: “%(value)s” is not a whole number from %(least)s to %(most)s.")

    def __init__(self, label: str, least: int, most: int, note: str = "", **others: Any) -> None:
        super().__init__(label, note, **others)
        self.limit_to(least, most)

    def limit_to(self, least: int, most: int) -> None:
        presence = InputRequired() if self.flags.required else Optional()
        self.validators = [presence, _fits_a_float, NumberRange(least, most)]
        self.values = {"least": least, "most": most}
        self.flags.min = least
        self.flags.max = most


class Number(OptionalNumber):
    data: int

    def __init__(self, *arguments: Any, **others: Any) -> None:
        super().__init__(*arguments, required=True, **others)


def _fits_a_float(_form: BaseForm, field: wtforms.IntegerField) -> None:
    """Stop a number of hundreds of digits, on which `NumberRange` overflows."""
    if field.data and abs(field.data) > 1e300:
        raise StopValidation("Too large.")


class Seconds(Worded, wtforms.FloatField):
    if_invalid = N_("%(field)s: “%(value)s” is not a number of seconds under 1,000.")
    validators = (Optional(), NumberRange(0, 999.99))
    widget = TextInput()

    def _value(self) -> str:
        return f"{self.data:g}"

    def process_formdata(self, valuelist: list[str]) -> None:
        super().process_formdata([text.replace(",", ".") for text in valuelist])


class DateAndTime(Worded, wtforms.DateTimeLocalField):
    """A date and time, typed in the zone `tz` and read into UTC."""

    if_invalid = N_("%(field)s: “%(value)s” is not a date and time such as 2030-03-25 14:30.")
    tz: tzinfo

    def __init__(self, label: str, note: str, **others: Any) -> None:
        formats = ["%Y-%m-%dT%H:%M", "%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M:%S"]
        super().__init__(label, note, format=formats, **others)
        self.validators = [Optional(), DateRange(datetime(2000, 1, 1, tzinfo=UTC), datetime(3000, 1, 1, tzinfo=UTC))]

    def post_validate(self, form: BaseForm, validation_stopped: bool) -> None:
        super().post_validate(form, validation_stopped)
        # Arithmetic in a local zone skips or repeats an hour when the clocks change.
        if self.data and not self.errors:
            self.data = self.data.astimezone(UTC)


class Day(Worded, wtforms.DateField):
    if_invalid = N_("%(field)s: “%(value)s” is not a date such as 2030-03-25.")
    validators = (Optional(), DateRange(date(2000, 1, 1), date(2999, 12, 31)))


class Hour(Worded, wtforms.TimeField):
    if_invalid = N_("%(field)s: “%(value)s” is not a time such as 14:30.")
    validators = (Optional(),)


class FileUpload(Worded, wtforms.FileField):
    data: bytes | None
    filename = ""

    def process_formdata(self, valuelist: list[Any]) -> None:
        if upload := valuelist[0]:
            self.filename = upload.filename
            self.data = upload.read()
        elif self.flags.required:
            raise ValueError(Refusal(N_("Choose a file first.")))


@dataclass(frozen=True)
class Option(Generic[Offered]):
    """One choice, with its label and note ready to show."""

    value: Offered
    label: str
    note: str = ""


Options = Mapping[str, Option[Chosen]]


def named(names: Mapping[str, str]) -> Callable[[], Options[str]]:
    """Options from ids and their marked names."""
    return lambda: {key: Option(key, _(name)) for key, name in names.items()}


def plain(values: Iterable[Chosen]) -> Options[Chosen]:
    """Options that are their own labels."""
    return {str(value): Option(value, str(value)) for value in values}


class _Offering(Worded, Generic[Chosen]):
    """A select field that coerces each key sent to its option's value, which may be any object."""

    def __init__(self, label: str, options: Callable[[], Options[Chosen]] = dict, note: str = "", **others: Any):
        """A form whose options depend on more than the visitor sets `options` itself."""
        super().__init__(label, note, coerce=self._value_of, validate_choice=False, **others)
        self.options = options()

    def process_data(self, value: Any) -> None:
        self.data = value

    def refusal(self) -> Refusal:
        unknown = next(key.strip() for key in self.texts if key.strip() not in self.options)
        if not unknown:
            return Refusal(N_("%(field)s: choose one."), field=self.title)
        return Refusal(N_("%(field)s: “%(value)s” is not one of the choices."), field=self.title, value=unknown)

    def _value_of(self, key: str) -> Chosen:
        if key.strip() not in self.options:
            raise ValueError(key)
        return self.options[key.strip()].value


class Choice(_Offering[Chosen], wtforms.SelectField):
    data: Chosen

    def _value(self) -> str:
        return next((key for key, option in self.options.items() if option.value == self.data), "")


class Ticks(_Offering[Chosen], wtforms.SelectMultipleField):
    data: tuple[Chosen, ...]  # type: ignore[assignment]

    @property
    def texts(self) -> list[str]:
        if self.raw_data is not None:
            return self.raw_data
        return [key for key, option in self.options.items() if option.value in (self.data or ())]

    def process_formdata(self, valuelist: list[str]) -> None:
        super().process_formdata(valuelist)
        self.data = tuple(dict.fromkeys(self.data))


class Games(Ticks[str]):
    def __init__(self, **others: Any) -> None:
        super().__init__(N_("Games"), named(GAME_NAMES), validators=[InputRequired()], **others)

    def keep_to(self, room: Room) -> None:
        """Offer only the games that a room's tables spread, if they name them."""
        if room.tables:
            spread = [game for game in self.options if any(table.spreads(game) for table in room.tables)]
            self.options = {game: option for game, option in self.options.items() if game in (*spread, *room.games)}

    def refusal(self) -> Refusal:
        return super().refusal() if self.texts else Refusal(N_("Choose at least one game."))

"""The kinds of form field. Each reads its text into a typed value, or refuses it in words that name the field.

Labels and notes are marked messages. `templates/core/forms.html` draws a field by its `control`.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from decimal import Decimal
from typing import Generic, TypeVar
from zoneinfo import ZoneInfo

from werkzeug.datastructures import FileStorage
from wtforms import Field, ValidationError
from wtforms.form import BaseForm

from ...drills.answers.chips import plain_digits
from ...drills.words.errors import explain_error
from ...engine.errors import CodedError
from ...errors import Refusal
from ...formats.amounts import LARGEST, read_amount
from ...formats.text import Malformed
from ...i18n import N_
from ..request.language import translator

Value = TypeVar("Value")
Chosen = TypeVar("Chosen")
Offered = TypeVar("Offered", covariant=True)

SPACED_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:\s\d{3})+(?:[,.]\d+)?")


class TypedField(Field, Generic[Value]):
    data: Value
    control = "text"
    # For the placeholders of its label and note.
    values: Mapping[str, object] = {}

    def __init__(self, label: str = "", note: str = "", *, required: bool = False, **others: object) -> None:
        """`others` are WTForms' own, such as `default` and `render_kw`."""
        super().__init__(label, description=note, **others)  # type: ignore[arg-type]
        self.required = required
        self.attributes: dict[str, object] = dict(self.render_kw or {})

    @property
    def title(self) -> str:
        return translator()(str(self.label.text), **self.values)

    @property
    def note(self) -> str:
        return translator()(str(self.description), **self.values) if self.description else ""

    @property
    def texts(self) -> list[str]:
        """What to show in it: what was sent, or else its value."""
        return self.write(self.data) if self.raw_data is None else self.raw_data

    @property
    def text(self) -> str:
        return next(iter(self.texts), "")

    def write(self, value: Value) -> list[str]:
        return ["" if value is None else str(value)]

    def read(self) -> Value:
        raise NotImplementedError

    def process_formdata(self, valuelist: list[str]) -> None:
        """Wait for `pre_validate`, so that a field can be left at the value that it was given."""

    def pre_validate(self, form: BaseForm) -> None:
        try:
            self.data = self.read()
        except (Refusal, CodedError) as refusal:
            self.refusal = refusal
            raise ValidationError(explain_error(refusal, translator())) from refusal


class Text(TypedField[str]):
    def read(self) -> str:
        return self.text


class Lines(Text):
    control = "textarea"


class Password(Text):
    control = "password"


class OptionalNumber(TypedField[int | None]):
    control = "number"

    def __init__(self, label: str, least: int, most: int, note: str = "", **others: object) -> None:
        super().__init__(label, note, **others)  # type: ignore[arg-type]
        self.least, self.most = least, most
        self.attributes |= {"min": least, "max": most}

    def read(self) -> int | None:
        if not (text := self.text.strip()) and not self.required:
            return None
        if not (text.isascii() and text.isdigit() and len(text) < 10 and self.least <= int(text) <= self.most):
            message = N_("%(field)s: “%(value)s” is not a whole number from %(least)s to %(most)s.")
            raise Refusal(message, field=self.title, value=text, least=self.least, most=self.most)
        return int(text)


class Number(OptionalNumber):
    data: int

    def __init__(self, label: str, least: int, most: int, note: str = "", **others: object) -> None:
        super().__init__(label, least, most, note, required=True, **others)


class Seconds(TypedField[float | None]):
    def write(self, value: float | None) -> list[str]:
        return [f"{value:g}"]

    def read(self) -> float | None:
        text = self.text.strip().replace(",", ".")
        if text and not re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,2})?", text):
            message = N_("%(field)s: “%(value)s” is not a number of seconds under 1,000.")
            raise Refusal(message, field=self.title, value=text)
        return float(text) if text else None


class Amount(TypedField[Decimal | None]):
    def __init__(self, label: str, **others: object) -> None:
        super().__init__(label, **others)  # type: ignore[arg-type]
        self.attributes |= {"inputmode": "decimal"}

    def write(self, value: Decimal | None) -> list[str]:
        return ["" if value is None else self.written(value)]

    @staticmethod
    def written(value: Decimal) -> str:
        # Cents are written in full, as on the table, and three decimals would be read back as thousands.
        plain = f"{value.normalize():f}"
        return plain + "0" * (len(plain.partition(".")[2]) % 2)

    def read(self) -> Decimal | None:
        text = self.text.strip()[:200]
        # A space within an amount can only part its thousands.
        spaced = re.search(r"\d[,;.]?\s+\d", text) and not SPACED_THOUSANDS.fullmatch(text.strip("$€£").strip())
        if spaced or re.fullmatch(r"[^/-]*\d\W*[/-]\W*\d[^/-]*", text):
            message = N_("%(field)s: “%(value)s” is two amounts. Type one in each box.")
            raise Refusal(message, field=self.title, value=text)
        try:
            return read_amount(plain_digits(text), self.title, LARGEST) if text else None
        except Malformed as error:
            raise Malformed(error.code, **{**error.data, "value": text}) from error


class Moment(TypedField[datetime | None]):
    control = "datetime-local"
    zone = "UTC"

    def write(self, value: datetime | None) -> list[str]:
        return [value.astimezone(ZoneInfo(self.zone)).strftime("%Y-%m-%dT%H:%M") if value else ""]

    def read(self) -> datetime | None:
        if not (text := self.text.strip()):
            return None
        try:
            moment = datetime.fromisoformat(text)
        except ValueError:
            moment = None
        if moment is None or not 2000 <= moment.year < 3000:
            message = N_("%(field)s: “%(value)s” is not a date and time such as 2030-03-25 14:30.")
            raise Refusal(message, field=self.title, value=text)
        # In UTC at once: arithmetic in a local zone skips or repeats an hour when the clocks change.
        return moment.replace(tzinfo=moment.tzinfo or ZoneInfo(self.zone)).astimezone(UTC)


class Day(TypedField[date | None]):
    control = "date"

    def read(self) -> date | None:
        if not (text := self.text.strip()):
            return None
        with suppress(ValueError):
            if 2000 <= (day := date.fromisoformat(text)).year < 3000:
                return day
        raise Refusal(N_("%(field)s: “%(value)s” is not a date such as 2030-03-25."), field=self.title, value=text)


class Hour(TypedField[time | None]):
    control = "time"

    def write(self, value: time | None) -> list[str]:
        return [value.strftime("%H:%M") if value else ""]

    def read(self) -> time | None:
        if not (text := self.text.strip()):
            return None
        with suppress(ValueError):
            return time.fromisoformat(text.zfill(5)).replace(tzinfo=None)
        raise Refusal(N_("%(field)s: “%(value)s” is not a time such as 14:30."), field=self.title, value=text)


class Upload(TypedField[bytes | None]):
    control = "file"
    filename = ""

    def read(self) -> bytes | None:
        upload = next((one for one in self.raw_data or () if isinstance(one, FileStorage) and one.filename), None)
        if upload is None and self.required:
            raise Refusal(N_("Choose a file first."))
        self.filename = (upload and upload.filename) or ""
        return upload.stream.read() if upload else None


@dataclass(frozen=True)
class Option(Generic[Offered]):
    """One choice, with its label and note ready to show."""

    value: Offered
    label: str
    note: str = ""


Options = Mapping[str, Option[Chosen]]


def named(names: Mapping[str, str]) -> Callable[[], Options[str]]:
    """Options from ids and their marked names."""
    return lambda: {key: Option(key, translator()(name)) for key, name in names.items()}


def plain(values: Iterable[Chosen]) -> Options[Chosen]:
    """Options that are their own labels."""
    return {str(value): Option(value, str(value)) for value in values}


class _Choosing(TypedField[Value], Generic[Value, Chosen]):
    def __init__(
        self, label: str, options: Callable[[], Options[Chosen]] = dict, note: str = "", **others: object
    ) -> None:
        """A form whose options depend on more than the visitor sets `options` itself."""
        super().__init__(label, note, **others)  # type: ignore[arg-type]
        self.options = options()

    def key_of(self, value: Chosen) -> str:
        return next((key for key, option in self.options.items() if option.value == value), "")

    def value_of(self, key: str) -> Chosen:
        if not key.strip() and "" not in self.options:
            raise Refusal(N_("%(field)s: choose one."), field=self.title)
        if key.strip() not in self.options:
            raise Refusal(N_("%(field)s: “%(value)s” is not one of the choices."), field=self.title, value=key.strip())
        return self.options[key.strip()].value


class Choice(_Choosing[Chosen, Chosen]):
    control = "select"

    def write(self, value: Chosen) -> list[str]:
        return [self.key_of(value)]

    def read(self) -> Chosen:
        return self.value_of(self.text)


class Tiles(Choice[Chosen]):
    control = "radio"


class Ticks(_Choosing[tuple[Chosen, ...], Chosen]):
    control = "checkbox"

    def write(self, value: tuple[Chosen, ...]) -> list[str]:
        return [key for key, option in self.options.items() if option.value in (value or ())]

    def read(self) -> tuple[Chosen, ...]:
        return tuple(map(self.value_of, dict.fromkeys(self.texts)))

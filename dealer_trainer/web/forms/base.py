"""The base of every form: reading what was sent, and showing it again with each refusal at its field."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

import wtforms
from flask import request
from werkzeug.datastructures import CombinedMultiDict, MultiDict

from ...drills.words.errors import explain_error
from ...engine import CodedError
from ...errors import Refusal
from ..request import N_, translator
from .fields import Choice, FileUpload, Number, Ticks, plain
from .rows import Rows, Texts, merged_ticks

_REMOVED_MEANWHILE = N_(
    "This row has been removed or replaced since the page was opened. Save again to add it back, or empty it first."
)


@dataclass(frozen=True)
class Refused:
    """Why a page is shown again: the refusal, and the class of the form that was sent, if any."""

    cause: Refusal | CodedError
    form: type | tuple[()] = ()

    @property
    def message(self) -> str:
        return explain_error(self.cause, translator())

    @property
    def field(self) -> str:
        return (isinstance(self.cause, Refusal) and self.cause.field) or ""


class Form(wtforms.Form):
    # A form that edits something stored also sends what it showed. Only what was changed on the page is then applied
    # to today's values, so a page left open cannot undo a newer change.
    edits = False
    lists: Sequence[Rows] = ()
    was_sent = False
    # The stubs know only WTForms' plain field.
    __getitem__: Any
    __iter__: Any

    def __init__(self, **values: Any) -> None:
        super().__init__(data=values)

    @property
    def was(self) -> str:
        """What its fields held before they were edited."""
        return json.dumps(self._before if self.was_sent else self._texts())

    def read(self) -> Self:
        """Take in what was sent, and return the form with its values. Raises its first field's refusal, if any."""
        self.was_sent = True
        self._before = self._shown_before()
        today = self._texts() if self._before else {}
        typed = CombinedMultiDict([request.form, request.args])
        for field in self:
            field.raw_data = (request.files if isinstance(field, FileUpload) else typed).getlist(field.name)
        orphans = self._catch_up(today) if self._before else []
        for field in self:
            if self._before.get(field.name) != field.raw_data:
                # A field that is left out is an empty one.
                sent = field.raw_data if isinstance(field, Ticks) else field.raw_data or [""]
                field.process(MultiDict({field.name: sent}), field.data)
                field.validate(self)
        for name in orphans:
            self[name].errors = [Refusal(_REMOVED_MEANWHILE)]
        for field in self:
            if field.errors:
                raise field.errors[0]
        return self

    def shown(self, refused: Refused | None) -> Self:
        """Return this form to show. If it is the one refused, it has what was typed, and the refusal at its field."""
        if refused and isinstance(self, refused.form):
            with suppress(Refusal, CodedError):
                self.read()
            if refused.field in self:
                self[refused.field].errors = [refused.cause]
        return self

    def _texts(self) -> dict[str, list[str]]:
        return {field.name: field.texts for field in self} | {rows.key: rows.ids for rows in self.lists}

    def _catch_up(self, today: Texts) -> list[str]:
        """Redo the page's edits to rows and ticks on today's. Returns a field of each edited row that is gone."""
        sent = self._texts()
        merged = [rows.merge(today, self._before, sent) for rows in self.lists]
        texts = {name: typed for one in merged for name, typed in one.texts.items()}
        for field in self:
            if isinstance(field, Ticks) and (name := field.name) in self._before and name not in texts:
                texts[name] = merged_ticks(today[name], self._before[name], sent[name], list(field.options))
        for name, typed in texts.items():
            self[name].raw_data = typed
            self._before[name] = today[name]
        self._before |= {rows.key: rows.ids for rows in self.lists}
        return [name for one in merged for name in one.orphans]

    def _shown_before(self) -> dict[str, list[str]]:
        try:
            was = json.loads(request.form.get("was", "")) if self.edits else {}
        except (ValueError, RecursionError):
            return {}
        listed = was.items() if isinstance(was, dict) else ()
        return {name: list(map(str, texts)) for name, texts in listed if isinstance(texts, list)}


def read_choice(name: str, label: str, choices: Iterable[str]) -> str:
    """Return the choice that was sent alone under this name, as by a button."""
    return str(_read_alone(name, Choice(label, lambda: plain(choices))))


def read_number(name: str, label: str, most: int) -> int:
    """Return the number from 1 to `most` that was sent alone under this name."""
    return int(_read_alone(name, Number(label, 1, most)))


def _read_alone(name: str, field: object) -> Any:
    form = type("OneField", (Form,), {name: field})
    return form().read()[name].data

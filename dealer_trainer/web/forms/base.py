"""The base of every form: reading what was sent, and showing it again with each error at its field."""

import json
from collections.abc import Iterable, Sequence
from typing import Self

from flask import g, request
from flask_wtf import FlaskForm
from werkzeug.datastructures import CombinedMultiDict

from ...drills.words.names import GAME_NAMES
from ...engine.errors import CodedError
from ...errors import Refusal
from ...i18n import N_
from ..request.language import translator
from .fields import Ticks, Upload, named
from .rows import Rows, Texts

_REMOVED_MEANWHILE = N_(
    "This row has been removed or replaced since the page was opened. Save again to add it back, or empty it first."
)


class Form(FlaskForm):  # type: ignore[misc]
    # A form that edits something stored also sends what it showed. Only what was changed on the page is then applied
    # to today's values, so a page left open cannot undo a newer change.
    edits = False
    # Tells apart forms of one class on one page.
    key: object = None
    lists: Sequence[Rows] = ()

    class Meta:
        # CSRFProtect checks every POST.
        csrf = False

    def __init__(self, **values: object) -> None:
        super().__init__(formdata=None, data=values)

    @property
    def was(self) -> str:
        """What its fields held before they were edited."""
        return json.dumps(self._before if self.was_sent else self._texts())

    def read(self) -> Self:
        """Take in what was sent, and return the form with its values. Raises its first field's refusal, if any."""
        sent, g.sent_form = CombinedMultiDict([request.form, request.args]), self
        self._before = self._shown_before()
        today = self._texts() if self._before else {}
        for field in self:
            field.raw_data = (request.files if isinstance(field, Upload) else sent).getlist(field.name)
            field.errors = []
        orphans = self._catch_up(today) if self._before else []
        for field in self:
            if self._before.get(field.name) != field.raw_data:
                field.validate(self)
        for name in orphans:
            self[name].refusal = Refusal(_REMOVED_MEANWHILE)
            self[name].errors = [translator()(_REMOVED_MEANWHILE)]
        if first := next((field.refusal for field in self if field.errors), None):
            raise first
        return self

    def shown(self) -> Self:
        """This form to show; or, after it was refused, as it was sent."""
        sent: Self | None = g.get("sent_form")
        return sent if sent and type(sent) is type(self) and sent.key == self.key else self

    @property
    def was_sent(self) -> bool:
        return self is g.get("sent_form")

    def _texts(self) -> dict[str, list[str]]:
        return {field.name: field.texts for field in self} | {rows.key: rows.ids for rows in self.lists}

    def _catch_up(self, today: Texts) -> list[str]:
        """Redo the page's edits to rows and ticks on today's. Returns a field of each edited row that is gone."""
        sent = self._texts()
        merged = [rows.merge(today, self._before, sent) for rows in self.lists]
        texts = {name: typed for one in merged for name, typed in one.texts.items()}
        for name in (field.name for field in self if isinstance(field, Ticks) and field.name in self._before):
            toggled = {*self._before[name]} ^ {*sent[name]}
            ticked = [key for key in today[name] if key not in toggled] + [key for key in sent[name] if key in toggled]
            texts[name] = today[name] if {*ticked} == {*today[name]} else _in_order_of(self[name].options, ticked)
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


def _in_order_of(options: Iterable[str], keys: Iterable[str]) -> list[str]:
    places = {key: place for place, key in enumerate(options)}
    return sorted(keys, key=lambda key: places.get(key, len(places)))


def show_at_field(refusal: Refusal | CodedError, message: str) -> None:
    """Put a use case's refusal at the field that it is about, if the form that was sent has one."""
    form = g.get("sent_form")
    if form and isinstance(refusal, Refusal) and refusal.field in form:
        form[refusal.field].errors = [message]


class Games(Ticks[str]):
    def __init__(self, **others: object) -> None:
        super().__init__(N_("Games"), named(GAME_NAMES), "", **others)

    def read(self) -> tuple[str, ...]:
        if not self.texts:
            raise Refusal(N_("Choose at least one game."))
        return super().read()

"""The base of every form: reading what was sent, and showing it again with each error at its field."""

import json
from typing import Self

from flask import g, request
from flask_wtf import FlaskForm
from werkzeug.datastructures import CombinedMultiDict

from ...drills.words.names import GAME_NAMES
from ...engine.errors import CodedError
from ...errors import Refusal
from ...i18n import N_
from .fields import Ticks, Upload, named


class Form(FlaskForm):  # type: ignore[misc]
    # A form that edits something stored also sends what it showed. A field left as it was shown then keeps today's
    # value, so a page left open cannot undo a newer change.
    edits = False
    # Tells apart forms of one class on one page.
    key: object = None

    class Meta:
        # CSRFProtect checks every POST.
        csrf = False

    def __init__(self, **values: object) -> None:
        super().__init__(formdata=None, data=values)

    @property
    def was(self) -> str:
        """What its fields held when it was first shown."""
        if self.was_sent:
            return request.form.get("was", "")
        return json.dumps({field.name: field.texts for field in self})

    def read(self) -> Self:
        """Take in what was sent, and return the form with its values. Raises its first field's refusal, if any."""
        sent, g.sent_form = CombinedMultiDict([request.form, request.args]), self
        was = self._shown_before()
        for field in self:
            field.raw_data, field.errors = (
                (request.files if isinstance(field, Upload) else sent).getlist(field.name),
                [],
            )
            if was.get(field.name) != field.raw_data:
                field.validate(self)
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

    def _shown_before(self) -> dict[str, object]:
        try:
            was = json.loads(request.form.get("was", "")) if self.edits else {}
        except (ValueError, RecursionError):
            return {}
        return was if isinstance(was, dict) else {}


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

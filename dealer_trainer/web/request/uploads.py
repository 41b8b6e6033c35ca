"""How much each address may be sent, and slowing down whoever keeps sending files that are refused."""

from dataclasses import dataclass

from flask import Flask, Response, request

from ...errors import Refusal
from ...formats.quiz import MOST_QUIZ_BYTES
from ...formats.room_files import MOST_ROOM_FILE_BYTES
from ...formats.roster import MOST_WORKBOOK_BYTES
from ...i18n import N_
from ...school.accounts.throttle import REFUSED_UPLOADS
from ...school.sets.set_files import MOST_SET_FILE_BYTES
from ...school.storage.transactions import transaction
from .context import db, network_address, visitor

# A form with no file.
MOST_FORM_BYTES = 1_000_000
# Some 700 hands, of which the desk lists 200.
MOST_HANDS_BYTES = 500_000
# The tokens and the headers that travel with a file.
_WRAPPING = 4000


@dataclass(frozen=True)
class Kind:
    most_bytes: int
    # A marked message, with a place for the `kilobytes` or the `megabytes`.
    too_large: str
    # Whether it is, or may hold, a file to be parsed.
    is_upload: bool = True

    def refusal(self) -> Refusal:
        return Refusal(self.too_large, kilobytes=self.most_bytes // 1000, megabytes=self.most_bytes // 1_000_000)


_FORM = Kind(MOST_FORM_BYTES, N_("What was sent is too large. The limit here is %(megabytes)s MB."), is_upload=False)
_ROOM = Kind(MOST_ROOM_FILE_BYTES, N_("This is too large for a room or rulebook file. The limit is %(kilobytes)s KB."))
_HANDS = Kind(MOST_HANDS_BYTES, N_("The desk takes up to %(kilobytes)s KB of hands at once. Send them in parts."))
_ROSTER = Kind(MOST_WORKBOOK_BYTES, N_("This is too large for a roster. The limit is %(megabytes)s MB."))
_QUIZ = Kind(MOST_QUIZ_BYTES, N_("This is too large for a file of questions. The limit is %(megabytes)s MB."))
_SET = Kind(MOST_SET_FILE_BYTES, N_("This is too large for a set or course file. The limit is %(megabytes)s MB."))

_FOR_ANYONE = {
    "own_room.upload": _ROOM,
    "class_room.upload": _ROOM,
    "house_rules.upload": _ROOM,
    "histories.open_file": _HANDS,
}
_FOR_INSTRUCTORS = {
    "rosters.send": _ROSTER,
    # A name for each row of each sheet.
    "rosters.add_checked": Kind(MOST_WORKBOOK_BYTES, _FORM.too_large, is_upload=False),
    "quiz_files.send": _QUIZ,
    "sets.upload": _SET,
    "courses.upload": _SET,
}


def install(app: Flask) -> None:
    """It must come before anything that reads a request's form."""
    app.before_request(_admit)
    app.after_request(_count_refusal)


def kind_sent() -> Kind:
    """What this request may hold, going by its address and its sender."""
    endpoint = request.endpoint or ""
    if endpoint in _FOR_INSTRUCTORS and (person := visitor()) and person.role == "instructor":
        return _FOR_INSTRUCTORS[endpoint]
    return _FOR_ANYONE.get(endpoint, _FORM)


def most_bytes() -> int:
    """The largest body that this request may have."""
    return kind_sent().most_bytes + _WRAPPING


def _admit() -> None:
    request.max_content_length = most_bytes()
    request.max_form_memory_size = min(most_bytes(), MOST_WORKBOOK_BYTES)
    if kind_sent().is_upload:
        REFUSED_UPLOADS.check(db(), _sender())


def _count_refusal(response: Response) -> Response:
    if response.status_code in (413, 422) and kind_sent().is_upload:
        with transaction(db(), only_for=lambda: 0):
            REFUSED_UPLOADS.count(db(), _sender())
    return response


def _sender() -> str:
    """An account answers for itself. Guests, who can be made at will, share their network's count."""
    person = visitor()
    return f"person {person.id}" if person and person.role != "guest" else network_address()

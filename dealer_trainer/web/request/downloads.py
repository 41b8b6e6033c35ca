"""Sending a file whose name comes from a user's text."""

import re
from collections.abc import Iterator
from io import BytesIO

from flask import Response, current_app, send_file

from ...school.reports import personal_data
from ...school.storage.tables import Enrolment, Person

_TYPES = {
    "csv": "text/csv",
    "json": "application/json",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def download(data: bytes, title: str, extension: str) -> Response:
    name = re.sub(r"[\W_]+", "-", title).strip("-")[:80] or "dealer-trainer"
    mimetype = _TYPES.get(extension, "text/plain")
    return send_file(BytesIO(data), mimetype, as_attachment=True, download_name=f"{name}.{extension}")


def personal_data_download(person: Person, for_class: Enrolment | None = None) -> Response:
    """Stream a person's data. It outlives the request, so it reads through a session of its own."""
    sessions = current_app.extensions["sessions"]

    def pieces() -> Iterator[bytes]:
        with sessions() as db:
            place = for_class and db.merge(for_class, load=False)
            yield from personal_data.export(db, db.merge(person, load=False), place)

    attachment = download(b"", (for_class or person).name, "json").headers["Content-Disposition"]
    return Response(pieces(), mimetype=_TYPES["json"], headers={"Content-Disposition": attachment})

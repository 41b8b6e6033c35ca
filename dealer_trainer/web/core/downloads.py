"""Sending a file whose name comes from a user's text."""

import re
from io import BytesIO

from flask import Response, send_file

_TYPES = {
    "csv": "text/csv",
    "json": "application/json",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def download(data: bytes, title: str, extension: str) -> Response:
    name = re.sub(r"[\W_]+", "-", title).strip("-")[:80] or "dealer-trainer"
    mimetype = _TYPES.get(extension, "text/plain")
    return send_file(BytesIO(data), mimetype, as_attachment=True, download_name=f"{name}.{extension}")

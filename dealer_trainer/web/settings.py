"""What the app is started with."""

from dataclasses import dataclass
from pathlib import Path

from ..cardroom.room import USUAL_ROOM, Room
from ..engine import DEFAULT_RULEBOOK, Rulebook

HTMX_URL = "https://cdn.jsdelivr.net/npm/htmx.org@2.0.11/dist/htmx.min.js"
HTMX_INTEGRITY = "sha384-2OatzQy1H+Zd/IIrjr1TcuDGqLXeHhbooAyJY1KdQMKnr4LZ22k31GBLdYKHmVjg"


@dataclass(frozen=True)
class Settings:
    rules: Rulebook = DEFAULT_RULEBOOK
    htmx_url: str = HTMX_URL
    # The address that the server listens on.
    host: str = "127.0.0.1"
    behind_proxy: bool = False
    # The games, stakes, chips and rake that a rulebook file describes.
    rest_of_room: Room = USUAL_ROOM

    @property
    def room(self) -> Room:
        return self.rest_of_room.under(self.rules)


def asset_folder(name: str) -> Path:
    """A wheel holds the templates and static files inside the package; a checkout, beside it."""
    package = Path(__file__).resolve().parent.parent
    return package / name if (package / name).is_dir() else package.parent / name

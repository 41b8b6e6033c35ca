"""What the app is started with."""

from dataclasses import dataclass
from pathlib import Path

from ..cardroom.house import USUAL_GAMES, USUAL_HOUSE, CardRoom, House
from ..engine.rulebooks import DEFAULT_RULEBOOK, Rulebook

HTMX_URL = "https://cdn.jsdelivr.net/npm/htmx.org@2.0.11/dist/htmx.min.js"
HTMX_INTEGRITY = "sha384-2OatzQy1H+Zd/IIrjr1TcuDGqLXeHhbooAyJY1KdQMKnr4LZ22k31GBLdYKHmVjg"


@dataclass(frozen=True)
class Settings:
    rules: Rulebook = DEFAULT_RULEBOOK
    htmx_url: str = HTMX_URL
    # The address that the server listens on.
    host: str = "127.0.0.1"
    behind_proxy: bool = False
    # The rest of the room that a rulebook file describes.
    games: tuple[str, ...] = USUAL_GAMES
    house: House = USUAL_HOUSE

    @property
    def room(self) -> CardRoom:
        return CardRoom(self.rules, self.games, self.house)


def asset_folder(name: str) -> Path:
    """A wheel holds the templates and static files inside the package; a checkout, beside it."""
    package = Path(__file__).resolve().parent.parent
    return package / name if (package / name).is_dir() else package.parent / name

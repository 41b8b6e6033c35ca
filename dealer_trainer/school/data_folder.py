"""The folder that holds the database and the secret."""

import os
import secrets
from pathlib import Path

from platformdirs import user_data_path

DATABASE_FILE = "dealer-trainer.sqlite3"
SECRET_FILE = "secret"


def default_folder() -> Path:
    return user_data_path("dealer-trainer", appauthor=False)


def secret(folder: Path) -> str:
    """What signs the cookies: made on first run, and readable by its owner alone."""
    path = folder / SECRET_FILE
    with os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+", encoding="ascii", errors="ignore") as file:
        if not (kept := file.read().strip()):
            file.write(kept := secrets.token_hex(32))
    return kept

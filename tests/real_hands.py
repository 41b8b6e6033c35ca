"""Thirty hands of the 2023 WSOP $50,000 Poker Players Championship, which are not ours to commit.

Transcribed by Juho Kim, University of Toronto Computer Poker Research Group (MIT licence).
"""

import os
from pathlib import Path

import pytest

from dealer_trainer.formats.text import read_toml

FOLDER = Path(os.environ.get("REAL_HANDS") or Path(__file__).parent.parent.parent / "shared" / "hands")

needs_real_hands = pytest.mark.skipif(not FOLDER.is_dir(), reason="the real hands are absent; set REAL_HANDS")


def real_hands():
    return [read_toml(path.read_text(encoding="utf-8")) for path in sorted(FOLDER.glob("*.phh"))]

"""Time zones come from the tzdata package, whatever the system has."""

import os
import shutil
import subprocess
import sys
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from dealer_trainer.school.accounts.people import time_zones

ASK = """
from datetime import datetime
from zoneinfo import ZoneInfo
import babel.dates
kept = ZoneInfo("America/Vancouver")
from dealer_trainer.school.accounts.people import time_zones
zones = ZoneInfo("America/Vancouver"), babel.dates.get_timezone("America/Vancouver")
print(*(f"{datetime(2027, 1, 15, tzinfo=zone):%z}" for zone in zones), "Atlantis" in time_zones())
"""


def test_vancouver_keeps_its_summer_time_and_the_list_is_the_packages():
    assert datetime(2027, 1, 15, 16, tzinfo=UTC).astimezone(ZoneInfo("America/Vancouver")).hour == 9
    assert {*time_zones()} == {*(files("tzdata") / "zones").read_text().split()} - {"Factory"}


@pytest.mark.slow
def test_a_system_with_other_zones_is_not_heard_even_if_it_was_asked_first(tmp_path):
    (tmp_path / "America").mkdir()
    for name in ("America/Vancouver", "Atlantis"):
        shutil.copy(files("tzdata") / "zoneinfo/Asia/Tokyo", tmp_path / name)
    environment = os.environ | {"PYTHONTZPATH": str(tmp_path)}
    said = subprocess.check_output([sys.executable, "-c", ASK], env=environment, cwd=Path(__file__).parent.parent)
    assert said.split() == [b"-0700", b"-0700", b"False"]

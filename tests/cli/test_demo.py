import os
import re
import subprocess
import sys
import time
from http.cookiejar import CookieJar
from types import SimpleNamespace
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

from tests.web.actors import plain


def visitor():
    opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def fetch(address, form=None):
        with opener.open(address, form and urlencode(form).encode()) as page:
            return SimpleNamespace(url=page.url, text=page.read().decode())

    return fetch


@pytest.mark.slow
def test_the_demo_shows_a_simulated_class_on_loopback_and_leaves_nothing(tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    real = {"DEALER_TRAINER_DATA": str(tmp_path / "real"), "DEALER_TRAINER_DATABASE_URL": "not a URL"}
    command, environment = [sys.executable, "-m", "dealer_trainer", "demo", "--port", "0"], {"TMPDIR": str(temporary)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | real | environment) as demo:
        try:
            _, as_instructor, as_trainee = (demo.stdout.readline().split()[-1] for _ in range(3))
            assert as_instructor.startswith("http://127.0.0.1:") and len([*temporary.iterdir()]) == 1
            board = (teacher := visitor())(as_instructor).text
            for said in (
                "A simulated school",
                "Day 6 of 10",
                "✓ Ready",
                "Close Side pots",
                "Started",
                "Side pots: slow",
            ):
                assert said in plain(board)
            assert re.search("Day 6 of 10 · today .* Overdue .* Coming", plain(visitor()(as_trainee).text))

            reteach = as_instructor.partition("/demo")[0] + re.search(r'action="([^"]+/reteach)"', board)[1]
            lobby = teacher(reteach, {"csrf_token": re.search(r'name="csrf_token" value="([^"]+)"', board)[1]})
            for _ in range(100):
                if "0 phones" not in (turnout := teacher(f"{lobby.url}/version").text):
                    break
                time.sleep(0.1)
            assert re.search(r'"[1-9] phones? ', turnout)
        finally:
            demo.terminate()
    assert [*tmp_path.rglob("*")] == [temporary]

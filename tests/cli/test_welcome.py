"""What `serve` says as it starts, and when it opens the browser."""

import sys
from types import SimpleNamespace

import pytest

from dealer_trainer.cli import welcome
from dealer_trainer.web.server import network
from dealer_trainer.web.settings import Settings
from tests.cli.test_commands import run
from tests.web.actors import Teacher, User


@pytest.fixture
def start(engine, monkeypatch, capsys):
    """Call it to start on a Linux desktop. It returns what was said, and the addresses that the browser opened."""
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setenv("DISPLAY", ":0")
    for name in ("SSH_CONNECTION", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)

    def started(browser=True, **settings):
        opened = []
        monkeypatch.setattr(welcome, "Thread", lambda args, **_: SimpleNamespace(start=lambda: opened.extend(args)))
        welcome.welcome(Settings(**settings), engine, "a folder", browser, 8000)
        return capsys.readouterr().out, opened

    return started


def test_the_first_run_opens_the_first_instructors_page_which_leads_to_practice_too(app, start):
    said, (address,) = start(host="0.0.0.0")
    assert address in said
    page = User(app).reads(address.removeprefix("http://127.0.0.1:8000"))
    assert "Create your instructor account" in page and "I only want to practise" in page


@pytest.mark.parametrize("first", [lambda app: Teacher(app), lambda app: User(app).drill()])
def test_once_someone_has_used_the_school_it_opens_nothing(app, start, first):
    first(app)
    assert start()[1] == []


def test_it_opens_nothing_if_told_not_to_or_away_from_a_desktop(start, monkeypatch):
    assert start(browser=False)[1] == start(behind_proxy=True)[1] == []
    monkeypatch.delenv("DISPLAY")
    assert start()[1] == []
    monkeypatch.setattr(sys, "platform", "darwin")
    assert start()[1]
    monkeypatch.setenv("SSH_CONNECTION", "from elsewhere")
    assert start()[1] == []


def test_it_says_how_phones_get_in(start, monkeypatch):
    assert "run the same command with --host 0.0.0.0 at its end" in start()[0]
    monkeypatch.setattr(network, "_own_hosts", lambda: ["127.0.0.1", "192.0.2.7"])
    assert "Phones on the same Wi-Fi can open http://192.0.2.7:8000/" in start(host="0.0.0.0")[0]
    monkeypatch.setattr(network, "_own_hosts", lambda: ["127.0.0.1"])
    assert "not on a network" in start(host="0.0.0.0")[0]
    assert "hones" not in start(behind_proxy=True)[0]


def test_invite_prints_a_link_at_the_schools_address_until_there_is_an_instructor(app, tmp_path):
    link = run("invite", "https://school.example.org/", "--data", tmp_path).stdout.split()[-1]
    assert "Create your instructor account" in User(app).reads(link.removeprefix("https://school.example.org"))
    Teacher(app)
    assert "/invitation/" not in run("invite", "https://school.example.org", "--data", tmp_path).stdout

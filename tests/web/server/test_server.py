"""The server on machines unlike this one: Windows' ports, a registry that mistypes scripts, several networks."""

import mimetypes
import re
import socket
import time

import pytest
from itsdangerous import TimestampSigner

from dealer_trainer.web.app import create_app
from dealer_trainer.web.server import listening, network
from dealer_trainer.web.settings import Settings
from tests.school_builders import school
from tests.web.actors import User
from tests.web.client import Browser, text


def test_windows_is_not_asked_to_share_a_port(monkeypatch):
    monkeypatch.setattr(socket.os, "name", "nt")
    (listener,) = listening._listen("127.0.0.1", 0)
    monkeypatch.undo()
    with listener:
        assert not listener.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)
        with pytest.raises(listening.CannotListen, match="in use"):
            listening._listen(*listener.getsockname())


def test_scripts_are_sent_as_scripts_whatever_the_system_calls_them(engine, monkeypatch):
    mimetypes.init()
    for extension in (".js", ".css", ".svg"):
        monkeypatch.setitem(mimetypes.types_map, extension, "text/plain")
    browser = Browser(create_app(Settings(), engine))
    wanted = {"js": "text/javascript", "css": "text/css", "webmanifest": "application/manifest+json"}
    for name, kind in {
        *re.findall(r'"(/static/[^?]+\.(\w+))', browser.get("/").text),
        ("/static/teach/paper.css", "css"),
    }:
        with browser.get(name) as sent:
            assert sent.mimetype == wanted.get(kind, "image/svg+xml")


def test_setting_the_clock_back_signs_nobody_out(app, monkeypatch, later):
    ann = User(app, "Ann").sign_up()
    ann.drill().answer("-")
    monkeypatch.setattr(TimestampSigner, "get_timestamp", lambda _: int(time.time()) - 86_400)
    later(days=-1)
    assert ann.is_signed_in()
    assert "earlier today" in ann.reads("/mistakes")


@pytest.mark.parametrize(
    ("host", "offered"),
    [("0.0.0.0", ["192.0.2.7"]), ("::", ["[2001:db8::7]"]), ("2001:db8::9", ["[2001:db8::9]"]), ("127.0.0.1", [])],
)
def test_only_addresses_that_the_server_listens_on_are_offered(engine, monkeypatch, host, offered):
    monkeypatch.setattr(network, "_own_hosts", lambda: ["192.0.2.7", "2001:db8::7", "127.0.0.1", "::1"])
    with create_app(Settings(host=host), engine).test_request_context():
        assert [one for one in network.addresses() if not network.is_local(one)] == [f"http://{a}:80" for a in offered]


def test_an_address_for_others_says_when_only_this_computer_can_open_it(app, db, engine, monkeypatch):
    made, note = school(db), "works only on this computer"
    monkeypatch.setattr(network, "_own_hosts", lambda: ["192.0.2.7"])
    for served, local in ((app, True), (create_app(Settings(host="0.0.0.0"), engine), False)):
        teacher = Browser(served).become(made.owner)
        assert (note in text(teacher.post(f"/teach/sets/{made.quiz.id}/public", {"public": "yes"}))) == local
        assert (note in text(teacher.post("/teach/invite"))) == local

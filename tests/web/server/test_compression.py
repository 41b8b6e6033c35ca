"""What is compressed, how often, and what never is."""

import gzip
import re

import pytest

from tests.web.actors import User

GZIP = {"Accept-Encoding": "gzip, deflate"}


def first_page(app):
    """The replies that a new browser needs for the home page over plain HTTP."""
    browser = app.test_client()
    page = browser.get("/", headers=GZIP)
    files = re.findall(r'(?:href|src)="(/static/[^"]+)"', gzip.decompress(page.data).decode())
    return [page, *(browser.get(address, headers=GZIP) for address in files)]


def test_the_first_page_is_under_30_kb(app):
    parts = first_page(app)
    assert {part.mimetype for part in parts if part.status_code == 200} >= {"text/html", "text/css", "text/javascript"}
    assert sum(len(part.data) for part in parts) < 30_000


def test_a_static_file_is_compressed_once_and_only_for_those_who_ask(app, monkeypatch):
    browser = app.test_client()
    first = browser.get("/static/script.js?v=1", headers=GZIP)
    monkeypatch.setattr(gzip, "compress", lambda *_, **__: pytest.fail("It was compressed again."))
    again = browser.get("/static/script.js?v=2", headers=GZIP)
    plain = browser.get("/static/script.js")
    assert gzip.decompress(first.data) == gzip.decompress(again.data) == plain.data
    assert first.headers["Vary"] == plain.headers["Vary"] == "Accept-Encoding"


@pytest.mark.parametrize("headers", [GZIP, {}])
def test_a_static_file_that_the_browser_has_is_not_sent_again(app, headers):
    browser = app.test_client()
    has = {"If-None-Match": browser.get("/static/style.css", headers=headers).headers["ETag"]}
    assert browser.get("/static/style.css", headers=headers | has).status_code == 304
    assert browser.get("/static/script.js", headers=headers | has).status_code == 200


def test_nobody_gets_another_persons_compressed_page(app):
    for name in ("Annabel", "Bertrand"):
        page = User(app, name).sign_up().client.get("/account", headers=GZIP)
        assert name in gzip.decompress(page.data).decode()


@pytest.mark.parametrize(
    ("asked_by", "encoding"), [("same-origin", "gzip"), ("none", "gzip"), ("same-site", None), ("cross-site", None)]
)
def test_a_persons_page_is_not_compressed_for_another_site(app, asked_by, encoding):
    headers = GZIP | {"Sec-Fetch-Site": asked_by}
    page = User(app, "Ann").sign_up().client.get("/account", headers=headers)
    assert (page.status_code, page.content_encoding) == (200, encoding)
    assert app.test_client().get("/", headers=headers).content_encoding == "gzip"

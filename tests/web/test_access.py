import pytest
from sqlalchemy import select

from dealer_trainer.school.storage.tables import Base
from tests.web.client import Browser
from tests.web.routes import ALLOWED, ROLES, Site

HOSTILE = "<script>alert('x')</script>\"{{7*7}}%s שלום"


def everything(db):
    return {table.name: db.execute(select(table)).all() for table in Base.metadata.sorted_tables}


def send(site, role, method, address):
    browser = Browser(site.app)
    if person := site.people[role]:
        browser.become(person)
    return browser.client.get(address) if method == "GET" else browser.post(address, follow_redirects=False)


def is_refused(response):
    return response.status_code in (403, 404) or (response.location or "").endswith("sign-in")


def test_every_route_is_known(app):
    assert set(ALLOWED) == {rule.endpoint for rule in app.url_map.iter_rules()}


def test_every_route_refuses_all_but_its_own_people_and_changes_nothing_for_them(app, db):
    site = Site(app, db)
    before = everything(db)
    for method, address, allowed in site.requests():
        for role in ROLES - allowed:
            with send(site, role, method, address) as response:
                assert is_refused(response), (role, method, address)
    assert everything(db) == before


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_route_serves_its_own_people_and_keeps_their_text_as_text(app, db, language):
    site = Site(app, db, HOSTILE)
    for method, address, allowed in site.requests():
        for role in sorted(allowed & {"trainee", "instructor"}):
            with send(site, role, method, f"{address}{'&' if '?' in address else '?'}lang={language}") as response:
                assert not is_refused(response) and response.status_code < 500, (role, method, address)
                assert "unsafe" not in response.headers["Content-Security-Policy"]
                assert "<" not in response.headers.get("Content-Disposition", "")
                if response.mimetype == "text/html":
                    assert "<script>alert" not in response.text, address


def test_every_change_needs_its_token(app, db):
    site = Site(app, db)
    for method, address, allowed in site.requests():
        if method == "POST":
            browser = Browser(app).become(site.people["instructor" if "instructor" in allowed else "trainee"])
            assert browser.client.post(address).status_code == 400, address

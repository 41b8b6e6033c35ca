"""The log, and the address for monitors."""

import logging

import pytest

from dealer_trainer.school.storage.data_folder import DATABASE_FILE
from dealer_trainer.web.server.logs import REQUESTS
from tests.web.actors import PASSWORD, Teacher, User
from tests.web.site import Site


@pytest.fixture
def log(caplog):
    caplog.set_level(logging.INFO, REQUESTS.name)
    return caplog


def test_each_request_is_one_line_with_its_route_and_no_token_or_code(app, db, log):
    site = Site(app, db)
    secrets = {site.values[name] for name in ("code", "token", "upload")}
    secrets |= {value for values in site.own_values.values() for value in values.values()}
    visitor = User(app).client
    addresses = [address for method, address, _role in site.requests() if any(one in address for one in secrets)]
    # With a code in the query, and as they may be mistyped.
    addresses += [f"/sign-in?code={site.values['code']}", *(f"{address}/x/" for address in addresses)]
    for address in addresses:
        visitor.get(address)
    assert len(log.messages) == len(addresses) > 40
    assert not [secret for secret in secrets if secret in log.text]
    said = {line.rsplit(" ", 2)[0] for line in log.messages}
    assert said >= {"127.0.0.1 GET /records/<token> 200", "127.0.0.1 GET /rounds/<token>/1 404"}
    assert "127.0.0.1 GET (no such page) 404" in said


def test_an_error_is_logged_by_its_kind_and_place_and_never_by_what_it_quotes(app, log, monkeypatch):
    def fail(_db, code, _address):
        raise KeyError(code) from ValueError(PASSWORD)

    code = Teacher(app).code
    app.config["TESTING"] = False
    monkeypatch.setattr("dealer_trainer.school.classes.joining.find_code", fail)
    assert User(app).get(f"/join/{code}").status_code == 500
    assert "GET /join/<code> failed" in log.text and "GET /join/<code> 500" in log.text
    assert "KeyError from ValueError" in log.text and "in join_page" in log.text
    assert code not in log.text and PASSWORD not in log.text


def test_the_health_address_sets_no_cookie_and_fails_with_the_database(app, tmp_path):
    monitor = app.test_client()
    healthy = monitor.get("/health")
    assert (healthy.status_code, healthy.text) == (200, "ok\n") and "Set-Cookie" not in healthy.headers
    (tmp_path / DATABASE_FILE).unlink()
    assert monitor.get("/health").status_code == 503

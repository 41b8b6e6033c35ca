"""Every route has a row in the table of requests, and does what its row says."""

from contextlib import suppress
from dataclasses import replace
from mimetypes import guess_type

import pytest
from werkzeug.routing import RequestRedirect

from tests.web import released_school
from tests.web.client import text
from tests.web.released_requests import ROWS, STATIC, Stage
from tests.web.released_school import says

school, open_school = released_school.school, released_school.open_school


def fault_in(school, row):
    sender = school.browser(row.sender)
    if row.says_on_postgresql and school.engine.dialect.name == "postgresql":
        row = replace(row, says=row.says_on_postgresql)

    def look():
        return (school.browser(row.seen_by) if row.seen_by else sender).get(row.on, buffered=True)

    before = row.on and look()
    page = row.send(sender)
    if page.status_code != 200 or not says(page, row.says):
        return f"expected 200 and “{row.says}”, got {page.status_code}: {excerpt(page)}"
    if row in STATIC and not (page.data and page.mimetype == guess_type(row.path)[0]):
        return f"got {len(page.data)} bytes of {page.mimetype}"
    if not row.on:
        return None
    after = look()
    if phrase := row.gains or row.loses:
        said = [says(before, phrase), says(after, phrase)]
        if said != [bool(row.loses), bool(row.gains)]:
            return f"“{phrase}” on {row.on}, before and after: {said}: {excerpt(after)}"
    elif after.status_code != 200 or after.data == before.data:
        return f"{row.on} did not change"
    return None


def excerpt(page):
    return text(page)[:400] if page.mimetype == "text/html" else page.data[:400]


@pytest.mark.slow
@pytest.mark.both_databases
def test_every_request_does_what_its_row_says(school):
    stage, faults = Stage(school, ROWS), []
    for row in ROWS:
        stage.set_for(row)
        if fault := fault_in(school, row):
            faults.append(f"{row}: {fault}")
    assert not faults, "\n".join(faults)


def test_every_row_expects_something():
    assert [str(row) for row in ROWS if not (row.says or row.on or row in STATIC)] == []


def test_every_route_has_a_row(open_school):
    with open_school() as empty:
        routes = empty.app.url_map
    reached = set()
    for row in ROWS:
        # A rule that only redirects is matched, but not returned.
        with suppress(RequestRedirect):
            reached.add((routes.bind("localhost").match(row.path, row.method, return_rule=True)[0].rule, row.method))
    served = {
        (rule.rule, method)
        for rule in routes.iter_rules()
        if not rule.redirect_to
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }
    assert served - reached == set()

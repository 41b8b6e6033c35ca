"""What guards every route, tried with forms that would succeed: its roles, its tokens, and text kept as text."""

import json
import re
from dataclasses import replace

import pytest

from tests.web import released_school
from tests.web.actors import id_in
from tests.web.released_requests import ANYONE, DRAFT, KEPT_QUIZ, PHONE, ROWS, Stage
from tests.web.released_school import CODE, HOMEWORK, PEOPLE, is_refused, lay_out, says
from tests.web.test_released_addresses import fault_in

school, open_school = released_school.school, released_school.open_school

HOSTILE = "<script>alert('x')</script>\"{{7*7}}%s שלום"
BOOK_NAMES = [json.dumps("Lantern Room"), json.dumps(HOSTILE)]
# Whatever people had typed into the sample, but for the names by which rows sign in.
HOSTILE_EDITS = [
    ("UPDATE person SET name = ? WHERE name IN ('Zoé Marchand', 'Marguerite Voss', 'Fenna Quill')", [HOSTILE]),
    ("UPDATE classroom SET name = ?", [HOSTILE]),
    ("UPDATE drill_set SET title = ?", [HOSTILE]),
    ("UPDATE assignment SET title = ?", [HOSTILE]),
    ("UPDATE amendment SET instructor = ?, note = ?", [HOSTILE, HOSTILE]),
    ("UPDATE house_rulebook SET rules = replace(rules, ?, ?)", BOOK_NAMES),
    ("UPDATE classroom SET rules = replace(rules, ?, ?)", BOOK_NAMES),
    ("UPDATE drill_set SET rules = replace(rules, ?, ?)", BOOK_NAMES),
    ("UPDATE item SET steps = replace(steps, ?, ?)", BOOK_NAMES),
]
# What these show depends on a person's own work, so their rows' phrases hold only for their senders.
PERSONAL = {
    *(("GET", path) for path in ("/", "/plan", "/progress", "/mistakes", "/rounds", "/class", "/teach", "/carry-over")),
    ("GET", f"/join/{CODE}"),
    ("POST", "/carry-over"),
    ("POST", f"/class/start/{id_in(HOMEWORK)}"),
    ("POST", PHONE),
    *((method, f"/teach/questions/many/{KEPT_QUIZ}") for method in ("GET", "POST")),
}


@pytest.mark.slow
def test_every_other_role_is_refused_and_changes_nothing(school):
    stage, faults = Stage(school, ROWS), []
    for row in ROWS:
        if others := [role for role in ANYONE if role not in row.allowed]:
            stage.set_for(row, spoils=False)
            before = school.rows() if row.after else stage.start
            for role in others:
                if not is_refused(response := row.send(school.browser(role), follow=False)):
                    faults.append(f"{row}: {response.status_code} for {role}")
            if school.rows() != before:
                stage.spoiled = True
                faults.append(f"{row}: the database changed")
    assert not faults, "\n".join(faults)


def as_sent_by(role, row):
    """The row with a form that is valid for this role, and with what this role should then see."""
    row = replace(row, by=role)
    if row.form.get("set") == id_in(DRAFT):
        # Only its owner may use that set.
        if row.path == "/desk/hand":
            return replace(row, form={"set": "new"}, says="1. Whole hand", on="")
        return replace(row, form=row.form | {"set": "razz"})
    if row.path in ("/account", "/account/data"):
        return replace(row, says=PEOPLE[role]["name"], on="")
    return row


def fault_for(role, row, school):
    if row.path == "/account/erase":
        # Whoever is in a class has a record there, which only its instructor may erase.
        page = row.send(school.browser(role))
        if page.status_code != 422 or not says(page, "To have it deleted, ask your instructor."):
            return f"expected to be sent to an instructor, got {page.status_code}"
        return None
    if (row.method, row.path) == ("POST", "/teach/questions"):
        # The question and the set are another instructor's, and so are not among this one's choices.
        page = row.send(school.browser(role))
        return None if page.status_code == 422 else f"got {page.status_code}"
    if (row.method, row.path) in PERSONAL:
        page = row.send(school.browser(role))
        if page.status_code != 200 or any(map(is_refused, page.history)):
            return f"got {page.status_code} at {page.request.path}"
        return None
    return fault_in(school, as_sent_by(role, row))


@pytest.mark.slow
def test_every_role_that_a_row_names_is_let_in_and_gets_what_the_row_says(school):
    """Its sender is in `test_released_addresses`. What a form open to anyone does may depend on who is signed in."""
    stage, faults = Stage(school, ROWS), []
    for row in ROWS:
        if row.method == "GET" or row.allowed != ANYONE:
            for role in sorted(set(row.allowed) - {row.sender}):
                stage.set_for(row)
                if fault := fault_for(role, row, school):
                    faults.append(f"{row} for {role}: {fault}")
    assert not faults, "\n".join(faults)


@pytest.mark.slow
def test_every_form_redirects_and_sent_twice_leads_to_the_same_place_and_changes_nothing_more(school):
    stage, faults = Stage(school, ROWS), []
    for row in ROWS:
        if row.method == "POST":
            stage.set_for(row)
            browser = school.browser(row.sender)
            tokens, results = {"csrf_token": browser.token(), "form_token": "one page"}, []
            for _ in range(2):
                response = browser.client.post(row.address, data=row.fields() | tokens)
                results.append((response.status_code, response.location, school.rows()))
            # A form that answers with a page makes Back an error; and a proxy holds all of a reply's headers in 4 KB.
            if results[0] != results[1] or response.status_code != 303 or len(str(response.headers)) > 3000:
                faults.append(str(row))
    assert not faults, "\n".join(faults)


@pytest.mark.slow
@pytest.mark.both_databases
def test_a_form_with_any_field_left_out_or_mistyped_is_never_a_fault_and_leaks_no_field_name(school):
    stage, faults = Stage(school, ROWS), []
    for row in ROWS:
        if row.method == "POST":
            without = [{other: value for other, value in row.form.items() if other != name} for name in row.form]
            for form in (*without, *(row.form | {name: "-1?"} for name in row.form)):
                stage.set_for(row)
                response = replace(row, form=form).send(school.browser(row.sender))
                # Collecting asks first, unless the form says how many attempts it may end.
                expected = (409,) if "may_end" in row.form else (200, 422)
                if response.status_code not in expected:
                    faults.append(f"{row.address} {form}: {response.status_code}")
                elif leaked := re.findall(r'role="alert"[^>]*>[^<]*?\b([a-z]+_[a-z]+)\b', response.text):
                    faults.append(f"{row.address} {form}: shows the field names {leaked}")
    assert not faults, "\n".join(faults)


@pytest.mark.slow
def test_every_change_needs_its_own_browsers_token(school):
    stage, anothers = Stage(school, ROWS), school.browser().token()
    for row in ROWS:
        if row.method == "POST":
            for token in ({}, {"csrf_token": anothers}):
                response = school.browser(row.sender).client.post(row.address, data=row.fields() | token)
                assert response.status_code == 400, str(row)
    assert school.rows() == stage.start


@pytest.mark.slow
@pytest.mark.parametrize(
    ("database_url", "language"), [("sqlite", "en"), ("sqlite", "fr"), ("postgresql", "en")], indirect=["database_url"]
)
def test_hostile_text_stays_text(tmp_path, database_url, open_school, language):
    lay_out(tmp_path, database_url, HOSTILE_EDITS)
    with open_school(database_url) as school:
        stage, shown = Stage(school, ROWS), 0
        for row in ROWS:
            stage.set_for(row)
            browser = school.browser(row.sender)
            browser.client.set_cookie("lang", language)
            page = row.send(browser, HOSTILE)
            assert page.status_code == 200, str(row)
            assert "unsafe" not in page.headers["Content-Security-Policy"], str(row)
            assert "<" not in page.headers.get("Content-Disposition", ""), str(row)
            if page.mimetype == "text/html":
                assert f'<html lang="{language}"' in page.text or "lang=" in row.address, str(row)
                assert "<script>alert" not in page.text and '"{{7*7}}' not in page.text, str(row)
                assert "49%s" not in page.text, str(row)
                shown += says(page, HOSTILE)
    assert shown > len(ROWS) / 2

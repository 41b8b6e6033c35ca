"""No class can lock a trainee out for good, signing in leads back, and no account starts rounds without end."""

import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

import pytest

from dealer_trainer.school.accounts import throttle
from dealer_trainer.school.database import open_database
from dealer_trainer.school.storage.data_folder import DATABASE_FILE
from dealer_trainer.web.app import create_app
from dealer_trainer.web.settings import Settings
from tests.web.actors import PASSWORD, Teacher, User, accepted, id_in
from tests.web.client import link, text

pytestmark = pytest.mark.slow

RELEASED = Path(__file__).parents[1] / "released"


def slip_on(page):
    return "/join/" + "".join(re.search(r"\b([A-Z\d]{5})-([A-Z\d]{5})\b", text(page)).groups())


def take_out(teacher, name, how):
    if how == "remove":
        teacher.do(f"{teacher.page_of(name)}/remove")
    elif how == "erase":
        teacher.do(f"{teacher.page_of(name)}/erase", confirm=name)
    else:
        teacher.do(f"{teacher.classroom}/delete", confirm="Autumn")
    if how == "erase the class":
        teacher.do(f"{teacher.classroom}/erase", confirm="Autumn")


def test_a_class_cannot_reset_an_account_that_its_owner_made(app):
    teacher, kim = Teacher(app), User(app, "Kim").sign_up()
    kim.do(f"/join/{teacher.code}", name="Kim")
    page = teacher.page_of("Kim")
    assert "/reset_password" not in teacher.get(page).text and "dealer-trainer reset-password" in teacher.reads(page)
    refused = teacher.post(f"{page}/reset_password")
    assert refused.status_code == 422 and kim.is_signed_in()
    teacher.do(f"{page}/erase", confirm="Kim")
    assert kim.elsewhere().is_signed_in()


@pytest.mark.parametrize("how", ["remove", "erase", "delete the class", "erase the class"])
def test_a_slip_outlives_its_class_for_a_trainee_who_has_another(app, how):
    first, second = Teacher(app), Teacher(app, "Other")
    first.trainee("Ann").do(f"/join/{second.code}", name="Ann")
    slip = slip_on(first.post(f"{first.page_of('Ann')}/reset_password"))
    take_out(first, "Ann", how)
    ann = User(app, "Ann")
    assert "Autumn" not in ann.reads(slip)
    accepted(ann.form(slip).send(password=PASSWORD))
    assert ann.elsewhere(second.code).is_signed_in()
    assert User(app).post(slip, {"password": "stolen again"}).status_code == 422


def test_a_newer_slip_ends_an_older_one(app):
    first, second = Teacher(app), Teacher(app, "Other")
    first.trainee("Ann").do(f"/join/{second.code}", name="Ann")
    older = slip_on(first.post(f"{first.page_of('Ann')}/reset_password"))
    take_out(first, "Ann", "remove")
    newer = slip_on(second.post(f"{second.page_of('Ann')}/reset_password"))
    assert [User(app).get(slip).status_code for slip in (older, newer)] == [422, 200]


@pytest.mark.parametrize("removed_at", [None, "2026-01-01 00:00:00.000000"])
def test_an_own_account_that_the_last_release_reset_survives_being_deleted(tmp_path, removed_at):
    path = shutil.copy(RELEASED / "database-0010.sqlite3", tmp_path / DATABASE_FILE)
    with closing(sqlite3.connect(path)) as stored, stored:
        place, person, name = stored.execute("SELECT id, person_id, name FROM enrolment").fetchone()
        stored.execute("UPDATE person SET login = 'kim', name = 'Kim', password_hash = NULL WHERE id = ?", [person])
        stored.execute("UPDATE enrolment SET slip = 'ABCDE23456', removed_at = ? WHERE id = ?", [removed_at, place])
    app = create_app(Settings(), engine := open_database(tmp_path))
    teacher, kim = User(app), User(app, "Kim")
    teacher.do("/teach/sign-in", name="Instructor", password=PASSWORD)
    teacher.do(f"/teach/trainees/{place}/erase", confirm=name)
    kim.do("/join/ABCDE23456", password=PASSWORD)
    assert kim.is_signed_in()
    engine.dispose()


def test_no_page_or_refusal_names_a_trainees_other_class(app):
    first, second = Teacher(app), Teacher(app, "Other")
    first.new_class("Nightshift")
    ann = first.trainee("Ann")
    ann.do(f"/join/{second.code}", name="Ann")
    page = second.page_of("Ann")
    pages = [second.get(page + more) for more in ("", "/progress", "/record", "/data")]
    pages += [second.get(second.classroom + more) for more in ("", "/trainees", "/gradebook", "/grades.csv")]
    pages.append(refused := second.post(f"{page}/reset_password"))
    assert refused.status_code == 422 and "Only their first class" in text(refused) and ann.is_signed_in()
    assert [one.status_code for one in pages[:-1]] == [200] * 8
    assert not any(secret in one.text for one in pages for secret in ("Nightshift", first.code))


@pytest.fixture
def live(app, monkeypatch):
    """An instructor whose live round is in its lobby, and the address in its QR code."""
    teacher, scanned = Teacher(app), []
    monkeypatch.setitem(app.jinja_env.filters, "qr_code", scanned.append)
    teacher.live = teacher.do(f"{teacher.classroom}/live/{id_in(teacher.new_set(1))}")
    teacher.get(teacher.live)
    return teacher, "/class" + scanned[-1].partition("/class")[2]


def test_scanning_a_live_round_lands_in_it_by_every_way_in(app, live):
    teacher, scanned = live
    teacher.trainee("Ann")
    slip = teacher.slip("Kim")

    def signs_in(phone):
        phone.drill().answer("-")
        refused = phone.form(phone.get(scanned)).send(name="Ann", password="a wrong one")
        return phone.form(refused).send(password=PASSWORD)

    def joins(phone):
        return phone.form(link(phone.get(scanned), "/join/")).send(name="Bob", password=PASSWORD)

    def has_a_slip(phone):
        joining = phone.get(link(phone.get(scanned), "/join/"))
        claiming = phone.form(link(joining, r"/join\?")).send(code=id_in(slip))
        return phone.form(claiming).send(password=PASSWORD)

    def has_an_account(phone):
        return phone.form(phone.sign_up().get(scanned)).send()

    for way in (signs_in, joins, has_a_slip, has_an_account):
        assert accepted(way(User(app, "Dee"))).request.path == f"/class/live/{id_in(teacher.live)}", way.__name__


def test_the_code_is_on_the_projector_all_through_and_never_told_to_a_stranger(app, live):
    teacher, scanned = live
    assert teacher.code not in User(app).get(scanned.partition("?")[0]).text
    asking = accepted(teacher.form(teacher.live, "Start").send())
    assert "Reveal" in text(asking) and f"Class code {teacher.code}" in text(asking)


def test_signing_in_leads_back_to_the_page_that_was_asked_for(app):
    teacher, browser = Teacher(app), User(app)
    asked = f"{teacher.classroom}/gradebook?removed=1"
    assert browser.form(browser.get(asked)).send(False, name="Instructor", password=PASSWORD).location == asked
    exam = teacher.trainee("Ann").start(teacher.assign()).address
    browser = User(app)
    signing_in = browser.form(browser.post(f"{exam}/1", headers={"Referer": f"http://localhost{exam}/1"}))
    assert signing_in.send(False, code=teacher.code, name="Ann", password=PASSWORD).location == f"{exam}/1"


def test_next_leads_nowhere_but_to_a_page_of_ours_for_that_kind_of_account(app):
    User(app, "Kim").sign_up()
    elsewhere = ("https://example.org", "//example.org", "/\\example.org", "/\t/example.org", "javascript:x", "/a\nb")
    for page in (*elsewhere, "/" + "x" * 5000, "/teach/sets/new"):
        reply = User(app).post(f"/sign-in?next={quote(page)}", {"name": "Kim", "password": PASSWORD})
        assert (reply.status_code, reply.request.url) == (200, "http://localhost/progress"), page


def test_an_accounts_rounds_of_every_kind_are_limited_but_never_an_exam(app, monkeypatch, later):
    monkeypatch.setattr(throttle, "MOST_RUNS_OF_AN_ACCOUNT", 2)
    teacher = Teacher(app)
    quiz, ann = teacher.new_set(1), teacher.trainee()
    homework, exam = teacher.assign(quiz, kind="practice", attempts="9"), teacher.assign(quiz)
    ann.start(homework).answer("+")
    ann.do("/sprint")
    starts = ("/sprint", "/placement", teacher.open_by_link(quiz), f"/class/start/{id_in(homework)}")
    assert [ann.post(address).status_code for address in starts] == [429] * 4
    assert ann.start(exam).running()
    later(minutes=16)
    assert [ann.post(address).status_code for address in starts[-1:]] == [200]


def test_accounts_outside_a_class_share_their_networks_limit(app, monkeypatch):
    monkeypatch.setattr(throttle.CLASSLESS_RUNS, "most", 2)
    people = [*(User(app, name).sign_up() for name in "ABC"), Teacher(app).trainee()]
    assert [one.post("/sprint").status_code for one in people] == [200, 200, 429, 200]

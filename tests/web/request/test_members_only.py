"""Who may practise: anyone, or only the members of a class."""

import html
import re
import shutil

import pytest
from sqlalchemy import NullPool, create_engine
from sqlalchemy.orm import Session

from dealer_trainer.school.accounts import admission
from dealer_trainer.school.database import open_database
from dealer_trainer.school.storage import revisions
from dealer_trainer.school.storage.data_folder import DATABASE_FILE
from dealer_trainer.web.app import build_app
from dealer_trainer.web.settings import Settings
from tests.builders import committed
from tests.tables import rows_in, tables_in
from tests.test_released import RELEASED
from tests.web.actors import PASSWORD, Teacher, User
from tests.web.client import link, text
from tests.web.site import Site

DOOR = "This school is for members of its classes."


@pytest.fixture
def teacher(app):
    return Teacher(app)


def close(teacher):
    teacher.form("/teach/school").send(who="members")


def starts_closed(engine, behind_proxy=True):
    build_app(Settings(behind_proxy=behind_proxy), engine)
    with Session(engine) as db:
        return admission.is_members_only(db)


@pytest.mark.both_databases
def test_a_new_school_starts_as_members_only_behind_a_proxy_and_not_otherwise(engine):
    assert not starts_closed(engine, behind_proxy=False)
    assert starts_closed(engine)


def test_a_school_in_use_stays_as_it_is_behind_a_proxy(teacher, engine):
    assert not starts_closed(engine)
    close(teacher)
    assert starts_closed(engine, behind_proxy=False)
    teacher.form("/teach/school").send(who="anyone")
    assert not starts_closed(engine)


@pytest.mark.parametrize("is_empty", [False, True])
def test_a_school_of_an_earlier_release_stays_open(tmp_path, is_empty):
    if is_empty:
        with create_engine(f"sqlite:///{tmp_path / DATABASE_FILE}", poolclass=NullPool).begin() as connection:
            revisions.upgrade(connection, "0010")
    else:
        shutil.copy(RELEASED / "database-0010.sqlite3", tmp_path / DATABASE_FILE)
    engine = open_database(tmp_path)
    assert not starts_closed(engine)
    engine.dispose()


def test_a_stranger_opens_only_the_ways_in_and_what_was_handed_out_and_stores_nothing(app, db, engine):
    requests = Site(app, db).requests()
    committed(db, admission.set_members_only, True)
    tables = [table for table in tables_in(engine) if table.name in ("person", "round", "upload", "item")]
    before, stranger, opened = rows_in(engine, tables), User(app), set()
    for method, address, _role in requests:
        if method == "GET":
            page = stranger.client.get(address, buffered=True)
            if page.status_code == 200 and DOOR not in text(page):
                opened.add(address if address.startswith(("/teach/", "/learn/")) else address.split("/")[1])
        elif not address.startswith("/s/"):
            stranger.post(address, {"name": "Ann", "new": "1"}, follow_redirects=False)
    ways_in = {"join", "sign-in", "/teach/sign-in", "invitation"}
    assert opened == ways_in | {"health", "static", "records", "q", "s", "/learn/glossary"}
    assert rows_in(engine, tables) == before


def test_an_outsider_is_led_to_join_and_then_to_the_page_that_they_asked_for(app, teacher):
    close(teacher)
    ann = User(app, "Ann")
    home = ann.get("/")
    assert home.status_code == 200 and DOOR in text(home)
    assert not any(f'href="{closed}"' in home.text for closed in ("/learn", "/practise", "/desk"))
    assert "account of my own" not in ann.reads("/sign-in")
    assert ann.post("/sign-up", {"name": "Ann", "password": PASSWORD}).status_code == 403
    door = ann.get("/rules/razz")
    assert door.status_code == 403
    joining = ann.form(link(door, "/join")).send(code=teacher.code)
    assert ann.form(joining).send(name="Ann", password=PASSWORD).request.path == "/rules/razz"
    assert ann.drill().answer("+") and teacher.drill().answer("+")


def test_whoever_is_removed_from_their_last_class_keeps_their_account_and_data_but_not_practice(app, teacher):
    ann = User(app, "Ann").sign_up()
    ann.do(f"/join/{teacher.code}", name="Ann")
    close(teacher)
    ann.drill().answer("+")
    teacher.do(f"{(page := teacher.page_of('Ann'))}/remove")
    assert DOOR in ann.reads("/") and "If you have joined before" not in ann.reads("/")
    assert ann.post("/sprint").status_code == 403
    assert len(ann.get("/account/data").json["rounds"]) == 1
    teacher.do(f"{page}/restore")
    assert DOOR not in ann.reads("/")


def test_a_guest_finishes_their_round_and_takes_it_into_a_class(app, teacher):
    guest = User(app, "Ann")
    run = guest.drill().answer("+")
    close(teacher)
    run.answer("+" * 9, first=2)
    summary = guest.get(run.address)
    assert "10 of 10 right" in text(summary) and "Another round" not in text(summary)
    assert guest.post(run.address).status_code == guest.post(f"{run.address}/1/link").status_code == 403
    assert "10 answers" in text(guest.post(f"/join/{teacher.code}", {"name": "Ann", "password": PASSWORD}))


def test_a_set_that_is_open_by_link_can_be_drilled_and_opens_nothing_else(app, teacher):
    address = teacher.open_by_link(teacher.new_set())
    close(teacher)
    guest = User(app)
    run = guest.begin(address)
    assert "Question link" not in text(run.open(1))
    assert "2 of 3 right" in guest.reads(run.answer("+-+").address)
    for page in (run.open(2), guest.get(run.address)):
        for address in {*re.findall(r'href="(/[^"]+)"', page.text)}:
            assert guest.get(html.unescape(address)).status_code == 200, address
    assert guest.get("/practise").status_code == 403


def test_only_the_head_instructor_changes_it(app, teacher):
    colleague = Teacher(app, "Colleague")
    assert colleague.post("/teach/school", {"who": "members"}).status_code == 403
    assert "Anyone who can reach this server may practise here. Instructor can change that" in colleague.reads("/teach")
    close(teacher)
    assert "Only members of a class may practise here." in colleague.reads("/teach")


def test_a_removed_trainee_is_told_so_only_with_their_password(app, teacher):
    teacher.trainee("Ann")
    teacher.do(f"{teacher.page_of('Ann')}/remove")
    ann = User(app, "Ann")
    for password, said in (("a guess", "do not match"), (PASSWORD, "You have been removed from this class.")):
        assert said in text(ann.post("/sign-in", {"code": teacher.code, "name": "Ann", "password": password}))
    assert not ann.is_signed_in()

import json

import pytest
from sqlalchemy import select
from sqlalchemy.orm import Session

from dealer_trainer.errors import Refusal
from dealer_trainer.school.accounts import instructors, passwords, throttle
from dealer_trainer.school.classes import joining
from dealer_trainer.school.storage.tables import Enrolment, Person
from dealer_trainer.web.app import create_app
from dealer_trainer.web.settings import Settings
from tests.builders import committed
from tests.school_builders import PASSWORD, instructor, invitation_token, school, sit
from tests.web.actors import Teacher, User, saying
from tests.web.client import Browser, link, text


def sign_in(app, made, name, password=PASSWORD):
    return Browser(app).post("/sign-in", {"code": made.classroom.code.lower(), "name": name, "password": password})


@pytest.mark.both_databases
def test_a_first_link_makes_one_instructor_and_then_every_first_link_is_dead(app, db):
    links = [f"/invitation/{invitation_token(db, first=True)}" for _ in range(2)]
    assert Browser(app).post(links[0], {"name": "Ana", "password": PASSWORD}).request.path == "/teach"
    assert [Browser(app).post(link, {"name": "Eve", "password": PASSWORD}).status_code for link in links] == [404, 404]
    assert instructors.first_invitation(db) is None
    assert PASSWORD not in db.scalar(select(Person.password_hash))


def test_a_refused_name_or_password_does_not_use_an_invitation_up(app, db):
    instructor(db, "Ana")
    link = f"/invitation/{invitation_token(db)}"
    assert "is taken" in text(Browser(app).post(link, {"name": "ANA", "password": PASSWORD}))
    assert "8 to 200 characters" in text(Browser(app).post(link, {"name": "Bo", "password": "short"}))
    assert Browser(app).post(link, {"name": "Bo", "password": PASSWORD}).request.path == "/teach"


def test_names_are_unique_in_a_class_ignoring_case_and_accents(app, db):
    made, other = school(db), school(db, names=(), teacher="Other")
    newcomer = {"name": " ZOE ", "password": PASSWORD}
    assert "“Zoé” is already in this class" in text(Browser(app).post(f"/join/{made.classroom.code}", newcomer))
    assert Browser(app).post(f"/join/{other.classroom.code}", newcomer).request.path == "/class"
    assert sign_in(app, made, "zoe").request.path == "/class"


@pytest.mark.both_databases
def test_a_roster_place_is_claimed_only_with_its_slip_even_when_joining_is_closed(app, db):
    made = school(db)
    teacher, base = Browser(app).become(made.owner), f"/teach/classes/{made.classroom.id}"
    roster = "Promotion 2030\r\n\r\nNOM;Prénom\r\nRoy;Léa\r\nROY;Lea\r\n;Sam\r\n".encode("cp1252")
    checking = teacher.upload(f"{base}/trainees", roster)
    preview = text(checking)
    namesake = "If this is someone else, tick the row and add an initial."
    assert "1 new name" in preview and f"above. {namesake} ROY" in preview and f"class. {namesake} Sam" in preview
    slips = text(User(app).become(made.owner).form(checking.request.path).send())
    slip = db.scalar(select(Enrolment.slip).where(Enrolment.name == "Léa Roy"))
    assert f"{slip[:5]}-{slip[5:]}" in slips
    newcomer = {"name": "lea roy", "password": PASSWORD}
    assert "Use the code on your slip" in text(Browser(app).post(f"/join/{made.classroom.code}", newcomer))
    teacher.post(f"{base}/joining", {"open": "no"})
    assert Browser(app).post(f"/join/{made.classroom.code}", newcomer | {"name": "New"}).status_code == 422
    assert "Welcome, Léa Roy" in text(Browser(app).post("/join", {"code": f"{slip[:5]}-{slip[5:]}".lower()}))
    assert Browser(app).post(f"/join/{slip}", {"password": PASSWORD}).request.path == "/class"
    assert Browser(app).post(f"/join/{slip}", {"password": "stolen again"}).status_code == 422


def test_guessing_is_throttled_without_signing_anyone_out_and_can_be_cleared(app, db):
    made = school(db)
    signed_in = Browser(app).become(made.trainees[0])
    for _ in range(throttle.WRONG_PASSWORDS.most):
        assert sign_in(app, made, "Zoé", "a wrong guess").status_code == 422
    assert sign_in(app, made, "Zoé").status_code == 429
    assert sign_in(app, made, "Sam").request.path == signed_in.get("/class").request.path == "/class"
    Browser(app).become(made.owner).post(f"/teach/classes/{made.classroom.id}/unblock")
    assert sign_in(app, made, "Zoé").request.path == "/class"


def test_guessing_codes_is_throttled_for_a_while(browser, db, later, monkeypatch):
    monkeypatch.setattr(throttle.WRONG_TRIES, "most", 3)
    address = f"/join/{school(db).classroom.code}"
    assert [browser.get("/join/NOPE").status_code for _ in range(4)] == [422, 422, 422, 429]
    assert browser.get(address).status_code == 429
    later(minutes=16)
    assert browser.get(address).status_code == 200


def test_a_wrong_code_sent_with_a_name_counts_as_one_try(browser, monkeypatch):
    monkeypatch.setattr(throttle.WRONG_TRIES, "most", 3)
    replies = [browser.post("/join/NOPE", {"name": "Zoé", "password": PASSWORD}) for _ in range(4)]
    assert [reply.status_code for reply in replies] == [422, 422, 422, 429]
    assert "No class or unused slip has the code" in text(replies[0])


def test_a_reset_signs_the_trainee_out_and_removal_archives_their_results(app, db):
    made = school(db)
    zoe, teacher = made.trainees[0], Browser(app).become(made.owner)
    sit(db, made.assignment, zoe, "++++-")
    phone = Browser(app).become(zoe)
    assert "It works once" in text(teacher.post(f"/teach/trainees/{zoe.id}/reset_password"))
    assert phone.get("/class").request.path == "/sign-in"
    assert sign_in(app, made, "Zoé").status_code == 422
    assert "is taken" in text(teacher.post(f"/teach/trainees/{zoe.id}", {"name": "sam"}))
    teacher.post(f"/teach/trainees/{zoe.id}/remove")
    gradebook = f"/teach/classes/{made.classroom.id}/gradebook"
    assert "Zoé" not in text(teacher.get(gradebook))
    assert "Zoé 80%" in text(teacher.get(gradebook + "?removed=1"))
    assert committed(db, joining.join_as_newcomer, made.classroom, "Zoé", PASSWORD).id != zoe.id


def test_a_trainees_data_is_exported_and_deleted(app, db):
    made = school(db)
    zoe, teacher = made.trainees[0], Browser(app).become(made.owner)
    sit(db, made.assignment, zoe, "+-")
    exported = json.loads(teacher.get(f"/teach/trainees/{zoe.id}/data").data)
    assert [answer["correct"] for answer in exported["rounds"][0]["answers"]] == [True, False]
    assert "Nothing was deleted" in text(teacher.post(f"/teach/trainees/{zoe.id}/erase", {"confirm": "Sam"}))
    teacher.post(f"/teach/trainees/{zoe.id}/erase", {"confirm": "zoe"})
    assert teacher.get(f"/teach/trainees/{zoe.id}").status_code == 404


def test_a_class_sets_its_trainees_practice(app, db):
    made = school(db)
    settings = {"rules": "tda", "game": "hilo", "rake": "none"}
    Browser(app).become(made.owner).post(f"/teach/classes/{made.classroom.id}/room", settings)
    (zoe := Browser(app).become(made.trainees[0])).post("/placement/skip")
    todays = zoe.post("/")
    assert "Stud high-low regular Poker TDA Rules" in text(todays)


def test_the_class_page_says_when_phones_cannot_reach_it(app, db, engine, monkeypatch):
    made = school(db)
    address = f"/teach/classes/{made.classroom.id}"
    assert "--host 0.0.0.0" in text(Browser(app).become(made.owner).get(address))
    open_to_all = Browser(create_app(Settings(host="0.0.0.0"), engine)).become(made.owner)
    monkeypatch.setattr("dealer_trainer.web.server.network._own_hosts", lambda: ["127.0.0.1"])
    assert "not on a network" in text(open_to_all.get(address))
    monkeypatch.setattr("dealer_trainer.web.server.network._own_hosts", lambda: ["192.0.2.7", "192.0.2.8"])
    assert "http://192.0.2.7:80/join" in (page := text(open_to_all.get(address))) and "Phones cannot reach" not in page
    assert "http://192.0.2.8:80/join" in text(
        open_to_all.post(f"{address}/address", {"address": "http://192.0.2.8:80"})
    )
    monkeypatch.setattr("dealer_trainer.web.server.network._own_hosts", lambda: ["192.0.2.7"])
    assert "address has changed" in text(open_to_all.get(address))


def test_cookies_are_secure_only_behind_a_proxy(app, engine):
    proxied = create_app(Settings(behind_proxy=True), engine).test_client().get("/join").headers["Set-Cookie"]
    plain = app.test_client().get("/join").headers["Set-Cookie"]
    assert "Secure" in proxied and "Secure" not in plain
    assert "HttpOnly" in plain and "SameSite=Lax" in plain


def test_an_endless_password_is_cut_before_its_accents_are_composed(db, monkeypatch):
    owner, checked = instructor(db), []
    monkeypatch.setattr(passwords, "_matches", lambda _, password: checked.append(len(password)))
    with pytest.raises(Refusal, match="do not match"):
        passwords.authenticate(db, owner, "x" + "\u0301\u0316" * 5000, "127.0.0.1")
    assert checked == [800]


@pytest.mark.parametrize("address", ["/account", "/account/erase"])
def test_a_wrong_current_password_is_called_that(app, address):
    browser = Browser(app)
    browser.post("/sign-up", {"name": "Kim", "password": PASSWORD})
    page = browser.post(address, {"current": "a guess", "password": "eight or better"})
    assert page.status_code == 422
    assert "That is not your current password." in page.text


def test_another_persons_exam_is_said_not_to_be_yours(app, db):
    made = school(db)
    attempt = sit(db, made.assignment, made.trainees[0], "+", submit=False)
    page = Browser(app).become(made.trainees[1].person).get(f"/exams/{attempt.token}/1")
    assert page.status_code == 404
    assert "it is not yours" in page.text


def test_a_password_is_stored_with_argon2id_at_the_recommended_cost(engine):
    with Session(engine) as db:
        assert instructor(db).password_hash.startswith("$argon2id$v=19$m=19456,t=2,p=1$")


def test_a_classrooms_block_does_not_shut_its_instructor_out(app, db, monkeypatch):
    monkeypatch.setattr(throttle.WRONG_TRIES, "most", 2)
    made = school(db)
    assert [sign_in(app, made, "Zoé", "a guess").status_code for _ in range(3)] == [422, 422, 429]
    teacher = Browser(app)
    assert teacher.post("/teach/sign-in", {"name": "Instructor", "password": PASSWORD}).request.path == "/teach"
    teacher.post(f"/teach/classes/{made.classroom.id}/unblock")
    assert sign_in(app, made, "Zoé").request.path == "/class"


def test_each_block_names_its_cause_and_only_a_pupil_is_sent_to_an_instructor(app, db, monkeypatch):
    made = school(db)
    Browser(app).post("/sign-up", {"name": "Solo", "password": PASSWORD})
    for limit in (throttle.WRONG_PASSWORDS, throttle.NEW_ACCOUNTS):
        monkeypatch.setattr(limit, "most", 0)

    def told(address, **fields):
        return saying(Browser(app).post(address, fields | {"password": PASSWORD}), "Too many")

    assert "ask your instructor" in told("/sign-in", code=made.classroom.code, name="Zoé")
    assert told("/sign-in", name="Solo") == "Too many wrong passwords. Wait up to 15 minutes."
    assert told("/teach/sign-in", name="Instructor").endswith("run: dealer-trainer reset-password NAME")
    assert told("/sign-up", name="Another").startswith("Too many accounts")


def test_scanning_a_code_or_a_used_slip_again_leads_to_the_class_or_to_sign_in(app):
    teacher = Teacher(app)
    slip, kim, stranger = teacher.slip("Kim"), Browser(app), Browser(app)
    kim.post(slip, {"password": PASSWORD})
    assert [kim.get(address).request.path for address in (slip, f"/join/{teacher.code}")] == ["/class"] * 2
    page = stranger.get(slip)
    assert page.request.path == "/sign-in" and f'value="{teacher.code}"' in page.text
    assert link(stranger.get(f"/join/{teacher.code}"), "code=") == f"/sign-in?code={teacher.code}"
    assert "Already joined? Sign in" in text(stranger.get("/join/UNKNOWN234"))
    fields = {"code": slip.rpartition("/")[2], "name": "Kim", "password": PASSWORD}
    assert stranger.post("/sign-in", fields).request.path == "/class"

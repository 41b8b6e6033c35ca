"""A guest's progress and choices outlast whoever signs in on their browser, and no answer changes a setting unseen."""

import pytest

from tests.web.actors import PASSWORD, Teacher, User, accepted, first_reply_lost, saying
from tests.web.client import text

ROOM = {"rules": "tda", "game": "razz", "rake": "percent", "percent": "5", "step": "1", "cap": "4"}
SETTINGS = ("rules", "games", "house", "time_zone")


@pytest.fixture
def guest(app):
    """A guest with a room of their own, a remembered choice of drill, two answers and a lesson begun."""
    guest = User(app)
    guest.drill(skill="winner", length="20").answer("-+")
    guest.do("/room", **ROOM)
    guest.do("/learn/bring-in/1", deal="7")
    return guest


def as_seen(user):
    chosen = next(form for form in user.forms("/practise/mix") if "length" in form.fields)
    return user.reads("/mistakes"), user.get("/room/file").data, chosen["skill"], chosen["length"]


def settings_of(user):
    data = user.get("/account/data").json
    return {name: data[name] for name in SETTINGS}


def sign_in(browser, name, code=""):
    return accepted(browser.post("/sign-in", {"code": code, "name": name, "password": PASSWORD}))


@pytest.mark.slow
def test_the_guest_is_back_after_each_of_several_people(app, guest):
    teacher, before = Teacher(app), as_seen(guest)
    teacher.trainee("Ann")
    assert "✗ Wrong" in before[0] and before[2:] == ("winner", "20")

    def says_no():
        accepted(guest.form(sign_in(guest, "Ann", teacher.code), "No, start afresh").send())
        guest.drill()

    def never_answers():
        guest.do("/sign-up", name="Bob", password=PASSWORD)

    def teaches():
        guest.do("/teach/sign-in", name="Instructor", password=PASSWORD)

    def follow_one_another():
        sign_in(guest, "Bob")
        guest.do("/account", current=PASSWORD, password=PASSWORD)
        teaches()

    def loses_the_reply():
        first_reply_lost(guest.form("/sign-in").fill(name="Bob", password=PASSWORD))

    for visit in (says_no, never_answers, teaches, follow_one_another, loses_the_reply):
        visit()
        assert "✗ Wrong" not in guest.reads("/mistakes"), visit.__name__
        first_reply_lost(guest.form("/account", "Sign out"))
        assert as_seen(guest) == before, visit.__name__
    # From a tab that was left open.
    guest.do("/sign-out")
    assert as_seen(guest) == before


def test_the_guest_is_back_when_a_sign_in_ends_in_any_other_way(app, guest):
    teacher, before = Teacher(app), as_seen(guest)
    guest.do(f"/join/{teacher.code}", name="Ann", password=PASSWORD)
    teacher.do(f"{teacher.page_of('Ann')}/reset_password")
    assert as_seen(guest) == before
    guest.do("/sign-up", name="Bob", password=PASSWORD)
    guest.do("/account/erase", current=PASSWORD)
    assert as_seen(guest) == before


def test_a_guests_form_sent_again_does_not_sign_the_account_out(guest):
    form = guest.form("/sprint")
    accepted(form.send())
    guest.name = "Bob"
    guest.sign_up()
    accepted(form.send())
    assert guest.is_signed_in()


def test_the_offer_says_how_much_is_at_stake_wherever_it_waits(app, guest):
    guest.do(f"/join/{Teacher(app).code}", name="Ann", password=PASSWORD)
    waits_on = ("/", "/class", "/progress")
    assert all("2 answers · 1 lesson" in guest.reads(page) for page in ("/carry-over", *waits_on))
    accepted(guest.form("/carry-over").send(keep="no"))
    assert all("/carry-over" not in guest.get(page).text for page in waits_on)


@pytest.mark.parametrize("then", ["said no", "guest went on"])
def test_nobody_takes_a_guests_practice_from_afar_once_it_is_plainly_not_theirs(app, guest, then):
    ann = User(app, "Ann").sign_up()
    sign_in(guest, "Ann")
    from_afar = ann.form("/carry-over", "Yes, it is mine")
    if then == "said no":
        accepted(guest.form("/carry-over").send(keep="no"))
    guest.do("/sign-out")
    if then == "guest went on":
        guest.drill().answer("+")
    assert "no practice to carry over" in text(from_afar.send())
    assert "✗ Wrong" in guest.reads("/mistakes")
    assert (sign_in(guest, "Ann").request.path == "/carry-over") == (then == "guest went on")


@pytest.mark.parametrize("keep", ["yes", "no"])
def test_neither_answer_changes_an_older_accounts_settings(app, keep):
    ann, guest = User(app, "Ann").sign_up(), User(app)
    guest.client.set_cookie("zone", "Asia/Tokyo")
    guest.drill().answer("-")
    guest.do("/room", **ROOM)
    guest.client.delete_cookie("zone")
    assert "Your room and settings stay" in text(sign_in(guest, "Ann"))
    accepted(guest.form("/carry-over").send(keep=keep))
    assert settings_of(ann) == dict.fromkeys(SETTINGS)
    assert ("✗ Wrong" in ann.reads("/mistakes")) == (keep == "yes")


@pytest.mark.parametrize("keep", ["yes", "no"])
def test_a_new_account_gets_the_guests_room_only_on_yes_and_is_told(guest, keep):
    theirs = guest.get("/room/file").data
    page = guest.post("/sign-up", {"name": "Ann", "password": PASSWORD})
    assert "Poker TDA Rules" in saying(page, "Its room comes with it")
    assert settings_of(guest) == dict.fromkeys(SETTINGS)
    accepted(guest.form("/carry-over").send(keep=keep))
    assert guest.get("/room/file").data == theirs if keep == "yes" else settings_of(guest) == dict.fromkeys(SETTINGS)


def test_no_room_lies_in_wait_behind_a_classs(app, guest):
    guest.do(f"/join/{Teacher(app).code}", name="Ann", password=PASSWORD)
    accepted(guest.form("/carry-over").send(keep="yes"))
    assert settings_of(guest) == dict.fromkeys(SETTINGS) and "✗ Wrong" in guest.reads("/mistakes")

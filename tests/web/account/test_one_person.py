"""A person's work and choices stay together, on every device and in every class."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from dealer_trainer.drills.words.books import book_name
from dealer_trainer.engine.rulebooks import RULEBOOKS
from dealer_trainer.i18n import translator
from tests.web.actors import PASSWORD, Teacher, User, accepted, listed, under
from tests.web.client import text


@pytest.fixture
def kim(app):
    """An account of her own, with one miss."""
    return User(app, "Kim").sign_up().drill().answer("-").user


@pytest.fixture
def guest(app):
    """A guest with one miss."""
    return User(app, "Kim").drill().answer("-").user


def has_the_miss(user):
    return "✗ Wrong" in user.reads("/mistakes")


def join(user, address):
    """Fill in whatever the page asks for. Returns its form."""
    form = user.form(address)
    typed = {"name": user.name, "password": PASSWORD}
    accepted(form.send(**{name: value for name, value in typed.items() if name in form.fields}))
    return form


def rulebook_of(user):
    book = user.form("/room")["rules"]
    name = book_name(RULEBOOKS[book], translator("en"))
    assert all(f"Rulebook: {name}" in user.reads(page) for page in ("/learn", "/practise", "/deal"))
    return book


@pytest.mark.parametrize("door", ["code", "slip"])
@pytest.mark.both_databases
def test_an_account_that_joins_a_class_stays_one_account(app, kim, door):
    teacher = Teacher(app)
    form = join(kim, teacher.slip("Kim") if door == "slip" else f"/join/{teacher.code}")
    assert has_the_miss(kim) and "password" not in form.fields
    assert len(listed(teacher.get(f"{teacher.classroom}/trainees"), "/teach/trainees")) == 1
    assert "1 miss in" in teacher.reads(f"{teacher.page_of('Kim')}/progress")
    for device in (kim.elsewhere(), kim.elsewhere(teacher.code)):
        assert has_the_miss(device) and "Autumn" in device.reads("/class")


def test_a_trainee_of_one_class_joins_a_second_and_signs_in_by_either_code(app):
    teachers = [Teacher(app, name) for name in ("One", "Other")]
    ann = teachers[0].trainee().drill().answer("-").user
    join(ann, f"/join/{teachers[1].code}")
    assert all(has_the_miss(ann.elsewhere(teacher.code)) for teacher in teachers)


def test_deleting_a_trainee_of_two_classes_removes_only_that_classs_part(app, kim):
    teachers = [Teacher(app, name) for name in ("Monday", "Friday")]
    for teacher in teachers:
        join(kim, f"/join/{teacher.code}")
        kim.start(teacher.assign(title=f"{teacher.name} test")).answer("++").hand_in()
    assert "Monday test" in kim.reads("/class") and "Friday test" in kim.reads("/class")
    monday, friday = teachers
    monday.do(f"{monday.page_of('Kim')}/erase", confirm="Kim")
    assert "Kim" not in monday.grades() and friday.grades()["Kim"][1] == "2"
    for device in (kim.elsewhere(), kim.elsewhere(friday.code)):
        assert has_the_miss(device)
        assert [run["assignment"] for run in device.get("/account/data").json["rounds"]] == [None, "Friday test"]
    assert User(app).post("/sign-in", {"code": monday.code, "name": "Kim", "password": PASSWORD}).status_code == 422


def test_the_chosen_rulebook_and_so_progress_are_the_same_on_another_device(kim):
    kim.drill(rules="tda", skill="first-to-act").answer("---")
    other = kim.elsewhere()
    assert rulebook_of(other) == "tda" and other.reads("/progress") == kim.reads("/progress")


def test_a_guests_rulebook_follows_them_into_a_new_account(app):
    kim = User(app, "Kim").drill(rules="tda").user.sign_up()
    assert rulebook_of(kim) == rulebook_of(kim.elsewhere()) == "tda"


@pytest.mark.both_databases
def test_the_rulebook_and_the_time_zone_are_preferences_and_progress_counts_days_in_that_zone(kim):
    # These two are never on the same date.
    for rules, zone in (("tda", "Pacific/Kiritimati"), ("roberts", "Pacific/Pago_Pago")):
        kim.do("/account/preferences", rules=rules, zone=zone)
        other, stored = kim.elsewhere(), kim.get("/account/data").json["rounds"][0]["answers"][0]["at"]
        day = datetime.fromisoformat(stored).astimezone(ZoneInfo(zone))
        assert rulebook_of(other) == rules
        assert re.search(
            rf"\b{day:%b} {day.day}\b|\b{day.day} {day:%b}", under(other.get("/progress"), "Time, as a share")
        )


def test_the_offer_to_carry_over_stays_until_it_is_answered(guest):
    guest.sign_up().do("/sign-out")
    other = guest.elsewhere()
    assert 'href="/carry-over"' in other.get("/progress").text and not has_the_miss(other)
    accepted(other.form("/carry-over", "Yes, it is mine").send())
    assert has_the_miss(other) and "/carry-over" not in other.get("/progress").text


@pytest.mark.both_databases
def test_no_then_back_then_yes_carries_the_practice_over(guest):
    page = guest.sign_up().get("/carry-over")
    accepted(guest.form(page, "No, start afresh").send())
    assert not has_the_miss(guest) and "/carry-over" not in guest.get("/progress").text
    accepted(guest.form(page, "Yes, it is mine").send())
    assert has_the_miss(guest)


def test_yes_with_nothing_to_carry_over_says_so(kim):
    assert "no practice to carry over" in text(kim.post("/carry-over", {"keep": "yes"}))


@pytest.mark.slow
def test_a_long_history_that_is_carried_over_keeps_its_old_weaknesses(guest):
    weakest = under(guest.get("/progress"), "Weakest traps").partition(" As a guest")[0]
    for length in (50,) * 10 + (10,):
        guest.drill(skill="first-to-act", level="1", length=length).answer("+" * length)
    accepted(guest.sign_up().form("/carry-over").send(keep="yes"))
    assert "1 miss in" in weakest and under(guest.get("/progress"), "Weakest traps") == weakest
    assert has_the_miss(guest) and "Put right since" not in guest.reads("/mistakes")


@pytest.mark.parametrize("role", ["own", "trainee", "instructor"])
def test_signing_out_kills_a_copy_of_the_cookie_but_not_another_devices_sign_in(app, role):
    teacher = Teacher(app)
    user = {"own": User(app, "Kim").sign_up, "trainee": teacher.trainee, "instructor": lambda: teacher}[role]()
    copied, other = user.copy(), User(app, user.name)
    door = "/teach/sign-in" if role == "instructor" else "/sign-in"
    other.do(door, code=teacher.code if role == "trainee" else "", name=user.name, password=PASSWORD)
    assert copied.is_signed_in()
    accepted(user.form("/account", "Sign out").send())
    assert [one.is_signed_in() for one in (user, copied, other)] == [False, False, True]


def test_sending_the_sign_in_form_again_does_not_revive_a_copied_cookie(app, kim):
    form = (other := User(app, "Kim")).form("/sign-in").fill(name="Kim", password=PASSWORD)
    again = form.from_a_copy()
    accepted(form.send())
    copied = other.copy()
    other.do("/sign-out")
    again.send()
    assert not copied.is_signed_in()

"""A live round, from the projector and the phones."""

import re

import pytest

from dealer_trainer.drills.skills import SKILLS, blamed_traps
from dealer_trainer.school.live import hosting
from dealer_trainer.web.app import create_app
from dealer_trainer.web.settings import Settings
from tests.builders import form_for
from tests.school_builders import a_wrong_answer, drill_set, live_round, school
from tests.web.actors import COOKIE, User, accepted, at_once
from tests.web.client import text

NAMES = ("Zoé", "Sam", "Kim")


class Room:
    def __init__(self, app, db, steps=1, **selection):
        self.db, self.made = db, school(db, names=NAMES, count=1)
        on_set = drill_set(db, self.made.owner, 2, **selection or {"skills": ("bring-in",)})
        self.live = live_round(db, self.made.classroom, on_set, steps)
        self.screen, self.address = f"/teach/live/{self.live.id}", f"/class/live/{self.live.id}"
        self.classroom, self.teacher = f"/teach/classes/{self.made.classroom.id}", User(app).become(self.made.owner)
        self.phones = [User(app).become(trainee) for trainee in self.made.trainees]

    @property
    def asked(self):
        self.db.expire_all()
        return hosting.item_on_screen(self.db, self.live).question()

    def answer(self, pattern):
        asked = self.asked
        for phone, mark in zip(self.phones, pattern, strict=False):
            phone.do(self.address, position=self.live.position, **form_for(asked, given(asked, mark)))

    def press(self, button, **fields):
        return accepted(self.teacher.form(self.screen, button).send(**fields))


def given(asked, mark):
    return asked.key if mark == "+" else a_wrong_answer(asked)


@pytest.fixture
def room(app, db):
    return Room(app, db)


def test_the_reveal_shows_the_spread_the_trap_and_the_ruling_and_no_name(room):
    asked = room.asked
    room.answer("+--")
    assert "Answered 3 of 3" in room.teacher.reads(room.screen)
    page, wrong = room.press("Reveal"), a_wrong_answer(asked)
    tags = dict(re.findall(r'id="table-tag-(\d)">([^<]+)<', page.text))
    assert tags.keys() == {str(asked.key), str(wrong)}
    assert re.fullmatch("✓ .* 1 pick", tags[str(asked.key)]) and tags[str(wrong)] == "✗ 2 picks"
    assert any(f"{trap.name}: 2 of 3 fell for it" in text(page) for trap in blamed_traps(asked.grade(wrong).matched))
    assert 'id="verdict"' in page.text and not any(name in text(page) for name in NAMES)
    assert ["Not quite" in phone.reads(room.address) for phone in room.phones] == [False, True, True]


@pytest.mark.parametrize(
    "skill", [pytest.param(one, marks=() if one == "bring-in" else pytest.mark.slow) for one in SKILLS]
)
def test_nothing_tells_a_right_answer_from_a_wrong_one_before_the_reveal(app, db, skill):
    room = Room(app, db, skills=(skill,))
    asked, phone = room.asked, room.phones[0]

    def seen(mark):
        room.answer(mark)
        pages = [phone.get(address) for address in (room.address, f"{room.address}?change=1", "/progress", "/mistakes")]
        pages += [room.teacher.get(address) for address in (room.screen, room.classroom)]
        assert not any('id="verdict"' in page.text or "is-right" in page.text for page in pages[:2] + pages[4:5])
        assert phone.get("/account/data").json["rounds"] == []
        assert re.search(r"Sent: .*[^.]\. Wait for the reveal", text(pages[0]))
        return [re.sub("Sent: .* Wait", "", text(page)) for page in pages]

    assert seen("+") == seen("-" if asked.traps else "+")
    room.answer("++")
    assert 'id="verdict"' in room.press("Reveal").text and "✓ Right" in room.phones[1].reads(room.address)


@pytest.mark.both_databases
def test_an_answer_can_be_changed_until_the_reveal_and_not_after(room):
    phone, asked = room.phones[0], room.asked
    room.answer("-")
    room.answer("+")
    assert f"Sent: Seat {asked.key}" in phone.reads(room.address)
    room.press("Reveal")
    late = phone.post(room.address, {"position": 1, **form_for(asked, a_wrong_answer(asked))})
    assert "does not count" in text(late) and "✓ Right" in text(late)
    room.press("Next")
    assert "does not count" in text(phone.post(room.address, {"position": 1, "answer": asked.key}))
    assert "Answered 0 of 1" in room.teacher.reads(room.screen)


@pytest.mark.both_databases
def test_a_restart_and_a_latecomer_lose_nothing(engine, room):
    room.answer("+")
    restarted = create_app(Settings(), engine)
    for user in (room.teacher, *room.phones):
        cookie, user.client = user.client.get_cookie(COOKIE).value, restarted.test_client()
        user.client.set_cookie(COOKIE, cookie)
    assert "Sent:" in room.phones[0].reads(room.address)
    room.press("Reveal")
    assert 'id="verdict"' in room.phones[1].get(room.address).text
    room.press("Next")
    room.answer("+-")
    assert "The class got 66% right" in text(room.press("End the round"))
    assert "2 of 2 right" in room.phones[0].reads(room.address)


@pytest.mark.slow
@pytest.mark.both_databases
def test_a_page_that_is_behind_skips_no_question(room):
    reveal = room.teacher.form(room.screen, "Reveal")
    at_once(reveal.from_a_copy().send, reveal.fill(form_token="another screen").send)
    assert "Question 1/2" in room.teacher.reads(room.screen)
    assert room.phones[0].get(f"{room.address}/version").json == {"version": 3}


@pytest.mark.both_databases
@pytest.mark.slow
def test_an_answer_that_races_the_reveal_is_graded_or_told_so(room):
    asked, phone = room.asked, room.phones[0]
    answer, reveal = phone.form(room.address), room.teacher.form(room.screen, "Reveal")
    answer.fields["answer"] = [str(asked.key)]
    _, reply = at_once(reveal.send, answer.send)
    assert ("does not count" in text(reply)) != ("✓ Right" in phone.reads(room.address))
    assert phone.get("/account/data").json["live_answers"] == []


def test_another_like_this_is_a_fresh_deal_of_the_same_trap_and_the_rest_follow(room):
    first = room.asked
    room.press("Reveal")
    assert "Question 2/3" in text(room.press("Another like this"))
    assert (room.asked.skill, room.asked.aim) == (first.skill, first.aim) and room.asked.situation != first.situation
    room.press("Reveal")
    assert "Question 3/3" in text(room.press("Next"))


@pytest.mark.parametrize("wanted", [False, True])
@pytest.mark.both_databases
def test_the_countdown_and_the_top_five_show_only_if_wanted(app, db, wanted):
    room = Room(app, db, steps=0)
    assert "Join in" in room.phones[0].reads("/class") and "You are in" in room.phones[0].reads(room.address)
    page = room.press("Start", **({"countdown": 30, "top_five": "yes"} if wanted else {}))
    assert ("Time left" in text(page)) == wanted
    room.answer("-+")
    ended = text(room.press("End the round"))
    assert ("Top five Sam" in ended) == wanted and "Zoé" not in ended
    assert "Join in" not in room.phones[0].reads("/class")


def test_answers_feed_progress_and_the_heat_map_and_no_grade(room):
    grades = room.teacher.get(f"{room.classroom}/grades.csv").data
    room.answer("-")
    room.press("Reveal")
    assert "Bring-in" in room.phones[0].reads("/mistakes") and "Live round" in room.phones[0].reads("/rounds")
    assert "Bring-in 1 of 1" in room.teacher.reads(f"{room.classroom}/heat-map")
    assert room.teacher.get(f"{room.classroom}/grades.csv").data == grades
    for address in re.findall(r'href="(/rounds/[^"]+)"', room.phones[0].get("/rounds").text):
        accepted(room.phones[0].get(address))


def test_a_waiting_answer_is_exported_and_erased_with_its_trainee(room):
    room.answer("+-")
    zoe = f"/teach/trainees/{room.made.trainees[0].id}"
    waiting = [{"round": "Quiz", "position": 1, "given": room.asked.key}]
    assert room.teacher.get(f"{zoe}/data").json["live_answers"] == waiting
    room.teacher.do(f"{zoe}/erase", confirm="Zoé")
    assert "Answered 1 of 1" in room.teacher.reads(room.screen)
    assert room.phones[0].get(f"{room.address}/version").status_code == 404
    room.press("Reveal")
    room.teacher.do(f"/teach/trainees/{room.made.trainees[1].id}/erase", confirm="Sam")
    assert 'id="verdict"' in room.teacher.get(room.screen).text

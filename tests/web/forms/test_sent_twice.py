"""A form sent twice acts once, and the second sending gets the first one's result."""

import re
from io import BytesIO

import pytest

from tests.web.actors import (
    PASSWORD,
    SECTION,
    Teacher,
    User,
    accepted,
    first_reply_lost,
    id_in,
    in_a_row,
    invitation,
    listed,
    plain,
    together,
)
from tests.web.client import text

pytestmark = pytest.mark.slow

at_once = pytest.param(together, marks=pytest.mark.slow)
both_ways = pytest.mark.parametrize("twice", [in_a_row, at_once])
every_way = pytest.mark.parametrize("twice", [in_a_row, first_reply_lost, at_once])


@pytest.fixture
def teacher(app):
    return Teacher(app)


def one_result(replies):
    """Both succeeded, and led to the same page with the same notices."""
    first, second = (
        (accepted(reply).request.path, [*map(plain, re.findall(r'<p class="notice[^>]*>(.*?)</p>', reply.text, re.S))])
        for reply in replies
    )
    assert first == second
    return replies[1]


@every_way
@pytest.mark.parametrize("door", ["sign up", "join", "slip", "invitation"])
def test_making_an_account_leaves_its_owner_signed_in(app, teacher, twice, door):
    address = {
        "sign up": lambda: "/sign-up",
        "join": lambda: f"/join/{teacher.code}",
        "slip": lambda: teacher.slip("Kim"),
        "invitation": lambda: invitation(app),
    }[door]()
    form = (kim := User(app, "Kim")).form(address).fill(password=PASSWORD)
    one_result(twice(form if door == "slip" else form.fill(name="Kim")))
    assert kim.is_signed_in()


@every_way
def test_changing_a_password_leaves_its_owner_signed_in(app, twice):
    kim = User(app, "Kim").sign_up()
    page = one_result(twice(kim.form("/account").fill(current=PASSWORD, password="eight or better")))
    assert "Your password is changed" in text(page) and kim.is_signed_in()


@both_ways
def test_classes_sets_rulebooks_and_assignments_are_made_once(teacher, twice):
    quiz = teacher.new_set(1)
    for form, listing, kind in [
        (teacher.form("/teach/classes/new").fill(title="Spring"), "/teach", "classes"),
        (teacher.form("/teach/sets/new").fill(title="Mine"), "/teach", "sets"),
        (teacher.form(quiz, "Copy"), "/teach", "sets"),
        (teacher.form("/teach/rulebooks/new").fill(name="Ours"), "/teach", "rulebooks"),
        (teacher.form(f"{teacher.classroom}/assign").fill(set=id_in(quiz)), teacher.classroom, "assignments"),
    ]:
        before = len(listed(teacher.get(listing), f"/teach/{kind}"))
        replies = twice(form)
        assert len(listed(teacher.get(listing), f"/teach/{kind}")) == before + 1, form.action
        one_result(replies)


def test_a_file_is_uploaded_once_and_another_file_is_a_new_request(teacher):
    one, other = (teacher.get(f"{teacher.new_set(1, title)}/file").data for title in ("One", "Other"))
    form = teacher.form("/teach/sets/new", to="/upload")
    replies = [form.send(file=[(BytesIO(data), "set.json")]) for data in (one, one, other)]
    assert len(listed(teacher.get("/teach"), "/teach/sets")) == 4
    assert "One" in text(one_result(replies[:2])) and "Other" in text(accepted(replies[2]))


@both_ways
@pytest.mark.parametrize(
    ("button", "fields", "size"),
    [
        ("Add questions", SECTION | {"count": 2}, 5),
        ("Add hands", {"hands": 1}, 4),
        ("Replace", {}, 3),
        ("Remove", {}, 2),
    ],
    ids=["section", "hands", "replace", "remove"],
)
def test_a_set_is_edited_once(teacher, twice, button, fields, size):
    quiz = teacher.new_set(3)
    replies = twice(teacher.form(quiz, button).fill(**fields))
    assert len(teacher.entries(quiz)) == size
    one_result(replies)


def test_a_question_is_hand_picked_and_not_let_go_again(teacher):
    quiz = teacher.new_set(1)
    assert "Hand-picked" in text(one_result(in_a_row(teacher.form(quiz, "Keep these cards for everyone"))))


@both_ways
def test_time_is_added_once(teacher, twice):
    exam = teacher.assign(minutes=30)
    run = teacher.trainee().start(exam)
    assert "Saved." in text(one_result(twice(teacher.allowances(exam)[-1].fill(extra_minutes=10))))
    assert "5 minutes added" in text(one_result(twice(teacher.form(exam, "Extend").fill(extension=5))))
    assert run.minutes_left() == 45


@both_ways
def test_an_attempt_is_amended_once(teacher, twice):
    run = teacher.trainee().start(teacher.assign()).answer("-").hand_in()
    one_result(twice(teacher.form(f"{run.review}/1", "Save").fill(mark="right", note="Agreed")))
    one_result(twice(teacher.form(run.review, to="/reopen")))
    assert [one["position"] for one in teacher.data_of("Ann")["rounds"][0]["amendments"]] == [1, None]


@both_ways
def test_a_roster_is_added_once_and_a_reset_makes_one_slip(teacher, twice):
    preview = teacher.form(f"{teacher.classroom}/trainees").send(names="Ann\nBob")
    assert "2 places added" in text(one_result(twice(teacher.form(preview))))
    first, second = twice(teacher.form(teacher.page_of("Ann"), "Reset password"))
    assert text(accepted(first)) == text(second)


@both_ways
def test_deleting_reports_success_both_times(teacher, twice):
    quiz = teacher.new_set(1)
    exam, _ = teacher.assign(quiz), teacher.trainee()
    for page, action in [
        (f"{exam}/terms", "/withdraw"),
        (quiz, "/delete"),
        (teacher.new_book(), "/delete"),
        (teacher.page_of("Ann"), "/erase"),
    ]:
        form = teacher.form(page, to=action)
        one_result(twice(form.fill(confirm="Ann") if action == "/erase" else form))
        assert teacher.get(page).status_code == 404


@both_ways
def test_a_round_is_started_once(app, twice):
    kim = User(app, "Kim").sign_up()
    kim.do("/placement/skip")
    for started, page in enumerate(["/", "/practise/mix", "/sprint", "/deal", "/audition"], 1):
        replies = twice(kim.forms(page)[0])
        assert len(kim.get("/account/data").json["rounds"]) == started, page
        one_result(replies)


def test_a_late_second_sending_does_not_undo_what_came_after_the_first(teacher):
    exam = teacher.assign()
    run = teacher.trainee().start(exam)
    wrong, pause = run.user.form(run.open(1)).fill(**run.choice(1, "-")), teacher.form(exam, "Pause")
    for form, undo in ((wrong, lambda: run.answer("+")), (pause, lambda: teacher.do(exam, change="resume"))):
        accepted(form.send())
        undo()
        accepted(form.send())
    assert (teacher.score(run), run.running()) == ((1, 3), True)


def test_changed_fields_a_new_page_or_no_token_make_a_new_request(teacher):
    form = teacher.form("/teach/sets/new").fill(title="One")
    replies = [form.send(), form.send(title="Two"), teacher.form("/teach/sets/new").send(title="One")]
    form.fields.pop("form_token", None)
    assert len({accepted(reply).request.path for reply in replies + in_a_row(form)}) == 5


def test_a_refusal_is_not_remembered_as_a_result(app, teacher):
    form = (kim := User(app, "Kim")).form(f"/join/{teacher.code}").fill(name="Kim", password=PASSWORD)
    teacher.do(f"{teacher.classroom}/joining", open="no")
    assert form.send().status_code == 422
    teacher.do(f"{teacher.classroom}/joining", open="yes")
    accepted(form.send())
    assert kim.is_signed_in()


def test_every_form_has_a_token_that_is_new_with_each_page(app, teacher):
    exam, ann, room = teacher.assign(quiz := teacher.new_set(), minutes=30), teacher.trainee(), teacher.classroom
    run, drill = ann.start(exam), ann.drill().answer("-")
    pages = {
        User(app): [
            "/",
            "/practise",
            "/deal",
            "/audition",
            "/sprint",
            "/join",
            "/sign-in",
            "/sign-up",
            teacher.slip("Bob"),
        ],
        ann: ["/class", "/account", "/progress", "/mistakes", run.address, f"{run.address}/overview", drill.address],
        teacher: [
            *("/teach", "/teach/classes/new", "/teach/sets/new", "/teach/rulebooks/new", teacher.page_of("Ann")),
            *(room, f"{room}/settings", f"{room}/trainees", f"{room}/assign", quiz, f"{run.review}/1"),
            *(exam, f"{exam}/terms", f"{exam}/questions"),
        ],
    }
    for user, addresses in pages.items():
        for address in addresses:
            first, second = ({"".join(form.fields.get("form_token", [])) for form in user.forms(address)} for _ in "12")
            assert first and "" not in first and first.isdisjoint(second), address

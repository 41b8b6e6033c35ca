"""A page left open never acts on something else, and never undoes newer work."""

import pytest

from tests.web.actors import SECTION, Teacher, accepted, id_in
from tests.web.client import text


@pytest.fixture
def teacher(app):
    return Teacher(app)


def assert_gone(*replies):
    assert [(reply.status_code, "no longer exists" in text(reply)) for reply in replies] == [(404, True)] * len(replies)


def test_a_deleted_sets_page_does_nothing_to_the_next_set(teacher):
    old = teacher.new_set(1, "Old")
    stale = [teacher.form(old, button) for button in ("Add questions", "Copy", "Open by link", "Delete this set")]
    teacher.do(f"{old}/delete")
    new = teacher.new_set(1, "New")
    before = teacher.entries(new), teacher.reads("/teach")
    replies = [form.send() for form in stale]
    assert (teacher.entries(new), teacher.reads("/teach")) == before
    assert_gone(*replies, teacher.get(old))


def test_the_start_of_a_withdrawn_practice_does_not_start_the_next_exam(teacher):
    practice, ann = teacher.assign(quiz := teacher.new_set(), kind="practice"), teacher.trainee()
    start = ann.form("/class", "Start")
    teacher.do(f"{practice}/withdraw")
    teacher.assign(quiz)
    reply = start.send()
    assert teacher.data_of("Ann")["rounds"] == []
    assert_gone(reply)


def test_a_withdrawn_assignments_pages_do_nothing_to_the_next_one(teacher):
    old = teacher.assign(quiz := teacher.new_set(), minutes=30)
    stale = [teacher.form(old, button) for button in ("Pause", "Extend", "Release results")]
    stale += [teacher.voids(old)[0], teacher.terms(old).fill(pass_mark=5), teacher.form(f"{old}/terms", to="/withdraw")]
    teacher.do(f"{old}/withdraw")
    new = teacher.assign(quiz, minutes=30)
    before = teacher.reads(new), teacher.reads(f"{new}/questions")
    replies = [form.send() for form in stale]
    assert (teacher.reads(new), teacher.reads(f"{new}/questions")) == before
    assert_gone(*replies, teacher.get(old))


def test_a_deleted_trainees_page_does_nothing_to_the_next_to_join(teacher):
    teacher.trainee("Ann")
    ann = teacher.page_of("Ann")
    stale = [teacher.form(ann, button) for button in ("Save", "Reset password", "Remove from class")]
    stale.append(teacher.form(ann, to="/erase").fill(confirm="Ann"))
    teacher.do(f"{ann}/erase", confirm="Ann")
    bob = teacher.trainee("Bob")
    replies = [form.send() for form in stale]
    assert bob.is_signed_in()
    assert_gone(*replies, teacher.get(ann))


def test_a_removed_questions_buttons_do_nothing_to_the_next_one_added(teacher):
    exam = teacher.assign(quiz := teacher.new_set(2))
    last = teacher.entries(quiz)[-1]
    stale = [teacher.voids(exam)[-1], *(teacher.form(quiz, button, to=last) for button in ("Replace", "Remove"))]
    teacher.do(last, change="remove")
    teacher.do(quiz, **SECTION, count=1)
    before = teacher.entries(quiz), teacher.reads(f"{exam}/questions")
    replies = [form.send() for form in stale]
    assert (teacher.entries(quiz), teacher.reads(f"{exam}/questions")) == before
    assert_gone(*replies)


def test_a_deleted_rulebooks_page_does_nothing_to_the_next_one(teacher):
    old = teacher.new_book("Old")
    stale = [teacher.form(old).fill(raises=1), teacher.form(old, to="/delete")]
    teacher.do(f"{old}/delete")
    new = teacher.new_book("New", raises=2)
    replies = [form.send() for form in stale]
    assert (teacher.form(new)["name"], teacher.form(new)["raises"]) == ("New", "2")
    assert_gone(*replies, teacher.get(old))


@pytest.mark.parametrize(
    ("term", "value", "extended"), [("minutes", "30", "45"), ("due", "2099-07-01T09:00", "2099-07-01T09:15")]
)
def test_saving_a_pass_mark_keeps_an_extension_made_in_another_tab(teacher, term, value, extended):
    exam = teacher.assign(**{term: value})
    run, stale = teacher.trainee().start(exam), teacher.terms(exam)
    teacher.do(exam, change="extend", extension=15)
    left = run.clock()["seconds"]
    accepted(stale.send(pass_mark=75))
    assert (teacher.terms(exam)[term], teacher.terms(exam)["pass_mark"]) == (extended, "75")
    assert run.clock()["seconds"] == pytest.approx(left, abs=30)


# For each edit form: its page and action, one tab's change and the other's.
EDITS = {
    "terms": (lambda teacher: (f"{teacher.assign()}/terms", None), {"attempts": "3"}, {"title": "Final"}),
    "set": (lambda teacher: (teacher.new_set(1), "/settings"), {"players": "6", "rules": "tda"}, {"title": "Final"}),
    "class": (
        lambda teacher: (f"{teacher.classroom}/settings", None),
        {"zone": "Europe/Paris"},
        {"title": "Spring"},
    ),
    "room": (
        lambda teacher: (f"{teacher.classroom}/room", None),
        {"rules": "tda", "game": "razz", "colour-1": "blue"},
        {"rake": "percent", "percent": "5", "cap": "4"},
    ),
    "targets": (
        lambda teacher: (f"{teacher.classroom}/settings", "/targets"),
        {"bring-in-0": "9"},
        {"split-pot-0": "77"},
    ),
    "rulebook": (lambda teacher: (teacher.new_book(), None), {"raises": "2", "open_pair": "pair"}, {"name": "Theirs"}),
}


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.slow
@pytest.mark.both_databases
def test_two_tabs_that_change_different_fields_both_have_their_way(teacher, edit):
    make, one, other = EDITS[edit]
    page, action = make(teacher)
    tabs = [teacher.form(page, to=action).fill(**changes) for changes in (one, other)]
    for tab in tabs:
        accepted(tab.send())
    assert {name: teacher.form(page, to=action)[name] for name in one | other} == one | other


def test_a_refused_form_that_is_corrected_still_keeps_newer_work(teacher):
    exam = teacher.assign(minutes=30)
    stale = teacher.terms(exam)
    teacher.do(exam, change="extend", extension=15)
    refused = stale.send(pass_mark=750)
    assert refused.status_code == 422
    accepted(teacher.form(refused).send(pass_mark=75))
    assert (teacher.terms(exam)["minutes"], teacher.terms(exam)["pass_mark"]) == ("45", "75")


@pytest.mark.parametrize("change", [{"players": "6"}, {"rules": "tda"}], ids=["players", "rules"])
def test_settings_opened_before_a_set_froze_refuse_a_new_setup_but_take_a_new_title(teacher, change):
    quiz = teacher.new_set()
    tabs = [teacher.form(quiz, to="/settings") for _tab in range(2)]
    teacher.trainee().start(teacher.assign(quiz))
    refused = tabs[0].send(**change)
    assert refused.status_code == 422 and "frozen" in text(refused) and "Saved." not in text(refused)
    assert "Final" in text(accepted(tabs[1].send(title="Final")))


def test_allowing_an_extra_attempt_keeps_the_extra_minutes(teacher, later):
    exam = teacher.assign(minutes=30)
    run = teacher.trainee().start(exam)
    accepted(teacher.allow(exam, "Ann", extra_minutes=15))
    later(minutes=35)
    accepted(teacher.allow(exam, "Ann", extra_attempts=1))
    assert run.minutes_left() == 10
    accepted(teacher.allow(exam, "Ann", extra_minutes=20))
    assert run.minutes_left() == 15 and "Try again" in run.hand_in().user.reads("/class")


@pytest.mark.both_databases
def test_the_allowance_forms_show_what_stands_and_a_stale_one_keeps_newer_work(teacher):
    exam = teacher.assign(minutes=30)
    for name in ("Ann", "Bob"):
        teacher.trainee(name)
    accepted(teacher.allow(exam, "Bob", extra_minutes=15, extra_attempts=1))

    def shown():
        return [(form["extra_minutes"], form["extra_attempts"]) for form in teacher.allowances(exam)]

    assert shown() == [("15", "1"), ("", "")]
    stale = teacher.allowances(exam)[0]
    assert stale["trainee"] == id_in(teacher.page_of("Bob"))
    accepted(teacher.allowances(exam)[0].send(extra_minutes=25))
    accepted(stale.send(extra_attempts=2))
    assert shown() == [("25", "2"), ("", "")]

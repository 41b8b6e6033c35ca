"""Progress and the board give one verdict; and a round ends with what it moved."""

import re
from random import Random

import pytest
from sqlalchemy import select

from dealer_trainer.school.storage.tables import Enrolment, Person
from tests.builders import dealt, form_for
from tests.dealers import never_stops, perfect
from tests.school_builders import table_test
from tests.web.actors import Run, Teacher, User, accepted, id_in, plain, under
from tests.web.box.sitting import deal_all
from tests.web.client import text
from tests.web.practice.own_plan import answer_round

BRING_IN_TRAPS = ("suit-order", "ace-wrong-way", "wrong-end", "all-in-next-card")


def on_progress(page):
    """Each game's stage and first reason."""
    glance = re.search(r'<ul class="glance">(.*?)</ul>', page.text, re.S)[1]
    return [plain(game.partition("</strong>")[2]) for game in re.findall(r"<li>(.*?)</li>", glance, re.S)]


def on_board(teacher):
    return [
        plain(cell)
        for cell in re.findall(r'<td data-column="[^"]*">(.*?)</td>', teacher.get(teacher.classroom).text, re.S)
    ]


def verdicts(trainee, teacher):
    """What both sides say, having checked that it is the same."""
    own = on_progress(trainee.get(f"/progress?class={id_in(teacher.classroom)}"))
    assert own == on_board(teacher) == on_progress(teacher.get(f"{teacher.page_of('Ann')}/progress"))
    return own


def bring_ins(user, pattern, seconds=1, later=None):
    asked = [
        one for place in range(len(pattern)) for one in dealt(1, traps=(BRING_IN_TRAPS[place % 4],), games=("stud",))
    ]
    address = user.round(asked)
    for position, (one, mark) in enumerate(zip(asked, pattern, strict=True), 1):
        user.get(f"{address}/{position}")
        if later:
            later(seconds=seconds)
        accepted(user.post(f"{address}/{position}", form_for(one, one.key if mark == "+" else one.traps[one.aim])))
    return user.get(address)


@pytest.mark.slow
@pytest.mark.both_databases
def test_progress_and_the_board_agree_after_everything_that_can_happen(app, db, later):
    first, second = Teacher(app, "First"), Teacher(app, "Second")
    ann = User(app, "Ann").sign_up()
    for teacher in (first, second):
        ann.do(f"/join/{teacher.code}", name="Ann")
    rng, said = Random(1), []

    def check():
        said.append((verdicts(ann, first)[0], verdicts(ann, second)[0]))
        assert on_progress(ann.get("/progress")) == on_board(second)
        return said[-1]

    def deal(dealer):
        deal_all(ann, ann.form("/deal", to="/deal").send(hands="8"), dealer)

    assert check()[0].startswith("Not tried")
    answer_round(ann, ann.practise().open(1), lambda question: rng.random() < 0.8)
    assert check()[0].startswith("Started")
    for _ in range(4):
        answer_round(ann, ann.post("/"))
        check()
    assert said[-1][0] == "Started Catching errors: none met in the box yet"
    deal(never_stops)
    assert "Catching errors" in ann.reads("/progress") and not check()[0].startswith(("✓", "Close"))
    # Enough errors to fill the box's window.
    for _ in range(2):
        deal(perfect)
        answer_round(ann, ann.post("/"))
    assert check() == ("✓ Ready", "✓ Ready")

    exam = first.assign(first.new_set(4))
    attempt = ann.start(exam).answer("----").hand_in()
    assert check() == ("✓ Ready", "✓ Ready")
    first.do(exam, change="release")
    assert check()[0].startswith("Started Bring-in") and said[-1][1] == "✓ Ready"
    first.override(attempt, 4, "right")
    check()
    first.void(exam, 1, 2, 3)
    assert check() == ("✓ Ready", "✓ Ready")

    place = db.get(Enrolment, int(id_in(first.page_of("Ann"))))
    table_test(db, place, db.scalar(select(Person).where(Person.name == "First")), 3)
    assert check() == ("Close Table test: 60%", "✓ Ready")
    accepted(second.post(f"{second.classroom}/room", {"rules": "tda", "game": ["stud", "razz"], "rake": "none"}))
    assert "still to meet" in check()[1]
    later(days=29)
    assert all(one.startswith("Not tried") for one in check())
    assert "Your earlier rounds are kept" in ann.reads("/progress")


def test_relaxed_times_judge_the_same_answers_again_on_both_sides(app, later):
    teacher = Teacher(app)
    ann = teacher.trainee()
    bring_ins(ann, "++++", seconds=4.5, later=later)
    assert "Bring-in slow, at 1" in ann.reads("/progress") and "Relaxed" not in ann.reads("/progress")
    settings = text(teacher.form(f"{teacher.classroom}/settings", "Relaxed").send())
    assert "✓ Relaxed" in settings and "Bring-in ✓ Ready" in ann.reads("/progress")
    assert "Bring-in ✓ Ready" in teacher.reads(f"{teacher.page_of('Ann')}/progress")
    assert ann.post("/progress/targets", {"speed": "relaxed"}).status_code == 403
    teacher.do(f"{teacher.classroom}/targets", **{"winner-0": "9"})
    assert "This class has times of its own" in teacher.reads(f"{teacher.classroom}/settings")


def test_someone_on_their_own_chooses_their_target_times(app, later):
    ann = User(app)
    bring_ins(ann, "++++", seconds=4.5, later=later)
    assert "Seven-card stud · slow" in ann.reads("/progress")
    assert "Bring-in ✓ Ready" in text(ann.form("/progress", "Relaxed").send())


def test_a_round_ends_with_the_stage_that_moved_a_trap_put_right_and_a_best_time(app, later):
    ann = User(app)
    first = under(bring_ins(ann, "++++--", seconds=3, later=later), "What moved")
    assert (
        "Bring-in Seven-card stud Not tried → Close" in first and "Put right" not in first and "Best time" not in first
    )
    second = bring_ins(ann, "++++", seconds=2, later=later)
    moved = under(second, "What moved")
    assert "Close → ✓ Ready" in moved and "Suits in the wrong order ✓ Put right" in moved
    assert re.search(r"2(\.\d)? s an answer, down from 3(\.\d)? s Best time", moved)
    assert "Ready → Close" in under(bring_ins(ann, "-"), "What moved")
    assert under(ann.get(second.request.path), "What moved") == moved


def test_practise_gives_each_skill_its_stage(app):
    ann = User(app)
    Run(ann, ann.round(dealt(1, skills=("winner",)))).answer("+")
    page = ann.reads("/practise")
    assert "Who wins a close showdown? Started" in page and "Who starts the first round? Not tried" in page

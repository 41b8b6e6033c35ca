import re

import pytest
from sqlalchemy import func, select

from dealer_trainer.drills.hints import Help
from dealer_trainer.school.accounts import throttle
from dealer_trainer.school.assignments.standings import standing
from dealer_trainer.school.progress import past_answers
from dealer_trainer.school.runs.finding import find_run
from dealer_trainer.school.runs.slots import slot_at
from dealer_trainer.school.sets import entries
from dealer_trainer.school.storage.tables import DrillSet, Person, StoredAnswer
from tests.builders import dealt, form_for
from tests.school_builders import PASSWORD, a_wrong_answer, answers_in, asked_in, school, sit
from tests.web.actors import User
from tests.web.client import Browser, link, text
from tests.web.practice.own_plan import answer_round


def miss_the_suit_order(browser):
    (question,) = dealt(1, traps=("suit-order",), games=("stud",))
    address = browser.round([question])
    return question, browser.post(f"{address}/1", form_for(question, question.traps["suit-order"]))


def round_at(db, page):
    db.expire_all()
    return find_run(db, page.request.path.split("/")[2])


def test_the_placement_can_be_skipped_and_that_undone(app):
    ann = User(app)
    home = text(ann.form(ann.post("/placement"), "Skip this: I know it all").send())
    assert "Day 1 · Practice and the box" in home and "unfinished" not in home
    assert "You are skipping 26 lessons" in ann.reads("/learn")
    path = text(ann.form("/learn", "Undo").send())
    assert "skipping" not in path and "You can skip it" not in path and "0% of the path" in path
    assert "Day 1 · Cards and hands" in ann.reads("/")


def test_a_finished_placement_replaces_what_was_skipped_and_an_unfinished_one_does_not(app):
    ann = User(app)
    ann.do("/placement/skip")
    run = ann.begin("/placement")
    run.open(1)
    run.send(1, {"help": Help.SHOWN.value})
    assert "You are skipping 26 lessons" in ann.reads("/learn")
    assert "You start from the cards themselves" in text(answer_round(ann, run.open(2), knows=lambda question: False))
    assert "You can skip it" not in ann.reads(run.address) + ann.reads("/learn")


@pytest.mark.parametrize(("keep", "kept"), [("yes", True), ("no", False)])
def test_a_guests_practice_is_carried_over_only_when_they_agree(app, browser, keep, kept):
    miss_the_suit_order(browser)
    account = {"name": "Kim", "password": PASSWORD}
    offer = browser.post("/sign-up", account)
    assert "Keep the practice done here?" in text(offer)
    browser.post("/carry-over", {"keep": keep, "guest": re.search(r'name="guest" value="(\d+)"', offer.text)[1]})
    assert ("Suits in the wrong order" in text(Browser(app).post("/sign-in", account))) == kept


@pytest.mark.both_databases
def test_an_idle_guest_expires_but_their_question_link_and_an_active_guest_stay(app, db, browser, later):
    shared, active = link(miss_the_suit_order(browser)[1], "/q/"), Browser(app)
    active.post("/placement")
    later(days=60)
    active.post("/placement")
    later(days=31)
    Browser(app).post("/placement")
    assert (db.scalar(select(func.count(Person.id))), db.scalar(select(func.count(StoredAnswer.position)))) == (2, 0)
    assert browser.get(shared).status_code == 200


def test_a_guests_rounds_are_rate_limited(browser, monkeypatch):
    monkeypatch.setattr(throttle.OWN_RUNS, "most", 2)
    assert [browser.post("/sprint").status_code for _ in range(3)] == [200, 200, 429]


@pytest.mark.parametrize(("shown", "seconds"), [("2000", 2), ("90000", 30), ("", 30), ("-5", 30)])
@pytest.mark.both_databases
def test_practice_takes_the_browsers_time_bounded_by_the_servers(db, browser, later, shown, seconds):
    (question,) = dealt(1, skills=("bring-in",))
    browser.get(address := browser.round([question]) + "/1")
    later(seconds=30)
    browser.post(address, form_for(question, question.key) | {"shown": shown})
    assert db.scalar(select(StoredAnswer.milliseconds)) // 2000 == seconds // 2


def test_a_mistake_is_seen_again_retried_as_it_was_or_drilled_afresh(db, browser):
    question, _ = miss_the_suit_order(browser)
    page = browser.get("/mistakes")
    assert "✗ Not quite" in text(browser.get(link(page, "/1")))
    address = link(page, "/mistakes/")
    assert asked_in(db, round_at(db, browser.post(address, {"how": "retry"}))) == [question]
    assert browser.get(link(browser.get(link(page, "mistakes=1")), "/mistakes")).request.path == "/mistakes"
    more = asked_in(db, fresh := round_at(db, browser.post(address, {"how": "more"})))
    assert ["suit-order" in one.traps and one != question for one in more] == [True] * 5
    assert "Put right since" not in text(page)
    for position, one in enumerate(more, 1):
        browser.post(f"/rounds/{fresh.token}/{position}", form_for(one, one.key))
    assert "Put right since" in text(browser.get("/mistakes"))


def test_a_sprint_deals_on_after_a_right_answer_and_a_miss_costs_time(db, browser, later):
    sprint = round_at(db, browser.post("/sprint"))
    ends_at, address = sprint.ends_at, f"/rounds/{sprint.token}"
    for position in range(1, 40):
        question = slot_at(db, sprint, position).question
        if position > 2 and question.traps:
            break
        assert browser.post(f"{address}/{position}", form_for(question, question.key)).request.path.endswith(
            f"/{position + 1}"
        )
    page = browser.post(f"{address}/{position}", form_for(question, a_wrong_answer(question)))
    assert (ends_at - round_at(db, page).ends_at).seconds == 10
    later(minutes=3)
    assert "A new personal best" in text(browser.get(f"{address}/{position + 1}"))
    assert f"personal best is {position - 1}" in text(browser.get("/sprint"))


def test_an_exam_reaches_progress_only_once_released_and_the_instructor_sees_the_same(app, db):
    made = school(db)
    trainee, teacher = Browser(app).become(made.trainees[0]), Browser(app).become(made.owner)
    attempt = sit(db, made.assignment, made.trainees[0], "-----")
    assert "No trap stands out" in text(trainee.get("/progress")) and "Nothing here" in text(trainee.get("/mistakes"))
    assert trainee.post(f"/mistakes/{attempt.token}/1", {"how": "retry"}).status_code == 404
    teacher.post(f"/teach/assignments/{made.assignment.id}", {"change": "release"})
    for page in (trainee.get("/progress"), teacher.get(f"/teach/trainees/{made.trainees[0].id}/progress")):
        assert text(page).count("1 miss in") == 3


@pytest.mark.both_databases
def test_an_instructor_sets_target_times_and_builds_a_set_from_the_weakest_traps(app, db):
    made = school(db, names=("A", "B", "C"))
    teacher, address = Browser(app).become(made.owner), f"/teach/classes/{made.classroom.id}"
    teacher.post(f"{address}/targets", {"double-bet-0": "7,5", "double-bet-1": "0"})
    db.expire_all()
    for trainee in made.trainees:
        attempt = sit(db, made.assignment, trainee, "-....")
    assert answers_in(db, attempt)[0].traps_matched == ["newest-card", "tie-rule"]
    built = db.get(DrillSet, int(teacher.post(f"{address}/weak-set").request.path.split("/")[-1]))
    assert {entry.item.question().aim for entry in entries.in_order(db, built)} == {"tie-rule"}
    made.assignment.attempts, made.assignment.released = 2, True
    db.commit()
    sit(db, made.assignment, made.trainees[0], "+++++")
    recent = past_answers.recent(db, made.trainees[0])
    assert [seen.target_milliseconds for seen in recent if seen.skill == "double-bet"] == [7500]
    assert standing(db, made.assignment, made.trainees[0]).counted.outcome == "passed"

"""A class judges its trainees by today's targets, on its own work and their own practice."""

import re
import shutil
from datetime import timedelta
from types import SimpleNamespace

import pytest
from sqlalchemy import select
from sqlalchemy.orm import Session

from dealer_trainer.drills.skill import TargetTime
from dealer_trainer.drills.skills import SKILLS
from dealer_trainer.engine.pots import pots
from dealer_trainer.i18n import translator
from dealer_trainer.school.database import open_database
from dealer_trainer.school.progress import past_answers
from dealer_trainer.school.reports.board import board_of
from dealer_trainer.school.storage.data_folder import DATABASE_FILE
from dealer_trainer.school.storage.tables import Course, Enrolment, Item, Person, StoredAnswer, now
from tests.builders import dealt, drill
from tests.school_builders import course_day, plan, school
from tests.test_released import RELEASED
from tests.web.actors import Run, Teacher, User, accepted, id_in, saying
from tests.web.client import text


@pytest.fixture
def two(app):
    """Ann, who joined the first instructor's class and then the second's."""
    first, second = Teacher(app, "First"), Teacher(app, "Second")
    ann = first.trainee()
    ann.do(f"/join/{second.code}", name="Ann")
    return SimpleNamespace(first=first, second=second, ann=ann)


def all_that_is_seen_by(teacher):
    trainee = teacher.page_of("Ann")
    of_class = [teacher.classroom + page for page in ("", "/heat-map", "/gradebook", "/grades", "/sheets")]
    return [teacher.reads(page) for page in (*of_class, trainee, f"{trainee}/progress", f"{trainee}/data")]


@pytest.mark.slow
def test_nothing_that_an_instructor_sees_changes_with_another_classs_work(two, later):
    first, ann = two.first, two.ann
    ann.drill().answer("+-")
    # To the start of a minute, since a result sheet gives the time.
    later(days=5, seconds=60 - now().second)
    before, own = all_that_is_seen_by(two.second), all_that_is_seen_by(first)
    assert "No practice for 5 days" in before[0]

    exam, quiz = first.assign(), first.new_set()
    ann.start(exam).answer("---").hand_in()
    first.do(exam, change="release")
    ann.start(first.assign(quiz, kind="practice")).answer("---")
    live = first.do(f"{first.classroom}/live/{id_in(quiz)}")
    accepted(first.form(live, to="/next").send())
    accepted(ann.post(f"/class/live/{id_in(live)}", {"position": "1", "answer": "1"}))
    first.do(f"{live}/end")
    assert "of 9 right" in first.reads(first.classroom)
    # Ann's own pages remember what all of it shows.
    ann.reads("/progress")

    assert all_that_is_seen_by(two.second) == before and all_that_is_seen_by(first) != own


def test_a_pupils_days_are_not_those_of_their_newer_class(db, two):
    two.ann.drill().answer("+")
    seen = []
    for zone in ("Pacific/Kiritimati", "Etc/GMT+12"):
        accepted(two.second.form(f"{two.second.classroom}/settings").send(zone=zone))
        seen.append(two.first.reads(f"{two.first.page_of('Ann')}/progress"))
    assert seen[0] == seen[1] and "Target: lower is quicker" in seen[0]


@pytest.mark.both_databases
def test_a_new_target_time_judges_earlier_answers_again_on_that_classs_pages_alone(db, two, later):
    first, second, ann = two.first, two.second, two.ann
    traps = ("suit-order", "ace-wrong-way", "wrong-end", "all-in-next-card")
    run = Run(ann, ann.round([one for trap in traps for one in dealt(1, traps=(trap,), games=("stud",))]))
    for position in (1, 2, 3, 4):
        run.open(position)
        later(seconds=6)
        run.answer("+", position, shown=6000)

    def is_slow_for(teacher):
        progress = teacher.reads(f"{teacher.page_of('Ann')}/progress")
        share = int(re.search(r"(\d+)%", progress.partition("Time, as a share")[2])[1])
        # The board remembers its lines when it is shown.
        teacher.reads(teacher.classroom)
        db.expire_all()
        trainee = db.get(Enrolment, int(id_in(teacher.page_of("Ann"))))
        cell = board_of(db, trainee.classroom, [trainee], translator("en")).lines[0].cells["stud"]
        assert any(reason.startswith("Bring-in: slow") for reason in cell.reasons) == (share > 100)
        return share > 100

    def is_slow_for_ann():
        listed = "Slow" in ann.reads("/mistakes")
        db.expire_all()
        learner = past_answers.learner_of(db, db.scalar(select(Person).where(Person.name == "Ann")))
        assert (learner.topic("bring-in", "roberts").trouble == "slow") == listed
        return listed

    assert (is_slow_for_ann(), is_slow_for(first), is_slow_for(second)) == (True, True, True)
    second.do(f"{second.classroom}/targets", **{"bring-in-0": "30"})
    assert (is_slow_for_ann(), is_slow_for(first), is_slow_for(second)) == (False, True, False)
    second.do(f"{second.classroom}/targets", **{"bring-in-0": ""})
    assert (is_slow_for_ann(), is_slow_for(second)) == (True, True)


def test_an_answers_target_is_its_questions(app, db):
    made, asked = school(db, names=("Zoé",), count=1), dealt(len(SKILLS), skills=tuple(SKILLS))
    made.classroom.targets = dict.fromkeys(list(SKILLS)[::2], TargetTime(1.25, 0.07, 3))
    db.commit()
    run = drill(db, made.trainees[0].person, asked)
    Run(User(app).become(made.trainees[0]), f"/rounds/{run.token}").answer("+" * len(asked))
    expected = [round(1000 * one.target_seconds(made.classroom.targets)) for one in asked]
    assert [seen.target_milliseconds for seen in past_answers.recent(db, made.trainees[0])] == expected


@pytest.mark.parametrize("name", ["database-0005.sqlite3", "database-0010.sqlite3"])
def test_answers_stored_by_a_release_get_their_tables_size(tmp_path, name):
    shutil.copy(RELEASED / name, tmp_path / DATABASE_FILE)
    engine = open_database(tmp_path)
    with Session(engine) as db:
        rows = db.execute(select(StoredAnswer, Item).join(Item)).all()
        hands = [item.question(answer.step).situation.hand for answer, item in rows]
        sizes = [(answer.players_in, answer.pots) for answer, _ in rows]
    engine.dispose()
    assert sizes == [(len(hand.still_in), len(pots(hand))) for hand in hands] and len(set(sizes)) > 1


def test_idle_days_count_from_joining_for_one_who_has_done_nothing(app, later):
    teacher, kim = Teacher(app), User(app, "Kim").sign_up()
    kim.drill().answer("+")
    teacher.trainee("Ann")
    later(days=4)
    page = teacher.get(teacher.classroom)
    assert "No practice for 4 days" in saying(page, "Ann") and "What to reteach" not in text(page)
    kim.do(f"/join/{teacher.code}", name="Kim")
    assert "No practice" not in saying(teacher.get(teacher.classroom), "Kim")


def test_nobody_is_idle_before_their_course_begins(app, db, later):
    made = school(db, names=("Zoé",), count=1)
    plan(db, made, Course(title="One", days=[course_day(1, "One")]), made.classroom.today + timedelta(days=10))
    teacher, address = User(app).become(made.owner), f"/teach/classes/{made.classroom.id}"
    later(days=13)
    assert "No practice" not in teacher.reads(address)
    later(days=1)
    assert "No practice for 4 days" in teacher.reads(address)

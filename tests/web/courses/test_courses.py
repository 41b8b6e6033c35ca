"""A course, from giving it to a class to saving it for the next."""

import re
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import func, select

from dealer_trainer.i18n import translator
from dealer_trainer.lessons.path import LESSONS, UNITS
from dealer_trainer.lessons.taught import taught_in
from dealer_trainer.school.courses import timetable
from dealer_trainer.school.courses.ready_made import READY_MADE, ready_made
from dealer_trainer.school.sets import entries
from dealer_trainer.school.storage.tables import Assignment, Base, Classroom, Course, DrillSet
from tests.school_builders import instructor, live_round, plan, school, short_course, sit, start, table_test
from tests.web.actors import Run, User, accepted, saying, under
from tests.web.client import text

PARIS = ZoneInfo("Europe/Paris")
# A Monday. The clocks go forward on the 31st.
MARCH_25 = date(2030, 3, 25)


@pytest.fixture
def made(db):
    return school(db, count=1)


@pytest.fixture
def teacher(app, made):
    return User(app).become(made.owner)


@pytest.fixture
def zoe(app, made):
    return User(app).become(made.trainees[0])


def plan_of(made):
    return f"/teach/classes/{made.classroom.id}/plan"


def dates_of(db, course):
    db.expire_all()
    return [day.held_on for day in course.days]


def asked_at(db, activity):
    db.expire_all()
    return [entry.item.question() for entry in entries.in_order(db, activity.drill_set)]


def test_the_ready_made_courses_take_the_path_in_order():
    long, short = (ready_made(name, translator("en")) for name in READY_MADE)
    assert (len(long.days), len(short.days)) == (10, 5)
    assert [name for day in long.days for name in day.lessons] == list(LESSONS)
    taken = [name for day in short.days for name in day.lessons]
    assert taken == [name for name in LESSONS if name in taken]
    assert {lesson.id for unit in ("stud", "razz", "high-low") for lesson in UNITS[unit].lessons} <= {*taken}


@pytest.mark.slow
@pytest.mark.parametrize(("name", "rules"), [("from-nothing", "roberts"), ("crossover", "wsop-tournament")])
@pytest.mark.both_databases
def test_one_form_plans_a_whole_course_that_asks_nothing_untaught(db, teacher, name, rules):
    form = teacher.form("/teach/classes/new").fill(title="Spring", course=name, rules=rules, starts_on=MARCH_25)
    assert "Scan to join" in text(accepted(form.send(weekdays=["1", "3"])))
    course = db.scalar(select(Course))
    assert dates_of(db, course)[:3] == [date(2030, 3, 26), date(2030, 3, 28), date(2030, 4, 2)]
    for day in course.days:
        taught = taught_in(timetable.lessons_through(course, day.number), course.classroom.room)
        for activity in day.activities:
            asked = asked_at(db, activity)
            assert len(asked) == activity.count and all(map(taught.allows, asked)), (day.title, activity.kind)
            assert (activity.assignment is None) == (activity.kind == "live")


def test_moving_the_rest_skips_days_off_and_keeps_the_hour_when_the_clocks_change(db, made, teacher):
    course = plan(db, made, short_course(), MARCH_25, (0, 2, 4))
    exam = course.days[2].activity("exam").assignment
    exam.opens_at = datetime.combine(date(2030, 3, 29), time(18), PARIS)
    db.commit()
    move = teacher.form(plan_of(made), to=f"/{course.days[1].id}/move-the-rest")
    accepted(move.send())
    assert dates_of(db, course) == [MARCH_25, date(2030, 3, 29), date(2030, 4, 1)]
    assert exam.opens_at.astimezone(PARIS) == datetime(2030, 4, 1, 18, tzinfo=PARIS)

    assert "Nothing was moved" in text(move.send(form_token="another tab"))
    for said in ("Moved", "Day 1 is on the meeting before"):
        assert said in text(
            teacher.form(f"/teach/days/{course.days[1].id}", "Bring this and the rest a day sooner").send()
        )
    assert dates_of(db, course) == [MARCH_25, date(2030, 3, 27), date(2030, 3, 29)]


def test_the_class_page_has_today_then_what_is_overdue_then_what_is_coming(db, made, zoe, later):
    course = plan(db, made, short_course())
    assert re.search(r"Day 1 of 3 · today Openers Bring a pen\. .* Coming .*Boards .*Finals Exam", zoe.reads("/class"))
    assert "Overdue" not in zoe.reads("/class")
    later(days=1)
    page = zoe.get("/class")
    assert re.search(r"Day 2 of 3 · today Boards .* Overdue .* Coming", text(page))
    assert "The bring-in" in under(page, "Overdue") and "Openers: homework" in under(page, "Overdue")
    assert page.text.count("is-primary") == 1

    zoe.start(f"/{course.days[0].activity('practice').assignment_id}").answer("+++")
    assert "Openers: homework" not in under(zoe.get("/class"), "Overdue")
    assert zoe.post(f"/class/start/{course.days[2].activity('exam').assignment_id}").status_code == 422


def test_an_exams_result_is_out_of_the_fold_once_it_is_released_and_not_before(db, made, zoe):
    plan(db, made, short_course())
    sit(db, made.assignment, made.trainees[0], "+")
    assert "From your instructor" not in zoe.reads("/class")
    made.assignment.released = True
    db.commit()
    assert f"{made.assignment.title} · 100%" in under(zoe.get("/class"), "From your instructor")


def test_homework_can_be_tried_without_limit_and_never_says_not_passed(db, made, teacher, zoe):
    form = teacher.form(f"/teach/classes/{made.classroom.id}/assign").fill(set=made.quiz.id)
    homework, exam = (form.send(kind=kind).request.path for kind in ("practice", "exam"))
    for _ in range(3):
        zoe.start(homework).answer("-")
    assert "0 of 1 right" in zoe.reads("/class") and "Not passed" not in zoe.reads("/class")
    assert "Try again" in zoe.reads("/class")
    accepted(teacher.form(f"{homework}/terms").send(pass_mark=50))
    zoe.start(homework)
    zoe.start(exam).hand_in()
    assert "No attempts left" in text(zoe.post(f"/class/start/{exam.rpartition('/')[2]}"))


def test_own_practice_keeps_to_what_the_course_has_reached(db, made, zoe):
    course = plan(db, made, short_course())
    run = Run(zoe, zoe.do("/")).answer("+" * 6)
    taught = taught_in(tuple(course.days[0].lessons), made.classroom.room)
    assert len(run.questions) >= 6 and all(map(taught.allows, run.questions))
    assert {asked.situation.hand.table.game.id for asked in run.questions} == {"stud"}


@pytest.mark.both_databases
def test_changing_a_days_lessons_deals_again_only_what_nobody_has_begun(db, made, teacher):
    first, second, _third = plan(db, made, short_course()).days
    start(db, first.activity("practice").assignment, made.trainees[0])
    begun = asked_at(db, first.activity("practice"))
    for day in (first, second):
        accepted(teacher.form(f"/teach/days/{day.id}").send(lessons=["open-pair"], title="Pairs"))
    assert asked_at(db, first.activity("practice")) == begun
    assert {asked.skill.id for asked in asked_at(db, second.activity("practice"))} == {"double-bet", "next-bet"}
    assert second.activity("practice").assignment.title == "Pairs: homework"

    refused = teacher.form(f"/teach/days/{first.id}").send(practice="", note="Typed")
    assert refused.status_code == 422 and "it has been attempted" in text(refused) and "Typed" in refused.text


@pytest.mark.both_databases
def test_other_questions_keep_an_exams_dates_and_allowances(db, made, teacher):
    day = plan(db, made, short_course(), MARCH_25).days[2]
    exam = day.activity("exam").assignment
    address = f"/teach/assignments/{exam.id}"
    accepted(teacher.form(f"{address}/terms").send(opens="2030-03-27T14:00", due="2030-03-27T16:00"))
    accepted(teacher.post(f"{address}/allowance", {"trainee": made.trainees[0].id, "extra_minutes": 20}))
    before = teacher.reads(f"{address}/terms"), teacher.form(f"{address}/terms")["was"]
    for changes, size in (({"exam_count": 3}, 3), ({"exam": made.quiz.id}, 1), ({"exam": "day", "exam_count": 2}, 2)):
        accepted(teacher.form(f"/teach/days/{day.id}").send(**changes))
        assert (teacher.reads(f"{address}/terms"), teacher.form(f"{address}/terms")["was"]) == before
        assert len(asked_at(db, day.activity("exam"))) == size and exam.set_id == day.activity("exam").set_id
    assert db.scalar(select(func.count()).select_from(DrillSet)) == 5
    assert "edit that day" in text(teacher.form(f"{address}/terms").send(kind="practice"))
    teacher.do(f"{address}/withdraw")
    assert db.scalar(select(func.count()).select_from(DrillSet)) == 4


@pytest.mark.both_databases
def test_a_days_set_is_the_classs_and_a_picked_question_outlasts_a_new_deal(app, db, made, teacher):
    course, colleague = plan(db, made, short_course()), instructor(db, "Colleague")
    exam, classroom = course.days[2].activity("exam"), f"/teach/classes/{made.classroom.id}"
    teacher.do(f"{classroom}/share", instructor="Colleague")
    teacher.do(f"{classroom}/unshare/{made.owner.id}")
    assert teacher.get(f"/teach/sets/{exam.set_id}").status_code == 404
    theirs, first = User(app).become(colleague), entries.in_order(db, exam.drill_set)[0]
    theirs.do(f"/teach/sets/{exam.set_id}/entries/{first.id}", change="pick", picked="yes")
    before = asked_at(db, exam)
    accepted(theirs.form(f"/teach/days/{course.days[1].id}").send(lessons=["bets"]))
    assert asked_at(db, exam) == before


def test_another_time_zone_keeps_the_hours_and_a_late_day_is_not_added_in_the_past(db, made, teacher, later):
    course = plan(db, made, short_course())
    accepted(teacher.form(f"/teach/classes/{made.classroom.id}/settings").send(zone="America/Los_Angeles"))
    later(days=20)
    teacher.do(f"/teach/courses/{course.id}/days")
    dates, opens = dates_of(db, course), course.days[2].activity("exam").assignment.opens_at
    assert opens == datetime.combine(dates[2], time(), ZoneInfo("America/Los_Angeles"))
    assert dates[3] == made.classroom.today


def test_a_new_rulebook_deals_the_course_again(db, made, teacher):
    course = plan(db, made, short_course())
    teacher.do(f"/teach/classes/{made.classroom.id}/room", rules="tda", game="stud", rake="none")
    db.expire_all()
    asked = [one for day in course.days for activity in day.activities for one in asked_at(db, activity)]
    assert len(asked) == 9 and {one.situation.hand.table.rules.id for one in asked} == {"tda"}


@pytest.mark.both_databases
def test_days_change_places_and_the_dates_stay(db, made, teacher):
    course = plan(db, made, short_course(), MARCH_25)
    dates, exam = dates_of(db, course), course.days[2].activity("exam").assignment
    accepted(teacher.form(f"/teach/days/{course.days[2].id}").send(number=1))
    assert dates_of(db, course) == dates and [day.title for day in course.days] == ["Finals", "Openers", "Boards"]
    assert exam.opens_at.astimezone(PARIS).date() == MARCH_25


def test_a_class_is_saved_moved_as_a_file_and_given_to_the_next(app, db, made, teacher):
    plan(db, made, short_course())
    teacher.do(f"/teach/classes/{made.classroom.id}/grades", homework=0, exams=70, table_tests=30)
    saved = teacher.do(f"{plan_of(made)}/save")
    data = teacher.get(f"{saved}/file").data

    other = User(app).become(school(db, teacher="Other", count=1).owner)
    uploaded = accepted(other.upload("/teach/courses/upload", data)).request.path
    assert other.get(f"{uploaded}/file").data == data
    form = other.form("/teach/classes/new").fill(title="Next", course=uploaded.rpartition("/")[2], starts_on=MARCH_25)
    classroom = accepted(form.send()).request.path
    days = other.reads(f"{classroom}/plan")
    assert re.search(r"1 Openers Mon, Mar 25 Bring a pen.* 3 Finals .* 5 minutes .* 4 Quiz Exam Thu, Mar 28", days)
    assert 'value="70"' in other.get(f"{classroom}/grades").text

    accepted(other.form(uploaded, "Delete this course").send())
    assert other.reads(f"{classroom}/plan") == days


@pytest.mark.both_databases
def test_a_removed_day_does_not_come_back_in_the_saved_course_and_titles_stay_apart(db, made, teacher):
    first = plan(db, made, short_course()).days[0]
    start(db, first.activity("practice").assignment, made.trainees[0])
    teacher.do(f"/teach/days/{first.id}/remove")
    assert "Openers: homework" in under(teacher.get(plan_of(made)), "Other assignments")
    saved = [teacher.get(f"{teacher.do(f'{plan_of(made)}/save')}/file").json for _ in range(2)]
    assert [day["title"] for day in saved[0]["days"]] == ["Boards", "Finals", "Quiz"]
    assert re.search(r"Short \(Autumn 2\) .*Short \(Autumn\) ", teacher.reads("/teach"))


@pytest.mark.both_databases
def test_taking_a_course_away_keeps_what_was_attempted(db, made, teacher):
    course = plan(db, made, short_course())
    start(db, course.days[0].activity("practice").assignment, made.trainees[0])
    teacher.do(f"{plan_of(made)}/remove", course=str(course.id))
    assert db.scalars(select(Assignment.title).order_by(Assignment.id)).all() == ["Quiz", "Openers: homework"]
    assert db.scalar(select(func.count()).select_from(DrillSet)) == 2


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"starts_on": ""}, "Give the date of the first day"),
        ({"starts_on": "31/02"}, "“31/02” is not a date"),
        ({"weekdays": []}, "Choose at least one weekday"),
        ({"exams_open_at": "noon"}, "“noon” is not a time"),
    ],
)
@pytest.mark.both_databases
def test_a_bad_timetable_is_named_and_makes_no_class(db, teacher, changes, said):
    page = teacher.form("/teach/classes/new").send(title="Spring", **changes)
    assert page.status_code == 422 and said in text(page) and 'value="Spring"' in page.text
    assert db.scalars(select(Classroom.name)).all() == ["Autumn"]


@pytest.mark.both_databases
def test_an_archived_class_takes_nobody_and_starts_nothing_until_it_is_back(app, made, teacher, zoe):
    classroom = f"/teach/classes/{made.classroom.id}"
    teacher.do(f"{classroom}/archive", archived="yes")
    assert "Autumn" in under(teacher.get("/teach"), "Archived classes")
    joining = User(app).post(f"/join/{made.classroom.code}", {"name": "Kim", "password": "seven cards"})
    for refused in (joining, zoe.post(f"/class/start/{made.assignment.id}")):
        assert refused.status_code == 422 and "This class is archived" in text(refused)
    accepted(teacher.form(classroom, "Bring it back").send())
    assert zoe.start(f"/{made.assignment.id}").running()


@pytest.mark.both_databases
def test_deleting_a_class_warns_first_and_leaves_only_the_instructors_own(db, made, teacher):
    course = plan(db, made, short_course())
    sit(db, made.assignment, made.trainees[0], "+")
    live = live_round(db, made.classroom, course.days[0].activity("live").drill_set, steps=1)
    User(teacher.app).become(made.trainees[1]).get(f"/class/live/{live.id}")
    table_test(db, made.trainees[0], made.owner)
    teacher.do(f"/teach/trainees/{made.trainees[1].id}/record", school="Ours", game="stud", anyway="yes")

    page = teacher.get(f"/teach/classes/{made.classroom.id}/settings")
    assert re.search("2 trainees’ places.* 1 attempt .* 1 test .* 1 record", under(page, "Delete this class"))
    form = teacher.form(page, "Delete")
    assert "Nothing was deleted" in saying(form.send(confirm="Winter"), "Nothing")
    accepted(form.send(confirm=" autumn"))
    teacher.do(f"/teach/classes/{made.classroom.id}/erase", confirm="Autumn")
    teacher.app.extensions["eraser"].thread.join()
    counts = {name: db.scalar(select(func.count()).select_from(table)) for name, table in Base.metadata.tables.items()}
    left = {name: count for name, count in counts.items() if count and name not in ("sign_in", "receipt")}
    assert left == {"installation": 1, "person": 1, "drill_set": 1, "entry": 1, "item": 1}


@pytest.mark.both_databases
def test_a_new_set_needs_only_what_to_practise_and_how_many(db, teacher):
    page = teacher.get("/teach/sets/new")
    assert re.findall(
        r'<(?:select|input type="number")[^>]*name="(\w+)"', page.text.split("<main")[1].split("<details")[0]
    ) == [
        "starter",
        "count",
    ]
    assert "Bring-in 7 questions" in text(teacher.form(page).send(starter="bring-in", count=7))
    newest = db.scalar(select(DrillSet).order_by(DrillSet.id.desc()))
    assert [entry.item.question().skill.id for entry in entries.in_order(db, newest)] == ["bring-in"] * 7

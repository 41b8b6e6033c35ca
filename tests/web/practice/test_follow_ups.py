"""Whatever follows a miss keeps what was missed; and what is dealt for a class keeps to its room and its course."""

import html
import re
from random import Random

import pytest
from sqlalchemy import select

from dealer_trainer.cardroom.common_stakes import CASH_STAKES
from dealer_trainer.cardroom.room import USUAL_ROOM, Room, RoomTable
from dealer_trainer.drills.hands.decisions import slip_question
from dealer_trainer.drills.hands.whole_hand import deal_hand
from dealer_trainer.drills.selection import Selection
from dealer_trainer.drills.skills import TRAPS
from dealer_trainer.drills.skills.irregularity.incidents import INCIDENTS
from dealer_trainer.drills.skills.procedure.points import PROCEDURE_POINTS
from dealer_trainer.engine.rulebooks import DEFAULT_RULEBOOK, RULEBOOKS
from dealer_trainer.errors import Refusal
from dealer_trainer.i18n import translator
from dealer_trainer.lessons.examples import question_for
from dealer_trainer.lessons.look_up import step_that_teaches
from dealer_trainer.lessons.path import LESSONS
from dealer_trainer.lessons.taught import EVERYTHING, taught_in
from dealer_trainer.school.courses.ready_made import READY_MADE, ready_made
from dealer_trainer.school.courses.timetable import lessons_through
from dealer_trainer.school.progress import workouts
from dealer_trainer.school.sets import drill_sets, entries, follow_ups
from dealer_trainer.school.storage.tables import Course, DrillSet, Entry, Item, LiveQuestion
from tests.builders import committed, dealt, drill, form_for
from tests.school_builders import assign, course_day, plan, school, sit
from tests.web.actors import Run, User, accepted, id_in, under
from tests.web.client import text


def subject(question):
    return question.skill.id, question.situation.hand.table.game.id, question.topic


def step_at(address):
    _, _, lesson, number = address.split("/")
    return LESSONS[lesson].steps[int(number) - 1]


def lesson_opened(user, page):
    """The step that the first link to a lesson on this page leads to."""
    address = html.unescape(re.search(r'href="(/lessons/[^"]+)"', user.get(page).text)[1])
    return step_at(user.get(address).request.path)


@pytest.fixture(scope="module")
def exposed_river():
    asked = dealt(100, skills=("irregularity",), games=("razz",))
    return next(one for one in asked if one.topic == "river-up-first" and "too-harsh" in one.traps)


@pytest.mark.slow
def test_every_link_and_follow_up_keeps_the_incident(app, exposed_river):
    ann = User(app)
    run = Run(ann, ann.round([exposed_river]))
    run.send(1, form_for(exposed_river, exposed_river.traps["too-harsh"]))
    for page in (f"{run.address}/1", run.address, "/mistakes", "/progress"):
        assert lesson_opened(ann, page).topic == "river-up-first", page
    more = ann.begin(f"/mistakes/{run.token}/1", how="more")
    for follow_up in (more, ann.begin(more.address)):
        assert [*map(subject, follow_up.questions)] == [subject(exposed_river)] * 5


def test_an_exams_advice_leads_to_the_incident_that_was_missed(app, db, exposed_river):
    made, contents = school(db, names=("Zoé",), count=1), [Entry(item=Item.of(exposed_river))]
    exam = assign(
        db, made.classroom, committed(db, drill_sets.create, made.owner, "Set", Room(DEFAULT_RULEBOOK), contents)
    )
    attempt = sit(db, exam, made.trainees[0], "-")
    assert lesson_opened(User(app).become(made.owner), f"/attempts/{attempt.token}").topic == "river-up-first"


def test_a_miss_with_no_known_trap_leads_to_its_point_of_procedure(app):
    asked = next(one for one in dealt(30, skills=("procedure",), level=1) if one.topic == "showdown-order")
    ann = User(app)
    run = Run(ann, ann.round([asked]))
    run.send(1, {"help": "3"})
    assert [lesson_opened(ann, page).trap for page in (run.address, "/mistakes")] == ["pushed-before-killing"] * 2
    assert [*map(subject, ann.begin(f"/mistakes/{run.token}/1", how="more").questions)] == [subject(asked)] * 5


@pytest.mark.slow
# No drill deals a missing ante: only the box has it.
@pytest.mark.parametrize("topic", [topic for topic in PROCEDURE_POINTS if topic != "antes"])
def test_every_point_of_procedure_has_a_step_that_shows_it(topic):
    rules = next(book for book in RULEBOOKS.values() if PROCEDURE_POINTS[topic].is_covered_by(book))
    lesson, step = step_that_teaches(Room(rules), "procedure", topic=topic)
    assert any(subject(question_for(lesson, step, Room(rules), seed))[2] == topic for seed in range(20))


@pytest.mark.slow
def test_more_like_any_incident_or_point_of_procedure_is_of_the_same():
    one_of_each = {subject(one): one for one in dealt(250, skills=("irregularity", "procedure"), games=("stud",))}
    assert len(one_of_each) > len(INCIDENTS)
    for about, asked in one_of_each.items():
        trap = next(iter(asked.traps), None)
        (other,) = follow_ups.more_like(asked, trap, Room(DEFAULT_RULEBOOK), EVERYTHING, 1, Random(1))
        assert subject(other) == about and (not trap or trap in other.traps), (about, trap)


@pytest.mark.parametrize(("rules", "skill"), [("roberts", "irregularity"), ("classic", "next-bet")])
def test_a_question_with_none_like_it_is_followed_by_its_skill_or_else_the_fallback(db, monkeypatch, rules, skill):
    def refuse(*_):
        raise Refusal("None like it.")

    monkeypatch.setattr(follow_ups, "more_like", refuse)
    room = Room(RULEBOOKS[rules], ("stud",))
    asked, _stopped = slip_question(deal_hand(room, "any", Random(1)).hand, "false-stop", room)
    new = workouts.deal_more_like(db, school(db).owner, Selection(), asked, [], Random(1))
    assert [item.skill_id() for item in new.items] == [skill] * workouts.MORE_LIKE_THIS


@pytest.mark.both_databases
def test_five_more_are_dealt_at_the_rooms_stakes(app, db):
    made = school(db, names=("Zoé",), count=1)
    made.classroom.money = Room(tables=(RoomTable(CASH_STAKES[5]),))
    db.commit()
    zoe, run = User(app).become(made.trainees[0]), drill(db, made.trainees[0].person, dealt(1, skills=("bring-in",)))
    Run(zoe, f"/rounds/{run.token}").answer("-")
    more = zoe.begin(f"/mistakes/{run.token}/1", how="more").questions
    assert {one.situation.hand.table.stakes for one in more} == {CASH_STAKES[5]}


def class_that_missed(app, db, *traps):
    made = school(db, names=("Zoé",), count=1)
    for trap, game in traps:
        asked = dealt(3, traps=(trap,), games=(game,))
        run = Run(User(app).become(made.trainees[0]), f"/rounds/{drill(db, made.trainees[0].person, asked).token}")
        for position, one in enumerate(asked, 1):
            run.send(position, form_for(one, one.traps[trap]))
    return made, User(app).become(made.owner), f"/teach/classes/{made.classroom.id}"


@pytest.mark.parametrize("limit", ["course", "room"])
def test_what_is_retaught_keeps_to_the_room_and_the_course(app, db, limit):
    made, teacher, address = class_that_missed(app, db, ("suit-order", "stud"), ("quarter-missed", "stud8"))
    lessons, taught = ("one-hand", "bring-in"), EVERYTHING
    if limit == "course":
        plan(db, made, Course(title="Two", days=[course_day(1, "One", lessons), course_day(2, "Two", ("quarters",))]))
        taught = taught_in(lessons, Room(DEFAULT_RULEBOOK))
    else:
        made.classroom.games = ["stud"]
        db.commit()
    for page in (address, f"{address}/heat-map"):
        listed = under(teacher.get(page), "What to reteach").partition("Build a set")[0]
        assert TRAPS["suit-order"].name in listed and TRAPS["quarter-missed"].name not in listed
    live = teacher.do(f"{address}/reteach")
    for step in ("next", "next", "another", "next", "another"):
        accepted(teacher.form(live, to=f"/{step}").send())
    built = db.get(DrillSet, int(id_in(teacher.do(f"{address}/weak-set"))))
    asked = [one.item.question() for one in (*db.scalars(select(LiveQuestion)), *entries.in_order(db, built))]
    assert [(subject(one)[1], one.aim, taught.allows(one)) for one in asked] == [("stud", "suit-order", True)] * 9
    assert built.lessons == (lessons if limit == "course" else ())


def test_a_class_with_only_untaught_traps_is_offered_no_round(app, db):
    made, teacher, address = class_that_missed(app, db, ("quarter-missed", "stud8"))
    stale = teacher.form(address, "Make it a live round")
    plan(db, made, Course(title="One", days=[course_day(1, "One", ("bring-in",))]))
    assert "Make it a live round" not in teacher.reads(address) and "No trap stands out" in text(stale.send())


@pytest.mark.slow
@pytest.mark.parametrize("name", READY_MADE)
def test_every_trap_listed_on_any_day_of_a_course_is_dealt_within_what_it_has_taught(name):
    course, seen = ready_made(name, translator("en")), set()
    for day in course.days:
        lessons = lessons_through(course, day.number)
        taught = taught_in(lessons, USUAL_ROOM)
        for trap in follow_ups.reteachable(USUAL_ROOM, lessons).keys() - seen:
            asked = [
                one.item.question() for one in follow_ups.deal_for_traps(USUAL_ROOM, lessons, [trap], 2, Random(1))
            ]
            assert [trap in one.traps and taught.allows(one) for one in asked] == [True] * 2, (day.number, trap)
            seen.add(trap)
    assert len(seen) > len(TRAPS) / 2


def test_another_incident_answered_rightly_does_not_put_a_mistake_right(app, exposed_river):
    others = [one for one in dealt(12, traps=("too-harsh",)) if subject(one)[2] != "river-up-first"][:3]
    ann = User(app)
    run = Run(ann, ann.round([exposed_river, *others]))
    run.send(1, form_for(exposed_river, exposed_river.traps["too-harsh"]))
    run.answer("+++", first=2)
    assert "✗ Wrong" in ann.reads("/mistakes") and "Put right" not in ann.reads("/mistakes")


@pytest.mark.parametrize(("action", "taught"), [("call", "one chip"), ("raise", "several chips"), ("bet", "too small")])
def test_a_plain_wager_leads_to_the_step_on_its_kind(app, action, taught):
    asked = next(one for one in dealt(40, skills=("read-wager",), level=1) if one.key.action == action)
    ann = User(app)
    Run(ann, ann.round([asked])).send(1, {"help": "3"})
    assert taught in lesson_opened(ann, "/mistakes").text


def test_the_words_under_a_ruling_are_its_own(app):
    asked = next(one for one in dealt(30, skills=("procedure",), level=1) if one.topic == "showdown-order")
    ann = User(app)
    page = Run(ann, ann.round([asked])).send(1, {"help": "3"}, follow=True)
    assert re.findall(r"glossary#([\w-]+)", page.text) == ["kill", "push"]

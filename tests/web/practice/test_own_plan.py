"""A plan of one's own, from the three questions to the audition."""

import re

import pytest
from sqlalchemy import func, select

from dealer_trainer.cardroom.room import USUAL_ROOM
from dealer_trainer.school.progress.learner import Learner
from dealer_trainer.school.progress.lesson_places import PathProgress
from dealer_trainer.school.storage.tables import Course, PlanDay, Run
from tests.builders import dealt, form_for
from tests.dealers import never_stops
from tests.school_builders import course_day, drill_set, plan, school, short_course
from tests.web.actors import TERMS, Teacher, User, accepted, saying, together, under
from tests.web.box.sitting import deal_all
from tests.web.client import text
from tests.web.learn.walking import answer, go_on, step_at, take
from tests.web.practice.own_plan import HOLDEM_SKILLS, answer_round, in_days, placed, set_goal, take_part, take_today


@pytest.fixture
def ann(app):
    return User(app, "Ann")


def start(user):
    return user.form("/", to="/today").send()


def count(db, table):
    return db.scalar(select(func.count()).select_from(table))


@pytest.mark.slow
@pytest.mark.both_databases
def test_a_holdem_dealer_is_taken_to_ready_and_a_mock_audition_by_their_date(ann, later):
    assert "You can skip 8 lessons of 26" in text(placed(ann, days=10))
    taken = []
    for left in range(10, 0, -1):
        assert f"{left} day" in saying(ann.get("/"), "to go")
        lessons, asked, last = take_today(ann)
        taken += lessons
        assert not lessons or 4 * sum(
            one.skill.id in HOLDEM_SKILLS and one.room.game.id == "stud" for one in asked
        ) <= len(asked)
        later(days=1)
    assert taken[:3] == ["one-hand", "bring-in", "bets"] and len(taken) == len(set(taken)) == 18
    assert "Audition 100% ✓ Pass" in text(last)
    assert "Today is the day" in ann.reads("/") and "You are ready in every game" in ann.reads("/")
    assert "100% ✓" in under(ann.get("/progress"), "Mock auditions")
    later(days=1)
    assert "Your date has passed" in ann.reads("/") and "Set a date" in ann.reads("/")


@pytest.mark.slow
def test_a_quick_learner_does_the_next_day_now_and_a_stale_tab_does_not(ann, db):
    placed(ann, days=10)
    stale = ann.form("/", to="/today")
    take_today(ann)
    assert "Today is done Tomorrow: Third street · To the showdown" in text(stale.send()) and count(db, PlanDay) == 1
    more, other_tab = (ann.form("/", "Do the next day now") for _ in range(2))
    assert more.send().request.path == other_tab.send().request.path == "/learn/the-cap/1"
    assert "Day 2" in ann.reads("/") and "10 days to go" in ann.reads("/") and count(db, PlanDay) == 2


def test_missed_days_leave_no_pile_and_what_was_left_comes_first(ann, later):
    set_goal(ann, "new", days=30)
    take_part(ann, start(ann))
    later(days=5)
    home = ann.reads("/")
    assert "25 days to go" in home and "Nothing is overdue" in home and "About 20 minutes" in home
    assert "Ranks and suits" not in home and start(ann).request.path == "/learn/pairs/1"


def test_a_date_that_is_too_near_says_what_is_covered_and_a_new_one_plans_again(ann):
    page = text(set_goal(ann, "new", days=4))
    assert "covers those up to “Low hands”. It leaves out: Razz (1 lesson) · High-low (3 lessons)" in page
    assert "13 lessons do not fit" in ann.reads("/")
    assert "leaves out: All-ins" in text(set_goal(ann, "new", days=4, game="stud"))
    assert "leaves out" not in text(set_goal(ann, "new", days=20)) and "do not fit" not in ann.reads("/")


@pytest.mark.parametrize(
    ("sent", "said"),
    [
        ({"ready_by": in_days(-2)}, "That date has passed"),
        ({"ready_by": in_days(400)}, "within a year"),
        ({"ready_by": "soon"}, "“soon” is not a date"),
        ({"game": []}, "at least one game"),
    ],
)
def test_a_bad_answer_is_refused_with_the_others_kept(ann, sent, said):
    page = ann.form("/plan/goal").send(background="stud", **sent)
    assert page.status_code == 422 and said in text(page) and ann.form(page)["background"] == "stud"
    assert "I’ve never dealt" in ann.reads("/")


def test_the_rulebook_and_games_that_were_answered_become_the_room(ann):
    assert "Poker TDA Rules" in text(set_goal(ann, rules="tda", game=["stud", "razz"]))
    assert "Stud eight-or-better" not in ann.reads("/progress")


@pytest.mark.slow
def test_a_placement_taken_again_moves_both_ways_and_plans_today_again(ann):
    placed(ann)
    assert start(ann).request.path == "/learn/one-hand/1"

    def knows(question):
        return question.skill.id != "side-pots"

    summary = text(answer_round(ann, ann.form("/plan", "Take the placement again").send(), knows))
    assert "Seven-card stud ✓ You can skip it" in summary
    assert start(ann).request.path == "/learn/side-pots/1"


def test_a_lesson_left_for_later_leaves_today_and_comes_back_tomorrow(ann, later):
    set_goal(ann, "new")
    start(ann)
    onward = ann.form("/learn/ranks-and-suits/done", "Leave it for later").send()
    assert onward.request.path == "/learn/pairs/1" and "Ranks and suits" not in ann.reads("/")
    later(days=1)
    assert start(ann).request.path == "/learn/ranks-and-suits/1"


def test_a_day_whose_lessons_are_all_left_asks_nothing_untaught(ann, db):
    set_goal(ann, "new")
    start(ann)
    for lesson in ("ranks-and-suits", "pairs", "big-hands", "best-five"):
        page = ann.form(f"/learn/{lesson}/done", "Leave it for later").send()
    assert page.request.path == "/" and count(db, Run) == 0 and ann.form(page, "Do the next day now")


@pytest.mark.both_databases
@pytest.mark.slow
def test_two_tabs_start_one_round_and_one_hand(ann, db):
    ann.sign_up().do("/placement/skip")
    for runs in (1, 2):
        pages = [ann.get("/"), ann.get("/")]
        first, second = together(ann.form(pages[0], to="/today"))
        assert first.request.path == second.request.path == ann.form(pages[1], to="/today").send().request.path
        assert (count(db, PlanDay), count(db, Run)) == (1, runs)
        db.execute(PlanDay.__table__.update().values(questions=0))
        db.commit()


def miss(user, trap, times=1, game="razz"):
    asked = dealt(times, traps=(trap,), games=(game,))
    address = user.round(asked)
    for position, one in enumerate(asked, 1):
        accepted(user.post(f"{address}/{position}", form_for(one, one.traps[trap])))


def test_a_miss_on_what_is_not_taught_yet_brings_its_lesson_first(ann):
    set_goal(ann, "new")
    miss(ann, "razz-pair-missed")
    assert start(ann).request.path == "/learn/razz-order/1"


@pytest.mark.parametrize(("times", "called_for"), [(1, False), (2, True)])
def test_a_skipped_lesson_comes_back_once_its_trap_catches_them_twice(ann, times, called_for):
    ann.do("/placement/skip")
    miss(ann, "razz-pair-missed", times)
    assert ("What turns round" in ann.reads("/")) == called_for


def test_a_guests_plan_goes_with_them_into_an_account_its_export_and_its_erasure(app, ann, db):
    set_goal(ann, "new", days=9)
    take_part(ann, start(ann))
    teacher = Teacher(app)
    offer = ann.post(f"/join/{teacher.code}", {"name": "Ann", "password": "seven cards"})
    ann.do("/carry-over", keep="yes", guest=ann.form(offer, to="/carry-over")["guest"])
    assert "9 days to go" in (home := ann.elsewhere(teacher.code).reads("/")) and "✓ Ranks and suits" in home
    exported = ann.get("/account/data").json["plan"]
    assert (exported["ready_by"], exported["days"][0]["lessons"][0]) == (in_days(9), "ranks-and-suits")
    teacher.do(f"{teacher.page_of('Ann')}/erase", confirm="Ann")
    assert count(db, PlanDay) == 0


def test_a_second_person_on_the_device_has_no_part_in_the_plan(ann):
    set_goal(ann.sign_up(), "new", days=9)
    stale = ann.form("/", to="/today")
    ann.do("/sign-out")
    assert "days to go" not in ann.reads("/") and "days to go" not in text(stale.send())


@pytest.mark.slow
def test_in_a_class_the_course_is_the_plan(app, db, later):
    made = school(db, count=1)
    plan(db, made, short_course())
    zoe = User(app).become(made.trainees[0])
    assert zoe.get("/plan").request.path == "/class"
    home = zoe.reads("/")
    assert "Day 1 · " in home and "of class to come" in home and "Practice on what you need" not in home
    assert "Next: The bring-in" in text(take_part(zoe, start(zoe)))
    assert "Next: Openers: homework" in text(take_part(zoe, start(zoe)))
    homework = zoe.form("/", "Start").send()
    assert "Today is done" in text(answer_round(zoe, homework)) and count(db, PlanDay) == 0
    own = zoe.form("/", "Practise on your own").send()
    assert "Question 1/15" in text(own) and "Practice on what you need" in zoe.reads("/")


def test_knowing_side_pots_and_chips_does_not_open_high_low_before_its_unit():
    placed_in = ["cards", "showdown", "side-pots", "paying-side-pots", "counting-chips"]
    taught = PathProgress(USUAL_ROOM, placed_in=placed_in).taught(Learner())
    assert {game for _skill, game in taught.skills} == {"stud"} and "quarter-missed" not in taught.traps
    assert "side-pot-no-low" in PathProgress(USUAL_ROOM, placed_in=[*placed_in, "high-low"]).taught(Learner()).traps


@pytest.mark.parametrize("lesson", ["paying-side-pots", "counting-chips"])
def test_a_room_with_no_split_game_is_not_taught_one_in_passing(ann, lesson):
    set_goal(ann, "new", game="stud")
    page, shown = ann.get(f"/learn/{lesson}"), []
    while not page.request.path.endswith("/done"):
        shown.append((step := step_at(page.request.url))[0].game)
        page = go_on(ann, answer(ann, page) if step[1] else page)
    assert set(shown) == {"stud"} and "Done: " in text(page)


@pytest.mark.slow
def test_practice_has_no_box_for_a_double_bet_before_its_lesson(ann):
    take(ann, "bets")
    run, fourth_street = ann.begin("/"), 0
    for position in range(1, 9):
        assert "doubled" not in text(run.open(position))
        fourth_street += run.answer("+", position).questions[position - 1].hand.street == 4
    assert fourth_street and "doubled" in text(ann.get(f"{ann.round(dealt(1, traps=('one-size-only',)))}/1"))


@pytest.mark.slow
def test_an_error_missed_in_the_box_is_the_first_thing_practised(ann):
    ann.do("/placement/skip")
    deal_all(ann, ann.form("/deal", to="/deal").send(), never_stops)
    run = ann.begin("/").answer("+")
    assert run.questions[0].skill.id in ("irregularity", "read-wager")
    assert re.search("Why this one: you (fell into|missed)", text(run.open(1)))


@pytest.mark.slow
def test_a_miss_in_an_extra_set_brings_its_lesson_and_then_its_practice_on_a_course(app, db):
    made = school(db, count=1)
    plan(db, made, Course(title="One", days=[course_day(1, "Openers", ("bring-in",)), course_day(2, "Later")]))
    teacher, zoe = (User(app).become(one) for one in (made.owner, made.trainees[0]))
    extra = drill_set(db, made.owner, 1, traps=("cap-missed",), games=("stud",))
    homework = teacher.do(f"/teach/classes/{made.classroom.id}/assign", set=extra.id, **TERMS | {"kind": "practice"})
    run = zoe.start(homework)
    run.send(1, form_for(run.questions[0], run.questions[0].traps["cap-missed"]))
    take(zoe, "bring-in")
    lesson = zoe.form("/", "Practise on your own").send()
    assert lesson.request.path == "/learn/the-cap/1"
    answer_round(zoe, zoe.form(take_part(zoe, lesson), to="/today").send(), asked=(asked := []))
    assert "cap-missed" in {trap for one in asked[:3] for trap in one.traps}


def test_a_game_dropped_from_the_room_takes_its_lessons_out_of_today(ann):
    set_goal(ann, "new")
    miss(ann, "razz-pair-missed")
    start(ann)
    assert "What turns round" in ann.reads("/")
    accepted(ann.form("/room").send(game="stud"))
    assert "What turns round" not in ann.reads("/") and start(ann).request.path == "/learn/ranks-and-suits/1"


def test_today_stays_on_home_under_any_amount_of_class_work(app):
    teacher = Teacher(app)
    set_goal(ann := teacher.trainee(), "new")
    quiz = teacher.new_set(1)
    for _ in range(6):
        teacher.assign(quiz, kind="practice")
    assert "Day 1 · Cards and hands" in ann.reads("/")


@pytest.mark.slow
def test_a_round_that_ends_early_says_why(ann):
    take(ann, "bring-in")
    summary = text(answer_round(ann, ann.post("/")))
    assert "10 of 10 right" in summary and "nothing more was needed" in summary

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from random import Random

import pytest
from sqlalchemy import func, select

from dealer_trainer.errors import Refusal
from dealer_trainer.i18n import translator
from dealer_trainer.school.assignments import amendments, attempts, terms, timekeeping
from dealer_trainer.school.assignments.standings import standing
from dealer_trainer.school.classes import enrolments
from dealer_trainer.school.reports import heat_map, item_analysis
from dealer_trainer.school.runs import clock, marks, sitting, slots
from dealer_trainer.school.sets import deals, drill_sets, entries
from dealer_trainer.school.storage.tables import Assignment, Deal, Enrolment, Item, Override, Run, StoredAnswer, now
from tests.builders import committed
from tests.school_builders import answers_in, asked_in, assign, drill_set, school, sit, start


def count(db, table):
    return db.scalar(select(func.count()).select_from(table))


def minutes_left(attempt):
    return round(clock.seconds_left(attempt) / 60)


def score(db, attempt):
    scored = marks.result(db, attempt).score
    return scored.right, scored.out_of


def shape(question):
    return question.skill, question.situation.hand.table.game, question.level, question.aim


def pause(db, assignment):
    committed(db, lambda _: timekeeping.pause(assignment))


@pytest.mark.slow
def test_each_step_is_one_mark_and_an_answer_can_be_changed(db):
    made = school(db)
    attempt = sit(db, made.assignment, made.trainees[0], "+-.+-", submit=False)
    assert (marks.result(db, attempt).score.answered, *score(db, attempt)) == (4, 2, 5)
    assert sit(db, made.assignment, made.trainees[0], ".+") is attempt
    scored = marks.result(db, attempt).score
    assert (scored.answered, scored.right, scored.percent) == (4, 3, 60)


def test_the_server_ends_an_exam_at_its_time_limit(db, later):
    made = school(db, minutes=10)
    attempt = sit(db, made.assignment, made.trainees[0], "+", submit=False)
    later(minutes=11)
    slot = slots.slot_at(db, attempt, 2)
    with pytest.raises(Refusal, match="too late"):
        sitting.save(db, attempt, slot, slot.question, slot.question.key)
    result = marks.result(db, attempt)
    assert (result.over, result.score.right, result.seconds) == (True, 1, 600)


def test_opening_and_due_dates_bar_a_start_and_the_due_date_ends_an_attempt(db, later):
    made = school(db, minutes=60, opens_at=now() + timedelta(hours=1), due_at=now() + timedelta(hours=2))
    with pytest.raises(Refusal, match="Not open yet"):
        start(db, made.assignment, made.trainees[0])
    later(minutes=100)
    assert minutes_left(start(db, made.assignment, made.trainees[0])) == 20
    later(minutes=21)
    with pytest.raises(Refusal, match="due date has passed"):
        start(db, made.assignment, made.trainees[1])


def test_a_pause_stops_the_clock_and_gives_its_time_back(db, later):
    made = school(db, minutes=10)
    attempt = start(db, made.assignment, made.trainees[0])
    later(minutes=4)
    pause(db, made.assignment)
    later(minutes=30)
    assert (clock.is_over(attempt), minutes_left(attempt)) == (False, 6)
    with pytest.raises(Refusal, match="paused"):
        sit(db, made.assignment, made.trainees[0], "+")
    committed(db, timekeeping.resume, made.assignment)
    assert (minutes_left(attempt), round(marks.result(db, attempt).seconds / 60)) == (6, 4)


def test_a_pause_after_the_due_date_costs_someone_with_extra_minutes_nothing(db, later):
    made = school(db, due_at=now() + timedelta(minutes=10))
    committed(db, terms.allow, made.assignment, made.trainees[0], 20, None)
    attempt = start(db, made.assignment, made.trainees[0])
    later(minutes=15)
    pause(db, made.assignment)
    later(minutes=60)
    committed(db, timekeeping.resume, made.assignment)
    assert minutes_left(attempt) == 15
    with pytest.raises(Refusal, match="due date has passed"):
        start(db, made.assignment, made.trainees[1])


def test_extra_time_reaches_attempts_under_way_but_revives_none(db, later):
    made = school(db, names=("A", "B", "C"), minutes=10)
    over = start(db, made.assignment, made.trainees[0])
    later(minutes=11)
    one, other = (start(db, made.assignment, trainee) for trainee in made.trainees[1:])
    committed(db, timekeeping.extend, made.assignment, 5)
    committed(db, terms.allow, made.assignment, made.trainees[1], minutes=20, attempts=0)
    assert (clock.is_over(over), minutes_left(one), minutes_left(other)) == (True, 35, 15)


@pytest.mark.parametrize(("keep_best", "percent", "outcome"), [(True, 80, "passed"), (False, 20, "not-passed")])
def test_the_best_or_the_last_attempt_counts(db, keep_best, percent, outcome):
    made = school(db, keep_best=keep_best)
    trainee = made.trainees[0]
    first = sit(db, made.assignment, trainee, "++++-")
    with pytest.raises(Refusal, match="No attempts left"):
        sit(db, made.assignment, trainee, "+")
    committed(db, terms.allow, made.assignment, trainee, minutes=0, attempts=1)
    retake = sit(db, made.assignment, trainee, "+")
    counted = standing(db, made.assignment, trainee).counted
    assert (counted.score.percent, counted.outcome) == (percent, outcome)
    for was, again in zip(asked_in(db, first), asked_in(db, retake), strict=True):
        assert shape(was) == shape(again) and was.situation != again.situation


@pytest.mark.both_databases
def test_own_deals_are_stored_ahead_keep_each_slot_and_share_the_hand_picked(db):
    made = school(db, own_deals=True, attempts=2)
    committed(db, entries.set_picked, made.quiz, entries.in_order(db, made.quiz)[0], True)
    needed = attempts.variants_needed(db, made.assignment)
    assert len(deals.incomplete(db, made.quiz, needed)) == 4
    committed(db, attempts.deal_ahead, made.assignment, Random(1), seconds=60)
    assert (deals.incomplete(db, made.quiz, needed), count(db, Deal)) == ([], 16)
    stored = count(db, Item)
    one, other = (asked_in(db, start(db, made.assignment, trainee)) for trainee in made.trainees)
    assert count(db, Item) == stored
    assert list(map(shape, one)) == list(map(shape, other))
    assert all(question.aim in question.traps for question in one)
    assert [a.situation == b.situation for a, b in zip(one, other, strict=True)] == [True, False, False, False, False]


def test_a_set_is_frozen_once_attempted_and_its_copy_is_not(db):
    made = school(db)
    committed(db, entries.move, made.quiz, entries.in_order(db, made.quiz)[0], 5)
    start(db, made.assignment, made.trainees[0])
    with pytest.raises(Refusal, match="frozen"):
        committed(db, entries.remove, made.quiz, entries.in_order(db, made.quiz)[0])
    copy = committed(db, drill_sets.copy, made.quiz, made.owner, "Copy")
    committed(db, entries.remove, copy, entries.in_order(db, copy)[0])
    assert (len(entries.in_order(db, made.quiz)), entries.size(db, copy)) == (5, 4)


def test_voiding_and_overriding_keep_the_originals(db):
    made = school(db)
    attempt, entry = sit(db, made.assignment, made.trainees[0], "+--++"), entries.in_order(db, made.quiz)[1]
    committed(db, amendments.set_voided, made.assignment, entry, True)
    committed(db, amendments.override, slots.slot_at(db, attempt, 3), True, "Fair reading", made.owner)
    assert score(db, attempt) == score(db, sit(db, made.assignment, made.trainees[1], "+++++")) == (4, 4)
    assert [answer.correct for answer in answers_in(db, attempt)] == [True, False, False, True, True]
    (kept,) = amendments.amendments_to(db, attempt)
    assert (kept.note, kept.change) == ("Fair reading", Override(was_right=False, right=True))
    tallies = heat_map.heat_map(db, heat_map.recent_runs_of(made.trainees[:1])).whole.values()
    assert tallies and sum(tally.missed for tally in tallies) == 0
    committed(db, amendments.set_voided, made.assignment, entry, False)
    assert score(db, attempt) == (4, 5)


def test_a_reopened_attempt_keeps_what_it_held(db, later):
    made = school(db, minutes=10)
    attempt = sit(db, made.assignment, made.trainees[0], "-")
    later(hours=5)
    committed(db, amendments.reopen, attempt, 15, made.owner)
    assert minutes_left(attempt) == 15
    sit(db, made.assignment, made.trainees[0], "++")
    (kept,) = amendments.amendments_to(db, attempt)
    assert (score(db, attempt), kept.change.marks, kept.change.answers[0].correct) == ((2, 5), 0, False)
    assert marks.result(db, attempt).seconds < 60


@pytest.mark.both_databases
def test_the_same_start_and_answer_sent_at_once_count_once(app, db):
    made = school(db)
    assignment_id, trainee_id = made.assignment.id, made.trainees[0].id

    def send(_):
        with app.extensions["sessions"]() as own:
            assignment, trainee = own.get(Assignment, assignment_id), own.get(Enrolment, trainee_id)
            sit(own, assignment, trainee, "+", submit=False)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(send, range(4)))
    assert (count(db, Run), count(db, StoredAnswer), score(db, db.scalar(select(Run)))) == (1, 1, (1, 5))


@pytest.mark.both_databases
def test_the_heat_map_and_each_slot_name_the_commonest_mistake(db):
    made = school(db, names=("A", "B", "C"))
    assignment = assign(db, made.classroom, drill_set(db, made.owner, 2, traps=("suit-order",), games=("stud",)))
    for trainee, pattern in zip(made.trainees, ("--", "-+", "++"), strict=True):
        attempt = sit(db, assignment, trainee, pattern)
    heat = heat_map.heat_map(db, heat_map.class_attempts_at(assignment))
    assert [(trap.id, tally.met, tally.rate) for trap, tally in heat_map.weakest_traps(heat.whole)] == [
        ("suit-order", 6, 0.5)
    ]
    assert [heat.by_person[trainee.person_id]["bring-in"].rate for trainee in made.trainees] == [1, 0.5, 0]
    first, wrong_seat = item_analysis.by_entry(db, assignment)[0], asked_in(db, attempt)[0].traps["suit-order"]
    assert (first.right, first.sat) == (1, 3)
    assert first.commonest_wrong(translator("en")) == (f"Seat {wrong_seat} (Suits in the wrong order)", 2)


def test_erasing_a_trainee_leaves_nothing_of_theirs_and_all_of_the_others(db):
    made = school(db, own_deals=True)
    kept = [sit(db, made.assignment, trainee, "++-") for trainee in made.trainees][1]
    committed(db, enrolments.erase, made.trainees[0])
    assert (count(db, Run), count(db, StoredAnswer), count(db, Deal), count(db, Item)) == (1, 3, 5, 10)
    assert len(asked_in(db, kept)) == 5

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from random import Random

import pytest
from sqlalchemy import func, select

from dealer_trainer.errors import Refusal
from dealer_trainer.i18n import translator
from dealer_trainer.school.assignments import attempts
from dealer_trainer.school.assignments import terms as assignments
from dealer_trainer.school.assignments.terms import Terms, is_over
from dealer_trainer.school.reports import heat_map as analysis
from dealer_trainer.school.reports import personal_data
from dealer_trainer.school.runs import marks
from dealer_trainer.school.runs import starting as rounds
from dealer_trainer.school.sets import deals
from dealer_trainer.school.sets import drill_sets as sets
from dealer_trainer.school.storage.tables import Deal, Item, Person, Round, StoredAnswer, now
from tests.school_builders import asked_in, drill_set, school, sit

RNG = Random(1)


def count(db, table):
    return db.scalar(select(func.count()).select_from(table))


def minutes_left(attempt):
    return round(attempts.seconds_left(attempt) / 60)


def shape(question):
    return question.skill, question.situation.hand.table.game, question.level, question.aim


def test_each_step_is_one_mark_and_an_answer_can_be_changed(db):
    made = school(db)
    attempt = sit(db, made.assignment, made.trainees[0], "+-.+-", submit=False)
    assert (attempt.answered, attempt.marks, attempt.out_of) == (4, 2, 5)
    assert sit(db, made.assignment, made.trainees[0], ".+") is attempt
    assert (attempt.answered, attempt.marks, marks.percent(attempt)) == (4, 3, 60)


def test_the_server_ends_an_exam_at_its_time_limit(db, later):
    made = school(db, minutes=10)
    attempt = sit(db, made.assignment, made.trainees[0], "+", submit=False)
    later(minutes=11)
    question = asked_in(db, attempt)[1]
    with pytest.raises(Refusal, match="too late"):
        attempts.save(db, attempt, rounds.slot_at(db, attempt, 2), question, question.key)
    assert (is_over(attempt), attempt.marks, attempts.seconds_taken(attempt)) == (True, 1, 600)


def test_opening_and_due_dates_bar_a_start_and_the_due_date_ends_an_attempt(db, later):
    made = school(db, minutes=60, opens_at=now() + timedelta(hours=1), due_at=now() + timedelta(hours=2))
    with pytest.raises(Refusal, match="Not open yet"):
        attempts.start(db, made.assignment, made.trainees[0], RNG)
    later(minutes=100)
    assert minutes_left(attempts.start(db, made.assignment, made.trainees[0], RNG)) == 20
    later(minutes=21)
    with pytest.raises(Refusal, match="due date has passed"):
        attempts.start(db, made.assignment, made.trainees[1], RNG)


def test_a_pause_stops_the_clock_and_gives_its_time_back(db, later):
    made = school(db, minutes=10)
    attempt = attempts.start(db, made.assignment, made.trainees[0], RNG)
    later(minutes=4)
    assignments.pause(db, made.assignment)
    later(minutes=30)
    assert (is_over(attempt), minutes_left(attempt)) == (False, 6)
    with pytest.raises(Refusal, match="paused"):
        sit(db, made.assignment, made.trainees[0], "+")
    assignments.resume(db, made.assignment)
    assert (minutes_left(attempt), round(attempts.seconds_taken(attempt) / 60)) == (6, 4)


def test_extra_time_reaches_attempts_under_way_but_revives_none(db, later):
    made = school(db, names=("A", "B", "C"), minutes=10)
    over = attempts.start(db, made.assignment, made.trainees[0], RNG)
    later(minutes=11)
    one, other = (attempts.start(db, made.assignment, trainee, RNG) for trainee in made.trainees[1:])
    assignments.extend(db, made.assignment, 5)
    assignments.allow(db, made.assignment, made.trainees[1], minutes=20, attempts=0)
    assert (is_over(over), minutes_left(one), minutes_left(other)) == (True, 35, 15)


@pytest.mark.parametrize(("keep_best", "score", "passed"), [(True, 80, True), (False, 20, False)])
def test_the_best_or_the_last_attempt_counts(db, keep_best, score, passed):
    made = school(db, keep_best=keep_best)
    trainee = made.trainees[0]
    first = sit(db, made.assignment, trainee, "++++-")
    with pytest.raises(Refusal, match="No attempts left"):
        sit(db, made.assignment, trainee, "+")
    assignments.allow(db, made.assignment, trainee, minutes=0, attempts=1)
    retake = sit(db, made.assignment, trainee, "+")
    standing = attempts.standing(db, made.assignment, trainee)
    assert (marks.percent(standing.counted), standing.passed) == (score, passed)
    for was, again in zip(asked_in(db, first), asked_in(db, retake), strict=True):
        assert shape(was) == shape(again) and was.situation != again.situation


def test_own_deals_are_stored_ahead_keep_each_slot_and_share_the_hand_picked(db):
    made = school(db, own_deals=True, attempts=2)
    sets.toggle_picked(db, made.quiz, sets.entries(db, made.quiz)[0])
    deals.deal_ahead(db, made.assignment, RNG, seconds=60)
    assert (deals.still_to_deal(db, made.assignment), count(db, Deal)) == (([], 4), 16)
    stored = count(db, Item)
    one, other = (asked_in(db, attempts.start(db, made.assignment, trainee, RNG)) for trainee in made.trainees)
    assert count(db, Item) == stored
    assert list(map(shape, one)) == list(map(shape, other))
    assert all(question.aim in question.traps for question in one)
    assert [a.situation == b.situation for a, b in zip(one, other, strict=True)] == [True, False, False, False, False]


def test_a_set_is_frozen_once_attempted_and_its_copy_is_not(db):
    made = school(db)
    sets.move_entry(db, made.quiz, sets.entries(db, made.quiz)[0], 5)
    attempts.start(db, made.assignment, made.trainees[0], RNG)
    with pytest.raises(Refusal, match="frozen"):
        sets.remove_entry(db, made.quiz, sets.entries(db, made.quiz)[0])
    copy = sets.copy(db, made.quiz, made.owner, "Copy")
    sets.remove_entry(db, copy, sets.entries(db, copy)[0])
    assert (len(sets.entries(db, made.quiz, with_items=True)), sets.size(db, copy)) == (5, 4)


def test_voiding_and_overriding_keep_the_originals(db):
    made = school(db)
    attempt, entry = sit(db, made.assignment, made.trainees[0], "+--++"), sets.entries(db, made.quiz)[1]
    marks.set_voided(db, made.assignment, entry, True)
    marks.override(db, rounds.slot_at(db, attempt, 3), True, "Fair reading", made.owner)
    db.refresh(attempt)
    assert (attempt.marks, attempt.out_of) == (4, 4)
    assert sit(db, made.assignment, made.trainees[1], "+++++").out_of == 4
    assert [answer.correct for answer in rounds.answers_in(db, attempt)] == [True, False, False, True, True]
    assert [(one.note, one.before["correct"]) for one in marks.amendments(db, attempt)] == [("Fair reading", False)]
    tallies = analysis.heat_map(db, analysis.answers_by(made.trainees[:1])).whole.values()
    assert sum(tally.missed for tally in tallies) == 0
    marks.set_voided(db, made.assignment, entry, False)
    db.refresh(attempt)
    assert (attempt.marks, attempt.out_of) == (4, 5)


def test_a_reopened_attempt_keeps_what_it_held(db, later):
    made = school(db, minutes=10)
    attempt = sit(db, made.assignment, made.trainees[0], "-")
    later(hours=5)
    marks.reopen(db, attempt, 15, made.owner)
    assert minutes_left(attempt) == 15
    sit(db, made.assignment, made.trainees[0], "++")
    (kept,) = marks.amendments(db, attempt)
    assert (attempt.marks, kept.before["marks"], kept.before["answers"][0]["correct"]) == (2, 0, False)
    assert attempts.seconds_taken(attempt) < 60


def test_the_same_start_and_answer_sent_at_once_count_once(app, db):
    made = school(db)

    def send(_):
        with app.extensions["sessions"]() as own:
            sit(own, own.merge(made.assignment), own.get(Person, made.trainees[0].id), "+", submit=False)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(send, range(4)))
    assert (count(db, Round), count(db, StoredAnswer), db.scalar(select(Round.marks))) == (1, 1, 1)


def test_an_instructor_is_warned_of_a_set_that_trainees_may_know(db):
    made = school(db)
    assert assignments.exposure(db, made.quiz) is None
    copy = sets.copy(db, made.quiz, made.owner, "Copy")
    sets.set_public(db, copy, True)
    assert "open to anyone" in assignments.exposure(db, made.quiz)
    sets.set_public(db, copy, False)
    assignments.assign(db, made.classroom, copy, Terms("Homework", exam=False))
    assert "used for practice" in assignments.exposure(db, made.quiz)


def test_the_heat_map_and_each_slot_name_the_commonest_mistake(db):
    made = school(db, names=("A", "B", "C"))
    suits = drill_set(db, made.owner, 2, traps=("suit-order",), games=("stud",))
    assignment = assignments.assign(db, made.classroom, suits, Terms("Suits"))
    for trainee, pattern in zip(made.trainees, ("--", "-+", "++"), strict=True):
        attempt = sit(db, assignment, trainee, pattern)
    heat = analysis.heat_map(db, analysis.answers_to(assignment))
    assert [(trap.id, tally.met, tally.rate) for trap, tally in analysis.weakest_traps(heat.whole)] == [
        ("suit-order", 6, 0.5)
    ]
    assert [heat.by_person[trainee.id]["bring-in"].rate for trainee in made.trainees] == [1, 0.5, 0]
    first = analysis.by_entry(db, assignment, translator("en"))[0]
    wrong_seat = asked_in(db, attempt)[0].traps["suit-order"]
    assert (first.right, first.answered, first.commonest_wrong) == (1, 3, f"Seat {wrong_seat} (Suit order)")


def test_erasing_a_trainee_leaves_nothing_of_theirs_and_all_of_the_others(db):
    made = school(db, own_deals=True)
    kept = [sit(db, made.assignment, trainee, "++-") for trainee in made.trainees][1]
    personal_data.erase(db, made.trainees[0])
    assert (count(db, Round), count(db, StoredAnswer), count(db, Deal), count(db, Item)) == (1, 3, 5, 10)
    assert len(asked_in(db, kept)) == 5

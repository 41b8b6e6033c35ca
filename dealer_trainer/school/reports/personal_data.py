"""Everything stored about one trainee, as a JSON file."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from sqlalchemy import or_, select
from sqlalchemy.orm import Session, joinedload

from ...formats.room_files import money_data
from ...formats.rulebooks import rulebook_in_full
from ...formats.text import Raw
from ..runs.finding import in_batches
from ..runs.marks import COUNTS, over_slots, results, shows_results
from ..sets import house_questions
from ..storage.tables.assessments import CompletionRecord, TableTest
from ..storage.tables.assignments import Allowance, Assignment
from ..storage.tables.live import LivePlace, LiveRound
from ..storage.tables.people import Enrolment, LessonPlace, Person
from ..storage.tables.plans import PlanDay
from ..storage.tables.runs import Amendment, Run, Slot, StoredAnswer
from ..storage.tables.sets import Item
from ..storage.tables.values import Reopening
from ..table_tests import marking
from . import completion

# Runs are read in batches of about this many answers, so that a long history is never in memory whole.
ANSWERS_AT_ONCE = 500


def export(db: Session, person: Person, for_class: Enrolment | None = None) -> Iterator[bytes]:
    """Write a person's data, piece by piece.

    In their own copy, an exam whose results are not out gives only what they answered. The copy `for_class` is their
    instructor's: it has all results, but none from their other classes.
    """
    classroom = for_class.classroom if for_class else person.classroom
    path = db.scalars(select(LessonPlace).where(LessonPlace.person_id == person.id).order_by(LessonPlace.at))
    head = {
        "name": (for_class or person).name,
        "class": classroom.name if classroom else None,
        "since": person.created_at,
        "rules": person.rules and rulebook_in_full(person.rules),
        "games": person.games,
        "house": person.money and money_data(person.money),
        "time_zone": person.time_zone,
        "target_times": person.targets,
        "placed_in": person.placed_in,
        "plan": _plan(db, person),
        "house_questions": [one.facts.to_json() for one in house_questions.owned_by(db, [person.id])],
        "lessons": [
            {"lesson": one.lesson, "done": one.done, "steps": one.finished_steps, "at": one.at} for one in path
        ],
    } | _class_work(db, [for_class] if for_class else person.enrolments, unreleased=for_class is not None)
    yield _written(head).removesuffix(b"}") + b', "rounds": ['
    query = select(Run).where(Run.person_id == person.id).order_by(Run.id)
    if for_class:
        query = query.where(or_(Run.enrolment_id.is_(None), Run.enrolment_id == for_class.id))
    separator = b"\n"
    for batch in in_batches(db, query, ANSWERS_AT_ONCE):
        for run in _runs(db, batch, unreleased=for_class is not None):
            yield separator + _written(run)
            separator = b",\n"
    yield b"\n]}\n"


def _plan(db: Session, person: Person) -> Raw:
    days = db.scalars(select(PlanDay).where(PlanDay.person_id == person.id).order_by(PlanDay.id))
    held = ("held_on", "lessons", "questions", "hands", "audition")
    return (asdict(person.goal) if person.goal else {}) | {
        "days": [{name: getattr(day, name) for name in held} for day in days]
    }


def _class_work(db: Session, places: Sequence[Enrolment], unreleased: bool) -> Raw:
    """What each class knows them by; their excuses, table tests and records; and any live answer not yet revealed."""
    ids = [place.id for place in places]
    waiting = select(LiveRound.title, LiveRound.position, LivePlace.waiting_answer).join(LivePlace)
    waiting = waiting.where(LivePlace.enrolment_id.in_(ids), LivePlace.waiting_answer.is_not(None))
    tests = (test for place in places for test in reversed(marking.attempts_of(db, place)))
    excused = select(Assignment.title).join(Allowance).order_by(Assignment.set_on, Assignment.id)
    excused = excused.where(Allowance.excused, Allowance.enrolment_id.in_(ids))
    return {
        "known_as": [
            {"class": place.classroom.name, "name": place.name, "email": place.email, "id_number": place.id_number}
            for place in places
        ],
        "excused": [*db.scalars(excused), *("table test" for place in places if place.excused_table_test)],
        "table_tests": [_table_test(test, unreleased or test.released) for test in tests],
        "records": [_record(record) for place in places if (record := completion.record_of(db, place))],
        "live_answers": [{"round": title, "position": at, "given": given} for title, at, given in db.execute(waiting)],
    }


def _table_test(test: TableTest, marked: bool) -> Raw:
    about = {"by": test.instructor, "at": test.started_at, "released": test.released}
    lines = [{"name": one.name, "weight": one.weight, "mark": one.mark, "note": one.note} for one in test.lines]
    return about | ({"score": marking.percent(test), "lines": lines} if marked else {})


def _record(record: CompletionRecord) -> Raw:
    shown = {name: getattr(record, name) for name in ("token", "school", "trainee", "course", "games", "issued_on")}
    return shown | {"rules": rulebook_in_full(record.rules), "results": asdict(record.results)}


def _written(value: Raw) -> bytes:
    return json.dumps(value, ensure_ascii=False, default=lambda moment: moment.isoformat()).encode()


def _runs(db: Session, ids: list[int], unreleased: bool) -> Iterator[Raw]:
    answers, amendments = defaultdict(list), defaultdict(list)
    query = over_slots(select(StoredAnswer, Item, Slot.override, Slot.help, COUNTS)).join(Item, Item.id == Slot.item_id)
    for row in db.execute(query.where(Run.id.in_(ids)).order_by(Slot.position)):
        answers[row[0].run_id].append(row)
    for amendment in db.scalars(select(Amendment).where(Amendment.run_id.in_(ids)).order_by(Amendment.id)):
        amendments[amendment.run_id].append(amendment)
    runs = db.scalars(select(Run).where(Run.id.in_(ids)).order_by(Run.id).options(joinedload(Run.assignment))).all()
    for result in results(db, runs):
        run, score = result.run, result.score
        graded = unreleased or shows_results(run)
        yield {
            "mode": run.mode_id,
            "assignment": run.assignment.title if run.assignment else None,
            "started": run.started_at,
            "submitted": run.submitted_at,
            "score": {"right": score.right, "out_of": score.out_of} if graded and result.over else None,
            "answers": [_answer(*row, graded=graded) for row in answers[run.id]],
            "amendments": [_amendment(one, graded) for one in amendments[run.id] if graded or one.position is None],
        }


def _answer(answer: StoredAnswer, item: Item, override: bool | None, helped: int, counts: bool, *, graded: bool) -> Raw:
    given = {"position": answer.position, "skill": answer.skill, "given": answer.given_json, "at": answer.answered_at}
    if not graded:
        return given
    marked = {"correct": answer.correct, "help": helped, "override": override, "voided": not counts}
    return given | marked | {"milliseconds": answer.milliseconds, "question": item.snapshots[answer.step]}


def _amendment(one: Amendment, graded: bool) -> Raw:
    about = {"position": one.position, "by": one.instructor, "note": one.note, "at": one.at}
    if not isinstance(one.change, Reopening):
        return about | {"right": one.change.right}
    keys = ("position", "given", "correct") if graded else ("position", "given")
    return about | {"answers": [{key: getattr(earlier, key) for key in keys} for earlier in one.change.answers]}

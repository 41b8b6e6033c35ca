"""A school in a few lines: an instructor, a class, trainees, a set and an assignment."""

from random import Random
from types import SimpleNamespace

from dealer_trainer.cardroom.house import USUAL_ROOM
from dealer_trainer.drills.selection import Selection
from dealer_trainer.engine.rulebooks import DEFAULT_RULEBOOK
from dealer_trainer.school.accounts import instructors
from dealer_trainer.school.assignments import attempts, terms
from dealer_trainer.school.assignments.terms import Terms
from dealer_trainer.school.classes import classrooms, joining
from dealer_trainer.school.runs import clock, marks, practising, sitting, slots, starting, whole_hands
from dealer_trainer.school.sets import dealing, drill_sets
from dealer_trainer.school.storage.tables import RunSettings
from dealer_trainer.school.storage.transactions import transaction
from tests.builders import committed

PASSWORD = "seven cards"
CORE_SKILLS = ("bring-in", "first-to-act", "double-bet", "shared-river", "split-pot")


def invitation_token(db, first=False):
    return committed(db, instructors.invite, first)


def instructor(db, name="Instructor"):
    return committed(db, instructors.accept, invitation_token(db), name, PASSWORD)


def drill_set(db, owner, count=5, title="Quiz", **selection):
    setup, selection = dealing.Setup(DEFAULT_RULEBOOK), {"level": 3, **(selection or {"skills": CORE_SKILLS})}
    contents = dealing.section(setup, Selection(**selection), count, Random(1))
    return committed(db, drill_sets.create, owner, title, setup, contents)


def assign(db, classroom, assigned, title="Quiz", **agreed):
    return committed(db, terms.assign, classroom, assigned, Terms(title, **agreed))


def school(db, names=("Zoé", "Sam"), teacher="Instructor", count=5, **agreed):
    owner = instructor(db, teacher)
    settings = classrooms.ClassSettings("Autumn", USUAL_ROOM, "Europe/Paris")
    classroom = committed(db, classrooms.create, owner, settings)
    trainees = [committed(db, joining.join_as_newcomer, classroom, name, PASSWORD) for name in names]
    quiz = drill_set(db, owner, count)
    assignment = assign(db, classroom, quiz, **agreed)
    return SimpleNamespace(owner=owner, classroom=classroom, trainees=trainees, quiz=quiz, assignment=assignment)


def asked_in(db, run):
    return [mark.slot.question for mark in marks.marks_in(db, run)]


def answers_in(db, run):
    db.expire_all()
    return [mark.slot.answer for mark in marks.marks_in(db, run) if mark.slot.answer]


def a_wrong_answer(question):
    return list(question.traps.values())[-1]


def start(db, assignment, trainee):
    return committed(db, attempts.start, assignment, trainee, Random(trainee.id))


def sit(db, assignment, trainee, pattern, submit=True):
    """Answer an exam in order: "+" is right, "-" wrong, and "." skipped."""
    attempt = start(db, assignment, trainee)
    with transaction(db):
        for position, mark in enumerate(pattern, 1):
            if mark != ".":
                asked = (slot := slots.slot_at(db, attempt, position)).question
                sitting.save(db, attempt, slot, asked, asked.key if mark == "+" else a_wrong_answer(asked))
        if submit:
            clock.hand_in(attempt)
    return attempt


def played_hand(db, person, hand_kind="showdown"):
    """A run of one whole hand, with every decision made."""
    dealt = whole_hands.deal_whole_hand(RunSettings(Selection(), hand_kind=hand_kind), Random(1))
    run = committed(db, starting.start, person, dealt)
    with transaction(db):
        for position in range(1, run.length + 1):
            slot = slots.slot_at(db, run, position)
            practising.record(db, run, slot, slot.question.key)
    return run

"""A school in a few lines: an instructor, a class, trainees, a set and an assignment."""

from random import Random
from types import SimpleNamespace

from dealer_trainer.drills.selection import USUAL_GAMES, Selection
from dealer_trainer.engine.rulebooks import DEFAULT_RULEBOOK
from dealer_trainer.school.accounts import instructors
from dealer_trainer.school.assignments import attempts
from dealer_trainer.school.assignments import terms as assignments
from dealer_trainer.school.assignments.terms import Terms
from dealer_trainer.school.classes import classrooms as classes
from dealer_trainer.school.classes import enrolments as enrolment
from dealer_trainer.school.runs import starting as rounds
from dealer_trainer.school.sets import drill_sets as sets
from dealer_trainer.school.storage import items

PASSWORD = "seven cards"
CORE_SKILLS = ("bring-in", "first-to-act", "double-bet", "shared-river", "split-pot")


def instructor(db, name="Instructor"):
    return instructors.accept(db, instructors.invite(db), name, PASSWORD)


def drill_set(db, owner, count=5, title="Quiz", **selection):
    selection = selection or {"skills": CORE_SKILLS}
    setup = sets.Setup(DEFAULT_RULEBOOK)
    return sets.create(
        db, owner, title, setup, sets.section(setup, Selection(**{"level": 3, **selection}), count, Random(1))
    )


def school(db, names=("Zoé", "Sam"), teacher="Instructor", count=5, **terms):
    owner = instructor(db, teacher)
    classroom = classes.create(db, owner, "Autumn", DEFAULT_RULEBOOK, USUAL_GAMES, "Europe/Paris")
    trainees = [enrolment.join(db, classroom, name, PASSWORD) for name in names]
    quiz = drill_set(db, owner, count)
    assignment = assignments.assign(db, classroom, quiz, Terms(**{"title": "Quiz", **terms}))
    return SimpleNamespace(owner=owner, classroom=classroom, trainees=trainees, quiz=quiz, assignment=assignment)


def asked_in(db, attempt):
    return [items.question_in(rounds.slot_at(db, attempt, position)) for position in range(1, attempt.length + 1)]


def a_wrong_answer(question):
    return list(question.traps.values())[-1]


def sit(db, assignment, trainee, pattern, submit=True):
    """Answer an exam in order: "+" is right, "-" wrong, and "." skipped."""
    attempt = attempts.start(db, assignment, trainee, Random(trainee.id))
    for position, (question, mark) in enumerate(zip(asked_in(db, attempt), pattern, strict=False), 1):
        if mark != ".":
            given = question.key if mark == "+" else a_wrong_answer(question)
            attempts.save(db, attempt, rounds.slot_at(db, attempt, position), question, given)
    if submit:
        attempts.submit(db, attempt)
    db.refresh(attempt)
    return attempt

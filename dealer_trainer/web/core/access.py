"""Who may open what. What is not theirs is not found, so an address says nothing about other people's work."""

from typing import TypeVar

from flask import abort, redirect, request, url_for

from ...i18n import N_
from ...school.assignments.attempts import shows_results
from ...school.assignments.terms import is_over
from ...school.classes import classrooms as classes
from ...school.runs import starting as rounds
from ...school.sets import drill_sets as sets
from ...school.storage.tables import Assignment, Classroom, DrillSet, Entry, HouseRulebook, Person, Round, Slot
from .context import db, visitor

_Found = TypeVar("_Found")
_NOT_YOURS = N_("There is nothing of yours at this address.")


def instructor() -> Person:
    return _in_role("instructor", "account.instructor_sign_in")


def trainee() -> Person:
    return _in_role("trainee", "account.sign_in_page")


def member() -> Person:
    person = visitor()
    return person if person and person.role == "instructor" else trainee()


def classroom(class_id: int) -> Classroom:
    return _only_if(classes.teaches(db(), instructor(), class_id), db().get(Classroom, class_id))


def pupil(trainee_id: int) -> Person:
    """A trainee of one of this instructor's classes."""
    found = db().get(Person, trainee_id)
    return _only_if(classes.teaches(db(), instructor(), found.classroom_id if found else None), found)


def assignment(assignment_id: int) -> Assignment:
    found = db().get(Assignment, assignment_id)
    return _only_if(classes.teaches(db(), instructor(), found.classroom_id if found else None), found)


def readable_set(set_id: int) -> DrillSet:
    person, found = instructor(), db().get(DrillSet, set_id)
    return _only_if(found and sets.may_read(db(), person, found), found)


def own_set(set_id: int) -> DrillSet:
    found = readable_set(set_id)
    return _only_if(found.owner_id == instructor().id, found)


def entry(set_id: int, entry_id: int) -> Entry:
    found = db().get(Entry, entry_id)
    return _only_if(found and found.set_id == set_id, found)


def house_rulebook(house_id: int) -> HouseRulebook:
    person, found = instructor(), db().get(HouseRulebook, house_id)
    return _only_if(found and found.owner_id == person.id, found)


def own_round(token: str, *, exam: bool) -> Round:
    person, found = visitor(), rounds.find_round(db(), token)
    if not (found and person and found.person_id == person.id and found.exam == exam):
        if exam:
            trainee()
        abort(404, N_("This browser has no such round. To share a question, use the link under its table."))
    return found


def attempt(token: str) -> Round:
    """An attempt at an assignment, one's own or a pupil's; or one's own audition."""
    person, found = visitor(), rounds.find_round(db(), token)
    if found and person and found.person_id == person.id and (found.exam or found.assignment):
        return found
    assigned = found.assignment if found else None
    return _only_if(classes.teaches(db(), member(), assigned.classroom_id if assigned else None), found)


def reviewable(token: str) -> Round:
    found, person = attempt(token), visitor()
    if person and found.person_id == person.id and not (is_over(found) and shows_results(found)):
        abort(403, N_("The results are not out yet."))
    return found


def slot(round_: Round, position: int) -> Slot:
    return rounds.slot_at(db(), round_, position) or abort(404, N_("This round has no such question."))


def _in_role(role: str, sign_in: str) -> Person:
    person = visitor()
    if person is None or person.role == "guest":
        response = redirect(url_for(sign_in), 303)
        if "HX-Request" in request.headers:
            # Else htmx would swap the sign-in page in under the old address.
            response.status_code, response.headers["HX-Redirect"] = 204, response.location
        abort(response)
    if person.role != role:
        abort(403, N_("This page is for instructors.") if role == "instructor" else N_("This page is for trainees."))
    return person


def _only_if(allowed: object, found: _Found | None) -> _Found:
    return found if allowed and found else abort(404, _NOT_YOURS)

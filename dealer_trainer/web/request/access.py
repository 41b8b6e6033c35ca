"""Who may open what. What is not theirs is not found, so an address says nothing about other people's work."""

from typing import NoReturn, TypeVar

from flask import abort, redirect, request, url_for

from ...i18n import N_
from ...school.classes import classrooms, enrolments, handing_over
from ...school.runs import clock, finding, marks, slots
from ...school.runs.modes import mode_of
from ...school.sets import drill_sets
from ...school.storage.tables import (
    Assignment,
    Classroom,
    Course,
    CourseDay,
    DrillSet,
    Enrolment,
    Entry,
    HouseRulebook,
    LiveRound,
    Person,
    Role,
    Run,
    Slot,
    TableTest,
)
from .context import db, sign_in_token, visitor
from .errors import GONE
from .returning import this_page

_Found = TypeVar("_Found")


def instructor() -> Person:
    return _in_role("instructor", "sign_in.instructor_page")


def trainee() -> Person:
    return _in_role("trainee", "sign_in.trainee_page")


def member() -> Person:
    """The visitor, if they have an account of either kind."""
    person = visitor()
    return person if person and person.role == "instructor" else trainee()


def classroom(class_id: int) -> Classroom:
    return _only_if(classrooms.teaches(db(), instructor(), class_id), db().get(Classroom, class_id))


def own_classroom(class_id: int) -> Classroom:
    """A class that this instructor owns, and so may delete."""
    found = classroom(class_id)
    if not classrooms.owns(db(), instructor(), class_id):
        abort(403, N_("Only a class’s owner can delete it."))
    return found


def restorable_classroom(class_id: int) -> Classroom:
    """A class that this instructor owns, which is not deleted or can still be restored."""
    owns = classrooms.owns(db(), instructor(), class_id)
    found = db().get(Classroom, class_id)
    return _only_if(owns and found and (found.is_restorable or not found.deleted_at), found)


def removable_instructor(instructor_id: int) -> Person:
    person = instructor()
    found = db().get(Person, instructor_id)
    return _only_if(found and found.role == "instructor" and handing_over.may_remove(db(), person, found), found)


def pupil(trainee_id: int) -> Enrolment:
    """A trainee of one of this instructor's classes."""
    person, found = instructor(), db().get(Enrolment, trainee_id)
    return _only_if(found and classrooms.teaches(db(), person, found.classroom_id), found)


def assignment(assignment_id: int) -> Assignment:
    person, found = instructor(), db().get(Assignment, assignment_id)
    return _only_if(found and classrooms.teaches(db(), person, found.classroom_id), found)


def own_assignment(assignment_id: int) -> tuple[Assignment, Enrolment]:
    """An assignment in one of this trainee's classes, with their place in that class."""
    person, found = trainee(), _only_if(True, db().get(Assignment, assignment_id))
    return found, _place_in(person, found.classroom_id)


def course(course_id: int) -> Course:
    """One of this instructor's own courses, or that of a class they teach."""
    person, found = instructor(), db().get(Course, course_id)
    teaches = found and found.classroom_id and classrooms.teaches(db(), person, found.classroom_id)
    return _only_if(teaches or (found and found.owner_id == person.id), found)


def own_course(course_id: int) -> Course:
    found = course(course_id)
    return _only_if(found.owner_id, found)


def course_day(day_id: int) -> CourseDay:
    _person, found = instructor(), db().get(CourseDay, day_id)
    return _only_if(found and course(found.course_id), found)


def hosted_round(live_id: int) -> LiveRound:
    person, found = instructor(), db().get(LiveRound, live_id)
    return _only_if(found and classrooms.teaches(db(), person, found.classroom_id), found)


def own_live_round(live_id: int) -> tuple[LiveRound, Enrolment]:
    """A live round in one of this trainee's classes, with their place in that class."""
    person, found = trainee(), _only_if(True, db().get(LiveRound, live_id))
    return found, _place_in(person, found.classroom_id)


def table_test(test_id: int) -> TableTest:
    _person, found = instructor(), db().get(TableTest, test_id)
    return _only_if(found and pupil(found.enrolment_id), found)


def own_table_test(test_id: int) -> TableTest:
    """One of this trainee's table tests, once it is released."""
    person, found = trainee(), db().get(TableTest, test_id)
    return _only_if(found and found.released and found.enrolment in person.current_enrolments, found)


def readable_set(set_id: int) -> DrillSet:
    person, found = instructor(), db().get(DrillSet, set_id)
    return _only_if(found and drill_sets.may_read(db(), person, found), found)


def own_set(set_id: int) -> DrillSet:
    found = readable_set(set_id)
    return _only_if(drill_sets.may_edit(instructor(), found), found)


def entry(set_id: int, entry_id: int) -> Entry:
    found = db().get(Entry, entry_id)
    return _only_if(found and found.set_id == set_id, found)


def house_rulebook(house_id: int) -> HouseRulebook:
    person, found = instructor(), db().get(HouseRulebook, house_id)
    return _only_if(found and found.owner_id == person.id, found)


def own_run(token: str, *, exam: bool | None) -> Run:
    """One of the visitor's runs: an exam or audition, a practice, or with None either."""
    found = finding.own_run(db(), token, sign_in_token() or "")
    if found is None or exam == mode_of(found).feedback_at_once:
        if exam is not False:
            trainee()
        elif request.method == "POST" and _has_lost_its_account(token):
            send_to("sign_in.trainee_page")
        abort(404, N_("This browser has no such round. To share a question, use the link under its table."))
    return found


def pupils_attempt(token: str) -> Run:
    person, found = instructor(), finding.find_run(db(), token)
    return _only_if(
        found and found.assignment and classrooms.teaches(db(), person, found.assignment.classroom_id), found
    )


def reviewable(token: str) -> Run:
    """An attempt or audition of the visitor's whose results are out; or, for an instructor, any of a pupil's."""
    own = finding.own_run(db(), token, sign_in_token() or "")
    if own is None or mode_of(own).pass_mark(own) is None:
        return pupils_attempt(token) if member().role == "instructor" else abort(404, GONE)
    if not (clock.is_over(own) and marks.shows_results(own)):
        abort(403, N_("The results are not out yet."))
    return own


def slot(run: Run, position: int) -> Slot:
    return slots.slot_at(db(), run, position) or abort(404, N_("This round has no such question."))


def send_to(door: str, code: str | None = None) -> NoReturn:
    """Send the visitor to sign in or to join, and from there back to this page."""
    page = this_page()
    # Signing in leads to these anyway, by way of any offer to carry practice over.
    if page in (url_for("my_class.index"), url_for("teach.index")):
        page = None
    response = redirect(url_for(door, code=code, next=page), 303)
    if "HX-Request" in request.headers:
        # Else htmx would swap the sign-in page in under the old address.
        response.status_code, response.headers["HX-Redirect"] = 204, response.location
    abort(response)


def _in_role(role: Role, sign_in: str) -> Person:
    person = visitor()
    if person is None or person.role == "guest":
        send_to(sign_in)
    if person.role != role:
        abort(403, N_("This page is for instructors.") if role == "instructor" else N_("This page is for trainees."))
    return person


def _has_lost_its_account(token: str) -> bool:
    """Whether a run is a trainee's, and no account is signed in here."""
    person, run = visitor(), finding.find_run(db(), token)
    return (person is None or person.role == "guest") and run is not None and run.person.role == "trainee"


def _place_in(person: Person, classroom_id: int) -> Enrolment:
    place = enrolments.enrolment_in(person, classroom_id)
    return _only_if(place and not place.removed_at, place)


def _only_if(allowed: object, found: _Found | None) -> _Found:
    return found if allowed and found else abort(404, GONE)

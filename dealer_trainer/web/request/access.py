"""Who may open what. What is not theirs is not found, so an address says nothing about other people's work."""

from typing import NoReturn, TypeVar

from flask import abort, make_response, redirect, request, url_for

from ...i18n import N_
from ...school.accounts import instructors
from ...school.classes import classrooms, enrolments, handing_over
from ...school.runs import clock, finding, marks, slots
from ...school.runs.modes import mode_of
from ...school.runs.sitting import why_desk_is_closed
from ...school.sets import drill_sets
from ...school.storage import tables
from ...school.storage.tables import Assignment, Classroom, Enrolment, LiveRound, Person, Run
from .context import db, sign_in_token, visitor
from .errors import GONE, error_page
from .language import _
from .returning import this_page

_NO_SUCH_ROUND = N_("This browser has no such round. To share a question, use the link under its table.")
_Found = TypeVar("_Found")
_OfClass = TypeVar("_OfClass", Assignment, Enrolment, LiveRound)


def instructor() -> Person:
    return _in_role("instructor", "sign_in.instructor_page")


def head_instructor() -> Person:
    if (person := instructor()) != instructors.head(db()):
        abort(403, N_("This page is for the head instructor."))
    return person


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
    return _in_taught_class(Enrolment, trainee_id)


def assignment(assignment_id: int) -> Assignment:
    return _in_taught_class(Assignment, assignment_id)


def own_assignment(assignment_id: int) -> tuple[Assignment, Enrolment]:
    """An assignment in one of this trainee's classes, with their place in that class."""
    return _in_own_class(Assignment, assignment_id)


def course(course_id: int) -> tables.Course:
    """One of this instructor's own courses, or that of a class they teach."""
    person, found = instructor(), db().get(tables.Course, course_id)
    teaches = found and found.classroom_id and classrooms.teaches(db(), person, found.classroom_id)
    return _only_if(teaches or (found and found.owner_id == person.id), found)


def own_course(course_id: int) -> tables.Course:
    found = course(course_id)
    return _only_if(found.owner_id, found)


def course_day(day_id: int) -> tables.CourseDay:
    instructor()
    found = db().get(tables.CourseDay, day_id)
    return _only_if(found and course(found.course_id), found)


def hosted_round(live_id: int) -> LiveRound:
    """A round of one of this instructor's classes, or one of their own that has no phones."""
    live = db().get(LiveRound, live_id)
    return live if live and live.host_id == instructor().id else _in_taught_class(LiveRound, live_id)


def own_live_round(live_id: int) -> tuple[LiveRound, Enrolment]:
    """A live round in one of this trainee's classes, with their place in that class."""
    return _in_own_class(LiveRound, live_id)


def table_test(test_id: int) -> tables.TableTest:
    instructor()
    found = db().get(tables.TableTest, test_id)
    return _only_if(found and pupil(found.enrolment_id), found)


def own_table_test(test_id: int) -> tables.TableTest:
    """One of this trainee's table tests, once it is released."""
    person, found = trainee(), db().get(tables.TableTest, test_id)
    return _only_if(found and found.released and found.enrolment in person.current_enrolments, found)


def readable_set(set_id: int) -> tables.DrillSet:
    person, found = instructor(), db().get(tables.DrillSet, set_id)
    return _only_if(found and drill_sets.may_read(db(), person, found), found)


def own_set(set_id: int) -> tables.DrillSet:
    found = readable_set(set_id)
    return _only_if(drill_sets.may_edit(instructor(), found), found)


def entry(set_id: int, entry_id: int) -> tables.Entry:
    found = db().get(tables.Entry, entry_id)
    return _only_if(found and found.set_id == set_id, found)


def house_rulebook(house_id: int) -> tables.HouseRulebook:
    person, found = instructor(), db().get(tables.HouseRulebook, house_id)
    return _only_if(found and found.owner_id == person.id, found)


def house_question(question_id: int | None) -> tables.HouseQuestion:
    """A question that this instructor wrote, even one that they have since deleted."""
    person = instructor()
    found = db().get(tables.HouseQuestion, question_id) if question_id else None
    return _only_if(found and found.owner_id == person.id, found)


def house_item(item_id: int) -> tuple[tables.Item, tables.HouseQuestion]:
    """An item that was made from one of this instructor's questions, with that question."""
    instructor()
    found = db().get(tables.Item, item_id) or abort(404, GONE)
    return found, house_question(found.house_question_id)


def own_run(token: str, *, exam: bool | None) -> Run:
    """One of the visitor's runs: an exam or audition, a practice, or with None either."""
    found = finding.own_run(db(), token, sign_in_token() or "")
    if found is None or exam == mode_of(found).feedback_at_once:
        if exam is not False:
            trainee()
        elif request.method == "POST" and _has_lost_its_account(token):
            send_to("sign_in.trainee_page")
        abort(404, GONE if exam else _NO_SUCH_ROUND)
    return found


def pupils_attempt(token: str) -> Run:
    instructor()
    found = finding.find_run(db(), token)
    return _only_if(found and found.assignment and assignment(found.assignment.id), found)


def reviewable(token: str) -> Run:
    """An attempt or audition of the visitor's whose results are out; or, for an instructor, any of a pupil's."""
    own = finding.own_run(db(), token, sign_in_token() or "")
    if own is None or mode_of(own).pass_mark(own) is None:
        return pupils_attempt(token) if member().role == "instructor" else abort(404, GONE)
    if not (clock.is_over(own) and marks.shows_results(own)):
        abort(403, N_("The results are not out yet."))
    return own


def slot(run: Run, position: int) -> tables.Slot:
    return slots.slot_at(db(), run, position) or abort(404, N_("This round has no such question."))


def desk() -> None:
    """Keep the visitor from the ruling desk while it could answer an exam."""
    if reason := why_desk_is_closed(db(), visitor()):
        abort(make_response(error_page(_(reason), 403, _("Ruling desk"))))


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


def _in_role(role: tables.Role, sign_in: str) -> Person:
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


def _in_taught_class(table: type[_OfClass], row_id: int) -> _OfClass:
    person = instructor()
    found = db().get(table, row_id)
    return _only_if(found and found.classroom_id and classrooms.teaches(db(), person, found.classroom_id), found)


def _in_own_class(table: type[_OfClass], row_id: int) -> tuple[_OfClass, Enrolment]:
    person = trainee()
    found = db().get(table, row_id) or abort(404, GONE)
    place = enrolments.enrolment_in(person, found.classroom_id) if found.classroom_id else None
    return found, _only_if(place and not place.removed_at, place)


def _only_if(allowed: object, found: _Found | None) -> _Found:
    return found if allowed and found else abort(404, GONE)

"""Where signing in or joining leads: back to the page that was asked for, if that is for this kind of account."""

from flask import Response, request

from ...school.storage.tables import Person
from ..forms import redirect_to, see_other
from ..request.context import sign_in
from ..request.returning import next_page
from .carry_over import welcome

# The blueprints of the pages on the way in.
_DOORS = ("sign_in", "joining")
_CLOSED_TO = {"trainee": ("/teach",), "instructor": ("/class", "/exams", "/carry-over")}


def keep_next(endpoint: str, values: dict[str, object]) -> None:
    """Carry `next` along every link and form from one page on the way in to another."""
    if endpoint.startswith(_DOORS) and request.blueprint in _DOORS:
        values.setdefault("next", next_page())


def lead_on(person: Person) -> Response:
    page = next_page()
    if page and not page.removeprefix(request.script_root).startswith(_CLOSED_TO[person.role]):
        return see_other(page)
    return redirect_to("teach.index") if person.role == "instructor" else welcome()


def arrive(person: Person) -> Response:
    sign_in(person)
    return lead_on(person)

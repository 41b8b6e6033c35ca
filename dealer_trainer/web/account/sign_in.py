"""Making an account, signing in and out, and where signing in leads."""

from flask import Response, abort, flash, request

from ...school.accounts import guests, instructors, people
from ...school.accounts.passwords import NO_MATCH, authenticate
from ...school.classes import codes, enrolments, joining
from ...school.storage.tables import Enrolment, Person
from ..forms import FormBlueprint, Page, Refusal, redirect_to, see_other
from ..request import N_, _, context, db, network_address, returning
from .carry_over import welcome
from .forms import InstructorSignInForm, NewAccountForm, TraineeSignInForm

blueprint = FormBlueprint("sign_in", __name__)
blueprint.add_app_template_global(returning.next_page)

# The blueprints of the pages on the way in.
_DOORS = ("sign_in", "joining")
_CLOSED_TO = {"trainee": ("/teach",), "instructor": ("/class", "/exams", "/carry-over")}
_NO_MATCH_WITHOUT_CODE = N_("That name and password do not match. If you are in a class, type its code too.")


@blueprint.app_url_defaults
def keep_next(endpoint: str, values: dict[str, object]) -> None:
    """Carry `next` along every link and form from one page on the way in to another."""
    if endpoint.startswith(_DOORS) and request.blueprint in _DOORS:
        values.setdefault("next", returning.next_page())


@blueprint.get("/sign-in")
def trainee_page() -> Page:
    return Page("account/sign_in.html", form=TraineeSignInForm(code=request.args.get("code")))


@blueprint.use_case("/sign-in", trainee_page, TraineeSignInForm, own_work=True)
def as_trainee() -> Response:
    form = TraineeSignInForm().read()
    found = joining.find_code(db(), form.code.data, network_address()) if form.code.data.strip() else None
    if isinstance(found, Enrolment | Person):
        return redirect_to("joining.join_page", code=found.slip)
    if isinstance(found, joining.UsedSlip):
        found = found.place.classroom
    place = None
    if found:
        place = enrolments.named(db(), found, form.name.data) or enrolments.removed_named(db(), found, form.name.data)
        person = place.person if place else None
    else:
        person = people.find_account(db(), "trainee", form.name.data)
    refusal = NO_MATCH if found else _NO_MATCH_WITHOUT_CODE
    person = authenticate(db(), person, form.password.data, network_address(), refusal=refusal)
    # Only once the password is right, so that it tells a stranger nothing.
    if place and place.removed_at:
        raise Refusal(N_("You have been removed from this class. Ask your instructor to put you back."))
    return arrive(person)


@blueprint.get("/sign-up")
def sign_up_page() -> Page:
    return Page("account/sign_up.html", form=NewAccountForm())


@blueprint.use_case("/sign-up", sign_up_page, NewAccountForm)
def sign_up() -> Response:
    form = NewAccountForm().read()
    account = people.sign_up(db(), form.name.data, form.password.data, network_address())
    context.sign_in(account)
    # With practice to ask about, the room waits for the answer.
    guest = context.guest_set_aside()
    if guest and guests.brings_room(db(), guest, account) and not guests.practice_of(db(), guest):
        guests.pass_on_room(guest, account)
        flash(_("Your account starts with the room that was set in this browser. See My room."))
    return lead_on(account)


@blueprint.get("/teach/sign-in")
def instructor_page() -> Page:
    return Page("account/instructor.html", form=InstructorSignInForm(), nobody=not instructors.all_instructors(db()))


@blueprint.use_case("/teach/sign-in", instructor_page, InstructorSignInForm, own_work=True)
def as_instructor() -> Response:
    form = InstructorSignInForm().read()
    person = people.find_account(db(), "instructor", form.name.data)
    return arrive(authenticate(db(), person, form.password.data, network_address()))


@blueprint.get("/invitation/<token>")
def invitation(token: str) -> Page:
    if not instructors.is_open(db(), token):
        abort(404, instructors.why_closed(db()))
    return Page("account/invitation.html", form=NewAccountForm(), is_first=not instructors.all_instructors(db()))


@blueprint.use_case("/invitation/<token>", invitation, NewAccountForm)
def accept_invitation(token: str) -> Response:
    form = NewAccountForm().read()
    return arrive(instructors.accept(db(), token, form.name.data, form.password.data))


@blueprint.use_case("/sign-out", own_work=True)
def leave() -> Response:
    """Sign out. From a page for joining, go back to it as a newcomer."""
    context.sign_out()
    code = codes.typed_code(request.form.get("code", ""))
    return redirect_to("joining.join_page", code=code) if code else redirect_to("home.index")


def lead_on(person: Person) -> Response:
    """Lead back to the page that was asked for, if that is for this kind of account; or else to their first."""
    page = returning.next_page()
    if page and not page.removeprefix(request.script_root).startswith(_CLOSED_TO[person.role]):
        return see_other(page)
    return redirect_to("teach.index") if person.role == "instructor" else welcome()


def arrive(person: Person) -> Response:
    context.sign_in(person)
    return lead_on(person)

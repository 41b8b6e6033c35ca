"""Making an account, and signing in and out."""

from flask import Blueprint, abort, flash, render_template, request
from flask.typing import ResponseReturnValue

from ...i18n import N_
from ...school.accounts import guests, instructors, people
from ...school.accounts.passwords import NO_MATCH, authenticate
from ...school.classes import enrolments, joining
from ...school.classes.codes import typed_code
from ...school.storage.tables import Enrolment, Person
from ..forms.use_cases import Refused, redirect_to, use_case
from ..request.context import db, guest_set_aside, network_address, sign_in, sign_out
from ..request.language import _
from ..request.returning import next_page
from .arriving import arrive, keep_next, lead_on
from .forms import InstructorSignInForm, NewAccountForm, TraineeSignInForm

blueprint = Blueprint("sign_in", __name__)
blueprint.app_url_defaults(keep_next)
blueprint.add_app_template_global(next_page)


@blueprint.get("/sign-in")
def trainee_page(refused: Refused | None = None) -> str:
    form = TraineeSignInForm(code=request.args.get("code")).shown(refused)
    return render_template("account/sign_in.html", form=form, refused=refused)


@blueprint.post("/sign-in")
@use_case(trainee_page, TraineeSignInForm, own_work=True)
def as_trainee() -> ResponseReturnValue:
    form = TraineeSignInForm().read()
    found = joining.find_code(db(), form.code.data, network_address()) if form.code.data.strip() else None
    if isinstance(found, Enrolment | Person):
        return redirect_to("joining.join_page", code=found.slip)
    if isinstance(found, joining.UsedSlip):
        found = found.place.classroom
    if found:
        place = enrolments.named(db(), found, form.name.data)
        person = place.person if place else None
    else:
        person = people.find_account(db(), "trainee", form.name.data)
    refusal = (
        NO_MATCH if found else N_("That name and password do not match. If you are in a class, type its code too.")
    )
    return arrive(authenticate(db(), person, form.password.data, network_address(), refusal=refusal))


@blueprint.get("/sign-up")
def sign_up_page(refused: Refused | None = None) -> str:
    return render_template("account/sign_up.html", form=NewAccountForm().shown(refused), refused=refused)


@blueprint.post("/sign-up")
@use_case(sign_up_page, NewAccountForm)
def sign_up() -> ResponseReturnValue:
    form = NewAccountForm().read()
    account = people.sign_up(db(), form.name.data, form.password.data, network_address())
    sign_in(account)
    # With practice to ask about, the room waits for the answer.
    guest = guest_set_aside()
    if guest and guests.brings_room(db(), guest, account) and not guests.practice_of(db(), guest):
        guests.pass_on_room(guest, account)
        flash(_("Your account starts with the room that was set in this browser. See My room."))
    return lead_on(account)


@blueprint.get("/teach/sign-in")
def instructor_page(refused: Refused | None = None) -> str:
    form = InstructorSignInForm().shown(refused)
    nobody = not instructors.all_instructors(db())
    return render_template("account/instructor.html", form=form, nobody=nobody, refused=refused)


@blueprint.post("/teach/sign-in")
@use_case(instructor_page, InstructorSignInForm, own_work=True)
def as_instructor() -> ResponseReturnValue:
    form = InstructorSignInForm().read()
    person = people.find_account(db(), "instructor", form.name.data)
    return arrive(authenticate(db(), person, form.password.data, network_address()))


@blueprint.get("/invitation/<token>")
def invitation(token: str, refused: Refused | None = None) -> str:
    if not instructors.is_open(db(), token):
        abort(404, instructors.why_closed(db()))
    return render_template("account/invitation.html", form=NewAccountForm().shown(refused), refused=refused)


@blueprint.post("/invitation/<token>")
@use_case(invitation, NewAccountForm)
def accept_invitation(token: str) -> ResponseReturnValue:
    form = NewAccountForm().read()
    return arrive(instructors.accept(db(), token, form.name.data, form.password.data))


@blueprint.post("/sign-out")
@use_case(own_work=True)
def leave() -> ResponseReturnValue:
    """Sign out. From a page for joining, go back to it as a newcomer."""
    sign_out()
    code = typed_code(request.form.get("code", ""))
    return redirect_to("joining.join_page", code=code) if code else redirect_to("home.index")

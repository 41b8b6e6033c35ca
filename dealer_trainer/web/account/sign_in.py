"""Joining a class, signing in and out, and one's own account."""

from flask import Blueprint, abort, flash, render_template, session
from flask.typing import ResponseReturnValue

from ...errors import Refusal
from ...i18n import N_
from ...school.accounts import guests as people
from ...school.accounts import instructors
from ...school.accounts import passwords as accounts
from ...school.classes import enrolments as enrolment
from ...school.classes.codes import typed_code
from ...school.reports import personal_data
from ...school.storage.tables import Classroom
from ..core import access
from ..core.context import address, db, sign_in
from ..core.downloads import download
from ..core.forms import field, form_on, redirect_to
from ..core.language import words

blueprint = Blueprint("account", __name__)


@blueprint.get("/join")
def code_page() -> str:
    return render_template("account/code.html")


@blueprint.post("/join")
@form_on(code_page)
def enter_code() -> ResponseReturnValue:
    enrolment.find_code(db(), field("code"), address())
    return redirect_to(".join_page", code=typed_code(field("code")))


@blueprint.get("/join/<code>")
def join_page(code: str) -> str:
    """Where a class's QR code leads, and a slip's."""
    found = enrolment.find_code(db(), code, address())
    if isinstance(found, Classroom):
        return render_template("account/join.html", classroom=found)
    return render_template("account/claim.html", trainee=found)


@blueprint.post("/join/<code>")
@form_on(join_page)
def join(code: str) -> ResponseReturnValue:
    found = enrolment.find_code(db(), code, address())
    if isinstance(found, Classroom):
        found = enrolment.join(db(), found, field("name"), field("password"))
    else:
        enrolment.claim(db(), found, field("password"))
    sign_in(found)
    return _welcome()


@blueprint.get("/sign-in")
def sign_in_page() -> str:
    return render_template("account/sign_in.html", code=field("code"))


@blueprint.post("/sign-in")
@form_on(sign_in_page)
def sign_in_trainee() -> ResponseReturnValue:
    if not field("code").strip():
        login = accounts.login_for(accounts.ON_THEIR_OWN, field("name"))
        sign_in(accounts.authenticate(db(), login, field("password"), address()))
        return _welcome()
    found = enrolment.find_code(db(), field("code"), address())
    if not isinstance(found, Classroom):
        return redirect_to(".join_page", code=found.slip)
    sign_in(accounts.authenticate(db(), accounts.login_for(found.id, field("name")), field("password"), address()))
    return _welcome()


@blueprint.get("/sign-up")
def sign_up_page() -> str:
    return render_template("account/sign_up.html")


@blueprint.post("/sign-up")
@form_on(sign_up_page)
def sign_up() -> ResponseReturnValue:
    sign_in(accounts.sign_up(db(), field("name"), field("password"), address()))
    return _welcome()


@blueprint.get("/carry-over")
def carry_over_page() -> str:
    access.trainee()
    return render_template("account/carry_over.html")


@blueprint.post("/carry-over")
def carry_over() -> ResponseReturnValue:
    person, guest = access.trainee(), people.find_person(db(), session.pop("guest", ""))
    if guest and field("keep") == "yes":
        people.carry_over(db(), guest, person)
    return _welcome()


@blueprint.get("/teach/sign-in")
def instructor_sign_in() -> str:
    return render_template("account/instructor.html", nobody=not instructors.all_instructors(db()))


@blueprint.post("/teach/sign-in")
@form_on(instructor_sign_in)
def sign_in_instructor() -> ResponseReturnValue:
    login = accounts.login_for(accounts.INSTRUCTORS, field("name"))
    sign_in(accounts.authenticate(db(), login, field("password"), address()))
    return redirect_to("teach.index")


@blueprint.get("/invitation/<token>")
def invitation(token: str) -> str:
    if not instructors.is_open(db(), token):
        abort(404, instructors.USED_LINK)
    return render_template("account/invitation.html")


@blueprint.post("/invitation/<token>")
@form_on(invitation)
def accept_invitation(token: str) -> ResponseReturnValue:
    if not instructors.is_open(db(), token):
        raise Refusal(instructors.USED_LINK)
    sign_in(instructors.accept(db(), token, field("name"), field("password")))
    return redirect_to("teach.index")


@blueprint.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    session.clear()
    return redirect_to("home.index")


@blueprint.get("/account")
def own_page() -> str:
    return render_template("account/own.html", person=access.member())


@blueprint.post("/account")
@form_on(own_page)
def change_password() -> ResponseReturnValue:
    person = access.member()
    accounts.change_password(db(), person, field("current"), field("password"), address())
    sign_in(person)
    flash(words()(N_("Your password is changed, and your other browsers are signed out.")))
    return redirect_to(".own_page")


@blueprint.get("/account/data")
def own_data() -> ResponseReturnValue:
    person = access.member()
    return download(personal_data.export(db(), person, unreleased=False), person.name, "json")


@blueprint.post("/account/erase")
@form_on(own_page)
def erase() -> ResponseReturnValue:
    """A class's results are its instructor's to delete."""
    person = access.trainee()
    if person.classroom:
        raise Refusal(N_("To have it deleted, ask your instructor."))
    personal_data.erase(db(), accounts.authenticate(db(), person.login or "", field("current"), address()))
    return sign_out()


def _welcome() -> ResponseReturnValue:
    return redirect_to(
        ".carry_over_page" if "guest" in session else "my_class.index" if access.trainee().classroom else "progress.own"
    )

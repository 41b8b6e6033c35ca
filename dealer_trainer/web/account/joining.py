"""Joining a class by its code or by a slip, as a newcomer or with the account that is signed in."""

from flask import Response, flash, make_response, url_for

from ...school.classes import codes, enrolments, joining
from ...school.storage.tables import Classroom, Enrolment, Person
from ..forms import FormBlueprint, Page, Refusal, Refused, own_transaction, redirect_to, see_other
from ..request import N_, _, db, errors, network_address, returning, visitor
from .forms import CodeForm, JoinForm, TraineeSignInForm
from .sign_in import arrive, lead_on

blueprint = FormBlueprint("joining", __name__, url_prefix="/join")

_SLIP_IS_USED = N_("This slip has been used. Sign in with the name and password that were chosen with it.")


@blueprint.get("")
def code_page() -> Page:
    return Page("account/code.html", form=CodeForm())


@blueprint.use_case("", code_page, CodeForm, own_work=True)
def enter_code() -> Response:
    code = CodeForm().read().code.data
    joining.find_code(db(), code, network_address())
    return redirect_to(".join_page", code=codes.typed_code(code))


@blueprint.get("/<code>")
def join_page(code: str, refused: Refused | None = None) -> Response:
    """Where a class's QR code leads, and a slip's."""
    # A wrong code that was posted has been counted, and must not be looked up again.
    if refused and refused.field == "code":
        return _ask_for_code(code)
    try:
        with own_transaction():
            found = joining.find_code(db(), code, network_address())
    except Refusal as refusal:
        return make_response(_ask_for_code(code).with_refusal(Refused(refusal)), errors.status_of(refusal))
    if isinstance(found, joining.UsedSlip):
        return _used_slip_again(found.place, refused)
    if isinstance(found, Person):
        return Page("account/new_password.html", person=found, form=JoinForm())
    account = _joining_account(found)
    form = JoinForm(name=account and account.name)
    if isinstance(found, Enrolment):
        return Page("account/claim.html", trainee=found, account=account, form=form)
    if _is_in(found) and not refused:
        return _already_in()
    return Page("account/join.html", classroom=found, account=account, form=form)


@blueprint.use_case("/<code>", join_page, JoinForm)
def join(code: str) -> Response:
    found = joining.find_code(db(), code, network_address())
    form = JoinForm().read()
    if isinstance(found, joining.UsedSlip):
        raise Refusal(_SLIP_IS_USED)
    if isinstance(found, Person):
        return arrive(joining.claim(db(), found, form.password.data))
    if account := _joining_account(found):
        if isinstance(found, Classroom):
            joining.join(db(), found, form.name.data or account.name, account)
        else:
            joining.take(db(), found, account)
        return lead_on(account)
    if isinstance(found, Classroom):
        return arrive(joining.join_as_newcomer(db(), found, form.name.data, form.password.data).person)
    return arrive(joining.claim(db(), found, form.password.data))


def _ask_for_code(code: str) -> Page:
    """The page for a code that leads nowhere. It may be a slip used long ago, so signing in is offered too."""
    return Page("account/code.html", form=CodeForm(code=code[:40]))


def _already_in() -> Response:
    return see_other(returning.next_page() or url_for("my_class.index"))


def _used_slip_again(place: Enrolment, refused: Refused | None) -> Response:
    if visitor() is place.person:
        return _already_in()
    if refused:
        return Page("account/sign_in.html", form=TraineeSignInForm(code=place.classroom.code))
    flash(_(_SLIP_IS_USED))
    return redirect_to("sign_in.trainee_page", code=place.classroom.code)


def _joining_account(found: Classroom | Enrolment) -> Person | None:
    """The signed-in account that this code would put in the class. Otherwise the code is for someone else."""
    account = visitor()
    if account is None or account.role != "trainee":
        return None
    can_join = joining.can_take(db(), found, account) if isinstance(found, Enrolment) else not _is_in(found)
    return account if can_join else None


def _is_in(classroom: Classroom) -> bool:
    place = enrolments.enrolment_in(person, classroom.id) if (person := visitor()) else None
    return place is not None and not place.removed_at

"""Offering a guest's practice to the account that signed in after them."""

from flask import Blueprint, flash, render_template, request, session
from flask.typing import ResponseReturnValue

from ...school.accounts import guests, sign_ins
from ...school.storage.tables import Person
from ..core import access
from ..core.context import db
from ..core.language import translator
from ..core.use_cases import redirect_to, use_case

blueprint = Blueprint("carry_over", __name__, url_prefix="/carry-over")


@blueprint.get("")
def offer() -> str:
    return render_template("account/carry_over.html", guest=next(iter(_offered(access.trainee())), None))


@blueprint.post("")
@use_case()
def answer() -> ResponseReturnValue:
    account, asked_about, _ = access.trainee(), request.form.get("guest", type=int), translator()
    guest = next((one for one in _offered(account) if asked_about in (None, one.id)), None)
    sign_ins.sign_out(db(), session.pop("guest", ""))
    if request.form.get("keep") != "yes":
        if guest:
            guests.decline(guest, account)
    elif guest:
        guests.carry_over(db(), guest, account)
        flash(_("That practice is now part of your progress."))
    else:
        flash(_("There is no practice to carry over: it has been moved already, or has expired."))
    return welcome()


def welcome() -> ResponseReturnValue:
    """Lead a trainee on from signing in: to an offer that waits, to their class, or to their progress."""
    account = access.trainee()
    if guests.has_open_offer(db(), account):
        return redirect_to("carry_over.offer")
    return redirect_to("my_class.index" if account.classroom else "progress.own")


def _offered(account: Person) -> list[Person]:
    # A cookie from an earlier release holds its offer itself.
    in_cookie = sign_ins.person_for(db(), session["guest"]) if "guest" in session else None
    return [*filter(None, [in_cookie]), *guests.offered_to(db(), account)]

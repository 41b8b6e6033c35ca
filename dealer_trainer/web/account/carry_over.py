"""Offering a guest's practice to the account that signed in after them."""

from flask import Response, flash, request

from ...school.accounts import guests
from ...school.storage.tables import Person
from ..forms import FormBlueprint, Page, redirect_to
from ..request import _, access, context, db, visitor

blueprint = FormBlueprint("carry_over", __name__, url_prefix="/carry-over")


@blueprint.get("")
def offer() -> Page:
    account = access.trainee()
    guest = next(iter(_on_offer(account)), None)
    return Page(
        "account/carry_over.html",
        guest=guest,
        practice=guest and guests.practice_of(db(), guest),
        brings_room=guest and guests.brings_room(db(), guest, account),
    )


@blueprint.use_case("")
def answer() -> Response:
    account = access.trainee()
    guest = next((one for one in _on_offer(account) if one.id == request.form.get("guest", type=int)), None)
    if request.form.get("keep") != "yes":
        if guest:
            guests.decline(guest, account)
    elif guest:
        guests.carry_over(db(), guest, account)
        flash(_("That practice is now part of your progress."))
    else:
        flash(_("There is no practice to carry over. A guest’s stays in their browser, or has been moved already."))
    return welcome()


@blueprint.app_template_global()
def practice_on_offer() -> guests.Practice | None:
    """A guest's practice that the visitor has yet to take or decline."""
    account = visitor()
    if account is None or account.role != "trainee":
        return None
    waiting = (guest for guest in _on_offer(account) if not guests.has_declined(account, guest))
    return next((guests.practice_of(db(), guest) for guest in waiting), None)


def welcome() -> Response:
    """Lead a trainee on: to an offer that waits, to their class, or to their progress."""
    if practice_on_offer():
        return redirect_to("carry_over.offer")
    return redirect_to("my_class.index" if access.trainee().classroom else "progress.own")


def _on_offer(account: Person) -> list[Person]:
    return guests.on_offer(db(), account, context.guest_set_aside())

"""What the head instructor decides for the whole school: who may practise, and taking a backup away."""

import sqlite3
from contextlib import ExitStack
from pathlib import Path

from flask import Response, current_app, flash, request, send_file
from itsdangerous import BadSignature, URLSafeTimedSerializer

from ...school.accounts import admission, passwords
from ...school.accounts.people import zone_of
from ...school.database import sqlite_folder
from ...school.storage import backups
from ...school.storage.storage_errors import explain_storage_error
from ...school.storage.tables import now
from ..forms import Form, FormBlueprint, Page, redirect_to
from ..forms.fields import Choice, Option, Password
from ..request import N_, _, access, context, db, network_address

blueprint = FormBlueprint("school", __name__, url_prefix="/teach/school")

# How long the download's address works once the password is given.
DOWNLOAD_SECONDS = 300


def _who_may_practise() -> dict[str, Option[bool]]:
    return {
        "anyone": Option(False, _("Anyone"), _("Whoever can reach this server, with or without an account")),
        "members": Option(True, _("Only members of a class"), _("Records, and sets that are open by link, still work")),
    }


class AdmissionForm(Form):
    who = Choice(N_("Who may practise"), _who_may_practise)


class BackupForm(Form):
    current = Password(N_("Your password"))


@blueprint.get("")
def page() -> Page:
    access.head_instructor()
    folder = _data_folder()
    return Page(
        "teach/school.html",
        admitting=AdmissionForm(who=admission.is_members_only(db())),
        backing_up=BackupForm(),
        ticket=_good_ticket(),
        on_sqlite=folder is not None,
        last_copy=folder and backups.last_copied_at(folder),
    )


@blueprint.use_case("", page, AdmissionForm)
def set_admission() -> Response:
    access.head_instructor()
    admission.set_members_only(db(), AdmissionForm().read().who.data)
    flash(_("Saved."))
    return redirect_to(".page")


@blueprint.use_case("/backup", page, BackupForm, own_work=True)
def ask_for_backup() -> Response:
    """Ask for the password again: a classroom's computer is often left signed in, and a backup opens every account."""
    head = access.head_instructor()
    passwords.confirm_password(db(), head, BackupForm().read().current.data, network_address())
    return redirect_to(".page", ticket=_tickets().dumps(head.id))


@blueprint.get("/backup")
def backup() -> Response:
    head = access.head_instructor()
    if not _good_ticket():
        flash(_("Type your password to download a backup."))
        return redirect_to(".page")
    if not (folder := _data_folder()):
        # The page says how PostgreSQL is backed up.
        return redirect_to(".page")
    name = f"dealer-trainer-{now().astimezone(zone_of(head)):%Y-%m-%d-%H%M}.sqlite3"
    with ExitStack() as held:
        try:
            file = Path(held.enter_context(backups.folder_for_download(folder)), name)
            backups.back_up(folder, file)
        except (OSError, sqlite3.Error) as error:
            raise explain_storage_error(error) or error from None
        response = send_file(file, "application/vnd.sqlite3", as_attachment=True, conditional=False)
        # Else the server is handed the file alone, and never closes the response.
        response.direct_passthrough = False
        response.call_on_close(held.pop_all().close)
    return response


def _data_folder() -> Path | None:
    return sqlite_folder(db().get_bind().engine)


def _good_ticket() -> str | None:
    """Return the ticket in the address, if it still shows that the password was given."""
    ticket = request.args.get("ticket", "")
    try:
        _tickets().loads(ticket, max_age=DOWNLOAD_SECONDS)
    except BadSignature:
        return None
    return ticket


def _tickets() -> URLSafeTimedSerializer:
    """Return the signer of tickets, which are good for this sign-in alone."""
    return URLSafeTimedSerializer(current_app.config["SECRET_KEY"], salt=f"backup {context.sign_in_token()}")

"""Adding a roster to a class: sending it, checking it, and making its slips."""

from flask import Response, flash

from ...formats.roster import read_pasted, read_roster
from ...school.classes import rosters
from ...school.storage import uploads
from ...school.storage.transactions import unlocked
from ..forms import FormBlueprint, Page, Refusal, redirect_to
from ..request import N_, _, access, db
from . import trainees
from .class_forms import RosterForm
from .roster_preview import preview
from .roster_rows import not_listed

blueprint = FormBlueprint("rosters", __name__, url_prefix="/teach/classes/<int:class_id>")


@blueprint.use_case("/trainees", trainees.index, RosterForm)
def send(class_id: int) -> Response:
    classroom = access.classroom(class_id)
    form = RosterForm().read()
    with unlocked(db()):
        sheets = [] if form.file.data is None else read_roster(form.file.data)
        if form.names.data.strip() or not sheets:
            sheets += read_pasted(form.names.data)
    return redirect_to(".check", class_id=class_id, upload=rosters.keep_preview(db(), classroom, sheets))


@blueprint.get("/roster/<upload>")
def check(class_id: int, upload: str) -> Response:
    classroom = access.classroom(class_id)
    if not (sheets := rosters.find_preview(db(), classroom, upload)):
        flash(_("That roster has been added, or was sent over a day ago."))
        return redirect_to("trainees.index", class_id=class_id)
    shown = preview(classroom, sheets)
    others = not_listed(classroom, [row for sheet in shown for row in sheet.rows])
    return Page("teach/trainees/preview.html", classroom=classroom, sheets=shown, others=others)


@blueprint.use_case("/roster/<upload>", check)
def add_checked(class_id: int, upload: str) -> Response:
    classroom = access.classroom(class_id)
    sheets = preview(classroom, rosters.find_preview(db(), classroom, upload))
    if not (ticked := [row for sheet in sheets for row in sheet.rows if row.ticked]):
        raise Refusal(N_("Tick at least one row."))
    if refusal := next((row.refusal for row in ticked if row.refusal), None):
        raise refusal
    # The file may hold marks and telephone numbers, which are not ours to keep.
    uploads.discard(db(), class_id, upload)
    completed = [(row.completes, row.listed) for row in ticked if row.completes]
    for trainee, listed in completed:
        rosters.complete(trainee, listed)
    if completed:
        flash(_.ngettext("%(num)s trainee updated.", "%(num)s trainees updated.", len(completed)))
    new = [row.listed for row in ticked if not row.completes]
    if not new:
        return redirect_to("trainees.index", class_id=class_id)
    added = rosters.add_roster(db(), classroom, new)
    flash(_.ngettext("%(num)s place added.", "%(num)s places added.", len(added)))
    return redirect_to("trainees.slips", class_id=class_id)

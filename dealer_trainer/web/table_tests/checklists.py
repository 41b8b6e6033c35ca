"""A class's checklist: editing it, and printing it blank."""

from flask import Response, flash, request

from ...school.storage.tables import Checklist, ChecklistLine
from ...school.storage.texts import LONGEST_TITLE
from ...school.table_tests import checklists, marking
from ...school.table_tests.checklists import LINE_PARTS, LONGEST_LINE_NAME, MOST_LINES, MOST_WEIGHT, checklist_of
from ..forms import Form, FormBlueprint, Page, Refusal, redirect_to
from ..forms.fields import OptionalNumber, Text
from ..forms.rows import Rows
from ..request import N_, _, access, translator

blueprint = FormBlueprint("checklists", __name__, url_prefix="/teach/classes/<int:class_id>/checklist")

PLACES = range(1, MOST_LINES + 1)
SPARE_LINES = 2


class ChecklistForm(Form):
    """Fields name-N, look_for-N and weight-N for each line."""

    edits = True

    def __init__(self, present: Checklist) -> None:
        lines = enumerate(present, 1)
        super().__init__(**{f"{part}-{place}": getattr(line, part) for place, line in lines for part in LINE_PARTS})
        self.present = present
        self.lists = [Rows(LINE_PARTS, PLACES, [line.id for line in present])]

    @property
    def lines(self) -> list[list[Text]]:
        """The fields of each line in use, and of a few more."""
        every = [[self[f"{part}-{place}"] for part in LINE_PARTS] for place in PLACES]
        used = max((place for place, line in enumerate(every, 1) if line[0].text or line[1].text), default=0)
        return every[: used + SPARE_LINES]

    def checklist(self) -> Checklist:
        lines = [self._line(place) for place in PLACES]
        return checklists.checked_checklist(checklists.with_ids_from(self.present, lines))

    def _line(self, place: int) -> ChecklistLine:
        name, look_for, weight = (self[f"{part}-{place}"].data or "" for part in LINE_PARTS)
        if place > len(self.present) and look_for.strip() and not name.strip():
            raise Refusal(N_("Give this line a name.")).about(f"name-{place}")
        return ChecklistLine(name, look_for, int(weight or 1))


for _place in PLACES:
    setattr(ChecklistForm, f"name-{_place}", Text(N_("Line"), render_kw={"maxlength": LONGEST_LINE_NAME}))
    setattr(ChecklistForm, f"look_for-{_place}", Text(N_("What to look for"), render_kw={"maxlength": LONGEST_TITLE}))
    setattr(ChecklistForm, f"weight-{_place}", OptionalNumber(N_("Weight"), 1, MOST_WEIGHT))


@blueprint.get("")
def page(class_id: int) -> Page:
    classroom = access.classroom(class_id)
    form = ChecklistForm(checklist_of(classroom, translator()))
    return Page("table_tests/checklist.html", classroom=classroom, form=form)


@blueprint.use_case("", page, ChecklistForm)
def save(class_id: int) -> Response:
    classroom = access.classroom(class_id)
    present = checklist_of(classroom, translator())
    # Our suggestion, sent back as it was, stays labelled as one.
    if (sent := ChecklistForm(present).read().checklist()) != present:
        classroom.checklist = sent
    if "print" in request.form:
        return redirect_to(".blank", class_id=class_id)
    flash(_("Saved."))
    return redirect_to(".page", class_id=class_id)


@blueprint.get("/blank")
def blank(class_id: int) -> Page:
    classroom = access.classroom(class_id)
    lines = checklist_of(classroom, translator())
    return Page("table_tests/blank.html", classroom=classroom, lines=lines, marks=marking.MARKS)

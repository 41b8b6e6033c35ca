"""An instructor's own questions: their list, writing and editing one, and the topics that a class reviews."""

from collections.abc import Sequence

from flask import Response, abort, flash, request

from ...drills.house import house_question
from ...drills.words.names import SUIT_NAMES
from ...engine import DECK
from ...formats.documents import digest_of
from ...school.assignments import regrading
from ...school.classes import classrooms
from ...school.progress import house_review
from ...school.sets import entries, house_questions
from ...school.storage.tables import Classroom, HouseQuestion
from ..forms import FormBlueprint, Page, Refusal, redirect_to
from ..request import GONE, N_, _, access, db, translator
from ..room.visitors_room import usual_room
from ..table.set_choice import SetChoice
from .house_forms import LETTERS, SEATS, PickForm, QuestionForm, ReviewForm

blueprint = FormBlueprint("house_questions", __name__, url_prefix="/teach")


@blueprint.get("/questions")
def index() -> Page:
    classes = classrooms.taught_by(db(), access.instructor())
    return Page("teach/questions/index.html", form=PickForm(own_questions()), classes=classes)


@blueprint.use_case("/questions", index, PickForm)
def add_ticked() -> Response:
    form = PickForm(own_questions()).read()
    if not form.question.data:
        raise Refusal(N_("Tick at least one question."))
    return add_to_set(form.set, form.question.data) or redirect_to(".index")


@blueprint.get("/questions/new")
@blueprint.get("/questions/<int:question_id>")
def edit(question_id: int | None = None) -> Page:
    question = access.house_question(question_id) if question_id else None
    facts = question.facts if question else None
    return Page(
        "teach/questions/edit.html",
        question=question,
        form=QuestionForm(facts, request.args.get("topic", "")),
        seen=_version(question),
        table=facts and house_question(facts).view(translator()),
        earlier=regrading.other_versions(db(), question) if question else [],
        topics=house_questions.by_topic(own_questions()),
        letters=LETTERS,
        seats=SEATS,
        deck=DECK,
        suit_names=SUIT_NAMES,
    )


@blueprint.use_case("/questions/new", edit, QuestionForm)
def create() -> Response:
    form = QuestionForm().read()
    facts = form.facts()
    if any(one.facts.wording == facts.wording for one in own_questions()):
        raise Refusal(house_questions.ALREADY_KEPT).about("prompt")
    (question,) = house_questions.keep(db(), access.instructor().id, [facts])
    flash(_("The question is saved."))
    to_the_set = add_to_set(form.set, [question])
    if "another" in request.form:
        return redirect_to(".edit", topic=question.facts.topic or None, set=form.set.data or None)
    return to_the_set or redirect_to(".index", topic=question.facts.topic)


@blueprint.use_case("/questions/<int:question_id>", edit, QuestionForm)
def save(question_id: int) -> Response:
    question = access.house_question(question_id)
    facts = (form := QuestionForm().read()).facts()
    if form.seen.data not in ("", _version(question)):
        raise Refusal(N_("This question was changed after you opened it. Save again to put your version in its place."))
    house_questions.edit(db(), question, facts)
    for item in regrading.other_versions(db(), question):
        if item.question().situation.wording == facts.wording:
            flash(_("The question is saved. It is held or was asked with the old key too, which you can correct here."))
            return redirect_to("house_keys.page", item_id=item.id, as_saved=1)
    flash(_("The question is saved."))
    return redirect_to(".index", topic=question.facts.topic)


@blueprint.use_case("/questions/<int:question_id>/delete", edit)
def delete(question_id: int) -> Response:
    question = access.house_question(question_id)
    if question.deleted:
        abort(404, GONE)
    house_questions.delete(db(), question)
    flash(_("The question is deleted. Sets that hold it keep their copy."))
    return redirect_to(".index")


@blueprint.get("/classes/<int:class_id>/review")
def review(class_id: int) -> Page:
    classroom = access.classroom(class_id)
    return Page("teach/questions/review.html", classroom=classroom, form=_review_form(classroom))


@blueprint.use_case("/classes/<int:class_id>/review", review, ReviewForm)
def set_review(class_id: int) -> Response:
    classroom = access.classroom(class_id)
    classroom.review_topics = _review_form(classroom).read().review.data
    flash(_("Saved."))
    return redirect_to(".review", class_id=class_id)


def own_questions() -> list[HouseQuestion]:
    return house_questions.owned_by(db(), [access.instructor().id])


def add_to_set(choice: SetChoice, questions: Sequence[HouseQuestion]) -> Response | None:
    """Add questions to the set that was chosen, if one was, and return the way to it."""
    topics = {one.facts.topic for one in questions}
    title = (len(topics) == 1 and topics.pop()) or _("The house’s questions")
    if not (drill_set := choice.chosen(title, usual_room())):
        return None
    choice.data = drill_set.id
    added = entries.append_house_questions(db(), drill_set, questions)
    if added:
        flash(_.ngettext("%(num)s question added.", "%(num)s questions added.", added))
    if held := len({*questions}) - added:
        flash(
            _.ngettext("%(num)s question was in the set already.", "%(num)s questions were in the set already.", held)
        )
    return redirect_to("sets.index", set_id=drill_set.id)


def _review_form(classroom: Classroom) -> ReviewForm:
    return ReviewForm(house_review.questions_of(db(), classroom), classroom.review_topics)


def _version(question: HouseQuestion | None) -> str:
    return digest_of(question.facts.to_json()).hex()[:16] if question else ""

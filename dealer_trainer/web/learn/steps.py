"""One step of a lesson. Its deal and its answer are in the address, so only finishing it stores anything."""

from dataclasses import dataclass, replace

from flask import Response, abort, request, url_for

from ...cardroom.room import Room
from ...drills.feedback import feedback
from ...drills.hints import Help
from ...drills.question import Question
from ...drills.selection import Selection
from ...drills.situation import Answer
from ...drills.table.view import TableView, cards_alone
from ...engine import Rulebook
from ...lessons.examples import guided_hand, question_for
from ...lessons.glossary import Term
from ...lessons.path import UNIT_OF, Lesson, Step
from ...lessons.step_words import step_pieces, terms_in
from ...lessons.taught import taught_up_to
from ...lessons.watching import scene
from ...school.progress import lesson_places
from ...school.runs import finding
from ...school.runs.modes import GUIDED
from ...school.runs.starting import NewRun
from ...school.storage.tables import Item, RunSettings
from ..forms import FormBlueprint, Page, Refusal, see_other, shown_again_on
from ..request import N_, _, context, db, rng, translator
from ..room.visitors_room import room_asked_for
from ..table.question_page import answer_in_address, controls_within, help_so_far, render_question
from ..table.starting import open_run, start_run
from .carried import carried, stop_if_signed_out
from .path import DEALS, find_lesson, visitors_path

blueprint = FormBlueprint("steps", __name__, url_prefix="/learn/<lesson_id>/<int:number>")
blueprint.before_request(stop_if_signed_out)


@dataclass(frozen=True)
class Place:
    """The step that a request is about, with its deal."""

    lesson: Lesson
    step: Step
    room: Room
    deal: int

    @classmethod
    def asked_for(cls, lesson_id: str, number: int) -> "Place":
        lesson = find_lesson(lesson_id)
        if not 1 <= number <= len(lesson.steps):
            abort(404, N_("This lesson has no such step."))
        deal = request.values.get("deal", 0, type=int) % DEALS
        return cls(lesson, lesson.steps[number - 1], room_asked_for(), deal)

    @property
    def rules(self) -> Rulebook:
        return self.room.rules

    @property
    def steps(self) -> list[Step]:
        """Its lesson's main steps; or, for a fine point, the fine points."""
        return [step for step in self.lesson.steps_in(self.room, fine=self.step.fine) if step.is_for(self.room)]

    @property
    def question(self) -> Question:
        return question_for(self.lesson, self.step, self.room, self.deal)

    @property
    def fields(self) -> dict[str, object]:
        """What a form on its page must send along."""
        return {"deal": self.deal, **carried()}

    @property
    def progress(self) -> tuple[int, int]:
        return self.steps.index(self.step) + 1, len(self.steps)

    def address(self, **changes: object) -> str:
        values = {"lesson_id": self.lesson.id, "number": self.step.number} | self.fields | changes
        return url_for("steps.step", **values)  # type: ignore[arg-type]

    def onward(self) -> str:
        """The address of the next step, or of the lesson's end."""
        if following := visitors_path().step_after(self.lesson, self.step):
            return self.address(number=following.number)
        return url_for("path.done", lesson_id=self.lesson.id, **carried())  # type: ignore[arg-type]


def _open_step(lesson_id: str, number: int) -> Page:
    return _question_page(Place.asked_for(lesson_id, number), None, help_so_far())


@blueprint.get("")
@shown_again_on(_open_step)
def step(lesson_id: str, number: int) -> Response:
    place = Place.asked_for(lesson_id, number)
    if not place.step.is_for(place.room):
        return see_other(place.onward())
    if place.step.do == "hand":
        text = step_pieces(place.step, place.room, translator()) if place.step.text else None
        return Page("learn/hand.html", place=place, text=text)
    try:
        if place.step.is_example:
            return _example_page(place)
        question = place.question
    except Refusal:
        # Some house rules leave a step nothing to deal.
        return _with_text(place, None)
    return _question_page(place, *answer_in_address(question))


@blueprint.use_case("", own_work=True)
def finish(lesson_id: str, number: int) -> Response:
    """Go on from a step. A question's page offers this only after a right answer with no help; a skip earns nothing."""
    place = Place.asked_for(lesson_id, number)
    # Found first: once this step has finished its lesson, the others would all come again.
    onward = place.onward()
    if request.form.get("skip"):
        return see_other(onward)
    if place.step.do == "hand":
        return _sit_down(place)
    lesson_places.finish_step(db(), context.learner_or_new_guest(), place.lesson, place.step, place.room, place.deal)
    return see_other(onward)


def _sit_down(place: Place) -> Response:
    """Lead to a lesson's hand in the box: the one that was left unfinished, or else a new one."""
    person = context.learner_or_new_guest()
    settings = RunSettings(Selection(place.step.dealt_in(place.room)), place.step.kind, place.lesson.id)
    left = [run for run in finding.unfinished(db(), person, [GUIDED]) if run.settings == settings]

    def deal() -> NewRun:
        return NewRun(GUIDED, [Item.of_hand(guided_hand(place.lesson, place.step, place.room, rng()))], settings)

    return open_run(left[0] if left else start_run(deal))


def _with_text(place: Place, table: TableView | None, **shown: object) -> Page:
    text = step_pieces(place.step, place.room, translator(), table.limits if table and table.stakes else None)
    return Page("learn/example.html", place=place, text=text, table=table, **shown)


def _terms(place: Place) -> list[Term]:
    """The terms of the example before a question. A check has none."""
    examples = [step for step in place.steps if step.text and step.number < place.step.number]
    return terms_in(examples[-1:], place.room, _.language)


def _table(place: Place, question: Question, figures: bool) -> TableView | None:
    view = question.view(translator(), figures=figures)
    return cards_alone(view) if view and UNIT_OF[place.lesson.id].bare else view


def _example_page(place: Place) -> Page:
    if place.step.do == "watch":
        seen = scene(place.step, place.room, place.deal, translator())
        return _with_text(place, replace(seen.table, chips=place.room.chips), scene=seen)
    question = place.question
    told = feedback(question, question.key, translator())
    table = _table(place, question, figures=False)
    table = table and replace(table, stub=told.explanation.stub)
    return _with_text(place, table, skill=question.skill, example=question.example(translator()), told=told)


def _question_page(place: Place, given: Answer | None, asked_for: Help) -> Page:
    """Draw a question. The help that its step gives unasked is part of the lesson, and costs nothing."""
    question = place.question
    unasked = Help.DIMMED if place.step.do == "try" else Help.NONE
    missed = given is not None and (asked_for or not question.grade(given).right)
    return render_question(
        "learn/question.html",
        question,
        given=given,
        helps=(Help.RULE, Help.DIMMED, Help.SHOWN),
        helped=max(unasked, asked_for) if given is None else asked_for,
        view=_table(place, question, figures=given is not None or asked_for is Help.DIMMED),
        controls=controls_within(question, taught_up_to(place.lesson, place.step, place.room)),
        place=place,
        asked_for=asked_for,
        words=_terms(place),
        # A miss brings another of the same kind.
        another=place.address(deal=(place.deal + 1) % DEALS) if missed else None,
    )

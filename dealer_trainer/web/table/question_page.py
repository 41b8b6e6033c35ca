"""One question on the table, open or answered: what every page that asks one has in common."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from flask import request, url_for

from ...drills.answers.kind import Entries
from ...drills.answers.wager import WagerControls
from ...drills.feedback import Feedback, feedback, of_a_move, overridden
from ...drills.hints import Help, hint
from ...drills.question import Question
from ...drills.situation import Answer
from ...drills.table.view import Spotlight, TableView
from ...drills.trap import DOUBLE_BET, Trap
from ...engine import Rulebook
from ...lessons.taught import Taught
from ...school.runs.marks import Mark
from ..forms import Page, Refused
from ..request import translator
from ..room.visitors_room import rulebook_key
from .terms import terms_for


class _QuestionPage(Page):
    def with_refusal(self, refused: Refused) -> str:
        self.values["entered"] = sent_entries()
        return super().with_refusal(refused)


def sent_entries() -> Entries:
    return (request.form if request.method == "POST" else request.args).to_dict(flat=False)


def read_answer(question: Question) -> Answer:
    return question.read(sent_entries())


def time_on_screen() -> timedelta | None:
    """The browser's own count of an answer's time, which leaves out the network and a hidden tab."""
    shown = request.form.get("shown", type=int)
    return timedelta(milliseconds=shown) if shown is not None and 0 <= shown < 10**9 else None


def help_asked_for() -> Help:
    """The help that a Hint or Show me button has just asked for."""
    return {str(one.value): one for one in Help}.get(request.values.get("help", ""), Help.NONE)


def help_so_far() -> Help:
    """The hints given on a page that stores nothing, which its form carries along."""
    return {"1": Help.RULE, "2": Help.DIMMED}.get(request.args.get("helped", ""), Help.NONE)


def answer_in_address(question: Question) -> tuple[Answer | None, Help]:
    """For a page that stores nothing: the answer in its address, if any, and the help that came before it."""
    if asked_for := help_asked_for():
        return question.key if asked_for is Help.SHOWN else None, max(asked_for, help_so_far())
    return read_answer(question) if "answered" in request.args else None, help_so_far()


def controls_within(question: Question, taught: Taught) -> object:
    """A question's controls, with no box for a double bet before that has been taught."""
    controls = question.controls(translator())
    if isinstance(controls, WagerControls) and DOUBLE_BET not in taught.known:
        return replace(controls, doubled="")
    return controls


def render_question(
    template: str,
    question: Question,
    *,
    given: Answer | None = None,
    solved: bool = False,
    selected: Answer | None = None,
    confirming: bool = False,
    shared_as: tuple[int, int] | None = None,
    helps: Sequence[Help] = (),
    helped: Help = Help.NONE,
    view: TableView | None = None,
    controls: object = None,
    mark: Mark | None = None,
    did: str = "",
    **extra: object,
) -> Page:
    """Draw a question. Until an answer is `given`, or it is `solved`, the template has no key and no hidden card.

    When `confirming`, a tap only selects; `selected` is the answer to show filled in. `shared_as` is the item's id and
    the step, for an exam question that others will be shown too. `helps` can be asked for, and `helped` has been
    given: the page holds no hint beyond that. A lesson may give a simpler `view` and `controls`. Where the answer has
    a `mark`, the verdict is that mark's. `did` is the move in the box that the answer stands for.
    """
    given = question.key if solved else given
    _ = translator()
    told = None if given is None else feedback(question, given, _)
    if told:
        told = of_a_move(_as_marked(told, mark), mark.slot.what_was_done(_)) if mark else of_a_move(told, did)
    view = view or question.view(_, figures=bool(told) or helped is Help.DIMMED)
    spotlight = question.skill.what_matters(question.situation) if not told and helped is Help.DIMMED else Spotlight()
    if view:
        stub = told.explanation.stub if told else spotlight.stub
        view = replace(view, spotlight=spotlight, stub=view.stub if stub is None else stub)
    is_written = question.skill.is_written
    saved = {} if selected is None else question.entries(selected)
    # What was typed outlasts a hint.
    typed = helps and "help" in request.args
    hinted = hint(question, _) if helped and not told else None
    said = told.explanation.ruling if told else hinted
    return _QuestionPage(
        template,
        lesson=lesson_address(question, told.to_work_on) if told and not is_written else None,
        hint=hinted,
        terms=terms_for(question, said) if said and not is_written else (),
        helped=helped,
        helps=[one for one in helps if one > helped and (one is Help.SHOWN or not is_written)],
        topic=question.topic,
        right_letters=question.entries(question.situation.right)["answer"] if told and is_written else (),
        given_letters=question.entries(told.given)["answer"] if told and told.given_words and is_written else (),
        skill=question.skill,
        prompt=question.prompt(_),
        table=view,
        choices_left=spotlight.choices,
        can_be_replayed=bool(question.hand) and not question.spot,
        kind=question.controls_template,
        controls=controls or question.controls(_),
        game=question.room.game,
        rules=question.room.rules,
        feedback=told,
        mark=mark,
        entered=sent_entries() if typed else {name: list(values) for name, values in saved.items()},
        solved=solved,
        confirming=confirming,
        shared_as=shared_as,
        **extra,
    )


def _as_marked(told: Feedback, mark: Mark) -> Feedback:
    slot = mark.slot
    if slot.override is not None:
        return overridden(told, mark.right, blank=slot.answer is None)
    answered_alone = slot.answer is not None and not slot.help
    return replace(told, stored_as_wrong=answered_alone and told.right and not mark.right)


def lesson_address(question: Question, trap: Trap | None, rules: Rulebook | None = None) -> str:
    """The address of the step that teaches what a question turns on, with the way back to this page.

    The step is shown under the question's rulebook, unless another is given.
    """
    return url_for(
        "reference.lesson",
        skill_id=question.skill.id,
        trap=trap and trap.id,
        game=question.room.game.id,
        topic=question.lesson_topic or None,
        limit=question.hand.table.stakes.id if question.hand and question.skill.structures else None,
        rules=rulebook_key(rules or question.room.rules),
        back=request.full_path.rstrip("?"),
    )

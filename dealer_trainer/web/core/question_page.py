"""One question on the table, open or answered: what every page that asks one has in common."""

from dataclasses import dataclass, replace

from flask import g, render_template, request

from ...drills.answers.kind import Entries
from ...drills.feedback import feedback
from ...drills.playback import PACES, Frame, frames
from ...drills.question import Question
from ...drills.situation import Answer
from ...school.runs import slots
from ...school.storage.tables import Run, Slot
from .language import translator


@dataclass(frozen=True)
class Playback:
    """What has happened in a whole hand since its last decision, and the seconds to show each frame for."""

    frames: list[Frame]
    pause: float


def sent_entries() -> Entries:
    return (request.form if request.method == "POST" else request.args).to_dict(flat=False)


def read_answer(question: Question) -> Answer:
    return question.skill.kind.read(sent_entries(), question.situation)


def render_question(
    template: str,
    question: Question,
    *,
    given: Answer | None = None,
    solved: bool = False,
    selected: Answer | None = None,
    confirming: bool = False,
    playback: Playback | None = None,
    shared_as: tuple[int, int] | None = None,
    **extra: object,
) -> str:
    """Draw a question. Until an answer is `given`, or it is `solved`, the template has no key and no hidden card.

    When `confirming`, a tap only selects; `selected` is the answer to show filled in. `shared_as` is the item's id and
    the step, for an exam question that others will be shown too.
    """
    given = question.key if solved else given
    _, skill, situation = translator(), question.skill, question.situation
    table, view = situation.hand.table, question.view(_)
    told = None if given is None else feedback(question, given, _)
    if told and told.explanation.stub is not None:
        view = replace(view, stub=told.explanation.stub)
    saved = {} if selected is None else skill.kind.entries(selected, situation)
    return render_template(
        template,
        skill=skill,
        prompt=skill.prompt(situation, _),
        table=view,
        kind=skill.kind.id,
        controls=skill.kind.controls(situation, _),
        game=table.game,
        rules=table.rules,
        feedback=told,
        entered=sent_entries() if "refusal" in g else {name: list(values) for name, values in saved.items()},
        solved=solved,
        confirming=confirming,
        playback=playback,
        shared_as=shared_as,
        **extra,
    )


def playback_before(run: Run, slot: Slot, first_showing: bool) -> Playback | None:
    """The playback for a step of a whole hand. It is played out only once."""
    if not slot.item.whole:
        return None
    watched = frames(slot.question, slots.actions_before(slot), translator())
    return Playback(watched, PACES[slots.pace_of(run)] if first_showing else 0) if watched else None

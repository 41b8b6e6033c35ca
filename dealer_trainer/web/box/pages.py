"""Drawing a hand in the box: the table in play, a question with its own controls, or a mistake explained."""

from dataclasses import dataclass, replace
from typing import Any

from ...drills.hands import playing
from ...drills.hands.awarding import CutShares
from ...drills.hands.duties import AnswerPlayer
from ...drills.hands.turn import Place, Timeline
from ...drills.hints import Help
from ...drills.table.frames import Frame
from ...i18n import Translator
from ...school.runs import box, finding
from ...school.runs.modes import GUIDED, mode_of
from ...school.runs.numbering import Numbering
from ...school.storage.tables import BoxHand, Run, Slot
from ..forms import Page
from ..request import access, db, language, translator
from ..request.paces import PACES, USUAL_PACE
from ..table.question_page import render_question
from ..table.starting import box_address, exam_address
from ..templating import run_address

# The last moment of a stretch stays this much longer, so that there is always time to stop an error.
SECONDS_TO_STOP = 3


@dataclass(frozen=True)
class Shown:
    """A moment for the browser to show, with what Guided or a hint says at it."""

    frame: Frame
    prompt: str


def box_page(run: Run, first: Slot, hand: BoxHand) -> Page:
    plan, _ = box.timeline_of(first.item), translator()
    numbers = Numbering(db(), run)
    common: dict[str, Any] = {
        "run": run,
        "turn": hand.place.turn,
        "address": box_address(run, first.position),
        "number": (numbers.of(first.position), numbers.count),
        "class_of_page": finding.class_code_row(db(), run),
        "onward": _onward(run, first),
    }
    mistake = access.slot(run, hand.explaining) if hand.explaining else None
    if mistake and mistake.answer and mode_of(run).feedback_at_once:
        # A move that is to be made again is explained on the table as it stands.
        view = _frame(plan, hand.place, hand.place.moment, _).table if hand.place.hinted else None
        given, did = mistake.answer.given, mistake.what_was_done(_)
        asking = mistake.what_happened(_) if did else mistake.question.prompt(_)
        return render_question(
            "box/mistake.html", mistake.question, given=given, did=did, view=view, asking=asking, **common
        )
    # Where there is no verdict until the end, a player says what the dealer should have.
    is_put_right = mistake and not (hand.place.remark or hand.place.hinted)
    put_right = mistake.question.call(_) if mistake and is_put_right else ""
    if (step := playing.step_asked(plan, hand.place)) is not None:
        return _question_page(plan, hand.place, step, put_right=put_right, **common)
    return _table_page(plan, hand, put_right, **common)


def _onward(run: Run, first: Slot) -> str:
    """Where the run goes on after this hand."""
    if mode_of(run).ends_itself:
        return run_address(run)
    return exam_address(run, first.span[-1] + 1)


def _question_page(plan: Timeline, place: Place, step: int, **values: Any) -> Page:
    question, stretch, _ = plan.questions[step], plan.stretches[place.stretch], translator()
    duty = stretch.duty
    if not isinstance(duty, CutShares):
        return render_question("box/question.html", question, **values)
    is_raked = any(one.room.rake for one in plan.questions)
    notes = (_("Push the whole pot: no rake comes out of it here."),) if is_raked else ()
    view = replace(_frame(plan, place, len(stretch.moments) - 1, _).table, notes=notes)
    sharing = (duty.index, duty.winners)
    return render_question(
        "box/question.html", question, view=view, sharing=sharing, asking=duty.prompt(place, _), **values
    )


def _table_page(plan: Timeline, hand: BoxHand, put_right: str, **values: Any) -> Page:
    run, place, _ = values["run"], hand.place, translator()
    stretch = plan.stretches[place.stretch]
    is_stopped = place.stage == "seat"
    is_guided, pace = mode_of(run) is GUIDED, language.chosen("pace") or USUAL_PACE
    # Stopped, the table stands still, and what came after is not sent.
    last = place.moment if is_stopped else stretch.last_moment(is_guided)

    def shown(moment: int) -> Shown:
        frame = _frame(plan, place, moment, _)
        prompts = is_guided or (place.hinted and moment == place.moment)
        prompt = playing.what_to_do(plan, place, moment, _) if prompts else ""
        if prompts and pace == "tap" and playing.wants_no_move(stretch, moment):
            prompt += " " + _("Tap Next.")
        if is_stopped:
            prompt = _("Play is stopped. Tap the seat that you stopped it for.")
        return Shown(frame, prompt)

    duty = stretch.duty
    choices = duty.cue.choices if isinstance(duty, AnswerPlayer) and not is_stopped else ()
    return Page(
        "box/table.html",
        shown=list(map(shown, range(place.moment, last + 1))),
        moment=place.moment,
        stretch=place.stretch,
        call=put_right or (stretch.call(_) if stretch.call and not (place.moment or place.turned) else ""),
        is_put_right=bool(put_right),
        remark=_(place.remark) if place.remark else "",
        choices=[plan.questions[duty.step or 0].describe(choice, _) for choice in choices],
        burns=plan.questions[0].room.rules.burns,
        may_hint=Help.RULE in mode_of(run).helps and not is_guided,
        is_held=is_stopped or place.hinted,
        is_guided=is_guided,
        game=plan.questions[0].room.game,
        is_over=hand.finished,
        pace=pace,
        paces=PACES,
        beat=PACES[pace].seconds,
        hold=PACES[pace].seconds + SECONDS_TO_STOP,
        **values,
    )


def _frame(plan: Timeline, place: Place, moment: int, _: Translator) -> Frame:
    """A moment of the stretch, with the room's chips; and with its cap, unless heads-up play may have lifted that."""
    stretch, room = plan.stretches[place.stretch], plan.questions[0].room
    frame = stretch.moments[moment].draw(_)
    if moment == len(stretch.moments) - 1:
        frame = stretch.duty.drawn(frame, place, _)
    stakes = frame.table.stakes
    if room.rules.uncapped == "never" or len(stretch.moments[moment].hand.with_chips) > 2:
        stakes += ", " + _.ngettext("%(num)s raise", "%(num)s raises", room.rules.raises)
    return replace(frame, table=replace(frame.table, chips=room.chips, stakes=stakes))

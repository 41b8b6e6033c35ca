"""Judging a dealer's move in a whole hand: Stop and what follows it, a hint, or whatever the table waits for."""

from collections.abc import Collection

from msgspec import structs

from ...engine import betting, history, unsettled
from ...i18n import N_, Translator
from ..cues import GoesWrong, LooksOdd
from ..hints import hint
from . import duties
from .turn import BUTTONS, Move, Place, Stretch, Timeline, Turn, Watch

_PLAY_GOES_ON = N_("There is nothing to put right, so play goes on.")


def play(timeline: Timeline, place: Place, move: Move, *, is_guided: bool = False) -> Turn:
    """Judge a move."""
    last = timeline.stretches[place.stretch].last_moment(is_guided)
    at = structs.replace(place, moment=min(max(place.moment, move.moment), last))
    if move.name != "wait":
        at = structs.replace(at, remark="", hinted=place.hinted and move.name == "go-on")
    turn = Turn(timeline, at, move)
    _judge(turn, last, is_guided)
    if move.name == "wait" and turn.place.stretch != place.stretch:
        turn.remark("")
    # A timer that changes nothing must not make the page stale.
    if move.name != "wait" or turn.place.stretch != place.stretch:
        turn.change(turn=place.turn + 1)
    return turn


def first_place(timeline: Timeline, answered: Collection[int], cards_out: bool = False) -> Place:
    """Where a hand is taken up: at its first step with no answer, if it has any. With `cards_out`, after the deal."""
    stretches = timeline.stretches
    if answered:
        open_at = (place for place, one in enumerate(stretches) if not set(one.steps) <= set(answered))
        return Place(stretch=next(open_at, len(stretches) - 1))
    dealt = next((place for place, one in enumerate(stretches) if one.moments[-1].hand.street), 0)
    is_unmarked = not any(one.steps for one in stretches[:dealt])
    return Place(stretch=dealt if cards_out and is_unmarked else 0)


def is_over(timeline: Timeline, place: Place) -> bool:
    return place.stretch == len(timeline.stretches) - 1


def step_asked(timeline: Timeline, place: Place) -> int | None:
    """The step whose own controls are on the screen, in place of the four buttons."""
    stretch = timeline.stretches[place.stretch]
    if place.stage == "ruling" and stretch.watch:
        return stretch.watch.step
    return stretch.duty.step if stretch.duty.asks(place) else None


def wants_no_move(stretch: Stretch, moment: int) -> bool:
    """Whether nothing is wanted of the dealer at this moment."""
    if stretch.error and stretch.watch and moment >= stretch.watch.moment:
        return False
    return moment < len(stretch.moments) - 1 or isinstance(stretch.duty, duties.Pause)


def what_to_do(timeline: Timeline, place: Place, moment: int, _: Translator) -> str:
    """What the table is waiting for at a moment of its stretch, with the rule where there is one to apply."""
    stretch = timeline.stretches[place.stretch]
    if wants_no_move(stretch, moment):
        return _(duties.WATCH_THE_PLAYERS) if stretch.moments[moment].hand.to_act else _("Nothing is due from you yet.")
    if stretch.error:
        return _("Something at seat %(seat)s needs your attention. Tap Stop.", seat=stretch.error.seats[0])
    duty = stretch.duty
    has_rule = isinstance(duty, duties.StartBetting) and duty.step is not None
    rule = [hint(timeline.questions[duty.step or 0], _)] if has_rule else []
    return " ".join([duty.prompt(place, _), *rule])


def _judge(turn: Turn, last: int, is_guided: bool) -> None:
    name, place, stretch = turn.move.name, turn.place, turn.stretch
    watch = stretch.watch if stretch.watch and stretch.watch.moment <= place.moment else None
    if name == "go-on" or is_over(turn.timeline, place):
        return
    if place.stage in ("seat", "ruling") and watch and stretch.error:
        _rule_on(turn, watch.step, stretch.error)
    elif stretch.duty.asks(place):
        stretch.duty.take(turn)
    elif name == "hint":
        _hint(turn, watch, last)
    elif name == "stop":
        _stop(turn, watch)
    elif name == "next" and place.moment < last:
        turn.change(moment=place.moment + 1)
    elif watch and stretch.error:
        _go_past(turn, watch.step, stretch.error, last, is_guided)
    elif place.moment == last:
        stretch.duty.take(turn)
        if name == "next" and turn.place.stretch == place.stretch:
            turn.remark(N_("The table is waiting for you."))
    elif turn.hand.to_act:
        turn.too_early()


def _hint(turn: Turn, watch: Watch | None, last: int) -> None:
    turn.change(hinted=True)
    duty = turn.stretch.duty
    if watch and turn.stretch.error:
        turn.helped = watch.step
    elif turn.place.moment == last and duty.is_the_decision:
        turn.helped = duty.step


def _stop(turn: Turn, watch: Watch | None) -> None:
    if watch and isinstance(watch.cue, GoesWrong):
        turn.change(stage="seat")
    elif watch and isinstance(watch.cue, LooksOdd) and not turn.place.stopped:
        turn.answer(watch.step, watch.cue.stopped, "false-stop")
        turn.change(stopped=True, slips=(*turn.place.slips, ("false-stop", turn.place.moment)))
        turn.remark(_PLAY_GOES_ON)
    elif _is_open_to_doubt(turn):
        turn.remark(N_("The rulebooks do not settle this, so play goes on and the stop costs nothing."))
    else:
        turn.slip("false-stop")
        turn.remark(_PLAY_GOES_ON)


def _is_open_to_doubt(turn: Turn) -> bool:
    """Whether the last action is one that a dealer might rightly question."""
    if not turn.hand.actions or (action := turn.hand.actions[-1]).verb not in ("wager", "fold"):
        return False
    before = history(turn.hand)[-2]
    if action.verb == "fold":
        return not betting.to_call(before, before.player(action.seat))
    return bool(unsettled.wagering(before))


def _rule_on(turn: Turn, step: int, error: GoesWrong) -> None:
    """After Stop: the seat, and then the ruling."""
    question, move = turn.timeline.questions[step], turn.move
    if turn.place.stage == "ruling" and move.name == "answer":
        given = question.read(move.entries)
        turn.answer(step, given, "let-stand" if given == error.let_go else "caught")
    elif turn.place.stage == "ruling" or move.name != "seat":
        return
    elif move.about not in error.seats:
        turn.answer(step, error.let_go, "stopped-elsewhere", move.about)
    elif error.needs_ruling:
        turn.change(stage="ruling")
        return
    else:
        turn.answer(step, question.key, "caught")
    turn.advance()


def _go_past(turn: Turn, step: int, error: GoesWrong, last: int, is_guided: bool) -> None:
    """Any move but Stop, with an error on the table."""
    name = turn.move.name
    is_too_late = name in ("wait", "next") and turn.place.moment == last and error.is_timed and not is_guided
    deals_on = name in BUTTONS or (name in ("seat", "pot") and not error.is_timed)
    if is_too_late or deals_on:
        turn.answer(step, error.let_go, "missed")
        turn.advance()
    elif name == "next":
        turn.remark(N_("The table is waiting for you."))

"""The modes that a run can have. Each says how its questions come, when feedback shows, and what counts."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from ...drills.hints import Help
from ...drills.skill import TargetTime
from ...drills.table.playback import ending_pauses
from ...engine.hand import Hand
from ...engine.showdown import finished
from ...i18n import N_
from ..storage.tables import Item, Run


class Mode:
    """The rules of plain practice, from which each mode departs."""

    id: str
    name: str
    # With feedback after each answer, questions go in order and the first answer stands. Without, it is an exam.
    feedback_at_once = True
    # For a run that deals each question when it is reached: how many at most, and whether the coach picks them.
    open_length: int | None = None
    coached = False
    # Whether it hands itself in once every question is answered.
    ends_itself = True
    blanks_count = True
    counts_toward_progress = True
    # Whether a right answer leads straight to the next question.
    hurries = False
    miss_penalty = timedelta()
    # The help that can be asked for.
    helps: tuple[Help, ...] = (Help.RULE, Help.DIMMED, Help.SHOWN)

    def time_limit(self, items: Sequence[Item], targets: Mapping[str, TargetTime] | None) -> timedelta | None:
        """The run's own clock. An attempt at an assignment has none, and follows its terms."""
        return None

    def plays_out(self, hand: Hand) -> bool:
        """Whether a whole hand goes on past its last decision, to its last push."""
        return self.feedback_at_once and finished(hand)

    def pass_mark(self, run: Run) -> int | None:
        return run.assignment.pass_mark if run.assignment else None

    def is_released(self, run: Run) -> bool:
        """Whether its results may be shown once it is over."""
        return True


class Drill(Mode):
    id, name = "drill", N_("Drill")


class Mix(Mode):
    """A drill whose skills, games and level the trainee chose, so the next one keeps them."""

    id, name = "mix", N_("Drill")


class FollowUp(Mode):
    """A drill of questions like one that was missed."""

    id, name = "follow-up", N_("Drill")


class Placement(Mode):
    """It ends as soon as it knows which units can be skipped. Its only help is to say "I don't know"."""

    id, name = "climb", N_("Placement")
    # More than it can ask.
    open_length = 50
    helps = (Help.SHOWN,)


class FixedPlacement(Mode):
    """A placement of one question a skill. None is dealt now, but stored ones can be finished."""

    id, name = "placement", N_("Placement")


class Today(Mode):
    id, name = "today", N_("Today’s practice")
    open_length = 20
    coached = True


class Sprint(Mode):
    id, name = "sprint", N_("Sprint")
    # More than anyone can answer in the time.
    open_length = 300
    blanks_count = False
    hurries = True
    helps = ()
    miss_penalty = timedelta(seconds=10)

    def time_limit(self, items: Sequence[Item], targets: Mapping[str, TargetTime] | None) -> timedelta:
        return timedelta(minutes=3)


class Retry(Mode):
    """A question already seen, so it says nothing about the trainee."""

    id, name = "retry", N_("Retry")
    counts_toward_progress = False


class WholeHandMode(Mode):
    id, name = "hand", N_("Whole hand")


class Audition(Mode):
    id, name = "audition", N_("Audition")
    feedback_at_once = False
    helps = ()
    PASS_MARK = 90
    # Its clock allows this much of the target times, besides the simulated players' pauses.
    TIME_ALLOWED = 1.5

    def time_limit(self, items: Sequence[Item], targets: Mapping[str, TargetTime] | None) -> timedelta:
        seconds = sum(asked.target_seconds(targets) for item in items for asked in item.questions)
        endings = sum(
            ending_pauses(hand, item.question(-1).actions_played, "slow")
            for item in items
            if self.plays_out(hand := item.hand)
        )
        return timedelta(seconds=round(self.TIME_ALLOWED * seconds + endings))

    def plays_out(self, hand: Hand) -> bool:
        """Only one that is won by folds, since a showdown's push would give its answer."""
        return len(hand.still_in) == 1

    def pass_mark(self, run: Run) -> int:
        return self.PASS_MARK


class Homework(Mode):
    id, name = "homework", N_("Practice")


class Live(Mode):
    """A trainee's answers in a live round. Each is added at its reveal, so the run is never open."""

    id, name = "live", N_("Live round")
    helps = ()


class Exam(Mode):
    id, name = "exam", N_("Exam")
    feedback_at_once = False
    ends_itself = False
    helps = ()

    def is_released(self, run: Run) -> bool:
        return run.assignment is not None and run.assignment.released


DRILL, PLACEMENT, TODAY, SPRINT, RETRY = Drill(), Placement(), Today(), Sprint(), Retry()
WHOLE_HAND, AUDITION, HOMEWORK, EXAM = WholeHandMode(), Audition(), Homework(), Exam()
FIXED_PLACEMENT, LIVE, MIX, FOLLOW_UP = FixedPlacement(), Live(), Mix(), FollowUp()
MODES = {
    mode.id: mode
    for mode in (
        *(DRILL, MIX, FOLLOW_UP, PLACEMENT, FIXED_PLACEMENT, TODAY, SPRINT, RETRY),
        *(WHOLE_HAND, AUDITION, HOMEWORK, EXAM, LIVE),
    )
}


def mode_of(run: Run) -> Mode:
    return MODES[run.mode_id]

"""The modes that a run can have. Each says how its questions come, when feedback shows, and what counts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta

from ...drills.hands.playback import ending_pauses
from ...drills.hints import Help
from ...drills.skill import TargetTime
from ...engine import Hand
from ...engine.showdown import finished
from ...i18n import N_
from ..storage.tables import Item, Run


@dataclass(frozen=True, eq=False)
class Mode:
    """The rules of plain practice, from which each mode departs."""

    id: str
    name: str
    # With feedback after each answer, questions go in order and the first answer stands. Without, it is an exam.
    feedback_at_once: bool = True
    # For a run that deals each question when it is reached: how many at most, and whether the coach picks them.
    open_length: int | None = None
    coached: bool = False
    # Whether it hands itself in once every question is answered.
    ends_itself: bool = True
    blanks_count: bool = True
    counts_toward_progress: bool = True
    # Whether a right answer leads straight to the next question.
    hurries: bool = False
    lasts: timedelta | None = None
    miss_penalty: timedelta = timedelta()
    # The help that can be asked for.
    helps: tuple[Help, ...] = (Help.RULE, Help.DIMMED, Help.SHOWN)

    def time_limit(self, items: Sequence[Item], targets: Mapping[str, TargetTime] | None) -> timedelta | None:
        """The run's own clock. An attempt at an assignment has none, and follows its terms."""
        return self.lasts

    def plays_out(self, hand: Hand) -> bool:
        """Whether a whole hand goes on past its last decision, to its last push."""
        return self.feedback_at_once and finished(hand)

    def pass_mark(self, run: Run) -> int | None:
        return run.assignment.pass_mark if run.assignment else None


class Audition(Mode):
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


DRILL = Mode("drill", N_("Drill"))
# A drill whose skills, games and level the trainee chose, so the next one keeps them.
MIX = Mode("mix", N_("Drill"))
# A drill of questions like one that was missed.
FOLLOW_UP = Mode("follow-up", N_("Drill"))
# It ends before its length, as soon as it knows which units can be skipped. Its only help is to say "I don't know".
PLACEMENT = Mode("climb", N_("Placement"), open_length=50, helps=(Help.SHOWN,))
# A placement of one question a skill. None is dealt now, but stored ones can be finished.
FIXED_PLACEMENT = Mode("placement", N_("Placement"))
TODAY = Mode("today", N_("Today’s practice"), open_length=20, coached=True)
SPRINT = Mode(
    "sprint",
    N_("Sprint"),
    # More than anyone can answer in the time.
    open_length=300,
    blanks_count=False,
    hurries=True,
    lasts=timedelta(minutes=3),
    miss_penalty=timedelta(seconds=10),
    helps=(),
)
# A question already seen, so it says nothing about the trainee.
RETRY = Mode("retry", N_("Retry"), counts_toward_progress=False)
WHOLE_HAND = Mode("hand", N_("Whole hand"))
AUDITION = Audition("audition", N_("Audition"), feedback_at_once=False, helps=())
HOMEWORK = Mode("homework", N_("Practice"))
EXAM = Mode("exam", N_("Exam"), feedback_at_once=False, ends_itself=False, helps=())
# A trainee's answers in a live round. Each is added at its reveal, so the run is never open.
LIVE = Mode("live", N_("Live round"), helps=())

_PRACTICE = (DRILL, MIX, FOLLOW_UP, PLACEMENT, FIXED_PLACEMENT, TODAY, SPRINT, RETRY, WHOLE_HAND, AUDITION)
MODES = {mode.id: mode for mode in (*_PRACTICE, HOMEWORK, EXAM, LIVE)}


def mode_of(run: Run) -> Mode:
    return MODES[run.mode_id]

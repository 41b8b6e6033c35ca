"""The modes that a run can have. Each says how its questions come, when feedback shows, and what counts."""

from dataclasses import dataclass
from datetime import timedelta

from ...drills.hints import Help
from ...i18n import N_
from ..storage.tables import Run

# Errors are too few among the marks for a pass mark alone to fail a dealer who never sees one.
HANDS_TO_A_LAPSE = 3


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

    def pass_mark(self, run: Run) -> int | None:
        return run.assignment.pass_mark if run.assignment else None

    def lapses_allowed(self, hands: int) -> int | None:
        """How many missed errors and false stops a pass allows in so many hands. Practice allows any number."""
        return None if self.feedback_at_once else max(1, hands // HANDS_TO_A_LAPSE)


class Audition(Mode):
    PASS_MARK = 90

    def pass_mark(self, run: Run) -> int:
        return self.PASS_MARK


DRILL = Mode("drill", N_("Drill"))
# A drill whose skills, games and level the trainee chose, so the next one keeps them.
MIX = Mode("mix", N_("Drill"))
# A drill of questions like one that was missed.
FOLLOW_UP = Mode("follow-up", N_("Drill"))
# It ends before its length, once every unit is probed. Its only help is to say "I don't know".
PLACEMENT = Mode("climb", N_("Placement"), open_length=50, helps=(Help.SHOWN,))
# A placement whose questions were fixed. None is dealt now, but stored ones can be finished.
FIXED_PLACEMENT = Mode("placement", N_("Placement"))
# It ends early if nothing more is needed. A day of a plan gives it a length of its own.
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
# The box's three ways. Guided says what to do next, so it says nothing about the trainee.
GUIDED = Mode("guided", N_("Guided hand"), counts_toward_progress=False)
WHOLE_HAND = Mode("hand", N_("In the box"))
AUDITION = Audition("audition", N_("Audition"), feedback_at_once=False, helps=())
# A class's own questions, by topic.
HOUSE_REVIEW = Mode("house-review", N_("The house’s questions"))
HOMEWORK = Mode("homework", N_("Practice"))
EXAM = Mode("exam", N_("Exam"), feedback_at_once=False, ends_itself=False, helps=())
# A trainee's answers in a live round. Each is added at its reveal, so the run is never open.
LIVE = Mode("live", N_("Live round"), helps=())

_PRACTICE = (DRILL, MIX, FOLLOW_UP, PLACEMENT, FIXED_PLACEMENT, TODAY, SPRINT, RETRY, HOUSE_REVIEW)
PLACEMENTS = (PLACEMENT, FIXED_PLACEMENT)
IN_THE_BOX = (GUIDED, WHOLE_HAND, AUDITION)
MODES = {mode.id: mode for mode in (*_PRACTICE, *IN_THE_BOX, HOMEWORK, EXAM, LIVE)}


def mode_of(run: Run) -> Mode:
    return MODES[run.mode_id]

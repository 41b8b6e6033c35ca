"""The two courses that come with the app, built from the path."""

from dataclasses import dataclass

from ...i18n import N_, Translator
from ...lessons.path import UNITS
from ..storage.tables import Course, CourseDay
from .activities import new_activity


@dataclass(frozen=True)
class _Day:
    title: str
    note: str
    # Lessons, or whole units.
    takes: tuple[str, ...]
    # An exam's questions. It allows a minute and a half for each.
    exam: int = 0
    table_test: bool = False
    homework: bool = True


def _final_day(note: str, unit: str) -> _Day:
    return _Day(N_("The final day"), note, (unit,), exam=30, table_test=True, homework=False)


_FROM_NOTHING = (
    _Day(N_("Cards and hands"), N_("No poker is needed today. By tonight you can name any hand."), ("cards",)),
    _Day(
        N_("Third street"),
        N_("How a hand runs, who must open the betting, and what a bet can be."),
        ("one-hand", "bring-in", "bets", "the-cap"),
    ),
    _Day(
        N_("The later streets"),
        N_("From fourth street on, the boards decide who starts. Say each one aloud as you read it."),
        ("first-to-act", "open-pair"),
    ),
    _Day(
        N_("The last card and the showdown"),
        N_("You deal your first whole hand, on the screen and then at the table."),
        ("last-card", "showdown", "stud-check", "stud-hand"),
        table_test=True,
    ),
    _Day(
        N_("Razz and review"),
        N_("The lowest hand wins. The exam covers all that you have learned so far."),
        ("razz",),
        exam=20,
    ),
    _Day(N_("High-low"), N_("One pot, two winners. Read the high hand first, then look for a low."), ("high-low",)),
    _Day(N_("All-ins and side pots"), N_("Take your time with the chips. Speed comes later."), ("all-ins",)),
    _Day(N_("When something goes wrong"), N_("Stop the action first, then put it right."), ("mistakes",)),
    _Day(N_("Chips, words and routine"), N_("What the players do, and what you say back."), ("at-the-table",)),
    _final_day(N_("A look at other tables, then the exam and your table test."), "other-tables"),
)
_CROSSOVER = (
    _Day(
        N_("Third street"),
        N_("There is no button and there are no blinds. The cards decide who starts."),
        ("best-five", "one-hand", "bring-in", "bets", "the-cap"),
    ),
    _Day(
        N_("To the showdown"),
        N_("The first to act can change on every street, and the deck can run short."),
        ("first-to-act", "open-pair", "last-card", "showdown", "stud-check", "stud-hand"),
    ),
    _Day(N_("Razz and high-low"), N_("The same deal, with other winners."), ("razz", "high-low"), table_test=True),
    _Day(N_("All-ins and mistakes"), N_("You know side pots. Here is what stud adds."), ("all-ins", "mistakes")),
    _final_day(N_("The calls and the routine, then the exam and your table test."), "at-the-table"),
)
# Each with its title, and whom it is for.
READY_MADE = {
    "from-nothing": (N_("Stud from nothing"), N_("Ten days, for beginners"), _FROM_NOTHING),
    "crossover": (N_("Stud crossover"), N_("Five days, for hold’em dealers"), _CROSSOVER),
}


def ready_made(name: str, _: Translator) -> Course:
    """A ready-made course in the instructor's language. It is not stored."""
    title, _for_whom, days = READY_MADE[name]
    return Course(title=_(title), days=[_built(number, day, _) for number, day in enumerate(days, 1)])


def _built(number: int, day: _Day, _: Translator) -> CourseDay:
    built = CourseDay(number=number, title=_(day.title), note=_(day.note), lessons=[], table_test=day.table_test)
    for name in day.takes:
        built.lessons += [lesson.id for lesson in UNITS[name].lessons] if name in UNITS else [name]
    if day.homework:
        built.activities = [new_activity("live", "day"), new_activity("practice", "day")]
    if day.exam:
        built.activities.append(new_activity("exam", "so-far", day.exam, minutes=day.exam * 3 // 2))
    return built

"""The strip of days on the home page: the last few, today, and the next."""

from datetime import date, timedelta
from typing import Literal, NamedTuple

from ...school.progress import own_plan
from ...school.progress.today import Today

DAYS_SHOWN = 7
DAYS_BACK = 3

DayState = Literal["done", "begun", "missed", "planned", "audition", "the-date"]


class DayInWeek(NamedTuple):
    day: date
    state: DayState


def week_around(today: Today) -> list[DayInWeek]:
    plan = today.plan
    first_day = plan.earlier[0].held_on if plan.earlier else plan.today
    first = min(max(first_day, plan.today - timedelta(DAYS_BACK)), plan.today)
    days = [first + timedelta(ahead) for ahead in range(DAYS_SHOWN)]
    last = plan.goal.ready_by if plan.days_left is not None else None
    return [DayInWeek(day, _state(day, today)) for day in days if last is None or day <= last]


def _state(day: date, today: Today) -> DayState:
    plan = today.plan
    held = [one for one in plan.earlier if one.held_on == day]
    if any(own_plan.is_finished(one, today.path) for one in held) or (day == plan.today and today.is_done):
        return "done"
    if day < plan.today:
        return "begun" if held else "missed"
    if day == plan.goal.ready_by:
        return "the-date"
    laid_out = [plan.day, *plan.ahead][(day - plan.today).days :]
    return "audition" if laid_out and laid_out[0].audition else "planned"

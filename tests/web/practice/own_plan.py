"""Following a plan by its buttons, as a dealer who knows some things and not others."""

import re
from datetime import timedelta

from dealer_trainer.drills.hints import Help
from dealer_trainer.lessons.path import LESSONS
from dealer_trainer.school.storage.tables import now
from tests.builders import form_for
from tests.web.actors import questions_of
from tests.web.box.sitting import deal_all
from tests.web.client import text
from tests.web.learn import walking

# What a hold'em dealer can do before any lesson.
HOLDEM_SKILLS = ("winner", "read-hand", "side-pots", "read-wager")
HOLDEM_TRAPS = ("tie-missed", "ineligible-hand", "wrong-size-missed")


def knows_holdem(question):
    return question.room.game.id == "stud" and (question.skill.id in HOLDEM_SKILLS or question.aim in HOLDEM_TRAPS)


def in_days(days):
    return (now() + timedelta(days)).date().isoformat()


def set_goal(user, background="holdem", days=None, **more):
    ready_by = "" if days is None else in_days(days)
    return user.form("/plan/goal").send(background=background, ready_by=ready_by, **more)


def answer_round(user, page, knows=lambda question: True, asked=None):
    """Answer to the end of a round, and return its summary. What they do not know, they ask to be shown."""
    while found := re.fullmatch(r"/rounds/([\w-]+)/(\d+)", page.request.path):
        token, position = found[1], int(found[2])
        question = questions_of(user.app, token)[position - 1]
        if asked is not None:
            asked.append(question)
        given = knows(question)
        fields = (
            given
            if isinstance(given, dict)
            else form_for(question, question.key)
            if given
            else {"help": Help.SHOWN.value}
        )
        user.post(page.request.path, fields | {"shown": round(700 * question.target_seconds())}, follow_redirects=False)
        page = user.get(f"/rounds/{token}/{position + 1}")
    return page


def placed(user, knows=knows_holdem, **goal):
    return answer_round(user, set_goal(user, **goal), knows)


def take_part(user, page, knows=lambda question: True, asked=None):
    """Do the part that this page begins, and return the page that it ends on."""
    area, name = page.request.path.split("/")[1:3]
    if area == "learn":
        return walking.take(user, name)
    return deal_all(user, page) if area == "box" else answer_round(user, page, knows, asked)


def take_today(user, knows=lambda question: True):
    """Press Home's one button, then each Next. Returns the lessons taken, the practice asked, and the last page."""
    lessons, asked = [], []
    page = user.form("/", to="/today").send()
    for _ in range(12):
        if page.request.path.startswith("/learn/"):
            lessons.append(LESSONS[page.request.path.split("/")[2]].id)
        page = take_part(user, page, knows, asked)
        if "Today is done" in text(page):
            return lessons, asked, page
        page = user.form(page, to="/today").send()
    raise AssertionError(f"The day does not end: {text(page)}")

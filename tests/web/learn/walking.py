"""Taking lessons by their addresses and forms."""

import html
import re
from urllib.parse import parse_qsl, urlencode, urlsplit

from dealer_trainer.cardroom.room import Room
from dealer_trainer.engine.rulebooks import DEFAULT_RULEBOOK
from dealer_trainer.lessons.examples import question_for
from dealer_trainer.lessons.path import LESSONS
from tests.builders import form_for
from tests.web.box.sitting import deal_all


def step_at(address, rules=DEFAULT_RULEBOOK):
    """The step at an address, and its question if it asks one."""
    parts = urlsplit(address)
    _, _, lesson_id, number = parts.path.split("/")
    lesson, query = LESSONS[lesson_id], dict(parse_qsl(parts.query))
    step, deal = lesson.steps[int(number) - 1], int(query.get("deal", 0))
    return step, question_for(lesson, step, Room(rules), deal) if step.do in ("try", "ask") else None


def answer(user, page, given=None, rules=DEFAULT_RULEBOOK, **more):
    """Answer the question on a step's page, rightly unless another answer is `given`."""
    question = step_at(page.request.url, rules)[1]
    fields = form_for(question, question.key if given is None else given) | {"answered": 1} | more
    return user.get(f"{page.request.path}?{urlencode(dict(page.request.args) | fields, doseq=True)}")


def go_on(user, page):
    """Press the main button. A whole hand is dealt to its end."""
    if onward := re.search(r'id="next"\s+href="([^"]+)"', page.text):
        return user.get(html.unescape(onward[1]))
    if "Sit in the box" in page.text:
        return go_on(user, deal_all(user, user.form(page, "Sit in the box").send()))
    return user.form(page, "Next").send()


def take(user, lesson_id, steps=100):
    """Go through a lesson from where it was left, with no miss."""
    page = user.get(f"/learn/{lesson_id}")
    for _ in range(steps):
        if page.request.path.endswith("/done"):
            break
        page = go_on(user, answer(user, page) if step_at(page.request.url)[1] else page)
    return page

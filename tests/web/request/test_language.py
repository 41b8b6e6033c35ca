"""Switching language keeps one's place."""

import re

from tests.web.actors import Teacher, User


def switch_on(page):
    return re.search(r'href="([^"]+)"\s+data-switch\s+lang="fr"', page.text)[1]


def test_the_switch_on_a_forms_reply_leads_to_the_page_that_held_the_form(app):
    teacher = Teacher(app)
    teacher.trainee().start(exam := teacher.assign())
    replies = {
        "/sign-in": User(app).post("/sign-in", {"code": "", "name": "Nobody", "password": "wrong"}),
        f"{exam}/terms": teacher.terms(exam).send(pass_mark="180"),
        exam: teacher.collect_all(exam).send(),
        "/": teacher.get("/nowhere/at/all"),
    }
    assert [reply.status_code for reply in replies.values()] == [422, 422, 409, 404]
    for address, reply in replies.items():
        assert switch_on(reply) == f"{address}?lang=fr"

"""What a summary, a lesson's link and a list say agrees with everything else that the trainee is told."""

import re

import pytest

from dealer_trainer.school.progress import past_answers
from tests.builders import dealt, form_for
from tests.web.actors import User, questions_of
from tests.web.client import link, text


@pytest.mark.slow
def test_a_miss_leads_to_the_lesson_and_to_five_more_on_the_trap_that_was_named(app):
    ann, checked = User(app), 0
    for question in dealt(30, skills=("first-to-act", "split-pot", "winner"), level=3):
        for wrong in {one for one in question.traps.values() if len(question.grade(one).matched) > 1}:
            address = ann.round([question])
            told = ann.post(f"{address}/1", form_for(question, wrong))
            trap = re.search(r"trap=([\w-]+)", link(told, "/lessons/"))[1]
            assert link(ann.get("/mistakes"), "/lessons/").count(f"trap={trap}&") == 1
            more = ann.form("/mistakes", "Five more like this").send().request.path
            assert {one.aim for one in questions_of(app, more.split("/")[2])} == {trap}
            checked += 1
    assert checked > 2


def test_a_slow_answer_has_a_lesson_and_the_pages_of_mistakes_lead_both_ways(app, later, monkeypatch):
    monkeypatch.setattr(past_answers, "MISTAKES_A_PAGE", 1)
    run = (ann := User(app)).drill().answer("-")
    run.open(2)
    later(seconds=10)
    run.answer("+", first=2)
    newest = ann.get("/mistakes")
    assert "Slow" in text(newest) and link(newest, "/lessons/bring-in") and "Newer" not in text(newest)
    older = ann.get("/mistakes" + link(newest, "page=2"))
    assert link(older, "page=1") and "Older" not in text(older)


def test_an_empty_sprint_is_no_clean_round(app, later):
    sprint = (ann := User(app)).begin("/sprint")
    sprint.open(1)
    later(minutes=4)
    summary = ann.reads(sprint.address)
    assert "Nothing to mark" in summary and not re.search("clean|best is|Misses", summary)

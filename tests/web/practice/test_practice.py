import re

import pytest
from sqlalchemy import select

from dealer_trainer.drills.skills import SKILLS
from dealer_trainer.drills.words.names import card_name
from dealer_trainer.engine.rulebooks import RULEBOOKS
from dealer_trainer.i18n import translator
from dealer_trainer.school.storage.tables import StoredAnswer
from dealer_trainer.web.app import create_app
from dealer_trainer.web.settings import Settings
from tests.builders import dealt, face_up_cards, form_for, without_exposed_cards
from tests.web.client import Browser, link, text

CHOICE = {"skill": "bring-in", "game": "stud", "level": "2", "rules": "roberts", "length": "20"}


def stored(app):
    with app.extensions["sessions"]() as db:
        return list(db.scalars(select(StoredAnswer)))


def test_practice_with_nothing_known_yet_asks_for_a_plan(browser):
    assert "What do you deal now?" in text(browser.post("/"))


def test_a_chosen_drill_is_dealt_and_remembered(browser):
    page = text(browser.post("/practise/mix", CHOICE | {"game": "razz", "rules": "tda"}))
    assert all(words in page for words in ("Question 1/20", "Razz", "Poker TDA Rules", "Who starts the betting?"))
    assert 'value="tda" checked' in browser.get("/room").text


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"skill": "shared-river", "game": "stud5"}, "Five-card stud never runs short"),
        ({"skill": []}, "Choose at least one skill"),
        ({"game": []}, "Choose at least one game"),
        ({"game": "<b>holdem"}, "Games: “<b>holdem” is not one of the choices"),
        ({"level": "9"}, "Level: “9” is not one of the choices"),
        ({"length": "1000000"}, "Questions: “1000000” is not one of the choices"),
    ],
)
def test_a_bad_choice_names_its_cause(browser, changes, message):
    response = browser.post("/practise/mix", CHOICE | changes)
    assert response.status_code == 422
    assert message in text(response)


def test_a_selection_whose_answer_never_changes_says_so_first(browser):
    fixed = CHOICE | {"skill": "double-bet", "rules": "tda"}
    assert "the answer never changes" in text(browser.post("/practise/mix", fixed))
    assert "Question 1/20" in text(browser.post("/practise/mix", fixed | {"anyway": "1"}))


@pytest.mark.parametrize("skill", SKILLS)
def test_an_open_question_shows_no_hidden_card_and_no_answer(browser, skill):
    (question,) = without_exposed_cards(skill, 1)
    visible, page = face_up_cards(question), browser.get(browser.round([question]) + "/1")
    for response in (page, Browser(browser.app).get(link(page, "/q/"))):
        shown = re.findall(r'role="img" aria-label="(?!\d+ chips? of )([^"]+)"', response.text)
        assert set(shown) == {card_name(card, translator("en")) for card in visible}
        assert not re.search("is-lit|is-right|verdict|d dh", response.text)


def test_an_answer_is_graded_and_stored_with_its_traps(app, browser):
    (question,) = dealt(1, traps=("suit-order",), games=("stud",))
    wrong = question.traps["suit-order"]
    page = browser.post(browser.round([question]) + "/1", form_for(question, wrong))
    assert [response.status_code for response in page.history] == [303]
    assert "✗ Not quite" in text(page) and "Suits in the wrong order." in text(page)
    (answer,) = stored(app)
    assert (answer.given, answer.correct, answer.skill, answer.game) == (wrong, False, "bring-in", "stud")
    assert "suit-order" in answer.traps_contained and "suit-order" in answer.traps_matched


def test_a_second_answer_never_counts(app, browser):
    asked = dealt(2, traps=("suit-order",))
    address = browser.round(asked)
    browser.post(f"{address}/1", form_for(asked[0], asked[0].traps["suit-order"]))
    assert "Your first answer stands" in text(browser.post(f"{address}/1", form_for(asked[0], asked[0].key)))
    assert [answer.correct for answer in stored(app)] == [False]


def test_questions_cannot_be_skipped(app, browser):
    asked = dealt(3, skills=("bring-in",))
    address = browser.round(asked)
    assert browser.post(f"{address}/3", form_for(asked[2], asked[2].key)).request.path == f"{address}/1"
    assert browser.get(address).request.path == f"{address}/1"
    assert stored(app) == []


@pytest.mark.both_databases
def test_a_split_that_does_not_add_up_comes_back_ungraded_as_typed(app, browser):
    (question,) = dealt(1, skills=("split-pot",), level=1)
    fields = form_for(question, question.key)
    fields[next(name for name in fields if name.startswith("push"))] = "77700"
    response = browser.post(browser.round([question]) + "/1", fields)
    assert response.status_code == 422
    assert "does not add up" in text(response) and 'value="77700"' in response.text
    assert stored(app) == []


def test_a_round_ends_in_a_summary_with_its_misses(browser):
    asked = dealt(4, traps=("suit-order",))
    address = browser.round(asked)
    for position, question in enumerate(asked, 1):
        given = question.traps["suit-order"] if position == 2 else question.key
        page = browser.post(f"{address}/{position}", form_for(question, given))
    assert "Score 3 Streak 2" in text(page)
    summary = browser.get(address)
    assert "3 of 4 right" in text(summary) and "Bring-in 3/4" in text(summary)
    assert link(summary, r"/rounds/[\w-]+/") == f"{address}/2"


def test_a_round_is_private_but_its_question_link_opens_after_a_restart(tmp_path, engine, browser):
    (question,) = dealt(1, skills=("bring-in",))
    address = browser.round([question])
    shared, stranger = link(browser.get(f"{address}/1"), "/q/"), Browser(create_app(Settings(), engine))
    assert stranger.get(f"{address}/1").status_code == 404
    assert "✓ Right" in text(stranger.get(f"{shared}?answered=1&answer={question.key}"))


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("/nope", 404),
        ("/q/nope", 404),
        ("/q/%00", 400),
        ("/rules/holdem", 404),
        ("/rules/stud?rules=x", 422),
        ("/rounds/x/" + "9" * 30, 404),
    ],
)
def test_a_bad_address_gets_a_page_that_says_so(browser, address, status):
    response = browser.get(address)
    assert response.status_code == status
    assert "That did not work" in text(response)


def test_a_form_without_its_token_is_refused(browser):
    assert "This form is out of date" in text(browser.client.post("/"))


def test_the_language_follows_the_browser_until_it_is_switched(browser):
    french = {"headers": {"Accept-Language": "de, fr-CA;q=0.9, en;q=0.5"}}
    assert "Je n’ai jamais distribué" in text(browser.get("/", **french))
    browser.get("/?lang=en")
    assert "I’ve never dealt" in text(browser.get("/", **french))


def test_a_house_rulebook_is_the_default_and_its_name_stays_text(tmp_path, engine):
    house = RULEBOOKS["tda"].amended("<i>Anchor</i>", {"raises": 2})
    page = Browser(create_app(Settings(house), engine)).post("/placement")
    assert "&lt;i&gt;Anchor" in page.text and "A bet and 2 raises are the cap, where it applies." in text(page)

"""The page that the desk opens on, its topics, and what the rules pages take from them."""

import pytest

from dealer_trainer.drills.floor.topics import TOPICS
from tests.school_builders import school, sit
from tests.web.client import Browser, link, text

NO_SOURCE = "Follow your house manual."


def test_a_search_leads_to_the_ruling_its_call_its_source_and_the_other_books(browser):
    found = browser.get("/desk?q=dealer+flipped+the+river&rules=tda")
    said = text(browser.get(link(found, "/desk/topics/")))
    assert "It is taken back, and replaced by a card face down. Say something like Exposed card." in said
    assert "Poker TDA Rules: irregularities Where the books differ Robert’s Rules It stays and the rest go down" in said
    assert f"who is all-in We have no source for this under your rulebook. {NO_SOURCE} In other books" in said


def test_either_languages_words_work_on_either_page(browser):
    assert "topics/string-raise" in link(browser.get("/desk?q=relance+en+deux+temps&lang=en"), "/desk/topics/")
    assert "topics/string-raise" in link(browser.get("/desk?q=string+bet&lang=fr"), "/desk/topics/")


def test_what_we_have_no_source_for_says_so_and_links_the_nearest_rulings(browser):
    page = browser.get(link(browser.get("/desk?q=boxed"), "/desk/topics/"))
    assert f"face up in the stub We have no source for this. {NO_SOURCE}" in text(page)
    assert 'class="says"' not in page.text
    assert "It becomes the upcard" in text(browser.get(link(page, "/desk/topics/exposed-hole-card")))


def test_a_search_that_finds_nothing_shows_its_words_as_text(browser):
    page = browser.get("/desk", query_string={"q": '"><b>sandwich'})
    assert "We found nothing for" in text(page) and "<b>sandwich" not in page.text
    assert browser.get("/desk/topics/sandwich").status_code == 404


@pytest.mark.parametrize("asked", ["lang=en", "lang=fr&rules=classic&game=stud5"])
def test_every_topic_is_listed_and_has_a_ruling_or_says_that_it_has_none(browser, asked):
    listed = browser.get(f"/desk?{asked}").text
    for topic in TOPICS:
        assert f"/desk/topics/{topic}" in listed
        page = browser.get(f"/desk/topics/{topic}?{asked}").text
        assert 'class="says"' in page or 'class="no-source"' in page, topic


def test_a_rules_page_gives_its_books_rulings_on_mistakes(browser):
    said = text(browser.get("/rules/razz?rules=wsop-tournament"))
    assert "One hole card is dealt face up Misdeal: gather the cards" in said
    assert "what was put out of turn binds" in said
    for silent in ("/rules/razz?rules=classic", "/rules/stud5?rules=wsop-tournament"):
        said = text(browser.get(silent))
        assert "hole card is dealt face up" not in said and "we have no source" in said


def test_an_exam_closes_the_topics_and_the_same_rulings_on_the_rules_pages(app, db):
    made = school(db)
    trainee = Browser(app).become(made.trainees[0])

    def seen():
        statuses = [trainee.get(address).status_code for address in ("/desk?q=misdeal", "/desk/topics/misdeal")]
        rules = text(trainee.get("/rules/stud"))
        return statuses, "It becomes the upcard" in rules, "The lowest upcard brings in" in rules

    assert seen() == ([200, 200], True, True)
    sit(db, made.assignment, made.trainees[0], "+", submit=False)
    assert seen() == ([403, 403], False, True)

"""What the architecture promises: a rulebook is one table entry. It is added here as a newcomer would add it."""

from dealer_trainer.engine.rulebooks import RULEBOOKS, Rulebook
from tests.builders import dealt
from tests.web.client import Browser, text


def test_a_new_rulebook_is_one_entry(app, monkeypatch):
    monkeypatch.setitem(RULEBOOKS, "harbour", Rulebook("harbour", raises=2, open_pair="pair"))
    assert len({question.skill for question in dealt(40, rules="harbour", level=3)}) == 9
    browser = Browser(app)
    assert "a bet and 2 raises" in text(browser.get("/rules/stud?rules=harbour"))
    choice = {"skill": "double-bet", "game": "stud", "level": "3", "rules": "harbour", "length": "10"}
    assert "harbour" in text(browser.post("/practise/mix", choice))
    assert "harbour" in text(browser.get("/desk/starts?game=stud&rules=roberts&cards-1=9c9d&cards-2=Kh4s"))

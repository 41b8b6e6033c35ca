"""Each game's rules page, under each book."""

import pytest

from dealer_trainer.drills.words.unsettled import POINTS, SPREAD_POINTS
from dealer_trainer.engine.rulebooks import RULEBOOKS
from tests.web.actors import User
from tests.web.client import text

ON_THE_LAST_CARD = {"made-board", "one-spare-card", "common-card"}
ON_HALVES = {"tie-both-ways", "two-odd-chips"}


@pytest.mark.parametrize("game", ["stud", "razz", "stud8", "hilo", "stud5"])
def test_the_rules_pages_follow_the_chosen_book(app, game):
    for key, rules in RULEBOOKS.items():
        said = text(User(app).get(f"/rules/{game}?rules={key}")).partition("Where the books differ")[0]
        assert f"a bet and {rules.raises} raises" in said
        assert ("The highest upcard brings in" in said) == (game == "hilo" or (game == "razz" and key != "classic"))


def test_the_rules_page_gives_the_announcements_as_a_rule_only_where_the_book_does(app):
    ann = User(app)
    practice = [book for book in RULEBOOKS if "this book does not say it" in ann.reads(f"/rules/stud?rules={book}")]
    assert practice == ["tda", "classic"]
    assert "does not announce a pair of face cards" in ann.reads("/rules/razz?rules=roberts")


@pytest.mark.parametrize(
    ("game", "left_out"),
    [
        ("stud", ON_HALVES),
        ("razz", {"folded-open-pair", *ON_HALVES}),
        ("stud8", {"folded-open-pair"}),
        ("hilo", {"folded-open-pair"}),
        ("stud5", {"folded-open-pair", *ON_HALVES, *ON_THE_LAST_CARD}),
    ],
)
def test_a_rules_page_lists_only_the_open_points_of_its_game(app, game, left_out):
    said = User(app).reads(f"/rules/{game}")
    assert {point for point, words in POINTS.items() if words not in said} == {*left_out, *SPREAD_POINTS}

"""The desk, the rules pages and the pocket cards in a room that plays spread limit, or has stakes of its own."""

import pytest

from dealer_trainer.cardroom.room import Room, RoomTable
from dealer_trainer.drills.floor.topics import TOPICS
from dealer_trainer.engine import SpreadLimit, Stakes
from dealer_trainer.web.settings import Settings
from tests.web.client import Browser, text
from tests.web.desk.test_desk import at

ONE_TO_FIVE = SpreadLimit(0, 1, (5,))
ROOMS = {
    "spread": Room(tables=(RoomTable(ONE_TO_FIVE),)),
    "by-game": Room(
        tables=(RoomTable(SpreadLimit(0, 2, (10, 20)), ("stud",)), RoomTable(Stakes(1, 2, 6, 12), ("razz", "stud8")))
    ),
    "both": Room(tables=(RoomTable(ONE_TO_FIVE), RoomTable(Stakes(0, 1, 3, 6)))),
}
HOUSE = "Spread limit is the house’s own structure"
OPEN_PAIR = {"cards-1": "9c 9d", "cards-2": "As Ts", "cards-3": "Kh 4d"}


@pytest.fixture
def reads(app):
    def read(room, address):
        app.config["SETTINGS"] = Settings(rest_of_room=ROOMS[room])
        page = Browser(app).get(address)
        assert page.status_code == 200
        return text(page)

    return read


def test_spread_limit_is_ruled_at_the_rooms_stakes_and_no_book_is_cited(reads):
    said = reads("spread", "/desk/topics/spread-limit")
    assert "seat 1 bets 2. A raise adds at least the last bet or raise, 2, and at most 5, making it 4 to 7." in said
    assert "1 chip of 25. One large chip that opens the betting" in said and "Leave 5 in front, and give 20" in said
    assert said.count("Rooms differ on this") == 2
    assert HOUSE in said and "Robert’s Rules:" not in said and "books differ" not in said
    assert "making it 8 to 14" in reads("by-game", "/desk/topics/spread-limit")


def test_a_room_with_no_spread_can_look_it_up_but_not_under_a_tournament_book(browser):
    said = text(browser.get("/desk/topics/spread-limit"))
    assert "only an example" in said and "making it 4 to 7" in said
    said = text(browser.get("/desk/topics/spread-limit?rules=tda"))
    assert "is for cash games" in said and HOUSE not in said
    assert HOUSE not in text(browser.get("/desk/topics/bet-sizes"))


@pytest.mark.parametrize(
    ("topic", "fixed", "spread"),
    [
        ("bet-sizes", "completed to the small bet", "there is no completion"),
        ("double-bet", "lets anyone make the big bet", "An open pair changes nothing"),
        ("short-all-in", "half a bet or more", "leaves the least raise as it was"),
        ("one-chip", "Leave 40 in front", "as much as the stakes allow"),
        ("string-raise", "only the call stands", "Spread limit"),
    ],
)
def test_a_fixed_limit_ruling_is_given_only_where_the_room_has_such_a_table(reads, topic, fixed, spread):
    said = reads("spread", f"/desk/topics/{topic}")
    assert fixed not in said and spread.lower() in said.lower() and "follow your house manual" in said
    said = reads("both", f"/desk/topics/{topic}")
    assert fixed in said and "Fixed limit" in said and "left out where" not in said


def test_each_game_gets_the_rulings_of_its_own_tables(reads):
    said = reads("by-game", "/desk/topics/bet-sizes")
    assert "Razz · Stud eight-or-better The bring-in is completed" in said and "Completes to six." in said
    assert "Seven-card stud The bring-in is the minimum bet" in said
    assert "plays only spread limit: Seven-card stud." in said


def test_every_topic_has_something_to_say_in_a_room_with_only_a_spread(reads):
    for topic in TOPICS:
        said = reads("spread", f"/desk/topics/{topic}").lower()
        assert any(words in said for words in ("robert’s rules:", "every book", "structure", "house manual")), topic


@pytest.mark.parametrize("pages", ["/rules", "/learn/cards"])
def test_a_games_page_describes_the_betting_of_its_tables(reads, pages):
    stud, razz = (reads("by-game", f"{pages}/{game}") for game in ("stud", "razz"))
    assert "2-10 spread, 20 on the end, no ante" in stud and "last betting round only" in stud
    assert "a bet and 3 raises" in stud
    assert not any(words in stud for words in ("completion is the bet", "big bet", "small bet"))
    assert "completion is the bet" in razz and "spread" not in razz.lower()
    both = reads("both", f"{pages}/stud")
    assert "1-5 spread" in both and "lets anyone make the big bet" in both
    assert "spread" not in reads("spread", f"{pages}/stud?rules=tda").lower()


def test_who_starts_is_ruled_at_the_rooms_own_table(reads):
    said = reads("both", at("starts", OPEN_PAIR))
    assert "May seat 1 bet 6, the big bet? (With stakes of 3/6.)" in said and "An open pair changes nothing" in said
    said = reads("spread", at("starts", OPEN_PAIR))
    assert "Seat 1 has the highest board" in said and "An open pair changes nothing" in said
    assert "big bet" not in said
    assert "Two to bring it in." in reads("by-game", at("starts", {"cards-1": "9c", "cards-2": "4h"}))


@pytest.mark.parametrize("boards", [("9c", "4h", "Kd"), ("9c 2d 3d", "4h 4d 5d", "Kd Qd Jd")])
def test_a_seat_can_be_all_in_at_a_table_with_no_ante(reads, boards):
    spot = {f"cards-{seat}": cards for seat, cards in enumerate(boards, 1)} | {"all-in-2": "1"}
    assert "Who starts · Seat 3" in reads("spread", at("starts", spot))

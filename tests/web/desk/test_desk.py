import html
import re
import tomllib
import warnings
from io import BytesIO
from random import Random
from urllib.parse import urlencode

import pytest
from pokerkit import HandHistory

from dealer_trainer.cardroom.room import Room
from dealer_trainer.drills.dealing.spots import river_spot
from dealer_trainer.engine.rulebooks import RULEBOOKS
from dealer_trainer.formats.cards import read_cards
from dealer_trainer.formats.phh import read_hand
from dealer_trainer.formats.report import report
from dealer_trainer.school.sets import entries
from tests.school_builders import school, sit
from tests.web.actors import plain
from tests.web.client import Browser, link, text

SPLIT = {
    "game": "stud8",
    "cards-1": "As 2c 3d 4h 7c Qd 10s",
    "put-in-1": "31",
    "cards-2": "KcKdKh9c9dJs2s",
    "put-in-2": "71",
    "cards-4": "5c5d6h8hJcTcQs",
    "put-in-4": "71",
    "put-in-3": "1",
    "put-in-5": "11",
}
HAND = """variant = "F7S"
antes = [1, 1, 1]
bring_in = 5
small_bet = 10
big_bet = 20
starting_stacks = [200, 200, 200]
actions = ["d dh p1 AcKd2h", "d dh p2 9s9d2c", "d dh p3 4h5hQs", "p2 pb", "p3 cbr 15"]
"""


def at(spot, fields, suffix=""):
    return f"/desk/{spot}{suffix}?" + urlencode({"game": "stud", "rules": "roberts", **fields})


@pytest.mark.parametrize("typed", ["Ah 10c", "ah,tc", "A♥ 10♣", "AHTC", " A♥️, 10c "])
def test_cards_are_read_as_people_type_them(browser, typed):
    assert "Seat 3 has the highest board, ace high (A-10)" in text(
        browser.get(at("starts", {"cards-1": "Kd 9d", "cards-3": typed}))
    )


@pytest.mark.parametrize(
    ("fields", "ruling", "in_the_hand"),
    [
        ({"cards-2": "As", "cards-5": "Ah"}, "Seat 5 has the lowest upcard, A♥, and brings it in", 2),
        ({"cards-2": "Kd", "cards-5": "9c", "cards-7": "9s", "game": "razz"}, "Seat 2 has the highest upcard, K♦", 1),
        ({"cards-1": "Kd", "cards-3": "2c", "all-in-3": "1", "cards-6": "9s"}, "on their left, with seat 6", 2),
        ({"cards-3": "Kd", "cards-6": "9s", "cards-8": "2c", "all-in-8": "1"}, "on their left, with seat 3", 3),
    ],
)
def test_the_first_round_is_ruled_by_the_real_seats_when_some_are_empty(browser, fields, ruling, in_the_hand):
    page, seats = browser.get(at("starts", fields)), [name[-1] for name in fields if name.startswith("cards")]
    assert ruling in text(page) and f"are numbered 1 to {len(seats)} in it" in text(page)
    assert page.text.count('class="seat-number"') == len(seats) and "Folded" not in text(page)
    hand = read_hand(browser.get(at("starts", fields, "/phh")).text)
    assert (len(hand.players), hand.bring_in) == (len(seats), in_the_hand)


@pytest.mark.parametrize(
    ("spot", "fields", "message"),
    [
        ("starts", {"cards-1": "Kd 9d", "cards-2": "kd 4c"}, "K♦ appears twice"),
        ("starts", {"cards-1": "Kd 1d", "cards-2": "Ks 4c"}, "Seat 1: “1d” is not a card"),
        ("starts", {"cards-1": "Kd 9d", "cards-2": "Ks"}, "wrong number of cards: 1 instead of 2"),
        ("starts", {"cards-1": "king of hearts", "cards-2": "Ks"}, "“king” is not a card"),
        ("starts", {"cards-1": "Kd"}, "at least two seats"),
        ("starts", {"cards-1": "Kd9d8c2c", "cards-2": "KsQs4c3c", "common": "Ah"}, "does not run short"),
        ("split", SPLIT | {"put-in-1": ""}, "Seat 1 has cards, but no amount"),
        ("split", SPLIT | {"put-in-3": "500"}, "Seat 3 has no cards, so they folded"),
    ],
)
def test_an_impossible_spot_is_named_and_what_was_typed_stays(browser, spot, fields, message):
    response = browser.get(at(spot, fields))
    assert response.status_code == 422
    assert message in text(response)
    assert f'value="{fields["cards-1"]}"' in response.text


def test_the_books_stand_side_by_side_where_they_differ(browser):
    page = text(browser.get(at("starts", {"cards-1": "9c 9d", "cards-2": "9h 9s"})))
    assert "WSOP Tournament Rules · Poker TDA Rules Seat 2" in page
    assert "WSOP Tournament Rules · Poker TDA Rules No" in page
    assert "All five rulebooks agree" in text(browser.get(at("starts", {"cards-1": "9c", "cards-2": "4h"})))


def panels(page):
    """Each book's answer and reason, in the page's last row of panels."""
    found = re.findall(
        r'<div class="panel">\s*<small>(.*?)</small>(.*?)</div>', page.text.split('"opinions"')[-1], re.S
    )
    return {book: " ".join(plain(said).split()) for books, said in found for book in books.split(" · ")}


def test_each_book_gives_its_own_reason_for_the_double_bet(browser):
    spot = {"cards-1": "9c 9d", "cards-2": "As Ts", "cards-3": "Kh 4d"}
    said = panels(browser.get(at("starts", spot)))
    assert "anyone may" in said["Robert’s Rules"]
    assert said["Classic club rules"].startswith("Yes Seat 1 shows a pair")
    said = panels(browser.get(at("starts", spot | {"all-in-1": "1"})))
    assert "has no double bet" in said["Poker TDA Rules"]
    assert said["Classic club rules"].startswith("No Under this rulebook only the open pair")


def test_an_odd_chips_panels_give_each_books_reason(browser):
    spot = {"game": "razz", "cards-1": "8s 6d 4d 3c 2h Kh Qh", "cards-2": "8h 6s 4c 3d 2c Ks Qc"}
    spot |= {"put-in-1": "10", "put-in-2": "10", "put-in-3": "1"}
    said = panels(browser.get(at("split", spot)))
    assert "seat 2 takes the odd chip with the 2♣ (lowest card, played or not)" in said["Robert’s Rules"]
    assert "seat 1 takes the odd chip with the 8♠ (highest card of the five that play)" in said["Poker TDA Rules"]


def test_the_last_card_is_counted_and_an_open_point_is_said_to_be(browser):
    fates = {f"fate-{seat}": "in" for seat in range(1, 7)} | {"fate-7": "6", "fate-8": ""}
    page = text(browser.get(at("last-card", fates)))
    assert "52 − 36 − 6 − 3 = 7" in page and "The books leave this open" in page


def test_a_split_is_ruled_from_its_totals_and_completed_into_a_legal_hand(browser):
    # The main pot is 3 × 31 + 12 = 105, halved 53 and 52. The side pot of 80 has no low.
    said = "Push 52 to seat 1 and 133 to seat 2: in the main pot, the odd chip goes to the high half."
    assert said in text(browser.get(at("split", SPLIT)))
    assert report(read_hand(browser.get(at("split", SPLIT, "/phh")).text))["pots"] == [
        {"amount": 105, "won": [52, 53, 0, 0, 0]},
        {"amount": 80, "won": [0, 80, 0, 0, 0]},
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_uploaded_hand_is_stepped_through_to_its_first_illegal_action(browser, encoding):
    page = browser.upload("/desk/hands", HAND.replace("\n", "\r\n").encode(encoding))
    assert "Seat 2 has the lowest upcard" in text(page) and "breaks the rules" in text(page)
    assert "action 5: Seat 3 makes it 15, but may make it only 10" in text(browser.get(link(page, "at=4")))


def test_an_instructor_turns_a_spot_and_a_hand_into_questions(app, db):
    made = school(db, count=1)
    teacher = Browser(app).become(made.owner)
    teacher.post(at("split", SPLIT), {"set": str(made.quiz.id)})
    teacher.post(teacher.post("/desk/hands", {"text": HAND}).request.full_path, {"set": str(made.quiz.id)})
    _, spot, hand = entries.in_order(db, made.quiz)
    assert (spot.picked, hand.picked) == (True, True)
    assert [pot.won[1] for pot in spot.item.question().key.pots] == [53, 80]
    assert [(question.skill.id, question.key) for question in hand.item.questions] == [("bring-in", 2)]


def test_the_desk_is_closed_to_one_sitting_an_exam_and_on_request_to_all(app, db, browser):
    made = school(db)
    teacher, sitting = Browser(app).become(made.owner), Browser(app).become(made.trainees[0])
    attempt = sit(db, made.assignment, made.trainees[0], "+", submit=False)

    def open_to():
        return [one.get("/desk").status_code == 200 for one in (sitting, browser, teacher)]

    assert open_to() == [False, True, True]
    teacher.post(f"/teach/assignments/{made.assignment.id}", {"change": "close-desk"})
    assert open_to() == [False, False, True]
    assert sitting.get(f"/hands/{attempt.token}/1/phh").status_code == 403
    sitting.post(f"/exams/{attempt.token}/overview")
    assert open_to() == [True, True, True]
    assert sitting.get(f"/hands/{attempt.token}/1/phh").status_code == 403


@pytest.mark.parametrize("game", ["stud", "razz", "stud8"])
def test_pokerkit_reads_a_downloaded_hand(app, db, game):
    made = school(db, count=1)
    teacher, address = Browser(app).become(made.owner), f"/teach/sets/{made.quiz.id}"
    teacher.post(f"{address}/settings", {"title": "Quiz", "rules": "wsop-tournament", "players": "4"})
    teacher.post(f"{address}/hands", {"game": game, "hand_kind": "showdown", "hands": "1"})
    saved = teacher.get(f"{address}/entries/{entries.in_order(db, made.quiz)[1].id}/phh").text
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        *_, theirs = HandHistory.loads(saved)
    assert list(theirs.stacks) == pytest.approx(
        report(read_hand(saved))["stacks"], abs=float(read_hand(saved).table.stakes.chip)
    )


@pytest.mark.parametrize(
    ("game", "amounts"), [("razz", "31 31 1"), ("stud8", "71 71 1 1 6"), ("stud", "10.50 10.50 0.25")]
)
def test_ordinary_totals_become_a_hand_with_those_totals(browser, game, amounts):
    spot = {"game": game, "cards-1": "Ah 2h 3c 4d 8s Kd Kc", "cards-2": "As 2s 3d 4c 8h Jd Jc"}
    spot |= {f"put-in-{seat}": amount for seat, amount in enumerate(amounts.split(), 1)}
    hand = read_hand(browser.get(at("split", spot, "/phh")).text)
    assert [float(hand.table.stakes.worth(player.put_in)) for player in hand.players] == list(
        map(float, amounts.split())
    )
    assert float(hand.table.stakes.chip) == (0.25 if game == "stud" else 1)


def test_the_books_are_said_to_differ_only_where_their_answers_do(browser):
    seen = set()
    for count in range(2, 9):
        for folds in range(9 - count):
            fates = {
                f"fate-{seat}": "in" if seat <= count else "5" if seat <= count + folds else "" for seat in range(1, 9)
            }
            page = text(browser.get(at("last-card", fates)))
            answers = {
                river_spot(Room(book, ("stud",)), [None] * count + [5] * folds).river for book in RULEBOOKS.values()
            }
            assert ("Where the books differ" in page) == (len(answers) > 1) != ("All five rulebooks agree" in page)
            seen.add(len(answers))
    assert len(seen) > 1


def test_a_spots_table_shows_only_what_was_typed(browser):
    page = browser.get(
        at("starts", {"cards-1": "Kd 9d 2c", "cards-3": "4s 8c Ah", "cards-4": "5s 8d Qh", "all-in-4": "1"})
    )
    table = plain(re.search(r'<div class="felt.*?</ol>', page.text, re.S)[0])
    assert re.sub(r" \d cards face down", "", table) == (
        "Seven-card stud Robert’s Rules Seat 1 K 9 2 Seat 3 4 8 A ✓ Starts Seat 4 5 8 Q All-in"
    )


@pytest.mark.parametrize(
    ("spot", "fields", "said"),
    [
        ("starts", {"cards-1": "9c", "cards-2": "4h"}, "hole cards, folded hands and betting are made up"),
        (
            "last-card",
            {f"fate-{s}": "in" * (s in (2, 5, 6)) for s in range(1, 9)},
            "seats 2, 5, and 6 are numbered 1 to 3",
        ),
        ("split", SPLIT, "betting and folded hands are made up"),
    ],
)
def test_a_spots_page_and_its_file_say_what_was_made_up(browser, spot, fields, said):
    assert said in text(browser.get(at(spot, fields)))
    assert any(
        line.startswith("#") and said in line for line in browser.get(at(spot, fields, "/phh")).text.splitlines()
    )


def test_a_splits_file_deals_the_cards_as_they_were_typed(browser):
    saved = read_hand(browser.get(at("split", SPLIT, "/phh")).text)
    assert [saved.player(seat).cards for seat in (1, 2, 4)] == [
        read_cards(SPLIT[f"cards-{seat}"]) for seat in (1, 2, 4)
    ]


def test_a_hand_downloads_whole_with_its_fault_its_players_and_its_date(browser):
    sent = (
        HAND.replace('cbr 15"', 'cbr 15", "p1 f # too rich"')
        + 'players = ["Zoé", "Al", "Bo"]\nyear = 2026\ntime = 21:30:00\n'
    )
    saved = browser.get(link(browser.post("/desk/hands", {"text": sent, "rules": "tda"}), "/phh")).text
    assert tomllib.loads(saved) == tomllib.loads(sent) | {"_rules": "tda"}
    assert saved.startswith("# Error in action 5: Seat 3 makes it 15")


FOLDED_TO = HAND.replace('"p3 cbr 15"', '"p3 cbr 10", "p1 f", "p2 f"')


def test_a_download_keeps_the_comments_where_they_stood_and_repeats_no_note(browser):
    sent = "# Friday, table 4\n" + HAND.replace("bring_in = 5", "bring_in = 5  # half a bet") + "# Floor called\n"
    saved = browser.get(link(browser.post("/desk/hands", {"text": sent}), "/phh")).text
    assert saved.partition("\n")[2] == sent
    assert browser.get(link(browser.post("/desk/hands", {"text": saved}), "/phh")).text == saved


def test_a_replay_names_the_players_as_text(browser):
    page = browser.post("/desk/hands", {"text": HAND + 'players = ["Zoé", "<b>Al</b>", 7, "Nobody"]'})
    assert re.findall(r'class="player">(.*?)</bdi>', page.text) == ["Zoé", "&lt;b&gt;Al&lt;/b&gt;"]


def test_the_desk_says_when_a_file_records_another_payout(browser):
    wrong, right = (f"{FOLDED_TO}finishing_stacks = {stacks}\n" for stacks in ([199, 195, 206], [199, 194, 207]))
    said = "seat 2 ends with 195 (194 here) and seat 3 ends with 206 (207 here)"
    opened = browser.post("/desk/hands", {"text": wrong})
    assert said in text(opened) and said in text(browser.get(opened.request.full_path + "&at=99"))
    assert text(browser.post("/desk/hands", {"text": f"[a]\n{wrong}[b]\n{right}"})).count("another payout") == 1


def test_a_long_hand_has_a_short_address_for_a_week(browser, later):
    sent = HAND.replace("p2 pb", f"p2 pb # {Random(1).randbytes(3000).hex()}")
    address = browser.post("/desk/hands", {"text": sent}, follow_redirects=False).location
    assert len(address) < 100 and "lowest upcard" in text(browser.get(address))
    later(days=8)
    assert "kept here for 7 days" in text(browser.get(address))


def test_a_pasted_hand_is_listed_along_with_a_files(browser):
    page = browser.post("/desk/hands", {"text": HAND, "file": (BytesIO(HAND.encode()), "night.phh")})
    assert re.findall(r"<strong>(Hand [^<]+)", page.text) == ["Hand 1", "Hand 1, pasted"]


def test_text_that_is_no_hand_gets_an_example_that_opens(browser):
    refused = browser.post("/desk/hands", {"text": "Seat 3 brought it in."})
    assert "There is no hand here" in text(refused) and "TOML" not in text(refused)
    example = html.unescape(re.search(r"<details open>.*?<pre[^>]*>(.*?)</pre>", refused.text, re.S)[1])
    assert "Seat 1 has the lowest upcard" in text(browser.post("/desk/hands", {"text": example}))

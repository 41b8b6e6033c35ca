"""My room, and a class's: said once, and followed everywhere."""

import re
from decimal import Decimal
from io import BytesIO

import pytest

from dealer_trainer.cardroom.rake import Percentage
from dealer_trainer.cardroom.room import Room
from dealer_trainer.drills.hands.awarding import CutShares
from dealer_trainer.errors import Refusal
from dealer_trainer.formats.room_files import read_room, write_room
from dealer_trainer.web.room.room_form import RoomForm
from tests.builders import OUR_ROOM
from tests.web.actors import Teacher, User, accepted
from tests.web.box.sitting import AtTable
from tests.web.client import text

TYPED = {
    "rules": "wsop-cash",
    "game": ["razz"],
    **{"stakes-0": "6/12", "ante-0": "1", "bring_in-0": "2", "games-0": ["razz"]},
    "chip-7": "2",
    "colour-7": "blue",
    "rake": "steps",
    "at": "10, 30 50",
}


def upload(user, address):
    return accepted(user.post(f"{address}/file", {"file": (BytesIO(write_room(OUR_ROOM)), "room.toml")}))


def is_in_our_room(question):
    table, room = question.situation.hand.table, OUR_ROOM
    dealt_there = table.rules == room.rules and table.game.id in room.games and table.stakes in room.stakes
    return dealt_there and question.room.chips == room.chips and question.room.rake in (None, room.rake)


def test_what_is_typed_is_shown_again_and_travels_in_the_file(app):
    ann = User(app, "Ann")
    accepted(ann.form("/room").send(**TYPED))
    page = ann.reads("/room")
    assert all(words in page for words in ("Razz", "6/12, ante 1, bring-in 2", "these sizes: 10, 30, and 50"))
    room = read_room(ann.get("/room/file").data)
    assert (room.rules.id, room.games, room.chips[1], room.stakes[0].small_bet) == (
        "wsop-cash",
        ("razz",),
        (2, "blue"),
        6,
    )
    accepted(ann.form("/room").send())
    assert read_room(ann.sign_up().get("/room/file").data) == room


def test_filling_the_last_row_brings_more_and_a_percentage_may_have_its_sign(app):
    ann = User(app, "Ann")
    page = ann.form("/room").send(**{"chip-7": "2", "chip-8": "20", "rake": "percent", "percent": "5 %", "cap": "4"})
    assert ann.form(page)["chip-10"] == "" and "5% of the pot" in text(page)


@pytest.mark.parametrize(
    ("change", "field", "said"),
    [
        ({"bring_in-0": ""}, "bring_in-0", "Give the bring-in for 6/12"),
        ({"games-0": []}, "games-0", "Tick the games"),
        ({"stakes-1": "1-5", "games-1": ["stud"], "rules": "tda"}, "rules", "Spread limit is for cash games"),
        ({"stakes-1": "1-5", "bring_in-1": "2"}, "bring_in-1", "the bring-in is the minimum bet, 1"),
        ({"stakes-1": "5-1", "games-1": ["stud"]}, "stakes-1", "a maximum above that"),
        ({"stakes-1": "1-501", "games-1": ["stud"]}, "stakes-1", "at most 500 of the smallest chip"),
        ({"games-1": ["stud"]}, "stakes-1", "Give this table’s stakes"),
        ({"currency": "<b>"}, "currency", "is not a currency sign"),
        ({"bring_in-0": "6"}, "stakes-0", "must rise from bring-in"),
        ({"ante-0": "0,5"}, "stakes-0", "Add a smaller chip"),
        ({"chip-7": "5"}, "chip-7", "The chip of 5 is listed twice"),
        ({"at": "ten"}, "at", "“ten” in Pot sizes is not an amount"),
        ({"chip-7": "2, 20"}, "chip-7", "is two amounts"),
        ({"chip-7": "2 20"}, "chip-7", "is two amounts"),
        ({"rake": "percent", "percent": "10", "step": "5", "cap": "4"}, "step", "is more than its cap"),
        ({"rake": "percent", "percent": "10"}, "cap", "Up to: give an amount above 0"),
    ],
)
def test_a_fault_is_said_at_its_field_and_nothing_typed_is_lost(app, change, field, said):
    ann = User(app, "Ann")
    refused = ann.form("/room").send(**TYPED | change)
    assert refused.status_code == 422 and said in re.search(rf'id="{field}-error".*?</strong>', refused.text, re.S)[0]
    assert (ann.form(refused)["stakes-0"], ann.form(refused)["colour-7"]) == ("6/12", "blue")
    assert "Varied" in ann.reads("/room")


# What is typed, and its reading in English and in French. None is a refusal.
LISTS = [
    ("10, 20,30", None, None),
    ("10,20, 30", None, None),
    ("10,20", None, None),
    ("10,20,30", "10 20 30", "10 20 30"),
    ("$10, $20.50 30,", "10 20.5 30", "10 20.5 30"),
    ("10 20,30", None, "10 20.3"),
    ("10; 20,5", None, "10 20.5"),
    ("50 100 150", "50 100 150", "50 100 150"),
    ("500, 1,000", "500 1000", None),
    ("100, 200,300", None, None),
    ("100,200,300", None, None),
    ("500 1 000", None, None),
    ("1 500 2 500", None, None),
    ("500 ; 1 500", "500 1500", "500 1500"),
    ("10 2.500", None, None),
]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_list_of_amounts_is_read_rightly_or_refused(app, language):
    for typed, english, french in LISTS:
        with app.test_request_context(method="POST", data=TYPED | {"at": typed}, headers={"Accept-Language": language}):
            field = RoomForm(Room()).read().at
            if expected := english if language == "en" else french:
                assert field.amounts() == [Decimal(amount) for amount in expected.split()], typed
            else:
                with pytest.raises(Refusal, match="more than one way"):
                    field.amounts()


@pytest.mark.both_databases
def test_a_downloaded_room_with_a_step_over_its_cap_opens_and_its_page_says_so(app):
    ann, stored = User(app, "Ann"), Room(rake=Percentage(Decimal(10), Decimal(5), Decimal(4)))
    assert "is more than its cap" in text(accepted(ann.upload("/room/file", write_room(stored))))
    assert read_room(ann.get("/room/file").data) == stored
    accepted(ann.form("/room").send(step="1"))
    assert "is more than its cap" not in ann.reads("/room")


@pytest.mark.slow
def test_the_box_takes_the_rake_only_in_a_room_that_has_one_and_cuts_the_whole_pot(app):
    raked, unraked = User(app, "Ann"), User(app, "Bob")
    upload(raked, "/room")
    for user in (raked, unraked):
        table = AtTable(user, user.form("/deal").send(hand_kind="all-in", game="stud8", hands="8"))
        while not any(isinstance(stretch.duty, CutShares) for stretch in table.plan.stretches):
            table = AtTable(user, table.deal().go_on())
        assert ("rake" in [question.skill.id for question in table.plan.questions]) == (user is raked)
        table.deal(until=lambda stretch: isinstance(stretch.duty, CutShares))
        assert ("no rake comes out of it" in text(table.page)) == (user is raked)


def test_practice_hands_lessons_and_the_desk_follow_it(app):
    ann = User(app, "Ann")
    upload(ann, "/room")
    mix = ann.form("/practise/mix").fill(length="20")
    asked = (
        ann.begin("/practise/mix", **mix.fields).questions + ann.begin("/deal", **ann.form("/deal").fields).questions
    )
    assert all(map(is_in_our_room, asked)) and "rake" in {question.skill.id for question in asked}
    lesson = ann.get("/learn/rake/1")
    assert (
        "The Anchor" in text(lesson) and "5% of the pot" in text(lesson) and 'is-brown" data-face="10"' in lesson.text
    )
    desk = ann.get("/desk/starts").text
    assert re.search(r'value="stud8" selected.*value="own" selected', desk, re.S)


@pytest.mark.slow
def test_a_class_has_one_room_which_its_trainees_and_new_sets_follow(app):
    teacher = Teacher(app)
    upload(teacher, f"{teacher.classroom}/room")
    ann = teacher.trainee("Ann")
    assert "5% of the pot" in ann.reads("/room") and ann.post("/room", TYPED).status_code == 403
    assert all(map(is_in_our_room, ann.begin("/practise", skill="side-pots").questions))

    final = teacher.form("/teach/sets/new").send(starter="final").request.path
    assert all(map(is_in_our_room, ann.start(teacher.assign(final, deals="own")).questions))
    copy = teacher.post("/teach/sets/upload", {"file": (BytesIO(teacher.get(f"{final}/file").data), "set.json")})
    accepted(teacher.form(copy.request.path).send(skill="rake", count="1", game="razz"))
    assert "5% of the pot" in teacher.reads(f"{copy.request.path}?page=2")


def test_a_new_set_can_be_for_any_class_or_under_another_book(app):
    teacher = Teacher(app)
    first = teacher.classroom
    upload(teacher, f"{first}/room")
    teacher.new_class("Spring")
    accepted(teacher.form(f"{teacher.classroom}/room").send(rules="tda"))
    form = teacher.form("/teach/sets/new").fill(title="Quiz")
    made = [form.send(), form.send(room=first.rpartition("/")[2]), form.send(rules="classic")]
    assert [re.search("questions · ([^·]+?) (?:Assign|·|Add)", text(one))[1][:9] for one in made] == [
        "Poker TDA",
        "The Ancho",
        "Classic c",
    ]


def test_a_rulebook_file_with_a_room_in_it_says_where_the_rest_is_used(app):
    teacher = Teacher(app)
    page = teacher.post("/teach/rulebooks/upload", {"file": (BytesIO(write_room(OUR_ROOM)), "room.toml")})
    assert "open it in a class’s room" in text(page)


@pytest.mark.parametrize(("step", "cap"), [("0.50", "3"), ("1", "2.50")])
def test_a_rake_that_the_chips_cannot_pay_is_refused(app, step, cap):
    refused = User(app).form("/room").send(rake="percent", percent="5", step=step, cap=cap)
    assert refused.status_code == 422 and "chips cannot make" in text(refused)


# What is typed, its bring-in, and the line that it gives. None is a refusal.
SIGNS = [
    ("1-5", "", "1-5 spread, no ante"),
    ("$1 – $5", "1", "$1-$5 spread, no ante"),
    ("1 to 5", "", "1-5 spread, no ante"),
    ("2 à 10 €", "", "€2-€10 spread, no ante"),
    ("1-5-10", "", "1-5 spread, 10 on the end, no ante"),
    ("1-5, 10 on the end", "", "1-5 spread, 10 on the end, no ante"),
    ("1-5 with 10 on the river", "", "1-5 spread, 10 on the end, no ante"),
    ("2-4 spread", "", "2-4 spread, no ante"),
    ("20/40", "5", "20/40, no ante, bring-in 5"),
    ("$10/$20 limit", "3", "$10/$20, no ante, bring-in $3"),
    ("10-20", "3", "10/20, no ante, bring-in 3"),
    ("1,000/2,000", "500", "1,000/2,000, no ante, bring-in 500"),
    ("1 000 / 2 000", "500", "1,000/2,000, no ante, bring-in 500"),
    *((typed, "", None) for typed in ("10-20", "20", "1-4-8-8", "5/10/20", "1k/2k", "one to five", "1e3/2e3", "٣/٦")),
]


@pytest.mark.slow
def test_stakes_are_read_as_their_sign_gives_them_or_refused(app):
    for typed, bring_in, line in SIGNS:
        ann = User(app, "Ann")
        page = ann.form("/room").send(**{"stakes-0": typed, "bring_in-0": bring_in, "games-0": ["stud"]})
        if line is None:
            assert page.status_code == 422 and 'id="stakes-0-error"' in page.text, typed
            continue
        assert f"Seven-card stud: {line}" in ann.reads("/room"), typed
        before = ann.get("/room/file").data
        accepted(ann.form("/room").send())
        assert ann.get("/room/file").data == before, typed


def test_a_rooms_games_are_those_of_its_tables(app):
    ann = User(app, "Ann")
    tables = {"stakes-0": "1-5", "games-0": ["stud"], "stakes-1": "10/20", "bring_in-1": "3", "games-1": ["hilo"]}
    accepted(ann.form("/room").send(**tables))
    assert read_room(ann.get("/room/file").data).games == ("stud", "hilo")
    accepted(ann.form("/room").send(**{"stakes-0": ""}))
    assert read_room(ann.get("/room/file").data).games == ("hilo",)


def test_an_older_room_is_saved_again_as_it_was(app):
    ann = User(app, "Ann")
    upload(ann, "/room")
    accepted(ann.form("/room").send())
    assert read_room(ann.get("/room/file").data) == OUR_ROOM

"""Another round, and the remembered mix, keep what the trainee chose and follow today's room in the rest."""

from decimal import Decimal

import pytest

from dealer_trainer.cardroom.common_stakes import CASH_STAKES
from dealer_trainer.cardroom.rake import Percentage
from dealer_trainer.cardroom.room import Room, RoomTable
from dealer_trainer.engine.rulebooks import RULEBOOKS
from dealer_trainer.school.storage.tables import Course
from tests.school_builders import course_day, plan, school
from tests.web.actors import User
from tests.web.client import text

ALL_GAMES = ["stud", "razz", "stud8"]


@pytest.fixture
def made(db):
    return school(db, names=("Zoé",), count=1)


@pytest.fixture
def zoe(app, made):
    return User(app, "Zoé").become(made.trainees[0])


@pytest.fixture
def change_room(db, made):
    def change(**parts):
        for name, value in parts.items():
            setattr(made.classroom, name, value)
        db.commit()

    return change


def tables(run):
    run.choice(1)
    return {
        (table.game.id, table.rules.id, table.stakes) for table in (one.situation.hand.table for one in run.questions)
    }


def levels(run):
    return {one.level for one in run.questions}


@pytest.mark.parametrize(
    ("address", "fields"),
    [
        ("/practise", {"skill": "bring-in"}),
        ("/practise/mix", {"skill": "bring-in", "game": ["stud", "razz"], "level": "2", "length": "10"}),
        ("/drill-trap", {"trap": "suit-order"}),
        ("/deal", {"game": ALL_GAMES, "hand_kind": "any", "way": "hand", "hands": "3"}),
        ("/sprint", {}),
        ("/", {}),
    ],
)
def test_another_round_is_dealt_in_todays_room(zoe, change_room, address, fields):
    last = zoe.practise() if address == "/" else zoe.begin(address, **fields)
    change_room(rules=RULEBOOKS["tda"], games=["razz"], money=Room(tables=(RoomTable(CASH_STAKES[5]),)))
    assert tables(zoe.begin(last.address)) == {("razz", "tda", CASH_STAKES[5])}


def test_todays_practice_goes_on_in_todays_room_and_home_offers_a_new_one(zoe, change_room):
    run = zoe.practise().answer("+")
    assert "unfinished" in zoe.reads("/")
    change_room(rules=RULEBOOKS["tda"])
    assert "unfinished" not in zoe.reads("/") and "Poker TDA Rules" in text(run.open(2))


def test_another_round_of_a_skill_is_at_todays_level_but_a_chosen_level_stays(zoe):
    tapped = zoe.begin("/practise", skill="bring-in").answer("+" * 2)
    assert (levels(tapped), levels(zoe.begin(tapped.address))) == ({1}, {2})
    chosen = zoe.drill(level="1", game="stud5", players="4")
    again = zoe.begin(zoe.begin(chosen.address).address)
    assert levels(again) == {1} and {game for game, *_ in tables(again)} == {"stud5"}
    assert {len(one.situation.hand.players) for one in again.questions} == {4}


@pytest.mark.both_databases
def test_a_trap_of_a_dropped_game_gives_way_to_its_skill(zoe, change_room):
    last = zoe.begin("/drill-trap", trap="razz-pair-missed")
    change_room(games=["stud"])
    assert {(one.skill.id, one.situation.hand.table.game.id) for one in zoe.begin(last.address).questions} == {
        ("first-to-act", "stud")
    }


@pytest.mark.both_databases
def test_a_skill_that_the_new_rulebook_lacks_is_refused_on_the_summary(zoe, change_room):
    last = zoe.begin("/drill-trap", trap="too-harsh").answer("+" * 5)
    change_room(rules=RULEBOOKS["classic"])
    page = text(zoe.post(last.address))
    assert "We have no source for this rulebook" in page and "5 of 5 right" in page


def test_a_rulebook_that_was_chosen_with_a_mix_gives_way_to_the_next(app):
    ann = User(app)
    last = ann.drill(rules="tda")
    ann.drill(rules="roberts")
    assert {book for _, book, _ in tables(ann.begin(last.address))} == {"roberts"}


def test_the_mix_follows_the_rooms_games_and_rake_unless_some_were_picked(app, zoe, change_room):
    def ticked(name):
        return zoe.form("/practise/mix", "Deal").fields[name]

    zoe.form("/practise/mix", "Deal").send(level="1", follow=False)
    assert "rake" not in ticked("skill")
    change_room(games=["stud", "stud8", "stud5"], money=Room(rake=Percentage(*map(Decimal, (10, 1, 4)))))
    assert (ticked("game"), ticked("level")) == (["stud", "stud8", "stud5"], ["1"]) and "rake" in ticked("skill")

    zoe.form("/practise/mix", "Deal").send(skill=["bring-in", "rake"], game=["stud", "stud8"], follow=False)
    assert (ticked("skill"), ticked("game")) == (["bring-in", "rake"], ["stud", "stud8"])
    change_room(games=["stud", "razz"], money=Room())
    assert (ticked("skill"), ticked("game")) == (["bring-in"], ["stud"])


def test_the_mix_is_the_persons_and_not_the_browsers(app):
    kim = User(app, "Kim").sign_up()
    kim.drill(level="1")
    assert kim.elsewhere().form("/practise/mix", "Deal")["level"] == "1"
    kim.do("/sign-out")
    assert kim.form("/practise/mix", "Deal")["level"] == "2"


def test_another_round_after_a_retry_keeps_to_the_course(db, made, zoe):
    plan(db, made, Course(title="One", days=[course_day(1, "One", ("bring-in",))]))
    retry = zoe.begin(f"/mistakes/{zoe.drill().answer('-').token}/1", how="retry")
    again = zoe.begin(retry.address).answer("+++")
    assert {one.skill.id for one in again.questions} == {"bring-in"}


@pytest.mark.both_databases
def test_another_round_after_five_more_leaves_a_game_and_book_that_the_room_has_dropped(zoe, change_room):
    missed = zoe.drill().answer("-")
    change_room(rules=RULEBOOKS["tda"], games=["razz"])
    more = zoe.begin(f"/mistakes/{missed.token}/1", how="more")
    assert {table[:2] for table in tables(zoe.begin(more.address))} == {("razz", "tda")}


def test_a_skill_with_nothing_to_ask_in_todays_room_is_not_dealt_again(zoe, change_room):
    last = zoe.begin("/practise", skill="double-bet").answer("+" * 10)
    change_room(games=["razz"])
    assert "would never change" in text(zoe.post(last.address))


def test_someone_signed_out_in_mid_drill_is_told_and_led_back(zoe):
    run = zoe.drill()
    zoe.do("/sign-out")
    page = zoe.post(f"{run.address}/1", run.choice(1), headers={"Referer": f"http://localhost{run.address}/1"})
    assert "You are not signed in" in text(page) and page.request.args["next"] == f"{run.address}/1"

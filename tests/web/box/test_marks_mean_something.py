"""A perfect dealer passes the audition, and each way of getting by without watching fails it."""

import re
from collections import Counter
from random import Random

import pytest

from dealer_trainer.cardroom.room import Room
from dealer_trainer.drills.hands.duties import Pause
from dealer_trainer.drills.hands.turn import Move
from dealer_trainer.drills.hands.whole_hand import deal_hand, surprises, surprises_in
from dealer_trainer.drills.words.names import card_name
from dealer_trainer.engine.games import GAMES
from dealer_trainer.engine.rulebooks import RULEBOOKS
from dealer_trainer.i18n import translator
from dealer_trainer.school.accounts import guests
from dealer_trainer.school.runs import marks
from dealer_trainer.school.runs.box import timeline_of
from dealer_trainer.school.runs.modes import AUDITION
from dealer_trainer.school.sets.dealing import MIX
from dealer_trainer.school.storage.tables import Item
from tests.builders import committed
from tests.dealers import by_rote, never_stops, perfect, stops_all_that_is_odd
from tests.drills.marks import slow_except
from tests.school_builders import deal_in_the_box, hands_to_deal
from tests.web.actors import User
from tests.web.box.sitting import AtTable


def audition(db, seed):
    """Three hands. Seeds go through the books, and through the games."""
    rules, games = [*RULEBOOKS.values()][seed % len(RULEBOOKS)], [*GAMES] * 2
    room = Room(rules, tuple(games[seed // 5 % 5 :][:3]))
    return hands_to_deal(db, committed(db, guests.add_guest), 3, AUDITION, seed, MIX, room)


@pytest.mark.parametrize("seed", slow_except(0, range(10)))
@pytest.mark.slow
def test_only_the_perfect_dealer_passes(db, seed):
    dealers = (perfect, never_stops, stops_all_that_is_odd, by_rote())
    results = [marks.result(db, deal_in_the_box(db, audition(db, seed), dealer)) for dealer in dealers]
    assert [result.outcome for result in results] == ["passed", "not-passed", "not-passed", "not-passed"]
    assert results[0].score.percent == 100


def markup_of(page):
    """Each tag, class and attribute on a page."""
    names = re.findall(r"<([a-z]+)|\s([a-z-]+)(?:=|>)", page.text)
    classes = " ".join(re.findall(r'class="([^"]*)"', page.text)).split()
    return {*(tag or attribute for tag, attribute in names), *classes}


@pytest.mark.slow
def test_a_dealer_who_reads_the_replies_finds_no_sign_of_an_error_and_fails(app, db):
    """They may use any markup that only errors have had, and the pause that ends a stretch in the middle of a round."""
    with_error, without = set(), set()
    for seed in range(5):
        run = audition(db, seed)
        user = User(app).become(run.person)
        page = user.get(f"/exams/{run.token}")
        while page.request.path.startswith("/box/"):
            table = AtTable(user, page)
            while not (hand := table.hand).finished:
                stretch = table.stretch
                if not hand.place.stage:
                    (with_error if stretch.error else without).update(markup_of(table.page))
                dealt = {card for player in stretch.moments[-1].hand.players for card in player.cards[:1]}
                if not stretch.moments[-1].hand.betting_over and not hand.place.stage:
                    assert not any(card_name(card, translator("en")) in names_on(table.page) for card in dealt)
                table.send(stops_at_each_pause(table.plan, hand.place))
            page = table.go_on()
        db.expire_all()
        assert marks.result(db, run).outcome == "not-passed"
    assert with_error <= without


def names_on(page):
    return re.findall(r'role="img" aria-label="([^"]+)"', page.text)


def stops_at_each_pause(plan, place):
    stretch = plan.stretches[place.stretch]
    if isinstance(stretch.duty, Pause) and not (place.stage or place.slips):
        return Move("stop", len(stretch.moments) - 1)
    return perfect(plan, place) if place.stage else never_stops(plan, place)


@pytest.mark.slow
def test_a_hand_has_about_one_error_and_as_many_oddities_and_every_kind_is_met():
    rng, errors, oddities, kinds = Random(1), Counter(), Counter(), set()
    for number, wanted in zip(range(240), surprises(rng), strict=False):
        room = Room([*RULEBOOKS.values()][number % 4], (("stud", "stud", "stud8")[number % 3],))
        plan = timeline_of(Item.of_hand(deal_hand(room, "showdown", rng, wanted)))
        errors[surprises_in(plan).errors] += 1
        oddities[surprises_in(plan).oddities] += 1
        for question in (plan.questions[stretch.watch.step] for stretch in plan.stretches if stretch.error):
            kinds |= {question.skill.id, question.topic, str(question.key).partition(":")[0]}
    assert errors == {0: 60, 1: 120, 2: 60} and oddities[0] < 66
    assert kinds >= {"turn", "size", "capped", "double-bet", "read-wager", "antes", "hole-card-up", "upcards-picked-up"}

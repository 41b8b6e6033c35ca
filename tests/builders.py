"""Short ways to write hands, questions and rounds."""

from dataclasses import replace
from itertools import islice
from random import Random
from types import SimpleNamespace

from dealer_trainer.cardroom.room import USUAL_ROOM
from dealer_trainer.drills.generator import questions
from dealer_trainer.drills.house.facts import HouseFacts
from dealer_trainer.drills.selection import Selection
from dealer_trainer.drills.snapshots import snapshot
from dealer_trainer.engine.games import GAMES
from dealer_trainer.engine.hand import Action
from dealer_trainer.engine.play import apply, common_card_due, next_street, start
from dealer_trainer.engine.rulebooks import RULEBOOKS
from dealer_trainer.engine.structures import Stakes
from dealer_trainer.engine.table import Table
from dealer_trainer.formats.cards import read_cards
from dealer_trainer.formats.quiz import WrittenQuestion
from dealer_trainer.formats.room_files import read_room
from dealer_trainer.school.accounts import guests, sign_ins
from dealer_trainer.school.runs import starting
from dealer_trainer.school.runs.modes import DRILL
from dealer_trainer.school.storage.tables import Item, new_token
from dealer_trainer.school.storage.transactions import transaction

OUR_ROOM = read_room(b"""
base = "wsop-cash"
name = "The Anchor"
games = ["stud8", "razz"]
stakes = [{ante = 1, bring_in = 2, small_bet = 6, big_bet = 12}, {ante = 0.5, bring_in = 1, small_bet = 3, big_bet = 6}]
chips = [{value = 0.5, colour = "pink"}, {value = 2, colour = "blue"}, {value = 1, colour = "grey"},
  {value = 10, colour = "brown"}, {value = 50, colour = "yellow"}]
rake = {percent = 5, step = 0.5, cap = 4}
""")
# A small room with a table of each structure, and one that has only a spread.
SMALL_ROOM = read_room(b"""
base = "roberts"
currency = "$"
stakes = [{games = ["stud"], ante = 0, min_bet = 1, max_bet = 5},
  {games = ["stud8"], ante = 1, bring_in = 2, small_bet = 6, big_bet = 12}]
""")
SPREAD_ROOM = read_room(b"""
base = "wsop-cash"
stakes = [{games = ["stud", "stud8"], ante = 0, min_bet = 1, max_bet = 5, max_on_the_end = 10}]
""")
_VERBS = {"pb": "post", "cc": "call", "f": "fold"}


def hand(game, holdings, rules="roberts", stacks=None, bets=None, common=None, stakes=None, stop=None):
    """Deal each seat its cards, as far as the longest holding goes, at 10/20 with an ante of 1.

    `bets` maps a street to its actions in turn ("pb f 10 cc"; a number is a wager); after them everyone checks or
    calls. The hand stops when the last street is dealt and its listed actions are made, or at `stop(hand)`.
    """
    cards = [read_cards(holding) for holding in holdings]
    book = RULEBOOKS[rules] if isinstance(rules, str) else rules
    now = start(Table(GAMES[game], book, stakes or Stakes(), tuple(stacks or [1000] * len(cards))))
    waiting = {street: actions.split() for street, actions in (bets or {}).items()}
    last = 7 if common else max(map(len, cards))
    while not (stop(now) if stop else now.street == last and not waiting.get(last)):
        if now.to_act:
            listed = waiting.get(now.street)
            must_post = now.street == GAMES[game].first_street and now.to_act == now.bring_in
            word = listed.pop(0) if listed else "pb" if must_post and not now.player(now.to_act).move else "cc"
            action = Action(_VERBS[word], now.to_act) if word in _VERBS else Action("wager", now.to_act, int(word))
        elif common_card_due(now):
            action = Action("common", cards=read_cards(common))
        else:
            seat = now.due[0]
            action = Action("deal", seat, cards=cards[seat - 1][now.street : next_street(now)])
        now = apply(now, action)
    return now


def showdown(game, holdings, **details):
    return hand(game, holdings, stop=lambda now: now.street == GAMES[game].last_street and not now.to_act, **details)


def selection_of(skills=(), level=2, traps=(), room=USUAL_ROOM, **of_room):
    """A selection in a room with these changes. A rulebook may be given by its id."""
    if isinstance(of_room.get("rules"), str):
        of_room["rules"] = RULEBOOKS[of_room["rules"]]
    return Selection(replace(room, **of_room), skills, level, traps)


def dealt(count, seed=1, **selection):
    return list(islice(questions(selection_of(**selection), Random(seed)), count))


def committed(db, action, *arguments, **options):
    """Run one of the school's functions as a use case."""
    with transaction(db):
        return action(db, *arguments, **options)


def drill(db, person, asked):
    """A run of these questions, each of which has its link already."""
    items = [Item(snapshots=[snapshot(one)], link=new_token()) for one in asked]
    return committed(db, starting.start, person, starting.NewRun(DRILL, items))


def guest_round(app, asked):
    """Store a round of these questions for a new guest. Returns its address, and the guest's cookie."""
    with app.extensions["sessions"]() as db:
        guest = committed(db, guests.add_guest)
        return f"/rounds/{drill(db, guest, asked).token}", cookie_for(app, guest)


def cookie_for(app, who):
    """Sign in a person, or the person of an enrolment."""
    with app.extensions["sessions"]() as db, transaction(db):
        token = sign_ins.sign_in(db, SimpleNamespace(id=getattr(who, "person_id", who.id)))
    return app.session_interface.get_signing_serializer(app).dumps({"person": token})


def form_for(question, answer):
    """The fields that a browser sends for an answer."""
    return dict(question.skill.kind.entries(answer, question.situation))


def without_exposed_cards(skill, count):
    """Level-3 questions. An incident may expose a card, but a wager to be checked never does."""
    return dealt(count, skills=(skill,), level=3, traps=("wrong-size-missed",) if skill == "irregularity" else ())


def face_up_cards(question):
    played, skill = question.situation.hand, question.skill.id
    cards = {played.common} - {None}
    for player in played.still_in:
        shows = (
            skill in ("split-pot", "winner")
            or (skill == "procedure" and played.betting_over)
            or (skill == "read-hand" and player.seat == question.situation.facts.seat)
        )
        if skill == "read-hand" and not shows:
            continue
        cards |= {*player.cards[slice(None) if shows else played.table.game.upcards]}
    return cards


WRITTEN = WrittenQuestion("What is the least buy-in?", ("10", "20", "50"), (1,), "Twenty bets.", "Manual 3", "Buy-ins")


def house_facts(**changes):
    return HouseFacts.of(replace(WRITTEN, **changes))

"""Dealing a day's hands for the box, within what has been taught. A new control is first met Guided."""

from itertools import cycle, islice
from random import Random

from ...cardroom.room import Room
from ...drills.hands.whole_hand import Surprises, WholeHand, deal_hand, surprises
from ...drills.selection import Selection
from ...drills.skills import SKILLS, TRAPS
from ...drills.trap import ALL_INS
from ...engine import GAMES
from ...lessons.examples import marked_as_taught
from ...lessons.taught import Taught
from ..runs.box import Experience
from ..runs.modes import AUDITION, GUIDED, WHOLE_HAND
from ..runs.starting import NewRun, deal_hands
from ..sets.dealing import MIX, TRIES
from ..storage.tables import Item, RunSettings
from .on_offer import needed_in
from .readiness import BOX, Evidence


def needs_guiding(taught: Taught, done: Experience, room: Room) -> bool:
    """Whether their next hand would use a control that they have never been shown."""
    return not done.dealt_a_hand or _is_new_to_side_pots(taught, done, room) or _is_new_to_errors(taught, done)


def deal_audition(room: Room, taught: Taught, count: int, rng: Random) -> NewRun:
    settings = RunSettings(Selection(room.with_games(*_games_taught(room, taught))), MIX, planned=True)
    return deal_hands(AUDITION, settings, count, rng)


def deal_practice(evidence: Evidence, taught: Taught, done: Experience, count: int, rng: Random) -> NewRun:
    room = evidence.room
    games = _by_need(_games_taught(room, taught), evidence)
    settings = RunSettings(Selection(room.with_games(*games)), MIX, planned=True)
    if needs_guiding(taught, done, room):
        kind = "all-in" if done.dealt_a_hand and _is_new_to_side_pots(taught, done, room) else "showdown"
        wanted = Surprises(errors=int(_is_new_to_errors(taught, done)))
        hand = _hand_within(room.with_games(games[0]), kind, wanted, taught, rng)
        return NewRun(GUIDED, [Item.of_hand(hand)], settings)
    kinds = ("showdown", "all-in" if done.met_a_side_pot and room.seats(3) else "showdown", "any")
    hands = [
        _hand_within(room.with_games(game), kind, wanted if taught.covers_errors else Surprises(), taught, rng)
        for game, kind, wanted in islice(zip(cycle(games), cycle(kinds), surprises(rng)), count)
    ]
    # A hand that asks for a skill before its lesson is Guided, and so counts for nothing against them.
    is_fair = all((step.skill.id, step.room.game.id) in taught.skills for hand in hands for step in hand.steps)
    return NewRun(WHOLE_HAND if is_fair else GUIDED, [Item.of_hand(hand) for hand in hands], settings)


def _is_new_to_side_pots(taught: Taught, done: Experience, room: Room) -> bool:
    """Whether they are yet to deal one, and know all that an all-in changes: in stud, that is more than the pots."""
    needed = (trap for traps in needed_in(room, _games_taught(room, taught)[0]).values() for trap in traps)
    knows_all_ins = all(trap in taught.traps for trap in needed if TRAPS[trap].involves == ALL_INS)
    return ALL_INS in taught.known and knows_all_ins and room.seats(3) and not done.met_a_side_pot


def _is_new_to_errors(taught: Taught, done: Experience) -> bool:
    return taught.covers_errors and not done.met_an_error


def _games_taught(room: Room, taught: Taught) -> tuple[str, ...]:
    """The room's games in which every skill so far can be asked; or else the game that lessons start with."""
    skills = {skill for skill, _game in taught.skills if skill in SKILLS}
    games = tuple(game for game in room.games if skills and all((skill, game) in taught.skills for skill in skills))
    return games or tuple(GAMES)[:1]


def _by_need(games: tuple[str, ...], evidence: Evidence) -> list[str]:
    """The games in which they have met the fewest errors come first, and of those the one learned last."""
    return sorted(games, key=lambda game: (len(evidence.answers_in(BOX, game)), -games.index(game)))


def _hand_within(room: Room, kind: str, wanted: Surprises, taught: Taught, rng: Random) -> WholeHand:
    """A hand with nothing untaught in it, or else the one with the least."""
    tried = []
    for _ in range(TRIES):
        hand = marked_as_taught(deal_hand(room, kind, rng, wanted, taught.allows), taught.allows)
        if not (untaught := sum(not taught.allows(step) for step in hand.steps)):
            return hand
        tried.append((untaught, hand))
    return min(tried, key=lambda pair: pair[0])[1]

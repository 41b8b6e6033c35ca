"""Dealing a set's questions: new ones, ready-made sets, those on some lessons, and fresh ones like those it has."""

from contextlib import suppress
from dataclasses import replace
from itertools import cycle, islice
from random import Random

from ...cardroom.room import Room
from ...drills.generator import equivalent, questions
from ...drills.hands.timeline import timeline
from ...drills.hands.whole_hand import WholeHand, after_the_antes, anywhere, deal_hand, surprises, surprises_in
from ...drills.question import Question
from ...drills.selection import Selection, never_changes, plans
from ...drills.skills import SKILLS
from ...drills.words.names import GAME_NAMES
from ...engine import GAMES
from ...errors import Marked, Refusal
from ...i18n import N_
from ...lessons.taught import Taught, taught_in
from ..storage.tables import Entry, Item

MIX = "mix"
# So that any three hands meet a showdown and a side pot.
_MIXED_KINDS = ("showdown", "all-in", "any", "short-deck", "showdown")
# Deals in which to find one with nothing untaught in it.
TRIES = 12
FINAL = "final"
AUDITION = "audition"
STARTERS = {**GAME_NAMES, FINAL: N_("Mixed final"), AUDITION: N_("Audition")}
# The share of questions that are dealt for a trap. The rest are dealt freely, so that no answer is worth guessing.
FOR_A_TRAP = 0.6


def section(selection: Selection, count: int, rng: Random) -> list[Entry]:
    return [Entry(item=Item.of(question)) for question in islice(questions(selection, rng), count)]


def hands(room: Room, hand_kind: str, count: int, rng: Random) -> list[Entry]:
    return [Entry(item=item) for item in whole_hands(room, hand_kind, count, rng)]


def whole_hands(room: Room, hand_kind: str, count: int, rng: Random, cards_out: bool = False) -> list[Item]:
    """Deal hands of one kind, or a `MIX` of kinds, the games taking turns. The first may open with its `cards_out`."""
    rooms = room.by_game
    if hand_kind == "short-deck":
        # Five-card stud never runs short, so it is passed over if another game was chosen too.
        rooms = [one for one in rooms if one.game.last_street == 7] or rooms
    kinds = _MIXED_KINDS if hand_kind == MIX else (hand_kind,)
    dealt: list[WholeHand] = []
    for one_game, kind, wanted in islice(zip(cycle(rooms), cycle(kinds), surprises(rng)), count):
        allows = after_the_antes if cards_out and not dealt else anywhere
        try:
            dealt.append(deal_hand(one_game, kind, rng, wanted, allows))
        except Refusal:
            if hand_kind != MIX:
                raise
            dealt.append(deal_hand(one_game, "showdown", rng, wanted, allows))
    return [Item.of_hand(whole) for whole in dealt]


def replacement(item: Item, room: Room, lessons: tuple[str, ...], rng: Random) -> Item:
    """Deal an item like this one under the room's rulebook, or the nearest that a changed rulebook allows."""
    try:
        return _like(item, room, lessons, rng)
    except Refusal:
        if item.whole or item.rules == room.rules:
            raise
    asked = item.question()
    same_game = Selection(room.with_games(*asked.room.games), level=asked.level)
    with suppress(Refusal):
        return section(replace(same_game, skills=(asked.skill.id,)), 1, rng)[0].item
    return section(same_game, 1, rng)[0].item


def other_deal(item: Item, room: Room, lessons: tuple[str, ...], rng: Random) -> Item:
    """Deal an item's equivalent for another trainee or paper version, under the item's own rulebook."""
    with suppress(Refusal):
        return _like(item, room.under(item.rules), lessons, rng)
    # An item from before the set's table was changed may not fit the new one.
    with suppress(Refusal):
        return _like(item, item.question().room, (), rng)
    return item


def _like(item: Item, room: Room, lessons: tuple[str, ...], rng: Random) -> Item:
    if facts := item.house_facts:
        return Item.of_house(facts.shuffled(rng), item.house_question_id)
    asked = item.question()
    room = room.with_games(*asked.room.games)
    if item.whole:
        return Item.of_hand(deal_hand(room, item.hand_kind, rng, surprises_in(timeline(item.hand, item.questions))))
    taught = taught_in(lessons, room)
    for _ in range(TRIES if taught.allows(asked) else 1):
        if taught.allows(again := equivalent(asked, rng, room)):
            break
    return Item.of(again)


def starter(name: str, room: Room, rng: Random, size: int | None = None) -> list[Entry]:
    """Deal a ready-made set. A game's or a skill's climbs through the levels; the final is mostly level 3.

    Another `size` keeps those shares. The audition is always three hands.
    """
    if name == AUDITION:
        return hands(room, MIX, 3, rng)
    if name in GAMES and room.open_tables and not any(table.spreads(name) for table in room.open_tables):
        message = N_("That room has no table for %(game)s. Add one to the room, or give this set its own stakes.")
        raise Refusal(message, game=Marked(GAME_NAMES[name])).about("starter")
    counts = {2: 10, 3: 20} if name == FINAL else {1: 5, 2: 5, 3: 10}
    selection = Selection(room.with_games(name) if name in GAMES else room, (name,) if name in SKILLS else ())
    if size:
        easier = {level: count * size // sum(counts.values()) for level, count in counts.items() if level < 3}
        counts = easier | {3: size - sum(easier.values())}
    return [entry for level, count in counts.items() for entry in section(replace(selection, level=level), count, rng)]


def deal_on_lessons(
    room: Room, so_far: tuple[str, ...], focus: tuple[str, ...], count: int, rng: Random
) -> list[Entry]:
    """Deal on the `focus` lessons, within all that the lessons `so_far` teach. The skills take turns.

    Where those teach nothing that can be asked, it deals on all the lessons so far, and failing that on anything.
    """
    taught = taught_in(so_far, room)
    dealt: list[Question] = []
    for lessons in (focus, so_far):
        by_skill = _ways_to_ask(taught_in(lessons, room), room)
        while by_skill and len(dealt) < count:
            for skill in rng.sample(list(by_skill), len(by_skill))[: count - len(dealt)]:
                if question := _one_of(by_skill[skill], taught, rng):
                    dealt.append(question)
                else:
                    del by_skill[skill]
    rest = section(Selection(room), count - len(dealt), rng) if len(dealt) < count else []
    return [Entry(item=Item.of(question)) for question in dealt] + rest


def _ways_to_ask(focus: Taught, room: Room) -> dict[str, list[Selection]]:
    """For each skill, a free selection and then one for each trap. The room's games are preferred."""
    games = focus.games_in(room.games) or (() if room.keeps_to_its_games else tuple(GAMES))
    ways = {}
    for skill in SKILLS.values():
        if (its_games := focus.games_for(skill.id, games)) and skill.is_in_mixes(room):
            free = Selection(room.with_games(*its_games), (skill.id,))
            with suppress(Refusal):
                if not never_changes(plans(free)[skill]):
                    traps = [trap for trap in skill.traps if trap.id in focus.traps and not trap.basic]
                    ways[skill.id] = [free, *(replace(free, traps=(trap.id,), level=3) for trap in traps)]
    return ways


def _one_of(ways: list[Selection], taught: Taught, rng: Random) -> Question | None:
    """Deal in one of these ways. A trap that gives nothing is dropped from them."""
    while ways[1:] and rng.random() < FOR_A_TRAP:
        if question := one_within(way := rng.choice(ways[1:]), taught, rng):
            return question
        ways.remove(way)
    return one_within(ways[0], taught, rng) or one_within(replace(ways[0], level=1), taught, rng)


def one_within(selection: Selection, taught: Taught, rng: Random) -> Question | None:
    """Deal a question with nothing untaught in it, if a few tries give one."""
    with suppress(Refusal):
        return next(filter(taught.allows, islice(questions(selection, rng), TRIES)), None)
    return None

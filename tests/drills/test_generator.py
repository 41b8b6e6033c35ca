import re
from collections import Counter
from itertools import islice, product
from math import factorial
from statistics import fmean

import pytest

from dealer_trainer.drills.answers.choice import DealerAction
from dealer_trainer.drills.answers.wager import CallAndRaise
from dealer_trainer.drills.selection import better_mix, plans
from dealer_trainer.drills.skills import SKILLS, TRAPS
from dealer_trainer.drills.skills.procedure.point import Order
from dealer_trainer.drills.snapshots import from_snapshot, snapshot
from dealer_trainer.drills.words.errors import explain_error
from dealer_trainer.engine import betting
from dealer_trainer.engine.games import GAMES
from dealer_trainer.engine.play import apply, start
from dealer_trainer.engine.rulebooks import RULEBOOKS
from dealer_trainer.engine.structures import SpreadLimit
from dealer_trainer.errors import Refusal
from dealer_trainer.i18n import LANGUAGES, translator
from dealer_trainer.school.sets.follow_ups import can_be_dealt
from tests.builders import SPREAD_ROOM, dealt, selection_of
from tests.drills.marks import slow_except

ALL_GAMES = tuple(GAMES)
BOOKS = slow_except("roberts", RULEBOOKS)
LEVELS = slow_except(2, (1, 2, 3))


def situational(question):
    return [trap for trap in question.traps if not TRAPS[trap].basic]


def shares(values):
    counts = Counter(values)
    return {value: count / counts.total() for value, count in counts.items()}


@pytest.mark.parametrize("most", slow_except(3, (3, None)))
@pytest.mark.parametrize("trap", TRAPS)
def test_the_generator_reaches_a_trap_wherever_it_is_offered(trap, most):
    tables = product(RULEBOOKS.values(), GAMES, (1, 2, 3))
    wishes = ({"games": (game,), "rules": rules, "level": level, "traps": (trap,)} for rules, game, level in tables)
    if TRAPS[trap].structure is SpreadLimit:
        wishes = (wish | {"room": SPREAD_ROOM} for wish in wishes)
    offered = list(islice((wish for wish in wishes if can_be_dealt(selection_of(**wish))), most))
    assert offered
    for wish in offered:
        assert all(trap in question.traps for question in dealt(1, **wish))


@pytest.mark.parametrize("rules", BOOKS)
@pytest.mark.slow
def test_levels_count_the_situational_traps(rules):
    with_trap = {
        level: [bool(situational(question)) for question in dealt(200, games=ALL_GAMES, rules=rules, level=level)]
        for level in (1, 2, 3)
    }
    assert not any(with_trap[1])
    assert 0.3 < sum(with_trap[2]) / 200 < 0.7
    assert all(with_trap[3])


@pytest.mark.parametrize("skill", slow_except("double-bet", SKILLS))
def test_level_3_is_balanced_and_meets_every_trap(skill):
    asked = dealt(400, skills=(skill,), level=3)
    offered = {plan.trap.id for plan in plans(selection_of((skill,), level=3))[SKILLS[skill]]}
    met = Counter(trap for question in asked for trap in question.traps)
    assert all(met[trap] >= 15 for trap in offered), met
    if skill == "double-bet":
        assert 0.35 <= shares(question.key for question in asked)[True] <= 0.65
    elif skill == "shared-river":
        assert sorted(shares(question.key for question in asked).values())[-3] >= 0.15
    elif SKILLS[skill].kind.id == "seat":
        assert max(shares(question.key for question in asked).values()) <= 0.35
    elif skill == "split-pot":
        awards = [question.situation.awards for question in asked]
        assert sum(len(pots) > 1 for pots in awards) >= 80
        assert sum(any(len(part.winners) > 1 for pot in pots for part in pot.shares) for pots in awards) >= 80
        assert sum(any(map(has_odd_chip, pots)) for pots in awards) >= 80


def has_odd_chip(award):
    return any(part.odd_chips for part in award.shares) or (len(award.shares) == 2 and award.pot.amount % 2)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("skill", "most"), [("bring-in", 0.3), ("first-to-act", 0.3), ("double-bet", 0.62), ("shared-river", 0.45)]
)
def test_guessing_does_not_pay_in_stud_alone(skill, most, level):
    assert max(shares(q.key for q in dealt(200, skills=(skill,), games=("stud",), level=level)).values()) < most


@pytest.mark.parametrize("rules", BOOKS)
def test_questions_are_settled_legal_and_survive_storage(rules):
    for question in dealt(150, games=ALL_GAMES, rules=rules, level=None):
        hand = question.situation.hand
        assert question.skill.unsettled(question.situation) is None
        assert from_snapshot(snapshot(question)) == question
        now = start(hand.table)
        for action in hand.actions:
            assert action.verb != "fold" or betting.to_call(now, now.player(action.seat)) > 0
            now = apply(now, action)
        assert now == hand


@pytest.mark.parametrize("rules", ["roberts", "classic", "tda"])
def test_the_double_bet_is_asked_of_a_seat_that_could_make_it(rules):
    for question in dealt(200, skills=("double-bet",), rules=rules, level=None):
        hand = question.situation.hand
        player, big = hand.player(hand.to_act), hand.round.base + hand.table.stakes.big_bet
        assert (hand.street, hand.round.capped, hand.round.unit) == (4, False, hand.table.stakes.small_bet)
        assert player.stack + player.bet >= big
        assert question.key == (big in betting.wager_totals(hand, player))


def test_tables_vary():
    tables = [question.situation.hand.table for question in dealt(200)]
    assert len({table.stakes for table in tables}) >= 10
    assert len({len(table.stacks) for table in tables}) >= 5


def test_a_fixed_answer_is_a_rare_check_and_has_a_better_mix():
    assert 0 < shares(question.skill.id for question in dealt(400, rules="tda"))["double-bet"] < 0.07
    assert better_mix(selection_of(("double-bet",), rules=RULEBOOKS["tda"])).room.rules.id == "roberts"
    assert better_mix(selection_of(("double-bet",), games=("razz",))).room.games == ("stud", "razz")
    assert better_mix(selection_of(("double-bet",))) is None


@pytest.mark.parametrize(
    ("selection", "reason"),
    [
        ({"skills": ("shared-river",), "games": ("stud5",)}, "Five-card stud never runs short"),
        ({"skills": ("shared-river",), "players": 6}, "fewer than seven players"),
        ({"traps": ("quarter-missed",), "games": ("razz",)}, "It needs Stud eight-or-better or Stud high-low regular"),
        ({"traps": ("suit-order",), "level": 1}, "Level 1 has no situational trap"),
        ({"traps": ("anyone-may",)}, "cannot arise under this rulebook"),
        ({"traps": ("suit-order",), "skills": ("split-pot",)}, "belongs to the skill “Bring-in”"),
        ({"traps": ("nope",)}, "“nope” is not a trap"),
    ],
)
def test_an_impossible_selection_is_refused_with_its_reason(selection, reason):
    with pytest.raises(Refusal) as refused:
        plans(selection_of(**selection))
    assert reason in explain_error(refused.value, translator("en"))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("rules", ["roberts", "classic"])
def test_bet_or_raise_in_the_prompt_does_not_give_the_double_bet_away(rules, level):
    asked = dealt(300, skills=("double-bet",), games=("stud",), rules=rules, level=level)
    assert 0.38 < sum(question.key == bool(question.situation.hand.round.base) for question in asked) / 300 < 0.62


def blind_guesses(question, _):
    """For each way of choosing that never looks at the table, its chance of being right here.

    Labels within three letters of each other look equally long.
    """
    kind, situation = question.skill.kind, question.situation
    choices = kind.choices(situation)
    labels = [kind.describe(choice, situation, _) for choice in choices]
    lengths, openings = list(map(len, labels)), [re.search(r"\w+", label)[0] for label in labels]
    ways = {
        "longest": (lengths, 3),
        "shortest": ([-length for length in lengths], 3),
        "nearest the mean length": ([-abs(length - fmean(lengths)) for length in lengths], 3),
        "most alike the others": (list(map(openings.count, openings)), 0),
        "least alike the others": ([-openings.count(word) for word in openings], 0),
        **{f"place {place + 1}": ([at == place for at in range(len(choices))], 0) for place in range(4)},
    }
    picked = {
        name: [choice for choice, score in zip(choices, scores, strict=True) if score >= max(scores) - slack]
        for name, (scores, slack) in ways.items()
    }
    return {name: (question.key in some) / len(some) for name, some in picked.items()} | {"chance": 1 / len(choices)}


@pytest.mark.parametrize("rules", slow_except("roberts", ("roberts", "wsop-cash", "wsop-tournament", "tda")))
@pytest.mark.parametrize("level", slow_except(3, (1, 2, 3)))
@pytest.mark.parametrize("skill", ["read-wager", "procedure"])
def test_guessing_by_place_length_or_likeness_does_no_better_than_chance(skill, level, rules):
    asked = dealt(400, skills=(skill,), level=level, rules=rules)
    picking = [one for one in asked if one.skill.kind.template(one.situation) == "choice"]
    for language in LANGUAGES:
        tried = [blind_guesses(one, translator(language)) for one in picking]
        rates = {name: fmean(one[name] for one in tried) for name in tried[0]}
        # Three standard errors of so many guesses.
        assert max(rates.values()) < rates["chance"] + 3 * (3 / 16 / len(picking)) ** 0.5, (language, rates)


def test_steps_to_put_in_order_are_shown_in_order_no_more_than_by_chance():
    asked = [one for one in dealt(400, skills=("procedure",), level=1) if isinstance(one.key, Order)]
    by_chance = sum(1 / factorial(len(one.key.steps)) for one in asked)
    assert sum(one.key.steps == one.situation.facts.choices for one in asked) < by_chance + 3 * by_chance**0.5


@pytest.mark.parametrize("level", LEVELS)
def test_taking_the_cap_every_time_does_not_pay(level):
    asked = dealt(200, skills=("rake",), level=level)
    assert sum(one.key == one.situation.facts.schedule.cap for one in asked) < 100
    assert max(shares(one.key for one in asked).values()) < 0.4


def guesses(question):
    """The answers that a trainee could give without reading the table, and whether each is right here."""
    key, hand = question.key, question.situation.hand
    if question.skill.id == "next-bet":
        stakes, price = hand.table.stakes, hand.round.price
        totals = {"none": [], "small": [price + stakes.small_bet], "big": [price + stakes.big_bet]}
        return [name for name, raise_to in totals.items() if key == CallAndRaise(price, tuple(raise_to))]
    if question.skill.id == "read-hand":
        cards, read = hand.showdown_cards(question.situation.facts.seat), key.high or key.low
        return [(read.name, tuple(card in read.cards for card in cards))]
    if question.skill.id == "winner":
        seats = [player.seat for player in hand.still_in]
        return [tuple(tuple(map(seats.index, side)) for side in (key.high, key.low))]
    if question.skill.id == "side-pots":
        return [key]
    return [key.verb if isinstance(key, DealerAction) else key, question.situation.facts.choices.index(key)]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("skill", "most"),
    [("next-bet", 0.5), ("read-hand", 0.15), ("winner", 0.5), ("side-pots", 0.05), ("irregularity", 0.5)],
)
@pytest.mark.slow
def test_guessing_does_not_pay_in_the_other_skills(skill, most, level):
    right = Counter(guess for q in dealt(200, skills=(skill,), games=("stud",), level=level) for guess in guesses(q))
    assert max(right.values()) / 200 < most, right.most_common(3)

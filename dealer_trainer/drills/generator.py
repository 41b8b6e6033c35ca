"""Dealing questions: choose a plan fairly, build toward it, and check what was built."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from random import Random

from ..cardroom.room import Room
from ..engine import BettingStructure
from ..errors import Marked, Refusal
from ..i18n import N_
from .dealing.deck import DeadEnd
from .question import Question, ask
from .selection import Selection, never_changes, plans
from .skill import Skill
from .skills import TRAPS
from .trap import Plan, Trap

MOST_DEALS = 300
POT_TRIES = 12
# A skill whose answer never changes sits out this share of its turns in a mixed round.
RARE_CHECK = 0.85
# How much likelier a game is when the answer can go either way in it.
OPEN_GAME_WEIGHT = 4


def questions(selection: Selection, rng: Random) -> Iterator[Question]:
    """Deal questions without end. Skills take turns in shuffled order, so that a short round meets them all."""
    by_skill = {skill: list(ways) for skill, ways in plans(selection).items()}
    fixed = [skill for skill, ways in by_skill.items() if never_changes(ways)]
    rare = fixed if len(fixed) < len(by_skill) else []
    while True:
        for skill in rng.sample(list(by_skill), len(by_skill)):
            if skill not in rare or rng.random() > RARE_CHECK:
                try:
                    yield _deal_any(skill, by_skill[skill], rng)
                except Refusal:
                    # A room's stakes can leave one skill nothing to ask, which must not stop a mix.
                    del by_skill[skill]
                    if not by_skill:
                        raise


def equivalent(question: Question, rng: Random, room: Room) -> Question:
    """A fresh deal with the same skill, level and trap."""
    skill = question.skill
    trap = TRAPS.get(question.aim or "")
    if skill.structures and question.hand:
        room = _at_the_same_structure(room, question.hand.table.stakes, skill, trap)
    outcomes = skill.outcomes(room, question.level, trap)
    if skill.refusal(room) or (trap and not trap.arises(room)) or not outcomes:
        raise _cannot_deal(skill)
    plan = Plan(room, question.level, trap, rng.choice(outcomes))
    # Each pot is more work against the clock, so a few tries go to matching their number.
    for _ in range(POT_TRIES):
        again = deal(skill, plan, rng)
        if again.pot_count == question.pot_count:
            break
    return again


def _at_the_same_structure(room: Room, stakes: BettingStructure, skill: Skill, trap: Trap | None) -> Room:
    """A room's tables of the same structure as these stakes; if it has none, its others, where they will do."""
    structures = [trap.structure] if trap and trap.structure else [type(stakes), *skill.structures]
    if there := next(filter(None, map(room.at, structures)), None):
        return there
    raise _cannot_deal(skill)


def deal(skill: Skill, plan: Plan, rng: Random) -> Question:
    """Deal one question that meets the plan.

    The search is bounded: nearly every deal succeeds, because it is stacked.
    """
    if plan.trap and plan.trap.structure:
        plan = replace(plan, room=plan.room.at(plan.trap.structure) or plan.room)
    for _ in range(MOST_DEALS):
        try:
            for situation in skill.deal(_plan_to_build(skill, plan, rng), rng):
                if skill.unsettled(situation):
                    continue
                question = ask(skill, situation, plan.level, plan.trap_id, plan.room)
                if _meets_plan(question, plan):
                    return question
        except DeadEnd:
            continue
    raise _cannot_deal(skill)


def _deal_any(skill: Skill, ways: list[Plan], rng: Random) -> Question:
    """Deal a question to one of these plans.

    Odd stakes or house rules can rule out a plan in ways that only dealing shows. It is then dropped from `ways`.
    """
    while True:
        plan = _draw_plan(ways, rng)
        try:
            return deal(skill, plan, rng)
        except Refusal:
            if len(ways) == 1:
                raise
            ways.remove(plan)


def _cannot_deal(skill: Skill) -> Refusal:
    return Refusal(
        N_("No “%(skill)s” question of that kind can be dealt at this table size and these stakes."),
        skill=Marked(skill.name),
    )


def _draw_plan(ways: list[Plan], rng: Random) -> Plan:
    """Draw a plan. The answer is drawn before the trap and the game, so that no answer is worth guessing."""
    games = [game for game, _ in {(plan.room.game.id, plan.outcome) for plan in ways}]
    for feature in _FEATURES:
        chosen = rng.choice(list(dict.fromkeys(map(feature, ways))))
        ways = [plan for plan in ways if feature(plan) == chosen]
    return rng.choices(ways, [OPEN_GAME_WEIGHT if games.count(plan.room.game.id) > 1 else 1 for plan in ways])[0]


_FEATURES: tuple[Callable[[Plan], Hashable], ...] = (
    lambda plan: plan.level,
    lambda plan: plan.outcome,
    lambda plan: plan.trap is None,
    lambda plan: plan.trap_id,
)


def _plan_to_build(skill: Skill, plan: Plan, rng: Random) -> Plan:
    """The plan to build toward.

    Level 3 with a basic trap needs a situational one too: build toward that, and the basic one comes along.
    """
    if plan.level < 3 or not (plan.trap and plan.trap.basic):
        return plan
    room = plan.room
    traps = [
        trap
        for trap in skill.traps
        if not trap.basic and trap.arises(room) and plan.outcome in skill.outcomes(room, 3, trap)
    ]
    if not traps:
        raise DeadEnd
    return replace(plan, trap=rng.choice(traps))


def _meets_plan(question: Question, plan: Plan) -> bool:
    situational = not question.skill.is_plain(question.traps)
    if plan.outcome is not None and question.key != plan.outcome:
        return False
    if plan.trap is None:
        return not situational
    return plan.trap.id in question.traps and {1: not situational, 2: True, 3: situational}[plan.level]

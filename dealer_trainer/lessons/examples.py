"""Dealing a step's example or question: by the engine, under the trainee's book, and within what has been taught."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from random import Random
from typing import cast

from ..cardroom.common_stakes import CASH_STAKES
from ..cardroom.room import Room
from ..drills.generator import deal
from ..drills.incidents import INCIDENTS
from ..drills.question import Question
from ..drills.skill import Plan, Skill, Trap
from ..drills.skills import SKILLS, TRAPS
from ..drills.whole_hand import deal_hand
from ..engine.cards import ACE
from ..engine.hand import Hand
from ..engine.opening import best_board
from ..engine.ranking import high_value, low_value, qualifies
from ..engine.showdown import Award
from ..engine.table import Stakes
from ..errors import Refusal
from ..i18n import N_
from .path import Lesson, Step
from .taught import Taught, taught_up_to
from .warm_ups import WARM_UPS

MOST_TRIES = 1500
# After this many that fit a step but go beyond what has been taught, house rules must be the cause, and one will do.
MOST_UNTAUGHT = 200
CANNOT_DEAL = N_("This step cannot be dealt under your rulebook.")


def _hand(question: Question) -> Hand:
    return question.situation.hand


def _award(question: Question) -> Award:
    return question.situation.awards[0]


def _key_has_a_twin(question: Question) -> bool:
    ranks = {player.seat: _hand(question).own_cards(player.seat)[0].rank for player in _hand(question).players}
    return list(ranks.values()).count(ranks[cast(int, question.key)]) > 1


def _kinds(question: Question) -> int:
    return len({high_value(_hand(question).own_cards(player.seat)).category for player in _hand(question).players})


def _has_unpaired_ace(question: Question) -> bool:
    boards = [[card.rank for card in _hand(question).board(player.seat)] for player in _hand(question).still_in]
    return any(ACE in ranks and len(set(ranks)) == len(ranks) for ranks in boards)


# What a step's `spot` may ask of its deal.
SPOTS: Mapping[str, Callable[[Question], object]] = {
    "equal-ranks": _key_has_a_twin,
    "different-ranks": lambda question: not _key_has_a_twin(question),
    "different-kinds": lambda question: _kinds(question) == len(_hand(question).players),
    "no-wheel": lambda question: low_value(_hand(question).own_cards(question.situation.facts.seat)).ranks[0] > 5,
    "no-bet-yet": lambda question: not _hand(question).round.price,
    "one-bet": lambda question: _hand(question).round.full_wagers == 1 and "own-bet-forgotten" not in question.traps,
    "opened-for-the-bet": lambda question: (
        _hand(question).street == 3
        and [action.verb for action in _hand(question).actions if action.verb != "deal"] == ["wager"]
    ),
    "over-a-bet": lambda question: _hand(question).round.base,
    "no-whole-bet-yet": lambda question: not _hand(question).round.base,
    "after-third-street": lambda question: _hand(question).street > 3,
    "big-bet-round": lambda question: _hand(question).street > 4,
    "no-tied-boards": lambda question: len(best_board(_hand(question)).tied) == 1,
    "ace-on-a-board": _has_unpaired_ace,
    "yes": lambda question: question.key is True,
    "normal": lambda question: question.key == "normal",
    "reshuffle": lambda question: question.key == "reshuffle",
    "common": lambda question: question.key == "common",
    "counted": lambda question: question.situation.facts.stub is not None,
    "nobody-folded": lambda question: len(_hand(question).still_in) == len(_hand(question).players),
    "even": lambda question: not _has_odd_chip(_award(question)),
    "halved": lambda question: len(_award(question).shares) == 2,
    "one-winner": lambda question: len(_award(question).high) == 1,
    "one-all-in": lambda question: sum(player.all_in for player in _hand(question).players) == 1,
    "one-pot": lambda question: len(question.situation.awards) == 1,
    "one-side-pot": lambda question: len(question.situation.awards) == 2,
    "no-low": lambda question: not _award(question).low,
    "no-low-of-eight": lambda question: not qualifies(min(question.situation.readings["low"].values()), 8),
    "scoop": lambda question: _award(question).low == _award(question).high and len(_award(question).high) == 1,
    "short-bet": lambda question: (
        not _hand(question).round.price and 0 < sum(question.situation.facts.chips) < _hand(question).round.unit
    ),
    "wager": lambda question: question.situation.facts.incident not in INCIDENTS,
    "incident": lambda question: question.situation.facts.incident in INCIDENTS,
}


def _has_odd_chip(award: Award) -> bool:
    return any(part.odd_chips for part in award.shares) or len({part.amount for part in award.shares}) > 1


@lru_cache(maxsize=512)
def question_for(lesson: Lesson, step: Step, room: Room, seed: int) -> Question:
    """Deal a step's question. The same seed gives the same one, so a page can be loaded again and its answer graded."""
    for tried in _rooms(lesson, step, step.dealt_in(room)):
        if not step.trap or TRAPS[step.trap].arises(tried):
            with suppress(Refusal):
                return _question_in(tried, lesson, step, seed, taught_up_to(lesson, step, room.rules))
    raise Refusal(CANNOT_DEAL)


def _rooms(lesson: Lesson, step: Step, room: Room) -> Iterator[Room]:
    """The tables at which to try a step, in order."""
    # Lessons keep to one table, whose figures those on betting give. A check has to be read off the felt.
    stakes = Stakes() if step.skill == "next-bet" else room.playable([Stakes()])[0]
    if step.trap or not step.any_stakes:
        yield room if lesson.kind == "check" or step.any_stakes else replace(room, only_stakes=stakes)
    if step.any_stakes:
        yield replace(room, stakes=())
    if step.skill == "read-wager":
        # Its point may need a chip that is larger than the bet. Only a room with one chip has none for a small bet.
        yield replace(room, stakes=tuple(replace(one, chip=room.chips[0].value) for one in CASH_STAKES[:3]))
        yield step.dealt_in(Room(room.rules))


def _question_in(room: Room, lesson: Lesson, step: Step, seed: int, taught: Taught) -> Question:
    rng = Random(f"{lesson.id} {step.number} {seed}")
    skill = SKILLS.get(step.skill) or cast(Skill, WARM_UPS[step.skill](step.hands))
    plans, untaught = _plans(step, skill, room, taught), 0
    for _ in range(MOST_TRIES):
        if not plans:
            break
        try:
            question = deal(skill, plan := rng.choice(plans), rng)
        except Refusal:
            # Under some house rules a basic trap never comes alone.
            plans.remove(plan)
            plans += [replace(plan, level=2)] if plan.trap and plan.level == 1 else []
            continue
        if _suits(step, question) and (taught.allows(question) or (untaught := untaught + 1) == MOST_UNTAUGHT):
            return question
    raise Refusal(CANNOT_DEAL)


@lru_cache(maxsize=128)
def guided_hand(lesson: Lesson, step: Step, room: Room, seed: int) -> tuple[Question, ...]:
    """Deal a whole hand, and return those of its decisions that have been taught. The last is to award the pot."""
    rng = Random(f"{lesson.id} {seed}")
    taught = taught_up_to(lesson, step, room.rules)
    room = replace(step.dealt_in(room), only_stakes=room.playable([Stakes()])[0])
    for _ in range(MOST_TRIES):
        with suppress(Refusal):
            whole = deal_hand(room, step.kind, rng)
            decisions = tuple(filter(taught.allows, whole.steps))
            if whole.steps[0] in decisions and whole.steps[-1] in decisions and decisions[-1].skill.id == "split-pot":
                return decisions
    raise Refusal(CANNOT_DEAL)


def _plans(step: Step, skill: Skill, room: Room, taught: Taught) -> list[Plan]:
    traps: list[Trap | None] = [TRAPS[step.trap]] if step.trap else [None]
    if step.incident or "incident" in step.spot:
        traps = [None, TRAPS["other-books-ruling"]]
    elif step.mixed:
        known = [trap for trap in skill.traps if trap.id in taught.traps and not trap.basic and trap.arises(room)]
        traps = [*known, None] if step.spot or step.topic or not known else [*known]
    return [
        Plan(room, level, trap, outcome)
        for trap in traps
        for level in [max(step.level, 2) if trap and not trap.basic else step.level]
        for outcome in skill.outcomes(room, level, trap)
    ]


def _suits(step: Step, question: Question) -> bool:
    return (
        step.street in (0, _hand(question).street)
        and step.incident in ("", question.situation.facts.incident)
        and step.topic in ("", question.situation.facts.topic)
        and all(SPOTS[spot](question) for spot in step.spot)
    )

"""Time to deal one question, for every skill, trap and game, over the five rulebooks.

python -m tests.benchmarks.generation [QUESTIONS_FOR_EACH]
"""

import sys
from random import Random
from statistics import median, quantiles
from time import perf_counter

from dealer_trainer.cardroom.common_stakes import SPREAD_WITH_AN_END
from dealer_trainer.cardroom.room import Room, RoomTable
from dealer_trainer.drills.generator import questions
from dealer_trainer.drills.selection import Selection
from dealer_trainer.drills.skills import SKILLS
from dealer_trainer.engine.games import GAMES
from dealer_trainer.engine.rulebooks import RULEBOOKS
from dealer_trainer.engine.structures import SpreadLimit
from dealer_trainer.errors import Refusal


def timings(skill, trap, game, count):
    """Milliseconds a question, dealt in turn under each book in which the combination exists."""
    level = 3 if trap and not trap.basic else 1
    tables = (RoomTable(SPREAD_WITH_AN_END),) if trap and trap.structure is SpreadLimit else ()
    dealers = []
    for rules in RULEBOOKS.values():
        dealer = questions(
            Selection(Room(rules, (game,), tables), (skill.id,), level, (trap.id,) if trap else ()), Random(rules.id)
        )
        try:
            next(dealer)
        except Refusal:
            continue
        dealers.append(dealer)
    times = []
    for turn in range(count if dealers else 0):
        began = perf_counter()
        next(dealers[turn % len(dealers)])
        times.append(1000 * (perf_counter() - began))
    return times


def main(count=300):
    print(f"{'skill':14} {'trap':26} {'slowest median':>22} {'slowest 99th':>22}")
    worst_median = worst_tail = combinations = 0
    for skill in SKILLS.values():
        for trap in (None, *skill.traps):
            by_game = {game: times for game in GAMES if (times := timings(skill, trap, game, count))}
            middle, game = max((median(times), game) for game, times in by_game.items())
            tail, tail_game = max((quantiles(times, n=100)[-1], game) for game, times in by_game.items())
            name = trap.id if trap else "(none)"
            print(f"{skill.id:14} {name:26} {middle:10.1f} ms {game:8} {tail:10.1f} ms {tail_game}")
            worst_median, worst_tail = max(worst_median, middle), max(worst_tail, tail)
            combinations += len(by_game)
    print(f"{combinations} combinations: worst median {worst_median:.1f} ms, worst 99th percentile {worst_tail:.1f} ms")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

"""Simulated trainees, run through the real plan, coach and generator. `tests/simulated.py` has how they behave.

python -m tests.benchmarks.learning [TRAINEES] [FIRST_SEED]

Seeds under 1000 are for tuning; the figures reported come from the default ones.
"""

import sys
from collections import Counter
from itertools import islice, product
from math import inf
from multiprocessing import Pool
from random import Random
from statistics import mean, median

from dealer_trainer.drills.selection import Selection
from dealer_trainer.school.progress.on_offer import traps_on_offer
from tests.simulated import OwnPlan, Scripted, Trainee, candidates, practice, slip

SLIPS, MOST_DAYS, KNOWN = 0.05, 40, 0.9
ALL_TRAPS = [trap for traps in traps_on_offer(Selection()).values() for trap in traps]
LEARNERS = {
    "a beginner who never forgets": {"forgets": False},
    "a beginner who forgets": {},
    "a hold'em dealer who forgets": {"background": "holdem"},
}
NEVER_READY = (
    "a random guesser",
    "the commonest answer",
    "right, but notices half the errors",
    "right but for one trap",
)


def share_found(seed):
    """The share of three planted traps that are the weakest shown after 100 questions."""
    rng = Random(seed)
    planted = rng.sample(ALL_TRAPS, 3)

    def answer(question):
        if rng.random() < SLIPS:
            return slip(question, rng)
        return next((question.traps[trap] for trap in planted if trap in question.traps), question.key)

    *_, (learner, _seen) = islice(practice(answer, rng), 100)
    return len({trap.id for trap, _ in learner.weakest("roberts")} & {*planted}) / 3


def learning(kind, coached, seed):
    """The day and minutes at which they are first called ready, and at which they first truly know enough."""
    plan = OwnPlan(Trainee(Random(seed), **LEARNERS[kind]), coached=coached)
    ready = knows = None
    for day in range(1, MOST_DAYS + 1):
        plan.take_day(day)
        ready = ready or (plan.is_ready and (day, plan.minutes, plan.truly_known))
        knows = knows or (plan.truly_known >= KNOWN and (day, plan.minutes))
        if ready and knows:
            break
    return ready, knows


def in_words(reached):
    """How many got there, and the medians of all of them, if over half did."""
    said = f"{sum(map(bool, reached))} of {len(reached)}"
    days, minutes = (median(one[part] if one else inf for one in reached) for part in (0, 1))
    return f"{said}, median {days} days and {minutes:.0f} minutes" if days < inf else said


def never_learning(kind, seed):
    """Whether one who should not is called ready within 30 days."""
    rng, keys = Random(seed), {}

    def commonest(question):
        tally = keys.setdefault(question.skill.id, Counter())
        given = max(rng.sample(candidates(question), len(candidates(question))), key=lambda one: tally[repr(one)])
        tally[repr(question.key)] += 1
        return given

    trainees = (
        Scripted(rng, lambda question: rng.choice(candidates(question))),
        Scripted(rng, commonest),
        Scripted(rng, lambda question: question.key, noticing=0.5),
        Scripted(rng, lambda question: question.traps.get("quarter-missed", question.key)),
    )
    return OwnPlan(trainees[NEVER_READY.index(kind)]).until_ready(30) is not None


def main(trainees=200, first_seed=1000):
    seeds = range(first_seed, first_seed + trainees)
    some = seeds[: max(trainees // 10, 1)]
    with Pool() as pool:
        found = mean(pool.map(share_found, seeds))
        print(f"{trainees} trainees, {len(ALL_TRAPS)} traps. Planted traps among the three weakest: {found:.1%}")
        for kind, coached in product(LEARNERS, (True, False)):
            ready, knows = zip(*pool.starmap(learning, [(kind, coached, seed) for seed in some]), strict=True)
            print(f"{kind}, {'coached' if coached else 'at random'}, within {MOST_DAYS} days", flush=True)
            known = f"; they then know {mean(one[2] for one in ready if one):.0%}" if any(ready) else ""
            print(f"  called ready: {in_words(ready)}{known}\n  knows {KNOWN:.0%}: {in_words(knows)}")
        for kind in NEVER_READY:
            ready = pool.starmap(never_learning, [(kind, seed) for seed in some])
            print(f"{kind}: {sum(ready)} of {len(ready)} called ready in 30 days")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

"""Simulated trainees, run through the real scheduler and generator.

python -m tests.benchmarks.learning [TRAINEES] [FIRST_SEED]

Seeds under 1000 are for tuning; the figures reported come from the default ones.
"""

import sys
from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import count, islice
from multiprocessing import Pool
from random import Random
from statistics import mean, median

from dealer_trainer.drills.generator import questions
from dealer_trainer.drills.selection import Selection
from dealer_trainer.school.progress import coach
from dealer_trainer.school.progress.learner import Learner, Observation
from dealer_trainer.school.progress.readiness import RECENT_DAYS, readiness
from dealer_trainer.school.runs.modes import TODAY

SELECTION, BOOK = Selection(), "roberts"
SLIPS, MEETINGS, GIVE_UP = 0.05, 5, 3000
ALL_TRAPS = [trap for traps in coach.traps_on_offer(SELECTION).values() for trap in traps]
NO_KNOWN_MISTAKE = object()


def practice(answer, rng):
    """Today's practice in every skill, unplaced, a round a day, all on time. Yields the learner and what it saw."""
    learner = Learner()
    for number in count():
        day, place = divmod(number, TODAY.open_length)
        now = datetime(2030, 1, 1, 9, tzinfo=UTC) + timedelta(days=day, seconds=30 * place)
        question = coach.next_question(learner, SELECTION, now, rng)[0]
        given, target = answer(question), round(1000 * question.target_seconds())
        grade = None if given is NO_KNOWN_MISTAKE else question.grade(given)
        seen = Observation(
            at=now,
            skill=question.skill.id,
            game=question.situation.hand.table.game.id,
            rulebook=BOOK,
            level=question.level,
            correct=bool(grade and grade.right),
            contained=list(question.traps),
            matched=list(grade.matched) if grade else [],
            milliseconds=target * 4 // 5,
            target_milliseconds=target,
        )
        learner.observe(seen)
        yield learner, seen


def candidates(question):
    """Every answer where there are few. Where amounts or cards are free, a guesser is given the plausible ones."""
    kind = question.skill.kind
    if kind.id == "choice":
        return kind.choices(question.situation)
    if kind.id == "seat":
        return [player.seat for player in question.situation.hand.still_in]
    return [question.key, NO_KNOWN_MISTAKE, *question.traps.values()]


def slip(question, rng):
    return rng.choice([answer for answer in candidates(question) if answer != question.key])


def with_misconceptions(seed):
    """The share of planted traps found after 100 questions, and questions needed to meet each five times."""
    rng = Random(seed)
    planted = rng.sample(ALL_TRAPS, 3)

    def answer(question):
        if rng.random() < SLIPS:
            return slip(question, rng)
        return next((question.traps[trap] for trap in planted if trap in question.traps), question.key)

    def until_met(contents):
        met = Counter()
        for number, traps in enumerate(islice(contents, GIVE_UP), 1):
            met.update(traps)
            if min(met[trap] for trap in planted) >= MEETINGS:
                return number
        return GIVE_UP

    run, first_hundred = practice(answer, rng), []
    for learner, seen in islice(run, 100):
        first_hundred.append(seen.contained)
        shown = [trap.id for trap, _ in learner.weakest(BOOK)]
    coached = until_met(traps for part in (first_hundred, (seen.contained for _, seen in run)) for traps in part)
    uniform = until_met(list(question.traps) for question in questions(Selection(level=3), rng))
    return len({*shown} & {*planted}) / 3, coached, uniform


def day_ready(kind, seed):
    """The first of 30 days on which the rule is met, at any moment; None if it never is."""
    rng, keys = Random(seed), {}

    def answer(question):
        if kind == "97% right":
            return question.key if rng.random() < 0.97 else slip(question, rng)
        if kind == "random guesser":
            return rng.choice(candidates(question))
        tally = keys.setdefault(question.skill.id, Counter())
        commonest = max(rng.sample(candidates(question), len(candidates(question))), key=lambda one: tally[repr(one)])
        tally[repr(question.key)] += 1
        return commonest

    history, skills = [], [skill.id for skill in coach.graded_skills(SELECTION)]
    for number, (_, seen) in enumerate(islice(practice(answer, rng), 30 * TODAY.open_length)):
        history = [*history[-RECENT_DAYS * TODAY.open_length :], seen]
        if seen.level == 3 and all(readiness(history, skill, UTC).ready for skill in skills):
            return number // TODAY.open_length + 1
    return None


def main(trainees=200, first_seed=1000):
    seeds = range(first_seed, first_seed + trainees)
    with Pool() as pool:
        found, coached, uniform = zip(*pool.map(with_misconceptions, seeds), strict=True)
        print(f"{trainees} trainees, {len(ALL_TRAPS)} traps. Planted traps among the three weakest: {mean(found):.1%}")
        print(f"Questions to meet each five times: median {median(coached)} against {median(uniform)} at random;")
        print(f"  mean {mean(coached):.0f} against {mean(uniform):.0f} (each search stops at {GIVE_UP})")
        for kind in ("random guesser", "commonest answer", "97% right"):
            days = pool.starmap(day_ready, [(kind, seed) for seed in seeds[: max(trainees // 10, 1)]])
            ready = [day for day in days if day]
            print(
                f"{kind}: {len(ready)} of {len(days)} table-ready",
                f"on days {', '.join(map(str, sorted(ready)))}" if ready else "",
            )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

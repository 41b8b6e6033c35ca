from datetime import UTC, datetime

import pytest

from dealer_trainer.school.progress.learner import Observation
from dealer_trainer.school.progress.readiness import judge
from tests.builders import selection_of

ROOM, GOOD = selection_of(games=("stud", "razz")), "+" * 10


def answers(pattern, level=2):
    """ "+" is right, "-" is wrong, and "s" is right but slow."""
    when = datetime(2030, 1, 1, tzinfo=UTC)
    return [
        Observation(when, "", "", "", level, one != "-", [], [], 1500 if one == "s" else 500, 1000) for one in pattern
    ]


def judged(**by_skill):
    """Razz, for someone who is perfect in all but these skills."""
    found = judge(ROOM, lambda skill, _game: by_skill.get(skill.replace("-", "_"), answers(GOOD)))["razz"]
    return found.verdict, [(one.skill, one.fault) for one in found.shortfalls]


@pytest.mark.parametrize(
    ("seen", "verdict", "fault"),
    [
        (answers("++++++++--"), "ready", None),
        (answers("+++++++---"), "close", "shaky"),
        (answers("+++++-----"), "not-yet", "weak"),
        (answers("s" * 10), "close", "slow"),
        (answers("++++"), "close", "few"),
        (answers("-"), "close", "few"),
        (answers(GOOD, level=1), "close", "few"),
        (answers(GOOD + "-" * 30), "ready", None),
        ([], "not-yet", "untried"),
    ],
)
def test_one_skill_decides(seen, verdict, fault):
    assert judged(side_pots=seen) == (verdict, [("side-pots", fault)] if fault else [])


def test_three_shaky_skills_are_not_close_and_the_worst_comes_first():
    shaky = answers("+++++++---")
    assert judged(side_pots=shaky, next_bet=shaky)[0] == "close"
    verdict, faults = judged(bring_in=answers("s" * 10), side_pots=shaky, next_bet=shaky, winner=answers("++++++----"))
    assert (verdict, faults[0], faults[-1]) == ("not-yet", ("winner", "shaky"), ("bring-in", "slow"))


def test_a_bring_in_learned_in_stud_does_not_count_for_razz():
    found = judge(ROOM, lambda skill, game: [] if (skill, game) == ("bring-in", "razz") else answers(GOOD))
    assert {game: one.verdict for game, one in found.items()} == {"stud": "ready", "razz": "not-yet"}

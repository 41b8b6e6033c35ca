"""Choosing the next question: repeat the pattern, never the puzzle. It touches no database."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from random import Random
from typing import NamedTuple

from ...drills.question import Question
from ...drills.selection import Selection
from ...drills.skills import TRAPS
from ...formats.rulebooks import book_key
from ...lessons.taught import EVERYTHING, Taught
from ..sets.dealing import one_within
from ..sets.follow_ups import on_trap
from ..storage.tables.values import PracticeReason, Why
from .learner import URGENT, Learner, Topic
from .on_offer import open_to_practice, traps_on_offer
from .readiness import ACCURATE, FEWEST_ANSWERS, WINDOW, Evidence

# What they already know gets at most one question in this many, for as long as they need anything else.
KNOWN_EVERY = 4
# A round with nothing needed has this many questions, on what they know.
UPKEEP = 6
# A follow-up waits for this many other questions, so that it is recalled and not just repeated.
SPACING = 2
# Each further miss multiplies that wait. Asking again is not working, and its lesson is offered instead.
BACKING_OFF = 4
# After more misses running than this, the rest of a round does not wait for it.
STUCK = 2
# Of this many deals, the one with the most unmet traps is asked.
CANDIDATES = 4
# A trap met only in answers that went wrong some other way is still new, up to this many times.
MASKED = 3


@dataclass(frozen=True)
class Pupil:
    """All that the coach goes by."""

    learner: Learner
    evidence: Evidence
    taught: Taught = EVERYTHING
    # What a placement found them to know.
    presumed: Taught = Taught()  # noqa: RUF009
    # What the lessons of the day have just taught; None if this round follows none.
    just_taught: Taught | None = None


class _Pick(NamedTuple):
    reason: PracticeReason
    # The games in which to deal it, the one that needs it most first.
    games: list[str]


def next_question(
    pupil: Pupil, selection: Selection, position: int, now: datetime, rng: Random
) -> tuple[Question, PracticeReason] | None:
    """Deal what is most needed at this place in a round, of what has been taught. None when the round should end."""
    by_skill = open_to_practice(selection, pupil.taught)
    choosing = _Choosing(pupil, by_skill, position, now, rng)
    for pick in choosing.in_order():
        for game in pick.games:
            if question := choosing.deal(pick.reason, by_skill[pick.reason.skill].with_games(game)):
                return question, pick.reason
    return None


class _Choosing:
    def __init__(self, pupil: Pupil, by_skill: dict[str, Selection], position: int, now: datetime, rng: Random) -> None:
        self.learner = pupil.learner
        self.evidence = pupil.evidence
        self.taught = pupil.taught
        self.presumed = pupil.presumed
        self.has_new_lessons = pupil.just_taught is not None
        self.just_taught = pupil.just_taught or Taught()
        self.by_skill = by_skill
        self.position = position
        self.now = now
        self.rng = rng
        self.book = book_key(self.evidence.room.rules)
        self.judged = self.evidence.judge()
        # The skill that was met longest ago comes first.
        self.skills = sorted(rng.sample(list(by_skill), len(by_skill)), key=lambda skill: self.topic(skill).last_met)

    def in_order(self) -> Iterator[_Pick]:
        """What to ask, best first."""
        toward_ready = sorted([*self._unmet_traps(), *self._short_windows()], key=self._is_from_earlier)
        follow_ups = list(self._follow_ups())
        picks = [*(pick for pick, topic in follow_ups if self._has_waited(topic)), *toward_ready, *self._reviews()]
        needed = [pick for pick in picks if not pick.reason.known]
        known = [pick for pick in picks if pick.reason.known]
        if self.position % KNOWN_EVERY == 0:
            yield from (pick for pick in known if pick.reason.why != "level")
        yield from needed
        # What was only presumed has still to be shown, but not on a day that has something new to teach.
        if not self.has_new_lessons:
            yield from (pick for pick in toward_ready if pick.reason.known)
        # Rather than end on a miss that one more question could put right.
        yield from (pick for pick, topic in follow_ups if not pick.reason.known and topic.misses_running <= STUCK)
        if self.position <= (1 if self.has_new_lessons else UPKEEP):
            yield from known

    def deal(self, reason: PracticeReason, selection: Selection) -> Question | None:
        for wanted in self._ways_to_ask(reason, replace(selection, skills=(reason.skill,), traps=())):
            if first := one_within(wanted, self.taught, self.rng):
                others = filter(None, (one_within(wanted, self.taught, self.rng) for _ in range(CANDIDATES - 1)))
                return max([first, *others], key=lambda question: sum(map(self._is_unmet, question.traps)))
        return None

    def _ways_to_ask(self, reason: PracticeReason, selection: Selection) -> Iterator[Selection]:
        """At their level; then easier, since all that a level deals may be beyond what they have been taught."""
        level = self.learner.level(reason.skill)
        if reason.trap:
            # Above level 1, a basic trap can bring another along.
            levels = (level if reason.why in URGENT else max(level, 2), 2, 1)
            yield from dict.fromkeys(on_trap(selection, reason.trap, one) for one in levels)
        if not reason.trap or reason.why not in (*URGENT, "new"):
            yield from (replace(selection, level=one) for one in range(level, 0, -1))

    def topic(self, name: str) -> Topic:
        return self.learner.topic(name, self.book)

    def _follow_ups(self) -> Iterator[tuple[_Pick, Topic]]:
        """What was missed or needed help, oldest first. What keeps being missed comes last."""
        names = [(skill, trap) for skill in self.skills for trap in (None, *self._traps(skill))]
        topics = [(skill, trap, self.topic(trap or skill)) for skill, trap in names]
        for skill, trap, topic in sorted(topics, key=lambda one: (one[2].misses_running > STUCK, one[2].last_met)):
            is_caught = trap is not None and self.evidence.has_beaten(trap) is False
            if is_caught or (topic.trouble in URGENT and topic.is_due(self.now)):
                why: Why = "helped" if topic.trouble == "helped" else "missed"
                # A placement's miss on a lesson still to come is no reason to go over the rest of that skill.
                is_beside_it = (
                    not trap and topic.troubled_in_placement and self._was_placed(skill, self._games(skill)[0])
                )
                known = is_beside_it or self._is_ready(skill)
                yield self._pick(PracticeReason(skill, trap, why, topic.troubled_at, known)), topic

    def _has_waited(self, topic: Topic) -> bool:
        """Whether it is time to follow a miss up: at once if it was before this round."""
        since = self.learner.answers - topic.last_met
        if since >= self.position - 1:
            return True
        # Every other question at most, so that a bad day is not all follow-ups.
        return self.position % 2 == 1 and since >= SPACING * BACKING_OFF ** max(topic.misses_running - 1, 0)

    def _unmet_traps(self) -> Iterator[_Pick]:
        """The traps that stand between a skill and being ready."""
        for skill in self.skills:
            cells = (readiness.of(skill) for readiness in self.judged.values())
            wanted = {trap for cell in cells if cell for trap in cell.unmet}
            unmet = [trap for trap in self._traps(skill) if trap in wanted and self._may_be_tried(trap)]
            # Basic traps mostly come along with the others.
            for trap in sorted(self.rng.sample(unmet, len(unmet)), key=lambda trap: TRAPS[trap].basic):
                yield self._pick(PracticeReason(skill, trap, "new", known=trap in self.presumed.traps))

    def _short_windows(self) -> Iterator[_Pick]:
        """The skills whose last answers in some game are too few, too often wrong, or slow."""
        for skill in self.skills:
            for game in self._games(skill):
                if not (cell := game in self.judged and self.judged[game].of(skill)) or not cell.fault:
                    continue
                if cell.fault == "slow":
                    yield self._pick(PracticeReason(skill, self._stalest(skill, game), "slow"), game)
                elif cell.answered < FEWEST_ANSWERS or cell.right < ACCURATE * cell.answered:
                    known = self._was_placed(skill, game)
                    yield self._pick(
                        PracticeReason(skill, self._stalest(skill, game), "due" if known else "level", known=known),
                        game,
                    )

    def _reviews(self) -> Iterator[_Pick]:
        """Fine points not yet met, what is due, and then anything. A skill that is new to them still needs these."""
        picks = []
        for skill in self.skills:
            game = self._games(skill)[0]
            trap = self._stalest(skill, game)
            topic = self.topic(trap or skill)
            why: Why = "new" if trap and self._is_unmet(trap) else "due" if topic.is_due(self.now) else "level"
            is_settled = why != "new" and len(self.evidence.window(skill, game)) == WINDOW
            known = is_settled or self._is_ready(skill) or self._was_placed(skill, game)
            picks.append(self._pick(PracticeReason(skill, trap, why, known=known), game))
        yield from sorted(picks, key=lambda pick: pick.reason.why == "level")

    def _pick(self, reason: PracticeReason, game: str | None = None) -> _Pick:
        if self.learner.is_struggling(reason.skill) and reason.why not in URGENT:
            reason = replace(reason, trap=None, why="level")
        games = [game] if game else self._games(reason.skill)
        return _Pick(reason, [one for one in games if not reason.trap or reason.trap in self._traps(reason.skill, one)])

    def _games(self, skill: str) -> list[str]:
        """The games in which a skill is open, those with the fewest right answers first."""
        games = self.by_skill[skill].room.games
        shuffled = self.rng.sample(games, len(games))
        return sorted(shuffled, key=lambda game: sum(seen.correct for seen in self.evidence.window(skill, game)))

    def _traps(self, skill: str, game: str | None = None) -> list[str]:
        selection = self.by_skill[skill].with_games(game) if game else self.by_skill[skill]
        return [trap for trap in traps_on_offer(selection).get(skill, ()) if trap in self.taught.traps]

    def _stalest(self, skill: str, game: str) -> str | None:
        """The trap to go over: an unmet one, or else the one met longest ago. Those in trouble have their own turn."""
        traps = [trap for trap in self._traps(skill, game) if self.topic(trap).trouble not in URGENT]
        shuffled = self.rng.sample(traps, len(traps))
        return min(shuffled, key=lambda trap: (not self._is_unmet(trap), self.topic(trap).last_met), default=None)

    def _is_unmet(self, trap: str) -> bool:
        return self.evidence.has_beaten(trap) is None

    def _may_be_tried(self, trap: str) -> bool:
        topic = self.topic(trap)
        return topic.met < MASKED or self.learner.answers - topic.last_met >= self.position - 1

    def _is_ready(self, skill: str) -> bool:
        """Whether it is ready in each game in which it is open. Outside the room's games, nothing is."""
        games = self.by_skill[skill].room.games
        if not any(game in self.judged for game in games):
            return False
        return not any(cell.fault for game in games if (cell := self.judged[game].of(skill)))

    def _is_from_earlier(self, pick: _Pick) -> bool:
        """Whether it is on something other than the day's own lessons, which come first."""
        return not any((pick.reason.skill, game) in self.just_taught.skills for game in pick.games[:1])

    def _was_placed(self, skill: str, game: str) -> bool:
        return (skill, game) in self.presumed.skills

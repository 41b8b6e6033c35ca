"""Simulated trainees, taken through the real plan, coach and generator with no database."""

from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count
from math import exp, inf

from dealer_trainer.cardroom.room import USUAL_ROOM
from dealer_trainer.drills.selection import Selection
from dealer_trainer.formats.rulebooks import book_key
from dealer_trainer.lessons.examples import question_for
from dealer_trainer.lessons.path import LESSONS
from dealer_trainer.lessons.placement import placing
from dealer_trainer.lessons.syllabus import minutes_for
from dealer_trainer.lessons.taught import taught_in
from dealer_trainer.school.progress import coach, plan_hands
from dealer_trainer.school.progress.learner import Learner, Observation
from dealer_trainer.school.progress.lesson_places import PathProgress
from dealer_trainer.school.progress.on_offer import needed_in, open_to_practice
from dealer_trainer.school.progress.plan_layout import A_HAND, BACKGROUNDS, lay_out, lessons_left
from dealer_trainer.school.progress.readiness import RECENT_DAYS, Evidence, ReadyStage
from dealer_trainer.school.runs import box
from dealer_trainer.school.runs.modes import TODAY
from dealer_trainer.school.sets.dealing import one_within
from dealer_trainer.school.storage.tables import LessonPlace

FIRST_DAY = datetime(2030, 1, 1, 9, tzinfo=UTC)
NO_KNOWN_MISTAKE = object()
SECONDS_TO_READ = 10
# The lessons whose traps a hold'em dealer never falls into, and whose skills they are quick at.
HOLDEM = ("best-five", "showdown", "side-pots", "counting-chips", "reading-chips", "wrong-bets")


def candidates(question):
    """Every answer where there are few. Where amounts or cards are free, a guesser is given the plausible ones."""
    kind = question.skill.kind
    if kind.id == "choice":
        return kind.choices(question.situation)
    if kind.id == "seat":
        return [player.seat for player in question.situation.hand.still_in]
    return [question.key, NO_KNOWN_MISTAKE, *question.traps.values()]


def slip(question, rng):
    return rng.choice([answer for answer in candidates(question) if answer != question.key] or [NO_KNOWN_MISTAKE])


def observed(question, given, now, pace=0.8, **how):
    target = round(1000 * question.target_seconds())
    grade = None if given is NO_KNOWN_MISTAKE else question.grade(given)
    about = (question.skill.id, question.room.game.id, book_key(question.room.rules), question.level)
    marked = (bool(grade and grade.right), tuple(question.traps), grade.matched if grade else ())
    return Observation(now, *about, *marked, round(target * pace), target, **how)


def practice(answer, rng):
    """A round a day in every skill, unplaced, all on time. Yields the learner and what it saw."""
    learner, history = Learner(), []
    for day in count():
        for position in range(1, TODAY.open_length + 1):
            now = FIRST_DAY + timedelta(days=day, seconds=30 * position)
            pupil = coach.Pupil(learner, Evidence(recent(history, now), USUAL_ROOM))
            if not (dealt := coach.next_question(pupil, Selection(), position, now, rng)):
                break
            history.append(seen := observed(dealt[0], answer(dealt[0]), now))
            learner.observe(seen)
            yield learner, seen


def recent(history, now):
    return [seen for seen in history if seen.at > now - timedelta(days=RECENT_DAYS)]


class Trainee:
    """One who learns from lessons and from feedback, gets quicker, and may forget. The numbers are our guesses.

    A trap is avoided with a chance that halves every so many days. A recall lengthens that, a hard one the most.
    """

    SLIPS, LESSON_STICKS, FEEDBACK_STICKS, FIRST_HALF_LIFE = 0.03, 0.8, 0.7, 4

    def __init__(self, rng, background="new", forgets=True):
        self.rng, self.background, self.first_half_life = rng, background, self.FIRST_HALF_LIFE if forgets else inf
        known = PathProgress(USUAL_ROOM, placed_in=HOLDEM if background == "holdem" else ()).presumed
        # By trap: its half-life in days, and when it was last recalled.
        self.memory = dict.fromkeys(known.traps, (inf, FIRST_DAY))
        self.answered = Counter({skill: 20 for skill, _game in known.skills})
        self.errors_met = 0

    def chance(self, trap, now):
        half_life, at = self.memory.get(trap, (None, None))
        return 0.5 ** ((now - at) / timedelta(days=1) / half_life) if half_life else 0

    def learn(self, traps, now, sticks):
        for trap in sorted(traps):
            if self.rng.random() < sticks:
                self.memory[trap] = max(self.memory.get(trap, (0,))[0], self.first_half_life), now

    def answer(self, question, now):
        """Their answer, and their time as a share of the target."""
        skill = question.skill.id
        pace = (0.65 + 0.8 * exp(-self.answered[skill] / 8)) * self.rng.uniform(0.8, 1.2)
        self.answered[skill] += 1
        chances = {trap: self.chance(trap, now) for trap in question.traps}
        if fell := [trap for trap, chance in chances.items() if self.rng.random() >= chance]:
            self.learn(fell[:1], now, self.FEEDBACK_STICKS)
            return question.traps[fell[0]], pace
        for trap, chance in chances.items():
            self.memory[trap] = self.memory[trap][0] * (1.5 + 4 * (1 - chance)), now
        return slip(question, self.rng) if self.rng.random() < self.SLIPS else question.key, pace

    def notices(self):
        self.errors_met += 1
        return self.rng.random() < 0.95 - 0.45 * exp(-self.errors_met / 4)


class Scripted(Trainee):
    """One who learns nothing, answers by a function and on time, and notices this share of errors."""

    def __init__(self, rng, give, noticing=1, background="new"):
        super().__init__(rng, background)
        self.give, self.noticing = give, noticing

    def answer(self, question, now):
        return self.give(question), 0.8

    def notices(self):
        return self.rng.random() < self.noticing


class OwnPlan:
    """A trainee's plan with no date, a day at a time. Unless `coached`, its practice is drawn at random."""

    def __init__(self, trainee, room=USUAL_ROOM, coached=True):
        self.trainee, self.room, self.coached, self.rng = trainee, room, coached, trainee.rng
        self.path, self.learner, self.history = PathProgress(room), Learner(), []
        self.experience, self.days_done, self.reasons = box.Experience(), [], []
        self.now, self.minutes = FIRST_DAY, 0
        if BACKGROUNDS[trainee.background].has_dealt:
            self.place()

    @property
    def evidence(self):
        return Evidence(recent(self.history, self.now), self.room)

    @property
    def is_ready(self):
        return all(game.stage is ReadyStage.READY for game in self.evidence.judge().values())

    @property
    def truly_known(self):
        """Their mean chance of avoiding the traps that their games need, tomorrow."""
        traps = {trap for game in self.room.games for its in needed_in(self.room, game).values() for trap in its}
        return sum(self.trainee.chance(trap, self.now + timedelta(days=1)) for trap in traps) / len(traps)

    def until_ready(self, most_days):
        """The day at whose end every game is ready, or None."""
        for day in range(1, most_days + 1):
            self.take_day(day)
            if self.is_ready:
                return day
        return None

    def place(self):
        answers = []
        while (found := placing(answers, self.room)).next:
            answers.append(self.ask(question_for(*found.next, self.room, self.rng.getrandbits(32)), placement=True))
        self.path = replace(self.path, placed_in=list(found.passed))

    def take_day(self, number):
        self.now = max(self.now, FIRST_DAY + timedelta(days=number - 1))
        left = lessons_left(BACKGROUNDS[self.trainee.background], self.room, self.path, self.learner)
        day = lay_out(left, self.room, None, self.days_done).days[0]
        self.days_done.append(not (day.lessons or day.audition))
        for lesson in day.lessons:
            self.take_lesson(lesson)
        if open_to_practice(Selection(self.room), self.path.taught(self.learner)):
            self.practise(day)
        if day.hands:
            self.deal(day)

    def take_lesson(self, lesson):
        self.trainee.learn(taught_in((lesson.id,), self.room).traps, self.now, self.trainee.LESSON_STICKS)
        place = LessonPlace(lesson=lesson.id, finished_steps=[], done=True)
        self.path = replace(self.path, places=self.path.places | {lesson.id: place})
        self.spend(minutes_for(LESSONS[lesson.id], self.room))

    def practise(self, day):
        self.reasons.append([])
        just_taught = taught_in(tuple(one.id for one in day.lessons), self.room) if day.lessons else None
        for position in range(1, day.questions + 1):
            taught = self.path.taught(self.learner)
            if self.coached:
                pupil = coach.Pupil(self.learner, self.evidence, taught, self.path.presumed, just_taught)
                if not (dealt := coach.next_question(pupil, Selection(self.room), position, self.now, self.rng)):
                    return
                self.reasons[-1].append(dealt[1])
                self.ask(dealt[0], coached=True)
            elif question := self.at_random(taught):
                self.ask(question, coached=True)

    def at_random(self, taught):
        skill, selection = self.rng.choice([*open_to_practice(Selection(self.room), taught).items()])
        levels = (replace(selection, skills=(skill,), level=level) for level in (self.rng.choice((2, 3)), 2, 1))
        return next(filter(None, (one_within(wanted, taught, self.rng) for wanted in levels)), None)

    def deal(self, day):
        taught = self.path.taught(self.learner)
        if day.audition:
            run = plan_hands.deal_audition(self.room, taught, day.hands, self.rng)
        else:
            run = plan_hands.deal_practice(self.evidence, taught, self.experience, day.hands, self.rng)
        for item in run.items:
            errors = {one.watch.step for one in box.timeline_of(item).stretches if one.error}
            side_pot = any(question.pot_count > 1 for question in item.questions)
            self.experience = box.Experience(*map(max, self.experience, (True, bool(errors), side_pot)))
            for step, question in enumerate(item.questions if run.mode.counts_toward_progress else ()):
                if step in errors and not self.trainee.notices():
                    self.take_in(observed(question, NO_KNOWN_MISTAKE, self.now, conduct="missed", in_the_box=True))
                else:
                    given, pace = self.trainee.answer(question, self.now)
                    self.take_in(
                        observed(
                            question,
                            given,
                            self.now,
                            pace,
                            conduct="caught" if step in errors else None,
                            in_the_box=True,
                        )
                    )
            self.spend(A_HAND)

    def ask(self, question, **how):
        given, pace = self.trainee.answer(question, self.now)
        self.take_in(seen := observed(question, given, self.now, pace, **how))
        self.spend((seen.milliseconds / 1000 + SECONDS_TO_READ) / 60)
        return seen.correct

    def take_in(self, seen):
        self.history.append(seen)
        self.learner.observe(seen)

    def spend(self, minutes):
        self.minutes += minutes
        self.now += timedelta(minutes=minutes)

"""Readiness in words, as both a trainee's Progress and their instructor's board give it."""

from functools import cache
from typing import NamedTuple

from ...drills.skills import SKILLS, TRAPS
from ...i18n import N_, NC_, Translator
from ...lessons.taught import Taught
from .readiness import BOX, FEWEST_ERRORS, GameReadiness, ReadyStage, SkillReadiness

STAGE_NAMES = {
    ReadyStage.NOT_TRIED: NC_("stage", "Not tried"),
    ReadyStage.STARTED: NC_("stage", "Started"),
    ReadyStage.CLOSE: NC_("stage", "Close"),
    ReadyStage.READY: NC_("stage", "Ready"),
}
SKILL_NAMES = {skill.id: skill.name for skill in SKILLS.values()} | {BOX: N_("Catching errors")}


class Verdict(NamedTuple):
    """A game's stage, and why it is no higher. The first reason is one that explains the stage."""

    stage: ReadyStage
    reasons: list[str]


def shortfall_in_words(one: SkillReadiness, _: Translator) -> str:
    """Why a skill is not ready, without its name. Empty if it is."""
    if one.fault == "inaccurate" and one.helped:
        return _("%(right)s of %(count)s right without help", right=one.right, count=one.answered)
    if one.fault == "inaccurate":
        return _.pgettext("reason", "%(right)s of %(count)s right", right=one.right, count=one.answered)
    if one.skill == BOX:
        return _box_in_words(one, _)
    match one.fault:
        case "untried":
            return _("not tried")
        case "caught":
            return _("caught by “%(trap)s”", trap=_(TRAPS[one.caught[0]].name))
        case "unmet":
            return _.ngettext("%(num)s trap still to meet", "%(num)s traps still to meet", len(one.unmet))
        case "few":
            return _("too few answers")
        case "slow":
            return _("slow, at %(share)s%% of the target time", share=one.pace) if one.pace else _("slow")
    return ""


def _box_in_words(one: SkillReadiness, _: Translator) -> str:
    match one.fault:
        case "untried":
            return _("none met in the box yet")
        case "few":
            left = FEWEST_ERRORS - one.answered
            return _.ngettext(
                "%(num)s error still to catch in the box", "%(num)s errors still to catch in the box", left
            )
        case "not-in-this-game":
            return _("none caught in this game yet")
    return ""


class Wording:
    """Gives verdicts for people whose course has `taught` this much. What it has not is no reason against them."""

    def __init__(self, taught: Taught, _: Translator) -> None:
        self._ = _
        self._taught = taught
        self._games = {game for _skill, game in taught.skills}
        self._skills = {skill for skill, _game in taught.skills}
        # A large board says the same things thousands of times.
        self._reason = cache(self._in_words)

    def verdict(self, game: str, readiness: GameReadiness) -> Verdict:
        _ = self._
        shortfalls = readiness.shortfalls
        due = [one for one in shortfalls if self._is_due(one, game)]
        reasons = [self._reason(one) for one in due]
        barring = sum(one.stage < ReadyStage.CLOSE for one in due)
        if readiness.fails_table_test:
            reasons.insert(barring, _("Table test: %(score)s%%", score=readiness.table_test))
        if len(due) < len(shortfalls) and not barring:
            if game not in self._games:
                return Verdict(readiness.stage, [_("Not taught yet")])
            if not reasons:
                return Verdict(readiness.stage, [_("Fine so far; more to be taught")])
            reasons[0] = _("More to be taught. %(reason)s", reason=reasons[0])
        return Verdict(readiness.stage, reasons)

    def _in_words(self, one: SkillReadiness) -> str:
        _ = self._
        return _("%(skill)s: %(reason)s", skill=_(SKILL_NAMES[one.skill]), reason=shortfall_in_words(one, _))

    def _is_due(self, one: SkillReadiness, game: str) -> bool:
        if one.fault == "unmet":
            return game in self._games and not self._taught.traps.isdisjoint(one.unmet)
        if one.fault not in ("untried", "not-in-this-game"):
            return True
        if one.skill == BOX:
            return game in self._games and self._taught.covers_errors
        return (one.skill, game) in self._taught.skills if SKILLS[one.skill].by_game else one.skill in self._skills

"""The wrong ways to rule on a mistake at the table."""

from functools import partial

from ....i18n import N_
from ...answers.choice import DealerAction
from ...cues import LET_THROUGH
from ...toolkit import Situation, Trap
from .dealing import deal_incident, deal_wager
from .facts import Fault, MistakeFacts, Ruling, right_ruling
from .incidents import INCIDENTS, REMEDIES


def _other_book(situation: Situation[MistakeFacts]) -> str | None:
    incident = INCIDENTS.get(situation.facts.incident)
    return next(iter(incident.other_books_rulings(situation.hand.table.rules.id)), None) if incident else None


def _harsh(situation: Situation[MistakeFacts]) -> str | None:
    incident = INCIDENTS.get(situation.facts.incident)
    return incident.severe if incident and REMEDIES[incident.severe].harsh else None


def _lenient(situation: Situation[MistakeFacts]) -> str | None:
    return incident.lenient if (incident := INCIDENTS.get(situation.facts.incident)) else None


def _missed(situation: Situation[MistakeFacts], fault: Fault) -> str | None:
    return LET_THROUGH if isinstance(ruling := right_ruling(situation), DealerAction) and ruling.verb == fault else None


def _unusual_wager_stopped(situation: Situation[MistakeFacts]) -> Ruling | None:
    hand, current = situation.hand, situation.hand.round
    if hand.table.is_spread:
        # A raise looks odd when its total is over the maximum.
        maximum = hand.table.stakes.whole_bet(hand.table.game, hand.street)
        stop = DealerAction("size", maximum)
        is_stopped = maximum < situation.facts.amount and stop in situation.facts.choices
        return stop if is_stopped and right_ruling(situation) == LET_THROUGH else None
    unusual = current.price != current.base or situation.facts.amount != current.base + current.unit
    sizes = [one for one in situation.facts.choices if isinstance(one, DealerAction) and one.verb == "size"]
    usual = min(sizes, key=lambda size: abs(size.about - current.price - current.unit), default=None)
    return usual if right_ruling(situation) == LET_THROUGH and unusual else None


IRREGULARITY_TRAPS = (
    Trap(
        "too-harsh",
        N_("Too harsh a ruling"),
        N_("Declare a hand dead, or a misdeal, only where your rulebook says so."),
        _harsh,
        basic=True,
        topics=tuple(INCIDENTS),
        turns_on="incidents",
    ),
    Trap(
        "too-lenient",
        N_("A ruling that does not fit the case"),
        N_("Follow your rulebook, even when something else seems simpler or kinder."),
        _lenient,
        basic=True,
        topics=tuple(INCIDENTS),
        turns_on="incidents",
    ),
    Trap(
        "out-of-turn-missed",
        N_("A bet out of turn let through"),
        N_("Follow the action seat by seat, and stop a player who jumps ahead."),
        lambda situation: _missed(situation, "turn"),
        basic=True,
        alone=True,
        deal=partial(deal_wager, fault="turn"),
    ),
    Trap(
        "other-books-ruling",
        N_("Another rulebook’s ruling"),
        N_("Rulebooks differ here, so look at which one this table uses."),
        _other_book,
        topics=tuple(INCIDENTS),
        turns_on="incidents",
        deal=partial(deal_incident, books_differ=True),
    ),
    Trap(
        "wrong-size-missed",
        N_("A bet of the wrong size let through"),
        N_("Work out the next total before the chips come out."),
        lambda situation: _missed(situation, "size"),
        deal=partial(deal_wager, fault="size"),
    ),
    Trap(
        "legal-wager-stopped",
        N_("A good bet stopped"),
        N_("A bet can look wrong and be right. Work out what is allowed before you stop it."),
        _unusual_wager_stopped,
        deal=partial(deal_wager, fault=None, through=3),
    ),
)

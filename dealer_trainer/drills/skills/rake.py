"""What the house takes from a pot, under the schedule shown."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from random import Random

from ...cardroom.rake import Percentage, Schedule, Steps
from ...cardroom.room import Room
from ...engine import showdown
from ...engine.hand import Hand
from ...engine.table import Stakes
from ...formats.room_files import schedule_data
from ...formats.text import Raw
from ...i18n import N_, Translator
from ..answers.amount import AmountAnswer, Sum
from ..dealing.script import Script
from ..facts import Facts
from ..situation import Situation
from ..skill import BaseSkill, Plan, TargetTime, Trap
from ..view import Spotlight, TableView, pot_view, table_view
from ..words.chips import schedule_in_words
from ..words.explanation import Explanation
from ..words.numbers import spoken

# For a room with no schedule of its own, at stakes played with chips of 1.
_PERCENTAGES = ((10, 4), (10, 5), (10, 6), (10, 8), (5, 4), (5, 5))
_POT_SIZES = ((5, 15, 25, 35, 45), (10, 30, 50, 70, 90), (20, 40, 60, 80))


def _schedule(situation: Situation) -> Schedule:
    assert situation.facts.schedule
    return situation.facts.schedule


def _pot(situation: Situation) -> Decimal:
    return situation.hand.table.stakes.worth(sum(player.put_in for player in situation.hand.players))


def _uncalled(situation: Situation) -> Decimal:
    return situation.hand.table.stakes.worth(sum(situation.put_in.values())) - _pot(situation)


def _cap_missed(situation: Situation) -> Sum:
    schedule, pot = _schedule(situation), _pot(situation)
    if isinstance(schedule, Percentage):
        return Sum(schedule.rounded_down(pot))
    before, last = (Decimal(0), *schedule.at)[-2:]
    return Sum(schedule.rake(pot) + schedule.step * (max(pot - last, Decimal(0)) // (last - before)))


def _rounded_up(situation: Situation) -> Sum:
    schedule, pot = _schedule(situation), _pot(situation)
    exact = (
        schedule.share(pot) == schedule.rounded_down(pot) if isinstance(schedule, Percentage) else pot in schedule.at
    )
    return Sum(min(schedule.rake(pot) + (0 if exact else schedule.step), schedule.cap))


def _has_small_pots(room: Room) -> bool:
    """Whether the antes alone stay under the cap, as it must for the sums to matter."""
    schedule = room.rake
    return not schedule or any(
        schedule.rake(stakes.worth((room.players or 5) * stakes.ante)) < schedule.cap for stakes in room.stakes_dealt
    )


class Rake(BaseSkill[Sum]):
    id = "rake"
    name = N_("Rake")
    summary = N_("What does the house take?")
    kind = AmountAnswer(N_("Rake"))
    target = TargetTime(base=15)
    traps = (
        Trap(
            "rake-cap-missed",
            N_("Rake taken past its limit"),
            N_("However large the pot, the rake stops at the schedule’s limit."),
            _cap_missed,
            basic=True,
        ),
        Trap(
            "uncalled-raked",
            N_("Uncalled chips raked"),
            N_("A bet that nobody called goes back to its owner, and is no part of the pot."),
            lambda situation: Sum(_schedule(situation).rake(_pot(situation) + _uncalled(situation))),
            _has_small_pots,
        ),
        Trap(
            "rake-rounded-up",
            N_("Rake rounded up"),
            N_("Take a step only once the pot has reached it."),
            _rounded_up,
            _has_small_pots,
            basic=True,
        ),
    )

    def refusal(self, room: Room) -> str | None:
        if room.rules.tournament:
            return N_("A tournament pot is not raked.")
        if room.rules.id == "classic" and not room.rake:
            return N_("We have no source for a rake under this rulebook. Give your room’s schedule to drill it.")
        return None

    def is_in_mixes(self, room: Room) -> bool:
        return room.rake is not None

    def outcomes(self, room: Room, level: int, trap: Trap | None) -> tuple[None, ...]:
        """Any answer. A pot over the cap has no other trap, so it is never level 3."""
        return () if level == 3 and trap and trap.id == "rake-cap-missed" else (None,)

    def build(self, plan: Plan, rng: Random) -> Iterator[Situation]:
        room, small = plan.room, plan.trap_id != "rake-cap-missed" and (bool(plan.trap) or rng.random() < 0.9)
        stakes = rng.choice([one for one in room.stakes_dealt if one.chip == 1] or room.stakes_dealt)
        stakes = stakes if not room.rake or small else room.draw_stakes(rng)
        if room.rake and small and not rng.randrange(3):
            stakes = min(room.stakes_dealt, key=lambda one: one.worth(one.small_bet))
        script = Script(replace(room, only_stakes=stakes), rng)
        _winner, *others = script.cast(rng.choice((2, 2, 3)))
        if small or rng.random() < 0.5:
            street = rng.choice(room.game.streets[:3] if small else room.game.streets[2:])
            for seat in others:
                script.fold_on(seat, street)
        script.fold_the_rest(before=room.game.first_street + 1)
        *_earlier, hand = script.moments()
        schedule = room.rake or _example(stakes, rng)
        situation = Situation(hand, Facts(schedule=schedule, counted=plan.level == 3))
        # A pot over the cap takes no working out, so most of those are passed over.
        if plan.trap or not small or schedule.rake(_pot(situation)) < schedule.cap or rng.random() < 0.05:
            yield situation

    def situations(self, hand: Hand) -> list[Situation]:
        return []

    def fits(self, situation: Situation) -> bool:
        facts, hand = situation.facts, situation.hand
        own = Facts(schedule=facts.schedule, counted=facts.counted)
        return bool(facts.schedule) and facts == own and showdown.finished(hand) and not hand.table.rules.tournament

    def answer(self, situation: Situation) -> Sum:
        return Sum(_schedule(situation).rake(_pot(situation)))

    def exported_facts(self, situation: Situation) -> dict[str, Raw]:
        return {"schedule": schedule_data(_schedule(situation))}

    def view(self, situation: Situation, _: Translator) -> TableView:
        hand = situation.in_front if _uncalled(situation) else situation.hand
        rule = _("Rake: %(schedule)s Only called chips count.", schedule=schedule_in_words(_schedule(situation), _))
        view = table_view(hand, _, notes=[rule])
        # The rake is asked of the whole, since no source says which pot gives it.
        middle = sum(player.put_in - player.bet for player in hand.players)
        return replace(view, pots=(pot_view(_("In all") if view.pots[1:] else view.pots[0].name, hand, middle, _),))

    def prompt(self, situation: Situation, _: Translator) -> str:
        return _("The betting is over. How much is the rake?")

    def explain(self, situation: Situation, _: Translator) -> Explanation:
        schedule, pot, uncalled = _schedule(situation), _pot(situation), _uncalled(situation)
        figures = {"pot": _.number(pot), "rake": _.number(schedule.rake(pot)), "uncalled": _.number(uncalled)}
        with_bets = N_("The called bets bring the pot to %(pot)s; leave out the uncalled %(uncalled)s.")
        size = with_bets if uncalled else N_("The pot is %(pot)s.")
        if isinstance(schedule, Steps):
            reached = [size for size in schedule.at if size <= pot]
            figures["sizes"] = _.all_of(map(_.number, reached or schedule.at[:1]))
            why = (
                N_("It has reached %(sizes)s, so the rake is %(rake)s.")
                if reached
                else N_("It has not reached %(sizes)s, so there is no rake.")
            )
        else:
            share = schedule.share(pot)
            figures |= {"percent": _.short_number(schedule.percent), "share": _.number(share)}
            if share > schedule.cap:
                why = N_("%(percent)s%% of that is %(share)s, but the rake stops at %(rake)s.")
            elif share > schedule.rake(pot):
                why = N_("%(percent)s%% of that is %(share)s, rounded down to %(rake)s.")
            else:
                why = N_("%(percent)s%% of that is %(rake)s.")
        cited = _("The room’s schedule. Leaving out uncalled chips is common practice; your room may differ")
        return Explanation(f"{_(size, **figures)} {_(why, **figures)}", cited)

    def call(self, situation: Situation, _: Translator) -> str:
        rake = self.answer(situation).amount
        return _("Rake is %(amount)s.", amount=spoken(rake, _)) if rake else _("No rake this hand.")

    def rule(self, situation: Situation, _: Translator) -> str:
        return _("Add the called bets to the pot, then go by the schedule, and stop at its limit.")

    def what_matters(self, situation: Situation) -> Spotlight:
        return Spotlight(cards=())


def _example(stakes: Stakes, rng: Random) -> Schedule:
    """A schedule such as rooms have, scaled to these stakes."""
    step = stakes.worth(10 ** max(len(str(stakes.small_bet)) - 2, 0))
    if rng.random() < 0.3:
        return Steps(step, tuple(step * size for size in rng.choice(_POT_SIZES)))
    percent, cap = rng.choice(_PERCENTAGES)
    return Percentage(Decimal(percent), step, step * cap)

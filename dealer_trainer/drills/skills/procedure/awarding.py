"""The order of a showdown: read, turn the losers face down, push; and the side pot before the main pot."""

from collections.abc import Iterator, Mapping
from random import Random

from ....cardroom.room import Room
from ....engine import Hand, showdown
from ....engine.showdown import awards, losers
from ....i18n import N_, Translator
from ...dealing.holdings import Holdings, to_showdown
from ...table.view import TableView, face_down, showdown_view
from ...toolkit import Explanation, Script, Situation
from ...words.books import source
from ...words.calls import HANDS_UP, pot_call
from ...words.names import seat_names, sentence
from .point import PRACTICE, DealerStep, Order, PointFacts, ProcedurePoint, shuffled

# The cash books also kill the losers before the push, but the TDA keeps them out of the muck. These words suit both.
_LABELS: Mapping[DealerStep, str] = {
    "read": N_("Read the hands aloud"),
    "kill": N_("Turn the losers face down"),
    "push": N_("Push the pot"),
    "read-side": N_("Read the side pot’s hands aloud"),
    "kill-side": N_("Turn the side pot’s losers face down"),
    "push-side": N_("Push the side pot to its winner"),
    "push-main": N_("Push the main pot to its winner"),
    "kill-all-but-best": N_("Turn all but the best hand face down"),
    "kill-all-in": N_("Turn the all-in hand face down"),
}


class _AtShowdown(ProcedurePoint):
    LABELS = _LABELS
    rule = N_("No chips move while a beaten hand can still claim them, and each pot is settled on its own.")

    def moments(self, room: Room, trap: str | None, rng: Random) -> Iterator[Hand]:
        script = Script(room, rng)
        hands = Holdings(script.deck, rng, room.game)
        best = hands.winner()
        beaten = [hands.beaten() for _ in range(min(len(script.seats) - 1, 2))]
        with_side_pot = trap in ("main-pot-first", "live-hand-killed")
        yield to_showdown(script, beaten, [best]) if with_side_pot else to_showdown(script, [best, *beaten])

    def can_be_asked(self, hand: Hand) -> bool:
        """Whether a showdown has a beaten hand, and one pot, or two of which the one all-in player wins the main."""
        if not showdown.readable(hand) or not losers(paid := awards(hand), len(paid) - 1):
            return False
        short = [seat for seat in paid[0].pot.eligible if seat not in paid[-1].pot.eligible]
        return len(paid) == 1 or (len(paid) == 2 and len(short) == 1 and bool(paid[0].won[short[0] - 1]))

    def view(self, situation: Situation[PointFacts], _: Translator) -> TableView:
        return showdown_view(situation.hand, _)

    def _source(self, hand: Hand, _: Translator) -> str:
        return _(PRACTICE) if hand.table.rules.tournament else source(hand.table.rules, "pushing", _)


class ShowdownOrder(_AtShowdown):
    id = "showdown-order"
    ordering = True
    asked = N_("Showdown. Put these steps in order.")

    def choices(self, hand: Hand, rng: Random) -> tuple[DealerStep, ...]:
        return shuffled(self.key(Situation(hand, PointFacts())).steps, rng)

    def key(self, situation: Situation[PointFacts]) -> Order:
        two_pots = len(situation.awards) > 1
        return Order(("read-side", "kill-side", "push-side", "push-main") if two_pots else ("read", "kill", "push"))

    def mistakes(self, situation: Situation[PointFacts]) -> Mapping[str, Order]:
        read, kill, push, *main = self.key(situation).steps
        main_first = {"main-pot-first": Order((*main, read, kill, push))} if main else {}
        return {"pushed-before-killing": Order((read, push, kill, *main)), **main_first}

    def explain(self, situation: Situation[PointFacts], _: Translator) -> Explanation:
        if situation.hand.table.rules.tournament:
            said = [_("Read the hands, turn the losers face down, and only then push.")]
        else:
            said = [_("Read the hands, turn the losers face down and kill them, and only then push.")]
        if len(situation.awards) > 1:
            said.append(_("The side pot is settled before the main pot."))
        return Explanation(" ".join(said), self._source(situation.hand, _))

    def call(self, situation: Situation[PointFacts], _: Translator) -> str:
        # In a whole hand the pot is awarded next, so this names no winner.
        return _("Side pot first: hands up, please.") if len(situation.awards) > 1 else _(HANDS_UP)


class SidePotRead(_AtShowdown):
    id = "side-pot-read"
    asked = N_("You have read the side pot’s hands aloud. What do you do next?")
    right = "kill-side"
    wrong: Mapping[str, DealerStep] = {
        "pushed-before-killing": "push-side",
        "main-pot-first": "push-main",
        "live-hand-killed": "kill-all-in",
    }

    def can_be_asked(self, hand: Hand) -> bool:
        return super().can_be_asked(hand) and len(awards(hand)) == 2

    def choices(self, hand: Hand, rng: Random) -> tuple[DealerStep, ...]:
        return shuffled(("kill-side", "push-side", "push-main", "kill-all-in"), rng)

    def explain(self, situation: Situation[PointFacts], _: Translator) -> Explanation:
        beaten = losers(situation.awards, 1)
        first = _("Turn the cards of %(seats)s face down before any chip moves.", seats=seat_names(beaten, _))
        said = first + " " + _("The all-in hand stays, since it is still in the main pot.")
        return Explanation(said, self._source(situation.hand, _), seats=beaten)

    def call(self, situation: Situation[PointFacts], _: Translator) -> str:
        said = pot_call(situation.hand, situation.awards[1], _)
        return sentence(_("%(pot)s: %(call)s", pot=_("Side pot"), call=said))


class SidePotLosersDown(SidePotRead):
    id = "side-pot-losers-killed"
    asked = N_("The side pot’s losing hands are face down. What do you do next?")
    right = "push-side"

    def choices(self, hand: Hand, rng: Random) -> tuple[DealerStep, ...]:
        return shuffled(("push-side", "push-main", "kill-all-in", "kill-all-but-best"), rng)

    def view(self, situation: Situation[PointFacts], _: Translator) -> TableView:
        return super().view(situation, _).with_seats(face_down, losers(situation.awards, 1))

    def explain(self, situation: Situation[PointFacts], _: Translator) -> Explanation:
        said = _("The side pot is pushed on its own, before the main pot.")
        said += " " + _("The all-in hand stays, since it is still in the main pot.")
        return Explanation(said, self._source(situation.hand, _))

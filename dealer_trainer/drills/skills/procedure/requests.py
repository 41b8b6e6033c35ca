"""What a player may ask of the dealer in a tournament, and be refused."""

from collections.abc import Iterator, Mapping
from random import Random

from ....cardroom.room import Room
from ....engine import Hand
from ....i18n import N_, Translator
from ...toolkit import Explanation, Situation, TableView, table_view
from ...words.books import source
from .point import DealerStep, PointFacts, ProcedurePoint, street_of_betting


class _Request(ProcedurePoint):
    # Why it is refused, as a marked message.
    why: str
    rule = N_("Look at who is asking, and at the kind of game: this one has fixed limits.")

    def moments(self, room: Room, trap: str | None, rng: Random) -> Iterator[Hand]:
        yield from street_of_betting(room, rng.choice(room.game.streets[1:]), rng)

    def can_be_asked(self, hand: Hand) -> bool:
        return bool(hand.to_act and hand.round.last_wagerer) and hand.actions[-1].verb == "call"

    def view(self, situation: Situation[PointFacts], _: Translator) -> TableView:
        return table_view(situation.hand, _, focus=situation.hand.to_act)

    def prompt(self, situation: Situation[PointFacts], _: Translator) -> str:
        return _(self.asked, to_act=situation.hand.to_act, caller=situation.hand.actions[-1].seat)

    def explain(self, situation: Situation[PointFacts], _: Translator) -> Explanation:
        return Explanation(_(self.why), source(situation.hand.table.rules, self.id, _))


class CountThePot(_Request):
    id = subject = "counting-the-pot"
    right = "leave-uncounted"
    wrong: Mapping[str, DealerStep] = {"pot-counted": "count-aloud"}
    LABELS: Mapping[DealerStep, str] = {
        "leave-uncounted": N_("Decline: the pot is not counted"),
        "count-aloud": N_("Count it for the whole table"),
        "count-quietly": N_("Count it for that player only"),
        "count-later": N_("Decline until the round is over"),
    }
    asked = N_("Seat %(to_act)s, who is to act, asks how much is in the pot. What do you do?")
    why = N_("In a limit game the dealer does not count the pot for a player.")
    answered = N_("I cannot count the pot in a limit game.")


class BringBetsIn(_Request):
    id = subject = "bets-left-in-front"
    right = "leave-bets"
    wrong: Mapping[str, DealerStep] = {"bets-brought-in-early": "bring-all-in"}
    LABELS: Mapping[DealerStep, str] = {
        "leave-bets": N_("Leave every bet where it is"),
        "bring-all-in": N_("Bring every bet into the pot"),
        "bring-called-in": N_("Bring in the called bets only"),
        "bring-own-in": N_("Leave all but that one’s bet"),
    }
    asked = N_("Seat %(caller)s has called, and asks you to bring the bets in. What do you do?")
    why = N_("Bets stay in front until the round is over, unless the player facing the action asks.")
    answered = N_("The bets stay out until the round is over.")

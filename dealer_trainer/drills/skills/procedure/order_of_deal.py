"""The order of a deal: when to wait, when to burn, and when to count the stub."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from random import Random

from ....cardroom.room import Room
from ....engine import MOST_PLAYERS, Hand, next_street
from ....i18n import N_, Translator
from ...answers.choice import DealerAction
from ...toolkit import Explanation, Script, Situation, Spotlight, TableView, table_view
from ...words.books import source
from ...words.calls import turn_call
from ...words.names import sentence, street_name
from .point import PRACTICE, DealerStep, Order, PointFacts, ProcedurePoint, shuffled, street_of_betting


class NewHand(ProcedurePoint):
    id = "new-hand"
    ordering = True
    # In the one order that every room keeps.
    LABELS: Mapping[DealerStep, str] = {
        "shuffle": N_("Shuffle the deck"),
        "cut": N_("Cut the deck"),
        "deal-first": N_("Deal the first cards"),
        "first-round": N_("Run the first betting round"),
        "burn": N_("Burn a card"),
        "deal-next": N_("Deal the next street"),
    }
    asked = N_("A new hand. Put these steps in order.")
    rule = N_("The deck is made ready before any card leaves it, and no card moves while there is betting.")

    def moments(self, room: Room, trap: str | None, rng: Random) -> Iterator[Hand]:
        yield next(Script(room, rng).moments())

    def can_be_asked(self, hand: Hand) -> bool:
        return not hand.actions

    def choices(self, hand: Hand, rng: Random) -> tuple[DealerStep, ...]:
        """Four steps that follow one another, so that the key skips none."""
        steps = tuple(step for step in self.LABELS if step != "burn" or hand.table.rules.burns)
        return shuffled(steps[rng.randrange(len(steps) - 3) :][:4], rng)

    def key(self, situation: Situation[PointFacts]) -> Order:
        return Order(tuple(step for step in self.LABELS if step in situation.facts.choices))

    def explain(self, situation: Situation[PointFacts], _: Translator) -> Explanation:
        then = (
            _("Once the betting is over, burn a card and deal the next street.")
            if situation.hand.table.rules.burns
            else _("Once the betting is over, deal the next street.")
        )
        return Explanation(_("Shuffle, cut, and only then deal.") + " " + then, _(PRACTICE))

    def call(self, situation: Situation[PointFacts], _: Translator) -> str:
        return _("The antes are in. Cards coming.") if situation.hand.table.stakes.ante else _("Cards coming.")

    def what_matters(self, hand: Hand) -> Spotlight:
        return Spotlight(seats=())


class BetweenStreets(ProcedurePoint):
    """The same choices whether the round is over or not, so that only the table tells which."""

    id = "between-streets"
    LABELS: Mapping[DealerStep, str] = {
        "burn": N_("Bring any bets in, burn a card, and deal"),
        "no-burn": N_("Bring any bets in, and deal the top card"),
    }
    rule = N_("A round is over once everyone still in has acted, and has the same amount in front.")

    def moments(self, room: Room, trap: str | None, rng: Random) -> Iterator[Hand]:
        early = [street for street in room.game.streets[:-1] if street < 6]
        if trap == "bring-in-given-option":
            moments = street_of_betting(room, early[0], rng, wagering=0)
        else:
            moments = street_of_betting(room, rng.choice(early), rng)
        yield from (hand for hand in moments if bool(hand.to_act) == (trap == "dealt-too-early"))

    def can_be_asked(self, hand: Hand) -> bool:
        if not 0 < hand.street < min(6, hand.table.game.last_street) or len(hand.with_chips) < max(
            2, len(hand.still_in)
        ):
            return False
        price = hand.round.price
        to_come = [player for player in hand.still_in if not player.move or player.bet < price]
        return hand.round_closing or (len(to_come) == 1 and bool(hand.to_act))

    def choices(self, hand: Hand, rng: Random) -> tuple[DealerStep, ...]:
        first = hand.to_act or self._called_bring_in(hand) or rng.choice(hand.still_in).seat
        other = rng.choice([player.seat for player in hand.still_in if player.seat != first])
        return shuffled(("burn", "no-burn", DealerAction("wait", first), DealerAction("wait", other)), rng)

    def key(self, situation: Situation[PointFacts]) -> DealerStep:
        return DealerAction("wait", situation.hand.to_act) if situation.hand.to_act else self._deal(situation.hand)

    def mistakes(self, situation: Situation[PointFacts]) -> Mapping[str, DealerStep]:
        hand = situation.hand
        if hand.to_act:
            return {"dealt-too-early": self._deal(hand)}
        option = {"bring-in-given-option": DealerAction("wait", seat)} if (seat := self._called_bring_in(hand)) else {}
        return {"burn-forgotten": "no-burn", **option}

    def label(self, choice: DealerStep, hand: Hand, _: Translator) -> str:
        if isinstance(choice, DealerAction):
            return _("Hold the deal, for seat %(seat)s has yet to act", seat=choice.about)
        return super().label(choice, hand, _)

    def can_offer(self, choice: DealerStep, hand: Hand) -> bool:
        return choice in (*self.LABELS, *(DealerAction("wait", player.seat) for player in hand.players))

    def view(self, situation: Situation[PointFacts], _: Translator) -> TableView:
        return table_view(situation.in_front, _)

    def prompt(self, situation: Situation[PointFacts], _: Translator) -> str:
        return sentence(_("%(street)s. What do you do next?", street=street_name(situation.hand.street, _)))

    def explain(self, situation: Situation[PointFacts], _: Translator) -> Explanation:
        hand = situation.hand
        if hand.to_act:
            why = (
                N_("Seat %(seat)s has not matched the bet, so the round is not over.")
                if hand.player(hand.to_act).move
                else N_("Seat %(seat)s has not had a turn, so the round is not over.")
            )
            said = _(why, seat=hand.to_act) + " " + _("No card moves until it is.")
            return Explanation(said, _(PRACTICE), seats=(hand.to_act,))
        over = (
            _("The bring-in was only called, so it gets no second turn, and the round is over.")
            if self._called_bring_in(hand)
            else _("Everyone has acted and is level, so the round is over.")
        )
        if hand.table.rules.burns:
            return Explanation(over + " " + _("Burn a card before you deal."), _(PRACTICE))
        return Explanation(over + " " + _("This house burns no card."), source(hand.table.rules, "short_deck", _))

    def call(self, situation: Situation[PointFacts], _: Translator) -> str:
        hand = situation.hand
        if hand.to_act:
            return turn_call(hand.to_act, _)
        return _("The pot is right. Here comes %(street)s.", street=street_name(next_street(hand), _))

    def _deal(self, hand: Hand) -> str:
        return "burn" if hand.table.rules.burns else "no-burn"

    def _called_bring_in(self, hand: Hand) -> int | None:
        """The seat that brought it in, if the first round has ended with nobody making it more."""
        only_called = hand.round_closing and hand.street == hand.table.game.first_street and not hand.round.last_wagerer
        return hand.bring_in if only_called else None


class BeforeLastCard(ProcedurePoint):
    id = "before-last-card"
    LABELS: Mapping[DealerStep, str] = {
        "count-stub": N_("Count the cards left in the stub"),
        "deal-last": N_("Deal the last card to each player"),
        "use-muck": N_("Count on reusing the folded hands"),
        "turn-common": N_("Deal a common card straight away"),
    }
    right = "count-stub"
    wrong: Mapping[str, DealerStep] = {"stub-not-counted": "deal-last"}
    asked = N_("Sixth-street betting is over, and the bets are in. What do you do next?")
    answered = N_("One moment, please: I am counting the stub.")
    rule = N_("Once one player has a last card, it is too late to deal it another way.")

    def moments(self, room: Room, trap: str | None, rng: Random) -> Iterator[Hand]:
        script = Script(replace(room, players=room.players or MOST_PLAYERS), rng)
        for seat in script.cast(MOST_PLAYERS)[: rng.randint(0, 2)]:
            script.fold_on(seat, rng.randint(4, 6))
        yield script.play(lambda hand: hand.river)

    def can_be_asked(self, hand: Hand) -> bool:
        """Only where the stub really is short, since it takes a count to be sure that it is not."""
        return hand.street == 6 and hand.round_closing and hand.river in ("reshuffle", "common")

    def explain(self, situation: Situation[PointFacts], _: Translator) -> Explanation:
        said = _("With so many cards out, the stub may be short. Count it before any last card leaves your hand.")
        return Explanation(said, _(PRACTICE))

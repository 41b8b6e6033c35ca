"""What the dealer announces: the bring-in card, the best board, every new pair and every raise; never a draw."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from random import Random

from ....cardroom.room import Room
from ....engine import ACE, Hand, opening, unsettled
from ....i18n import N_, Translator, translator
from ...answers.choice import DealerAction
from ...dealing.choices import offer
from ...toolkit import Explanation, Script, Situation, Spotlight, TableView, table_view
from ...words import calls
from ...words.books import source
from ...words.names import amount, sentence, street_name
from ...words.opening import explain_bring_in
from .point import DealerStep, PointFacts, ProcedurePoint, shuffled, street_of_betting

_POSSIBLE = {"flush": N_("Seat %(seat)s, possible flush."), "straight": N_("Seat %(seat)s, possible straight.")}


class _Announcement(ProcedurePoint):
    subject = "announcing"

    def prompt(self, situation: Situation[PointFacts], _: Translator) -> str:
        return sentence(_("%(street)s is out. What do you announce?", street=street_name(situation.hand.street, _)))

    def what_matters(self, hand: Hand) -> Spotlight:
        return Spotlight(cards=hand.upcards_of(player.seat for player in hand.still_in))

    def _explanation(self, hand: Hand, said: str, _: Translator) -> Explanation:
        return Explanation(said, source(hand.table.rules, "announcing", _))


class BringInCard(_Announcement):
    id = "bring-in-card"
    rule = N_("Name the card that brings it in, by rank and suit.")

    def moments(self, room: Room, trap: str | None, rng: Random) -> Iterator[Hand]:
        yield Script(room, rng, fewest=4 if room.seats(4) else 2).play(lambda hand: hand.to_act)

    def can_be_asked(self, hand: Hand) -> bool:
        first = hand.round_opening and hand.street == hand.table.game.first_street
        return first and hand.to_act == hand.bring_in and len(opening.door_cards(hand)) == len(hand.players)

    def choices(self, hand: Hand, rng: Random) -> tuple[DealerStep, ...]:
        others = self._door_cards(hand)
        return offer(
            self.key(Situation(hand, PointFacts())),
            (),
            others,
            lambda one: self.label(one, hand, translator("en")),
            rng,
        )

    def can_offer(self, choice: DealerStep, hand: Hand) -> bool:
        return choice in self._door_cards(hand)

    def _door_cards(self, hand: Hand) -> list[DealerStep]:
        return [DealerAction("door-card", player.seat) for player in hand.players]

    def key(self, situation: Situation[PointFacts]) -> DealerStep:
        return DealerAction("door-card", situation.hand.bring_in or 0)

    def label(self, choice: DealerStep, hand: Hand, _: Translator) -> str:
        assert isinstance(choice, DealerAction)
        return _("“%(call)s”", call=calls.door_card_call(hand, choice.about, _))

    def explain(self, situation: Situation[PointFacts], _: Translator) -> Explanation:
        return explain_bring_in(situation.hand, _)

    def call(self, situation: Situation[PointFacts], _: Translator) -> str:
        return calls.bring_in_call(situation.hand, _)


class NewStreet(_Announcement):
    """A choice names a seat as the best board. Its verb says what it adds: the other new pairs, a draw, or both."""

    id = "new-street"
    VERBS: Mapping[tuple[bool, bool], str] = {
        (False, False): "board",
        (True, False): "board-and-pairs",
        (False, True): "board-and-draw",
        (True, True): "board-pairs-and-draw",
    }
    rule = N_("Say which board starts the betting, and tell only what is already made.")

    def moments(self, room: Room, trap: str | None, rng: Random) -> Iterator[Hand]:
        game, script = room.game, Script(room, rng, fewest=4 if room.seats(4) else 2)
        *others, seat = script.cast(4)
        count = rng.randint(3 if trap == "possible-hand-announced" else 2, 4)
        if trap == "possible-hand-announced":
            low, suit = rng.randint(2, ACE - count), rng.choice((None, rng.randrange(4)))
            run = range(low, low + count) if suit is None else rng.sample(range(2, ACE + 1), count)
            script.show(seat, script.deck.of_ranks(rng.sample(run, count), suit))
        elif trap == "new-pair-unannounced":
            paired, better, *rest = rng.sample(range(2, 11), 6)
            paired, better = sorted((paired, better))
            script.show(seat, script.deck.of_ranks([*rng.sample([paired, *rest[: count - 2]], count - 1), paired]))
            if game.opens == "high":
                script.show(others[0], script.deck.of_ranks([rng.choice((better, 11, 12, 13))] * 2))
        script.fold_the_rest(before=game.first_street + 1)
        yield script.play(lambda hand: hand.street == game.first_street + count - 1 and hand.to_act)

    def can_be_asked(self, hand: Hand) -> bool:
        if not hand.round_opening or not hand.table.game.first_street < hand.street < 7 or len(hand.still_in) < 3:
            return False
        # Robert's Rules let low-stakes games announce one.
        if hand.table.is_spread and _possible_hand(hand):
            return False
        ruling, pairs = opening.best_board(hand), calls.new_pairs(hand)
        # Trips made behind a better board are surely announced too, but no book says so.
        trips = any(
            [card.rank for card in hand.board(seat)].count(hand.board(seat)[-1].rank) > 2
            for seat in ruling.values
            if seat != ruling.holder
        )
        plain = len(ruling.tied) == 1 and ruling.starter == ruling.holder and not unsettled.who_starts(hand)
        return plain and not trips and not any(calls.is_unannounced_pair(hand, rank) for rank in pairs.values())

    def choices(self, hand: Hand, rng: Random) -> tuple[DealerStep, ...]:
        bare = Situation(hand, PointFacts())
        others = [
            DealerAction(verb, player.seat)
            for player in hand.still_in
            for (pairs, draw), verb in self.VERBS.items()
            if (not pairs or self._has_other_pairs(hand, player.seat)) and (not draw or _possible_hand(hand))
        ]
        return offer(
            self.key(bare),
            self.mistakes(bare).values(),
            others,
            lambda one: self.label(one, hand, translator("en")),
            rng,
        )

    def key(self, situation: Situation[PointFacts]) -> DealerStep:
        seat = situation.hand.to_act or 0
        return DealerAction(self.VERBS[self._has_other_pairs(situation.hand, seat), False], seat)

    def mistakes(self, situation: Situation[PointFacts]) -> Mapping[str, DealerStep]:
        hand, seat = situation.hand, situation.hand.to_act or 0
        draw = DealerAction(self.VERBS[self._has_other_pairs(hand, seat), True], seat)
        return {"new-pair-unannounced": DealerAction("board", seat)} | (
            {"possible-hand-announced": draw} if _possible_hand(hand) else {}
        )

    def label(self, choice: DealerStep, hand: Hand, _: Translator) -> str:
        assert isinstance(choice, DealerAction)
        ruling, (pairs, draw) = opening.best_board(hand), {verb: adds for adds, verb in self.VERBS.items()}[choice.verb]
        message = N_("Seat %(seat)s is low, %(board)s.") if ruling.low else N_("Seat %(seat)s is high, %(board)s.")
        said = [_(message, seat=choice.about, board=calls.short_name(ruling.values[choice.about], _))]
        said += calls.pair_calls(hand, choice.about, _) if pairs else []
        if draw and (possible := _possible_hand(hand)):
            said.append(_(_POSSIBLE[possible[1]], seat=possible[0]))
        return _("“%(call)s”", call=" ".join(said))

    def explain(self, situation: Situation[PointFacts], _: Translator) -> Explanation:
        hand, seat = situation.hand, situation.hand.to_act or 0
        first = (
            N_("Announce the best board, which is seat %(seat)s’s, and every new pair.")
            if self._has_other_pairs(hand, seat)
            else N_("Announce the best board, which is seat %(seat)s’s.")
        )
        said = [
            _(first, seat=seat),
            *([_("Never point out a possible straight or flush.")] if _possible_hand(hand) else []),
        ]
        pairs = [card for one, rank in calls.new_pairs(hand).items() for card in hand.board(one) if card.rank == rank]
        return replace(self._explanation(hand, " ".join(said), _), cards=(*hand.board(seat), *pairs), seats=(seat,))

    def call(self, situation: Situation[PointFacts], _: Translator) -> str:
        return calls.board_call(situation.hand, _)

    def can_offer(self, choice: DealerStep, hand: Hand) -> bool:
        return choice in [DealerAction(verb, player.seat) for player in hand.still_in for verb in self.VERBS.values()]

    def arises(self, room: Room) -> bool:
        return room.seats(3)

    def _has_other_pairs(self, hand: Hand, seat: int) -> bool:
        return bool(calls.new_pairs(hand).keys() - {seat})


class Raise(_Announcement):
    id = "raise"
    LABELS: Mapping[DealerStep, str] = {
        "say-nothing": N_("Nothing: the chips say it"),
        "say-if-asked": N_("Nothing, unless asked to"),
    }
    wrong: Mapping[str, DealerStep] = {"raise-unannounced": "say-nothing"}
    rule = N_("The players still to act must know what it costs them.")

    def moments(self, room: Room, trap: str | None, rng: Random) -> Iterator[Hand]:
        yield from street_of_betting(room, rng.choice(room.game.streets), rng, wagering=0.7)

    def can_be_asked(self, hand: Hand) -> bool:
        if not hand.to_act or hand.actions[-1].verb != "wager" or any(player.all_in for player in hand.players):
            return False
        return hand.player(hand.actions[-1].seat).move == "raise" and not hand.round.opened_for_minimum

    def choices(self, hand: Hand, rng: Random) -> tuple[DealerStep, ...]:
        wrong = hand.round.price + rng.choice((hand.round.unit, -(hand.round.unit // 2) or 1))
        return shuffled(
            (*self.LABELS, DealerAction("say-raise", hand.round.price), DealerAction("say-raise", wrong)), rng
        )

    def key(self, situation: Situation[PointFacts]) -> DealerStep:
        return DealerAction("say-raise", situation.hand.round.price)

    def label(self, choice: DealerStep, hand: Hand, _: Translator) -> str:
        if isinstance(choice, DealerAction):
            return _("“That is a raise, to %(amount)s.”", amount=amount(hand, choice.about, _))
        return super().label(choice, hand, _)

    def can_offer(self, choice: DealerStep, hand: Hand) -> bool:
        if isinstance(choice, DealerAction):
            return choice.verb == "say-raise" and 0 < choice.about <= 2 * hand.round.price
        return choice in self.LABELS

    def arises(self, room: Room) -> bool:
        return room.allows_a_raise()

    def view(self, situation: Situation[PointFacts], _: Translator) -> TableView:
        seat = situation.hand.actions[-1].seat
        view = table_view(situation.hand, _, focus=seat).with_seats(lambda one: replace(one, move="", bet=""), [seat])
        return replace(view, counted=True)

    def prompt(self, situation: Situation[PointFacts], _: Translator) -> str:
        return _(
            "Seat %(seat)s has silently made it this much. What do you announce?", seat=situation.hand.actions[-1].seat
        )

    def explain(self, situation: Situation[PointFacts], _: Translator) -> Explanation:
        hand = situation.hand
        said = _(
            "Announce every raise, without being asked. This one is to %(amount)s.",
            amount=amount(hand, hand.round.price, _),
        )
        return self._explanation(hand, said, _)

    def call(self, situation: Situation[PointFacts], _: Translator) -> str:
        return calls.wager_call(situation.hand, "raise", situation.hand.round.price, _)


def _possible_hand(hand: Hand) -> tuple[int, str] | None:
    """The first seat whose board has three cards of a flush, or three in a row, in a game where that could win."""
    for player in hand.still_in if "high" in hand.table.game.sides else ():
        board = hand.board(player.seat)
        suits, ranks = [card.suit for card in board], {card.rank for card in board}
        if max(map(suits.count, suits)) >= 3:
            return player.seat, "flush"
        if any({rank + 1, rank + 2} <= ranks for rank in ranks):
            return player.seat, "straight"
    return None

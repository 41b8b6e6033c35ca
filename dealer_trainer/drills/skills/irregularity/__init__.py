"""Ruling on a mistake at the table, and stopping a wrong wager. Each is an incident laid over a legal hand."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from types import MappingProxyType

from ....cardroom.room import Room
from ....engine import DECK, MOST_PLAYERS, RULEBOOKS, Hand, SpreadLimit, Stakes, unsettled
from ....formats.amounts import LARGEST_IN_HAND
from ....formats.text import Raw
from ....formats.typed import bad_field
from ....i18n import N_, Translator
from ...answers.choice import DealerAction
from ...cues import LET_THROUGH, STOPPED, Cue, Slip
from ...table.view import MOVE_LABELS, Spotlight, TableView, table_view, with_bet, with_label
from ...toolkit import Example, Explanation, Group, HandSkill, Situation, Stage, TargetTime, Trap, Working
from ...trap import SPREAD
from ...words.books import book_name, source
from ...words.calls import wager_call
from ...words.names import amount, sentence, street_name
from ...words.narration import MOVES, round_so_far
from ...words.wagers import explain_wagers, wager_name
from . import unannounced
from .answer import CAPPED_CALL, Rulings, also_right_note, size_call
from .dealing import deal_mistake
from .drawing import cards_after_mistake
from .facts import CAPPED, NOTHING, WAGER, MistakeFacts, Ruling, also_allowed, right_ruling
from .incidents import INCIDENTS, REMEDIES, why_no_incidents
from .traps import IRREGULARITY_TRAPS


def _is_wager(situation: Situation[MistakeFacts]) -> bool:
    return situation.facts.incident == WAGER


def _is_a_size(chips: int, hand: Hand) -> bool:
    """Whether a wager of this size could be written down. A wrong one may be a few bets over the largest stack."""
    return 0 < chips <= 10 * LARGEST_IN_HAND / hand.table.stakes.chip


def _is_a_call_on_a_wager(ruling: Ruling, hand: Hand) -> bool:
    if not isinstance(ruling, DealerAction):
        return ruling in (LET_THROUGH, CAPPED)
    if ruling.verb == "turn":
        return 1 <= ruling.about <= MOST_PLAYERS
    return ruling.verb == "size" and _is_a_size(ruling.about, hand)


class Irregularity(HandSkill[Ruling, MistakeFacts]):
    id = "irregularity"
    name = N_("Irregularity")
    summary = N_("Something went wrong. What now?")
    is_about_errors = True
    rule_is_whole = True
    kind = Rulings()
    target = TargetTime(base=15)
    facts = MistakeFacts
    traps = IRREGULARITY_TRAPS
    build = staticmethod(deal_mistake)
    refusal = staticmethod(why_no_incidents)
    group = Group.TABLE
    structures = (Stakes, SpreadLimit)
    stage = Stage.BETTING
    layout = ("has-long-choices", "has-notes")
    topics_to_teach = tuple(INCIDENTS)
    spots = MappingProxyType({"wager": _is_wager, "incident": lambda situation: not _is_wager(situation)})

    def errors_at(
        self, ahead: Sequence[Hand], room: Room, rng: Random
    ) -> Iterator[tuple[str, Situation[MistakeFacts]]]:
        return unannounced.errors_at(ahead, room, rng)

    def oddities_at(
        self, ahead: Sequence[Hand], room: Room, rng: Random
    ) -> Iterator[tuple[str, Situation[MistakeFacts]]]:
        return unannounced.oddities_at(ahead, rng)

    def cue(self, situation: Situation[MistakeFacts], ahead: Sequence[Hand]) -> Cue:
        return unannounced.cue(situation, ahead)

    def slip_at(self, hand: Hand, slip: Slip, rng: Random) -> tuple[Situation[MistakeFacts], Ruling] | None:
        return (unannounced.nothing_wrong(hand, rng), STOPPED) if slip == "false-stop" else None

    def fits(self, situation: Situation[MistakeFacts]) -> bool:
        hand, facts = situation.hand, situation.facts
        if facts.incident == NOTHING:
            return facts == unannounced.IN_ORDER
        if facts.misdealt and not (len(facts.misdealt) == 2 and set(facts.misdealt) <= set(DECK)):
            return False
        player = next((player for player in hand.still_in if player.seat == facts.seat), None)
        if facts.incident == WAGER:
            possible = bool(hand.to_act) and _is_a_size(facts.amount, hand)
            known = all(_is_a_call_on_a_wager(choice, hand) for choice in facts.choices)
        elif facts.incident not in INCIDENTS:
            raise bad_field("incident")
        else:
            possible = player is not None and not facts.amount and INCIDENTS[facts.incident].can_happen_to(hand, player)
            known = set(facts.choices) <= set(REMEDIES)
        offered = known and len(facts.choices) < 9 and right_ruling(situation) in facts.choices
        return bool(player) and possible and offered

    def answer(self, situation: Situation[MistakeFacts]) -> Ruling:
        """The book's ruling, or an empty id under a book that has none."""
        return right_ruling(situation) or ""

    def also_right(self, situation: Situation[MistakeFacts]) -> tuple[str, ...]:
        return also_allowed(situation)

    def unsettled(self, situation: Situation[MistakeFacts]) -> unsettled.Point | None:
        hand = situation.hand
        if situation.facts.incident != WAGER:
            return None
        # Before anyone has acted, whose turn it is depends on who starts.
        opening = hand.round_opening and hand.street > hand.table.game.first_street
        return unsettled.wagering(hand) or (unsettled.who_starts(hand) if opening else None)

    def view(self, situation: Situation[MistakeFacts], _: Translator) -> TableView:
        hand, name, seat = situation.hand, situation.facts.incident, situation.facts.seat
        if name == NOTHING:
            return table_view(situation.in_front, _, notes=round_so_far(situation.this_round, _) if hand.to_act else ())
        view = table_view(hand, _, notes=round_so_far(situation.this_round, _) if name == WAGER else ())
        seats = [
            replace(one, cards=cards_after_mistake(hand, situation.facts, one.seat, one.cards)) for one in view.seats
        ]
        if name == WAGER:
            seats[seat - 1] = with_bet(
                seats[seat - 1], _(MOVE_LABELS[wager_name(hand)]), hand, situation.facts.amount, _
            )
        else:
            seats[seat - 1] = with_label(seats[seat - 1], _(INCIDENTS[name].badge), _)
        return replace(view, seats=tuple(seats), focus=seat)

    def prompt(self, situation: Situation[MistakeFacts], _: Translator) -> str:
        hand, facts = situation.hand, situation.facts
        if facts.incident == NOTHING:
            return _("Is there anything to stop?")
        if facts.incident != WAGER:
            return _(INCIDENTS[facts.incident].told, seat=facts.seat)
        move = _(MOVES[wager_name(hand)], seat=facts.seat, amount=amount(hand, facts.amount, _))
        return sentence(_("%(street)s. %(move)s What do you say?", street=street_name(hand.street, _), move=move))

    def call(self, situation: Situation[MistakeFacts], _: Translator) -> str:
        hand, key = situation.hand, self.answer(situation)
        if situation.facts.incident == NOTHING:
            return _("Play on, please.")
        if key == CAPPED:
            return _(CAPPED_CALL)
        if key == LET_THROUGH:
            return wager_call(hand, wager_name(hand), situation.facts.amount, _)
        if not isinstance(key, DealerAction):
            return _(REMEDIES[key].call)
        if key.verb == "turn":
            return _("Time, please. The action is on seat %(seat)s.", seat=key.about)
        return size_call(key.about, situation, _)

    def rule(self, situation: Situation[MistakeFacts], _: Translator) -> str:
        if situation.facts.incident in (WAGER, NOTHING):
            return _("Ask two things: is it this player’s turn, and is the amount right for this street?")
        return _(REMEDIES[str(self.answer(situation))].principle)

    def what_matters(self, situation: Situation[MistakeFacts]) -> Spotlight:
        hand, facts, key = situation.hand, situation.facts, self.answer(situation)
        betting = (hand.to_act or 0, *situation.bettors, *hand.round.open_pairs) if facts.incident == WAGER else ()
        return Spotlight((facts.seat, *betting), choices=self.kind.last_two(key, situation))

    def explain(self, situation: Situation[MistakeFacts], _: Translator) -> Explanation:
        hand, facts, rules = situation.hand, situation.facts, situation.hand.table.rules
        if facts.incident == NOTHING:
            return Explanation(_("Just then, every card, turn and amount was in order."), "")
        if facts.incident == WAGER:
            call = self.kind.describe(self.answer(situation), situation, _)
            if facts.seat == hand.to_act:
                return explain_wagers(situation, _, first=call)
            said = _("Seat %(seat)s has jumped ahead.", seat=facts.seat)
            return Explanation(f"{call} {said}", source(rules, "betting", _), seats=(hand.to_act or 0,))
        by_book = INCIDENTS[facts.incident].rulings
        others = tuple(
            f"{book_name(RULEBOOKS[book], _)} — {_(REMEDIES[one].says)}"
            for book, one in by_book.items()
            if one != by_book[rules.id]
        )
        workings = (Working(_("In other books"), others),) if others else ()
        notes = tuple(also_right_note(one, _) for one in also_allowed(situation))
        cited = source(rules, "irregularities", _)
        return Explanation(
            _(REMEDIES[by_book[rules.id]].says), cited, seats=(facts.seat,), workings=workings, notes=notes
        )

    def exported(self, situation: Situation[MistakeFacts]) -> dict[str, Raw]:
        facts = situation.facts
        return {"incident": facts.incident, "seat": facts.seat, "choices": list(map(str, facts.choices))}

    def topic(self, situation: Situation[MistakeFacts]) -> str:
        return situation.facts.incident

    def lesson_topic(self, situation: Situation[MistakeFacts], *, plain: bool) -> str:
        return situation.facts.incident if situation.facts.incident in INCIDENTS else ""

    def needs(self, situation: Situation[MistakeFacts]) -> set[str]:
        spread = {SPREAD} if _is_wager(situation) and situation.hand.table.is_spread else set()
        return super().needs(situation) | spread | ({situation.facts.incident} - {WAGER, NOTHING})

    def can_teach(self, room: Room, topic: str, spots: Sequence[str]) -> bool:
        """A wager can be stopped under any book, even one with no rulings on incidents."""
        if not topic:
            return "incident" not in spots or not self.refusal(room)
        return INCIDENTS[topic].is_ruled_by(room.rules)

    def traps_to_show(self, topic: str, spots: Sequence[str]) -> list[Trap | None]:
        if topic or "incident" in spots:
            return [None, *(trap for trap in self.traps if trap.topics and not trap.basic)]
        return []

    def example(self, situation: Situation[MistakeFacts], _: Translator) -> Example:
        return Example(lead=self.prompt(situation, _))

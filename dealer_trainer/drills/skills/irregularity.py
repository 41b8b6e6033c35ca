"""Ruling on a mistake at the table, and stopping a wrong wager. Each is an incident laid over a legal hand."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from random import Random

from ...cardroom.room import Room
from ...engine import betting, unsettled
from ...engine.cards import DealtCards
from ...engine.games import STUD
from ...engine.hand import Hand
from ...engine.rulebooks import RULEBOOKS
from ...engine.table import MOST_PLAYERS
from ...formats.amounts import LARGEST_IN_HAND
from ...i18n import N_, Translator
from ..answers.choice import StoredChoices
from ..dealing.holdings import Holdings
from ..dealing.script import Script
from ..facts import Facts, Fault, Ruling, Stop
from ..incidents import HARSH, INCIDENTS, RULINGS, call_for, principle_behind
from ..situation import Situation
from ..skill import BaseSkill, Plan, TargetTime, Trap
from ..view import MOVE_LABELS, Spotlight, TableView, table_view, with_bet, with_label
from ..words.books import book_name, source
from ..words.calls import said_amount, wager_call
from ..words.explanation import Explanation, Working
from ..words.names import amount, sentence, street_name
from ..words.narration import MOVES, round_so_far
from ..words.wagers import explain_wagers, wager_name

WAGER = "wager"
LET_THROUGH = "let-through"


class Rulings(StoredChoices):
    def choices(self, situation: Situation) -> list[Ruling]:
        """The stored choices, less any that the book allows besides its key."""
        return [choice for choice in situation.facts.choices if choice not in _also_right(situation)]

    def describe(self, answer: Ruling, situation: Situation, _: Translator) -> str:
        if not isinstance(answer, Stop):
            return _("That is good: play on.") if answer == LET_THROUGH else _(RULINGS[str(answer)])
        if answer.fault == "turn":
            return _("Stop: it is seat %(seat)s’s turn.", seat=answer.right)
        return _("Stop: it must be %(amount)s.", amount=amount(situation.hand, answer.right, _))


def wager_situation(hand: Hand, rng: Random, fault: str | None, total: int | None = None) -> Situation | None:
    """A wager about to be made: out of "turn", of the wrong "size", or with no fault."""
    if not hand.to_act or not (totals := betting.wager_totals(hand, actor := hand.player(hand.to_act))):
        return None
    in_turn = [player for player in hand.clockwise_from(actor.seat) if player.stack and not player.folded_on]
    # No book that we have read rules on a bet out of turn heads-up.
    if fault == "turn" and len(in_turn) < 3:
        return None
    seat = in_turn[1] if fault == "turn" else actor
    legal = total if total in totals else rng.choice(totals)
    sizes = _sizes_around(hand, legal, totals, rng)
    total = rng.choice([size for size in sizes if size != legal]) if fault == "size" else legal
    out_of_turn_twice = fault == "turn" and (
        seat.seat == hand.round.last_wagerer or total not in betting.wager_totals(hand, seat)
    )
    if total > seat.bet + seat.stack or out_of_turn_twice or (fault == "size" and len(totals) > 1):
        return None
    # Nothing but the poker tells the right one: always the seat before, and two sizes besides the one wagered.
    before = actor if fault == "turn" else in_turn[-1]
    stops = (Stop("turn", before.seat), *(Stop("size", size) for size in sizes if size != total))
    return Situation(hand, Facts(WAGER, seat.seat, total, (LET_THROUGH, *stops)))


def _sizes_around(hand: Hand, legal: int, totals: list[int], rng: Random) -> list[int]:
    """A legal total and two wrong ones, ascending. The legal one is as likely to be the lowest, middle or highest."""
    current, stakes = hand.round, hand.table.stakes
    steps = {stakes.small_bet, stakes.big_bet, *(-(-current.unit * quarters // 4) for quarters in (2, 3, 6, 8, 12, 16))}
    wrong = {current.price + current.unit, *(current.base + step for step in steps)} - {*totals}
    # Under half a bet more, chips would be ruled a call, not a wager to put right.
    below = [size for size in sorted(wrong) if current.price + current.unit / 2 <= size < legal]
    above = [size for size in sorted(wrong) if size > legal][:3]
    lower = min(rng.randint(0, 2), len(below))
    return sorted([*rng.sample(below, lower), legal, *rng.sample(above, 2 - lower)])


def _is_a_size(chips: int, hand: Hand) -> bool:
    """Whether a wager of this size could be written down. A wrong one may be a few bets over the largest stack."""
    return 0 < chips <= 10 * LARGEST_IN_HAND / hand.table.stakes.chip


def _is_a_call_on_a_wager(ruling: Ruling, hand: Hand) -> bool:
    if not isinstance(ruling, Stop):
        return ruling == LET_THROUGH
    return 1 <= ruling.right <= MOST_PLAYERS if ruling.fault == "turn" else _is_a_size(ruling.right, hand)


def _ruling_on_wager(situation: Situation) -> Ruling | None:
    hand, facts = situation.hand, situation.facts
    if facts.seat != hand.to_act:
        return Stop("turn", hand.to_act or 0)
    totals = betting.wager_totals(hand, hand.player(facts.seat))
    return LET_THROUGH if facts.amount in totals else Stop("size", totals[0]) if totals else None


def _ruling(situation: Situation) -> Ruling | None:
    if situation.facts.incident == WAGER:
        return _ruling_on_wager(situation)
    return INCIDENTS[situation.facts.incident].rulings.get(situation.hand.table.rules.id)


def _also_right(situation: Situation) -> tuple[str, ...]:
    incident = INCIDENTS.get(situation.facts.incident)
    ruling = incident.also_right.get(situation.hand.table.rules.id) if incident else None
    return (ruling,) if ruling else ()


def _other_book(situation: Situation) -> str | None:
    incident = INCIDENTS.get(situation.facts.incident)
    return next(iter(incident.other_books_rulings(situation.hand.table.rules.id)), None) if incident else None


def _harsh(situation: Situation) -> str | None:
    incident = INCIDENTS.get(situation.facts.incident)
    return incident.severe if incident and incident.severe in HARSH else None


def _lenient(situation: Situation) -> str | None:
    return incident.lenient if (incident := INCIDENTS.get(situation.facts.incident)) else None


def _missed(situation: Situation, fault: Fault) -> str | None:
    return LET_THROUGH if isinstance(ruling := _ruling(situation), Stop) and ruling.fault == fault else None


def _unusual_wager_stopped(situation: Situation) -> Ruling | None:
    current = situation.hand.round
    unusual = current.price != current.base or situation.facts.amount != current.base + current.unit
    sizes = [one for one in situation.facts.choices if isinstance(one, Stop) and one.fault == "size"]
    usual = min(sizes, key=lambda size: abs(size.right - current.price - current.unit), default=None)
    return usual if _ruling(situation) == LET_THROUGH and unusual else None


class Irregularity(BaseSkill[Ruling]):
    id = "irregularity"
    name = N_("Irregularity")
    summary = N_("Something went wrong. What now?")
    by_book = True
    rule_is_whole = True
    kind = Rulings({})
    target = TargetTime(base=15)
    traps = (
        Trap(
            "too-harsh",
            N_("Too harsh a ruling"),
            N_("Declare a hand dead, or a misdeal, only where your rulebook says so."),
            _harsh,
            basic=True,
        ),
        Trap(
            "too-lenient",
            N_("A ruling that does not fit the case"),
            N_("Follow your rulebook, even when something else seems simpler or kinder."),
            _lenient,
            basic=True,
        ),
        Trap(
            "out-of-turn-missed",
            N_("A bet out of turn let through"),
            N_("Follow the action seat by seat, and stop a player who jumps ahead."),
            lambda situation: _missed(situation, "turn"),
            basic=True,
        ),
        Trap(
            "other-books-ruling",
            N_("Another rulebook’s ruling"),
            N_("Rulebooks differ here, so look at which one this table uses."),
            _other_book,
        ),
        Trap(
            "wrong-size-missed",
            N_("A bet of the wrong size let through"),
            N_("Work out the next total before the chips come out."),
            lambda situation: _missed(situation, "size"),
        ),
        Trap(
            "legal-wager-stopped",
            N_("A good bet stopped"),
            N_("A completion, a double bet or an all-in can look wrong and be right."),
            _unusual_wager_stopped,
        ),
    )

    def refusal(self, room: Room) -> str | None:
        if room.game.last_street < 7:
            return N_("Our sources for mistakes at the table cover only the seven-card games.")
        if not any(room.rules.id in incident.rulings for incident in INCIDENTS.values()):
            return N_("We have no source for this rulebook’s rulings on mistakes at the table.")
        return None if room.seats(3) else N_("The mistakes that we ask about need at least three players.")

    def outcomes(self, room: Room, level: int, trap: Trap | None) -> tuple[None, ...]:
        """Any answer, except that a wager out of turn cannot be dealt at level 3.

        It has no other fault, so it never comes with the situational trap that level 3 needs.
        """
        return () if level == 3 and trap and trap.id == "out-of-turn-missed" else (None,)

    def build(self, plan: Plan, rng: Random) -> Iterator[Situation]:
        faults = {"out-of-turn-missed": "turn", "wrong-size-missed": "size", "legal-wager-stopped": None}
        if plan.trap_id in faults or (not plan.trap and (rng.random() < 0.3 or self.refusal(plan.room))):
            fault = faults[plan.trap_id] if plan.trap_id else rng.choice(("turn", None))
            moments = _moments(plan.room, rng, WAGER, 3 if plan.trap_id == "legal-wager-stopped" else rng.randint(3, 5))
            yield from filter(None, (wager_situation(hand, rng, fault) for hand in moments))
            return
        book, differing = plan.room.rules.id, plan.trap_id == "other-books-ruling"
        name = rng.choice(
            [
                name
                for name, incident in INCIDENTS.items()
                if book in incident.rulings
                and bool(incident.other_books_rulings(book)) == differing
                and (name != "calls-when-beaten" or plan.room.game is STUD)
            ]
        )
        incident = INCIDENTS[name]
        rulings = incident.choices(book)
        for hand in _moments(plan.room, rng, name, 3 if name in _ON_THE_FIRST_DEAL else 7):
            if seats := [player.seat for player in hand.still_in if incident.befalls(hand, player)]:
                yield Situation(hand, Facts(name, rng.choice(seats), choices=tuple(rng.sample(rulings, len(rulings)))))

    def situations(self, hand: Hand) -> list[Situation]:
        return []

    def fits(self, situation: Situation) -> bool:
        hand, facts = situation.hand, situation.facts
        player = next((player for player in hand.still_in if player.seat == facts.seat), None)
        if facts.incident == WAGER:
            possible = bool(hand.to_act) and type(facts.amount) is int and _is_a_size(facts.amount, hand)
            known = all(_is_a_call_on_a_wager(choice, hand) for choice in facts.choices)
        else:
            possible = player is not None and not facts.amount and INCIDENTS[facts.incident].befalls(hand, player)
            known = set(facts.choices) <= set(RULINGS)
        offered = known and len(facts.choices) < 9 and _ruling(situation) in facts.choices
        return bool(player) and possible and offered and facts.stub is None

    def answer(self, situation: Situation) -> Ruling:
        """The book's ruling, or an empty id under a book that has none."""
        return _ruling(situation) or ""

    def also_right(self, situation: Situation) -> tuple[str, ...]:
        return _also_right(situation)

    def unsettled(self, situation: Situation) -> unsettled.Point | None:
        hand = situation.hand
        if situation.facts.incident != WAGER:
            return None
        # Before anyone has acted, whose turn it is depends on who starts.
        opening = hand.round_opening and hand.street > hand.table.game.first_street
        return unsettled.wagering(hand) or (unsettled.who_starts(hand) if opening else None)

    def view(self, situation: Situation, _: Translator) -> TableView:
        hand, name, seat = situation.hand, situation.facts.incident, situation.facts.seat
        view = table_view(hand, _, notes=round_so_far(situation.this_round, _) if name == WAGER else ())
        seats = [replace(one, cards=_cards_after_mistake(hand, name, seat, one.seat, one.cards)) for one in view.seats]
        if name == WAGER:
            seats[seat - 1] = with_bet(
                seats[seat - 1], _(MOVE_LABELS[wager_name(hand)]), hand, situation.facts.amount, _
            )
        else:
            seats[seat - 1] = with_label(seats[seat - 1], _(INCIDENTS[name].badge), _)
        return replace(view, seats=tuple(seats), focus=seat)

    def prompt(self, situation: Situation, _: Translator) -> str:
        hand, facts = situation.hand, situation.facts
        if facts.incident != WAGER:
            return _(INCIDENTS[facts.incident].told, seat=facts.seat)
        move = _(MOVES[wager_name(hand)], seat=facts.seat, amount=amount(hand, facts.amount, _))
        return sentence(_("%(street)s. %(move)s What do you say?", street=street_name(hand.street, _), move=move))

    def call(self, situation: Situation, _: Translator) -> str:
        hand, key = situation.hand, self.answer(situation)
        if not isinstance(key, Stop):
            return (
                wager_call(hand, wager_name(hand), situation.facts.amount, _)
                if key == LET_THROUGH
                else _(call_for(str(key)))
            )
        if key.fault == "turn":
            return _("Time, please. The action is on seat %(seat)s.", seat=key.right)
        return _("Time, please. That must be %(amount)s.", amount=said_amount(hand, key.right, _))

    def rule(self, situation: Situation, _: Translator) -> str:
        if situation.facts.incident == WAGER:
            return _("Ask two things: is it this player’s turn, and is the amount right for this street?")
        return _(principle_behind(str(self.answer(situation))))

    def what_matters(self, situation: Situation) -> Spotlight:
        hand, facts, key = situation.hand, situation.facts, self.answer(situation)
        betting = (hand.to_act or 0, *situation.bettors, *hand.round.open_pairs) if facts.incident == WAGER else ()
        return Spotlight((facts.seat, *betting), choices=self.kind.last_two(key, situation))

    def explain(self, situation: Situation, _: Translator) -> Explanation:
        hand, facts, rules = situation.hand, situation.facts, situation.hand.table.rules
        if facts.incident == WAGER:
            call = self.kind.describe(self.answer(situation), situation, _)
            if facts.seat == hand.to_act:
                return explain_wagers(situation, _, first=call)
            said = _("Seat %(seat)s has jumped ahead.", seat=facts.seat)
            return Explanation(f"{call} {said}", source(rules, "betting", _), seats=(hand.to_act or 0,))
        by_book = INCIDENTS[facts.incident].rulings
        others = tuple(
            f"{book_name(RULEBOOKS[book], _)} — {_(RULINGS[one])}"
            for book, one in by_book.items()
            if one != by_book[rules.id]
        )
        workings = (Working(_("In other books"), others),) if others else ()
        notes = tuple(
            _("Another rule of the same book differs, so this is not wrong either: %(ruling)s", ruling=_(RULINGS[one]))
            for one in _also_right(situation)
        )
        cited = source(rules, "irregularities", _)
        return Explanation(_(RULINGS[by_book[rules.id]]), cited, seats=(facts.seat,), workings=workings, notes=notes)


_EXPOSED_ON_THE_DEAL = ("hole-card-up", "bring-in-card-up", "both-hole-cards-up")
_ON_THE_FIRST_DEAL = (
    *_EXPOSED_ON_THE_DEAL,
    "three-cards-down",
    "player-away",
    "wrong-bring-in",
    "wrong-bring-in-called",
)


def _cards_after_mistake(hand: Hand, name: str, culprit: int, seat: int, shown: DealtCards) -> DealtCards:
    """A seat's cards as the mistake has left them. The legal hand's door card plays the exposed hole card."""
    cards = hand.player(seat).cards
    if name.startswith("river-up") and seat > culprit:
        return shown[:6]
    if seat != culprit:
        mid_deal = name in ("hole-card-up", "both-hole-cards-up")
        return shown[: 2 if seat < culprit else 1] if mid_deal else shown
    if name in _EXPOSED_ON_THE_DEAL:
        return (cards[0] if name == "both-hole-cards-up" else None, cards[2])
    if name.startswith("river-up") or name == "start-after-exposed-river":
        return (*shown[:6], cards[6])
    redrawn = {"three-cards-down": (None,) * 3, "eight-cards": (*shown, None), "calls-when-beaten": cards}
    return redrawn.get(name, shown)


def _moments(room: Room, rng: Random, name: str, through: int) -> list[Hand]:
    """The moments of a hand that gives this incident its chance, up to a street, in random order."""
    script = Script(room, rng, fewest=4 if room.seats(4) else 3)
    seats = script.cast(2 if name in ("river-up-heads-up", "calls-when-beaten") else 3)
    if name == "river-up-all-in":
        script.all_in_by(seats[0], 5)
    elif name == "calls-when-beaten":
        script.show(seats[0], script.deck.of_ranks([rng.randint(2, 14)] * 3))
        script.give(seats[1], Holdings(script.deck, rng, room.game).beaten())
    script.fold_the_rest(before=5)
    moments = list(takewhile(lambda hand: hand.street <= through, script.moments()))
    return rng.sample(moments, len(moments))

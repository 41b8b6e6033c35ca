"""Reading what a player's chips and words come to."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random

from ...cardroom.chips import Chips, rack_for
from ...cardroom.room import Room
from ...engine import betting
from ...engine.hand import Action, Hand
from ...engine.play import apply
from ...engine.table import Stakes
from ...formats.amounts import plain_number
from ...formats.text import Raw
from ...i18n import N_, Translator, translator
from ..answers.choice import StoredChoices
from ..dealing.choices import offer
from ..dealing.put_outs import MOST_CHIPS, SCENES, exactly
from ..dealing.script import Script
from ..facts import Facts, Ruling, WagerRuling
from ..situation import Situation
from ..skill import BaseSkill, Plan, TargetTime, Trap
from ..view import Spotlight, TableView, table_view
from ..wager_rules import BOOKS, TOURNAMENT_BOOKS, PutOut, Reason, read_wager
from ..words.explanation import Explanation
from ..words.names import amount
from ..words.narration import round_so_far
from ..words.put_outs import ACTIONS, WORDS, explain_put_out, put_out_call, ruling_label, what_happened

# What a book that is silent rules. No choice equals it.
_NO_RULING = WagerRuling("", 0, 0)


class WagerRulings(StoredChoices):
    def describe(self, answer: Ruling, situation: Situation, _: Translator) -> str:
        assert isinstance(answer, WagerRuling)
        return ruling_label(situation.hand, answer, _)

    def export(self, answer: Ruling, situation: Situation) -> Raw:
        assert isinstance(answer, WagerRuling)
        to, change = (plain_number(situation.hand.table.stakes.worth(chips)) for chips in (answer.to, answer.change))
        return {"action": answer.action, "to": to, "change": change}


def _open_spot(hand: Hand) -> PutOut | None:
    """The seat to act before they do anything, if the books' rulings hold for them: see `PutOut`."""
    if not hand.to_act or (player := hand.player(hand.to_act)).bet:
        return None
    current = hand.round
    whole_bets = current.price == current.base and not any(one.all_in and one.bet for one in hand.players)
    may_raise = betting.wager_totals(hand, player) == [current.base + current.unit]
    return PutOut(current.price, current.unit) if whole_bets and may_raise and not current.open_pairs else None


def _put_out(situation: Situation) -> PutOut:
    hand, facts = situation.hand, situation.facts
    put_out = PutOut(hand.round.price, hand.round.unit, facts.chips, facts.said, facts.added)
    if not facts.skipped:
        return put_out
    changed = any(action.verb == "wager" for action in hand.actions[-facts.skipped :])
    return replace(put_out, out_of_turn="action-changed" if changed else "action-unchanged")


def _read(situation: Situation) -> tuple[WagerRuling, Reason]:
    return read_wager(situation.hand.table.rules.id, _put_out(situation)) or (_NO_RULING, "word-binds")


def _taken_for(action: str, *reasons: Reason) -> Callable[[Situation], WagerRuling | None]:
    return lambda situation: _put_out(situation).as_a(action) if _read(situation)[1] in reasons else None


def _as_put_out(situation: Situation) -> WagerRuling | None:
    key = _read(situation)[0]
    return WagerRuling(key.action, key.to + key.change, 0) if key.to and key.change else None


def _tests_differ(put_out: PutOut) -> bool:
    return len(put_out.chips) > 1 and put_out.needs_every_chip and put_out.is_half_a_raise


def _other_way(situation: Situation, differing: bool) -> WagerRuling | None:
    """Several chips read as a raise where they are a call, or the other way round."""
    (key, reason), put_out = _read(situation), _put_out(situation)
    several = reason in ("half-a-bet", "under-half-a-bet", "every-chip-needed") and put_out.excess < put_out.bet_size
    if not several or _tests_differ(put_out) != differing:
        return None
    return put_out.as_a("call" if key.action == "raise" else "raise")


def _chips_believed(situation: Situation) -> WagerRuling | None:
    put_out = _put_out(situation)
    raising = len(put_out.chips) > 1 and put_out.is_half_a_raise
    return put_out.as_a("raise" if raising else "call") if _read(situation)[1] == "word-binds" else None


def _wrong_word_misread(situation: Situation) -> WagerRuling | None:
    taken = {"call-with-no-bet": "bet", "raise-with-no-bet": "choose", "check-facing-a-bet": "fold"}
    return _put_out(situation).as_a(action) if (action := taken.get(_read(situation)[1])) else None


def _chip_values(chips: Chips, stakes: Stakes) -> list[int]:
    """The chips that a player might reach for, counted in the smallest."""
    values = (int(chip.value / stakes.chip) for chip in rack_for(chips, stakes).chips)
    return [value for value in values if value <= 30 * stakes.big_bet]


@lru_cache(maxsize=256)
def _stakes_with(room: Room, wanted: Callable[[PutOut], bool]) -> list[tuple[Stakes, Sequence[int]]]:
    """Those of a room's stakes, and the streets, at which several chips put out against one bet can be as wanted."""
    return [
        (stakes, streets)
        for stakes in room.stakes_dealt
        for bet, streets in ((stakes.small_bet, room.game.streets[1:2]), (stakes.big_bet, room.game.streets[2:]))
        if any(map(wanted, SCENES["several-chips"](PutOut(bet, bet), _chip_values(room.chips, stakes))))
    ]


def _is_part_of_a_raise(put_out: PutOut) -> bool:
    return put_out.excess < put_out.bet_size and not _tests_differ(put_out)


def _may_raise(room: Room) -> bool:
    return room.rules.raises > 0


_NEEDS = {"half-bet-missed": _is_part_of_a_raise, "other-books-test": _tests_differ}
_SCENES_FOR = {
    "big-chip-as-raise": ("big-chip",),
    "half-bet-missed": ("several-chips",),
    "other-books-test": ("several-chips",),
    "string-raise-allowed": ("string-raise",),
    "chips-over-words": ("words-and-chips",),
    "wrong-word-misread": ("wrong-word",),
}
_OUT_OF_TURN = ("out-of-turn-let-off", "out-of-turn-held")


class ReadWager(BaseSkill[Ruling]):
    id = "read-wager"
    name = N_("Chips and words")
    summary = N_("Is that a call or a raise?")
    kind = WagerRulings({})
    target = TargetTime(base=10)
    traps = (
        Trap(
            "chips-left-as-put-out",
            N_("The chips left as they were put out"),
            N_("In a limit game only the fixed amounts stand: give change, or ask for the rest."),
            _as_put_out,
            basic=True,
        ),
        Trap(
            "big-chip-as-raise",
            N_("One large chip taken for a raise"),
            N_("Facing a bet, one chip with no word is a call, however large."),
            _taken_for("raise", "big-chip"),
            _may_raise,
        ),
        Trap(
            "half-bet-missed",
            N_("The half-bet test missed"),
            N_("Chips that add half a bet or more to the call are a raise; fewer are a call."),
            lambda situation: _other_way(situation, differing=False),
            lambda room: _may_raise(room) and bool(_stakes_with(room, _is_part_of_a_raise)),
        ),
        Trap(
            "other-books-test",
            N_("Another rulebook’s test for several chips"),
            N_("When every chip is needed to call, the tournament books make it a call; Robert’s goes by half a bet."),
            lambda situation: _other_way(situation, differing=True),
            lambda room: _may_raise(room) and room.rules.id != "wsop-cash" and bool(_stakes_with(room, _tests_differ)),
            by_book=True,
        ),
        Trap(
            "string-raise-allowed",
            N_("A string raise allowed"),
            N_("With no word, a raise must come out in one motion."),
            _taken_for("raise", "string-raise"),
            _may_raise,
        ),
        Trap(
            "chips-over-words",
            N_("Chips believed over words"),
            N_("A clear word, said in turn before any chip moves, binds."),
            _chips_believed,
            _may_raise,
        ),
        Trap(
            "wrong-word-misread",
            N_("The wrong word misread"),
            N_("With no bet, “call” checks and “raise” bets. Facing one, “check” leaves a call or a fold."),
            _wrong_word_misread,
            lambda room: room.rules.id in TOURNAMENT_BOOKS,
            by_book=True,
        ),
        Trap(
            "out-of-turn-let-off",
            N_("A bet out of turn taken back"),
            N_("A bet or raise out of turn binds, unless a skipped player then bets or raises."),
            _taken_for("choose", "out-of-turn-binds"),
            lambda room: room.rules.id != "roberts" and room.seats(3),
            by_book=True,
        ),
        Trap(
            "out-of-turn-held",
            N_("A player held to a bet after the action changed"),
            N_("Once a skipped player bets or raises, what was put out of turn no longer binds."),
            _taken_for("call", "out-of-turn-released"),
            lambda room: _may_raise(room) and room.seats(3),
        ),
    )

    def refusal(self, room: Room) -> str | None:
        return None if room.rules.id in BOOKS else N_("We have no source for how this rulebook reads chips and words.")

    def build(self, plan: Plan, rng: Random) -> Iterator[Situation]:
        room, trap = plan.room, plan.trap_id or ""
        streets: Sequence[int] = room.game.streets[1:]
        if trap in _NEEDS:
            stakes, streets = rng.choice(_stakes_with(room, _NEEDS[trap]))
            room = replace(room, only_stakes=stakes)
        for hand, skipped in _turns(room, rng.choice(streets), trap, rng):
            values = _chip_values(room.chips, hand.table.stakes)
            if skipped:
                chips = exactly(hand.round.unit + _price_before(hand, skipped), values)
                found = [PutOut(0, 0, chips)] if chips else []
            else:
                scene = SCENES[rng.choice(_SCENES_FOR.get(trap, tuple(SCENES)))]
                found = list(scene(spot, values)) if (spot := _open_spot(hand)) else []
            for put_out in rng.sample(found, len(found)):
                if situation := _asked_about(hand, put_out, rng, skipped, counted=plan.level == 3):
                    yield situation

    def situations(self, hand: Hand) -> list[Situation]:
        return []

    def fits(self, situation: Situation) -> bool:
        choices = situation.facts.choices
        limit = 10 * situation.hand.table.stakes.big_bet * (situation.hand.table.rules.raises + 200)
        known = all(
            isinstance(one, WagerRuling) and one.action in ACTIONS and one.to + abs(one.change) < limit
            for one in choices
        )
        if situation.facts.incident or situation.facts.stub is not None or situation.facts.schedule:
            return False
        return _can_be_asked(situation) and known and len(choices) < 9 and self.answer(situation) in choices

    def answer(self, situation: Situation) -> WagerRuling:
        return _read(situation)[0]

    def exported_facts(self, situation: Situation) -> dict[str, Raw]:
        put_out, worth = _put_out(situation), situation.hand.table.stakes.worth
        facts = {
            "facing": plain_number(worth(put_out.facing)),
            "bet_size": plain_number(worth(put_out.bet_size)),
            "chips": [plain_number(worth(chip)) for chip in put_out.chips],
            "said": put_out.said or None,
        }
        rarer = {"added": [plain_number(worth(chip)) for chip in put_out.added], "out_of_turn": put_out.out_of_turn}
        return facts | {name: fact for name, fact in rarer.items() if fact}

    def view(self, situation: Situation, _: Translator) -> TableView:
        hand, facts, worth = situation.hand, situation.facts, situation.hand.table.stakes.worth
        since = round_so_far(situation.this_round[-facts.skipped - 1 :], _) if facts.skipped else ()
        notes = [_("Since then: %(actions)s", actions=actions) for actions in since][:1]
        total, motions = _put_out(situation).total, [chips for chips in (facts.chips, facts.added) if chips]
        return table_view(hand, _, focus=hand.to_act, notes=notes).with_seats(
            lambda seat: replace(
                seat,
                move="",
                bet=amount(hand, total, _) if total else "",
                in_front=worth(total),
                put_out=tuple(tuple(map(worth, chips)) for chips in motions),
                says=_(WORDS[facts.said]) if facts.said else "",
            ),
            [facts.seat],
        )

    def prompt(self, situation: Situation, _: Translator) -> str:
        told = what_happened(situation.hand, _put_out(situation), situation.facts.counted, _)
        return told + " " + _("What is it?")

    def explain(self, situation: Situation, _: Translator) -> Explanation:
        return explain_put_out(situation.hand, _put_out(situation), *_read(situation), _)

    def call(self, situation: Situation, _: Translator) -> str:
        return put_out_call(situation.hand, *_read(situation), _)

    def rule(self, situation: Situation, _: Translator) -> str:
        return _("First decide what it is. Then bring the chips to the fixed amount for that.")

    def what_matters(self, situation: Situation) -> Spotlight:
        hand = situation.hand
        # What the skipped players did decides a bet out of turn.
        seats = None if situation.facts.skipped else (situation.facts.seat, hand.round.last_wagerer or 0)
        return Spotlight(seats, (), self.kind.last_two(self.answer(situation), situation))


def as_the_player_does_it(hand: Hand, action: Action, chips: Chips, rng: Random) -> Situation | None:
    """The next action of a hand, made with chips or words that the dealer has to read. None if it cannot be."""
    if not (spot := _open_spot(hand)):
        return None
    move, values = betting.move_made(hand, action)[0], _chip_values(chips, hand.table.stakes)
    for scene in rng.sample(list(SCENES.values()), len(SCENES)):
        found = [
            one
            for one in scene(spot, values)
            if (read := read_wager(hand.table.rules.id, one)) and read[0].action == move
        ]
        if found and (situation := _asked_about(hand, rng.choice(found), rng)):
            return situation
    return None


def _asked_about(hand: Hand, did: PutOut, rng: Random, skipped: int = 0, counted: bool = False) -> Situation | None:
    facts = Facts(seat=hand.to_act or 0, said=did.said, chips=did.chips, added=did.added, skipped=skipped)
    if not _can_be_asked(bare := Situation(hand, facts)):
        return None
    traps = filter(None, (trap.answer(bare) for trap in ReadWager.traps))
    wrong = [one for one in traps if isinstance(one, WagerRuling)]

    def label(ruling: Ruling) -> str:
        return ReadWager.kind.describe(ruling, bare, translator("en"))

    choices = offer(_read(bare)[0], wrong, _plausible(_put_out(bare), hand.table.stakes), label, rng)
    return Situation(hand, replace(facts, choices=choices, counted=counted and bool(did.chips)))


def _plausible(put_out: PutOut, stakes: Stakes) -> Iterator[WagerRuling]:
    """Each action that it could be taken for: at its fixed amount, as it was put out, and at the other limit."""
    passive = "call" if put_out.facing else "check"
    yield from map(put_out.as_a, (passive, put_out.wager, "choose", "fold"))
    if put_out.total > put_out.facing:
        yield WagerRuling(put_out.wager, put_out.total, 0)
    other_limit = stakes.small_bet + stakes.big_bet - put_out.bet_size
    yield replace(put_out, bet_size=other_limit).as_a(put_out.wager)
    yield replace(put_out, bet_size=2 * put_out.bet_size).as_a(put_out.wager)
    if put_out.total > put_out.facing > 0:
        yield WagerRuling("call", put_out.total, 0)
    if put_out.facing:
        yield replace(put_out, facing=put_out.facing + put_out.bet_size).as_a("call")


def _can_be_asked(situation: Situation) -> bool:
    hand, facts = situation.hand, situation.facts
    if not _open_spot(hand) or facts.seat != hand.to_act or facts.said not in ("", *WORDS):
        return False
    chips, put_out = (*facts.chips, *facts.added), _put_out(situation)
    to_spare = hand.player(facts.seat).stack > max(put_out.total, put_out.facing + put_out.bet_size)
    if not to_spare or len(chips) > 2 * MOST_CHIPS or min(chips, default=1) < 1:
        return False
    if facts.skipped:
        jumped = hand.actions[-facts.skipped :] if 0 < facts.skipped < len(situation.this_round) else ()
        if not jumped or any(action.seat == facts.seat for action in jumped) or not facts.chips:
            return False
        # No book that we have read rules on a bet out of turn heads-up.
        if len(hand.still_in) < 3:
            return False
    return _read(situation)[0] is not _NO_RULING


def _price_before(hand: Hand, skipped: int) -> int:
    wagers = sum(action.verb == "wager" for action in hand.actions[-skipped:])
    return hand.round.price - wagers * hand.round.unit


def _turns(room: Room, street: int, trap: str, rng: Random) -> Iterator[tuple[Hand, int]]:
    """Moments of one round at which a player has nothing in front, each with the turns that they jumped, if any."""
    script = Script(room, rng, fewest=4 if room.seats(4) else 2)
    script.cast(rng.choice((3, 3, 4)))
    hand = script.open_street(street)
    # Each player's action but the last's: 0 to check or call, 1 to bet or raise.
    wagers = [int(rng.random() < 0.3) for _ in hand.still_in[1:]]
    if trap in ("out-of-turn-held", *_NEEDS) or (
        trap not in ("wrong-word-misread", *_OUT_OF_TURN) and rng.random() < 0.8
    ):
        wagers[-1 if trap in _OUT_OF_TURN else 0] = 1
    moments = [hand]
    for wagering in wagers:
        totals = betting.wager_totals(hand, hand.player(seat := hand.to_act or 0))
        moments.append(
            hand := apply(hand, Action("wager", seat, totals[0]) if wagering and totals else Action("call", seat))
        )
    if trap in _OUT_OF_TURN:
        yield hand, rng.randint(1, min(2, len(wagers)))
    else:
        yield from ((moment, 0) for moment in rng.sample(moments, len(moments)))

"""What a player did, and whether the books rule on it."""

from dataclasses import dataclass, replace

from ....engine import Hand, betting, unsettled
from ...toolkit import ChipFacts, ChoiceFacts, Situation
from .rulings import ChipsAndWords, Reason, WagerRuling, read_wager
from .scenes import MOST_CHIPS
from .words import WORDS

# What a book that is silent rules. No choice equals it.
_NO_RULING = WagerRuling("", 0, 0)


@dataclass(frozen=True, kw_only=True)
class WagerFacts(ChoiceFacts, ChipFacts):
    seat: int
    # The word said first, the chips of one motion and of a second, and the turns that the player jumped.
    said: str = ""
    chips: tuple[int, ...] = ()
    added: tuple[int, ...] = ()
    skipped: int = 0


def open_spot(hand: Hand) -> ChipsAndWords | None:
    """Return the bet faced and the bet size, or None if no rulebook covers this spot."""
    if not hand.to_act or (player := hand.player(hand.to_act)).bet:
        return None
    current = hand.round
    if hand.table.is_spread:
        spot = _spot(hand)
        may_raise = betting.wager_totals(hand, player)[-1:] == [spot.facing + spot.bet_size]
        is_settled = not (unsettled.wagering(hand) or betting.must_bring_in(hand, player))
        return spot if may_raise and is_settled else None
    whole_bets = current.price == current.base and not any(one.all_in and one.bet for one in hand.players)
    may_raise = betting.wager_totals(hand, player) == [current.base + current.unit]
    return _spot(hand) if whole_bets and may_raise and not current.open_pairs else None


def _spot(hand: Hand) -> ChipsAndWords:
    current, table = hand.round, hand.table
    if table.is_spread:
        return ChipsAndWords(current.price, table.stakes.whole_bet(table.game, hand.street), least=current.unit)
    return ChipsAndWords(current.price, current.unit)


def what_they_did(situation: Situation[WagerFacts]) -> ChipsAndWords:
    hand, facts = situation.hand, situation.facts
    put_out = replace(_spot(hand), chips=facts.chips, said=facts.said, added=facts.added)
    if not facts.skipped:
        return put_out
    changed = any(action.verb == "wager" for action in hand.actions[-facts.skipped :])
    return replace(put_out, out_of_turn="action-changed" if changed else "action-unchanged")


def ruling_on(situation: Situation[WagerFacts]) -> tuple[WagerRuling, Reason]:
    return read_wager(situation.hand.table.rules.id, what_they_did(situation)) or (_NO_RULING, "word-binds")


def can_be_asked(situation: Situation[WagerFacts]) -> bool:
    hand, facts = situation.hand, situation.facts
    if not open_spot(hand) or facts.seat != hand.to_act or facts.said not in ("", *WORDS):
        return False
    chips, put_out = (*facts.chips, *facts.added), what_they_did(situation)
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
    return ruling_on(situation)[0] is not _NO_RULING

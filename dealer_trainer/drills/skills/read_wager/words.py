"""What a player put out or said, what it comes to, and why."""

from pathlib import Path

from ....cardroom.books import BOOKS
from ....engine import RULEBOOKS, Hand
from ....i18n import N_, Translator, read_worded
from ...cues import PLAY_ON_OR_STOP
from ...toolkit import Explanation, Working
from ...words.books import book_name
from ...words.calls import said_amount, wager_call
from ...words.chips import chip_count
from ...words.names import amount, sentence
from ...words.wagers import betting_source
from .rulings import ChipsAndWords, Reason, WagerRuling, read_wager

WORDS = {"fold": N_("Fold."), "check": N_("Check."), "call": N_("Call."), "raise": N_("Raise.")}
ACTIONS = {
    "fold": N_("Folded hand"),
    "check": N_("Only a check"),
    "call": N_("Call of %(to)s"),
    "bet": N_("Bet of %(to)s"),
    "raise": N_("Raise to %(to)s"),
    "choose": N_("Still to act"),
}
_REASONS = read_worded(Path(__file__).with_name("reasons.toml"), "why", "call")


def ruling_label(hand: Hand, ruling: WagerRuling, _: Translator) -> str:
    if ruling.action in PLAY_ON_OR_STOP:
        return _(PLAY_ON_OR_STOP[ruling.action])
    action = _(ACTIONS[ruling.action], to=amount(hand, ruling.to, _))
    if not ruling.change:
        return _("%(action)s, no change due", action=action)
    message = N_("%(action)s, give back %(change)s") if ruling.change > 0 else N_("%(action)s, still owes %(change)s")
    return _(message, action=action, change=amount(hand, abs(ruling.change), _))


def what_happened(hand: Hand, put_out: ChipsAndWords, counted: bool, _: Translator) -> str:
    """What the seat to act did. Chips that have to be counted are only pointed at."""

    def chips(values: tuple[int, ...]) -> str:
        if counted:
            return _("this chip") if len(values) == 1 else _("these chips")
        return chip_count(len(values), hand.table.stakes.worth(values[0]), _)

    if put_out.out_of_turn:
        message = N_("Seat %(seat)s put out %(chips)s out of turn, and you stopped the action. Now it is their turn.")
    elif put_out.added:
        message = N_("Seat %(seat)s silently puts out %(chips)s, then goes back for more.")
    elif not put_out.said:
        message = N_("Seat %(seat)s silently puts out %(chips)s.")
    elif put_out.chips:
        message = N_("Seat %(seat)s says “%(word)s”, then puts out %(chips)s.")
    else:
        message = N_("Seat %(seat)s says “%(word)s”.")
    word = _(WORDS[put_out.said]).rstrip(".").lower() if put_out.said else ""
    return _(message, seat=hand.to_act, word=word, chips=put_out.chips and chips(put_out.chips))


def explain_put_out(
    hand: Hand, put_out: ChipsAndWords, ruling: WagerRuling, reason: Reason, _: Translator
) -> Explanation:
    words = _REASONS[reason]
    said = [_(words["why"], total=amount(hand, put_out.total, _), excess=amount(hand, put_out.excess, _))]
    amounts = {"to": amount(hand, ruling.to, _), "change": amount(hand, abs(ruling.change), _)}
    if ruling.change < 0:
        said.append(_("It must be %(to)s, so ask for %(change)s more.", **amounts))
    elif ruling.change and ruling.to:
        said.append(_("Leave %(to)s in front, and give %(change)s back.", **amounts))
    elif ruling.change:
        said.append(_("Give the %(change)s back.", **amounts))
    elsewhere = tuple(
        f"{book_name(RULEBOOKS[book], _)} — {ruling_label(hand, other[0], _)}."
        for book in BOOKS
        if (other := read_wager(book, put_out)) and other[0] != ruling
    )
    workings = (Working(_("In other books"), elsewhere),) if elsewhere else ()
    return Explanation(" ".join(said), betting_source(hand, words["topic"], _), (), (hand.to_act or 0,), workings)


def put_out_call(hand: Hand, ruling: WagerRuling, reason: Reason, _: Translator) -> str:
    said = [_(first)] if (first := _REASONS[reason].get("call")) else []
    if ruling.action in ("bet", "raise"):
        said.append(wager_call(hand, "bet" if ruling.action == "bet" else "raise", ruling.to, _))
    elif not said:
        said.append(_("You said call.") if ruling.action == "call" else _("You said fold."))
    if ruling.change:
        message = N_("%(change)s back.") if ruling.change > 0 else N_("%(change)s more, please.")
        said.append(sentence(_(message, change=said_amount(hand, abs(ruling.change), _))))
    return " ".join(said)

"""Error codes in words: what was wrong, and what was expected."""

from decimal import Decimal

from ...engine import Card, CodedError
from ...errors import Marked, Refusal
from ...i18n import N_, Translator
from .names import card_sign

LONGEST_QUOTE = 120

MESSAGES = {
    # Tables and rulebooks
    "bad-stakes": N_(
        "The stakes must rise from bring-in to small bet, with the bring-in above 0 and the big bet at least "
        "the small one. Here they are %(bring_in)s, %(small_bet)s and %(big_bet)s."
    ),
    "bad-player-count": N_("A hand needs 2 to 8 players; this one has %(count)s."),
    "empty-stack": N_("Seat %(seat)s starts with no chips; every stack must be above 0."),
    "unknown-setting": N_("“%(setting)s” is not a rulebook setting. Use %(known)s."),
    "bad-setting": N_("“%(value)s” is not a value of %(setting)s. Use %(known)s."),
    "bad-raises": N_("“%(value)s” is not a value of raises. Use a whole number from 0 to %(most)s."),
    "no-base": N_("A house rulebook needs a “base”: %(known)s."),
    "bad-rulebook-name": N_("A rulebook’s name must be text in quotes, of at most %(longest)s characters."),
    "unknown-rulebook": N_("“%(value)s” is not a rulebook. Use %(known)s."),
    # Rooms
    "unknown-game": N_("“%(value)s” is not a game. Use %(known)s."),
    "not-a-table": N_("The field “%(field)s” must be a table of names and values."),
    "wrong-keys": N_("Each entry of “%(field)s” needs exactly these keys: %(keys)s."),
    "list-too-long": N_("The list “%(field)s” has more than the limit of %(most)s entries."),
    "zero-amount": N_("%(field)s: give an amount above 0."),
    "chip-twice": N_("The chip of %(chip)s is listed twice."),
    "no-chip-for-stakes": N_(
        "None of the room’s chips divides the ante, the bring-in and both bets at %(small_bet)s/%(big_bet)s. Add a "
        "smaller chip."
    ),
    "bad-schedule": N_(
        "A rake needs “percent” and “cap”, or else “at”, a list of pot sizes; and it may have a “step”."
    ),
    "rake-over-pot": N_("This schedule would take %(rake)s from a pot of %(pot)s."),
    "pot-size-twice": N_("The pot size %(pot)s is listed twice."),
    "step-over-cap": N_("The rake’s step, %(step)s, is more than its cap, %(cap)s. Lower the step, or raise the cap."),
    # Actions
    "no-such-seat": N_("There is no seat %(seat)s; the seats are 1 to %(count)s."),
    "deal-to-folded": N_("Seat %(seat)s has folded, and gets no more cards."),
    "wrong-card-count": N_("Seat %(seat)s is dealt too many cards: %(count)s, with %(due)s due."),
    "one-common-card": N_("There is one common card, not %(count)s."),
    "card-twice": N_("%(card)s appears twice; the deck has one of each card."),
    "no-bring-in-due": N_("Seat %(seat)s has no bring-in to post; expected a check, call, fold, bet or raise."),
    "must-bring-in": N_("Seat %(seat)s has the bring-in card, and must post the bring-in or complete."),
    "wrong-wager": N_("Seat %(seat)s makes it %(amount)s, but may make it only %(totals)s."),
    "wager-capped": N_("Seat %(seat)s may not raise: the round is capped. Expected a call or a fold."),
    "wager-not-reopened": N_(
        "Seat %(seat)s may not raise: they have acted, and the bet has since gone up by less than half a bet. "
        "Expected a call or a fold."
    ),
    "wager-too-short": N_("Seat %(seat)s has too few chips to raise, and can only put them in as a call or bring-in."),
    "wager-no-opponent": N_("Seat %(seat)s may not bet or raise: no opponent has the chips to answer it."),
    "shows-other-cards": N_("Seat %(seat)s shows %(cards)s, which they were not dealt."),
    "no-hand-to-show": N_("Seat %(seat)s has folded or mucked, and has no hand to show."),
    "unknown-upcard": N_("An upcard of seat %(seat)s is unknown, and is needed to tell who starts."),
    "unknown-hole-card": N_("A card of seat %(seat)s is unknown, and is needed to read the hand."),
    "unknown-door-cards": N_("Every upcard is unknown, so the bring-in cannot be found."),
    "unknown-common-card": N_("The common card is unknown, and is needed to go on."),
    # Files
    "too-large": N_("The file is larger than the limit of %(megabytes)s MB."),
    "too-many-kilobytes": N_("The file is larger than the limit of %(kilobytes)s KB."),
    "too-many-tables": N_("The file has far more tables, lists or values than one of its kind can use."),
    "unknown-key": N_("“%(key)s” is not a key that can be used here. Use %(known)s."),
    "no-keys": N_("“%(key)s” is not a key that can be used here. Leave it out."),
    "key-twice": N_("The key “%(key)s” is given twice."),
    "not-text": N_("This is not a text file that can be read. Save it as UTF-8."),
    "not-toml": N_("This is not valid TOML: %(detail)s."),
    "outsize-value": N_("A value in the file is too long or too deeply nested to be read."),
    "no-hands": N_("The file holds no hand; expected PHH, with a “variant” and “actions”."),
    "missing-field": N_("The field “%(field)s” is missing."),
    "not-a-list": N_("The field “%(field)s” must be a list in square brackets."),
    "unknown-variant": N_("The variant “%(value)s” is not a stud game that we deal. Use %(known)s."),
    "antes-for-stacks": N_(
        "The lists of antes and of starting stacks differ in length, %(antes)s against %(stacks)s; expected one of "
        "each for every seat."
    ),
    "unequal-antes": N_("The antes are unequal; expected the same ante for every seat."),
    "zero-chip": N_("The smallest chip, “_chip”, must be above 0."),
    "too-many-actions": N_("The hand has more than the limit of %(most)s actions."),
    "unknown-action": N_("“%(text)s” is not a stud action; expected d dh, d db, pb, cc, f, cbr or sm."),
    "not-a-card": N_("“%(text)s” is not a card; expected a rank and a suit, such as Ah or 10c."),
    "not-an-amount": N_("“%(value)s” in %(field)s is not an amount; expected a number such as 20 or 2.50."),
    "amount-out-of-range": N_(
        "“%(value)s” in %(field)s is out of range; expected 0 to %(largest)s, with at most four decimals."
    ),
    "not-whole-chips": N_("%(amount)s in %(field)s is not a whole number of chips of %(chip)s."),
    # Remarks on a hand
    "antes-trimmed": N_(
        "The file sets ante_trimming_status to false, but seat %(seat)s cannot cover the ante. We always trim antes: "
        "they can win from each player only as much as they put in, so the pots may differ from the file’s."
    ),
    "full-raise": N_(
        "In action %(place)s, seat %(seat)s’s raise is written as %(written)s, all that an opponent can call. It is "
        "read as the full raise, to %(read)s."
    ),
    "part-shown": N_("In action %(place)s, seat %(seat)s shows only part of the hand, which is read as a muck."),
    "other-payout": N_("The file records another payout: %(seats)s."),
    "other-stack": N_("seat %(seat)s ends with %(recorded)s (%(ruled)s here)"),
    "other-winnings": N_("seat %(seat)s wins %(recorded)s (%(ruled)s here)"),
    # Rosters
    "no-names": N_("No names were found; expected one name a line, or a column headed “Name”."),
    "too-many-names": N_("The roster has more than the limit of %(most)s names."),
    "too-many-rows": N_("The roster has more than the limit of %(most)s rows."),
    "too-many-cells": N_("The roster has more than the limit of %(most)s cells. Keep only the columns with names."),
    "not-a-roster": N_("This kind of file cannot be read. Save the roster as .xlsx or CSV, without a password."),
    "damaged-workbook": N_("The workbook is damaged. Save it again as .xlsx or CSV, or paste the names."),
    "workbook-too-wide": N_(
        "The workbook is too large to read; it may have a stray cell far from the rest. Copy the names to a new one, "
        "or paste them."
    ),
    "workbook-too-large": N_(
        "The workbook unpacks to more than the limit of %(megabytes)s MB. Copy the names to a new one, or paste them."
    ),
}
_ATTEMPTS = {
    "act": N_("Seat %(seat)s acts out of turn."),
    "deal": N_("Seat %(seat)s is dealt a card that is not due."),
    "common": N_("A common card is turned, but none is due."),
    "show": N_("Seat %(seat)s shows or mucks before the betting is over."),
}
_EXPECTED = {
    "act": N_("Seat %(seat)s is to act."),
    "deal": N_("Expected a card for seat %(seat)s."),
    "common": N_("The deck is short: expected a common card."),
    "nothing": N_("The hand is over."),
}


def explain_error(error: CodedError | Refusal, _: Translator) -> str:
    if isinstance(error, Refusal):
        message, values = error.message, error.values
    elif error.code == "not-now":
        data = error.data
        attempt = _(_ATTEMPTS[data["attempt"]], seat=data["seat"])
        return f"{attempt} {_(_EXPECTED[data['expected']], seat=data['waiting_for'])}"
    else:
        message, values = MESSAGES[error.code], error.data
    return _(message, **{name: _value_in_words(name, value, _) for name, value in values.items()})


def _value_in_words(name: str, value: object, _: Translator) -> str:
    if isinstance(value, CodedError | Refusal):
        return explain_error(value, _)
    if isinstance(value, Marked):
        return _(value)
    if isinstance(value, Card):
        return card_sign(value)
    if isinstance(value, bool):
        return str(value).lower()
    # A "value" is quoted as the user wrote it, and may be anything.
    if name != "value" and isinstance(value, Decimal):
        return _.number(value)
    if name != "value" and isinstance(value, list):
        return (_.all_of if name in ("cards", "seats") else _.one_of)(_value_in_words(name, item, _) for item in value)
    # JSON can spell half of a surrogate pair, which no page can carry.
    text = str(value).encode(errors="replace").decode()
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…"

"""Reading the ruling desk's forms into hands."""

import base64
import zlib
from collections.abc import Callable, Mapping
from decimal import Decimal

import tomli_w

from ...drills.answers.chips import plain_digits, read_chips
from ...drills.dealing import spots
from ...drills.dealing.rooms import Room
from ...engine.cards import Card, Cards
from ...engine.errors import CodedError
from ...engine.games import GAMES
from ...engine.hand import Hand
from ...engine.table import MOST_PLAYERS, Stakes
from ...errors import Refusal
from ...formats import phh
from ...formats.amounts import read_amount
from ...formats.cards import read_cards
from ...formats.text import read_toml
from ...i18n import N_
from ..core.forms import field, read_choice
from ..core.language import words
from ..core.rulebooks import read_rulebook_choice

SEATS = range(1, MOST_PLAYERS + 1)
LONGEST_HAND = 50_000
_CHIPS = tuple(map(Decimal, ("1", "0.5", "0.25", "0.05", "0.01")))
_FIELDS = ("variant", "antes", "bring_in", "small_bet", "big_bet", "starting_stacks", "actions", "_rules", "_chip")


def _room(stakes: Stakes | None = None) -> Room:
    return Room(GAMES[read_choice("game", GAMES, words()(N_("Game")))], read_rulebook_choice(), stakes)


def _cards(name: str, label: str) -> Cards:
    try:
        cards = read_cards(field(name)[:200])
    except CodedError as error:
        raise Refusal(N_("%(field)s: %(cause)s"), field=label, cause=error) from error
    if None in cards:
        raise Refusal(N_("%(field)s: a ruling needs the real card, not “??”."), field=label)
    return tuple(filter(None, cards))


def _by_seat() -> dict[int, Cards]:
    typed = {seat: _cards(f"cards-{seat}", words()(N_("Seat %(seat)s"), seat=seat)) for seat in SEATS}
    return {seat: cards for seat, cards in typed.items() if cards}


def _common() -> Card | None:
    cards = _cards("common", words()(N_("Common card")))
    if len(cards) > 1:
        raise Refusal(N_("There is one common card, not %(count)s."), count=len(cards))
    return cards[0] if cards else None


def _starts() -> Hand:
    return spots.boards_spot(_room(), _by_seat(), [seat for seat in SEATS if field(f"all-in-{seat}")], _common())


def _last_card() -> Hand:
    room, _ = _room(), words()
    if room.game.last_street < 7:
        raise Refusal(N_("Five-card stud never runs short of cards, so it has no shared river."))
    fates = [read_choice(f"fate-{seat}", ("", "in", 3, 4, 5, 6), _("Seat %(seat)s", seat=seat)) for seat in SEATS]
    return spots.river_spot(room, [None if fate == "in" else int(fate) for fate in fates if fate])


def _split() -> Hand:
    typed = {seat: text for seat in SEATS if (text := field(f"put-in-{seat}").strip())}
    amounts = [read_amount(plain_digits(text), words()(N_("Seat %(seat)s"), seat=seat)) for seat, text in typed.items()]
    likely = next((chip for chip in _CHIPS if not any(amount % chip for amount in amounts)), _CHIPS[-1])
    chip = read_amount(plain_digits(field("chip")) or likely, words()(N_("Smallest chip")))
    stakes = Stakes(chip=chip or Decimal(1))
    put_in = {seat: read_chips(text, stakes) for seat, text in typed.items()}
    return spots.showdown_spot(_room(stakes), _by_seat(), put_in, _common())


# For each form: how to read it, and the skills that rule on it.
SPOTS: Mapping[str, tuple[Callable[[], Hand], tuple[str, ...]]] = {
    "starts": (_starts, ("bring-in", "first-to-act", "double-bet")),
    "last-card": (_last_card, ("shared-river",)),
    "split": (_split, ("split-pot",)),
}


def pack(fields: phh.Fields) -> str:
    """An uploaded hand travels in the address, so that nothing need be stored to step through it."""
    text = tomli_w.dumps({name: fields[name] for name in _FIELDS if name in fields}).encode()
    if len(text) > LONGEST_HAND:
        raise Refusal(N_("A hand may be at most %(most)s characters long here."), most=LONGEST_HAND)
    return base64.urlsafe_b64encode(zlib.compress(text)).decode()


def unpack(packed: str) -> phh.Fields:
    try:
        return read_toml(zlib.decompressobj().decompress(base64.urlsafe_b64decode(packed), LONGEST_HAND).decode())
    except (ValueError, zlib.error, CodedError) as error:
        raise Refusal(N_("This link does not hold a whole hand. Paste or upload the hand again.")) from error

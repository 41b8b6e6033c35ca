"""Hands in PHH, the open TOML hand-history format."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from msgspec import structs

from ..engine import DECK, DEFAULT_RULEBOOK, GAMES, CodedError, Game, Rulebook, betting, showdown
from ..engine.hand import Action, Hand, Verb
from ..engine.play import apply, start
from ..engine.structures import STRUCTURES, BettingStructure, SpreadLimit, Stakes
from ..engine.table import BOTTOMLESS, MOST_PLAYERS, Table
from .amounts import STAKES, is_currency_sign, read_amount, to_chips
from .cards import read_cards, write_cards
from .names import LONGEST_NAME, tidy
from .rulebooks import rulebook_data, rulebook_from
from .text import Malformed, Raw, fenced_blocks, read_toml
from .written_hands import WrittenHand, split_tables

VARIANTS = {kind.letter + game.variant: (kind, game) for kind in STRUCTURES for game in GAMES.values()}
MOST_ACTIONS = 2000

_MAIN_FIELD = re.compile(r"^[ \t]*+(?:variant|actions)[ \t]*+=", re.M)
_VARIANT = re.compile(r"(?:^|\])[ \t]*+variant[ \t]*+=", re.M)
_HEADING = re.compile(r"^[ \t]*+\[[^\[\]\n,]++\][ \t]*+(?:#.*)?$", re.M)
_BARE_VERBS: dict[str, Verb] = {"pb": "post", "cc": "call", "f": "fold", "sm": "muck"}
_SEATS = range(1, MOST_PLAYERS + 1)
# Most of a hand's actions are among these, and looking one up is far quicker than parsing it.
_COMMON_ACTIONS = {
    **{f"p{seat} {code}": Action(verb, seat) for seat in _SEATS for code, verb in _BARE_VERBS.items()},
    **{f"d dh p{seat} {card!r}": Action("deal", seat, cards=(card,)) for seat in _SEATS for card in DECK},
}
_SEAT = re.compile(r"p([0-9]{1,3})")
_DECIMAL_WAGER = re.compile(r"\s*\S+\s+cbr\s+[0-9]*\.0*[1-9]", re.IGNORECASE)

Fields = Mapping[str, Raw]


class Remark(CodedError):
    """Something that is read or ruled otherwise than it is written. It is worded as an error is, but stops nothing."""


@dataclass(frozen=True)
class Replay:
    """The hand after the antes and after each legal action; then the first fault, if there is one."""

    moments: list[Hand]
    error: CodedError | None = None
    # The fault's place in `actions`, from 1; None if it is in another field.
    place: int | None = None
    remarks: tuple[Remark, ...] = ()


def split_hands(text: str) -> dict[str, Fields]:
    """The hands of a `.phh` or `.phhs` file by their table names, whatever the file is called."""
    return {name: hand.fields for name, hand in written_hands(text).items()}


def written_hands(text: str) -> dict[str, WrittenHand]:
    """The hands of a file by their table names, each with the lines that it stands in."""
    try:
        documents = [(text, read_toml(text))]
    except Malformed:
        documents = [(block, _read_as_hands(block)) for block in fenced_blocks(text)]
    hands: dict[str, WrittenHand] = {}
    for number, (written, document) in enumerate(documents, 1):
        if "variant" in document or "actions" in document:
            hands[str(number)] = WrittenHand(document, written)
            continue
        prefix = f"{number}." if len(documents) > 1 else ""
        preamble, sections = split_tables(written)
        for name, table in document.items():
            if isinstance(table, dict):
                hands[prefix + name] = WrittenHand(table, sections.get(name, ""), preamble)
    if not hands:
        raise Malformed("no-hands")
    return hands


def _read_as_hands(text: str) -> dict[str, Raw]:
    """Parse a text. Where that fails, say so in a hand's terms, if it is no hand at all or is two."""
    try:
        return read_toml(text)
    except Malformed as error:
        if error.code != "not-toml":
            raise
        if not _MAIN_FIELD.search(text):
            raise Malformed("no-hands") from error
        if len(_VARIANT.findall(text)) > max(1, len(_HEADING.findall(text))):
            raise Malformed("hands-run-together") from error
        raise


def player_names(fields: Fields) -> dict[int, str]:
    """The names that a hand gives its players, by seat."""
    names = fields.get("players")
    if not isinstance(names, list):
        return {}
    tidied = {seat: tidy(name)[:LONGEST_NAME] for seat, name in enumerate(names, 1) if isinstance(name, str)}
    return {seat: name for seat, name in tidied.items() if name}


def replay(fields: Fields, rules: Rulebook | None = None) -> Replay:
    moments: list[Hand] = []
    remarks: list[Remark] = []
    place = None
    # The seats whose latest show left cards unknown, with its place.
    part_shown: dict[int, int] = {}
    try:
        table = _table(fields, rules)
        hand = start(table)
        moments.append(hand)
        if fields.get("ante_trimming_status") is False and min(table.stacks) < table.stakes.ante:
            remarks.append(Remark("antes-trimmed", seat=table.stacks.index(min(table.stacks)) + 1))
        for place, text in _written_actions(fields):
            action = _COMMON_ACTIONS.get(text) or _action(text, hand)
            if action.verb == "wager" and (full := _full_wager(hand, action)) != action.amount:
                written = table.stakes.worth(action.amount)
                read = table.stakes.worth(full)
                remarks.append(Remark("full-raise", place=place, seat=action.seat, written=written, read=read))
                action = structs.replace(action, amount=full)
            hand = apply(hand, action)
            moments.append(hand)
            if action.verb in ("show", "muck"):
                part_shown.pop(action.seat, None)
            if action.verb == "show" and None in hand.player(action.seat).cards:
                part_shown[action.seat] = place
    except CodedError as error:
        return Replay(moments, error, place, tuple(remarks))
    for seat, place in part_shown.items() if moments[-1].street == table.game.last_street else ():
        moments.append(apply(moments[-1], Action("muck", seat)))
        remarks.append(Remark("part-shown", place=place, seat=seat))
    return Replay(moments, remarks=(*remarks, *_other_payout(fields, moments[-1])))


def read_hand(text: str, rules: Rulebook | None = None) -> Hand:
    """The one hand of a `.phh` text, at the moment its actions end."""
    played = replay(read_toml(text), rules)
    if played.error:
        raise played.error
    return played.moments[-1]


def write_hand(hand: Hand) -> str:
    table = hand.table
    stakes = table.stakes

    def amount(chips: int) -> str:
        return "inf" if chips == BOTTOMLESS else f"{stakes.worth(chips).normalize():f}"

    if isinstance(stakes, SpreadLimit):
        maximums = (amount(stakes.whole_bet(table.game, street)) for street in table.game.streets)
        bets = {"min_bet": amount(stakes.min_bet), "_max_bets": f"[{', '.join(maximums)}]"}
    else:
        bets = {name: amount(bet) for name, bet in stakes.bets.items()}
    fields = {
        "variant": _toml(stakes.letter + table.game.variant),
        "ante_trimming_status": "true",
        "antes": f"[{', '.join([amount(stakes.ante)] * len(table.stacks))}]",
        **bets,
        "starting_stacks": f"[{', '.join(map(amount, table.stacks))}]",
        "actions": _toml([_written(action, amount(action.amount)) for action in hand.actions]),
        **({"currency_symbol": _toml(stakes.currency)} if stakes.currency else {}),
        "_rules": _toml(rulebook_data(table.rules)),
        "_chip": amount(1),
    }
    return "".join(f"{name} = {value}\n" for name, value in fields.items())


def comments(notes: Iterable[str]) -> str:
    """Notes as the comment lines that head a file."""
    return "".join(f"# {tidy(note)}\n" for note in notes)


def _other_payout(fields: Fields, hand: Hand) -> Iterator[Remark]:
    """A remark if the file records the stacks or winnings of a finished hand, and they are not ours."""
    if fields.keys().isdisjoint(("finishing_stacks", "winnings")) or not showdown.finished(hand):
        return
    if "finishing_stacks" in fields:
        field = "finishing_stacks"
        code = "other-stack"
        ours = list(showdown.final_stacks(hand))
    else:
        field = "winnings"
        code = "other-winnings"
        ours = showdown.winnings(showdown.awards(hand))
    recorded = fields.get(field)
    if not isinstance(recorded, list) or len(recorded) != len(ours):
        return
    seats = []
    for seat, (written, chips) in enumerate(zip(recorded, ours, strict=True), 1):
        # An endless stack, or anything else that is no amount, records nothing.
        with suppress(Malformed):
            theirs = read_amount(written, field)
            worth = hand.table.stakes.worth(chips)
            if theirs != worth and (field == "winnings" or hand.table.stacks[seat - 1] != BOTTOMLESS):
                seats.append(Remark(code, seat=seat, recorded=theirs, ruled=worth))
    if seats:
        yield Remark("other-payout", seats=seats)


def _table(fields: Fields, rules: Rulebook | None) -> Table:
    variant = _field(fields, "variant")
    if not isinstance(variant, str) or variant.strip().upper() not in VARIANTS:
        raise Malformed("unknown-variant", value=variant, known=list(VARIANTS))
    structure, game = VARIANTS[variant.strip().upper()]
    antes = [read_amount(ante, "antes") for ante in _list(fields, "antes")]
    bets = _bets(fields, structure, game)
    stacks = [
        None if str(stack) in ("Infinity", "inf") else read_amount(stack, "starting_stacks")
        for stack in _list(fields, "starting_stacks")
    ]
    if len(antes) != len(stacks):
        raise Malformed("antes-for-stacks", antes=len(antes), stacks=len(stacks))
    if len(set(antes)) > 1:
        raise Malformed("unequal-antes")
    chip = _chip(fields, [*antes, *(bet for _name, bet in bets), *filter(None, stacks)])
    ante = to_chips(max(antes, default=Decimal(0)), chip, "antes")
    least, *others = (to_chips(bet, chip, name) for name, bet in bets)
    currency = sign if is_currency_sign(sign := fields.get("currency_symbol", "")) else ""
    stakes: BettingStructure
    if structure is SpreadLimit:
        stakes = SpreadLimit(ante, least, tuple(others), chip, currency)
    else:
        stakes = Stakes(ante, least, others[0], others[1], chip, currency)
    rules = rules or rulebook_from(fields.get("_rules", DEFAULT_RULEBOOK.id))
    if not stakes.is_offered_under(rules):
        raise Malformed("spread-in-tournament")
    counted = tuple(BOTTOMLESS if stack is None else to_chips(stack, chip, "starting_stacks") for stack in stacks)
    return Table(game, rules, stakes, counted)


def _bets(fields: Fields, structure: type[BettingStructure], game: Game) -> list[tuple[str, Decimal]]:
    """A hand's bets from the least up, each with the name of its field."""
    if structure is Stakes:
        written = [(name, _field(fields, name)) for name in STAKES[1:]]
    elif len(maximums := _list(fields, "_max_bets")) == len(game.streets):
        written = [("min_bet", _field(fields, "min_bet")), *(("_max_bets", one) for one in maximums)]
    else:
        raise Malformed("maximums-for-rounds", maximums=len(maximums), rounds=len(game.streets))
    return [(name, read_amount(bet, name)) for name, bet in written]


def _chip(fields: Fields, amounts: list[Decimal]) -> Decimal:
    if "_chip" in fields:
        chip = read_amount(fields["_chip"], "_chip")
        if not chip:
            raise Malformed("zero-chip")
        return chip
    decimals = any(amount % 1 for amount in amounts) or any(
        _DECIMAL_WAGER.match(str(action)) for action in _list(fields, "actions")
    )
    return Decimal("0.01") if decimals else Decimal(1)


def _written_actions(fields: Fields) -> Iterator[tuple[int, str]]:
    """Yield each action's place and text, without its comment."""
    actions = _list(fields, "actions")
    if len(actions) > MOST_ACTIONS:
        raise Malformed("too-many-actions", most=MOST_ACTIONS)
    for place, line in enumerate(actions, 1):
        if text := str(line).partition("#")[0].strip():
            yield place, text


def _action(text: str, hand: Hand) -> Action:
    words = text.split()
    match text.lower().split():
        case [player, "cbr", amount] if seat := _SEAT.fullmatch(player):
            return Action("wager", int(seat[1]), _total(amount, hand.table.stakes.chip))
        case ["d", "db", _, *_]:
            return Action("common", cards=read_cards(" ".join(words[2:])))
        case ["d", "dh", player, _, *_] if seat := _SEAT.fullmatch(player):
            return Action("deal", int(seat[1]), cards=read_cards(" ".join(words[3:])))
        case [player, verb] if verb in _BARE_VERBS and (seat := _SEAT.fullmatch(player)):
            return Action(_BARE_VERBS[verb], int(seat[1]))
        case [player, "sm", first, *_] if seat := _SEAT.fullmatch(player):
            known = next((one.cards for one in hand.players if one.seat == int(seat[1]) and None in one.cards), ())
            return Action("show", int(seat[1]), cards=known if first == "-" else read_cards(" ".join(words[2:])))
    raise Malformed("unknown-action", text=" ".join(words))


# Limit betting has few amounts.
@lru_cache(maxsize=256)
def _total(written: str, chip: Decimal) -> int:
    return to_chips(read_amount(written, "cbr"), chip, "cbr")


def _full_wager(hand: Hand, wager: Action) -> int:
    """The legal total that a recorded wager stands for.

    Some records write a raise only up to what the deepest opponent can call. At spread limit it stands for no one
    total, and so is read as written.
    """
    seat = wager.seat
    total = wager.amount
    if isinstance(hand.table.stakes, SpreadLimit):
        return total
    if seat != hand.to_act or total != betting.deepest_opponent(hand, hand.player(seat)):
        return total
    return next((full for full in betting.wager_totals(hand, hand.player(seat)) if full >= total), total)


def _written(action: Action, amount: str) -> str:
    seat = f"p{action.seat}"
    cards = write_cards(action.cards)
    match action.verb:
        case "deal":
            return f"d dh {seat} {cards}"
        case "common":
            return f"d db {cards}"
        case "wager":
            return f"{seat} cbr {amount}"
        case "show":
            return f"{seat} sm {cards or '-'}"
    return f"{seat} {next(code for code, verb in _BARE_VERBS.items() if verb == action.verb)}"


def _toml(value: object) -> str:
    """Write a value as TOML on one line, as PHH is usually laid out. JSON's strings and lists are also TOML's."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_toml(item)}" for key, item in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _field(fields: Fields, name: str) -> Raw:
    if name not in fields:
        raise Malformed("missing-field", field=name)
    return fields[name]


def _list(fields: Fields, name: str) -> list[Raw]:
    value = _field(fields, name)
    if not isinstance(value, list):
        raise Malformed("not-a-list", field=name)
    return value

"""The ruling desk's forms, and the hands that they describe."""

from collections.abc import Mapping
from decimal import Decimal

from wtforms import StringField

from ...cardroom.room import Room
from ...drills.answers.chips import read_chips
from ...drills.dealing import spots
from ...drills.floor.spread_limit import OPEN_PAIR
from ...drills.spot import Typed
from ...drills.words.names import GAME_NAMES, STREET_NAMES
from ...engine import (
    GAMES,
    MOST_PLAYERS,
    BettingStructure,
    Card,
    Cards,
    CodedError,
    Hand,
    Rulebook,
    SpreadLimit,
    Stakes,
)
from ...formats.amounts import likely_chip
from ...formats.cards import read_cards
from ..forms import Form, Refusal
from ..forms.amounts import Amount
from ..forms.fields import Choice, FileUpload, Lines, Option, Options, Text, Worded, named
from ..request import N_, _
from ..room.visitors_room import RulebookChoice, rulebook_options, usual_room

SEATS = range(1, MOST_PLAYERS + 1)
_SEAT = N_("Seat %(seat)s")
_CHIPS = tuple(map(Decimal, ("1", "0.5", "0.25", "0.05", "0.01")))


class CardsField(Worded, StringField):
    data: Cards  # type: ignore[assignment]

    def process_formdata(self, valuelist: list[str]) -> None:
        try:
            cards = read_cards(valuelist[0][:200])
        except CodedError as error:
            raise ValueError(Refusal(N_("%(field)s: %(cause)s"), field=self.title, cause=error)) from error
        if None in cards:
            raise ValueError(Refusal(N_("%(field)s: a ruling needs the real card, not “??”."), field=self.title))
        self.data = tuple(filter(None, cards))


class SpotForm(Form):
    """A moment of a hand, typed in. It is a GET, so that a ruling has an address to share."""

    usual_game = "stud"
    game = Choice(N_("Game"), named(GAME_NAMES))
    rules = RulebookChoice()

    def __init__(self, **values: object) -> None:
        super().__init__(**values)
        for field in self:
            field.values = {"seat": field.name[-1]}

    @classmethod
    def can_rule_on(cls, game: str) -> bool:
        return True

    @property
    def typed(self) -> Typed:
        raise NotImplementedError

    def hand(self) -> Hand:
        raise NotImplementedError

    def made_legal(self, hand: Hand) -> Hand:
        """This form's hand, as one that could really be played to the spot."""
        return hand

    def made_up(self, legal: Hand) -> list[str]:
        """What a legal hand for this spot holds that was not typed, in sentences."""
        raise NotImplementedError

    def renumbered(self, legal: Hand) -> list[str]:
        """A sentence on the seats that were typed, if a legal hand has other numbers for them."""
        return []

    def notes(self) -> list[str]:
        """What else bears on the spot in the visitor's room, in sentences."""
        return []

    def room(self, stakes: BettingStructure | None = None) -> Room:
        return Room(self.rules.data, (self.game.data,), only_stakes=stakes)

    def rooms_stakes(self) -> BettingStructure | None:
        """The stakes of the room's table for this game, a fixed-limit one if it has any. None if it lists no table."""
        room = self._own_room()
        if not (room.tables and room.open_tables):
            return None
        return (room.at(Stakes) or room).stakes_dealt[0].in_currency(self._currency)

    @property
    def _currency(self) -> str:
        return self._own_room().currency_shown

    def _own_room(self) -> Room:
        return usual_room().under(self.rules.data).with_games(self.game.data)


def _renumbering(typed: list[int], legal: Hand) -> list[str]:
    message = N_("A hand has no empty seats, so seats %(seats)s are numbered 1 to %(count)s in it.")
    return [_(message, seats=_.all_of(typed), count=len(typed))] if typed[-1] > len(legal.players) else []


class _CardsForm(SpotForm):
    common = CardsField(N_("Common card"))

    def cards(self) -> dict[int, Cards]:
        return {seat: cards for seat in SEATS if (cards := self[f"cards-{seat}"].data)}

    def common_card(self) -> Card | None:
        if len(cards := self.common.data) > 1:
            raise Refusal(N_("There is one common card, not %(count)s."), count=len(cards)).about("common")
        return cards[0] if cards else None


class StartsForm(_CardsForm):
    @property
    def typed(self) -> Typed:
        return Typed.UPCARDS

    def notes(self) -> list[str]:
        shows_a_pair = any(len(cards) == 2 and cards[0].rank == cards[1].rank for cards in self.cards().values())
        if shows_a_pair and GAMES[self.game.data].double_bet and self._own_room().deals(SpreadLimit):
            return [_(OPEN_PAIR)]
        return []

    def hand(self) -> Hand:
        return self._seated({seat: seat for seat in self.cards()})

    def made_legal(self, hand: Hand) -> Hand:
        if hand.street > hand.table.game.first_street:
            return hand
        return self._seated({seat: place for place, seat in enumerate(self.cards(), 1)})

    def _seated(self, places: Mapping[int, int]) -> Hand:
        boards = {places[seat]: cards for seat, cards in self.cards().items()}
        all_in = [place for seat, place in places.items() if self[f"all-in-{seat}"].data]
        return spots.boards_spot(self.room(self.rooms_stakes()), boards, all_in, self.common_card())

    def made_up(self, legal: Hand) -> list[str]:
        return [_("Only the upcards are yours. The stakes, stacks, hole cards, folded hands and betting are made up.")]

    def renumbered(self, legal: Hand) -> list[str]:
        return _renumbering(list(self.cards()), legal)


def _fates() -> Options[str]:
    folds = {str(street): _("Folded on %(street)s", street=_(STREET_NAMES[street])) for street in range(3, 7)}
    return {key: Option(key, label) for key, label in {"in": _("Still in"), **folds, "": _("Not dealt in")}.items()}


class LastCardForm(SpotForm):
    @property
    def typed(self) -> Typed:
        return Typed.FOLDS

    @classmethod
    def can_rule_on(cls, game: str) -> bool:
        return GAMES[game].last_street == 7

    def hand(self) -> Hand:
        if not self.can_rule_on(self.game.data):
            raise Refusal(N_("Five-card stud never runs short of cards, so it has no shared river.")).about("game")
        fates = [self[f"fate-{seat}"].data for seat in SEATS]
        folds = [None if fate == "in" else int(fate) for fate in fates if fate]
        return spots.river_spot(self.room(self.rooms_stakes()), folds)

    def made_up(self, legal: Hand) -> list[str]:
        return [_("Only the folds are yours. The cards, stakes, stacks and betting are made up.")]

    def renumbered(self, legal: Hand) -> list[str]:
        return _renumbering([seat for seat in SEATS if self[f"fate-{seat}"].data], legal)


def _in_chips(field: Amount, chip: Decimal) -> int:
    try:
        return read_chips(field.text.strip(), chip)
    except Refusal as refusal:
        refusal.about(field.name)
        raise


class SplitForm(_CardsForm):
    """A showdown. The hands say who wins, the pot's total splits it, and each seat's total cuts side pots."""

    usual_game = "stud8"
    pot = Amount(N_("Pot, to split it"))
    chip = Amount(N_("Smallest chip"))

    @property
    def seat_totals(self) -> list[Amount]:
        return [self[f"put-in-{seat}"] for seat in SEATS]

    @property
    def typed(self) -> Typed:
        if self._totals():
            return Typed.EACH_SEAT
        return Typed.HANDS if self.pot.data is None else Typed.THE_POT

    def hand(self) -> Hand:
        held = self.cards()
        common = self.common_card()
        if self.typed is Typed.HANDS:
            return spots.one_pot_spot(self.room(), held, len(held), common)
        chip = self._smallest_chip()
        room = self.room(Stakes(chip=chip, currency=self._currency))
        pot = _in_chips(self.pot, chip)
        if self.typed is Typed.THE_POT:
            return spots.one_pot_spot(room, held, pot, common)
        put_in = {seat: _in_chips(field, chip) for seat, field in self._totals().items()}
        hand = spots.showdown_spot(room, held, put_in, common)
        called = sum(player.put_in for player in hand.players)
        if pot and pot not in (called, sum(put_in.values())):
            message = N_("The seats’ totals make a pot of %(total)s. Correct them, or leave this empty.")
            raise Refusal(message, total=called * chip).about("pot")
        return hand

    def _totals(self) -> dict[int, Amount]:
        return {seat: field for seat, field in enumerate(self.seat_totals, 1) if field.data is not None}

    def _smallest_chip(self) -> Decimal:
        if self.chip.data is not None:
            return self.chip.data or Decimal(1)
        amounts = [field.data for field in (self.pot, *self._totals().values()) if field.data is not None]
        return likely_chip(amounts, _CHIPS)

    def made_legal(self, hand: Hand) -> Hand:
        return spots.with_betting(hand if self.typed is Typed.EACH_SEAT else spots.with_totals(hand))

    def made_up(self, legal: Hand) -> list[str]:
        said = [_("Only what you typed is yours. The stakes, stacks, betting and folded hands are made up.")]
        if any(legal.player(seat).cards != cards for seat, cards in self.cards().items()):
            said.append(_("The cards are dealt in another order than you typed, so that the betting can be legal."))
        return said


for _seat in SEATS:
    setattr(_CardsForm, f"cards-{_seat}", CardsField(_SEAT))
    setattr(StartsForm, f"all-in-{_seat}", Text(N_("All-in")))
    setattr(LastCardForm, f"fate-{_seat}", Choice(_SEAT, _fates, default="in"))
    setattr(SplitForm, f"put-in-{_seat}", Amount(N_("Put in by seat %(seat)s")))

SPOT_FORMS: Mapping[str, type[SpotForm]] = {"starts": StartsForm, "last-card": LastCardForm, "split": SplitForm}


class HandRulesForm(Form):
    rules = Choice[Rulebook | None](
        N_("Rulebook"), lambda: {"": Option(None, _("The hand’s own, else Robert’s Rules")), **rulebook_options()}
    )


class HistoryForm(HandRulesForm):
    text = Lines(N_("Paste a hand"), render_kw={"rows": 8, "spellcheck": "false"})
    file = FileUpload(N_("Or choose a .phh or .phhs file"))

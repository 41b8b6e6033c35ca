"""An answer that reads one hand: for each side, its name and the five cards that play."""

from typing import Any

from ...engine.cards import Cards
from ...engine.games import Side
from ...engine.ranking import Category, Value
from ...engine.showdown import READERS
from ...errors import Refusal
from ...formats.cards import read_cards, write_cards
from ...i18n import N_, Translator, translator
from ..situation import Answer, Situation
from ..words.names import CATEGORY_NAMES, card_signs, rank_name, sentence
from .kind import AnswerKind, Entries, only

_SIDES: tuple[Side, ...] = ("high", "low")
_PAIRED_LOWS = (Category.PAIR, Category.TWO_PAIR, Category.FULL_HOUSE)


def category_id(category: Category) -> str:
    return category.name.lower().replace("_", "-")


def low_name(value: Value) -> str:
    """An unpaired low is called by its top card."""
    return category_id(value.category) if value.category else f"{value.ranks[0]}-low"


def read_as(name: str | None, five: Cards) -> Answer:
    return {"name": name, "cards": write_cards(five)}


class FiveCards(AnswerKind):
    """A low is named only where it is the whole game."""

    id = "five-cards"
    brief = False

    def controls(self, situation: Situation, _: Translator) -> dict[str, Any]:
        sides = situation.hand.table.game.sides
        return {"cards": _cards(situation), "named": sides[0], "names": _names(sides[0], _)}

    def read(self, entries: Entries, situation: Situation) -> Answer:
        game, cards = situation.hand.table.game, {repr(card): card for card in _cards(situation)}
        answer: Answer = dict.fromkeys(_SIDES)
        for side in game.sides:
            picked = list(dict.fromkeys(entries.get(side, ())))
            if side == "low" and game.qualifier and picked == ["none"]:
                continue
            if len(picked) != 5 or not set(picked) <= set(cards):
                raise Refusal(_PICK[side if side == "high" or not game.qualifier else "qualified"])
            name = only(entries, "name") if side == game.sides[0] else None
            if name is not None and name not in _names(side, translator("en")):
                raise Refusal(N_("Choose the name of the hand."))
            answer[side] = read_as(name, tuple(cards[card] for card in picked))
        return answer

    def entries(self, answer: Answer, situation: Situation) -> Entries:
        picked = {side: list(map(repr, _five(answer[side]))) if answer[side] else ["none"] for side in _SIDES}
        return {
            "name": [answer[situation.hand.table.game.sides[0]]["name"]],
            **{str(side): cards for side, cards in picked.items()},
        }

    def agrees(self, one: Answer, other: Answer) -> bool:
        """Any five that make the same hand will do."""
        return all(_worth(side, one[side]) == _worth(side, other[side]) for side in _SIDES)

    def describe(self, answer: Answer, situation: Situation, _: Translator) -> str:
        return "; ".join(
            _("no low")
            if (read := answer[side]) is None
            else f"{_names(side, _).get(read['name'], _('Low'))} {card_signs(_five(read))}"
            for side in situation.hand.table.game.sides
        )

    def export(self, answer: Answer, situation: Situation) -> Answer:
        return {"seat": situation.facts["seat"], **answer}


_PICK = {
    "high": N_("Pick exactly five cards for high."),
    "low": N_("Pick exactly five cards for low."),
    "qualified": N_("Pick exactly five cards for low, or “No low” alone."),
}


def _cards(situation: Situation) -> Cards:
    return situation.hand.showdown_cards(situation.facts["seat"])


def _five(read: Answer) -> Cards:
    return tuple(filter(None, read_cards(read["cards"])))


def _worth(side: Side, read: Answer) -> tuple[str, Value] | None:
    return (read["name"], READERS[side](_five(read))) if read else None


def _names(side: Side, _: Translator) -> dict[str, str]:
    if side == "high":
        return {category_id(category): _(name) for category, name in CATEGORY_NAMES.items()}
    unpaired = {f"{rank}-low": sentence(_("%(rank)s low", rank=rank_name(rank, _))) for rank in range(5, 14)}
    return unpaired | {category_id(category): _(CATEGORY_NAMES[category]) for category in _PAIRED_LOWS}

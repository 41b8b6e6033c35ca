"""Who wins a close showdown."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from random import Random

from ...cardroom.room import Room
from ...engine import showdown
from ...engine.cards import ACE, Cards
from ...engine.games import RAZZ, Side
from ...engine.hand import Hand
from ...engine.pots import pots
from ...engine.ranking import Category, Value
from ...i18n import N_, Translator
from ..answers.payout import PotWinners
from ..answers.winners import Winners
from ..dealing.holdings import EIGHT_LOWS, Holding, Holdings, to_common_card, to_showdown
from ..dealing.script import Script
from ..misreadings import groups_of, is_wheel
from ..situation import Situation
from ..skill import BaseSkill, Plan, TargetTime, Trap
from ..view import Spotlight, TableView, showdown_view
from ..words.books import COMMON_RANKING
from ..words.calls import showdown_call
from ..words.explanation import Explanation, Working
from ..words.names import next_best, reading
from ..words.showdown import FIVE_CARDS_PLAY, how_to_read, playing_cards, who_wins, winning_cards

# From a hand's right value and its cards, to what a dealer with this habit compares.
Misjudge = Callable[[Value, Cards], Value]


def _right_winners(situation: Situation) -> PotWinners:
    (award,) = situation.awards
    return PotWinners(award.high, award.low)


def _judging(misjudge: Misjudge, *sides: Side) -> Callable[[Situation], PotWinners]:
    def answer(situation: Situation) -> PotWinners:
        wrong, hand = _right_winners(situation), situation.hand
        for side in sides:
            seen = {
                seat: misjudge(value, hand.showdown_cards(seat)) for seat, value in situation.readings[side].items()
            }
            wrong = replace(wrong, **{side: showdown.winners(seen, side, tuple(seen))})
        return wrong

    return answer


def _without_kickers(value: Value, cards: Cards) -> Value:
    """The value with its kickers dropped. Unpaired hands are told apart by their first two cards only."""
    made = tuple(rank for rank in value.ranks if value.ranks.count(rank) > 1)
    return Value(value.category, made or value.ranks[:2])


def _with_all_cards(value: Value, cards: Cards) -> Value:
    return Value(value.category, (*value.ranks, *sorted((card.rank for card in cards), reverse=True)))


def _three_pairs_rank(value: Value, cards: Cards) -> Value:
    three_pairs = value.category is Category.TWO_PAIR and len(groups_of(cards, 2)) == 3
    return Value(value.category, (three_pairs, *value.ranks))


def _two_trips_as_trips(value: Value, cards: Cards) -> Value:
    return value._replace(category=Category.TRIPS) if len(groups_of(cards, 3)) == 2 else value


def _wheel_ace_high(value: Value, cards: Cards) -> Value:
    return value._replace(ranks=(ACE,)) if is_wheel(value) else value


def _paired_by_top_card(value: Value, cards: Cards) -> Value:
    return Value(min(value.category, Category.PAIR), tuple(sorted(value.ranks, reverse=True)))


def _common_card_unused(situation: Situation) -> PotWinners | None:
    hand = situation.hand
    return _right_winners(Situation(hand._replace(common=None))) if hand.common else None


def _high_of_seven(room: Room) -> bool:
    return "high" in room.game.sides and room.game.last_street == 7


class Winner(BaseSkill[PotWinners]):
    id = "winner"
    name = N_("Winner")
    summary = N_("Who wins a close showdown?")
    kind = Winners()
    target = TargetTime(base=4, per_player=3)
    traps = (
        Trap(
            "kicker-ignored",
            N_("A tie called despite a better kicker"),
            N_("All five cards count, so compare to the last one."),
            _judging(_without_kickers, "high", "low"),
        ),
        Trap(
            "sixth-card-played",
            N_("A sixth card used to break a tie"),
            FIVE_CARDS_PLAY,
            _judging(_with_all_cards, "high", "low"),
            lambda room: room.game.last_street == 7,
        ),
        Trap(
            "three-pairs-win",
            N_("Three pairs ranked above two"),
            N_("There is no such hand as three pairs: only the best two play."),
            _judging(_three_pairs_rank, "high"),
            _high_of_seven,
        ),
        Trap(
            "two-trips-lose",
            N_("Two threes of a kind ranked below a straight"),
            N_("Three of a kind twice makes a full house: the higher three, and two of the others."),
            _judging(_two_trips_as_trips, "high"),
            _high_of_seven,
        ),
        Trap(
            "wheel-ace-high",
            N_("A-2-3-4-5 ranked as the best straight"),
            N_("A-2-3-4-5 is a straight, the lowest one."),
            _judging(_wheel_ace_high, "high"),
            lambda room: "high" in room.game.sides,
        ),
        Trap(
            "paired-lows",
            N_("Paired lows compared by their top card"),
            N_("When both lows have just one pair, the smaller pair wins."),
            _judging(_paired_by_top_card, "low"),
            lambda room: "low" in room.game.sides and not room.game.qualifier,
        ),
        Trap(
            "common-card-unused",
            N_("The common card left out of the showdown"),
            N_("The common card is every player’s seventh card."),
            _common_card_unused,
            lambda room: room.game.last_street == 7 and room.seats(8),
        ),
    )

    def build(self, plan: Plan, rng: Random) -> Iterator[Situation]:
        if plan.trap_id == "common-card-unused":
            yield Situation(to_common_card(plan.room, rng))
            return
        script = Script(plan.room, rng, fewest=3 if plan.room.seats(3) else 2)
        hands = Holdings(script.deck, rng, plan.room.game)
        deep = _SCENES.get(plan.trap_id, _plain)(hands)
        if len(script.seats) > 2 and plan.trap_id != "paired-lows":
            with_a_low = len(hands.game.sides) == 2 and rng.random() < 0.6
            deep.append(hands.low(rng.choice(EIGHT_LOWS)) if with_a_low else hands.beaten())
        yield Situation(to_showdown(script, deep))

    def situations(self, hand: Hand) -> list[Situation]:
        return [Situation(hand)] if showdown.readable(hand) and len(pots(hand)) == 1 else []

    def answer(self, situation: Situation) -> PotWinners:
        return _right_winners(situation)

    def view(self, situation: Situation, _: Translator) -> TableView:
        return showdown_view(situation.hand, _)

    def prompt(self, situation: Situation, _: Translator) -> str:
        return _("Showdown. Who wins?")

    def explain(self, situation: Situation, _: Translator) -> Explanation:
        hand, (award,) = situation.hand, situation.awards
        sides = hand.table.game.sides
        said, winners = [who_wins(hand, award, _)], award.high or award.low
        if len(sides) == 1 and len(winners) > 1:
            said.append(_(FIVE_CARDS_PLAY))
        elif len(sides) == 1:
            beaten = {seat: value for seat, value in situation.readings[sides[0]].items() if seat not in winners}
            rival = showdown.winners(beaten, sides[0], tuple(beaten))[0]
            said.append(next_best(rival, beaten[rival], sides[0], _))
        every_hand = tuple(
            _(
                "Seat %(seat)s: %(cards)s",
                seat=seat,
                cards="; ".join(
                    reading(value, side, _) if (value := situation.readings[side].get(seat)) else _("no low")
                    for side in sides
                ),
            )
            for seat in award.pot.eligible
        )
        workings = (Working(_("Every hand"), every_hand),)
        return Explanation(
            " ".join(said), _(COMMON_RANKING), winning_cards(hand, award), award.high + award.low, workings
        )

    def call(self, situation: Situation, _: Translator) -> str:
        return showdown_call(situation.hand, situation.awards[:1], _)

    def rule(self, situation: Situation, _: Translator) -> str:
        return how_to_read(situation.hand.table.game, _)

    def what_matters(self, situation: Situation) -> Spotlight:
        return Spotlight(cards=playing_cards(situation.hand, situation.awards[0].pot.eligible))


def _plain(hands: Holdings) -> list[Holding]:
    if hands.game is RAZZ:
        return [hands.low(five) for five in hands.rng.sample(EIGHT_LOWS, 2)]
    return [hands.strong(), hands.strong()]


def _kickers(hands: Holdings) -> list[Holding]:
    rng = hands.rng
    if hands.game is RAZZ:
        top = (8, rng.randint(6, 7))
        return [hands.low(five) for five in rng.sample([five for five in EIGHT_LOWS if five[:2] == top], 2)]
    shared = rng.sample(range(11, ACE + 1), 3)
    made = [shared[0], *shared] if rng.random() < 0.5 else shared[:2] * 2
    return [hands.padded([*made, kicker], range(2, 7)) for kicker in rng.sample(range(7, 10), 2)]


def _three_pairs(hands: Holdings) -> list[Holding]:
    higher, other = hands.rng.randint(13, ACE), hands.rng.randint(2, 12)
    return [hands.three_pairs(), hands.padded([higher, higher, other, other], range(2, 13))]


def _paired_lows(hands: Holdings) -> list[Holding]:
    """Two lows of only four ranks each. The smaller pair comes with the bigger top card."""
    small, bigger = sorted(hands.rng.sample(range(1, 5), 2))
    top = hands.rng.randint(9, 11)
    held = ((small, *hands.rng.sample(range(5, top), 2), top), (bigger, *hands.rng.sample(range(5, top), 3)))
    return [hands.deck.of_ranks([*ranks, *ranks[:3]]) for ranks in held]


_SCENES: Mapping[str | None, Callable[[Holdings], list[Holding]]] = {
    "kicker-ignored": _kickers,
    "sixth-card-played": Holdings.twins,
    "three-pairs-win": _three_pairs,
    "two-trips-lose": lambda hands: [hands.two_trips(), hands.straight(hands.rng.randint(11, ACE))],
    "wheel-ace-high": lambda hands: [hands.wheel(), hands.straight(hands.rng.randint(10, 13))],
    "paired-lows": _paired_lows,
}

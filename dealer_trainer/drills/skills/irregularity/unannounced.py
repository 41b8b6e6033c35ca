"""Mistakes as they happen in the box: which ones a hand gives a chance to, and how each looks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from random import Random

from ....cardroom.room import Room
from ....engine import DECK, Hand, betting, board_value, high_value, history, unsettled
from ....engine.opening import best_board
from ....engine.ranking import STRAIGHTS_AND_FLUSHES
from ....engine.showdown import awards, losers, readable
from ....i18n import Translator
from ...answers.choice import DealerAction
from ...cues import LET_THROUGH, STOPPED, Cue, GoesWrong, LooksOdd
from ...table.frames import Frame, Moment, betting_action, cards_in_words, standing_still, wrong_move
from ...table.view import SeatView, TableView, face_down, showdown_view, with_bet
from ...toolkit import Situation
from ...words.narration import move_in_words
from ...words.wagers import wager_name
from .dealing import wager_situation
from .drawing import cards_after_mistake
from .facts import CAPPED, MISDEAL, NOTHING, WAGER, MistakeFacts, right_ruling
from .incidents import INCIDENTS, REMEDIES, why_no_incidents

Mistake = Situation[MistakeFacts]
IN_ORDER = MistakeFacts(incident=NOTHING, seat=0, choices=(LET_THROUGH, STOPPED))


def errors_at(ahead: Sequence[Hand], room: Room, rng: Random) -> Iterator[tuple[str, Mistake]]:
    """The errors that can happen at the first of these moments, and leave the rest as they are."""
    hand = ahead[0]
    for kind, make in (("size", _wrong_size), ("turn", _out_of_turn), ("cap", _past_the_cap)):
        if hand.to_act and ahead[1:] and (situation := make(ahead, rng)):
            yield kind, situation
    if why_no_incidents(room):
        return
    for incident in INCIDENTS.values():
        ruling = incident.rulings.get(room.rules.id)
        if not (incident.looks and ruling and REMEDIES[ruling].plays_on):
            continue
        for player in hand.still_in:
            if incident.can_happen_to(hand, player) and _leaves_the_hand_as_it_is(incident.looks, ahead, player.seat):
                choices = incident.choices(room.rules.id)
                facts = MistakeFacts(
                    incident=incident.id,
                    seat=player.seat,
                    choices=tuple(rng.sample(choices, len(choices))),
                    misdealt=tuple(rng.sample(DECK, 2)) if ruling == MISDEAL else (),
                )
                yield incident.looks, Situation(hand, facts)


def oddities_at(ahead: Sequence[Hand], rng: Random) -> Iterator[tuple[str, Mistake]]:
    """The next action, if it is a legal wager that looks odd."""
    hand = ahead[0]
    if not ahead[1:] or (wager := ahead[1].actions[-1]).verb != "wager":
        return
    kinds = {
        "short-all-in": wager.amount < hand.round.base + hand.round.unit,
        "check-raise": hand.player(wager.seat).move == "check",
        "uncapped": hand.round.full_wagers > hand.table.rules.raises,
    }
    for kind, is_odd in kinds.items():
        if is_odd and (situation := wager_situation(hand, rng, None, wager.amount)):
            yield kind, situation


def nothing_wrong(hand: Hand, rng: Random) -> Mistake:
    """The question for a false stop here. After a wager it is on that, whose reason says more."""
    if hand.actions and (wager := hand.actions[-1]).verb == "wager":
        before = history(hand)[-2]
        if not unsettled.wagering(before) and (situation := wager_situation(before, rng, None, wager.amount)):
            return situation
    return Situation(hand, IN_ORDER)


def cue(situation: Mistake, ahead: Sequence[Hand]) -> Cue:
    hand, facts = situation.hand, situation.facts
    if facts.incident == WAGER and right_ruling(situation) == LET_THROUGH:
        is_made = ahead[1:] and ahead[1].actions[-1].amount == facts.amount
        return LooksOdd(STOPPED) if is_made else Cue()
    if facts.incident == WAGER:
        seats = tuple(dict.fromkeys((facts.seat, hand.to_act or facts.seat)))
        return GoesWrong(seats, _wrong_wager(situation, ahead), LET_THROUGH)
    looks = INCIDENTS[facts.incident].looks if facts.incident in INCIDENTS else ""
    if not looks:
        return Cue()
    with_the_cards = looks not in ("bring-in", "picked-up")
    return GoesWrong(
        (facts.seat,),
        (Moment(hand, partial(_incident, situation)),),
        LET_THROUGH,
        on_the_deal=with_the_cards,
        is_timed=not with_the_cards,
        leaves=partial(_left_behind, situation) if looks in ("river", "eight-cards") else None,
        kills_hand=looks == "eight-cards",
    )


def _wrong_size(ahead: Sequence[Hand], rng: Random) -> Mistake | None:
    wager = ahead[1].actions[-1]
    situation = wager_situation(ahead[0], rng, "size", wager.amount) if wager.verb == "wager" else None
    if situation and ahead[0].round.base:
        # "Capped" is offered on any raise. Offered only past the cap, it would give that answer away.
        return Situation(situation.hand, replace(situation.facts, choices=(*situation.facts.choices, CAPPED)))
    return situation


def _out_of_turn(ahead: Sequence[Hand], rng: Random) -> Mistake | None:
    """A wager that is really made one turn later. It then stands whether or not the book says that it binds."""
    if not ahead[2:] or ahead[1].actions[-1].verb not in ("call", "fold") or ahead[2].actions[-1].verb != "wager":
        return None
    wager = ahead[2].actions[-1]
    situation = wager_situation(ahead[0], rng, "turn", wager.amount)
    return (
        situation
        if situation and (situation.facts.seat, situation.facts.amount) == (wager.seat, wager.amount)
        else None
    )


def _past_the_cap(ahead: Sequence[Hand], rng: Random) -> Mistake | None:
    hand, call = ahead[0], ahead[1].actions[-1]
    player, total = hand.player(call.seat), hand.round.price + hand.round.unit
    if call.verb != "call" or betting.wager_bar(hand, player) != "capped" or player.bet + player.stack <= total:
        return None
    before = hand.with_chips_from(call.seat)[-1]
    stops = (DealerAction("turn", before.seat), DealerAction("size", total + hand.round.unit), CAPPED)
    facts = MistakeFacts(incident=WAGER, seat=call.seat, amount=total, choices=(LET_THROUGH, *stops))
    return Situation(hand, facts)


def _leaves_the_hand_as_it_is(looks: str, ahead: Sequence[Hand], seat: int) -> bool:
    hand = ahead[0]
    if looks == "picked-up":
        return bool(ahead[1:]) and ahead[1].actions[-1].verb == "fold"
    if looks == "eight-cards":
        paid = awards(hand) if readable(hand) else []
        return len(paid) == 1 and len(hand.still_in) > 2 and seat in losers(paid, 0)
    return looks != "river" or _same_starter_in_every_book(hand, seat)


def _same_starter_in_every_book(hand: Hand, seat: int) -> bool:
    """Whether an exposed last card leaves the lead where it was, both on sixth street and if the card is counted."""
    board = best_board(hand)
    started_sixth = next(then.to_act for then in history(hand) if then.street == 6)
    five = [card for card in hand.player(seat).cards[2:] if card]
    if board.low or hand.to_act != started_sixth or len(five) < 5 or high_value(five).category in STRAIGHTS_AND_FLUSHES:
        return False
    counted, best = board_value(five, False), board.values[board.holder]
    return seat == board.holder or (counted.category, counted.ranks[: len(best.ranks)]) < best


def _wrong_wager(situation: Mistake, ahead: Sequence[Hand]) -> tuple[Moment, ...]:
    """The wager; and the next player's action, where the hand has one that would follow it."""
    hand, facts = situation.hand, situation.facts
    wrong = wrong_move(hand, facts.seat, wager_name(hand), facts.amount)
    steps = list(pairwise(ahead[:4]))[0 if facts.seat == hand.to_act else 1 :]
    # Rooms differ on a wrong amount in a spread, once someone has acted on it.
    is_outside_a_spread = hand.table.is_spread and facts.seat == hand.to_act
    if is_outside_a_spread or len(steps) < 2 or steps[0][1].actions[-1].seat != facts.seat:
        return (wrong,)
    (_before, really), (_really, after) = steps[:2]
    follower = after.actions[-1]
    player = hand.player(follower.seat)
    can_follow = follower.verb == "fold" or (follower.verb == "call" and player.bet + player.stack > facts.amount)
    if not really.to_act or not can_follow or follower.seat == hand.to_act:
        return (wrong,)
    return wrong, Moment(hand, partial(_followed, wrong, betting_action(really, after), facts.amount))


def _followed(wrong: Moment, real: Moment, total: int, _: Translator) -> Frame:
    """The table after a wrong wager, once the next player has folded to it or called it."""
    hand, action, played = wrong.hand, real.hand.actions[-1], real.draw(_)
    seat = played.table.seats[action.seat - 1]
    caption = played.caption
    if action.verb == "call":
        seat = with_bet(seat, seat.move, hand, total, _)
        caption = move_in_words(hand, action.seat, "call", total, _)
    return Frame(caption, wrong.at_rest().draw(_).table).with_seat(action.seat, lambda _was: seat)


def _incident(situation: Mistake, _: Translator) -> Frame:
    hand, facts = situation.hand, situation.facts
    incident = INCIDENTS[facts.incident]
    if incident.looks == "bring-in":
        return wrong_move(hand, facts.seat, "post", hand.table.stakes.bring_in).draw(_)
    if incident.looks == "picked-up":
        frame = Frame(_("Seat %(seat)s picks up their upcards.", seat=facts.seat), standing_still(hand).draw(_).table)
        return frame.with_seat(facts.seat, _without_upcards)
    is_showdown = incident.looks == "eight-cards"
    view = showdown_view(hand, _) if is_showdown else standing_still(hand).draw(_).table

    def redrawn(seat: SeatView) -> SeatView:
        cards = cards_after_mistake(hand, facts, seat.seat, seat.cards)
        is_dealt = not is_showdown and len(cards) > (6 if hand.street == 7 else 0)
        return replace(seat, cards=cards, motion="dealt" if is_dealt else "")

    view = view.with_seats(redrawn)
    return Frame(cards_in_words(view, _), view)


def _without_upcards(seat: SeatView) -> SeatView:
    return replace(seat, cards=tuple(card for card in seat.cards if not card))


def _left_behind(situation: Mistake, view: TableView) -> TableView:
    """A dead hand lies face down, and an exposed last card stays up."""
    facts = situation.facts
    if INCIDENTS[facts.incident].looks == "eight-cards":
        return view.with_seats(face_down, [facts.seat])
    exposed = situation.hand.player(facts.seat).cards[6]

    def with_it_up(seat: SeatView) -> SeatView:
        return replace(seat, cards=(*seat.cards[:6], exposed)) if any(seat.cards) else seat

    return view.with_seats(with_it_up, [facts.seat])

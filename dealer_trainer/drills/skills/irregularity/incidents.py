"""Mistakes at the table, and each book's ruling. A book with no entry has no source, and is not asked."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from ....cardroom.room import Room
from ....engine import betting
from ....engine.games import STUD
from ....engine.hand import Hand, Player
from ....engine.opening import best_board
from ....engine.play import history
from ....engine.ranking import Category, board_value, high_value
from ....i18n import N_

RULINGS = {
    "misdeal": N_("Misdeal: gather the cards and deal the hand again."),
    "is-upcard": N_("It becomes the upcard, and the third card goes face down."),
    "is-upcard-action-left": N_("It becomes the upcard, and the action starts on that player’s left."),
    "is-upcard-brings-in": N_("It becomes the upcard, and that player must bring it in."),
    "turn-it-down": N_("Turn it face down, and deal on as if nothing had happened."),
    "dead-ante-back": N_("That hand is dead, and its ante is returned."),
    "plays-exposed": N_("The hand plays as it is, with its third card face down."),
    "floor-scrambles": N_("The floor scrambles the three cards and turns one up."),
    "player-chooses": N_("The player chooses which of the three to turn up."),
    "dies-at-turn": N_("They lose their ante and any bring-in, and the hand is dead when their turn comes."),
    "dies-at-deal": N_("They lose their ante and any bring-in, and the hand is dead as soon as the deal ends."),
    "wait": N_("The hand stays live: hold up the action until the player is back."),
    "corrected": N_("Give the chips back, and have the right seat bring it in."),
    "stands": N_("It stands, and the action goes on from there."),
    "stays-rest-down": N_("It stays, and the other players get their last card face down."),
    "all-up": N_("It stays, and every other last card is dealt face up too."),
    "down-may-declare": N_("It stays and the rest go down; that player may declare all-in."),
    "replaced": N_("It is taken back, and replaced by a card face down."),
    "exposed-counts": N_("The best board starts, counting the exposed card."),
    "sixth-street-starter": N_("Whoever started sixth street starts again."),
    "no-more-betting": N_("Nobody: there is no more betting in this hand."),
    "set-aside": N_(
        "Finish the betting, set that street aside, a card for every player still in, then burn and deal again."
    ),
    "reshuffled": N_("Finish the betting, shuffle those cards back into the stub, and deal again with no new burn."),
    "cards-play": N_("The cards stay where they are; finish the betting, and then the rest of the deal."),
    "is-a-fold": N_("It is a fold: the hand is dead."),
    "put-back": N_("The cards are put back, and the player acts."),
    "is-a-call": N_("It is a call: the chips must go in."),
    "dealt-until-bet": N_("The seat goes on getting cards until someone bets."),
    "no-more-cards": N_("The seat gets no more cards from now on."),
    "fold-binds": N_("The fold is binding: the player is out of the pot."),
    "is-a-check": N_("It counts as a check, and the hand stays live."),
    "dead-hand": N_("That hand is dead."),
    "best-five-play": N_("The best five of the eight cards play."),
    "keeps-card": N_("The player keeps the card."),
    "cards-moved": N_("Move each card to the player who should have had it."),
    "no-refund": N_("The call stands, and nothing is refunded."),
    "refund": N_("The call is refunded, since it could not win."),
    "half-refund": N_("Half the call is refunded."),
}
# The rulings that end a hand, for one player or for all.
HARSH = ("misdeal", "dead-hand", "dead-ante-back", "no-more-cards")

# What a hint says of a ruling, short of giving it.
_PRINCIPLES: dict[str, tuple[str, ...]] = {
    N_("Your rulebook does not wait for this player’s turn."): ("dies-at-deal",),
    N_("Your rulebook keeps the other players’ cards as they would have fallen."): ("dealt-until-bet",),
    N_("Your rulebook does not let a last card that was seen play."): ("replaced",),
    N_("Your rulebook holds that this cannot be put right in the middle of a hand."): ("misdeal",),
    N_("Your rulebook takes this one player out of the hand, and the others play on."): (
        "dead-ante-back",
        "is-a-fold",
        "fold-binds",
        "dead-hand",
    ),
    N_("Your rulebook gives the player until their turn, and holds nobody up."): ("dies-at-turn",),
    N_("Your rulebook undoes the mistake, and the hand goes on."): (
        "corrected",
        "set-aside",
        "reshuffled",
        "floor-scrambles",
    ),
    N_("Your rulebook goes by the cards that are face up now."): ("exposed-counts",),
    N_("Your rulebook does not let a mistake change the order of play."): ("sixth-street-starter",),
}


# What the dealer says aloud for each ruling that does not just stand.
_CALLS: dict[str, tuple[str, ...]] = {
    N_("Misdeal. All the cards back, please."): ("misdeal",),
    N_("That is your upcard."): ("is-upcard", "is-upcard-action-left", "is-upcard-brings-in"),
    N_("That hand is dead."): ("dead-ante-back", "dies-at-deal", "dead-hand"),
    N_("That hand is dead if they are not back in turn."): ("dies-at-turn",),
    N_("That is a fold."): ("is-a-fold", "fold-binds"),
    N_("That seat gets cards until there is a bet."): ("dealt-until-bet",),
    N_("Time, please. Floor!"): ("floor-scrambles",),
    N_("Time, please. That is the wrong bring-in."): ("corrected",),
    N_("Time, please. The betting is not over, so those cards do not play."): ("set-aside", "reshuffled"),
    N_("Exposed card. It will be replaced."): ("replaced",),
    N_("Exposed card. All last cards are up."): ("all-up",),
    N_("Exposed card. It plays, and you may declare all-in."): ("down-may-declare",),
    N_("Exposed card. It plays."): ("stays-rest-down",),
    N_("The exposed card counts: the best board starts."): ("exposed-counts",),
    N_("The same player starts as on sixth street."): ("sixth-street-starter",),
}


def call_for(ruling: str) -> str:
    """What the dealer says for a ruling, as a marked message."""
    return next((call for call, rulings in _CALLS.items() if ruling in rulings), N_("That stands."))


def principle_behind(ruling: str) -> str:
    """The idea behind a ruling, as a marked message."""
    stands = N_("Your rulebook takes nothing back here: what is done stays, and the hand goes on.")
    return next((principle for principle, rulings in _PRINCIPLES.items() if ruling in rulings), stands)


@dataclass(frozen=True)
class Incident:
    told: str
    # Whether it can happen to this seat at this moment of a legal hand.
    can_happen_to: Callable[[Hand, Player], bool]
    rulings: Mapping[str, str]
    # Two more wrong choices, which may be the same one.
    severe: str
    lenient: str
    badge: str
    # By book: a second ruling that another of its rules gives, and so is never a wrong answer.
    also_right: Mapping[str, str] = field(default_factory=dict)

    def choices(self, book: str) -> list[str]:
        """The rulings to offer under a book, of which only its own is right."""
        rulings = dict.fromkeys([*self.rulings.values(), self.severe, self.lenient])
        return [ruling for ruling in rulings if ruling != self.also_right.get(book)]

    def other_books_rulings(self, book: str) -> list[str]:
        """The rulings of other books that are wrong under this one."""
        right = (self.rulings.get(book), self.also_right.get(book))
        return [ruling for ruling in self.rulings.values() if ruling not in right]


def _by_book(roberts: str | None, cash: str | None, tournament: str | None, tda: str | None) -> dict[str, str]:
    books = {"roberts": roberts, "wsop-cash": cash, "wsop-tournament": tournament, "tda": tda}
    return {book: ruling for book, ruling in books.items() if ruling}


def _first_deal(hand: Hand, player: Player) -> bool:
    """Whether a mistake on the first deal can happen to this player.

    An exposed first or second card of the whole deal is a misdeal in some books, so seats 1 and 2 are spared.
    """
    return hand.street == 3 and hand.round_opening and player.seat > 2 and player.stack > 0


def _not_the_bring_in(hand: Hand, player: Player) -> bool:
    return _first_deal(hand, player) and player.seat != hand.bring_in


def _wrong_bring_in(hand: Hand, player: Player) -> bool:
    """Whether this player can bring it in by mistake.

    The right seat and the next player both need chips, to bring it in and to call.
    """
    following = hand.player(player.seat % len(hand.players) + 1)
    able = hand.to_act == hand.bring_in and following.stack > 0
    return _not_the_bring_in(hand, player) and able and following.seat != hand.bring_in


def _river(hand: Hand) -> bool:
    return hand.street == 7 and hand.round_opening and hand.river == "normal"


def _first_river(hand: Hand, player: Player) -> bool:
    return _river(hand) and player is hand.still_in[0] and player.stack > 0


def _later_river(hand: Hand, player: Player) -> bool:
    return _river(hand) and player is not hand.still_in[0] and player.stack > 0


def _exposed_card_takes_the_lead(hand: Hand, player: Player) -> bool:
    """Whether this player's last card, dealt face up, would give them the best board.

    Otherwise every book names the same seat, and a wrong choice would be right too. Five upcards that make a straight
    or a flush are unsettled, and no source ranks five low upcards against four.
    """
    if not _later_river(hand, player) or player.seat == hand.to_act or best_board(hand).low:
        return False
    exposed = high_value(hand.own_cards(player.seat)[2:])
    return (
        exposed.category not in (Category.STRAIGHT, Category.FLUSH, Category.STRAIGHT_FLUSH)
        and all(exposed.category > board_value(hand.board(other.seat), False).category for other in hand.still_in)
        and hand.to_act == next(then.to_act for then in history(hand) if then.street == 6)
    )


def _facing_a_bet(hand: Hand, player: Player) -> bool:
    return player.seat == hand.to_act and hand.street > 3 and betting.to_call(hand, player) > 0


def _facing_no_bet(hand: Hand, player: Player) -> bool:
    return player.seat == hand.to_act and 3 < hand.street < 7 and not hand.round.price and len(hand.with_chips) > 2


def _beaten_on_board(hand: Hand, player: Player) -> bool:
    if hand.table.game is not STUD or hand.street < 7 or not _facing_a_bet(hand, player):
        return False
    return board_value(hand.board(hand.round.last_wagerer or 0), False) > high_value(hand.showdown_cards(player.seat))


def _burns(hand: Hand) -> bool:
    return hand.table.rules.short_deck != "no-burns"


INCIDENTS = {
    "hole-card-up": Incident(
        N_("You deal one of seat %(seat)s’s hole cards face up."),
        _not_the_bring_in,
        _by_book("is-upcard", "is-upcard", "misdeal", "is-upcard"),
        "dead-ante-back",
        "turn-it-down",
        N_("Exposed"),
    ),
    "bring-in-card-up": Incident(
        N_("You deal one of seat %(seat)s’s hole cards face up, and it would be the bring-in card."),
        lambda hand, player: _first_deal(hand, player) and player.seat == hand.bring_in,
        _by_book("is-upcard-action-left", None, "misdeal", "is-upcard-brings-in"),
        "dead-ante-back",
        "turn-it-down",
        N_("Exposed"),
    ),
    "both-hole-cards-up": Incident(
        N_("You deal both of seat %(seat)s’s hole cards face up."),
        _first_deal,
        _by_book("dead-ante-back", "misdeal", "misdeal", None),
        "misdeal",
        "plays-exposed",
        N_("Exposed"),
    ),
    "three-cards-down": Incident(
        N_("You deal all three of seat %(seat)s’s cards face down."),
        _first_deal,
        _by_book(None, None, "floor-scrambles", None),
        "misdeal",
        "player-chooses",
        N_("No upcard"),
    ),
    "player-away": Incident(
        N_("Seat %(seat)s has anted and is dealt in, but is away from the table."),
        _first_deal,
        _by_book("dies-at-turn", "dies-at-turn", "dies-at-deal", "dies-at-deal"),
        "misdeal",
        "wait",
        N_("Away"),
        # Its stud rule 225 waits for their turn, and its general rule 83 does not.
        also_right={"wsop-cash": "dies-at-deal"},
    ),
    "wrong-bring-in": Incident(
        N_("Seat %(seat)s brings it in by mistake. The next player has not acted."),
        _wrong_bring_in,
        _by_book("corrected", "corrected", "corrected", None),
        "misdeal",
        "stands",
        N_("Brings in"),
    ),
    "wrong-bring-in-called": Incident(
        N_("Seat %(seat)s brings it in by mistake, and the next player calls."),
        _wrong_bring_in,
        _by_book("stands", "stands", "stands", None),
        "misdeal",
        "corrected",
        N_("Brings in"),
    ),
    "river-up-all-in": Incident(
        N_("You deal the last card face up to seat %(seat)s, who is all-in."),
        lambda hand, player: _river(hand) and player.all_in,
        _by_book("stays-rest-down", "stays-rest-down", "stays-rest-down", None),
        "replaced",
        "all-up",
        N_("Exposed"),
    ),
    "river-up-first": Incident(
        N_("You start seventh street by dealing seat %(seat)s’s card face up. There is betting to come."),
        lambda hand, player: _first_river(hand, player) and len(hand.with_chips) > 2,
        _by_book("down-may-declare", "all-up", "all-up", "replaced"),
        "dead-hand",
        "turn-it-down",
        N_("Exposed"),
    ),
    "river-up-heads-up": Incident(
        N_("Heads-up, you start seventh street by dealing seat %(seat)s’s card face up. There is betting to come."),
        lambda hand, player: _first_river(hand, player) and len(hand.still_in) == 2,
        _by_book("all-up", "all-up", "all-up", "replaced"),
        "dead-hand",
        "down-may-declare",
        N_("Exposed"),
    ),
    "river-up-later": Incident(
        N_("Seventh street has begun face down, but you deal seat %(seat)s’s card face up. There is betting to come."),
        _later_river,
        _by_book("down-may-declare", "down-may-declare", "down-may-declare", "replaced"),
        "dead-hand",
        "all-up",
        N_("Exposed"),
    ),
    "start-after-exposed-river": Incident(
        N_("Seat %(seat)s’s last card was dealt face up, and stays. Who starts the betting?"),
        _exposed_card_takes_the_lead,
        _by_book("exposed-counts", "sixth-street-starter", "sixth-street-starter", None),
        "no-more-betting",
        "no-more-betting",
        N_("Exposed"),
    ),
    "dealt-too-soon": Incident(
        N_("Seat %(seat)s has yet to act, but you have burned and begun to deal the next street."),
        lambda hand, player: _facing_a_bet(hand, player) and hand.street < 6 and _burns(hand),
        _by_book("set-aside", "reshuffled", "reshuffled", "reshuffled"),
        "misdeal",
        "cards-play",
        N_("Has not acted"),
    ),
    "upcards-picked-up": Incident(
        N_("Facing a bet, seat %(seat)s picks up their upcards."),
        _facing_a_bet,
        _by_book("is-a-fold", "is-a-fold", "is-a-fold", "is-a-fold"),
        "is-a-call",
        "put-back",
        N_("Picks up"),
    ),
    "fold-with-no-bet": Incident(
        N_("With no bet to face, seat %(seat)s folds."),
        _facing_no_bet,
        _by_book("dealt-until-bet", "dealt-until-bet", None, None),
        "no-more-cards",
        "put-back",
        N_("Folds"),
    ),
    # Apart from the cash books' ruling, because neither makes the other wrong: they must not be offered together.
    "fold-with-no-bet-in-tournament": Incident(
        N_("With no bet to face, seat %(seat)s folds."),
        _facing_no_bet,
        _by_book(None, None, "fold-binds", "fold-binds"),
        "misdeal",
        "is-a-check",
        N_("Folds"),
    ),
    "eight-cards": Incident(
        N_("At the showdown, seat %(seat)s has eight cards."),
        lambda hand, player: (
            hand.street == 7 and hand.betting_over and hand.river == "normal" and len(hand.still_in) > 1
        ),
        _by_book("dead-hand", "dead-hand", "dead-hand", None),
        "misdeal",
        "best-five-play",
        N_("Eight cards"),
    ),
    "wrong-burn": Incident(
        N_("You notice a wrong burn after seat %(seat)s has looked at their last card."),
        lambda hand, player: _river(hand) and _burns(hand),
        _by_book("keeps-card", "keeps-card", None, None),
        "dead-hand",
        "cards-moved",
        N_("Has looked"),
    ),
    "calls-when-beaten": Incident(
        N_("Seat %(seat)s calls the last bet, although the bettor’s upcards alone beat their hand."),
        _beaten_on_board,
        _by_book("no-refund", "no-refund", "no-refund", None),
        "half-refund",
        "refund",
        N_("Calls"),
    ),
}


def why_no_incidents(room: Room) -> str | None:
    """Why no incident is asked about in a room, as a marked message."""
    if room.game.last_street < 7:
        return N_("Our sources for mistakes at the table cover only the seven-card games.")
    if not any(room.rules.id in incident.rulings for incident in INCIDENTS.values()):
        return N_("We have no source for this rulebook’s rulings on mistakes at the table.")
    return None if room.seats(3) else N_("The mistakes that we ask about need at least three players.")

"""What each step's words say of its deal, as checks on the engine's own hand. None uses a step's `spot`."""

from collections import Counter
from itertools import pairwise

from dealer_trainer.engine import betting
from dealer_trainer.engine.last_card import last_card
from dealer_trainer.engine.opening import best_board, bring_in
from dealer_trainer.engine.pots import pots
from dealer_trainer.engine.ranking import Category, high_value, low_value, qualifies
from dealer_trainer.i18n import translator


class Deal:
    """A question, with short names for what the claims look at."""

    def __init__(self, question):
        self.question, self.key, self.situation = question, question.key, question.situation
        self.hand, self.facts = question.hand, question.facts
        self.seats = list(self.situation.seats_in)

    @property
    def round(self):
        return self.hand.round

    @property
    def stakes(self):
        return self.hand.table.stakes

    @property
    def all_in(self):
        return [seat for seat in self.seats if self.situation.is_all_in(seat)]

    def held(self, seat):
        """A seat's cards, in a hand or in a warm-up."""
        return self.hand.showdown_cards(seat) if self.hand else self.facts.cards(seat)

    @property
    def cards(self):
        """Those of the hand that is being read."""
        return self.held(getattr(self.facts, "seat", 1))

    @property
    def ranks(self):
        """Where each seat has one card."""
        return sorted(self.held(seat)[0].rank for seat in self.seats)

    @property
    def kind(self):
        return high_value(self.cards).category

    @property
    def highs(self):
        return sorted((high_value(self.held(seat)) for seat in self.seats), reverse=True)

    @property
    def lows(self):
        return sorted(low_value(self.hand.showdown_cards(seat)) for seat in self.seats)

    @property
    def boards(self):
        return [self.hand.board(seat) for seat in self.seats]

    @property
    def doors(self):
        return [board[0].rank for board in self.boards]

    @property
    def actor(self):
        return self.hand.player(self.hand.to_act)

    @property
    def award(self):
        """That of the hand's only pot."""
        (award,) = self.situation.awards
        return award

    @property
    def winners(self):
        """How many win each share of the only pot."""
        return [len(share.winners) for share in self.award.shares]

    @property
    def odd_chips(self):
        return sum(len(share.odd_chips) for share in self.award.shares)

    @property
    def halves_evenly(self):
        return self.award.pot.amount % 2 == 0

    @property
    def rake_is_capped(self):
        pot = self.hand.table.stakes.worth(sum(player.put_in for player in self.hand.players))
        return self.facts.schedule.rake(pot) == self.facts.schedule.cap

    @property
    def uncalled(self):
        return sum(self.situation.put_in.values()) - sum(player.put_in for player in self.hand.players)

    def ruling_has(self, words):
        return words in self.question.skill.explain(self.situation, translator("en")).ruling


def groups(cards):
    return sorted(Counter(card.rank for card in cards).values(), reverse=True)


def is_paired(cards):
    return groups(cards)[0] > 1


def holds(cards, *ranks):
    return {*ranks} <= {card.rank for card in cards}


def has_straight(cards):
    return any(holds(cards, *range(low, low + 5)) for low in range(2, 11)) or holds(cards, 14, 2, 3, 4, 5)


def is_a_draw(board):
    ranks = sorted(card.rank for card in board)
    return len({card.suit for card in board}) == 1 or all(high - low == 1 for low, high in pairwise(ranks))


def is_kind(kind):
    return lambda deal: deal.kind is kind


def kicker_decides(deal):
    best, second = deal.highs[:2]
    pairs = {Category.PAIR: 1, Category.TWO_PAIR: 2}.get(best.category)
    return pairs and best != second and (best.category, best.ranks[:pairs]) == (second.category, second.ranks[:pairs])


def boards_tie(deal):
    return len(best_board(deal.hand).tied) > 1


def boards_begin_alike(deal):
    def first(seat):
        board = deal.hand.board(seat)
        return max((sum(one.rank == card.rank for one in board), card.rank) for card in board)

    return not boards_tie(deal) and [*map(first, deal.seats)].count(first(deal.key)) > 1


def new_pair_is_behind(deal):
    others = [deal.hand.board(seat) for seat in deal.seats if seat not in best_board(deal.hand).tied]
    return any(is_paired(board) and holds(board[:-1], board[-1].rank) for board in others)


def river_is(way):
    return lambda deal: last_card(deal.hand).river == way and len(deal.hand.players) == 8


def shows_an_open_pair(deal):
    return deal.hand.street == 4 and any(map(is_paired, deal.boards))


def is_capped(deal):
    return deal.round.full_wagers == deal.hand.table.rules.raises + 1 and not deal.key.raise_to


def is_incident(incident):
    return lambda deal: deal.facts.incident == incident


def is_out_of_turn(deal):
    return len(deal.seats) > 2 and (getattr(deal.facts, "skipped", 0) or deal.facts.seat != deal.hand.to_act)


# Some words of a step, and what must be so of its deal and of those that come `then`.
CLAIMS = {
    "Every card has a rank": lambda deal: deal.ranks[-1] > deal.ranks[-2],
    "the suit decides": lambda deal: deal.ranks[0] == deal.ranks[1],
    "It is called high card": is_kind(Category.HIGH_CARD),
    "make a pair": is_kind(Category.PAIR),
    "make two pair": is_kind(Category.TWO_PAIR),
    "are three of a kind": is_kind(Category.TRIPS),
    "Between two hands of one kind": lambda deal: deal.highs[0].category is deal.highs[1].category,
    "make a straight": is_kind(Category.STRAIGHT),
    "make a flush": is_kind(Category.FLUSH),
    "is a full house": is_kind(Category.FULL_HOUSE),
    "are four of a kind": is_kind(Category.QUADS),
    "all in one suit is a straight flush": is_kind(Category.STRAIGHT_FLUSH),
    "The whole ladder": lambda deal: len({value.category for value in deal.highs}) == len(deal.seats),
    "ends up with seven cards": lambda deal: len(deal.cards) == 7,
    "The best hand wins the pot": lambda deal: deal.winners == [1],
    "have the same pairs": kicker_decides,
    "both players win": lambda deal: deal.winners == [2],
    "can hide a flush": lambda deal: deal.kind is Category.FLUSH and is_paired(deal.cards),
    "three pairs": lambda deal: groups(deal.cards)[:3] == [2, 2, 2] and deal.kind is Category.TWO_PAIR,
    "Three of a kind twice": lambda deal: groups(deal.cards)[:2] == [3, 3],
    "a straight to the five": lambda deal: deal.kind is Category.STRAIGHT and high_value(deal.cards).ranks[0] == 5,
    "never sits in the middle": lambda deal: holds(deal.cards, 13, 14, 2) and not has_straight(deal.cards),
    "can hold a straight and a flush": lambda deal: deal.kind is Category.FLUSH and has_straight(deal.cards),
    # Seven-card stud
    "falls to the lowest upcard": lambda deal: sorted(deal.doors)[1] > deal.hand.board(deal.key)[0].rank,
    "An ace is the highest upcard": lambda deal: 14 in deal.doors,
    "the lowest upcards have one rank": lambda deal: deal.doors.count(min(deal.doors)) > 1,
    "It is used on third and fourth street": lambda deal: (
        deal.hand.street == 4 and deal.key.raise_to == (deal.stakes.small_bet,)
    ),
    "The big bet, here": lambda deal: deal.hand.street > 4 and deal.key.raise_to == (deal.stakes.big_bet,),
    "A raise adds one more bet": lambda deal: deal.key.call and deal.key.raise_to == (2 * deal.key.call,),
    "already has chips in front": lambda deal: deal.actor.bet and deal.key.call and deal.hand.street > 3,
    "The bring-in, here": lambda deal: (
        (deal.key.call, *deal.key.raise_to) == (deal.stakes.bring_in, deal.stakes.small_bet)
    ),
    "open for the whole small bet": lambda deal: (
        deal.hand.player(deal.hand.bring_in).bet == deal.round.price == deal.stakes.small_bet
    ),
    "any amount from the minimum": lambda deal: deal.key.raise_to == (deal.stakes.min_bet, deal.stakes.max_bet),
    "at least as much as the last bet or raise": lambda deal: (
        deal.key.raise_to[0] == 2 * deal.key.call > 2 * deal.stakes.min_bet
    ),
    "limits what one raise adds": lambda deal: deal.key.raise_to[-1] > deal.stakes.max_bet,
    "need not double the bet": lambda deal: deal.round.full_wagers > 1 and deal.key.raise_to[0] < 2 * deal.round.price,
    "starts at the minimum again": lambda deal: deal.hand.street > 3 and deal.key.raise_to[0] == deal.stakes.min_bet,
    "on the end” means": lambda deal: deal.key.raise_to[-1] - deal.round.price == deal.stakes.max_on_the_end,
    "its player may open for anything": lambda deal: deal.hand.player(deal.hand.bring_in).bet > deal.stakes.min_bet,
    "Raising stops at the cap": lambda deal: is_capped(deal) and len(deal.seats) > 2,
    "Count with care in the first round": lambda deal: deal.hand.street == 3 and deal.key.raise_to,
    "only two players left": lambda deal: len(deal.seats) == 2,
    "The cap is lifted": lambda deal: deal.round.full_wagers > deal.hand.table.rules.raises,
    "lift the cap, but not yours": is_capped,
    "heads-up now is not always enough": lambda deal: is_capped(deal) and len(deal.seats) == 2,
    "not just the card that you last dealt": lambda deal: (
        deal.hand.board(deal.key)[-1] < max(board[-1] for board in deal.boards) and not boards_tie(deal)
    ),
    "Any pair beats single cards, even an ace": lambda deal: (
        is_paired(deal.hand.board(deal.key)) and any(holds(one, 14) and not is_paired(one) for one in deal.boards)
    ),
    "two boards begin alike": boards_begin_alike,
    "Cards in a row, or of one suit": lambda deal: any(
        is_a_draw(deal.hand.board(seat)) for seat in deal.seats if seat != deal.key
    ),
    "just the same ranks": boards_tie,
    "tied boards": boards_tie,
    "is an open pair": shows_an_open_pair,
    "It allows the double bet": lambda deal: deal.key is True,
    "It must be a real pair": lambda deal: not shows_an_open_pair(deal),
    "need no pair of their own": lambda deal: deal.key is True and not is_paired(deal.hand.board(deal.actor.seat)),
    "the others keep to the small bet": lambda deal: shows_an_open_pair(deal) and deal.key is False,
    "a small bet can be raised by the big one": lambda deal: deal.key is True and deal.round.price == 10,
    "two totals to give": lambda deal: len(deal.key.raise_to) == 2,
    "no going back": lambda deal: deal.hand.street == 4 and deal.key.raise_to == (deal.round.price + 20,),
    "has no double bet": lambda deal: shows_an_open_pair(deal) and deal.key is False,
    "You will see a second box": lambda deal: (
        deal.question.skill.kind.controls(deal.situation, translator("en")).doubled and len(deal.key.raise_to) == 1
    ),
    "A full table can use up the deck": river_is("normal"),
    "count the three burns back in": river_is("reshuffle"),
    "turn one card face up": river_is("common"),
    "you work the stub out": lambda deal: deal.facts.stub is None and len(deal.seats) == 8,
    "the folded players’ cards too": lambda deal: deal.facts.stub is None and len(deal.seats) < 8,
    "in deciding who starts": lambda deal: deal.hand.common,
    "when deciding who starts": lambda deal: deal.hand.common,
    "read the common card": lambda deal: deal.hand.common,
    "push that player the whole pot": lambda deal: deal.winners == [1],
    "Tap both winners": lambda deal: deal.winners == [2] and not deal.odd_chips,
    "One left over is the odd chip": lambda deal: deal.odd_chips == 1,
    # Razz and high-low
    "five lowest different ranks": lambda deal: len(groups(deal.cards)) >= 5,
    "name it by its top card": lambda deal: len(groups(deal.cards)) >= 5,
    "A pair spoils a low": lambda deal: is_paired(deal.cards) and len(groups(deal.cards)) >= 5,
    "At the first difference": lambda deal: deal.winners == [1] and deal.lows[0].ranks[0] == deal.lows[1].ranks[0],
    "must play a pair": lambda deal: Category.PAIR in [value.category for value in deal.lows[:2]],
    "that is the highest upcard": lambda deal: deal.ruling_has("highest upcard"),
    "the lowest upcard brings in at razz too": lambda deal: deal.ruling_has("lowest upcard"),
    "now that is the lowest": lambda deal: not boards_tie(deal) and not is_paired(deal.hand.board(deal.key)),
    "A pair is bad now": lambda deal: any(map(is_paired, deal.boards)),
    "the lowest hand takes the whole pot": lambda deal: deal.winners == [1],
    "Equal lows share the pot": lambda deal: deal.winners == [2] and deal.odd_chips == 1,
    "Read each hand twice": lambda deal: qualifies(low_value(deal.cards), 8),
    "there is no low at all": lambda deal: not qualifies(low_value(deal.cards), 8),
    "ace high, and the highest board acts first": lambda deal: (
        not boards_tie(deal) and deal.ruling_has("highest board")
    ),
    "push one half to each": lambda deal: deal.winners == [1, 1] and deal.halves_evenly,
    "The best high takes all of it": lambda deal: deal.winners == [1] and not deal.award.low,
    "One player can win both halves": lambda deal: deal.winners == [1] and deal.award.low,
    "does not halve evenly": lambda deal: deal.winners == [1, 1] and not deal.halves_evenly,
    "a quarter each": lambda deal: sorted(deal.winners) == [1, 2] and deal.award.pot.amount % 4 == 0,
    "A half can leave an odd chip": lambda deal: sorted(deal.winners) == [1, 2] and deal.odd_chips == 1,
    # All-ins
    "If they have the bring-in card": lambda deal: bring_in(deal.hand).holder in deal.all_in,
    "the best board is all-in": lambda deal: best_board(deal.hand).tied[0] in deal.all_in and not boards_tie(deal),
    "If theirs is the best board": lambda deal: best_board(deal.hand).tied[0] in deal.all_in and not boards_tie(deal),
    "the next raise still goes from": lambda deal: (
        1 < deal.round.price / deal.stakes.big_bet < 1.5 and deal.key.raise_to == (2 * deal.stakes.big_bet,)
    ),
    "a small all-in opens a round": lambda deal: deal.all_in and deal.key.raise_to == (deal.round.unit,),
    "A raise then builds on it": lambda deal: (
        deal.all_in and deal.key.raise_to == (deal.round.price + deal.stakes.big_bet,)
    ),
    "After acting, a player may raise only": lambda deal: deal.all_in and deal.actor.move and not deal.key.raise_to,
    "The rest is a side pot": lambda deal: len(deal.all_in) == 1 and len(pots(deal.hand)) == 2 and not deal.uncalled,
    "but their chips stay": lambda deal: any(one.folded_on and one.bet for one in deal.situation.in_front.players),
    "the extra is uncalled": lambda deal: deal.uncalled,
    "two all-ins of different sizes": lambda deal: len(deal.all_in) == 2 and len(pots(deal.hand)) == 3,
    "pay the side pot first": lambda deal: (
        len(deal.situation.awards) == 2 and [*deal.situation.awards[0].high] == deal.all_in
    ),
    "only the all-in player has a low": lambda deal: (
        [[*award.low] for award in deal.situation.awards] == [deal.all_in, []]
    ),
    # Mistakes
    "jumps ahead": is_out_of_turn,
    "puts in another amount": lambda deal: deal.facts.amount not in betting.wager_totals(deal.hand, deal.actor),
    "Work out the least and the most": lambda deal: (
        deal.facts.amount not in betting.wager_totals(deal.hand, deal.actor)
    ),
    "Do not stop a good bet": lambda deal: deal.facts.amount in betting.wager_totals(deal.hand, deal.actor),
    "A card shown by mistake": is_incident("hole-card-up"),
    "A dead hand is out": lambda deal: deal.ruling_has("dead"),
    "Upcards dealt too soon": is_incident("dealt-too-soon"),
    "picking it up": is_incident("upcards-picked-up"),
    "The river should go face down": is_incident("river-up-later"),
    "even with no bet to face": lambda deal: not deal.round.price and deal.ruling_has("binding"),
    # Chips, words and routine
    "halve the tied half again": lambda deal: sorted(deal.winners) == [1, 2],
    "no figure stands beside the chips": lambda deal: deal.facts.counted,
    "one large chip that opens a later street": lambda deal: (
        len(deal.facts.chips) == 1 and deal.key.to - deal.round.price in deal.stakes.max_bets
    ),
    "one chip put out with no word": lambda deal: (
        len(deal.facts.chips) == 1 and not deal.facts.said and deal.key.action == "call" and deal.key.change > 0
    ),
    "With several chips": lambda deal: (
        len(deal.facts.chips) > 1
        and (deal.key.action == "raise") == (2 * (sum(deal.facts.chips) - deal.round.price) >= deal.round.unit)
    ),
    "going back for more": lambda deal: deal.facts.added and deal.key.action == "call",
    "said before any chip moves": lambda deal: deal.facts.said == deal.key.action,
    "too small is still a bet": lambda deal: deal.key.action == "bet" and deal.key.change < 0,
    "so that is a raise": lambda deal: deal.key.action == "raise" and sum(deal.facts.chips[1:]) < deal.round.price,
    "If taking one chip away": lambda deal: deal.key.action == "call" and sum(deal.facts.chips[1:]) < deal.round.price,
    "use the wrong word": lambda deal: deal.facts.said not in ("", deal.key.action),
    "go back to the skipped players": lambda deal: is_out_of_turn(deal) and deal.key.action in ("bet", "raise"),
    "every option is open": lambda deal: is_out_of_turn(deal) and deal.key.action == "choose",
    "cut onto the blank cut card": lambda deal: deal.facts.topic == "new-hand",
    "Only when everyone has acted": lambda deal: deal.hand.to_act,
    "gets no second turn": lambda deal: not deal.hand.to_act and deal.hand.street == 3 and not deal.round.last_wagerer,
    "Only then push the pot": lambda deal: len(deal.situation.awards) == 1,
    "With a side pot, do all three": lambda deal: len(deal.situation.awards) == 2 and len(deal.all_in) == 1,
    "count the stub": lambda deal: deal.hand.street == 6 and not deal.hand.to_act,
    "how much is in the pot": lambda deal: deal.ruling_has("does not count the pot"),
    "leaving the bets in front": lambda deal: deal.hand.to_act and deal.round.price,
    "naming the bring-in card": lambda deal: deal.facts.topic == "bring-in-card",
    "even behind a better board": new_pair_is_behind,
    "a possible straight or flush": lambda deal: deal.ruling_has("possible straight or flush"),
    "Announce every raise": lambda deal: any(player.move == "raise" for player in deal.hand.players),
    "the rake stops at its maximum": lambda deal: deal.rake_is_capped,
    "In a smaller pot": lambda deal: not deal.rake_is_capped,
    "Give uncalled chips back first": lambda deal: deal.uncalled,
    # Other tables
    "however bad it is": lambda deal: not qualifies(deal.lows[0], 8),
    "It starts low": lambda deal: deal.ruling_has("highest upcard"),
    "starts on second street": lambda deal: deal.hand.street == 2 and deal.ruling_has("lowest upcard"),
    "the big bet starts on fourth": lambda deal: deal.hand.street == 4 and deal.round.unit == deal.stakes.big_bet,
    "lets anyone bet big": lambda deal: shows_an_open_pair(deal) and deal.key is True,
    "The cap, the last card and the odd chip vary": is_capped,
}

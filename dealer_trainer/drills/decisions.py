"""Where a whole hand stops to ask the dealer something, and how often."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from ..cardroom.room import Room
from ..engine.hand import Hand
from ..engine.opening import door_cards
from ..engine.showdown import finished
from .facts import Facts
from .question import ask
from .situation import Situation
from .skills import SKILLS, TRAPS
from .skills.irregularity import wager_situation
from .skills.procedure import TOPICS
from .skills.read_wager import as_the_player_does_it

# Of the wagers in a hand, about how many the dealer is asked to check; and of all actions, how many have to be read.
CHECKED_WAGERS = 0.25
UNCLEAR_ACTIONS = 0.15
MOST_IN_A_HAND = {"wager": 3, "read-wager": 2, "procedure": 2}
# How likely each point of procedure is to be asked, at a moment when it can be.
PROCEDURE = {"new-street": 0.3, "between-streets": 0.08, "before-last-card": 0.5, "showdown-order": 0.3}

Point = tuple[str, Situation]


def decision_points(moments: Sequence[Hand], room: Room, rng: Random) -> Iterator[Point]:
    dealer = _Dealer(room, rng)
    for hand, after in zip(moments, [*moments[1:], None], strict=True):
        yield from dealer.between_actions(hand)
        # With an upcard unknown, the table does not show whose turn it is.
        if after and hand.to_act and (not hand.round_opening or len(door_cards(hand)) == len(hand.players)):
            yield from dealer.on_action(hand, after)


class _Dealer:
    """Keeps count of what one hand has asked so far."""

    def __init__(self, room: Room, rng: Random) -> None:
        self.room, self.rng = room, rng
        self.asked: Counter[str] = Counter()
        self.last_starter: int | None = None

    def between_actions(self, hand: Hand) -> Iterator[Point]:
        routine = self._procedure(hand)
        yield from self._ask(hand, "bring-in")
        # Announcing the street names who starts.
        if not (routine and routine[1].facts.topic == "new-street") and self._is_worth_asking_who_starts(hand):
            yield from self._ask(hand, "first-to-act")
        if hand.round_opening and hand.street > hand.table.game.first_street:
            self.last_starter = hand.to_act
        yield from self._ask(hand, "side-pots")
        raked = self.room.rake and not SKILLS["rake"].refusal(self.room.money.dealing(hand.table))
        if raked and not self.asked["rake"] and finished(hand):
            self.asked["rake"] += 1
            yield "rake", Situation(hand, Facts(schedule=self.room.rake))
        yield from filter(None, [routine])
        if not self.asked["double-bet"] and (hand.round.open_pairs or (hand.round_opening and self.rng.random() < 0.2)):
            yield from self._ask(hand, "double-bet")
        for skill_id in ("shared-river", "read-hand", "split-pot"):
            yield from () if self.asked[skill_id] else self._ask(hand, skill_id)

    def on_action(self, hand: Hand, after: Hand) -> Iterator[Point]:
        action, rng = after.actions[-1], self.rng
        unclear = self._may_ask("read-wager", UNCLEAR_ACTIONS) and as_the_player_does_it(
            hand, action, self.room.chips, rng
        )
        if unclear:
            self.asked["read-wager"] += 1
            yield "read-wager", unclear
        elif action.verb == "wager" and self._may_ask("wager", CHECKED_WAGERS if self.asked["wager"] else 1):
            self.asked["wager"] += 1
            if (fault := rng.choice(("turn", "size", None, None, "ask"))) == "ask":
                yield from self._ask(hand, "next-bet")
            elif wager := wager_situation(hand, rng, fault, action.amount):
                yield "irregularity", wager

    def _ask(self, hand: Hand, skill_id: str) -> Iterator[Point]:
        if found := SKILLS[skill_id].situations(hand):
            self.asked[skill_id] += 1
            yield skill_id, self.rng.choice(found) if skill_id == "read-hand" else found[0]

    def _may_ask(self, name: str, chance: float) -> bool:
        return self.asked[name] < MOST_IN_A_HAND[name] and self.rng.random() < chance

    def _procedure(self, hand: Hand) -> Point | None:
        for topic, chance in PROCEDURE.items():
            # The first later street is always asked as who starts.
            due = not self.asked[topic] and (topic != "new-street" or self.asked["first-to-act"])
            if due and self._may_ask("procedure", chance) and (situation := TOPICS[topic].situation(hand, self.rng)):
                self.asked.update(("procedure", topic))
                return "procedure", situation
        return None

    def _is_worth_asking_who_starts(self, hand: Hand) -> bool:
        """Not when the same seat plainly starts again."""
        skill = SKILLS["first-to-act"]
        return hand.to_act != self.last_starter or any(
            not TRAPS[trap].basic for situation in skill.situations(hand) for trap in ask(skill, situation, 1).traps
        )

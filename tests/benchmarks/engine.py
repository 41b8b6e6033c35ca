"""The same complete eight-player hands, played to the showdown by our engine and by pokerkit.

python -m tests.benchmarks.engine [HANDS]

Both get actions already parsed, check each one, and award the pots. The best of three passes is taken.
Then `dealer-trainer replay --json`, and a script for pokerkit, each read ten times as many from a PHH file.
That is timed by the wall clock, start-up included.
"""

import json
import subprocess
import sys
import warnings
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time
from timeit import repeat

from pokerkit import Automation, FixedLimitRazz, FixedLimitSevenCardStud, Mode
from pokerkit import Card as TheirCard
from pokerkit import FixedLimitSevenCardStudHighLowSplitEightOrBetter as FixedLimitStud8

from dealer_trainer.engine.games import GAMES
from dealer_trainer.engine.play import play
from dealer_trainer.engine.rulebooks import RULEBOOKS
from dealer_trainer.engine.showdown import final_stacks, readable
from dealer_trainer.engine.structures import Stakes
from dealer_trainer.engine.table import Table
from dealer_trainer.formats.cards import write_cards
from dealer_trainer.formats.phh import write_hand
from dealer_trainer.web.table.hand_files import with_shows
from tests.random_hands import played_out

THEIR_GAMES = {"stud": FixedLimitSevenCardStud, "razz": FixedLimitRazz, "stud8": FixedLimitStud8}
AUTOMATED = tuple(set(Automation) - {Automation.HOLE_DEALING, Automation.CARD_BURNING})
# The rules that pokerkit plays by, and stakes that leave no odd chip.
RULES, STAKES = RULEBOOKS["tda"].amended("", {"tied_boards": "seat", "raises": 3}), Stakes(24, 48, 120, 240)


def complete_hands(count):
    rng, hands = Random(1), []
    while len(hands) < count:
        table = Table(GAMES[list(THEIR_GAMES)[len(hands) % 3]], RULES, STAKES, (100_000,) * 8)
        if readable(hand := played_out(table, rng, folds=0.4)) and hand.river == "normal":
            hands.append(hand)
    return hands


def ours(hand, _):
    return final_stacks(play(hand.table, hand.actions))


def theirs(hand, cards):
    state = THEIR_GAMES[hand.table.game.id].create_state(
        AUTOMATED, True, 24, 48, 120, 240, hand.table.stacks, 8, mode=Mode.CASH_GAME
    )
    for action, dealt in zip(hand.actions, cards, strict=True):
        if action.verb == "deal":
            if state.card_burning_status:
                state.burn_card("??")
            state.deal_hole(dealt, action.seat - 1)
        elif action.verb == "wager":
            state.complete_bet_or_raise_to(action.amount)
        else:
            {"post": state.post_bring_in, "call": state.check_or_call, "fold": state.fold}[action.verb]()
    return tuple(state.stacks)


THEIR_COMMAND = """import json, sys, pokerkit
for history in pokerkit.HandHistory.load_all(open(sys.argv[1], "rb")):
    print(json.dumps({"stacks": list(history)[-1].stacks}))"""


def command_seconds(hands):
    with TemporaryDirectory() as folder:
        file = Path(folder, "hands.phhs")
        file.write_text(
            "".join(f"[{number}]\n{write_hand(with_shows(hand))}\n" for number, hand in enumerate(hands, 1))
        )
        for arguments in (("-m", "dealer_trainer", "replay", "--json"), ("-W", "ignore", "-c", THEIR_COMMAND)):
            run = partial(subprocess.run, [sys.executable, *arguments, file], check=True, capture_output=True)
            reported = [tuple(json.loads(line)["stacks"]) for line in run().stdout.splitlines()]
            assert reported == [final_stacks(hand) for hand in hands]
            yield min(repeat(run, number=1, repeat=3))


def main(count=150):
    warnings.simplefilter("ignore")
    hands = [
        (hand, [tuple(TheirCard.parse(write_cards(one.cards))) for one in hand.actions])
        for hand in complete_hands(count)
    ]
    best, stacks = {}, {}
    for engine in (ours, theirs) * 3:
        began = process_time()
        stacks[engine] = [engine(*hand) for hand in hands]
        best[engine] = min(best.get(engine, 1e9), 1000 * (process_time() - began) / count)
    assert stacks[ours] == stacks[theirs]
    print(f"{count} hands: {best[ours]:.2f} ms each against pokerkit's {best[theirs]:.2f} ms")
    print(f"{best[theirs] / best[ours]:.1f} times as fast")
    command, script = command_seconds([hand for hand, _ in hands] * 10)
    print(f"From a file: {command:.1f} s against {script:.1f} s, {script / command:.1f} times as fast")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

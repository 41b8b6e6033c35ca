"""The long fuzzing run, and the readers' time and memory on large inputs. Needs a Unix, for its alarm.

python -m tests.benchmarks.fuzz [COUNT]
"""

import json
import signal
import sys
import tempfile
import tracemalloc
from contextlib import suppress
from pathlib import Path
from random import Random
from time import process_time

from dealer_trainer.engine.errors import CodedError
from dealer_trainer.errors import Refusal
from dealer_trainer.formats.cards import read_cards
from dealer_trainer.formats.room_files import read_room
from dealer_trainer.formats.roster import MOST_TEXT, read_roster
from dealer_trainer.formats.text import MOST_BYTES
from dealer_trainer.school.accounts import passwords
from dealer_trainer.school.database import open_database
from dealer_trainer.school.sets.set_files import read_set
from dealer_trainer.school.storage.texts import checked_name
from dealer_trainer.web.app import build_app
from dealer_trainer.web.settings import Settings
from tests.formats.test_roster import SHEET, workbook, zipped
from tests.fuzzing.readers import Samples, reader_targets, use_hands
from tests.fuzzing.run import fuzz
from tests.fuzzing.web import Web
from tests.school_builders import QUICK_HASHER

# Of every hundred inputs.
SHARES = {
    "phh": 22,
    "cards": 8,
    "rulebook": 15,
    "set file": 16,
    "course file": 4,
    "roster": 10,
    "pasted roster": 8,
    "question file": 8,
    "workbook": 6,
}
SHARES["web"] = 100 - sum(SHARES.values())
HANG_SECONDS = 20


def hang(*_):
    raise AssertionError("hang")


def fuzz_all(count, samples, folder):
    passwords.HASHER = QUICK_HASHER
    app = build_app(Settings(), open_database(folder))
    app.config.update(TESTING=True, RANDOM=Random(1))
    with app.extensions["sessions"]() as db:
        web = Web(app, db, samples)
    faults = 0
    print(f"{'target':14} {'inputs':>7} {'accepted':>8} {'faults':>6}  slowest")
    for name, target in (reader_targets(samples) | {"web": (web.request, web.use)}).items():
        share = count * SHARES[name] // 100
        outcome = fuzz(*target, share, lambda: signal.alarm(HANG_SECONDS))
        signal.alarm(0)
        seconds, number = outcome.slowest
        print(f"{name:14} {share:7} {outcome.accepted:8} {len(outcome.faults):6}  {seconds:.3f} s (input {number})")
        for kind, example in outcome.faults.items():
            print(f"    {kind}, {example}")
        faults += len(outcome.faults)
    return faults


def seconds_for(read, data):
    began = process_time()
    with suppress(CodedError, Refusal):
        read(data)
    return process_time() - began


def measure_sizes(samples):
    def hands(count):
        return "".join(f"[{number}]\n{samples.hands[0]}" for number in range(count)).encode()

    def questions(count):
        document = json.loads(samples.sets[0])
        return json.dumps(document | {"items": document["items"] * count}).encode()

    print(f"\n{'below the limit':26} {'1x':>8} {'4x':>8}")
    for name, read, make in (
        ("phh, 25 hands", use_hands, lambda times: hands(25 * times)),
        ("cards, 20,000", read_cards, lambda times: "Ah " * 20_000 * times),
        ("rulebook, 1,500 lines", read_room, lambda times: b"".join(b"a%d=1\n" % n for n in range(1500 * times))),
        ("rulebook, 15 kB of hex", read_room, lambda times: b"base = 0x" + b"f" * 15_000 * times),
        ("name, 100,000 accents", checked_name, lambda times: "\u0301\u0316" * 50_000 * times),
        ("set file, 200 questions", read_set, lambda times: questions(200 * times)),
        ("roster, 250 names", read_roster, lambda times: b"Roy;Tom;1\n" * 250 * times),
        ("roster, 50 kB of quotes", read_roster, lambda times: b'"a, ' * 12_500 * times),
        ("workbook, 250 names", read_roster, lambda times: workbook([["Roy", "Tom", 1]] * 250 * times)),
    ):
        print(f"{name:26} {seconds_for(read, make(1)):6.3f} s {seconds_for(read, make(4)):6.3f} s")
    print(f"\n{'past the limit':26} {'time':>8} {'memory':>9}")
    for name, read, data in (
        ("phh, over 20 MB", use_hands, b" " * (MOST_BYTES + 1)),
        ("phh, a key of 500,000 dots", use_hands, b"a." * 500_000 + b"a = 1"),
        ("rulebook, over 20 MB", read_room, b" " * (MOST_BYTES + 1)),
        ("set file, 1,001 questions", read_set, questions(1001)),
        ("roster, over 1 MB", read_roster, b"a" * (MOST_TEXT + 1)),
        ("workbook, 100 MB unpacked", read_roster, zipped(samples.parts | {SHEET: b" " * 100_000_000})),
    ):
        seconds = seconds_for(read, data)
        tracemalloc.start()
        seconds_for(read, data)
        print(f"{name:26} {seconds:6.3f} s {tracemalloc.get_traced_memory()[1] / 1e6:6.1f} MB")
        tracemalloc.stop()


def main(count=100_000):
    signal.signal(signal.SIGALRM, hang)
    samples = Samples(each=6)
    with tempfile.TemporaryDirectory() as folder:
        faults = fuzz_all(count, samples, Path(folder))
    measure_sizes(samples)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))

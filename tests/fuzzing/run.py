"""Feeding one target, and keeping the first input of each kind of fault."""

import traceback
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from time import process_time

from dealer_trainer.engine.errors import CodedError
from dealer_trainer.errors import Refusal
from tests.fuzzing.readers import explain


@dataclass
class Outcome:
    accepted: int = 0
    faults: dict[str, str] = field(default_factory=dict)
    # Seconds of processor time, and the input's number.
    slowest: tuple[float, int] = (0, 0)


def fuzz(make, use, count, before_each=lambda: None):
    """Input number n is `make(Random(n))`, so a fault can be had again by itself."""
    outcome = Outcome()
    for number in range(count):
        given = make(Random(number))
        before_each()
        began = process_time()
        try:
            try:
                outcome.accepted += use(given) is not False
            except (CodedError, Refusal) as refusal:
                explain(refusal)
        except Exception as error:
            frames = traceback.extract_tb((error.__cause__ or error).__traceback__)
            last = next((frame for frame in reversed(frames) if "dealer_trainer" in frame.filename), frames[-1])
            kind = f"{type(error).__name__} at {Path(last.filename).name}:{last.lineno}"
            outcome.faults.setdefault(kind, f"input {number}: {error!r:.200} from {given!r:.200}")
        outcome.slowest = max(outcome.slowest, (process_time() - began, number))
    return outcome

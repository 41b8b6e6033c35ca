"""The JSON that releases have stored in columns reads as typed values, which are written back in the same shape."""

import json
from datetime import UTC, datetime

import pytest

from dealer_trainer.drills.skill import TargetTime
from dealer_trainer.school.storage.tables import values

NOON = datetime(2026, 1, 2, 12, tzinfo=UTC)
REASON = {"skill": "winner", "trap": None, "why": "missed"}


@pytest.mark.parametrize(
    ("column", "stored", "value"),
    [
        (values.CHANGE, {"correct": False, "now": True}, values.Override(was_right=False, right=True)),
        (
            values.CHANGE,
            {"marks": 1, "out_of": 4, "answers": [{"position": 1, "given": [3], "correct": True}]},
            values.Reopening(1, 4, (values.EarlierAnswer(1, [3], True),)),
        ),
        (
            values.CHECKLIST,
            [{"name": "Pots", "look_for": "", "weight": 3, "id": "a"}],
            (values.ChecklistLine("Pots", "", 3, "a"),),
        ),
        (values.TARGET_TIMES, {"winner": [17.5, 3, 0]}, {"winner": TargetTime(17.5, 3, 0)}),
        (values.ABSENCES, [["2026-01-02T12:00:00Z"] * 2], (values.Absence(NOON, NOON),)),
    ],
)
def test_a_value_keeps_its_stored_shape(column, stored, value):
    assert column.read(stored) == value
    assert json.loads(json.dumps(column.write(value))) == stored


@pytest.mark.parametrize(("stored", "since"), [("", None), (None, None), ("2026-01-02T12:00:00+00:00", NOON)])
def test_a_reason_opens_as_each_release_stored_it(stored, since):
    assert values.PRACTICE_REASON.read(REASON | {"since": stored}).since == since

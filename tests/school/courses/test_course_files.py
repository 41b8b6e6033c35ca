import json
import re
from pathlib import Path

import pytest

from dealer_trainer.drills.words.errors import explain_error
from dealer_trainer.errors import Refusal
from dealer_trainer.i18n import translator
from dealer_trainer.school.courses.course_files import read_course

RELEASED = Path(__file__).parents[2] / "released"
SAMPLE = (RELEASED / "course-1.json").read_text("utf-8")


def outline(data):
    found = read_course(data)
    days = [(day.title, day.note, day.lessons, [one.kind for one in day.activities]) for day in found.course.days]
    return found.course.title, days, found.course.checklist, found.course.weights, len(found.sets)


def changed(day=None, **fields):
    document = json.loads(SAMPLE)
    (document if day is None else document["days"][day]).update(fields)
    return json.dumps(document).encode()


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        SAMPLE.replace("\n", "\r\n").encode(),
        f"```json\n{SAMPLE}```\n".encode(),
    ],
    ids=["bom", "utf-16", "crlf", "fenced"],
)
def test_a_file_as_people_save_it_reads_as_a_clean_one(saved):
    assert outline(saved) == outline(SAMPLE.encode())


def test_a_day_needs_only_its_title():
    written = {"format": "dealer-trainer-course", "version": 1, "title": "Bare", "days": [{"title": "One"}]}
    assert outline(json.dumps(written).encode()) == ("Bare", [("One", "", [], [])], None, None, 0)


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"{", "not valid JSON"),
        (b"[]", "not a course file"),
        ((RELEASED / "set-1.json").read_bytes(), "This is a set file"),
        (changed(version=2), "newer release"),
        (changed(days=[]), "at least one day"),
        (changed(days=[{"title": "One"}] * 61), "at most 60 days"),
        (changed(weights={"homework": 50, "exams": 50, "table_tests": 50}), "These make 150"),
        (changed(1, lessons=["juggling"]), "Day 2 cannot be read. “juggling” is not a lesson"),
        (changed(0, exam={"from": "set", "set": 2}), "Day 1 cannot be read.*set"),
        (changed(0, exam={"from": "day", "count": 5, "attempts": 0}), "Day 1 cannot be read.*attempts"),
        (changed(2, live={"from": "elsewhere"}), "Day 3 cannot be read.*from"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, said):
    with pytest.raises(Refusal) as refused:
        read_course(data)
    assert re.search(said, explain_error(refused.value, translator("en")))

"""Whatever the product accepts or writes, it can read; and a refusal names its cause in the page's own words."""

import json
import re
from decimal import Decimal
from io import BytesIO
from itertools import product

import pytest
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from dealer_trainer.drills.skills import SKILLS
from dealer_trainer.school.sets import set_files
from tests.web.actors import Teacher, accepted, saying
from tests.web.client import text

STAKES = {"ante": "1", "bring_in": "5", "stakes": "10/20", "chip": ""}


@pytest.fixture
def teacher(app):
    return Teacher(app)


@pytest.mark.parametrize(
    "stakes",
    [
        "1 5 10000000000 20000000000 1",
        "1000000000000 1 1000000000000 1000000000000 1",
        "0.0001 0.0002 499999999999.9999 999999999999.9998 0.0001",
        "0.1250 0.2500 0.5000 1 0.1250",
    ],
)
@pytest.mark.slow
def test_a_set_at_any_stakes_that_are_accepted_opens_downloads_and_uploads(teacher, stakes):
    typed = dict(zip(("ante", "bring_in", "small_bet", "big_bet", "chip"), stakes.split(), strict=True))
    others = {name: typed[name] for name in ("ante", "bring_in", "chip")}
    address = teacher.new_set(0, stakes=f"{typed['small_bet']}/{typed['big_bet']}", **others)
    teacher.do(address, skill="", game="stud8", level="2", count=len(SKILLS))
    teacher.do(f"{address}/hands", hands=1, hand_kind="all-in", game="stud")
    accepted(teacher.form(address, to="/settings").send(players="8"))
    saved = teacher.get(f"{address}/file").data
    assert {name: Decimal(str(one)) for name, one in json.loads(saved)["stakes"].items()} == {
        name: Decimal(one) for name, one in typed.items()
    }
    assert f"{len(SKILLS) + 1} questions" in text(accepted(teacher.upload("/teach/sets/upload", saved)))


@pytest.mark.slow
def test_a_set_file_may_be_larger_than_other_uploads_but_never_larger_than_can_be_uploaded(app, teacher, monkeypatch):
    address = teacher.new_set()
    padded = teacher.get(f"{address}/file").data + b" " * 30_000_000
    for user, to, status in (
        (teacher, "/teach/sets/upload", 303),
        (teacher, "/desk/hands", 413),
        (teacher.trainee(), "/teach/sets/upload", 413),
    ):
        boundary, body = encode_multipart(
            {"csrf_token": user.token(), "file": FileStorage(BytesIO(padded), "set.json")}
        )
        # As bytes, because the test client would spool a form to a file and leave that open.
        assert user.client.post(to, data=body, content_type=f"multipart/form-data; {boundary=!s}").status_code == status
    monkeypatch.setattr(set_files, "MOST_SET_FILE_BYTES", 1000)
    assert "Split the set" in text(teacher.get(f"{address}/file"))


@pytest.mark.slow
def test_the_fullest_set_fits_in_a_file(teacher):
    address = teacher.new_set(0, players="8")
    teacher.do(f"{address}/hands", hands=30, hand_kind="all-in", game=["stud", "stud8"])
    teacher.get(f"{address}/paper?versions=3")
    assert len(teacher.get(f"{address}/file").data) / 30 * set_files.MOST_ENTRIES < set_files.MOST_SET_FILE_BYTES


def test_a_mistyped_stake_is_named_at_its_field_by_its_label(teacher):
    form = teacher.form("/teach/sets/new")
    for field, typed in product(
        ("ante", "bring_in", "chip"), ["10/20", "$10 - $20", "ten", "1e3", "9" * 14, "0.00001"]
    ):
        page = form.send(title="Quiz", **STAKES | {field: typed})
        said = re.search(rf'id="{field}-error"[^>]*>([^<]+)', page.text)[1]
        assert typed in said and "_" not in said
        assert ("two amounts" in said) == ("20" in typed)


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"stakes": "10/"}, "cannot be read as stakes"),
        ({"stakes": ""}, "Give this table’s stakes"),
        ({"stakes": "1-5", "bring_in": "", "rules": "tda"}, "Spread limit is for cash games"),
        ({"chip": "0"}, "Smallest chip: give an amount above 0."),
        ({"ante": "0", "chip": "2"}, "5 in Bring-in is not a whole number of chips of 2."),
    ],
)
@pytest.mark.both_databases
def test_stakes_that_do_not_fit_together_are_named_by_their_labels(teacher, changes, said):
    assert saying(teacher.form("/teach/sets/new").send(title="Quiz", **STAKES | changes), said)


def test_an_emptied_public_set_can_be_closed(teacher):
    link = teacher.open_by_link(address := teacher.new_set(1))
    teacher.do(teacher.entries(address)[0], change="remove")
    teacher.form(address, "Close the link").send()
    assert teacher.get(link).status_code == 404


def test_a_rulebook_and_a_set_are_read_from_inside_a_markdown_fence(teacher):
    book = b'Ours:\r\n```toml\r\nbase = "tda"\r\nname = "The Anchor"\r\nraises = 2\r\n```\r\n'
    assert "The Anchor" in accepted(teacher.upload("/teach/rulebooks/upload", book)).text
    saved = b"```json\n" + teacher.get(f"{teacher.new_set()}/file").data + b"\n```"
    assert "3 questions" in text(teacher.upload("/teach/sets/upload", saved))

"""Two tabs on one list: an edit goes to the row that it was made on, wherever that row now is."""

import pytest

from dealer_trainer.formats.room_files import read_room
from tests.web.actors import Teacher, User, accepted
from tests.web.client import text

STAKES = ("ante", "bring_in", "small_bet", "big_bet")
SUGGESTED = ["Shuffle", "Pitch", "Dealer’s calls", "Control of the betting", "Pots", "Showdown", "Manner"]


@pytest.fixture
def teacher(app):
    return Teacher(app)


def checklist(teacher):
    return teacher.form(f"{teacher.classroom}/checklist")


def weights(teacher):
    form = checklist(teacher)
    places = [name[5:] for name in form.fields if name.startswith("name-") and form[name]]
    return {form[f"name-{place}"]: int(form[f"weight-{place}"]) for place in places}


def stake(row, amounts):
    ante, bring_in, sign = amounts.split("/", 2)
    parts = {"stakes": sign.strip("/"), "ante": ante, "bring_in": bring_in, "games": ["stud"] if ante else []}
    return {f"{name}-{row}": typed for name, typed in parts.items()}


def send_both(form, one, other):
    accepted(form.send(**one))
    return form.send(**other)


def room_of(user):
    return read_room(user.get("/room/file").data)


def spread(user):
    return ["/".join(str(getattr(one, name)) for name in STAKES) for one in room_of(user).stakes]


@pytest.mark.parametrize(
    ("first", "pitch"),
    [
        ({"name-1": ""}, "Pitch"),
        ({"name-1": "", "name-2": "Dealing"}, "Dealing"),
        ({"name-1": "Pitch", "name-2": "Shuffle"}, "Pitch"),
    ],
    ids=["removed above", "renamed", "swapped"],
)
def test_a_weight_goes_to_its_line(teacher, first, pitch):
    accepted(send_both(checklist(teacher), first, {"weight-2": "50"}))
    assert [name for name, weight in weights(teacher).items() if weight == 50] == [pitch]
    assert ("Shuffle" in weights(teacher)) == bool(first["name-1"])


def test_our_lines_are_the_same_lines_in_another_language(teacher):
    english = checklist(teacher)
    accepted(teacher.form(f"{teacher.classroom}/checklist?lang=fr").send(**{"name-1": ""}))
    second = checklist(teacher)["name-1"]
    accepted(english.send(**{"weight-2": "50"}))
    assert second != "Pitch" and weights(teacher)[second] == 50 and len(weights(teacher)) == 6


def test_two_added_lines_are_two_and_two_removed_are_gone(teacher):
    accepted(send_both(checklist(teacher), {"name-8": "Wash", "name-1": ""}, {"name-8": "Rake", "name-3": ""}))
    assert list(weights(teacher)) == ["Pitch", *SUGGESTED[3:], "Wash", "Rake"]


def test_an_edit_to_a_removed_line_is_shown_again_and_can_bring_it_back(teacher):
    refused = send_both(checklist(teacher), {"name-1": ""}, {"weight-1": "9", "weight-2": "50"})
    assert refused.status_code == 422 and "has been removed" in text(refused) and "Shuffle" not in weights(teacher)
    accepted(teacher.form(refused).send())
    assert (weights(teacher)["Shuffle"], weights(teacher)["Pitch"], len(weights(teacher))) == (9, 50, 7)


def test_a_line_that_no_longer_fits_or_has_no_name_is_kept_on_the_page(teacher):
    nameless = checklist(teacher).send(**{"look_for-8": "Clean hands"})
    assert "Give this line a name" in text(nameless) and teacher.form(nameless)["look_for-8"] == "Clean hands"
    accepted(teacher.post(f"{teacher.classroom}/checklist", {f"name-{place}": f"L{place}" for place in range(1, 20)}))
    refused = send_both(checklist(teacher), {"name-20": "Wash"}, {"name-20": "Rake"})
    assert "limit of 20" in text(refused) and teacher.form(refused)["name-20"] == "Rake"
    assert list(weights(teacher))[-2:] == ["L19", "Wash"]


@pytest.mark.parametrize(
    ("one", "other", "after"),
    [
        (stake(0, "///"), {"ante-1": "2"}, ["2/5/10/20"]),
        ({"bring_in-1": "3"}, {"ante-1": "2"}, ["1/2/4/8", "2/3/10/20"]),
        (stake(2, "1/2/6/12"), stake(2, "3/5/20/40"), ["1/2/4/8", "1/5/10/20", "1/2/6/12", "3/5/20/40"]),
        (stake(2, "2/5/10/20"), stake(1, "///"), ["1/2/4/8", "2/5/10/20"]),
        (stake(0, "///"), stake(0, "///"), ["1/5/10/20"]),
    ],
)
def test_stakes_are_merged_table_by_table(app, one, other, after):
    ann = User(app, "Ann")
    accepted(ann.form("/room").send(**stake(0, "1/2/4/8"), **stake(1, "1/5/10/20")))
    accepted(send_both(ann.form("/room"), one, other))
    assert spread(ann) == after


@pytest.mark.both_databases
def test_chips_and_ticks_are_merged_one_by_one(app):
    ann = User(app, "Ann")
    form = ann.form("/room")
    one = {"chip-7": "2", "colour-7": "blue", "chip-6": "", "game": ["stud", "stud8"]}
    other = {"chip-7": "20", "colour-7": "yellow", "colour-2": "pink", "game": [*form.fields["game"], "hilo"]}
    accepted(send_both(form, one, other))
    chips = dict(room_of(ann).chips)
    assert list(chips) == [1, 2, 5, 20, 25, 100, 500, 1000]
    assert [chips[value] for value in (2, 5, 20, 25)] == ["blue", "red", "yellow", "pink"]
    assert room_of(ann).games == ("stud", "stud8", "hilo")
    assert "has been removed" in text(form.send(**{"colour-6": "brown"}))

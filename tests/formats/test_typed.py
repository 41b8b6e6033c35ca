from typing import Annotated, Literal

import pytest
from msgspec import Meta, field

from dealer_trainer.drills.words.errors import explain_error
from dealer_trainer.errors import Refusal
from dealer_trainer.formats.typed import Strict, typed
from dealer_trainer.i18n import translator


class Seat(Strict):
    number: Annotated[int, Meta(ge=1, le=8)]
    action: Literal["call", "fold"] | None = field(default=None, name="does")


class Table(Strict):
    seats: tuple[Seat, ...] = ()
    by_name: dict[str, Seat] | None = None
    pair: tuple[int, str] = (0, "")


def test_plain_data_becomes_its_type():
    assert typed({"seats": [{"number": 2, "does": "fold"}]}, Table) == Table((Seat(2, "fold"),))


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ({"seats": [{"number": 1}, {"number": 2, "dose": 1}]}, "“dose” is not a key that can be used here. Use number"),
        ({"x` - at `$.seats[3]": 1}, "“x"),
        ({"seats": [{}]}, "“number” is missing or damaged"),
        ({"seats": [{"number": None}]}, "“number” is missing or damaged"),
        ({"seats": [{"number": "2"}]}, "“number” must be a number, with no quotes"),
        ({"seats": [{"number": 9}]}, "number: “9” is not a whole number from 1 to 8"),
        ({"seats": [{"number": True}]}, "number: “true” is not a whole number"),
        ({"seats": [{"number": 1, "does": "sing"}]}, "“sing” is not a value of does. Use call or fold."),
        ({"seats": [3]}, "“seats” is missing or damaged"),
        ({"by_name": {"Ana": {"number": 1, "dose": 1}}}, "“dose”"),
        ({"by_name": {"Ana": {"number": 0}}}, "“by_name” is missing or damaged"),
        ({"pair": [1, 2]}, "“pair” is missing or damaged"),
        ({"\ud800": 1}, "A field is missing or damaged"),
        ([], "A field is missing or damaged"),
    ],
    ids=ascii,
)
def test_a_fault_is_named(data, said):
    with pytest.raises(Refusal) as refused:
        typed(data, Table)
    assert said in explain_error(refused.value, translator("en"))

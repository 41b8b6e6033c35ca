"""Numbers, dates and choices: what each reads, and that a refusal names the field, the text and the cause."""

from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

import pytest
from flask import Flask

from dealer_trainer.errors import Refusal
from dealer_trainer.web.forms.base import Form, Refused
from dealer_trainer.web.forms.fields import (
    Choice,
    DateAndTime,
    Day,
    Hour,
    Number,
    OptionalNumber,
    Seconds,
    Ticks,
    plain,
)

HOSTILE = ["NaN", "sNaN", "inf", "1e999", "9" * 400, "-" + "9" * 400, "9" * 5000, "²", "%s %(x)s"]
CAUSES = {
    "mark": ("a whole number from 0 to 100", "un entier de 0 à 100"),
    "minutes": ("a whole number from 1 to 90", "un entier de 1 à 90"),
    "seconds": ("a number of seconds", "secondes"),
    "due": ("a date and time", "une date"),
    "day": ("a date such as", "une date"),
    "hour": ("a time such as", "une heure"),
    "seats": ("one of the choices", "choix"),
    "days": ("one of the choices", "choix"),
}
WRONG = {
    "mark": ["", "101", "-1", "2.5"],
    "minutes": ["0", "91"],
    "seconds": ["1000", "-1"],
    "due": ["0001-01-01T00:00", "9999-12-31T23:59", "2030-02-30T10:00"],
    "day": ["1999-12-31", "2030-13-01"],
    "hour": ["24:00"],
    "seats": ["9"],
    "days": ["7"],
}


class Sample(Form):
    mark = Number("mark", 0, 100)
    minutes = OptionalNumber("minutes", 1, 90, default=30)
    seconds = Seconds("seconds", default=4.0)
    due = DateAndTime("due", "", tz=ZoneInfo("Europe/Paris"))
    day = Day("day")
    hour = Hour("hour")
    seats = Choice("seats", lambda: plain(range(2, 9)))
    days = Ticks("days", lambda: plain(range(7)))


def sending(language="en", **fields):
    return Flask("bare").test_request_context(f"/?lang={language}", data={"mark": "0", "seats": "2"} | fields)


def test_each_field_reads_its_value_and_an_empty_one_clears_it():
    typed = {"minutes": " 45 ", "seconds": "2,5", "due": "2030-07-01T09:00", "day": "2030-03-25", "hour": "9:30"}
    with sending(days=["3", "1", "3"], **typed):
        form = Sample().read()
    assert (form.mark.data, form.minutes.data, form.seconds.data) == (0, 45, 2.5)
    assert (form.seats.data, form.days.data) == (2, (3, 1))
    assert (form.day.data, form.hour.data) == (date(2030, 3, 25), time(9, 30))
    assert (form.due.data, form.due.data.tzinfo) == (datetime(2030, 7, 1, 7, tzinfo=UTC), UTC)
    with sending(**dict.fromkeys(typed, "")):
        form = Sample(due=form.due.data, day=form.day.data, hour=form.hour.data).read()
    assert [form[name].data for name in typed] == [None] * len(typed)


@pytest.mark.parametrize("name", CAUSES)
def test_a_wrong_or_hostile_value_is_named_with_its_field_and_kept(name):
    for typed in WRONG[name] + HOSTILE:
        for language, cause in zip(("en", "fr"), CAUSES[name], strict=True):
            with sending(language, **{name: typed}):
                with pytest.raises(Refusal) as raised:
                    Sample().read()
                refused = Refused(raised.value, Sample)
                shown = Sample().shown(refused)
                assert refused.message.startswith(name), typed
                assert typed[:100] in refused.message and cause in refused.message
                assert list(shown.errors) == [name] and shown[name].text == typed

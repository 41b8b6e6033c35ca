"""A room in a house rulebook file."""

from decimal import Decimal

import pytest

from dealer_trainer.cardroom.rake import Percentage
from dealer_trainer.cardroom.room import Room
from dealer_trainer.drills.words.errors import explain_error
from dealer_trainer.engine.errors import CodedError
from dealer_trainer.engine.rulebooks import RULEBOOKS
from dealer_trainer.engine.structures import Stakes
from dealer_trainer.formats.room_files import read_room, write_room
from dealer_trainer.i18n import translator
from tests.builders import OUR_ROOM


def test_a_file_from_before_rooms_is_the_usual_room_under_its_book():
    old = b'base = "roberts"\nname = "Friday game"\nraises = 4\n'
    assert read_room(old) == Room(RULEBOOKS["roberts"].amended("Friday game", {"raises": 4}))
    assert write_room(read_room(old)) == old


def test_a_room_is_written_and_read_back_whole():
    assert read_room(write_room(OUR_ROOM)) == OUR_ROOM
    assert OUR_ROOM.stakes == (Stakes(1, 2, 6, 12), Stakes(1, 2, 6, 12, Decimal("0.5")))
    assert [str(chip.value) for chip in OUR_ROOM.chips] == ["0.5", "1", "2", "10", "50"]


def test_it_is_read_as_people_write_it():
    typed = 'Base = "tda"\r\nGames = "Razz"\r\n[Rake]\r\nPercent = "10%"\r\ncap = "6"\r\n'
    typed += '[[chips]]\r\nvalue = "5"\r\ncolor = "Gray"\r\n'
    room = read_room(typed.encode("utf-16"))
    assert (room.games, room.chips, room.rake) == (("razz",), ((5, "grey"),), Percentage(10, 1, 6))


@pytest.mark.parametrize("line", ['name\xa0= "Cercle d’été"', "name = “Cercle d’été”"])
def test_a_word_processors_spaces_and_quotes_leave_a_name_as_it_is(line):
    assert read_room(f'base = "tda"\n{line}'.encode()).rules.name == "Cercle d’été"


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('games = ["holdem"]', "“holdem” is not a game"),
        ("games = []", "is not a game"),
        ("stakes = [{small_bet = 10}]", "needs exactly these keys: ante, bring_in, small_bet, big_bet"),
        (
            "stakes = [{ante = 0.5, bring_in = 1, small_bet = 3, big_bet = 6}]",
            "each of 0.50, 1, 3, and 6. Add a smaller chip",
        ),
        ("stakes = [{ante = 1, bring_in = 10, small_bet = 10, big_bet = 20}]", "must rise from bring-in"),
        ('chips = [{value = 5, colour = "red"}, {value = 5.0, colour = "blue"}]', "is listed twice"),
        ('chips = [{value = 0, colour = "red"}]', "value: give an amount above 0"),
        ('chips = [{value = 5, colour = "teal"}]', "“teal” is not a value of colour"),
        ("chips = 5", "must be a list"),
        ("rake = {percent = 10, step = 5, cap = 4}", "step, 5, is more than its cap, 4"),
        ("rake = {percent = 10, cap = 0.5}", "step, 1, is more than its cap"),
        ("rake = {at = [10, 20, 10]}", "pot size 10 is listed twice"),
        ("rake = false", "must be a table"),
        ('chips = [{value = 5, colour = "red", color = "blue"}]', "“colour” is given twice"),
        ("stake = []", "“stake” is not a key"),
        ("rake = 5", "must be a table"),
        ("rake = {percent = 10}", "A rake needs"),
        ("rake = {percent = 110, cap = 6}", "expected 0 to 100"),
        ("rake = {step = 10, at = [5, 50]}", "would take 10 from a pot of 5"),
    ],
)
def test_a_fault_is_named(line, said):
    with pytest.raises(CodedError) as refused:
        read_room(f'base = "roberts"\n{line}'.encode())
    assert said in explain_error(refused.value, translator("en"))

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dealer_trainer.cardroom.chips import COLOURS, FULL_STACK, MOST_DRAWN, STANDARD_CHIPS, Chip, Stack, rack_for
from dealer_trainer.cardroom.rake import Percentage, Steps
from dealer_trainer.drills.words.chips import chip_face
from dealer_trainer.engine.structures import Stakes

VALUES = st.sampled_from(
    ["0.01", "0.25", "0.5", "1", "2", "2.5", "3", "5", "10", "20", "25", "100", "500", "1000", "1000000"]
).map(Decimal)


def mix(amount, stakes=None):
    return [(height, chip.value) for chip, height in rack_for(STANDARD_CHIPS, stakes or Stakes()).mix(Decimal(amount))]


def test_the_usual_chips_have_pennsylvanias_colours():
    usual = {1: "white", 5: "red", 25: "green", 100: "black", 500: "purple", 1000: "orange", 5000: "grey"}
    assert dict(STANDARD_CHIPS) == usual


@pytest.mark.parametrize(("value", "colour"), [("2", "blue"), ("2.5", "pink"), ("20", "yellow")])
def test_a_room_that_names_no_chips_gets_a_tables_smallest_in_its_usual_colour(value, colour):
    assert rack_for(STANDARD_CHIPS, Stakes(chip=Decimal(value))).chips[0] == (Decimal(value), colour)


def test_bets_are_made_with_the_chip_that_players_use_at_those_stakes():
    assert [mix(amount) for amount in (10, 40, 12)] == [[(2, 5)], [(8, 5)], [(2, 5), (2, 1)]]
    assert mix(8, Stakes(1, 2, 4, 8)) == [(8, 1)]
    assert mix(150, Stakes(3, 5, 15, 30, Decimal(5))) == [(6, 25)]
    assert mix(187) == [(6, 25), (7, 5), (2, 1)]


@given(
    st.sets(VALUES, min_size=1, max_size=8), VALUES, st.integers(2, 200), st.integers(0, 2000) | st.integers(0, 10**12)
)
def test_any_amount_is_drawn_exactly_and_in_the_rooms_own_chips_or_not_at_all(values, smallest, small_bet, count):
    chips = tuple(Chip(value, colour) for value, colour in zip(sorted(values), COLOURS, strict=False))
    rack = rack_for(chips, Stakes(0, 1, small_bet, small_bet, smallest))
    stacks = rack.mix(count * smallest)
    assert rack.chips == tuple(chip for chip in chips if not chip.value % smallest)
    assert all(0 < height <= FULL_STACK and chip in rack.chips for chip, height in stacks)
    assert sum(stack.height for stack in stacks) <= MOST_DRAWN
    if stacks or (smallest in values and count <= MOST_DRAWN):
        assert sum(chip.value * height for chip, height in stacks) == count * smallest


def test_the_largest_chip_stands_in_full_stacks():
    chips = tuple(Chip(Decimal(value), colour) for value, colour in zip((1, 5, 20), COLOURS, strict=False))
    stacks = rack_for(chips, Stakes()).mix(Decimal(647))
    assert [(height, chip.value) for chip, height in stacks] == [(20, 20), (10, 20), (9, 5), (2, 1)]


def test_a_stack_is_proved_in_fives_or_for_25_and_500_in_fours():
    cuts = {chip.value: Stack(chip, 9).cut for chip in STANDARD_CHIPS}
    assert (cuts[5], cuts[100], cuts[25], cuts[500]) == ([5, 4], [5, 4], [4, 4, 1], [4, 4, 1])


def test_a_chip_always_shows_its_value():
    faces = [chip_face(Decimal(value)) for value in ("0.25", "0.5", "1", "2.50", "500", "1000", "25000", "2500000")]
    assert faces == [".25", ".50", "1", "2.50", "500", "1K", "25K", "2.5M"]


@pytest.mark.parametrize(("pot", "rake"), [(9, 0), (10, 1), (39, 3), (59, 5), (60, 6), (500, 6)])
def test_ten_per_cent_up_to_six_is_rounded_down(pot, rake):
    assert Percentage(Decimal(10), Decimal(1), Decimal(6)).rake(Decimal(pot)) == rake


@pytest.mark.parametrize(("pot", "rake"), [(4, 0), (5, 1), (14, 1), (15, 2), (44, 4), (45, 5), (500, 5)])
def test_one_is_taken_at_each_pot_size_reached(pot, rake):
    assert Steps(Decimal(1), tuple(map(Decimal, (5, 15, 25, 35, 45)))).rake(Decimal(pot)) == rake

from dealer_trainer.engine import showdown as rulings
from dealer_trainer.engine import unsettled
from dealer_trainer.engine.rulebooks import RULEBOOKS
from tests.builders import hand, showdown
from tests.drills.test_traps import EIGHT_HANDS, river_hand


def split_point(played):
    return unsettled.split(played, rulings.awards(played))


def test_a_tied_low_board_that_turns_on_the_ace():
    boards = ["2c3cAs7d", "2d3dAc7h"]
    assert unsettled.who_starts(hand("razz", boards, "tda")) == "ace-in-tie-break"
    assert unsettled.who_starts(hand("razz", boards, "roberts")) is None


def test_an_odd_chip_for_low_that_turns_on_the_ace():
    holdings = ["Ac2d3d4d6dTcQc", "Ad2c3c4c6cTdQd", "9h9sKhKs"]
    assert split_point(showdown("razz", holdings, bets={3: "10 cc cc", 4: "10 cc f"})) == "ace-in-tie-break"


def test_an_open_pair_that_has_folded():
    boards = ["2c3c9s9d", "2d3dKc7h", "4c4dQc8h"]
    assert unsettled.wagering(hand("stud", boards, bets={4: "cc 10 20 f"})) == "folded-open-pair"
    assert unsettled.wagering(hand("stud", boards, bets={4: "cc 10 20 cc"})) is None


def test_a_folded_pair_leaves_nothing_open_where_there_is_no_double_bet():
    boards, folding = ["2c3c9s9d", "2d3dKc7h", "4c4dQc8h"], {4: "cc 10 20 f"}
    nobody = RULEBOOKS["roberts"].amended("", {"open_pair": "nobody"})
    for played in (hand("stud8", boards, bets=folding), hand("stud", boards, nobody, bets=folding)):
        assert played.player(1).folded_on and unsettled.wagering(played) is None


def test_an_all_in_between_two_sizes():
    assert unsettled.wagering(hand("stud", ["2c3c4s", "2d3dKc", "4c4dQc"], stacks=[99, 9, 99], bets={3: "pb 8"}))
    boards = ["2c3c9s9d", "2d3dKc7h", "4c4dQc8h"]
    assert unsettled.wagering(hand("stud", boards, stacks=[21, 99, 99], bets={4: "15"})) == "all-in-between-sizes"


def test_the_common_card_in_books_that_do_not_say():
    assert unsettled.who_starts(hand("stud", EIGHT_HANDS, "wsop-cash", common="Qs")) == "common-card"
    assert unsettled.who_starts(hand("stud", EIGHT_HANDS, "tda", common="Qs")) is None
    house = RULEBOOKS["wsop-cash"].amended("", {"common_card_counts": True})
    assert unsettled.who_starts(hand("stud", EIGHT_HANDS, house, common="Qs")) is None


def test_a_common_card_that_makes_a_flush():
    flushing = [*EIGHT_HANDS[:6], "6h6s2s3s9sJs", "7h7sAc8dTd5c"]
    assert unsettled.who_starts(hand("stud", flushing, common="Qs")) == "made-board"


def test_one_spare_card_when_every_card_may_be_dealt():
    assert unsettled.river(river_hand(7, [6])) == "one-spare-card"
    assert unsettled.river(river_hand(7, [6], "tda")) is None


def test_a_tie_both_ways_under_tda():
    # A pot of 14 is 7 each in one piece, but 8 and 6 by halves.
    holdings = ["3c4c2d5d6hKcQd", "2c3d4d5c6sKdQc", "9h9sJh", "ThTs8h"]
    assert split_point(showdown("stud8", holdings, rules="tda", bets={3: "pb cc f f"})) == "tie-both-ways"
    assert split_point(showdown("stud8", holdings, rules="wsop-cash", bets={3: "pb cc f f"})) is None


def test_one_player_with_an_odd_chip_from_both_halves():
    holdings = ["2c3c4d5d7hKcKh", "2d3d4c5c7sQdJc", "9h9sJh"]
    assert split_point(showdown("stud8", holdings, bets={3: "10 f cc"})) == "two-odd-chips"

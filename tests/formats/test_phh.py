import pytest
import tomli_w

from dealer_trainer.drills.words.errors import explain_error
from dealer_trainer.formats import phh
from dealer_trainer.formats.report import report
from dealer_trainer.formats.text import Malformed, decode, read_toml
from dealer_trainer.i18n import translator

DEAL = ["d dh p1 AcKd2h", "d dh p2 9s9d2c", "d dh p3 4h5hQs"]
FIELDS = {
    "variant": "F7S",
    "antes": [1, 1, 1],
    "bring_in": 5,
    "small_bet": 10,
    "big_bet": 20,
    "starting_stacks": [200, 200, 200],
    "actions": DEAL,
}
# Seat 3 folds; seats 1 and 2 check down with their hole cards unknown.
TO_SHOWDOWN = [
    *["d dh p1 ????2h", "d dh p2 ????2c", "d dh p3 ??????", "p2 pb", "p3 f", "p1 cc"],
    *[
        action
        for one, two in (("Ks", "3d"), ("7c", "4d"), ("8d", "Jc"), ("??", "??"))
        for action in (f"d dh p1 {one}", f"d dh p2 {two}", "p1 cc", "p2 cc")
    ],
]


def reported(**changes):
    played = phh.replay(FIELDS | changes)
    if played.error:
        return played.place, explain_error(played.error, translator("en"))
    return report(played.moments[-1])


def test_commentary_and_empty_actions_keep_their_place():
    assert reported(actions=["", *DEAL, "# he thinks", "p2 pb # sigh", "p1 cc"]) == (
        7,
        "Seat 1 acts out of turn. Seat 3 is to act.",
    )


def test_decimal_amounts_count_in_cents_and_inf_stacks_are_null():
    money = read_toml(
        "antes = [0.1, 0.1, 0.1]\nbring_in = 0.25\nsmall_bet = 0.5\nbig_bet = 1\nstarting_stacks = [inf, 20, 0.3]"
    )
    result = reported(**money, actions=[*DEAL, "p2 cbr 0.50"])
    assert (result["call"], result["stacks"]) == (0.2, [None, 19.4, 0.2])


def test_a_hand_is_finished_once_the_cards_that_it_needs_are_shown():
    assert reported(actions=TO_SHOWDOWN)["finished"] is False
    shows = ["p2 sm 9s9d2c3d4dJcQh", "p1 sm Ks7c8dAcKd2h5s"]
    assert reported(actions=TO_SHOWDOWN + shows)["pots"] == [{"amount": 13, "won": [13, 0, 0]}]


def test_a_muck_gives_up_a_winning_hand_but_the_last_contender_keeps_the_pot():
    shows = ["p2 sm 9s9d2c3d4dJcQh", "p1 sm AcKd2hKs7c8d5s"]
    assert reported(actions=[*TO_SHOWDOWN, *shows, "p1 sm"])["pots"][0]["won"] == [0, 13, 0]
    assert reported(actions=[*TO_SHOWDOWN, "p2 sm", "p1 sm"])["pots"][0]["won"] == [13, 0, 0]


def test_a_raise_written_up_to_the_deepest_opponent_is_the_full_raise():
    result = reported(starting_stacks=[15, 200, 200], actions=[*DEAL, "p2 pb", "p3 f", "p1 cbr 10", "p2 cbr 14"])
    assert (result["call"], result["stacks"]) == (4, [4, 179, 199])


def test_a_post_enters_for_the_bring_in_when_its_holder_is_all_in():
    assert reported(starting_stacks=[200, 1, 200], actions=[*DEAL, "p3 pb"])["stacks"] == [199, 0, 194]


def test_an_inline_house_rulebook_applies():
    actions = [*DEAL, "p2 cbr 10", "p3 cbr 20"]
    assert reported(actions=actions, _rules={"base": "tda", "raises": 1})["raise_to"] == []


@pytest.mark.parametrize(
    ("changes", "place", "message"),
    [
        ({"variant": "NT"}, None, "“NT” is not a stud game"),
        ({"antes": [1, 2, 1]}, None, "antes are unequal"),
        ({"antes": [1, 1]}, None, "differ in length, 2 against 3"),
        ({"antes": 1}, None, "“antes” must be a list"),
        ({"bring_in": 10}, None, "Here they are 10, 10 and 20"),
        ({"small_bet": True}, None, "“true” in small_bet is not an amount"),
        ({"big_bet": -20}, None, "“-20” in big_bet is out of range"),
        ({"starting_stacks": [200, 0, 200]}, None, "Seat 2 starts with no chips"),
        ({"starting_stacks": [9], "antes": [1]}, None, "2 to 8 players"),
        ({"_chip": 2}, None, "1 in antes is not a whole number of chips of 2"),
        ({"_rules": "vegas"}, None, "“vegas” is not a rulebook"),
        ({"_rules": {"base": "tda", "raises": True}}, None, "not a value of raises"),
        ({"_rules": {"base": "tda", "odd_chips": "x"}}, None, "“odd_chips” is not a rulebook setting"),
        ({"actions": ["d dh p1 AcKd1h"]}, 1, "“1h” is not a card"),
        ({"actions": ["d dh p9 AcKd2h"]}, 1, "no seat 9"),
        ({"actions": ["d dh p1 AcKd2h3h"]}, 1, "too many cards: 4, with 3 due"),
        ({"actions": [*DEAL, "p2 sd"]}, 4, "“p2 sd” is not a stud action"),
        ({"actions": [*DEAL, "p2 cc"]}, 4, "must post the bring-in or open for more"),
        ({"actions": [*DEAL, "p2 cbr 15"]}, 4, "makes it 15, but may make it only 10"),
        ({"actions": [*DEAL, "p2 pb", "p3 pb"]}, 5, "no bring-in to post"),
        ({"actions": [*DEAL, "d dh p1 3c"]}, 4, "not due. Seat 2 is to act"),
        ({"actions": [*DEAL, "d db 3c"]}, 4, "none is due"),
        ({"actions": [*DEAL, "p1 sm -"]}, 4, "before the betting is over"),
        ({"actions": [*TO_SHOWDOWN[:6], "d dh p1 ??", "d dh p2 3d"]}, 8, "upcard of seat 1 is unknown"),
        ({"actions": [*TO_SHOWDOWN, "p9 sm -"]}, 23, "no seat 9"),
        ({"actions": [*TO_SHOWDOWN, "p1 sm 2cKd2hKs7c8d5s"]}, 23, "2♣ appears twice"),
    ],
)
def test_a_fault_is_named_with_its_place(changes, place, message):
    found, said = reported(**changes)
    assert found == place
    assert message in said


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, ending):
    saved = f"name = “Cercle d’été”{ending}base = 'tda'{ending}".replace("“", '"').replace("”", '"').encode(encoding)
    assert read_toml(decode(saved)) == {"name": "Cercle d’été", "base": "tda"}


@pytest.mark.parametrize(
    ("data", "code"), [(b"", "no-hands"), (b"actions = [", "not-toml"), (b"PK\3\4\0\0", "not-text")]
)
def test_what_is_not_a_hand_file_is_refused(data, code):
    with pytest.raises(Malformed) as refused:
        phh.split_hands(decode(data))
    assert refused.value.code == code


def test_an_all_in_player_who_mucks_early_may_be_dealt_on_or_not():
    all_in = {"antes": [1, 1], "starting_stacks": [1, 1]}
    for after in ([], ["d dh p1 3c", "d dh p2 3d"], ["d dh p1 3c", "d dh p1 4c"]):
        assert reported(**all_in, actions=[*DEAL[:2], "p2 sm", *after])["stacks"] == [2, 0]


def remarks(**changes):
    return [explain_error(one, translator("en")) for one in phh.replay(FIELDS | changes).remarks]


@pytest.mark.parametrize("partial", ["p1 sm Ac??2hKs7c8d??", "p1 sm ????2hKs7c8d??", "p1 sm -"])
def test_a_last_show_that_leaves_cards_unknown_is_a_muck(partial):
    loser, winner = "p2 sm 5s6d2c3d4dJcQh", "p1 sm AcKd2hKs7c8d5h"
    for shows in ([partial, loser], [loser, partial], [partial]):
        assert reported(actions=TO_SHOWDOWN + shows)["pots"][0]["won"] == [0, 13, 0]
    assert remarks(actions=[*TO_SHOWDOWN, partial]) == [
        "In action 23, seat 1 shows only part of the hand, which is read as a muck."
    ]
    completed = [*TO_SHOWDOWN, partial, "p2 sm 9s9d2c3d4dJcQh", winner]
    assert (reported(actions=completed)["pots"][0]["won"], remarks(actions=completed)) == ([13, 0, 0], [])


def test_a_partial_show_before_the_last_cards_is_not_yet_a_muck():
    all_in = {"antes": [1, 1], "starting_stacks": [1, 1]}
    assert reported(**all_in, actions=["d dh p1 ????2h", "d dh p2 9s9d2c", "p1 sm Ac??2h"])["finished"] is False


@pytest.mark.parametrize(("status", "stack", "said"), [(False, 2, True), (False, 3, False), (True, 2, False)])
def test_untrimmed_antes_are_remarked_on_where_they_matter(status, stack, said):
    found = remarks(antes=[3] * 3, starting_stacks=[200, 200, stack], ante_trimming_status=status)
    assert ["seat 3 cannot cover the ante" in one for one in found] == [True] * said


def test_a_raise_read_as_the_full_raise_is_remarked_on():
    (said,) = remarks(starting_stacks=[15, 200, 200], actions=[*DEAL, "p2 pb", "p3 f", "p1 cbr 10", "p2 cbr 14"])
    assert "action 7, seat 2’s raise is written as 14" in said and said.endswith("to 20.")


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("```toml\nHAND```", ["1"]),
        ("Last night:\n\n~~~\nHAND~~~\nWho wins?", ["1"]),
        ("```\nHAND", ["1"]),
        ("HAND```\n", ["1"]),
        ("```phh\nHAND```\nand\n```phh\nHAND```", ["1", "2"]),
        ("```\n[a]\nHAND[b]\nHAND```", ["a", "b"]),
    ],
)
def test_hands_are_read_from_inside_markdown_fences(pasted, names):
    assert phh.split_hands(pasted.replace("HAND", tomli_w.dumps(FIELDS))) == dict.fromkeys(names, FIELDS)


def test_a_fault_inside_a_fence_is_given_its_true_line():
    with pytest.raises(Malformed, match="'line': 4, 'text': 'antes = = 1'"):
        phh.split_hands("Here:\n```\nvariant = 'F7S'\nantes = = 1\n```")


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Seat 3 brings it in for 5, and seat 4 completes.", "no-hands"),
        ("PokerStars Hand #1: 7 Card Stud Limit\nSeat 1: Ann (200 in chips)", "no-hands"),
        ("HAND\nHAND", "hands-run-together"),
        ("[1]\nHAND\n[2]\nHAND\nHAND", "hands-run-together"),
        ("[1]\nHAND\n[2]\nHAND\nnote = 'open", "not-toml"),
        ("HAND\nnote = 'open", "not-toml"),
    ],
)
def test_text_that_cannot_be_read_is_told_apart_from_two_hands_run_together(text, code):
    with pytest.raises(Malformed) as raised:
        phh.split_hands(text.replace("HAND", tomli_w.dumps(FIELDS)))
    assert raised.value.code == code

import json
from random import Random
from unittest.mock import patch

import pytest

from dealer_trainer.cardroom.room import Room
from dealer_trainer.drills.dealing.script import Script
from dealer_trainer.drills.hands import whole_hand
from dealer_trainer.drills.hands.playback import ending_pauses, pauses
from dealer_trainer.engine.rulebooks import DEFAULT_RULEBOOK
from dealer_trainer.school.runs.finding import find_run
from dealer_trainer.school.runs.marks import marks_in
from dealer_trainer.school.sets import drill_sets, entries
from dealer_trainer.school.sets.dealing import starter
from dealer_trainer.school.sets.set_files import read_set, write_set
from tests.builders import committed, form_for
from tests.school_builders import a_wrong_answer, answers_in, asked_in, assign, school, start
from tests.web.client import Browser, link, text

CHOICE = {"game": ["stud", "razz", "stud8"], "rules": "roberts", "pace": "normal"}


def started(db, browser, address, **fields):
    token = browser.post(address, CHOICE | fields).request.path.split("/")[2]
    return token, asked_in(db, find_run(db, token))


def test_a_hand_goes_on_after_a_wrong_call_and_ends_in_a_scorecard_and_a_replay(db, browser):
    token, asked = started(db, browser, "/deal", hand_kind="showdown")
    assert browser.get(f"/hands/{token}/1").status_code == 403
    for position, question in enumerate(asked, 1):
        page = browser.post(
            f"/rounds/{token}/{position}",
            form_for(question, question.key if position > 1 else a_wrong_answer(question)),
        )
        assert ("✓ Right" if position > 1 else "✗ Not quite. You say:") in text(page)
        assert position > 1 or f"Seat {question.key} has the" in text(page)
    assert (
        f"{len(asked) - 1} of {len(asked)} right" in (card := text(browser.get(f"/rounds/{token}")))
        and "Scorecard" in card
    )
    assert "Stacks:" in text(browser.get(f"/hands/{token}/1?at=999"))


@pytest.mark.slow
def test_an_audition_rotates_its_games_hides_its_marks_and_then_lists_each_miss_once_under_its_hand(db, browser):
    token, asked = started(db, browser, "/audition", hands="3")
    assert list(dict.fromkeys(question.situation.hand.table.game.id for question in asked)) == CHOICE["game"]
    missed, hand = [], 0
    for position, question in enumerate(asked, 1):
        assert browser.get(f"/attempts/{token}").status_code == 403
        hand += question.skill.id == "bring-in"
        assert f"Hand {hand} of 3" in text(browser.get(f"/exams/{token}/{position}"))
        miss = question.skill.id in ("bring-in", "split-pot") and question.traps
        page = browser.post(
            f"/exams/{token}/{position}", form_for(question, a_wrong_answer(question) if miss else question.key)
        )
        assert "verdict" not in page.text
        missed += [(hand, position)] if miss else []
    result = browser.get(f"/attempts/{token}")
    assert all(words in text(result) for words in ("Not yet", "Average time", "Hand 2 · Razz"))
    hands = result.text.split('class="panel hand-result"')
    assert len(hands) == 4 and len(missed) >= 3
    for hand, position in missed:
        assert [one.count(f'/attempts/{token}/{position}"') for one in hands] == [place == hand for place in range(4)]
    assert text(result).count("✗") == len(missed)


def test_an_audition_ends_with_its_clock_which_the_players_pauses_do_not_run_down(db, browser, later):
    token, asked = started(db, browser, "/audition", hands="3")
    allowed = 1.5 * sum(question.target_seconds() for question in asked)
    browser.post(f"/exams/{token}/1", form_for(asked[0], asked[0].key))
    db.expire_all()
    attempt = find_run(db, token)
    assert (
        attempt.idle_seconds
        == pauses(asked[0], 0, "normal") + pauses(asked[1], len(asked[0].situation.hand.actions), "normal")
        > 0
    )
    for item in {mark.slot.item for mark in marks_in(db, attempt)}:
        if len(item.hand.still_in) == 1:
            allowed += ending_pauses(item.hand, len(item.questions[-1].situation.hand.actions), "slow")
    assert round((attempt.ends_at - attempt.started_at).total_seconds() - attempt.idle_seconds) == round(allowed)
    later(hours=1)
    assert "Decisions not reached count as wrong" in text(browser.get(f"/exams/{token}"))


def test_a_bad_answer_to_a_later_decision_does_not_draw_its_table(db, browser):
    token, _ = started(db, browser, "/audition", hands="3")
    assert browser.post(f"/exams/{token}/3").request.path == f"/exams/{token}/1"


def test_in_an_exam_a_hands_decisions_come_in_order_and_once(app, db):
    made, room = school(db), Room(DEFAULT_RULEBOOK)
    hands = committed(db, drill_sets.create, made.owner, "Audition", room, starter("audition", room, Random(1)))
    attempt = start(db, assign(db, made.classroom, hands, own_deals=True), made.trainees[0])
    phone, exam, asked = Browser(app).become(made.trainees[0]), f"/exams/{attempt.token}", asked_in(db, attempt)
    assert phone.get(f"{exam}/2").request.path == f"{exam}/1"
    phone.post(f"{exam}/2", form_for(asked[1], asked[1].key))
    phone.post(f"{exam}/1", form_for(asked[0], a_wrong_answer(asked[0])))
    phone.post(f"{exam}/1", form_for(asked[0], asked[0].key))
    assert [(answer.position, answer.correct) for answer in answers_in(db, attempt)] == [(1, False)]

    saved = write_set(hands, entries.in_order(db, hands))
    assert [entry.item.whole for entry in read_set(saved)[2]] == [item["whole"] for item in json.loads(saved)["items"]]


def won_by_folds(db, browser, address, **fields):
    """A run in which a hand ends with everyone else folding, and that hand's first slot."""
    as_usual = whole_hand._script

    def folding(room, hand_kind, rng):
        if hand_kind != "any":
            return as_usual(room, hand_kind, rng)
        script = Script(room, rng)
        script.fold_on(script.cast(2)[0], 5)
        script.fold_the_rest(before=5)
        return script

    with patch.object(whole_hand, "_script", folding):
        token, _asked = started(db, browser, address, **fields)
    slots = [mark.slot for mark in marks_in(db, find_run(db, token))]
    return token, next(slot for slot in slots if len(slot.item.hand.still_in) == 1)


def test_a_hand_won_by_folds_plays_to_its_last_bet_and_its_push(db, browser):
    token, slot = won_by_folds(db, browser, "/deal", hand_kind="any")
    assert browser.get(f"/hands/{token}/1/end").request.path == f"/rounds/{token}/1"
    for position, question in enumerate(slot.item.questions, 1):
        page = browser.post(f"/rounds/{token}/{position}", form_for(question, question.key))
    ending, hand = browser.get(link(page, "/end")), slot.item.hand
    pot = hand.table.stakes.worth(sum(player.put_in for player in hand.players))
    assert f"Seat {hand.actions[-1].seat} folds." in text(ending)
    assert f"You push {pot:,} to seat {hand.still_in[0].seat}." in text(ending)
    assert "Scorecard" in text(browser.get(link(ending, "/rounds/")))


@pytest.mark.slow
def test_an_audition_plays_out_a_hand_won_by_folds_but_never_a_showdown(db, browser):
    token, slot = won_by_folds(db, browser, "/audition", hands="3")
    for position, question in enumerate(asked_in(db, find_run(db, token)), 1):
        page = browser.post(f"/exams/{token}/{position}", form_for(question, question.key))
        assert page.request.path.endswith("/end") == (position == slot.span[-1])
        if question.skill.id == "split-pot":
            assert "You push" not in text(browser.get(f"/hands/{token}/{position}/end"))


def test_at_a_showdown_losers_are_turned_down_before_each_pot_is_pushed_and_the_side_pot_goes_first(db, browser):
    token, asked = started(db, browser, "/deal", hand_kind="all-in", game="stud")
    for position, question in enumerate(asked, 1):
        browser.post(f"/rounds/{token}/{position}", form_for(question, question.key))
    told = text(browser.get(f"/hands/{token}/1/end")).partition("Since your last decision")[2]
    order = [told.index(words) for words in ("face down.", "Side pot: you push", "Main pot: you push")]
    assert order == sorted(order)

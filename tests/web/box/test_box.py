"""The box by its forms: each row of dealing, errors and false stops, help, and what is kept."""

import json
import re
from functools import partial
from itertools import pairwise
from operator import is_
from random import Random

import pytest

from dealer_trainer.cardroom.room import Room
from dealer_trainer.drills.dealing.script import Script
from dealer_trainer.drills.hands import duties, playing
from dealer_trainer.drills.hands.awarding import CutShares, TurnLosersDown
from dealer_trainer.drills.hands.timeline import timeline
from dealer_trainer.drills.hands.turn import Move
from dealer_trainer.drills.hands.whole_hand import Surprises, deal_hand, recorded_hand
from dealer_trainer.drills.selection import Selection
from dealer_trainer.drills.words.names import card_name
from dealer_trainer.engine.rulebooks import DEFAULT_RULEBOOK, RULEBOOKS
from dealer_trainer.i18n import translator
from dealer_trainer.school.accounts import guests
from dealer_trainer.school.runs import marks, starting
from dealer_trainer.school.runs.box import timeline_of
from dealer_trainer.school.runs.finding import find_run
from dealer_trainer.school.runs.modes import AUDITION, GUIDED, WHOLE_HAND
from dealer_trainer.school.sets import drill_sets, entries
from dealer_trainer.school.sets.dealing import starter, whole_hands
from dealer_trainer.school.sets.set_files import read_set, write_set
from dealer_trainer.school.storage.tables import Item, RunSettings
from tests.builders import committed
from tests.dealers import never_stops
from tests.school_builders import answers_in, school
from tests.web.actors import SECTION, Teacher, User, questions_of
from tests.web.box.sitting import AtTable, deal_all
from tests.web.client import link, text


@pytest.fixture
def sit(app, db):
    """Sit a guest at one hand, dealt again until a stretch of it is as `wanted`, and deal it up to there."""

    def sit(wanted, kind="showdown", mode=WHOLE_HAND, errors=0, oddities=0, game="stud", rules="roberts"):
        rng, person = Random(1), committed(db, guests.add_guest)
        for _ in range(60):
            item = Item.of_hand(deal_hand(Room(RULEBOOKS[rules], (game,)), kind, rng, Surprises(errors, oddities)))
            if any(map(wanted, timeline_of(item).stretches[2:])):
                run = committed(db, starting.start, person, starting.NewRun(mode, [item]))
                user = User(app).become(person)
                table = AtTable(user, user.get(f"/box/{run.token}/1"))
                return table.deal(until=partial(is_, next(filter(wanted, table.plan.stretches[2:]))))
        raise AssertionError("No such hand was dealt.")

    return sit


def waits_for(duty, **fields):
    return lambda stretch: isinstance(stretch.duty, duty) and all(vars(stretch.duty)[k] == v for k, v in fields.items())


def wrong_answers(db, table):
    """The skill of each wrong answer so far, with the traps that it shows."""
    stored = answers_in(db, find_run(db, table.token))
    return [(answer.skill, *answer.traps_matched) for answer in stored if not answer.correct]


def score_of(db, table):
    db.expire_all()
    score = marks.result(db, find_run(db, table.token)).score
    return score.right - score.out_of, score.out_of - len(table.plan.questions)


@pytest.mark.slow
def test_one_tap_on_practise_deals_the_first_card_guided_only_for_a_newcomer_and_hands_follow_with_no_form(app):
    ann = User(app)
    guided = ann.form("/practise", to="/box").send()
    assert "Guided hand" in text(guided) and 'role="img"' in guided.text.partition("<template")[0]
    card = AtTable(ann, guided).deal().go_on()
    assert re.search("Errors caught 1/1 .+ Deal with no prompts", text(card))
    unprompted = AtTable(ann, ann.form(card, "Deal with no prompts").send())
    assert "box-prompt" not in unprompted.page.text
    assert {question.room.game.id for question in questions_of(app, unprompted.token)} == {"stud"}
    page = ann.form("/practise", to="/box").send()
    assert "Hand 1 of 3" in text(page) and 'role="img"' in page.text.partition("<template")[0]
    assert "box-prompt" not in page.text
    second = AtTable(ann, page).deal().go_on()
    assert "Hand 2 of 3" in text(second) and "Antes from seats" in text(second)
    card = text(deal_all(ann, second))
    right, out_of, caught, errors = re.search(r"right (\d+)/(\d+) Errors caught (\d)/(\d) False stops 0", card).groups()
    assert (right, caught) == (out_of, errors) and int(errors) >= 2


@pytest.mark.slow
def test_a_first_hand_never_has_a_missing_ante_that_would_hold_its_cards_back():
    def is_held_back(item):
        return not playing.first_place(timeline_of(item), (), cards_out=True).stretch

    room, seeds = Room(DEFAULT_RULEBOOK, ("stud",)), range(40)
    assert any(is_held_back(whole_hands(room, "any", 1, Random(seed))[0]) for seed in seeds)
    settings = RunSettings(Selection(room), "any")
    for seed in seeds:
        assert not is_held_back(starting.deal_hands(WHOLE_HAND, settings, 3, Random(seed)).items[0])
        assert not is_held_back(starting.deal_first_hand(room, Random(seed)).items[0])


def test_a_wrong_seat_is_explained_once_and_the_hand_goes_on_to_a_scorecard_whose_miss_opens_the_replay(db, sit):
    table = sit(lambda stretch: waits_for(duties.StartBetting)(stretch) and stretch.moments[-1].hand.street == 4)
    right, hand = table.stretch.duty.seat, table.stretch.moments[-1].hand
    wrong = next(player.seat for player in hand.still_in if player.seat != right)
    assert f"You answered: Seat {wrong}." in text(table.tap(f"seat:{wrong}"))
    assert table.user.get(f"/hands/{table.token}/1").status_code == 403
    assert 'id="verdict"' not in table.tap("go-on", moment=0).text
    card = table.deal().go_on()
    assert score_of(db, table) == (-1, 0) and "✗ First to act · fourth street" in text(card)
    replay = table.user.get(link(card, "miss="))
    assert f"You answered: Seat {wrong}." in text(replay) and f"at={len(hand.actions) + 1}" in replay.text


def test_dealing_with_no_burn_costs_a_mark_on_any_street(db, sit):
    for is_marked in (True, False):
        table = sit(lambda one, so=is_marked: waits_for(duties.Burn)(one) and bool(one.duty.cue) == so)
        assert "You dealt without burning a card." in text(table.tap("deal"))
        assert wrong_answers(db, table) == [("procedure", "burn-forgotten")]
        assert "Tap Burn" in text(table.tap("go-on")) and "Tap Burn" not in text(table.tap("burn"))
        assert score_of(db, table.deal()) == (-1, not is_marked)


def test_a_burn_while_players_act_costs_one_mark_however_often_it_is_tapped(db, sit):
    table = sit(lambda stretch: len(stretch.moments) > 2 and stretch.moments[0].hand.to_act)
    for said in ("You went to burn or deal before the betting was over.", "no card moves"):
        assert said in text(table.send(Move("burn", 0)))
    assert wrong_answers(db, table) == [("procedure", "dealt-too-early")]


@pytest.mark.parametrize(("rules", "marked"), [("roberts", []), ("tda", [("procedure", "dealt-too-early")])])
def test_bets_brought_in_early_are_marked_only_where_the_book_says_so(db, sit, rules, marked):
    table = sit(lambda stretch: len(stretch.moments) > 2 and stretch.moments[0].hand.to_act, rules=rules)
    assert ("before the betting was over" if marked else "the bets stay out") in text(table.send(Move("bets-in", 0)))
    assert wrong_answers(db, table) == marked


def test_an_order_that_no_book_grades_costs_nothing(db, sit):
    table = sit(waits_for(duties.BringBetsIn, antes=False))
    assert "Bring the bets in first." in text(table.tap("burn"))
    table.tap("bets-in"), table.tap("burn")
    assert "One burn is enough." in text(table.tap("burn"))
    assert score_of(db, table.deal()) == (0, 0)


def test_a_book_with_no_burn_has_no_burn_button(sit):
    table = sit(waits_for(duties.Deal, is_first=False), rules="classic")
    assert 'value="burn"' not in table.page.text and 'value="deal"' in table.page.text


@pytest.mark.parametrize("returned", [False, True], ids=["side pot", "uncalled"])
def test_bets_that_are_not_level_cannot_simply_come_in(db, sit, returned):
    def is_such(stretch):
        return waits_for(duties.TapBet)(stretch) and stretch.duty.cue and bool(stretch.duty.tap.returned) == returned

    table = sit(is_such, "all-in")
    assert "could not simply come in" in text(table.tap("bets-in"))
    assert [skill for skill, *_traps in wrong_answers(db, table)] == ["side-pots"]
    assert re.search(rf"Seat {table.stretch.duty.tap.seats[0]}\b[^.]+\. Tap (it|that bet),", text(table.tap("go-on")))
    assert score_of(db, table.deal()) == (-1, 0)


def test_a_short_stub_is_counted_by_a_tap_and_dealing_it_uncounted_is_wrong(db, sit):
    counted, uncounted = (sit(waits_for(duties.LastCard, is_short=True), "short-deck") for _ in range(2))
    assert re.search(r"The stub has \d+ cards? for", text(counted.tap("stub")))
    assert score_of(db, counted.deal()) == (0, 0)
    uncounted.tap("burn")
    assert not wrong_answers(db, uncounted)
    assert "without counting the stub" in text(uncounted.tap("deal"))
    assert [skill for skill, *_traps in wrong_answers(db, uncounted)] == ["shared-river"]


def test_a_player_who_asks_is_answered_with_one_tap(db, sit):
    table = sit(lambda stretch: waits_for(duties.AnswerPlayer)(stretch) and len(stretch.duty.cue.choices) == 4)
    duty = table.stretch.duty
    assert f"Seat {duty.seat} asks: “How much?”" in table.page.text
    wrong = next(place for place, one in enumerate(duty.cue.choices) if one != table.plan.questions[duty.step].key)
    table.tap(f"answer:{wrong}")
    assert [skill for skill, *_traps in wrong_answers(db, table)] == ["next-bet"]


@pytest.mark.parametrize("slip", ["hand face down, and it wins", "beaten hand still face up"])
def test_a_slip_at_the_showdown_is_told_as_the_move_that_it_was_wherever_it_is_shown(db, sit, slip):
    table = sit(lambda stretch: waits_for(TurnLosersDown)(stretch) and len(stretch.duty.winners) == 1)
    duty = table.stretch.duty
    seat = duty.winners[0] if "wins" in slip else min(duty.losers)
    at_once = table.tap(f"seat:{seat}" if "wins" in slip else "pot:0")
    assert [skill for skill, *_traps in wrong_answers(db, table)] == ["winner"] and table.hand.finished
    card = table.go_on()
    on_its_own = table.user.get(f"/rounds/{table.token}/{duty.step + 1}")
    for page in map(text, (at_once, card, table.user.get(link(card, "miss=")), on_its_own)):
        assert f"seat {seat}’s {slip}" in page and "You answered" not in page and "Your pick" not in page


def test_an_audition_gives_no_verdict_on_a_move(sit):
    table = sit(waits_for(duties.Burn), mode=AUDITION)
    assert "so play goes on" in (stopped := text(table.tap("stop"))) and "puts it right" not in stopped
    assert "Tap Burn" in (unburned := text(table.tap("deal")))
    assert "You stopped" not in stopped and "You dealt" not in unburned


def test_guided_waits_at_an_error_and_shows_nothing_that_follows_it(sit):
    table = sit(lambda one: one.error and one.watch.moment < len(one.moments) - 1, mode=GUIDED, errors=1)
    at = table.stretch.watch.moment
    assert table.page.text.count("<template") == at
    assert "Tap Stop." in text(table.tap("next")) and table.hand.place.moment == at


def test_the_side_pot_goes_first_and_shares_that_do_not_add_up_are_not_graded(db, sit):
    table = sit(waits_for(CutShares, index=1), "all-in", game="stud8")
    duty = table.stretch.duty
    assert "Nothing was graded" in text(table.tap("answer", **{f"push-1-{duty.winners[0]}": "0"}))
    table.tap("answer", **{f"push-1-{duty.winners[0]}": duty.hand.table.stakes.worth(duty.award.pot.amount)})
    assert [skill for skill, *_traps in wrong_answers(db, table)] == ["split-pot"]

    table = sit(waits_for(TurnLosersDown, index=1), "all-in")
    assert "The last side pot is settled first" in text(table.tap("pot:0"))
    assert table.stretch.duty.index == 1


def test_an_error_is_caught_by_stop_the_seat_and_the_ruling_and_only_once_it_has_happened(db, sit):
    table = sit(lambda stretch: stretch.error and stretch.error.needs_ruling and stretch.watch.moment, errors=1)
    watch, error = table.stretch.watch, table.stretch.error
    assert "nothing was wrong" in text(table.send(Move("stop", watch.moment - 1)))
    assert "Tap the seat that you stopped it for." in text(table.send(Move("stop", watch.moment)))
    assert "<template" not in table.page.text
    table.tap(f"seat:{error.seats[0]}")
    card = text(table.deal().go_on())
    assert "Errors caught 1/1 False stops 1" in card and score_of(db, table) == (-1, 1)


@pytest.mark.parametrize("mode", [WHOLE_HAND, AUDITION])
def test_a_missed_error_is_put_right_and_a_reload_or_an_older_page_gives_no_second_try(db, sit, mode):
    table = sit(lambda stretch: stretch.error and stretch.error.is_timed, mode=mode, errors=1)
    stale = {"turn": table.hand.place.turn, "moment": table.stretch.watch.moment, "move": "stop"}
    said = text(table.tap("wait"))
    assert ("A player puts it right" in said) == (mode is AUDITION) == ("Play on" not in said)
    place = table.hand.place
    assert text(table.user.post(table.address, stale)) == text(table.user.get(table.address)) == said
    assert table.hand.place == place
    assert "Errors caught 0/1 False stops 0" in text(table.deal().go_on())


@pytest.mark.parametrize("rules", ["wsop-cash", "wsop-tournament"])
def test_a_misdeal_shows_cards_of_its_own_and_the_hand_is_then_dealt_anew(db, rules):
    rng, _ = Random(1), translator("en")
    hands = (deal_hand(Room(RULEBOOKS[rules], ("stud",)), "any", rng, Surprises(errors=1)) for _try in range(200))
    whole = next(hand for hand in hands if any(step.key == "misdeal" for step in hand.steps))
    plan = timeline_of(Item.of_hand(whole))
    spoiled, anew = next(pair for pair in pairwise(plan.stretches) if pair[0].error)
    question = plan.questions[spoiled.watch.step]
    for view in (spoiled.moments[-1].draw(_).table, question.view(_)):
        seen = {card for seat in view.seats for card in seat.cards if card}
        assert seen and seen <= set(question.facts.misdealt)
    assert anew.call(_) == "Misdeal. All the cards back, please."
    upcards = [seat.cards[2] for seat in anew.moments[0].draw(_).table.seats]
    assert upcards == [player.cards[2] for player in whole.hand.players]


@pytest.mark.parametrize(("rules", "face_up"), [("tda", 6), ("wsop-tournament", 6), ("roberts", 4)])
def test_a_tournament_turns_all_in_hands_up_once_the_betting_is_over_and_still_deals_the_river_down(rules, face_up):
    rng, _ = Random(1), translator("en")
    script = Script(Room(RULEBOOKS[rules], ("stud",)), rng)
    script.all_in_by(script.cast(2)[0], 4)
    script.fold_the_rest(before=4)
    whole = recorded_hand([*script.moments()][-1], rng)
    stretches = timeline(whole.hand, whole.steps).stretches
    river = next(moment for one in stretches for moment in one.moments if moment.hand.street == 7)
    held = [seat.cards for seat in river.draw(_).table.seats if seat.cards]
    assert [(len(cards) - cards.count(None), cards[6]) for cards in held] == [(face_up, None)] * 2
    assert any("Hands up" in one.call(_) for one in stretches if one.call) == (face_up == 6)
    while_betting = [moment for one in stretches for moment in one.moments if not moment.hand.betting_over]
    assert not any(any(seat.cards[:2]) for moment in while_betting for seat in moment.draw(_).table.seats)


def test_an_exposed_last_card_that_stays_is_named_for_those_who_cannot_see_it():
    rng, _ = Random(1), translator("en")
    hands = (deal_hand(Room(DEFAULT_RULEBOOK, ("stud",)), "showdown", rng, Surprises(errors=2)) for _try in range(99))
    whole = next(hand for hand in hands if any(step.topic.startswith("river-up") for step in hand.steps))
    plan = timeline(whole.hand, whole.steps)
    exposure, after = next(pair for pair in pairwise(plan.stretches) if pair[0].error and pair[0].error.leaves)
    seat, frame = exposure.error.seats[0], after.moments[0].draw(_)
    exposed = whole.hand.player(seat).cards[6]
    assert exposed in frame.table.seats[seat - 1].cards and card_name(exposed, _) in frame.caption


@pytest.mark.parametrize("kind", ["any", "showdown"])
def test_the_pot_can_be_pushed_as_soon_as_the_last_bets_are_in(kind):
    rng, _, met = Random(1), translator("en"), 0
    for _hand in range(6):
        whole = deal_hand(Room(DEFAULT_RULEBOOK, ("stud",)), kind, rng, Surprises())
        for bets_in, then in pairwise(timeline(whole.hand, whole.steps).stretches):
            if isinstance(bets_in.duty, duties.BringBetsIn) and isinstance(then.duty, TurnLosersDown):
                [moment] = then.moments
                met += any(seat.collected for seat in moment.draw(_).table.seats)
    assert met


def test_a_missed_error_is_told_by_what_happened_with_no_question_left_to_answer(sit):
    table = sit(lambda one: one.error and one.error.is_timed and len(one.error.seats) == 2, errors=1)
    happened = rf"street\. Seat {table.stretch.error.seats[0]} [^.]+\."
    assert re.search(rf"{happened}</h1>", table.tap("wait").text)
    assert re.search(rf"{happened} That needed a Stop", text(table.deal().go_on()))


def test_a_missed_double_bet_is_told_with_its_seat_and_its_amount(sit):
    table = sit(lambda one: one.error and one.error.let_go is True, errors=1, game="stud8")
    assert re.search(r"May seat \d [^?]+\d[^?]*\?</h1>", table.tap("wait").text)


def test_more_like_a_false_stop_are_of_its_skill(app, sit):
    table = sit(waits_for(duties.Burn))
    table.tap("stop")
    table.tap("go-on")
    table.deal()
    more = table.user.form("/mistakes", "Five more like this").send()
    assert {one.skill.id for one in questions_of(app, more.request.path.split("/")[2])} == {"irregularity"}


def test_stopping_a_legal_oddity_costs_its_own_mark_and_no_other(db, sit):
    table = sit(lambda stretch: stretch.watch, oddities=1)
    for said in ("nothing was wrong", "nothing to put right"):
        assert said in text(table.send(Move("stop", table.stretch.watch.moment)))
    assert score_of(db, table.deal()) == (-1, 0) and "False stops 1" in text(table.go_on())


def test_a_hint_says_what_the_table_waits_for_and_its_decision_is_then_neither_right_nor_wrong(db, sit):
    table = sit(lambda stretch: stretch.error, errors=1)
    assert "Tap Stop." not in table.page.text
    assert f"Something at seat {table.stretch.error.seats[0]} needs your attention." in text(table.tap("hint"))
    assert "With help" in text(table.deal().go_on()) and score_of(db, table) == (-1, 0)

    audition = sit(lambda stretch: stretch.error, errors=1, mode=AUDITION)
    assert "Tap Stop." not in audition.tap("hint").text and 'value="hint"' not in audition.page.text


def test_the_timer_changes_nothing_while_the_table_waits_and_is_not_the_dealers_time(sit, later):
    table = sit(waits_for(duties.Burn))
    before = table.hand
    later(seconds=20)
    fields = {"turn": before.place.turn, "move": "wait"}
    assert table.user.post(table.address, fields, headers={"Answer-Directly": "1"}).status_code == 204
    table.tap("burn", shown=4000)
    table.tap("deal", shown=99_000)
    assert 4000 <= table.hand.milliseconds - before.milliseconds < 6000


@pytest.mark.parametrize("move", ["shuffle", "seat:9", "seat:", "seat:-1", "seat:²"])
def test_what_is_no_move_is_refused_and_changes_nothing(sit, move):
    table = sit(waits_for(duties.StartBetting))
    before = table.hand.place
    assert table.tap(move).status_code == 422 and "not a move at this table" in text(table.page)
    assert table.hand.place == before


def test_an_auditions_hands_come_in_order_with_no_result_until_the_end(app):
    run = User(app).audition()
    later_hand = f"/box/{run.token}/{run.hands()[1][0]}"
    assert run.user.get(later_hand).request.path == f"/box/{run.token}/1"
    second = AtTable(run.user, run.open(1)).deal(never_stops).go_on()
    assert second.request.path == later_hand and run.user.get(run.review).status_code == 403
    assert User(app, "Kim").sign_up().get(later_hand).status_code == 404
    card = text(deal_all(run.user, second, never_stops))
    assert "Not yet" in card and re.search(r"Missed errors and false stops: [2-9]\. A pass allows 1\.", card)


@pytest.mark.slow
def test_in_an_exam_a_hand_can_be_skipped_paused_and_voided_with_its_slips(app):
    teacher = Teacher(app)
    exam = teacher.assign(teacher.set_of_hands(2), minutes=30)
    run = teacher.trainee().start(exam)
    first, second = run.hands()
    table = AtTable(run.user, run.open(1)).deal(until=waits_for(duties.Burn))
    table.tap("stop")
    skipped_to = run.user.get(re.search(r'id="skip" href="([^"]+)"', table.page.text)[1])
    assert len(re.findall(rf'href="{run.address}/\d+"', run.user.get(f"{run.address}/overview").text)) == 2
    AtTable(run.user, skipped_to).deal()

    teacher.do(exam, change="pause")
    place = table.hand.place
    assert "Paused" in text(table.tap("burn")) and table.hand.place == place
    teacher.do(exam, change="resume")
    assert table.deal().go_on().request.path.endswith("/overview")
    assert run.open(len(first) + len(second) + 1).request.path.endswith("/overview")
    run.hand_in()
    assert teacher.score(run) == (len(first) + len(second), len(first) + len(second) + 1)
    teacher.form(teacher.get(f"{exam}/questions"), "Void").send()
    assert teacher.score(run) == (len(second), len(second))
    assert re.search(r"Hand 1 · Seven-card stud Voided .+ Hand 2 · Seven-card stud \d", teacher.reads(run.review))


def sat_with_false_stops(trainee, exam, count):
    """An attempt at two hands, handed in with so many false stops in the first."""
    run = trainee.start(exam)
    table = AtTable(trainee, run.open(1))
    for _ in range(count):
        table.deal(until=waits_for(duties.Burn)).tap("stop")
        table.tap("burn")
    AtTable(trainee, table.deal().go_on()).deal()
    run.hand_in()
    return run


@pytest.mark.both_databases
@pytest.mark.parametrize("forgiven_by", ["override", "void"])
@pytest.mark.slow
def test_an_exam_is_failed_by_too_many_lapses_until_one_is_forgiven(app, forgiven_by):
    teacher = Teacher(app)
    exam = teacher.assign(teacher.set_of_hands(2), minutes=30, pass_mark=50)
    passing, failing = (sat_with_false_stops(teacher.trainee(name), exam, n) for name, n in (("Ann", 1), ("Bo", 2)))
    assert [teacher.grades()[name][-1] for name in ("Ann", "Bo")] == ["Pass", "Not passed"]
    assert re.search(r"Irregularit[^×]* ×3", text(teacher.get(f"{exam}/questions")))
    assert "A pass allows" not in text(teacher.get(passing.review))
    assert "Missed errors and false stops: 2. A pass allows 1." in text(teacher.get(failing.review))

    if forgiven_by == "void":
        teacher.form(teacher.get(f"{exam}/questions"), "Void").send()
    else:
        teacher.override(failing, teacher.score(failing)[1], "right")
    assert teacher.grades()["Bo"][-1] == "Pass"
    assert f"False stops {int(forgiven_by == 'override')}" in text(teacher.get(failing.review))


@pytest.mark.parametrize("kind", ["exam", "practice"])
def test_a_whole_hand_is_one_question_wherever_questions_are_counted(app, kind):
    teacher = Teacher(app)
    mixed = teacher.set_of_hands(1)
    teacher.do(mixed, **SECTION | {"skill": "bring-in"}, count=1)
    assignment = teacher.assign(mixed, kind=kind)
    run = teacher.trainee().start(assignment)
    table = AtTable(run.user, run.open(1)).deal(until=waits_for(duties.Burn))
    assert "Question 1/2" in text(table.tap("stop")) and " 0/2 " in text(teacher.get(assignment))
    assert "Question 2/2" in text(table.deal().go_on()) and " 1/2 " in text(teacher.get(assignment))
    last = len(run.questions)
    run.answer("+", first=last)
    review = text(teacher.get(run.review))
    assert "1. Whole hand" in review and "2. Bring-in" in review
    for position, number in ((last - 1, 1), (last, 2), (last + 1, 1)):
        assert f"Question {number}/2" in text(teacher.get(f"{run.review}/{position}"))


@pytest.mark.parametrize("options", ["/deal", "/audition"])
def test_saving_my_room_leads_back_to_the_options_that_it_was_opened_from(app, options):
    ann = User(app)
    assert ann.form(link(ann.get(options), "from="), "Save").send().request.path == options


def test_the_pace_that_is_chosen_with_the_options_holds_for_later_hands(app):
    ann = User(app)
    assert 'data-beat="1.6"' in ann.form("/deal", "Deal").send(pace="slow").text
    assert 'data-beat="1.6"' in ann.form("/audition", "Deal").send().text


def test_homework_goes_from_a_question_into_the_box_and_out_again(app):
    teacher = Teacher(app)
    mixed = teacher.new_set(1)
    teacher.do(f"{mixed}/hands", hands=1, hand_kind="showdown", game="razz")
    run = teacher.trainee().start(teacher.assign(mixed, kind="practice")).answer("+")
    table = AtTable(run.user, run.user.get(run.address)).deal(until=waits_for(duties.Burn))
    table.tap("stop")
    assert run.user.get(run.address).request.path == table.address
    assert f"{len(run.questions)} of {len(run.questions) + 1} right" in text(table.deal().go_on())


def test_a_set_of_hands_keeps_its_errors_through_its_file(db):
    made, room = school(db), Room(DEFAULT_RULEBOOK)
    hands = committed(db, drill_sets.create, made.owner, "Audition", room, starter("audition", room, Random(1)))
    saved = write_set(hands, entries.in_order(db, hands))
    read = [entry.item for entry in read_set(saved)[2]]
    assert [(item.whole, item.snapshots) for item in read] == [
        (one["whole"], one["steps"]) for one in json.loads(saved)["items"]
    ]
    assert sum(bool(stretch.error) for item in read for stretch in timeline_of(item).stretches) >= 2

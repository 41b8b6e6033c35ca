"""Following the path, and what it opens up."""

import re

import pytest

from dealer_trainer.cardroom.room import Room
from dealer_trainer.drills.skills import SKILLS, TRAPS
from dealer_trainer.engine.games import GAMES
from dealer_trainer.engine.rulebooks import RULEBOOKS
from dealer_trainer.lessons.path import LESSONS, UNITS
from dealer_trainer.web.app import create_app
from dealer_trainer.web.settings import Settings
from tests.builders import dealt, form_for
from tests.web.actors import PASSWORD, Teacher, User, accepted, saying
from tests.web.box.sitting import AtTable
from tests.web.client import link, text
from tests.web.learn.walking import answer, go_on, step_at, take
from tests.web.practice.own_plan import answer_round


@pytest.fixture
def ann(app):
    return User(app, "Ann")


def test_the_first_unit_says_what_grey_means(ann):
    assert "What is greyed does not decide it." in ann.reads("/learn/ranks-and-suits/2")


def test_a_beginner_is_one_tap_from_a_table_and_a_dealer_three_questions(app, ann):
    first = ann.form("/", "I’ve never dealt Start from the cards").send()
    assert 'class="felt' in first.text and "Every card has a rank" in text(first)
    dealer = User(app)
    placement = dealer.form(link(dealer.get("/"), "/plan/")).send()
    assert 'class="felt' in placement.text and "There is no clock" in text(placement)
    assert "data-clock" not in placement.text


def test_a_guests_place_is_kept_and_home_leads_back_to_it(ann):
    left = take(ann, "bring-in", steps=3)
    assert "The bring-in Your next lesson Continue" in ann.reads("/learn")
    assert ann.form("/", to="/today").send().request.url == left.request.url
    assert "Done: The bring-in" in text(take(ann, "bring-in"))
    assert "✓ The bring-in Lesson Done" in ann.reads("/")
    assert "Bets, calls and raises Your next lesson Start" in ann.reads("/learn")


@pytest.mark.both_databases
def test_the_lesson_on_the_controls_says_each_move_and_waits_for_its_error_to_be_stopped(ann):
    table = AtTable(ann, ann.form("/learn/the-box/1", "Sit in the box").send())
    assert "Everyone has anted. Tap Bets in." in text(table.page)
    error = table.deal(until=lambda stretch: stretch.error).stretch.error
    assert f"Something at seat {error.seats[0]} needs your attention. Tap Stop." in text(table.tap("wait"))
    assert table.stretch.error is error and table.plan.questions[table.stretch.watch.step].key.verb == "turn"
    assert "Done: The controls of the box" in text(take(ann, "the-box"))


@pytest.mark.parametrize("slip", [{"help": 3}, {"helped": 1}, "wrong"])
def test_a_miss_or_a_helped_answer_brings_another_of_the_same_kind(ann, slip):
    page = ann.get("/learn/bring-in/3?deal=5")
    question = step_at(page.request.url)[1]
    told = answer(ann, page, question.traps["wrong-end"]) if slip == "wrong" else answer(ann, page, **slip)
    again = go_on(ann, told)
    assert again.request.path == page.request.path and step_at(again.request.url)[1] != question
    assert go_on(ann, answer(ann, again)).request.path == "/learn/bring-in/4"


def test_a_refused_answer_keeps_what_was_typed_and_a_step_can_be_skipped(ann):
    page = ann.get("/learn/bets/6?deal=1&answered=1&call=ten&raise=20")
    assert page.status_code == 422 and "“ten” is not an amount" in text(page) and 'value="20"' in page.text
    assert ann.form(page, "Skip this step").send().request.path == "/learn/bets/7"


@pytest.mark.slow
def test_lessons_are_not_marked_and_their_steps_are_not_rationed(ann):
    for _ in range(70):
        ann.do("/learn/pairs/1")
    take(ann, "ranks-and-suits")
    accepted(ann.sign_up().form("/carry-over", "Yes, it is mine").send())
    data = ann.get("/account/data").json
    assert data["rounds"] == [] and {one["lesson"]: one["done"] for one in data["lessons"]} == {
        "pairs": False,
        "ranks-and-suits": True,
    }


@pytest.mark.both_databases
def test_a_guests_lessons_join_those_of_the_account(app, ann):
    take(ann.sign_up(), "pairs", steps=2)
    guest = User(app, "Ann")
    take(guest, "pairs", steps=4)
    take(guest, "ranks-and-suits")
    guest.do("/sign-in", code="", name="Ann", password=PASSWORD)
    accepted(guest.form("/carry-over", "Yes, it is mine").send())
    assert "✓ Ranks and suits Done What beats what: pairs 4/10" in ann.reads("/learn")


def test_the_lesson_follows_the_rulebook_chosen_once(ann):
    assert "that is the highest" in ann.reads("/learn/razz-order")
    assert "Rulebook: Classic club rules" in text(ann.form("/room").send(rules="classic"))
    assert "the lowest upcard brings in at razz too" in ann.reads("/learn/razz-order")
    assert "Lowest upcard, ace low." in ann.reads("/learn/cards/razz")
    assert "Mistakes with the cards" not in ann.reads("/learn")
    assert "Classic club rules" in text(ann.post("/practise", {"skill": "winner"}))
    assert not any(
        'name="rules"' in ann.get(page).text for page in ("/practise", "/practise/mix", "/deal", "/audition")
    )


@pytest.mark.slow
@pytest.mark.parametrize("raises", [0, 1])
def test_a_house_with_hardly_any_raises_can_still_finish_the_betting_lessons(engine, raises):
    house = RULEBOOKS["roberts"].amended("Tight", {"raises": raises})
    ann = User(create_app(Settings(house), engine))
    for lesson in (LESSONS["bets"], LESSONS["the-cap"]):
        for step in lesson.steps_in(Room(house)):
            page = accepted(ann.get(f"/learn/{lesson.id}/{step.number}"))
            if 'id="next"' not in page.text:
                page = answer(ann, page, rules=house)
            page = go_on(ann, page)
        assert "Done:" in text(page)


def test_a_miss_leads_to_the_step_of_its_trap_under_its_book_and_back(ann):
    (question,) = dealt(1, traps=("tie-rule",), games=("stud",), rules="tda")
    address = f"{ann.round([question])}/1"
    step = ann.get(link(ann.post(address, form_for(question, question.traps["tie-rule"])), "/lessons/"))
    assert "compare their highest cards by suit" in text(step) and "Poker TDA Rules" in text(step)
    assert link(go_on(ann, step), "/rounds/") == address
    assert "Ranks and suits Your next lesson" in ann.reads("/learn")


def test_a_weak_trap_leads_to_its_step_in_the_game_in_which_it_last_caught_the_trainee(ann):
    for game, said in (("stud", "An ace is the highest upcard"), ("razz", "The ace is low")):
        (question,) = dealt(1, traps=("ace-wrong-way",), games=(game,))
        ann.post(f"{ann.round([question])}/1", form_for(question, question.traps["ace-wrong-way"]))
        assert said in ann.reads(link(ann.get("/progress"), "trap=ace-wrong-way"))


@pytest.mark.parametrize("back", ["//elsewhere.example", "https://elsewhere.example", "/\\elsewhere.example", "/\tx"])
def test_the_way_back_stays_on_this_site(ann, back):
    assert "‹ Path" in text(ann.get("/learn/pairs/1", query_string={"back": back}))


UNSOURCED = {"classic": ("read-wager", "procedure", "rake"), "tda": ("rake",), "wsop-tournament": ("rake",)}


@pytest.mark.slow
def test_every_old_lesson_address_opens_a_step_under_every_book(ann):
    for skill in SKILLS:
        for rules in RULEBOOKS:
            page = accepted(ann.get(f"/lessons/{skill}?rules={rules}"))
            if skill in UNSOURCED.get(rules, ()):
                assert page.request.path == "/learn"
                continue
            assert step_at(page.request.url)[0].skill == skill and 'class="felt' in page.text


def test_terms_can_be_tapped_in_lessons_and_explanations_and_each_is_in_the_glossary(ann):
    (question,) = dealt(1, skills=("bring-in",))
    told, glossary = (
        ann.post(f"{ann.round([question])}/1", form_for(question, question.key)),
        ann.get("/learn/glossary"),
    )
    for page in (told, ann.get("/learn/one-hand/2")):
        terms = re.findall(r'class="term" href="/learn/glossary#([\w-]+)"', page.text)
        assert "upcard" in terms and all(f'id="{term}"' in glossary.text for term in terms)


@pytest.mark.parametrize("game", GAMES)
def test_a_pocket_card_has_its_own_games_rules_alone(ann, game):
    card = ann.reads(link(ann.get(f"/rules/{game}?rules=tda"), "/learn/cards/"))
    assert "Poker TDA Rules" in card and "The cap is a bet and 4 raises." in card
    expected = (GAMES[game].qualifier == 8, GAMES[game].last_street == 7)
    assert ("none above eight" in card, "The stub is 52" in card) == expected


def todays_questions(user):
    answer_round(user, user.post("/"), asked=(asked := []))
    return asked


@pytest.mark.slow
def test_todays_practice_deals_only_what_has_been_taught_or_practised(ann):
    take(ann, "bring-in")
    for asked in (todays_questions(ann), todays_questions(ann)):
        assert {(one.skill.id, one.situation.hand.table.game.id) for one in asked} == {("bring-in", "stud")}
        assert not any(player.all_in for one in asked for player in one.situation.hand.players)
    assert {trap for one in asked for trap in one.traps} == {"wrong-end", "ace-wrong-way", "suit-order"}
    ann.drill(skill="winner", game="razz", level="1").answer("+")
    asked = [one for one in todays_questions(ann) if one.skill.id != "bring-in"]
    assert {(one.skill.id, one.situation.hand.table.game.id) for one in asked} == {("winner", "razz")}
    assert all(TRAPS[trap].basic for one in asked for trap in one.traps)


def test_a_tap_on_a_skill_starts_it_in_the_games_learned(ann):
    take(ann, "bring-in")
    assert {one.situation.hand.table.game.id for one in ann.begin("/practise", skill="bring-in").questions} == {"stud"}
    assert {one.skill.id for one in ann.begin("/practise", skill="winner").questions} == {"winner"}


def test_a_mix_keeps_its_table_size_for_another_round(ann):
    run = ann.drill(players="3").answer("+" * 10)
    assert {len(one.situation.hand.players) for one in (*run.questions, *ann.begin(run.address).questions)} == {3}


def place(user, right):
    run, position = user.begin("/placement"), 1
    while user.get(f"{run.address}/{position}").request.path != run.address:
        if position <= right:
            run.answer("+", first=position)
        else:
            accepted(user.form(f"{run.address}/{position}", "I don’t know").send())
        position += 1
    return user.get(run.address), position - 1


@pytest.mark.slow
def test_a_placement_marks_the_units_passed_and_practice_keeps_to_them(ann):
    summary, asked = place(ann, right=9)
    assert asked == 16 and "You can skip 12 lessons of 26" in text(summary)
    assert ann.reads("/learn").count("You can skip it") == 2
    practised = todays_questions(ann)
    assert {one.situation.hand.table.game.id for one in practised} == {"stud"}
    skills = {one.skill.id for one in practised}
    assert len(skills) > 5 and skills.isdisjoint({"side-pots", "irregularity"})
    assert ann.form(summary, "Start today").send().request.path == "/learn/low-hands/1"


@pytest.mark.slow
def test_a_placement_with_nothing_right_leads_to_the_first_lesson(ann):
    summary, _asked = place(ann, right=0)
    assert "Take a lesson first" in text(ann.post("/"))
    assert ann.form(summary, "Start today").send().request.path == "/learn/ranks-and-suits/1"


@pytest.mark.slow
def test_a_placement_with_everything_right_leads_to_practice(ann):
    summary, _asked = place(ann, right=50)
    # The last unit is for games that this room does not spread.
    assert text(summary).count("You can skip it") == len(UNITS) - 1
    assert "Question 1/25" in text(ann.form(summary, "Start today").send())


def test_home_puts_work_that_is_due_first(app):
    teacher = Teacher(app)
    ann = teacher.trainee()
    take(ann, "pairs", steps=1)
    teacher.assign(title="Friday test")
    home = ann.get("/")
    assert text(home).index("Friday test") < text(home).index("What beats what")
    assert home.text.count("is-primary") == 1 and saying(home, "Ruling desk")
    assert ann.form(home, "Start").send().request.path.startswith("/exams/")


@pytest.mark.parametrize("step", ["rake/2", "routine/3", "counting-chips/1", "counting-chips/3", "routine/4"])
def test_a_word_in_its_everyday_sense_cannot_be_tapped(ann, step):
    page = accepted(ann.get(f"/learn/{step}"))
    assert not {"betting-round", "stack", "dead"} & {*re.findall(r"glossary#([\w-]+)", page.text)}


def test_the_example_of_chips_to_count_has_no_figures(ann):
    page = ann.get("/learn/counting-chips/3")
    wagers = re.findall(r'<span class="bet">(.*?)<span class="tag"', page.text, re.S)
    assert wagers and not any("<b>" in wager for wager in wagers)

"""A class's daily review of the house's questions, and what is kept of them."""

import pytest
from sqlalchemy import func, select

from dealer_trainer.school.storage.tables import HouseQuestion
from tests.web.actors import PASSWORD
from tests.web.client import text
from tests.web.house.writing import BUY_IN, Author, choose


def second_question(trainee):
    """What a round of their daily practice asks second."""
    return text(trainee.practise().answer("+").open(2))


def test_only_the_chosen_topics_come_up_and_only_in_that_class(author):
    author.paste(into="")
    ann = author.trainee()
    assert "House question" not in second_question(ann)
    author.review("Buy-ins")
    assert "Buy-ins" in ann.reads("/practise") and "Jackpot" not in ann.reads("/practise")
    assert BUY_IN in second_question(author.trainee("Bo"))
    author.new_class("Winter")
    assert "House question" not in second_question(author.trainee("Cy"))


@pytest.mark.parametrize(("answer", "is_back_at_once"), [("Twenty", False), ("Ten", True)])
def test_a_right_answer_rests_for_a_day_and_a_wrong_one_does_not(author, answer, is_back_at_once):
    author.paste(into="")
    author.review("Buy-ins")
    ann = author.trainee()
    choose(ann, ann.do("/practise/house", topic="Buy-ins"), answer)
    assert (BUY_IN in second_question(ann)) == is_back_at_once


def test_a_right_answer_is_due_again_the_next_day(author, later):
    author.paste(into="")
    author.review("Buy-ins")
    choose(ann := author.trainee(), ann.do("/practise/house"), "Twenty")
    later(days=1)
    assert BUY_IN in second_question(ann)


def test_a_question_in_an_exam_waits_for_its_results(author):
    exam = author.assign(author.paste())
    author.review("Buy-ins")
    ann = author.trainee()
    ann.start(exam).hand_in()
    assert "Buy-ins" not in ann.reads("/practise") and ann.post("/practise/house").status_code == 422
    (sitting := author.trainee("Bo")).start(exam)
    author.do(exam, change="release")
    assert "Buy-ins" in ann.reads("/practise")
    assert "Buy-ins" not in sitting.reads("/practise") + author.trainee("Latecomer").reads("/practise")


def test_a_question_met_before_cannot_be_looked_up_during_the_exam(author):
    drill_set = author.paste()
    author.review("Buy-ins")
    choose(ann := author.trainee(), ann.do("/practise/house"), "Ten")
    exam = author.assign(drill_set)
    assert "Buy-ins" in ann.reads("/practise")
    ann.start(exam)
    assert ann.post("/practise/house").status_code == 422


def test_a_set_and_its_live_round_say_beforehand_that_they_share_a_question_with_an_exam(author):
    other = author.paste()
    assert "in an exam" not in author.reads(other)
    author.assign(author.paste())
    assert "results are not out: 1 and 2." in author.reads(other)
    assert "This round shows their answers" in text(author.post(f"{other}/present"))
    assert "This homework shows the answers" in author.reads(author.assign(other, kind="practice"))


def test_questions_with_no_topic_can_be_reviewed(author):
    author.write()
    author.review("-")
    assert BUY_IN in text(author.trainee().form("/practise", to="/practise/house").send())


def test_an_exam_says_that_a_question_was_reviewed_before(author):
    drill_set = author.paste()
    author.review("Buy-ins")
    choose(ann := author.trainee(), ann.do("/practise/house"), "Twenty")
    assert "their answers may be known: 1." in author.reads(author.assign(drill_set))


@pytest.mark.both_databases
def test_they_are_in_the_exports_and_an_erased_trainee_takes_only_their_answers(author):
    run = (ann := author.trainee()).start(author.assign(author.paste(), kind="practice"))
    choose(ann, f"{run.address}/1", "Ten")
    assert author.get("/account/data").json["house_questions"][0]["prompt"] == BUY_IN
    (answer,) = author.data_of("Ann")["rounds"][0]["answers"]
    assert (answer["skill"], answer["given"]) == ("house", [0])

    author.do(f"{author.page_of('Ann')}/erase", confirm="Ann")
    assert "Ann" not in author.grades() and BUY_IN in author.reads("/teach/questions")


@pytest.mark.both_databases
def test_a_leaver_hands_them_on_and_leaves_no_upload_behind(app, db, author):
    leaver = Author(app, "Leaver")
    leaver.paste()
    author.form("/teach/instructors/2/remove").send(heir="1", current=PASSWORD)
    assert BUY_IN in author.reads("/teach/questions")
    assert db.scalar(select(func.count()).select_from(HouseQuestion)) == 2

"""A lesson says little at a time, and no word before it has explained it."""

import re
from dataclasses import replace

import pytest

from dealer_trainer import i18n
from dealer_trainer.cardroom.room import Room
from dealer_trainer.drills.hints import hint
from dealer_trainer.engine.rulebooks import RULEBOOKS
from dealer_trainer.i18n import translator
from dealer_trainer.lessons.glossary import GLOSSARY, MARK, pieces, terms_by_form
from dealer_trainer.lessons.path import LESSONS, UNITS
from dealer_trainer.lessons.step_words import step_pieces, terms_in
from dealer_trainer.lessons.watching import scene
from tests.catalogue import COMPLETE_LANGUAGES
from tests.lessons.plain_words import step_text
from tests.lessons.test_examples import ROOMS, WORDINGS, questions_of

STEPS = [step for lesson in LESSONS.values() for step in lesson.steps]
TEXTS = [text for step in STEPS for text in (getattr(step, name) for name in WORDINGS) if text]
EN = translator("en")
# These come first in another sense: a form's box, and the French verb for scrambling cards.
EVERYDAY = {"box", "mélange"}
MOST_WORDS = {"en": 42, "fr": 44}


def terms_spelt_in(text, language):
    """Whatever reads like a term, marked or not. Of two that overlap, the longer is taken."""
    terms = terms_by_form(translator(language))
    forms = "|".join(map(re.escape, sorted(terms.keys() - EVERYDAY, key=len, reverse=True)))
    return [(form, terms[form]) for form in re.findall(rf"(?<![\w-])(?:{forms})(?![\w-])", text.lower())]


def dealt_words(lesson, step, room, seed, _):
    """What a step's screens say besides its own text: prompts, hints, choices, notes and rulings."""
    if step.do == "watch":
        yield scene(step, room, seed, _).told
    for question in questions_of(lesson, step, room, seed):
        skill, situation = question.skill, question.situation
        yield skill.explain(situation, _).ruling
        yield from question.view(_).notes
        if step.do != "show" or skill.id in ("irregularity", "double-bet"):
            yield skill.prompt(situation, _)
        if step.do != "show":
            yield hint(question, _)
            if isinstance(choices := skill.kind.controls(situation, _), dict):
                yield from choices.values()


def used_too_soon(room, language, seeds):
    _, explained, found = translator(language), set(), set()
    for lesson in LESSONS.values():
        for fine in (False, True):
            # What a fine point explains cannot be counted on later.
            known = set(explained) if fine else explained
            for step in lesson.steps_in(room, fine=fine):
                known |= {*terms_in([step], room, language, only_new=True)}
                marked = [(piece.words, piece.term) for piece in step_pieces(step, room, _) if piece.term]
                dealt = [said for seed in seeds for said in dealt_words(lesson, step, room, seed, _)]
                spelt = terms_spelt_in(" | ".join([step_text(step, room, _), *dealt]), language)
                for words, term in (*marked, *spelt):
                    if term not in known:
                        found.add(f"{lesson.id} step {step.number}: “{words}”")
    return sorted(found), explained


@pytest.mark.parametrize("language", COMPLETE_LANGUAGES)
@pytest.mark.parametrize("book", [*RULEBOOKS, "small", "spread"])
def test_no_term_is_written_before_the_step_that_explains_it(book, language):
    assert used_too_soon(ROOMS[book], language, ())[0] == []


def test_that_check_catches_a_lesson_moved_too_early(monkeypatch):
    monkeypatch.setattr(f"{__name__}.LESSONS", {"bring-in": LESSONS["bring-in"]})
    assert "bring-in step 1: “upcard”" in used_too_soon(ROOMS["roberts"], "en", ())[0]


@pytest.mark.parametrize("language", COMPLETE_LANGUAGES)
def test_every_term_is_explained_on_the_path_and_no_form_belongs_to_two(language):
    assert {term for name in ("roberts", "small") for term in used_too_soon(ROOMS[name], language, ())[1]} == set(
        GLOSSARY.values()
    )
    forms = [form for term in GLOSSARY.values() for form in term.forms(translator(language))]
    assert len(forms) == len({form.lower() for form in forms})


@pytest.mark.parametrize("language", COMPLETE_LANGUAGES)
def test_a_step_is_about_forty_words_with_no_mark_left_in_them(language):
    for room in ROOMS.values():
        for lesson in LESSONS.values():
            for step in (one for one in lesson.steps if one.applies(room)):
                said = step_text(step, room, translator(language))
                assert len(said.split(" ")) <= MOST_WORDS[language], (lesson.id, said)
                assert not re.search(r"[][*|{}]", said), (lesson.id, said)


def test_each_text_marks_the_same_terms_in_every_language():
    """A word in its everyday sense, as in "round up", is seldom a term in the other language too."""
    for text in TEXTS:
        english, french = (
            {(piece.term.id, piece.explained) for piece in pieces(text, translator(language)) if piece.term}
            for language in ("en", "fr")
        )
        assert english == french, text


def test_only_marked_words_are_terms():
    found = pieces("Never round up a *side pot*, or an odd stack: [change one down|change-down] this [Round].", EN)
    assert [(words, term.id, explained) for words, term, explained in found if term] == [
        ("side pot", "side-pot", True),
        ("change one down", "change-down", False),
        ("Round", "betting-round", False),
    ]


def marks_with_no_term(text, _):
    terms = [piece for piece in pieces(text, _) if piece.term]
    return len(MARK.findall(_(text))) - len(terms)


@pytest.mark.parametrize("language", COMPLETE_LANGUAGES)
def test_every_mark_is_whole_and_names_a_term(language):
    _ = translator(language)
    for text in TEXTS:
        assert not marks_with_no_term(text, _), _(text)
        assert not re.search(r"[][*]", MARK.sub("", _(text))), _(text)


@pytest.mark.parametrize("text", ["a [potluck]", "a *potluck*", "a [pot|potluck]"])
def test_that_check_catches_a_mark_with_no_term(text):
    assert marks_with_no_term(text, EN) == 1


def test_a_percent_sign_in_a_lesson_is_only_that(monkeypatch):
    monkeypatch.setattr(i18n, "DATA_MESSAGES", set())
    step = replace(STEPS[0], text=i18n.read_message("Take 10% of the [pot],\nor 5%s.", "lesson"))
    for language in COMPLETE_LANGUAGES:
        assert step_text(step, ROOMS["roberts"], translator(language)) == "Take 10% of the pot, or 5%s."


def test_marks_are_only_in_steps():
    """Nothing reads those of a title or a meaning."""
    unread = [one.title for one in (*LESSONS.values(), *UNITS.values())] + [term.meaning for term in GLOSSARY.values()]
    for _ in map(translator, COMPLETE_LANGUAGES):
        assert [_(text) for text in unread if re.search(r"[][*|]", _(text))] == []


def test_a_house_rulebooks_name_is_not_read_for_marks():
    room = Room(replace(RULEBOOKS["roberts"], name="*Stars* [pot] {raises}"))
    assert room.rules.name in step_text(LESSONS["rulebooks"].steps[0], room, translator("en"))


@pytest.mark.parametrize(("language", "said"), [("en", r"\b(kill|muck)"), ("fr", r"\b(retirez les mains|rebut)")])
def test_only_the_cash_books_lessons_kill_losing_hands(language, said):
    def says_it(room):
        steps = (step_text(step, room, translator(language)) for step in STEPS if step.applies(room))
        return any(re.search(said, text) for text in steps)

    assert [book for book in RULEBOOKS if says_it(ROOMS[book])] == ["roberts", "wsop-cash"]


def test_a_step_on_whether_a_bet_out_of_turn_binds_says_that_it_takes_three_players():
    steps = [step for step in STEPS if {"out-of-turn", "binds"} <= {*terms_of(step)}]
    assert steps and all("three or more still in" in EN(step.text) for step in steps)


def terms_of(step):
    return [term.id for term in terms_in([step], ROOMS["roberts"], "en")]

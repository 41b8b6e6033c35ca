"""A lesson says little at a time, and no word before it has explained it."""

import pytest

from dealer_trainer.drills.hints import hint
from dealer_trainer.engine.rulebooks import RULEBOOKS
from dealer_trainer.i18n import LANGUAGES, translator
from dealer_trainer.lessons.glossary import GLOSSARY, pieces
from dealer_trainer.lessons.path import LESSONS
from dealer_trainer.lessons.step_words import step_text
from dealer_trainer.lessons.watching import scene
from tests.lessons.test_examples import questions_of

MOST_WORDS = {"en": 42, "fr": 44}


def dealt_words(lesson, step, rules, seed, _):
    """What a step's screens say besides its own text: prompts, hints, choices, notes and rulings."""
    if step.do == "watch":
        yield scene(step, step.room(rules), seed, _).told
    for question in questions_of(lesson, step, rules, seed):
        skill, situation = question.skill, question.situation
        yield skill.explain(situation, _).ruling
        yield from question.view(_).notes
        if step.do != "show" or skill.id in ("irregularity", "double-bet"):
            yield skill.prompt(situation, _)
        if step.do != "show":
            yield hint(question, _)
            if isinstance(choices := skill.kind.controls(situation, _), dict):
                yield from choices.values()


def used_too_soon(rules, language, seeds):
    _, explained, found = translator(language), set(), set()
    for lesson in LESSONS.values():
        for fine in (False, True):
            # What a fine point explains cannot be counted on later.
            known = set(explained) if fine else explained
            for step in lesson.steps_under(rules, fine=fine):
                own = list(pieces(step_text(step, rules, _), language))
                known |= {piece.term for piece in own if piece.explained}
                dealt = [said for seed in seeds for said in dealt_words(lesson, step, rules, seed, _)]
                for piece in (*own, *(piece for said in dealt for piece in pieces(said, language))):
                    if piece.term and piece.term not in known:
                        found.add(f"{lesson.id} step {step.number}: “{piece.words}”")
    return sorted(found), explained


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("book", RULEBOOKS)
@pytest.mark.parametrize("seeds", [(), pytest.param(range(1, 7), marks=pytest.mark.slow)], ids=["written", "dealt"])
def test_no_term_is_used_before_the_step_that_explains_it(book, language, seeds):
    assert used_too_soon(RULEBOOKS[book], language, seeds)[0] == []


def test_that_check_catches_a_lesson_moved_too_early(monkeypatch):
    monkeypatch.setattr(f"{__name__}.LESSONS", {"bring-in": LESSONS["bring-in"]})
    assert "bring-in step 1: “upcard”" in used_too_soon(RULEBOOKS["roberts"], "en", ())[0]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_term_is_explained_on_the_path_and_no_form_belongs_to_two(language):
    assert used_too_soon(RULEBOOKS["roberts"], language, ())[1] == set(GLOSSARY.values())
    forms = [form for term in GLOSSARY.values() for form in term.forms[language]]
    assert len(forms) == len({form.lower() for form in forms})


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_step_is_about_forty_words_with_no_mark_left_in_them(language):
    for rules in RULEBOOKS.values():
        for lesson in LESSONS.values():
            for step in (one for one in lesson.steps if one.applies(rules)):
                said = "".join(piece.words for piece in pieces(step_text(step, rules, translator(language)), language))
                assert len(said.split(" ")) <= MOST_WORDS[language] and "*" not in said, (lesson.id, said)


def test_of_two_terms_that_overlap_the_longer_is_meant():
    found = [piece.term.id for piece in pieces("An open pair, a *side pot* and a potluck.", "en") if piece.term]
    assert found == ["open-pair", "side-pot"]

"""The dealer's words on a page, each of which can be tapped for its meaning."""

import re
from collections.abc import Iterable
from functools import lru_cache

from flask import url_for
from markupsafe import Markup

from ...cardroom.room import Room
from ...drills.question import Question
from ...lessons.glossary import Piece, Term
from ...lessons.look_up import step_that_teaches
from ...lessons.step_words import terms_in
from ..jinja import unbroken
from ..request import translator


def with_terms(text: Iterable[Piece]) -> Markup:
    """Link each marked term of a text to the glossary. One being explained stands out."""
    parts = []
    for words, term, explained in text:
        part = _link(term, words) if term else unbroken(words)
        parts.append(Markup("<dfn>{}</dfn>").format(part) if explained else part)
    return Markup().join(parts)


def term_list(terms: Iterable[Term]) -> Markup:
    return Markup(", ").join(_link(term, term.forms(translator())[0]) for term in terms)


def terms_for(question: Question, said: str) -> list[Term]:
    """The terms to offer under what is `said` of a question: those in it that its lessons mark."""
    _ = translator()
    room = question.room
    marked = _taught_with(
        room.for_lessons, question.skill.id, question.aim, room.game.id, question.lesson_topic, _.language
    )
    return [term for term in marked if any(re.search(rf"(?i)\b{re.escape(form)}\b", said) for form in term.forms(_))]


@lru_cache(maxsize=1024)
def _taught_with(room: Room, skill: str, trap: str | None, game: str, topic: str, language: str) -> list[Term]:
    found = (step_that_teaches(room, skill, trap, game, topic), step_that_teaches(room, skill, game=game))
    steps = (step for lesson, _step in filter(None, found) for step in lesson.steps if step.applies(room))
    return terms_in(steps, room, language)


def _link(term: Term, words: str) -> Markup:
    address = url_for("reference.glossary", _anchor=term.id)
    meaning = translator()(term.meaning)
    return Markup('<a class="term" href="{}" data-meaning="{}">{}</a>').format(address, meaning, words)

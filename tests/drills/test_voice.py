"""What a trainee reads is what a dealer would say."""

import re

import pytest

from dealer_trainer.drills.hints import hint
from dealer_trainer.engine.games import GAMES
from dealer_trainer.engine.rulebooks import RULEBOOKS
from dealer_trainer.i18n import translator
from tests.builders import dealt
from tests.catalogue import french

UNSAID = {
    "en": r"\b(price|wagers?|plaque)\b|\bseat \S+ (has|shows|may)[^.]*\b(it|its) (has|may|was|chips)\b",
    "fr": r"\b(plaque|couchée?s?|coucher|tuée?|tuez|parallèles?|stud poker|"
    r"(le|du|un|aucun) bas|(le|du) haut)\b(?! jeu)",
}


@pytest.mark.parametrize("book", RULEBOOKS)
def test_a_ruling_takes_two_sentences_at_most_and_a_hint_names_no_seat(book):
    for question in dealt(60, rules=book, level=None, games=tuple(GAMES)):
        said = [question.skill.explain(question.situation, translator(language)).ruling for language in UNSAID]
        assert all(1 <= len(re.findall(r"[.?!](?: |$)", ruling)) <= 2 for ruling in said), said
        assert not re.search(r"\b(the|has|for)\b", said[1]), said
        assert not re.search(r"[Ss]eat \d", hint(question, translator("en")))


@pytest.mark.parametrize("language", UNSAID)
def test_no_message_or_lesson_has_a_word_that_dealers_do_not_use(language):
    messages = [message.id if language == "en" else message.string for message in french() if message.id]
    texts = [form for message in messages for form in ([message] if isinstance(message, str) else message)]
    assert [text for text in texts if re.search(UNSAID[language], text, re.I)] == []


def test_a_hint_never_denies_a_double_bet_that_the_answer_has():
    asked = dealt(150, traps=("capped-heads-up", "own-bet-forgotten"), games=("stud",), level=2)
    doubled = [question for question in asked if len(question.key.raise_to) == 2]
    assert doubled and all("two sizes" in hint(question, translator("en")) for question in doubled)


def test_the_queen_is_feminine_in_french():
    (question,) = dealt(1, skills=("read-hand",), games=("razz",))
    assert "Low à la dame" in str(question.skill.kind.controls(question.situation, translator("fr")))

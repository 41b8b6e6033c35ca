"""Telling which choices are right, from a written answer or from marks on the choices. Nothing is guessed."""

import re
from collections.abc import Sequence

from ...errors import Refusal
from ...i18n import N_
from ..names import name_key, tidy
from .question import checked_choices

# Past the sixth, so that a seventh choice is refused and never taken for other text.
LETTERS = "abcdefgh"

_LETTER = rf"\(?[{LETTERS}][.)]{{0,2}}+(?!\w)"
_AND = r"(?: ?[,;&+] ?| )(?:(?:and|et) )?"
LETTER_LIST = rf"{_LETTER}(?:{_AND}{_LETTER})*+"
_NUMBER_LIST = rf"[1-8](?:{_AND}[1-8])*+"
_LETTER_AND_TEXT = re.compile(rf"\(?([{LETTERS}])(?:[.):]| [-—]| (?=\()) ?(.+)")
_NUMBER_WORDS = (
    "one|une?|first|premiere?|once|ace",
    "two|deux|second|seconde|deuxieme|twice|deuce",
    "three|trois|third|troisieme|trey",
    "four|quatre|fourth|quatrieme",
    "five|cinq|fifth|cinquieme",
    "six|sixth|sixieme",
)
_TRUTHS = {"true": True, "vrai": True, "t": True, "v": True, "false": False, "faux": False, "f": False}

SIGNS = "*✓✔☑✅√"
_MARK = rf"[{SIGNS}]\ufe0f?|[(\[](?:correcte?|correct answer|right answer|bonne r[ée]ponse|r[ée]ponse correcte)[)\]]"
_LONGEST_MARK = 20
_ANY_MARK = re.compile(_MARK, re.I)
_TRAILING_MARK = re.compile(rf"(?:{_MARK})\Z", re.I)


def answered(
    prompt: str, written: Sequence[str], answers: Sequence[str], *, by_position: bool = True
) -> tuple[tuple[str, ...], tuple[int, ...]]:
    """Return the choices without their marks, and the indexes of the right ones. Every answer and mark must agree."""
    if answers and not written:
        written = _true_and_false(prompt, answers[0])
    choices = checked_choices(tuple(map(unmarked, written)))
    marked = frozenset(index for index, choice in enumerate(written) if is_marked(choice))
    readings = {_right_by(answer, choices, by_position) for answer in answers}
    if not readings and not marked:
        raise Refusal(N_("The right answer is not given. Give its letter, as in “Answer: B”."))
    # Stars on every choice are bullets, and a sign that is left over may have been meant as a mark.
    if not readings and (len(marked) == len(choices) or any(map(_has_stray_mark, choices))):
        raise Refusal(N_("The marks do not show which choices are right. Give their letters, as in “Answer: A, C”."))
    if marked:
        readings.add(marked)
    if len(readings) > 1:
        raise Refusal(N_("The right answer is given twice, and the two differ."))
    return choices, tuple(sorted(readings.pop()))


def unmarked(choice: str) -> str:
    """Return a choice without the mark that says it is right. Stars in pairs are emphasis or arithmetic, and stay."""
    choice = choice.strip()
    if choice.count("*") > 1:
        return choice
    if mark := _ANY_MARK.match(choice):
        choice = choice[mark.end() :]
    if mark := _TRAILING_MARK.search(choice, max(len(choice) - _LONGEST_MARK, 0)):
        choice = choice[: mark.start()]
    return choice.strip()


def is_marked(choice: str) -> bool:
    return unmarked(choice) != choice.strip()


def _has_stray_mark(choice: str) -> bool:
    if choice.count("*") > 1:
        choice = choice[0] + choice[1:-1].replace("*", "") + choice[-1]
    return bool(_ANY_MARK.search(choice))


def _true_and_false(prompt: str, answer: str) -> tuple[str, ...]:
    """Return the choices that go without saying when the answer is true or false, and else none."""
    word = _folded(answer)
    # A lone F is also the letter of a sixth choice.
    if word in ("t", "v", "f") and (asked := re.search(r"\b(true|vrai|t ?/ ?f|v ?/ ?f)\b", name_key(prompt))):
        word = "true" if asked[0].startswith("t") else "vrai"
    if word in ("true", "false"):
        return ("True", "False")
    if word in ("vrai", "faux"):
        return ("Vrai", "Faux")
    return ()


def _right_by(answer: str, choices: tuple[str, ...], by_position: bool) -> frozenset[int]:
    """Return the choices that an answer names, if just one way to read it fits."""
    key = _folded(answer)
    texts = [_folded(choice) for choice in choices]
    readings = [{index} for index, text in enumerate(texts) if text == key]
    readings += _by_letters(key, texts)
    readings += _by_truth(key, texts)
    if by_position:
        readings += _by_numbers(key, texts)
    fitting = {frozenset(reading) for reading in readings if max(reading) < len(choices)}
    if not fitting:
        message = N_("The answer “%(value)s” is not one of the choices. Give letters, as in “B” or “A, C”.")
        raise Refusal(message, value=tidy(answer))
    if len(fitting) > 1:
        message = N_("The answer “%(value)s” can be read in two ways. Give its letter with a bracket, as in “B)”.")
        raise Refusal(message, value=tidy(answer))
    return fitting.pop()


def _by_letters(key: str, texts: list[str]) -> list[set[int]]:
    """Read “b”, “a and c”, or a letter with its own choice's text."""
    if re.fullmatch(LETTER_LIST, key):
        return [{LETTERS.index(letter) for letter in re.findall(r"\b\w\b", key)}]
    if both := _LETTER_AND_TEXT.fullmatch(key):
        index = LETTERS.index(both[1])
        if index < len(texts) and both[2] in (texts[index], f"({texts[index]})"):
            return [{index}]
    return []


def _by_truth(key: str, texts: list[str]) -> list[set[int]]:
    truths = [_TRUTHS.get(text) if len(text) > 1 else None for text in texts]
    return [{index} for index, truth in enumerate(truths) if truth is not None and truth == _TRUTHS.get(key)]


def _by_numbers(key: str, texts: list[str]) -> list[set[int]]:
    """Read numbers as places in the list. A choice such as “$2” or “Two cards” is then a rival reading of “2”."""
    if not re.fullmatch(_NUMBER_LIST, key):
        return []
    numbers = {int(digit) for digit in re.findall(r"\d", key)}
    if max(numbers) > len(texts):
        return []
    places = {number - 1 for number in numbers}
    spelled = "|".join(rf"(?<!\d){number}(?!\d)|\b(?:{_NUMBER_WORDS[number - 1]})\b" for number in numbers)
    rivals = [{index} for index, text in enumerate(texts) if index not in places and re.search(spelled, text)]
    return [places, *rivals]


def _folded(text: str) -> str:
    """Return text to compare, without case, accents, a final full stop, or the “.0” that a spreadsheet adds."""
    folded = name_key(text).removesuffix(".").strip()
    whole = re.fullmatch(r"(\d++)[.,]0{1,2}", folded)
    return whole[1] if whole else folded

"""A written question, and the check that it passes wherever it comes from."""

from dataclasses import dataclass

from ...errors import Refusal
from ...i18n import N_
from ..names import LONGEST_TIDIED, tidy

FEWEST_CHOICES = 2
MOST_CHOICES = 6
LONGEST_PROMPT = 1000
LONGEST_CHOICE = 300
LONGEST_EXPLANATION = 2000
LONGEST_REFERENCE = 200
LONGEST_TOPIC = 60

_LIMITS = {
    "prompt": (LONGEST_PROMPT, N_("A question can have %(most)s characters at most.")),
    "choices": (LONGEST_CHOICE, N_("A choice can have %(most)s characters at most.")),
    "explanation": (LONGEST_EXPLANATION, N_("An explanation can have %(most)s characters at most.")),
    "reference": (LONGEST_REFERENCE, N_("A reference can have %(most)s characters at most.")),
    "topic": (LONGEST_TOPIC, N_("A topic can have %(most)s characters at most.")),
}
_WITH_LINE_BREAKS = ("prompt", "explanation")


@dataclass(frozen=True)
class WrittenQuestion:
    prompt: str
    choices: tuple[str, ...]
    # Indexes of the right choices, from 0 and ascending.
    right: tuple[int, ...]
    explanation: str = ""
    reference: str = ""
    topic: str = ""


def checked(question: WrittenQuestion) -> WrittenQuestion:
    """Return the question with its text tidied, or raise a refusal that names the field at fault."""
    prompt = tidied(question.prompt, "prompt")
    if not prompt:
        raise Refusal(N_("The question itself is missing.")).about("prompt")
    choices = checked_choices(question.choices)
    right = tuple(sorted(set(question.right)))
    if not right:
        raise Refusal(N_("No choice is marked as right.")).about("right")
    if right[0] < 0 or right[-1] >= len(choices):
        raise Refusal(N_("The right answer is not one of the choices.")).about("right")
    return WrittenQuestion(
        prompt,
        choices,
        right,
        explanation=tidied(question.explanation, "explanation"),
        reference=tidied(question.reference, "reference"),
        topic=tidied(question.topic, "topic"),
    )


def checked_choices(written: tuple[str, ...]) -> tuple[str, ...]:
    if not FEWEST_CHOICES <= len(written) <= MOST_CHOICES:
        message = N_("A question needs %(fewest)s to %(most)s choices, and this one has %(count)s.")
        raise Refusal(message, fewest=FEWEST_CHOICES, most=MOST_CHOICES, count=len(written)).about("choices")
    choices = tuple(tidied(choice, "choices") for choice in written)
    if not all(choices):
        raise Refusal(N_("One of the choices is empty.")).about("choices")
    folded = [choice.casefold() for choice in choices]
    for choice in choices:
        if folded.count(choice.casefold()) > 1:
            raise Refusal(N_("Two choices are the same: “%(value)s”."), value=choice).about("choices")
    return choices


def tidied(text: str, field: str) -> str:
    """The text of one of a question's fields, or a refusal if it is too long."""
    most, too_long = _LIMITS[field]
    # `tidy` would cut a longer text short.
    if len(" ".join(text.split())) <= LONGEST_TIDIED:
        lines = text.splitlines() if field in _WITH_LINE_BREAKS else [text]
        # Twice: taking out a control character can bring a letter and its accent together.
        plain = "\n".join(tidy(tidy(line)) for line in lines).strip()
        if len(plain) <= most:
            return plain
    raise Refusal(too_long, most=most).about(field)

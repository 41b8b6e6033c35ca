"""The forms for an instructor's own questions."""

from collections.abc import Iterable
from string import ascii_uppercase

from ...drills.house.facts import HouseFacts
from ...drills.house.table import TypedSeat, TypedTable
from ...drills.words.names import GAME_NAMES, card_sign
from ...engine import MOST_PLAYERS, CodedError
from ...formats import quiz
from ...formats.cards import read_cards
from ...school.sets import house_questions
from ...school.storage.tables import HouseQuestion
from ..forms import Form, Refusal
from ..forms.fields import Choice, FileUpload, Lines, Option, Text, Ticks, named
from ..request import N_, _
from ..table.set_choice import SetChoice

LETTERS = ascii_uppercase[: quiz.MOST_CHOICES]
SEATS = range(1, MOST_PLAYERS + 1)


def _topic() -> Text:
    return Text(N_("Topic"), render_kw={"maxlength": quiz.LONGEST_TOPIC, "list": "topics", "autocomplete": "off"})


def _explanation() -> Lines:
    return Lines(N_("Explanation"), render_kw={"rows": 3, "maxlength": quiz.LONGEST_EXPLANATION})


def _spaced(cards: str) -> str:
    return " ".join(card_sign(card) if card else "??" for card in read_cards(cards))


class QuestionForm(Form):
    """A question, with a field for each choice (choice-A…) and each seat's cards (cards-1…).

    It is saved whole: a key from one tab, merged with choices from another, could be a key that nobody gave.
    """

    prompt = Lines(N_("Question"), required=True, render_kw={"rows": 3, "maxlength": quiz.LONGEST_PROMPT})
    right = Ticks(N_("Right"), lambda: {letter: Option(letter, letter) for letter in LETTERS})
    explanation = _explanation()
    reference = Text(N_("Reference to the house manual"), render_kw={"maxlength": quiz.LONGEST_REFERENCE})
    topic = _topic()
    game = Choice(N_("Game"), lambda: {"": Option("", _("None")), **named(GAME_NAMES)()}, default="")
    common = Text(N_("Common card"))
    set = SetChoice(N_("Add to a set"))
    # Which saved version the page showed.
    seen = Text()

    def __init__(self, facts: HouseFacts | None = None, topic: str = "") -> None:
        super().__init__(**(self._fields_of(facts) if facts else {"topic": topic}))
        for field in self:
            field.values = {"seat": field.name[-1], "letter": field.name[-1]}
        self.set.offer(or_none=True)

    def facts(self) -> HouseFacts:
        written = {letter: text for letter in LETTERS if (text := self[f"choice-{letter}"].data.strip())}
        for letter in self.right.data:
            if letter not in written:
                raise Refusal(N_("This choice is ticked as right, but is empty.")).about(f"choice-{letter}")
        right = tuple(place for place, letter in enumerate(written) if letter in self.right.data)
        texts = (self.explanation.data, self.reference.data, self.topic.data)
        try:
            return HouseFacts.of(
                quiz.WrittenQuestion(self.prompt.data, (*written.values(),), right, *texts), self._table()
            )
        except Refusal as refusal:
            # What is wrong with the choices as a whole is said above them.
            raise refusal.about("right") if refusal.field == "choices" else refusal from None

    def _table(self) -> TypedTable | None:
        for field in (*(self[f"cards-{seat}"] for seat in SEATS), self.common):
            try:
                read_cards(field.data[:200])
            except CodedError as error:
                raise Refusal(N_("%(cause)s"), cause=error).about(field.name) from error
        seats = [
            TypedSeat(seat, cards, bool(self[f"all-in-{seat}"].data))
            for seat in SEATS
            if (cards := self[f"cards-{seat}"].data.strip())
        ]
        if self.common.data.strip() and not seats:
            raise Refusal(N_("A table needs the cards of at least one seat.")).about("common")
        return TypedTable(tuple(seats), self.game.data, self.common.data.strip()) if seats else None

    @staticmethod
    def _fields_of(facts: HouseFacts) -> dict[str, object]:
        fields: dict[str, object] = {
            name: getattr(facts, name) for name in ("prompt", "explanation", "reference", "topic")
        }
        fields |= {f"choice-{letter}": text for letter, text in zip(LETTERS, facts.choices, strict=False)}
        fields["right"] = tuple(LETTERS[place] for place in facts.right)
        if facts.table:
            fields |= {"game": facts.table.game, "common": _spaced(facts.table.common)}
            for seat in facts.table.seats:
                fields |= {f"cards-{seat.seat}": _spaced(seat.cards), f"all-in-{seat.seat}": "1" * seat.all_in}
        return fields


for _letter in LETTERS:
    setattr(
        QuestionForm, f"choice-{_letter}", Text(N_("Choice %(letter)s"), render_kw={"maxlength": quiz.LONGEST_CHOICE})
    )
for _seat in SEATS:
    setattr(QuestionForm, f"cards-{_seat}", Text(N_("Seat %(seat)s")))
    setattr(QuestionForm, f"all-in-{_seat}", Text(N_("All-in")))


class PickForm(Form):
    """Some of an instructor's questions, and the set for them."""

    question = Ticks[HouseQuestion](N_("Questions"))
    set = SetChoice(N_("Add those ticked to"))

    def __init__(self, questions: Iterable[HouseQuestion]) -> None:
        super().__init__()
        self.topics = house_questions.by_topic(questions)
        self.question.options = {str(one.id): Option(one, "") for its in self.topics.values() for one in its}
        self.set.offer()


class ReviewForm(Form):
    edits = True
    review = Ticks[str](N_("Topics in daily review"))

    def __init__(self, questions: Iterable[HouseQuestion], chosen: tuple[str, ...]) -> None:
        super().__init__(review=chosen)
        self.review.options = {
            # An empty key would read as nothing sent.
            topic or "-": Option(
                topic, topic or _("No topic"), _.ngettext("%(num)s question", "%(num)s questions", len(its))
            )
            for topic, its in house_questions.by_topic(questions).items()
        }


class QuizForm(Form):
    text = Lines(N_("Paste your questions"), render_kw={"rows": 12, "spellcheck": "false"})
    file = FileUpload(N_("Or choose a file: text, CSV or xlsx"))


class KeepQuizForm(Form):
    topic = _topic()
    set = SetChoice(N_("Add to a set"))

    def __init__(self) -> None:
        super().__init__()
        self.set.offer(or_none=True)


class KeyForm(Form):
    right = Ticks[int](N_("The right answer"))
    explanation = _explanation()

    def __init__(self, facts: HouseFacts, ticked: tuple[int, ...] = ()) -> None:
        """The old key is not ticked, or it would stay right beside the new one unless someone unticked it."""
        super().__init__(right=ticked, explanation=facts.explanation)
        self.right.options = {
            str(place): Option(place, text, _("The key now") if place in facts.right else "")
            for place, text in enumerate(facts.choices)
        }

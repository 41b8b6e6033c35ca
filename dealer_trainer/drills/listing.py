"""Questions as `dealer-trainer drills` prints them: plain text, or JSON."""

from collections.abc import Iterator

from ..formats.phh import write_hand
from ..formats.text import Raw
from ..i18n import Translator
from .answers.choice import Choice
from .question import Question
from .skills import TRAPS
from .words.names import card_sign, sentence


def as_json(question: Question, _: Translator) -> dict[str, Raw]:
    skill, situation = question.skill, question.situation
    table = situation.hand.table
    return {
        "skill": skill.id,
        "game": table.game.id,
        "rules": table.rules.id,
        "level": question.level,
        "phh": write_hand(situation.hand),
        "prompt": skill.prompt(situation, _),
        "explanation": str(skill.explain(situation, _)),
        "traps": list(question.traps),
        **{name: fact for name, fact in situation.facts.to_json().items() if name in ("incident", "seat", "choices")},
        "answer": skill.kind.export(question.key, situation),
    }


def as_text(number: int, question: Question, _: Translator) -> Iterator[str]:
    skill, situation, view = question.skill, question.situation, question.view(_)
    yield f"{number}. {_(skill.name)} · {view.game} · {view.stakes} · {view.book}"
    yield from (f"   {rule}" for rule in view.house_rules)
    for seat in view.seats:
        cards = " ".join(f"{card_sign(card) if card else '##':>3}" for card in seat.cards)
        standing = _("Stack %(amount)s", amount=seat.standing) if seat.shows_stack else seat.standing
        yield f"   {_('Seat %(seat)s', seat=seat.seat)}  " + "  ".join(
            filter(None, (cards, standing, seat.move, seat.bet))
        )
    if view.common:
        yield "   " + _("The common card is %(card)s.", card=card_sign(view.common))
    yield "   " + " · ".join(f"{name} {amount}" for name, amount in view.pots)
    yield from (f"   {note}" for note in view.notes)
    yield "   " + skill.prompt(situation, _)
    if isinstance(skill.kind, Choice):
        yield "   " + " / ".join(skill.kind.describe(choice, situation, _) for choice in skill.kind.choices(situation))
    yield ""
    yield "   " + _("Answer: %(answer)s", answer=sentence(skill.kind.describe(question.key, situation, _)))
    yield from (f"   {line}" for line in str(skill.explain(situation, _)).splitlines())
    if question.traps:
        yield "   " + _("Traps: %(traps)s", traps="; ".join(_(TRAPS[trap].name) for trap in question.traps))
    yield ""

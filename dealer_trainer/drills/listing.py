"""Questions as `dealer-trainer drills` prints them: plain text, or JSON."""

from collections.abc import Iterator

from ..formats.phh import write_hand
from ..formats.text import Raw
from ..i18n import Translator
from .answers.choice import Choice
from .question import Question
from .skills import TRAPS
from .words.chips import stacks_in_words
from .words.names import card_sign, sentence


def as_json(question: Question, _: Translator) -> dict[str, Raw]:
    skill, situation = question.skill, question.situation
    table, facts = situation.hand.table, situation.facts
    more = {
        "incident": facts.incident,
        "topic": facts.topic,
        "seat": facts.seat,
        "choices": [skill.kind.export(choice, situation) for choice in facts.choices],
        "facts": skill.exported_facts(situation),
    }
    return {
        "skill": skill.id,
        "game": table.game.id,
        "rules": table.rules.id,
        "level": question.level,
        "phh": write_hand(situation.hand),
        "prompt": skill.prompt(situation, _),
        "explanation": str(skill.explain(situation, _)),
        "traps": list(question.traps),
        "call": skill.call(situation, _),
        **{name: fact for name, fact in more.items() if fact},
        "answer": skill.kind.export(question.key, situation),
    }


def as_text(number: int, question: Question, _: Translator) -> Iterator[str]:
    skill, situation, view = question.skill, question.situation, question.view(_)
    yield f"{number}. {_(skill.name)} · {view.game} · {view.stakes} · {view.book}"
    yield from (f"   {rule}" for rule in view.house_rules)
    for seat in view.seats:
        cards = " ".join(f"{card_sign(card) if card else '##':>3}" for card in seat.cards)
        standing = _("Stack %(amount)s", amount=seat.standing) if seat.shows_stack else seat.standing
        counted = [stacks_in_words(heap, _) for heap in view.heaps_in_front(seat) if view.counted]
        bet = seat.bet or " + ".join(counted)
        yield f"   {_('Seat %(seat)s', seat=seat.seat)}  " + "  ".join(filter(None, (cards, standing, seat.move, bet)))
    if view.common:
        yield "   " + _("The common card is %(card)s.", card=card_sign(view.common))
    yield "   " + " · ".join(
        f"{name} {figure or stacks_in_words(view.rack.mix(amount), _)}" for name, figure, amount in view.pots
    )
    yield from (f"   {note}" for note in view.notes)
    yield "   " + skill.prompt(situation, _)
    if isinstance(skill.kind, Choice):
        yield "   " + " / ".join(skill.kind.describe(choice, situation, _) for choice in skill.kind.choices(situation))
    yield ""
    yield "   " + _("Answer: %(answer)s", answer=sentence(skill.kind.describe(question.key, situation, _)))
    yield "   " + _("You say: “%(call)s”", call=skill.call(situation, _))
    yield from (f"   {line}" for line in str(skill.explain(situation, _)).splitlines())
    if question.traps:
        yield "   " + _("Traps: %(traps)s", traps="; ".join(_(TRAPS[trap].name) for trap in question.traps))
    yield ""

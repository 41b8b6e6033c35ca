"""An instructor's own questions: keeping, editing and deleting them, and linking a set's items to them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from sqlalchemy import exists, select
from sqlalchemy.orm import Session

from ...drills.house.facts import HouseFacts
from ...errors import Refusal
from ...formats.names import name_key
from ...i18n import N_
from ..storage import items
from ..storage.tables import Deal, DrillSet, Entry, HouseQuestion, Item, Person
from .freezing import IS_FROZEN

MOST_KEPT = 2000
ALREADY_KEPT = N_("You already have a question with these very words and choices.")


def owned_by(db: Session, owner_ids: Iterable[int]) -> list[HouseQuestion]:
    query = select(HouseQuestion).where(HouseQuestion.owner_id.in_(list(owner_ids)), ~HouseQuestion.deleted)
    return list(db.scalars(query.order_by(HouseQuestion.id)))


def ids_written_by(db: Session, owner: Person) -> set[int]:
    """The ids of the questions whose keys an instructor may correct, deleted ones included."""
    return set(db.scalars(select(HouseQuestion.id).where(HouseQuestion.owner_id == owner.id)))


def by_topic(questions: Iterable[HouseQuestion]) -> dict[str, list[HouseQuestion]]:
    """Questions under their topics, in alphabetical order."""
    topics: dict[str, list[HouseQuestion]] = {}
    for question in sorted(questions, key=lambda one: name_key(one.facts.topic)):
        topics.setdefault(question.facts.topic, []).append(question)
    return topics


def keep(db: Session, owner_id: int, written: Sequence[HouseFacts]) -> list[HouseQuestion]:
    """Store questions as an instructor's own. One that they have already, word for word, is not stored twice."""
    kept = {one.facts.wording: one for one in owned_by(db, [owner_id])}
    spellings = _spellings(one.facts for one in kept.values())
    for facts in written:
        if facts.wording not in kept:
            topic = spellings.setdefault(name_key(facts.topic), facts.topic)
            kept[facts.wording] = HouseQuestion(owner_id=owner_id, facts=replace(facts, topic=topic, order=()))
            db.add(kept[facts.wording])
    if len(kept) > MOST_KEPT:
        raise Refusal(N_("An instructor can keep at most %(most)s questions."), most=MOST_KEPT)
    db.flush()
    return [kept[facts.wording] for facts in written]


def edit(db: Session, question: HouseQuestion, facts: HouseFacts) -> None:
    """Change a question, and with it each set that holds it and has not been attempted. No attempt changes."""
    others = [one.facts for one in owned_by(db, [question.owner_id]) if one is not question]
    if facts.wording != question.facts.wording and any(one.wording == facts.wording for one in others):
        raise Refusal(ALREADY_KEPT).about("prompt")
    question.facts = replace(facts, topic=_spellings(others).get(name_key(facts.topic), facts.topic))
    editable = (Item.house_question_id == question.id, Entry.set_id == DrillSet.id, ~IS_FROZEN)
    holders: list[Entry | Deal] = [
        *db.scalars(select(Entry).join(Entry.item).where(*editable)),
        *db.scalars(select(Deal).join(Deal.item).join(Entry, Entry.id == Deal.entry_id).where(*editable)),
    ]
    replaced = [holder.item_id for holder in holders]
    for holder in holders:
        was = holder.item.question().situation
        codes = holder.item.printed_codes
        # A sheet that is already printed keeps its order of choices.
        holder.item = question.item(question.facts.in_the_order_of(was))
        holder.item.printed_codes = codes
    items.discard_unused(db, replaced)


def delete(db: Session, question: HouseQuestion) -> None:
    """Take a question out of its owner's list, and out of review. Sets and attempts keep their copies."""
    if db.scalar(select(exists().where(Item.house_question_id == question.id))):
        question.deleted = True
    else:
        db.delete(question)


def take_in(db: Session, drill_set: DrillSet, added: Sequence[Entry]) -> None:
    """Make the house's questions among these entries their set's owner's, if they come from a file or a colleague.

    An edit or a corrected key then reaches the owner's sets, and nobody else's.
    """
    strangers = []
    for entry in added:
        item = entry.item or db.get_one(Item, entry.item_id)
        if facts := item.house_facts:
            origin = db.get(HouseQuestion, item.house_question_id) if item.house_question_id else None
            # Any of a class's instructors may add to the sets of its days.
            if not origin or not (origin.owner_id == drill_set.owner_id or drill_set.of_course):
                strangers.append((entry, facts))
    if not strangers:
        return
    own = keep(db, drill_set.owner_id, [facts for _entry, facts in strangers])
    for (entry, _facts), question in zip(strangers, own, strict=True):
        holders: list[Entry | Deal] = [entry, *entry.paper_deals]
        for holder in holders:
            was = holder.item or db.get_one(Item, holder.item_id)
            holder.item = question.item(was.house_facts) if was.house_facts else was


def _spellings(questions: Iterable[HouseFacts]) -> dict[str, str]:
    """Their topics, by a key that overlooks case and accents, so that “rake” joins “Rake”."""
    return {name_key(facts.topic): facts.topic for facts in questions}

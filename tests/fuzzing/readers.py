"""The readers as targets: for each, how to make an input, and what must work on whatever it accepts."""

import io
import json
import tomllib
import zipfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random

import tomli_w

from dealer_trainer.cardroom.room import USUAL_ROOM
from dealer_trainer.drills.feedback import feedback
from dealer_trainer.drills.house import house_question
from dealer_trainer.drills.house.facts import HouseFacts
from dealer_trainer.drills.listing import as_text
from dealer_trainer.drills.skills import SKILLS
from dealer_trainer.drills.snapshots import checked_snapshot, snapshot
from dealer_trainer.drills.words.errors import explain_error
from dealer_trainer.drills.words.narration import narrate
from dealer_trainer.engine.rulebooks import RULEBOOKS
from dealer_trainer.errors import Refusal
from dealer_trainer.formats import phh
from dealer_trainer.formats.amounts import stakes_from
from dealer_trainer.formats.cards import read_cards, write_cards
from dealer_trainer.formats.quiz import read_quiz
from dealer_trainer.formats.report import report
from dealer_trainer.formats.room_files import read_room, write_room
from dealer_trainer.formats.roster import read_pasted, read_roster
from dealer_trainer.formats.rulebooks import rulebook_in_full
from dealer_trainer.formats.text import decode
from dealer_trainer.i18n import LANGUAGES, translator
from dealer_trainer.school.courses.course_files import read_course
from dealer_trainer.school.sets import dealing
from dealer_trainer.school.sets.set_files import read_set, write_set
from dealer_trainer.school.storage.tables import DrillSet, Entry, Item
from tests.builders import OUR_ROOM, SMALL_ROOM, SPREAD_ROOM, dealt
from tests.formats.roster_kinds import KINDS
from tests.formats.test_roster import TABLE, workbook, zipped
from tests.fuzzing.mutation import mutate_bytes, mutate_file, mutate_text, mutate_tree

CARDS = ["Ah 10c", "ah,tc;??", "A♥️ 10♣ 2♢", "AsKd2h9c9d4s"]
COURSE = (Path(__file__).parents[1] / "released/course-1.json").read_text("utf-8")
TESTS = Path(__file__).parents[1]
QUIZZES = [path.read_text("utf-8") for path in sorted((TESTS / "formats/quizzes").iterdir())]
ROSTERS = [
    *KINDS.values(),
    "Léa Roy\nTom Hill\n",
    'Stud class\n\nN°;NOM;Prénom;Date\n1;Roy;Léa;02/01/2026\n2;"Hill";Tom;\nTotal;2',
    "1. Roy, Léa <lea@example.org>\n2. Hill, Tom\n",
    "sep=,\nName,Email\nИван Петров,ivan@example.org\nTom Hill,\n",
]


def explain(error):
    for language in LANGUAGES:
        explain_error(error, translator(language)).encode()


def set_file(entries):
    stakes = {"ante": 1, "bring_in": 5, "small_bet": 10, "big_bet": 20, "chip": 1}
    return write_set(
        DrillSet(
            title="Quiz", room=replace(OUR_ROOM, rules=RULEBOOKS["tda"], only_stakes=stakes_from(stakes), players=5)
        ),
        entries,
    )


class Samples:
    """Valid inputs, and a method that damages each sort."""

    def __init__(self, each):
        self.questions = [one for skill in SKILLS for one in dealt(each, skills=(skill,), level=3)]
        self.questions += dealt(2 * each, skills=("next-bet", "irregularity"), level=3, room=SPREAD_ROOM)
        recorded = phh.split_hands((TESTS / "cases/mixed.phhs").read_text(encoding="utf-8"))
        hands = [phh.replay(fields).moments[-1] for fields in list(recorded.values())[: 5 * each]]
        self.hands = [phh.write_hand(hand) for hand in hands + [one.situation.hand for one in self.questions]]
        self.books = [tomli_w.dumps(rulebook_in_full(book)) for book in RULEBOOKS.values()]
        self.books += [write_room(room).decode() for room in (OUR_ROOM, SMALL_ROOM, SPREAD_ROOM)]
        entries = [Entry(item=Item.of(one), picked=True) for one in self.questions]
        entries += dealing.hands(USUAL_ROOM, "any", 1, Random(1))
        entries += read_set((TESTS / "released/set-3.json").read_bytes())[2]
        self.sets = [set_file([entry]).decode() for entry in entries]
        with zipfile.ZipFile(io.BytesIO(workbook(TABLE))) as archive:
            read = [name for name in archive.namelist() if not name.startswith(("docProps", "xl/theme", "["))]
            self.parts = {name: archive.read(name).decode() for name in read}

    def hand(self, rng):
        return _toml(rng.choice(self.hands), rng)

    def book(self, rng):
        return _toml(rng.choice(self.books), rng)

    def set(self, rng):
        text = rng.choice(self.sets)
        if rng.random() < 0.15:
            return mutate_file(text, rng)
        document = json.loads(text)
        step = rng.choice(document["items"][0]["steps"])
        # Most of what can go wrong is deep inside a question.
        part = rng.choice((document, step, step["facts"] or step, step.get("spot", step)))
        key = rng.choice(list(part))
        part[key] = mutate_tree(part[key], rng)
        return json.dumps(document).encode()

    def course(self, rng):
        if rng.random() < 0.15:
            return mutate_file(COURSE, rng)
        document = json.loads(COURSE)
        part = rng.choice((document, day := rng.choice(document["days"]), day.get("exam") or day))
        key = rng.choice(list(part))
        part[key] = mutate_tree(part[key], rng)
        return json.dumps(document).encode()

    def workbook(self, rng):
        if rng.random() < 0.4:
            return mutate_bytes(zipped(self.parts), rng)
        name = rng.choice(list(self.parts))
        return zipped(self.parts | {name: mutate_file(self.parts[name], rng)})

    def roster(self, rng):
        return mutate_file(rng.choice(ROSTERS), rng)


def _shown(sheets):
    if not any(sheet.names for sheet in sheets):
        raise Refusal("Tick at least one row.")
    return "".join(line.name + "".join(line.row.cells.values()) for one in sheets for line in one.lines()).encode()


def _toml(text, rng):
    if rng.random() < 0.5:
        # TOML has no null.
        with suppress(TypeError, AttributeError):
            return tomli_w.dumps(mutate_tree(tomllib.loads(text), rng)).encode(errors="replace")
    return mutate_file(text, rng)


def use_hands(data):
    for fields in phh.split_hands(decode(data)).values():
        played = phh.replay(fields)
        if played.moments:
            json.dumps(report(played.moments[-1]))
            "".join(narrate(played.moments, translator("fr" if len(data) % 2 else "en"))).encode()
        if played.error:
            raise played.error


def use_cards(text):
    cards = read_cards(text)
    assert read_cards(write_cards(cards)) == cards


def use_rulebook(data):
    room = read_room(data)
    assert read_room(write_room(room)) == room


def use_set(data):
    _title, _room, entries = read_set(data)
    _ = translator("fr" if len(data) % 2 else "en")
    try:
        set_file(entries)
        for asked in (one for entry in entries for one in entry.item.questions):
            "".join(as_text(1, asked, _)).encode()
            assert feedback(asked, asked.key, _).right
    except Exception as error:
        # Even a refusal is a fault here: the set would be stored, and its page would never open.
        raise AssertionError(f"accepted, but unusable: {error!r}") from error


def use_quiz(data):
    quiz = read_quiz(data)
    for _line, written in quiz.questions:
        asked = house_question(HouseFacts.of(written))
        assert checked_snapshot(snapshot(asked)).key == written.right
    for one in quiz.unread:
        raise one.cause


def reader_targets(samples):
    return {
        "phh": (samples.hand, use_hands),
        "cards": (lambda rng: mutate_text(rng.choice(CARDS), rng).encode(errors="replace").decode(), use_cards),
        "rulebook": (samples.book, use_rulebook),
        "set file": (samples.set, use_set),
        "course file": (samples.course, read_course),
        "roster": (samples.roster, lambda data: _shown(read_roster(data))),
        "pasted roster": (
            lambda rng: mutate_text(rng.choice(ROSTERS), rng),
            lambda t: _shown(read_pasted(t)),
        ),
        "question file": (lambda rng: mutate_file(rng.choice(QUIZZES), rng), use_quiz),
        "workbook": (samples.workbook, lambda data: _shown(read_roster(data))),
    }

"""The home page, and choosing what to drill."""

from flask import Blueprint, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from ..drills.selection import USUAL_GAMES, Selection, better_mix, left_out
from ..drills.skills import SKILLS
from ..drills.words.books import BOOK_NOTES
from ..drills.words.errors import Refusal, explain_error
from ..drills.words.translator import N_
from ..engine.cards import ACE, Card
from ..school import rounds
from .context import db, rng, rulebook_key, rulebooks, usual_rulebook, visitor_or_new_guest
from .forms import Entered, read_choice, read_selection
from .language import words

blueprint = Blueprint("home", __name__)

_FAN = (Card(2, 0), Card(7, 1), Card(10, 3), Card(13, 2), Card(ACE, 3))


@blueprint.get("/")
def index() -> ResponseReturnValue:
    return render_template("home/index.html", fan=_FAN, rules=usual_rulebook())


@blueprint.post("/")
def start() -> ResponseReturnValue:
    return _deal(Selection(rules=usual_rulebook()), rounds.LENGTHS[0])


@blueprint.get("/choose")
def choose() -> ResponseReturnValue:
    return _choose_page(session.get("choice") or _entered(Selection(rules=usual_rulebook()), rounds.LENGTHS[0]))


@blueprint.post("/choose")
def start_chosen() -> ResponseReturnValue:
    entered = request.form.to_dict(flat=False)
    try:
        selection = read_selection(entered)
        length = int(
            read_choice(entered, "length", [str(length) for length in rounds.LENGTHS], words()(N_("Questions")))
        )
        mix = better_mix(selection)
    except Refusal as refusal:
        return _choose_page(entered, error=explain_error(refusal, words())), 422
    if mix and "anyway" not in entered:
        return _choose_page(entered, mix=mix, mix_fields=_entered(mix, length))
    session["choice"] = _entered(selection, length)
    for refusal_ in left_out(selection):
        flash(explain_error(refusal_, words()))
    return _deal(selection, length)


def _deal(selection: Selection, length: int) -> ResponseReturnValue:
    dealt = rounds.deal_round(db(), visitor_or_new_guest(), selection, length, rng())
    return redirect(url_for("practice.question", token=dealt.token, position=1), 303)


def _entered(selection: Selection, length: int) -> Entered:
    return {
        "skill": list(selection.skills or SKILLS),
        "game": list(selection.games),
        "rules": [rulebook_key(selection.rules)],
        "level": [str(selection.level or "mix")],
        "length": [str(length)],
    }


def _choose_page(
    entered: Entered, error: str | None = None, mix: Selection | None = None, mix_fields: Entered | None = None
) -> str:
    return render_template(
        "home/choose.html",
        entered=entered,
        error=error,
        mix=mix,
        mix_fields=mix_fields,
        usual_games=USUAL_GAMES,
        rulebooks=rulebooks(),
        notes=BOOK_NOTES,
        lengths=rounds.LENGTHS,
    )

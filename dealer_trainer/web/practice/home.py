"""The home page, and choosing what to drill."""

from flask import Blueprint, flash, render_template, request, session
from flask.typing import ResponseReturnValue

from ...drills.selection import USUAL_GAMES, Selection, better_mix, left_out
from ...drills.skills import SKILLS
from ...drills.words.books import BOOK_NOTES
from ...drills.words.errors import explain_error
from ...engine.cards import ACE, Card
from ...errors import Refusal
from ...i18n import N_
from ...school.runs import starting as rounds
from ..core.context import db, rng, visitor_or_new_guest
from ..core.forms import Entered, field, form_on, read_choice, redirect_to
from ..core.language import words
from ..core.rulebooks import read_rulebook_choice, rulebook_key, usual_selection
from ..teach.set_forms import read_level

blueprint = Blueprint("home", __name__)

_FAN = (Card(2, 0), Card(7, 1), Card(10, 3), Card(13, 2), Card(ACE, 3))


@blueprint.get("/")
def index() -> str:
    return render_template("practice/home.html", fan=_FAN, usual=usual_selection())


@blueprint.get("/choose")
def choose(mix_fields: Entered | None = None, mix: Selection | None = None) -> str:
    return render_template(
        "practice/choose.html",
        entered=request.form.to_dict(flat=False)
        or session.get("choice")
        or _entered(usual_selection(), rounds.LENGTHS[0]),
        mix=mix,
        mix_fields=mix_fields,
        usual_games=USUAL_GAMES,
        notes=BOOK_NOTES,
        lengths=rounds.LENGTHS,
    )


@blueprint.post("/choose")
@form_on(choose)
def start_chosen() -> ResponseReturnValue:
    skills = tuple(dict.fromkeys(request.form.getlist("skill")))
    if not skills:
        raise Refusal(N_("Choose at least one skill."))
    games = tuple(dict.fromkeys(request.form.getlist("game")))
    selection = Selection(() if set(skills) == set(SKILLS) else skills, games, read_rulebook_choice(), read_level())
    length = int(read_choice("length", rounds.LENGTHS, words()(N_("Questions"))))
    if (mix := better_mix(selection)) and not field("anyway"):
        return choose(_entered(mix, length), mix)
    session["choice"] = _entered(selection, length)
    for refusal in left_out(selection):
        flash(explain_error(refusal, words()))
    return _deal(selection, length)


def _deal(selection: Selection, length: int) -> ResponseReturnValue:
    dealt = rounds.deal_round(db(), visitor_or_new_guest(), selection, length, rng())
    return redirect_to("practice.question", token=dealt.token, position=1)


def _entered(selection: Selection, length: int) -> Entered:
    return {
        "skill": list(selection.skills or SKILLS),
        "game": list(selection.games),
        "rules": [rulebook_key(selection.rules)],
        "level": [str(selection.level or "mix")],
        "length": [str(length)],
    }

"""Choosing, once, the rulebook that lessons and practice follow."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from ...i18n import N_
from ..core.context import learner_or_new_guest
from ..core.rulebooks import RulebookForm, choose_rulebook, usual_selection
from ..core.use_cases import redirect_to, use_case

blueprint = Blueprint("own_rulebook", __name__, url_prefix="/rulebook")


@blueprint.get("")
def page() -> str:
    return render_template("learn/rulebook.html", form=RulebookForm(rules=usual_selection().rules).shown())


@blueprint.post("")
@use_case(page, own_work=True)
def choose() -> ResponseReturnValue:
    rules, person = RulebookForm(rules=usual_selection().rules).read().rules.data, learner_or_new_guest()
    if person.classroom:
        abort(403, N_("Your practice follows your class’s rulebook."))
    choose_rulebook(person, rules)
    return redirect_to("path.index" if request.args.get("from") == "learn" else "drills.index")

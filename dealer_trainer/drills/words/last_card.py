"""Why the last card is dealt as it is: the subtraction, and the dealer's steps."""

from collections import Counter

from ...engine import DECK, Hand
from ...engine.last_card import SPARE_CARDS, LastCard, last_card
from ...i18n import N_, Translator
from .books import source
from .explanation import Explanation, Working
from .names import card_count, player_count, street_name

SHORT_DECK_RULES = {
    "every-card": N_(
        "With a card each and two to spare, deal as usual. If not, add the three burns: with a card each, reshuffle; "
        "with fewer, turn a common card."
    ),
    "keep-two": N_(
        "With a card each and two to spare, deal as usual. If it takes the three burns to get there, reshuffle; if "
        "they are not enough, turn a common card."
    ),
    "no-burns": N_("With a card for each player, deal as usual. If not, turn a common card."),
}
_RULINGS = {
    ("normal", "no-burns"): N_("%(count)s: there is a card for everyone. Deal as usual."),
    ("common", "no-burns"): N_("%(count)s: there is not a card for everyone. Turn a common card."),
    ("reshuffle", "every-card"): N_(
        "%(count)s, and a normal deal takes %(needed)s. With the three burns you have %(with_burns)s, enough for one "
        "each, so reshuffle."
    ),
    ("common", "every-card"): N_(
        "%(count)s. Even with the three burns you have only %(with_burns)s, so turn a common card."
    ),
    ("reshuffle", "keep-two"): N_(
        "%(count)s, and you need %(needed)s, with two to spare. The three burns bring you to %(with_burns)s, so "
        "reshuffle."
    ),
    ("common", "keep-two"): N_(
        "%(count)s, and you need %(needed)s, with two to spare. The three burns bring you only to %(with_burns)s, so "
        "turn a common card."
    ),
}
_NORMAL = N_("%(count)s: enough for one each, the burn and the bottom card. Deal as usual.")


def explain_last_card(hand: Hand, _: Translator) -> Explanation:
    count, rules = last_card(hand), hand.table.rules
    players = player_count(count.players, _)
    ruling = _(
        _RULINGS.get((count.river, rules.short_deck), _NORMAL),
        count=_.ngettext(
            "The stub has %(num)s card for %(players)s",
            "The stub has %(num)s cards for %(players)s",
            count.stub,
            players=players,
        ),
        needed=count.players + SPARE_CARDS,
        with_burns=count.stub + count.burns,
    )
    workings = (
        Working(_("The count"), _subtraction(hand, count, _)),
        Working(_("The dealer’s steps"), _steps(count, rules.short_deck, _)),
    )
    return Explanation(ruling, source(rules, "short_deck", _), workings=workings, stub=count.stub)


def _subtraction(hand: Hand, count: LastCard, _: Translator) -> tuple[str, ...]:
    terms = [count.players * 6]
    lines = [_("Still in: %(players)s × 6 = %(cards)s.", players=count.players, cards=card_count(terms[0], _))]
    for street, players in sorted(Counter(p.folded_on for p in hand.players if p.folded_on).items()):
        terms.append(players * street)
        lines.append(
            _(
                "Folded on %(street)s: %(players)s × %(each)s = %(cards)s.",
                street=street_name(street, _),
                players=players,
                each=street,
                cards=card_count(terms[-1], _),
            )
        )
    if count.burns:
        terms.append(count.burns)
        lines.append(_("Burned: %(cards)s.", cards=card_count(count.burns, _)))
    total = " − ".join(map(str, [len(DECK), *terms]))
    return (*lines, _("Stub: %(subtraction)s = %(stub)s.", subtraction=total, stub=count.stub))


def _steps(count: LastCard, short_deck: str, _: Translator) -> tuple[str, ...]:
    burn = _("Burn a card.")
    down = _("Deal each player one card face down.")
    up = _("Turn one card face up for all.")
    scramble = _("Scramble the stub with the burns, and cut.")
    if short_deck == "no-burns":
        return (down if count.river == "normal" else up,)
    if count.river == "normal":
        return burn, down
    if short_deck == "keep-two":
        if count.river == "reshuffle":
            return scramble, burn, down
        return (scramble, burn, up) if count.stub <= SPARE_CARDS else (burn, up)
    if count.river == "common":
        announce = _("Announce that there will be a common card.")
        # One card cannot be both burned and turned.
        return (announce, scramble, burn, up) if count.stub == 1 else (announce, burn, up)
    needs_all = count.stub + count.burns == count.players
    return (
        _("Deal the stub face down, all but its last card."),
        _("Scramble that card with the burns, and cut."),
        _("Do not burn: every card is needed.") if needs_all else burn,
        _("Finish the deal."),
    )

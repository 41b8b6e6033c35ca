"""A table's stakes, typed as its sign reads: 20/40, $10/$20, 1-5, or 1-5 with 10 on the end."""

import re
from decimal import Decimal
from typing import Any

from ...drills.answers.chips import CURRENCY_SIGNS, plain_digits
from ...engine import BettingStructure, SpreadLimit
from ...errors import Refusal
from ...formats.amounts import LARGEST, ON_THE_END, SPREAD, read_amount
from ...formats.text import Malformed
from ...i18n import N_
from .amounts import Amount
from .fields import Text

_AMOUNT = re.compile(r"[1-9]\d{0,2}(?:\s\d{3})+(?![\d,.])|\d+(?:[,.]\d+)*|\.\d+")
# In either language, whichever the page is in.
_SPREAD_WORDS = re.compile(r"\b(?:to|à|spread)\b")
_OTHER_WORDS = re.compile(r"\b(?:à la fin|à la river|on the (?:end|river)|with|avec|limite?|fixed?)\b")
_BETWEEN = re.compile(rf"[\s,()/\\‐‑–—−{CURRENCY_SIGNS}-]*")
_NOT_STAKES = N_("“%(value)s” cannot be read as stakes. Type 10/20 for fixed limit, or 1-5 or 1-5-10 for a spread.")
_EITHER = N_(
    "“%(value)s” could be fixed limit or a spread. Type %(low)s/%(high)s for fixed limit, or “%(low)s-%(high)s spread”."
)


class StakesSign(Text):
    """The bets. The ante and the bring-in have boxes of their own."""

    def __init__(self, **others: Any) -> None:
        typing = {"autocomplete": "off", "maxlength": 80, "placeholder": "1-5, 10/20…"}
        super().__init__(N_("Stakes"), render_kw=typing, **others)

    @staticmethod
    def written(stakes: BettingStructure) -> str:
        if not isinstance(stakes, SpreadLimit):
            return "/".join(Amount.written(stakes.worth(bet)) for bet in (stakes.small_bet, stakes.big_bet))
        sign = "-".join(Amount.written(stakes.worth(bet)) for bet in stakes.bets.values())
        return f"{sign} spread" if stakes.max_bets == (2 * stakes.min_bet,) else sign

    @property
    def currency(self) -> str:
        """The sign that its amounts were typed with, if any."""
        return next((sign for sign in self.text if sign in CURRENCY_SIGNS), "")

    def amounts(self, ante: Amount, bring_in: Amount) -> dict[str, Decimal] | None:
        """The stakes' amounts, by their names in a file. None if no sign was typed."""
        typed = (self.data or "").strip()[:200]
        if not typed:
            return None
        bets, is_spread = self._read(typed, has_bring_in=bring_in.data is not None)
        anted = ante.data or Decimal(0)
        if is_spread and bring_in.data not in (None, bets[0]):
            message = N_("At spread limit the bring-in is the minimum bet, %(amount)s. Leave this box empty.")
            raise Refusal(message, amount=bets[0]).about(bring_in.name)
        if is_spread:
            return dict(zip((*SPREAD, ON_THE_END), (anted, *bets), strict=False))
        if not bring_in.data:
            raise Refusal(N_("Give the bring-in for %(value)s."), value=typed).about(bring_in.name)
        return {"ante": anted, "bring_in": bring_in.data, "small_bet": bets[0], "big_bet": bets[1]}

    def _read(self, typed: str, has_bring_in: bool) -> tuple[list[Decimal], bool]:
        """A sign's amounts, and whether they are a spread."""
        text = _OTHER_WORDS.sub(" ", typed.lower())
        unreadable = Refusal(_NOT_STAKES, value=typed).about(self.name)
        try:
            bets = [read_amount(plain_digits(one), self.title, LARGEST) for one in _AMOUNT.findall(text)]
        except Malformed as error:
            raise unreadable from error
        has_slash = bool(re.search(r"[/\\]", text))
        says_spread = bool(_SPREAD_WORDS.search(text))
        is_plain = _BETWEEN.fullmatch(_SPREAD_WORDS.sub(" ", _AMOUNT.sub(" ", text)))
        if not is_plain or len(bets) not in (2, 3) or (has_slash and len(bets) == 3 and not says_spread):
            raise unreadable
        if says_spread or has_slash:
            return bets, says_spread
        # Many signs write fixed limit with a dash.
        if bets[1:] != [2 * bets[0]]:
            return bets, True
        if not has_bring_in:
            low, high = map(Amount.written, bets)
            raise Refusal(_EITHER, value=typed, low=low, high=high).about(self.name)
        return bets, False

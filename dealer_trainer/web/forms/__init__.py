"""What every form shares: its fields, its rows, and being acted on once."""

from .base import Form, Refused
from .pages import Page, redirect_to, see_other
from .use_cases import FormBlueprint, Outcome, own_transaction

__all__ = ["Form", "FormBlueprint", "Outcome", "Page", "Refused", "own_transaction", "redirect_to", "see_other"]

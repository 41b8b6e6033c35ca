"""What every form shares: its fields, its rows, and being acted on once."""

from ...errors import Refusal
from .base import Form, Refused, read_choice, read_number
from .pages import Page, redirect_to, see_other, shown_again_on
from .use_cases import FormBlueprint, OnceCommitted, Outcome, own_transaction

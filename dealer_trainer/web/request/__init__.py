"""What a view can reach during a request, and what answers one that goes wrong."""

from ...i18n import N_
from .context import db, network_address, page_number, rng, visitor
from .downloads import download
from .errors import GONE
from .language import _, translator

"""The rules of stud: immutable, in whole chips, with no display text.

Its commonest names are gathered here. Each ruling is in a module of its own, such as `betting` or `showdown`.
"""

from .cards import ACE, DECK, LOW_ACE, Card, Cards, DealtCards
from .errors import CodedError
from .games import GAMES, Game, Side
from .hand import Action, Hand, Move, Player, River, Seats, WagerName
from .play import apply, history, next_street
from .pots import Pot
from .ranking import Category, Value, best_five, board_value, high_value, low_value, qualifies
from .rulebooks import DEFAULT_RULEBOOK, RULEBOOKS, SETTINGS, Rulebook
from .showdown import READERS, Award
from .structures import BettingStructure, SpreadLimit, Stakes
from .table import BOTTOMLESS, FEWEST_PLAYERS, MOST_PLAYERS, Table
from .unsettled import Point

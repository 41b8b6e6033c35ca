"""What every skill is written with, gathered so that its folder need not know where each is kept."""

from .cues import Cue
from .dealing.deck import DeadEnd, Deck
from .dealing.script import Script
from .facts import ChipFacts, ChoiceFacts, Facts
from .hand_skill import HandSkill, HandSoFar, Stage
from .situation import Situation
from .skill import BaseSkill, Group, TargetTime
from .table.view import Spotlight, TableView, table_view
from .teaching import Example
from .trap import ALL_INS, COMMON_CARD, DOUBLE_BET, SPREAD, Plan, Trap, only_at
from .words.explanation import Explanation, Working

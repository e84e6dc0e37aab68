"""What a game's author imports. Provisional: it may change from one release to the next."""

from hexside.board.board import Board, Hex
from hexside.board.grid import Label, distance
from hexside.board.paths import Costs, Reach, Router, costs_on, reach
from hexside.board.ruler import Ruler
from hexside.board.sight import Obstacle, Sight, Sightlines, SightRule
from hexside.content.drafting import Drafting
from hexside.content.file_title import FileTitle
from hexside.engine.concealment import deal_afresh, shuffled
from hexside.engine.conformance import Nonconformance, check_game, check_rules
from hexside.engine.errors import BadValue
from hexside.engine.events import SPECTATOR, UMPIRE, Event
from hexside.engine.forms import Field, Form
from hexside.engine.memos import Memo, kept, latest, per_position, per_side
from hexside.engine.menus import Menu, Offer, menu, options_in
from hexside.engine.names import PieceName
from hexside.engine.options import Option, OptionTone
from hexside.engine.papers import Paper, Plate, Section
from hexside.engine.questions import Refusal
from hexside.engine.reasons import Chance, Modifier, Preview, Source, Term, Tone, Total, chances, odds, total
from hexside.engine.scenario import Choice, Scenario, Seat
from hexside.engine.scene import Badge, Face, Objective, Overlay, Panel, Piece, Row, Scene
from hexside.engine.sources import Reference, Table, TableRow
from hexside.engine.standing_orders import Hold, lifting_order, passing_orders
from hexside.engine.steps import Next, Rulebook, Step, together
from hexside.engine.tactics import Plan, Tactics, favouring
from hexside.engine.title import Decision, Inset, Musing, Redeal, Scorecard, Situation, Title
from hexside.engine.turn import Turn

__all__ = [
    "SPECTATOR",
    "UMPIRE",
    "BadValue",
    "Badge",
    "Board",
    "Chance",
    "Choice",
    "Costs",
    "Decision",
    "Drafting",
    "Event",
    "Face",
    "Field",
    "FileTitle",
    "Form",
    "Hex",
    "Hold",
    "Inset",
    "Label",
    "Memo",
    "Menu",
    "Modifier",
    "Musing",
    "Next",
    "Nonconformance",
    "Objective",
    "Obstacle",
    "Offer",
    "Option",
    "OptionTone",
    "Overlay",
    "Panel",
    "Paper",
    "Piece",
    "PieceName",
    "Plan",
    "Plate",
    "Preview",
    "Reach",
    "Redeal",
    "Reference",
    "Refusal",
    "Router",
    "Row",
    "Rulebook",
    "Ruler",
    "Scenario",
    "Scene",
    "Scorecard",
    "Seat",
    "Section",
    "Sight",
    "SightRule",
    "Sightlines",
    "Situation",
    "Source",
    "Step",
    "Table",
    "TableRow",
    "Tactics",
    "Term",
    "Title",
    "Tone",
    "Total",
    "Turn",
    "chances",
    "check_game",
    "check_rules",
    "costs_on",
    "deal_afresh",
    "distance",
    "favouring",
    "kept",
    "latest",
    "lifting_order",
    "menu",
    "odds",
    "options_in",
    "passing_orders",
    "per_position",
    "per_side",
    "reach",
    "shuffled",
    "together",
    "total",
]

"""What a game's author imports. Provisional: it may change from one release to the next."""

from hexside.board.board import About, Board, Hex, Hexside
from hexside.board.grid import DIRECTIONS, Grid, Label, Point, distance
from hexside.board.paths import Costs, Reach, Router, Slope, Tree, costs_on, flood, path_in, reach
from hexside.board.ruler import Ruler
from hexside.board.sight import Obstacle, Sight, Sightlines, SightRule
from hexside.board.trace import key_of, trace
from hexside.content import setups
from hexside.content.drafting import (
    COLOURS,
    OBJECTIVES,
    Draft,
    Drafting,
    Group,
    Mark,
    Placing,
    Posted,
    Stock,
    Words,
    part_at,
    toggled,
    unique,
)
from hexside.content.file_title import FileTitle
from hexside.content.files import blaming, read, shipped
from hexside.content.maps import board_in
from hexside.content.outline import Keys
from hexside.content.proving import check_scenario
from hexside.engine.concealment import deal_afresh, shuffled
from hexside.engine.conformance import Nonconformance
from hexside.engine.errors import BadValue
from hexside.engine.events import SPECTATOR, UMPIRE, Event, Kind
from hexside.engine.forms import Field, Form
from hexside.engine.memos import Memo, kept, latest, per_position, per_side
from hexside.engine.menus import Menu, Offer, menu, options_in
from hexside.engine.misfits import plainly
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
from hexside.engine.wording import counted, listed

__all__ = [
    "COLOURS",
    "DIRECTIONS",
    "OBJECTIVES",
    "SPECTATOR",
    "UMPIRE",
    "About",
    "BadValue",
    "Badge",
    "Board",
    "Chance",
    "Choice",
    "Costs",
    "Decision",
    "Draft",
    "Drafting",
    "Event",
    "Face",
    "Field",
    "FileTitle",
    "Form",
    "Grid",
    "Group",
    "Hex",
    "Hexside",
    "Hold",
    "Inset",
    "Keys",
    "Kind",
    "Label",
    "Mark",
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
    "Placing",
    "Plan",
    "Plate",
    "Point",
    "Posted",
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
    "Slope",
    "Source",
    "Step",
    "Stock",
    "Table",
    "TableRow",
    "Tactics",
    "Term",
    "Title",
    "Tone",
    "Total",
    "Tree",
    "Turn",
    "Words",
    "blaming",
    "board_in",
    "chances",
    "check_scenario",
    "costs_on",
    "counted",
    "deal_afresh",
    "distance",
    "favouring",
    "flood",
    "kept",
    "key_of",
    "latest",
    "lifting_order",
    "listed",
    "menu",
    "odds",
    "options_in",
    "part_at",
    "passing_orders",
    "path_in",
    "per_position",
    "per_side",
    "plainly",
    "reach",
    "read",
    "setups",
    "shipped",
    "shuffled",
    "together",
    "toggled",
    "total",
    "trace",
    "unique",
]

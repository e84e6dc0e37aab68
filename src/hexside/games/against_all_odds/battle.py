"""A battle, as its scenario's file gives it."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct, field

from hexside.games.against_all_odds.charts import Count
from hexside.games.against_all_odds.ground import Place
from hexside.kit import Choice, Label

Side = Literal["allied", "german"]
Compass = Literal["north", "north-east", "south-east", "south", "south-west", "north-west"]
Positive = Annotated[int, Meta(ge=1)]

COMPASS: tuple[str, ...] = get_args(Compass)


class Posting(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    counter: str
    at: Place
    """Its hex, such as K9, or an upper storey, such as K9+10."""
    name: str = ""
    label: str = ""
    """What its counter says. By default, its id."""
    facing: Compass = "north"
    """Of a tank or a gun."""
    gammons: Count = 0
    """The Gammon bombs that it carries."""
    smoke: Count = 0
    """A mortar's rounds of it."""


class Formation(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    name: str
    side: Side
    colour: str = ""
    turn: Positive = 1
    """When it arrives."""
    only_if: dict[str, Choice] = field(default_factory=dict)
    """It takes part only if the scenario's options have these values."""
    units: dict[str, Posting]


class Battery(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    name: str
    side: Side
    weapon: str
    """A row of the weapons table, such as 105mm-battery."""
    missions: Positive
    """How many times it may fire in the game."""
    observers: tuple[str, ...]
    """The ids of the units that may call it."""


class Battle(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    attacker: Side
    turns: Positive
    objectives: dict[Label, Positive]
    """What each is worth."""
    points_to_win: Positive
    """What the attacker must hold at the end of a turn."""
    foxholes: str = ""
    """The hexes that have them at the start, with spaces between."""
    rubble: str = ""
    """The buildings that are down at the start, with spaces between."""
    wrecks: str = ""
    """The hexes that have a wrecked tank at the start, with spaces between."""
    formations: tuple[Formation, ...]
    batteries: dict[str, Battery] = field(default_factory=dict)

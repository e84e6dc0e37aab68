"""The tables of data/tables.toml, typed. Each row goes by the name under which the players see it."""

from collections.abc import Mapping
from datetime import date
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct

from hexside.games.last_blitzkrieg.geography import Side
from hexside.kit import Modifier, Reference, Source, Term

Ground = Literal["normal", "mud", "freeze"]
Atmosphere = Literal["good", "fair", "poor"]
Visibility = int | Literal["any"]
Cost = Annotated[float, Meta(ge=0)] | Literal["no", "all"]


class Weather(Struct, frozen=True):
    ground: Ground
    atmosphere: Atmosphere
    visibility: Visibility


class Feature(Struct, frozen=True):
    """A kind of terrain, hexside or road."""

    source: Source
    costs: tuple[Cost, ...] = ()
    """For Leg, Tac and Truck."""
    frozen: tuple[Cost, ...] = ()
    stops: bool = False
    cover: int = 0
    blocks: bool = False
    key: bool = False


class Band(Struct, frozen=True):
    """A row that is read by a roll. The last of a table has no upper bound."""

    up_to: int | None = None


class Snafu(Band, frozen=True, kw_only=True):
    objectives: int
    share: float


class Combat(Band, frozen=True):
    attacker: int = 0
    against_prepared: int = 0
    defender: int = 0
    retreat: Literal["situational", "full"] | None = None
    traffic: bool = False


class Exchange(Band, frozen=True):
    """A result of an Engagement."""

    firer: int = 0
    target: int = 0
    traffic: bool = False
    retreats: bool = False
    drops: bool = False


class _Threshold(Struct, frozen=True):
    up_to: int


class _Isolation(Struct, frozen=True):
    steps: int
    blocked: int


class _Exposure(Struct, frozen=True):
    barrage: int
    fire: int


class _Grounds(Struct, frozen=True):
    faces: tuple[Ground, ...]


class _Atmospheres(Struct, frozen=True):
    faces: tuple[Atmosphere, ...]


class _Sky(Struct, frozen=True):
    visibility: tuple[Visibility, ...]
    air: int


class _ArmourSteps(Struct, frozen=True):
    steps: tuple[int, ...]
    tigers: tuple[int, ...]


class _Day(Struct, frozen=True):
    allied_snafu: int
    german_snafu: int
    allied_steps: int
    german_steps: int
    source: Source


B = TypeVar("B", bound=Band)


def read_off(table: Mapping[str, B], roll: float) -> str:
    """The name of the row on which a modified roll falls."""
    names = (name for name, band in table.items() if band.up_to is None or roll <= band.up_to)
    return next(names, None) or list(table)[-1]


class Charts:
    def __init__(self, reference: Reference) -> None:
        table = reference.table
        self.historical_weather = {_date(day): row for day, row in table("historical-weather").read(Weather).items()}
        self.ground = table("ground").read(_Grounds)
        self.atmosphere = table("atmosphere").read(_Atmospheres)
        self.sky = table("sky").read(_Sky)
        self.armour_replacements = table("armour-replacements").read(_ArmourSteps)
        self.terrain = table("terrain").read(Feature)
        self.hexsides = table("hexsides").read(Feature)
        self.roads = table("roads").read(Feature)
        self.snafu = table("snafu").read(Snafu)
        self.snafu_modifiers = table("snafu-modifiers").read(Modifier)
        self.fatigue = table("fatigue").read(_Threshold)
        self.isolation = table("isolation").read(_Isolation)
        self.combat = table("combat").read(Combat)
        self.combat_modifiers = table("combat-modifiers").read(Modifier)
        self.engagement = table("engagement").read(Exchange)
        self.support_engagement = table("support-engagement").read(Exchange)
        self.engagement_modifiers = table("engagement-modifiers").read(Modifier)
        self.barrage = table("barrage").read(_Exposure)
        self.bridges = table("bridges").read(_Threshold)
        self._calendar = {_date(day): row for day, row in table("calendar").read(_Day).items()}

    def dated_snafu(self, side: Side, turn: date) -> Term:
        day = self._day(turn)
        return Term(f"{turn.day} December", day.allied_snafu if side == "allied" else day.german_snafu, day.source)

    def infantry_replacements(self, side: Side, turn: date) -> int:
        day = self._day(turn)
        return day.allied_steps if side == "allied" else day.german_steps

    def _day(self, turn: date) -> _Day:
        return self._calendar[max(day for day in self._calendar if day <= turn)]


def december(day: int) -> date:
    return date(1944, 12, day)


def _date(name: str) -> date:
    return december(int(name.split()[-2]))

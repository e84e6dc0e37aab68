"""The rows of data/tables.toml."""

from functools import cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from hexside.kit import BadValue, Modifier, Reference, Source, Term, Total, total


class Counter(Struct, frozen=True, cache_hash=True):
    name: str
    label: str
    kind: Literal["squad", "section", "machine-gun", "leader", "decoy"]
    cohesion: tuple[int, int]
    """In good order, then disrupted."""
    assault: tuple[int, int] = (0, 0)
    fire: int | None = None
    range: int = 0

    @property
    def steps(self) -> int:
        return {"squad": 2, "section": 1, "machine-gun": 1}.get(self.kind, 0)


class Terrain(Struct, frozen=True, cache_hash=True):
    """Of a hex, of a hexside, or of the lie of the land."""

    name: str
    source: Source
    cost: Annotated[float, Meta(ge=0)] = 0
    fire: int = 0
    mortar: int = 0
    assault: int = 0
    cover: bool = False
    sight: Literal["blocks", "hinders", ""] = ""


class Band(Struct, frozen=True):
    name: str
    up_to: int
    modifier: int
    source: Source


class Outcome(Struct, frozen=True):
    """Of an assault."""

    name: str
    up_to: int
    loser: Literal["attacker", "defender"]
    casualty: bool = False
    rout: bool = False
    """The loser retreats the full distance, and a winning attacker may go on."""


class Tube(Struct, frozen=True):
    name: str
    primary: int
    secondary: int


class _Lapse(Struct, frozen=True):
    up_to: int
    minutes: int


class Charts:
    def __init__(self, reference: Reference) -> None:
        self.counters = reference.table("counters").read(Counter)
        self.terrain = reference.table("terrain").read(Terrain)
        self.fire = reference.table("fire").read(Modifier)
        self.assault = reference.table("assault").read(Modifier)
        self.recovery = reference.table("recovery").read(Modifier)
        self.tubes = reference.table("mortars").read(Tube)
        self.outcomes = tuple(reference.table("assault-results").read(Outcome).values())
        bands = reference.table("ranges").read(Band).values()
        reach = range(max(band.up_to for band in bands) + 1)
        self._bands = [next(band for band in bands if range_ <= band.up_to) for range_ in reach]
        lapses = tuple(reference.table("time").read(_Lapse).values())
        self.minutes = {
            die: next((lapse for lapse in lapses if die <= lapse.up_to), lapses[-1]).minutes for die in range(1, 11)
        }
        """By the die for the time lapse."""
        self.marker = cache(self._marker)
        for id, counter in self.counters.items():
            if counter.range >= len(self._bands):
                raise BadValue(f"{id} has a range that no band of the range table reaches", "counters", "rows", id)

    def band(self, range_: int) -> Band:
        return self._bands[range_]

    def outcome(self, total: float) -> Outcome:
        return next((outcome for outcome in self.outcomes if total <= outcome.up_to), self.outcomes[-1])

    def _marker(
        self,
        small_arms: int,
        range_: int,
        terrain: Terrain,
        concealed: bool,
        suppressed: bool,
        regrouping: bool,
        moving: bool,
        hindrances: int,
    ) -> Total:
        band = self.band(range_)
        return total(
            "Marker",
            Term("Small-arms value", small_arms),
            Term(band.name, band.modifier, band.source),
            Term(terrain.name, terrain.fire, terrain.source),
            self.fire["concealed"].term(concealed),
            self.fire["suppressed"].term(suppressed),
            self.fire["regrouping"].term(regrouping),
            self.fire["moving"].term(moving),
            self.fire["hindrance"].term(hindrances),
        )

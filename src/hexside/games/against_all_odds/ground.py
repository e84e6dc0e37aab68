"""Chapter 1: the places of a map, and what it costs to go from one to the next."""

from collections.abc import Iterator, KeysView
from functools import cache, lru_cache, partial
from math import ceil
from typing import Literal

from msgspec import Struct

from hexside.games.against_all_odds.charts import Charts, Terrain
from hexside.kit import Board, Hex, Label, Memo, Router, Ruler

Place = str
"""Where a unit can be: `K9`, its upper storey `K9+10`, or `F14 road`, outside the building in that hex."""

Going = Literal["foot", "tracks", "safe-tracks"]
"""A tank's safe ways are those on which it never has to test."""

ROADS = frozenset({"road", "causeway", "track"})
PATHS = ROADS | {"path"}
BLIND_WALL = "blind-wall"


class Site(Struct, frozen=True, gc=False):
    """What is known of a place."""

    place: Place
    hex: Label
    name: str
    """As a sentence has it."""
    terrain: Terrain
    storey: int = 0
    road: bool = False
    """It is the road beside or through a building."""

    @property
    def eye(self) -> str:
        """Its name for lines of sight."""
        return self.hex if self.road else self.place


@lru_cache(maxsize=32)
def _prices(router: Router) -> dict[Place, dict[Place, int]]:
    """Of each step, by its two ends."""
    return {start: {end: int(cost) for end, cost in steps} for start, steps in router.costs.items()}


class Ground:
    """Worked out once, and shared by every game on the map."""

    def __init__(self, board: Board, charts: Charts) -> None:
        self.board, self.charts = board, charts
        hexes = [board.hex(label) for label in board.hexes]
        if unknown := {hex.terrain for hex in hexes} - charts.terrain.keys():
            raise ValueError(f"the terrain table has no {min(unknown)}")
        self.roads = frozenset(hex for line in board.lines if line.feature in ROADS for hex in line.hexes)
        self.swamp = frozenset(hex.label for hex in hexes if hex.terrain == "swamp")
        self.buildings = frozenset(hex.label for hex in hexes if charts.terrain[hex.terrain].building)
        self.soft_shore = frozenset(near for hex in self.swamp for near in board.neighbours(hex)) - self.roads
        self.archways = tuple(hex.label for hex in hexes if "archway" in hex.features)
        self.archway_roads = frozenset(f"{hex} road" for hex in self.archways)
        self.sites = {site.place: site for hex in hexes for site in self._sites(hex)}
        self.hex = {place: site.hex for place, site in self.sites.items()}
        self.ruler = Ruler({place: board.hex(hex).point for place, hex in self.hex.items()})
        self.range = self.ruler.distance
        self.places: dict[Label, tuple[Place, ...]] = {}
        """Each hex's places, from the ground up."""
        for place, label in self.hex.items():
            self.places[label] = (*self.places.get(label, ()), place)
        self.risky = frozenset(it.place for it in self.sites.values() if it.terrain.risky or it.hex in self.soft_shore)
        """The places on entering which a tank must test."""
        self.bad_ground = self.risky | self.swamp
        self.halls = self._halls()
        walls = (side for edge in board.edges if edge.feature == BLIND_WALL for side in edge.sides)
        self.blind = frozenset(walls)
        """Each blind wall: its building's hex, then the hex outside."""
        self.walled = frozenset(hex for hex, _ in self.blind)
        self._routers = cache(self._router)
        self.router = lru_cache(maxsize=256)(self._router_among)
        self.prices = lru_cache(maxsize=256)(lambda going, rubble: _prices(self.router(going, rubble)))
        self.beside = cache(self._beside)
        self.about = Memo(self._about)
        self.creeps = lru_cache(maxsize=64)(lambda rubble: Memo(partial(self._creeps, rubble)))
        self.fallen = lru_cache(maxsize=64)(self._fallen)
        self.breaches = lru_cache(maxsize=64)(lambda rubble: tuple(filter(self.walled.__contains__, rubble)))
        """Of some rubble, that which opens a blind wall. No other changes what a step costs."""

    def _router_among(self, going: Going, rubble: tuple[Label, ...] = ()) -> Router:
        return self._routers(going, self.walled.intersection(rubble))

    def _fallen(self, rubble: tuple[Label, ...]) -> tuple[Place, ...]:
        """The storeys that are no more."""
        return tuple(place for hex in rubble for place in self.places[hex] if self.sites[place].storey)

    def _creeps(self, rubble: tuple[Label, ...], start: Place) -> tuple[Place, ...]:
        """Where men can crawl or infiltrate: one place, whatever it costs, and swamp too."""
        walks = [place for place, _ in self.router("foot", rubble).costs[start]]
        wades = [place for place in self.beside(start) if place in self.swamp and self._passable(start, place, rubble)]
        fallen = self.fallen(rubble)
        return tuple([place for place in walks + wades if place not in fallen])

    def _sites(self, hex: Hex) -> Iterator[Site]:
        table = self.charts.terrain
        terrain = table["bridge" if "bridge" in hex.features else hex.terrain]
        if terrain.building and hex.label in self.roads:
            yield Site(f"{hex.label} road", hex.label, f"the road in {hex.label}", table["road"], road=True)
        yield Site(hex.label, hex.label, hex.label, terrain)
        for storey in sorted({storey for word in hex.features if word in table for storey in table[word].storeys}):
            name = f"the steeple in {hex.label}" if "steeple" in hex.features else f"{hex.label} (storey +{storey})"
            yield Site(f"{hex.label}+{storey}", hex.label, name, terrain, storey)

    def _halls(self) -> tuple[frozenset[Label], ...]:
        halls: list[frozenset[Label]] = []
        for label in self.board.hexes:
            if self.board.hex(label).terrain == "chateau":
                joined = [hall for hall in halls if not hall.isdisjoint(self.board.neighbours(label))]
                halls = [hall for hall in halls if hall not in joined] + [frozenset({label}).union(*joined)]
        return tuple(halls)

    def _beside(self, place: Place) -> tuple[Place, ...]:
        """The places that touch this one, whether or not anything can pass between them."""
        here = self.sites[place]
        return tuple(there for there in self.about[place] if there != place and self._touch(here, self.sites[there]))

    def _about(self, place: Place) -> KeysView[Place]:
        """Every place in its hex and the six round it, in order, and quick to look among."""
        here = self.hex[place]
        return dict.fromkeys(it for hex in (here, *self.board.neighbours(here)) for it in self.places[hex]).keys()

    def _touch(self, a: Site, b: Site) -> bool:
        if a.hex == b.hex:
            indoors = [place for place in self.places[a.hex] if not self.sites[place].road]
            if a.road or b.road:
                return a.storey == b.storey
            return abs(indoors.index(a.place) - indoors.index(b.place)) == 1
        if a.storey or b.storey:
            return a.storey == b.storey and any(a.hex in hall and b.hex in hall for hall in self.halls)
        return not (a.road or b.road) or bool(self.board.side(a.hex, b.hex) & ROADS)

    def _router(self, going: Going, breached: frozenset[Label]) -> Router:
        def steps(start: Place) -> Iterator[tuple[Place, int]]:
            # A tank in the swamp goes no farther.
            for end in () if going != "foot" and start in self.swamp else self.beside(start):
                cost = self._cost(self.sites[start], self.sites[end], going == "foot")
                unsafe = going == "safe-tracks" and end in self.bad_ground
                if cost is not None and not unsafe and self._passable(start, end, tuple(breached)):
                    yield end, cost

        if not breached:
            return Router({place: tuple(steps(place)) for place in self.sites})
        changed = {place: tuple(steps(place)) for hex in breached for place in self.about[hex]}
        return Router({**self._routers(going, frozenset()).costs, **changed})

    def _passable(self, a: Place, b: Place, rubble: tuple[Label, ...]) -> bool:
        """Neither through a blind wall, nor on or off a bridge except by its road."""
        if any((inside, outside) in self.blind and inside not in rubble for inside, outside in ((a, b), (b, a))):
            return False
        bridge = self.charts.terrain["bridge"]
        on_bridge = self.sites[a].terrain is bridge or self.sites[b].terrain is bridge
        return not on_bridge or bool(self.board.side(self.hex[a], self.hex[b]) & ROADS)

    def _cost(self, a: Site, b: Site, on_foot: bool) -> int | None:
        def price(terrain: Terrain) -> int | None:
            return terrain.foot if on_foot else terrain.tracks

        table = self.charts.terrain
        if a.storey != b.storey:
            return price(table["stairs"])
        if a.hex == b.hex:
            return price(b.terrain)
        side, steep = self.board.side(a.hex, b.hex), "precipitous" in self.board.hex(b.hex).features
        by_road = bool(side & (PATHS if on_foot else ROADS))
        parts = [price(table["road"] if by_road and not b.terrain.building else b.terrain)]
        if not by_road and not (on_foot and "gate" in side):
            parts += [price(self.charts.hexsides[word]) for word in side if word in self.charts.hexsides]
        if (rise := self._level(b) - self._level(a)) > 0:
            parts += [None if steep and not on_foot else price(table["climb"])] * ceil(rise / 10) * (1 + steep)
        return None if None in parts else sum(filter(None, parts))

    def _level(self, site: Site) -> int:
        """A bridge carries the road level over what lies below."""
        height = self.board.hex(site.hex).height
        return max(height, 0) if site.terrain is self.charts.terrain["bridge"] else height

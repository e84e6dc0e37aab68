"""The play area as the rules read it: what each step costs, where roads run, what gives cover and what blocks sight.

Every answer is worked out when first asked for, and then kept for all games of the scenario.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache, partial
from itertools import pairwise

from hexside.games.last_blitzkrieg.charts import Charts, Cost, Feature, Ground
from hexside.games.last_blitzkrieg.counters import Movement
from hexside.games.last_blitzkrieg.geography import Side, geography
from hexside.games.last_blitzkrieg.patches import Patched, hex_by_hex
from hexside.games.last_blitzkrieg.play_area import ROADS
from hexside.kit import Board, Label, Memo, Ruler, Term, trace

WHOLE_ALLOWANCE = 99.0
"""The price of a step that can be taken only as a unit's one hex of the activation."""

Closed = frozenset[tuple[Label, Label]]
"""The hexsides, in both directions, whose bridges are blown or not yet built."""
Stride = tuple[Label, float, bool]
"""A neighbour, the MP to enter it, and whether that stops the mover."""

_COLUMN: dict[Movement, int] = {"leg": 0, "tac": 1, "truck": 2}


Strides = Memo[Label, tuple[Stride, ...]]
RoadMap = Memo[Label, dict[Label, bool]]
"""From each hex to its neighbours by road, and for each whether the way is only a track."""
Links = dict[Label, tuple[Label, ...]]
"""From each hex to the next, by some kinds of road."""


class Land:
    def __init__(self, board: Board, hexes: frozenset[Label], charts: Charts) -> None:
        self.board, self.hexes, self.charts = board, hexes, charts
        self.points = {label: board.hex(label).point for label in board.hexes}
        self.ruler = Ruler(self.points)
        self.distance = self.ruler.distance
        self.near: Memo[Label, tuple[Label, ...]] = Memo(self._near)
        self.features: Memo[Label, dict[str, Feature]] = Memo(self._features)
        self.on_road: Memo[Label, bool] = Memo(lambda hex: bool(self.roads(frozenset())[hex]))
        self.in_sight: Memo[tuple[Label, int], frozenset[Label]] = Memo(self._in_sight)
        """By a hex and a range."""
        self.about: Memo[Label, tuple[Label, ...]] = Memo(lambda hex: tuple(self.within(hex, 2)))
        """The hexes within two."""
        self.cheapest: Memo[Movement, float] = Memo(self._cheapest)
        """No step costs less."""
        self.disc = lru_cache(256)(self._disc)
        self.strides = lru_cache(24)(self._strides)
        self.sees = lru_cache(4096)(self._sees)
        self.roads = lru_cache(8)(self._roads)
        self.links = lru_cache(24)(self._links)
        self._ground: Memo[Label, str] = Memo(lambda hex: " ".join(self.features[hex]))
        self._alike: dict[tuple[Movement, Side, bool, str], dict[object, Stride | None]] = {}
        self._shared: Memo[Stride, Stride] = Memo(lambda stride: stride)
        """Most ways into a hex cost the same. One copy of each keeps a search within the processor's cache."""
        self._open_strides: Memo[tuple[Movement, Side, bool, bool], Strides] = Memo(
            lambda mover: Memo(partial(self._priced, *mover, frozenset()))
        )

    def within(self, hex: Label, radius: int) -> list[Label]:
        return list(filter(self.hexes.__contains__, self.board.within(hex, radius)))

    def _disc(self, hex: Label, radius: int) -> frozenset[Label]:
        return self.hexes.intersection(self.board.within(hex, radius))

    def on_edge(self, hex: Label) -> bool:
        return len(self.near[hex]) < 6

    def name(self, hex: Label) -> str:
        place = self.board.hex(hex).name
        return f"{place} ({hex})" if place else hex

    # Movement (S9)

    def _strides(self, moves: Movement, side: Side, ground: Ground, closed: Closed, boats: bool = False) -> Strides:
        mover = (moves, side, ground == "freeze", boats)
        return Patched(self._open_strides[mover], {hex for hex, _ in closed}, partial(self._priced, *mover, closed))

    def _cheapest(self, moves: Movement) -> float:
        kinds = {self.board.hex(hex).terrain for hex in self.hexes}
        entered = (*self.charts.roads.values(), *map(self.charts.terrain.__getitem__, kinds))
        costs = {_cost(feature, moves, frozen) for feature in entered for frozen in (False, True)}
        return min((cost for cost in costs if isinstance(cost, float)), default=0)

    def _priced(
        self, moves: Movement, side: Side, frozen: bool, boats: bool, closed: Closed, here: Label
    ) -> tuple[Stride, ...]:
        """Steps cost alike if they have the same in both hexes and on the side between, and most sides are bare."""
        alike, found = self._alike.setdefault((moves, side, frozen, self._ground[here]), {}), []
        for there in self.near[here]:
            key: object = self._ground[there]
            if (step := (here, there)) in self._marked_sides:
                key = (key, self.side(here, there), step in closed, boats and step in self.boat_crossings)
            if key not in alike:
                alike[key] = self.stride(moves, side, frozen, here, there, boats=boats, roads=step not in closed)
            if stride := alike[key]:
                found.append(self._shared[there, stride[1], stride[2]])
        return tuple(found)

    @cached_property
    def _marked_sides(self) -> set[tuple[Label, Label]]:
        sides = [side for line in self.board.lines for side in pairwise(line.hexes)]
        sides += [side for edge in self.board.edges for side in edge.sides]
        return {*sides, *((b, a) for a, b in sides)}

    def stride(
        self, moves: Movement, side: Side, frozen: bool, here: Label, there: Label, *, boats: bool, roads: bool
    ) -> Stride | None:
        """By road or across country, whichever is cheaper. None if the step is barred."""
        words, chart = self.side(here, there), self.charts
        walled = side == "allied" and "west-wall" in self.features[there]
        ways: list[tuple[bool, float]] = [
            (walled, cost)
            for word in words
            if roads and word in chart.roads and isinstance(cost := _cost(chart.roads[word], moves, frozen), float)
        ]
        afloat = boats and (here, there) in self.boat_crossings
        water = [_cost(chart.hexsides[word], moves, frozen) for word in words if word in chart.hexsides and not afloat]
        entered = self._terrain(there)
        costs = [_cost(entered, moves, frozen), *water]
        # A step is legal only if the step back would be.
        if "no" not in costs and _cost(self._terrain(here), moves, frozen) != "no":
            price = sum(cost if isinstance(cost, float) else WHOLE_ALLOWANCE for cost in costs)
            ways.append((walled or (entered.stops and moves != "leg"), price))
        if not ways:
            return None
        stops, price = min(ways)
        return there, price, stops

    def admits(self, moves: Movement, hex: Label, ground: Ground) -> bool:
        """Whether such a mover can stand there at all. A railway serves as a road does."""
        return (
            self.on_road[hex]
            or _cost(self._terrain(hex), moves, ground == "freeze") != "no"
            or any("railway" in self.side(hex, near) for near in self.near[hex])
        )

    def side(self, a: Label, b: Label) -> frozenset[str]:
        return self._built.get((a, b)) or self.board.side(a, b)

    @cached_property
    def _built(self) -> dict[tuple[Label, Label], frozenset[str]]:
        """A bridge that the Germans build carries no better a road than the worse of its two banks (1.2a)."""
        board, built = self.board, {}
        for a, b in (one.hexside for one in geography().bridges if one.opens and self.hexes.issuperset(one.hexside)):
            banks = [
                frozenset[str]().union(*(board.side(bank, near) for near in board.neighbours(bank) if near != far))
                for bank, far in ((a, b), (b, a))
            ]
            classes = [
                min(map(ROADS.index, words.intersection(ROADS)), default=0) for words in (*banks, board.side(a, b))
            ]
            if not board.side(a, b).isdisjoint(ROADS):
                built[a, b] = built[b, a] = board.side(a, b).difference(ROADS) | {ROADS[max(classes)]}
        return built

    @cached_property
    def boat_crossings(self) -> Closed:
        return frozenset(side for a, b in geography().rubber_boats.hexsides for side in ((a, b), (b, a)))

    def _roads(self, closed: Closed) -> RoadMap:
        if not closed:
            return Memo(lambda here: dict(self._ways_from(here)))
        whole, banks = self.roads(frozenset()), {hex for hex, _ in closed}
        return Patched(whole, banks, lambda at: {to: way for to, way in whole[at].items() if (at, to) not in closed})

    def _links(self, closed: Closed, main: bool, tracks: bool) -> Links:
        """By primary and secondary roads, by tracks, or by both. Searches of the whole map use these."""
        links: Links = self.links(frozenset(), main, tracks).copy() if closed else dict.fromkeys(self.board.hexes, ())
        for here in {hex for hex, _ in closed or self._marked_sides}:
            ways = self.roads(closed)[here].items()
            links[here] = tuple([to for to, is_track in ways if (tracks if is_track else main)])
        return links

    def _ways_from(self, here: Label) -> Iterator[tuple[Label, bool]]:
        for there in self.near[here]:
            if (here, there) in self._marked_sides and (kinds := self.side(here, there).intersection(ROADS)):
                yield there, kinds == {"track"}

    # Combat (S11)

    def cover(self, hex: Label, side: Side) -> Term:
        """The best that the hex offers that side. Anything above 0 is Terrain."""
        mine = [item for item in self.features[hex].items() if item[0] != "west-wall" or side == "german"]
        word, best = max(mine, key=lambda item: item[1].cover)
        return Term("West Wall" if word == "west-wall" else word.capitalize(), best.cover, best.source)

    def water(self, a: Label, b: Label) -> tuple[str, Feature] | None:
        return next((item for item in self.charts.hexsides.items() if item[0] in self.side(a, b)), None)

    def is_key(self, hex: Label, attacked_from: Label | None) -> bool:
        water = self.water(attacked_from, hex) if attacked_from else None
        return any(feature.key for feature in self.features[hex].values()) or bool(water and water[1].key)

    def _sees(self, a: Label, b: Label) -> bool:
        """A blocking hex between the two cuts the line; along a hexside, only if both hexes block."""
        (x, y), (far_x, far_y) = self.points[a], self.points[b]

        def blocks(offset: tuple[int, int]) -> bool:
            hex = self.board.at((x + offset[0], y + offset[1]))
            return hex is not None and hex != b and any(feature.blocks for feature in self.features[hex].values())

        return not any(all(any(map(blocks, way[1:])) for way in ways) for ways in trace((far_x - x, far_y - y)))

    def _in_sight(self, key: tuple[Label, int]) -> frozenset[Label]:
        eye, range_ = key
        return frozenset(hex for hex in self.within(eye, range_) if hex != eye and self._sees(eye, hex))

    def _near(self, hex: Label) -> tuple[Label, ...]:
        return tuple(near for near in self.board.neighbours(hex) if near in self.hexes)

    def _features(self, label: Label) -> dict[str, Feature]:
        hex, chart = self.board.hex(label), self.charts.terrain
        return {word: chart[word] for word in (hex.terrain, *hex.features) if word in chart}

    def _terrain(self, hex: Label) -> Feature:
        return self.charts.terrain[self.board.hex(hex).terrain]


def _cost(feature: Feature, moves: Movement, frozen: bool) -> Cost:
    return (feature.frozen if frozen and feature.frozen else feature.costs)[_COLUMN[moves]]


@hex_by_hex
def onward(strides: Strides, here: Label) -> tuple[Label, ...]:
    """Where a hex leads, whatever it costs. `onward(strides)` is the table of this for every hex."""
    return tuple([stride[0] for stride in strides[here]])

"""The main supply route, from a formation's HQ through its combat trains to a source (S6, 1.3, 1.4)."""

from collections.abc import Callable, Container, Iterator, Set
from functools import lru_cache, partial
from operator import contains

from msgspec import Struct

from hexside.games.last_blitzkrieg.forces import (
    Army,
    army,
    closed_bridges,
    commands,
    enemy_army,
    enemy_of,
    rear_echelon,
    unheld_victory_hexes,
)
from hexside.games.last_blitzkrieg.geography import Side
from hexside.games.last_blitzkrieg.land import Closed, Land, Links
from hexside.games.last_blitzkrieg.position import Command, Situation
from hexside.kit import Label, Tree, flood, kept, path_in, per_position, per_side

OPTIMAL = range(5, 16)
"""Hexes along the route from HQ to trains."""
_FAR = 20
"""Sites for trains are listed only this far from the HQ, unless there is none nearer."""
_SAFE, _COMFORTABLE = 6, 7
"""Advice puts trains this far from the enemy, and this far behind the HQ."""


class Msr(Struct, frozen=True, gc=False):
    """A complete route. Those to the hundreds of sites for one formation's trains share their beginnings."""

    end: Label
    """Where the trains are."""
    length: int
    tracks: bool
    optimal: bool
    crosses: bool
    shorter: "Msr | None" = None
    """The same without its last hex."""

    @property
    def stretch(self) -> tuple[Label, ...]:
        """From the HQ to the trains."""
        way, hexes = self, [self.end]
        while way.shorter:
            way = way.shorter
            hexes.append(way.end)
        return tuple(hexes[::-1])


class Lines:
    """One side's roads, as the enemy has left them."""

    def __init__(
        self, land: Land, closed: Closed, enemy: Army, unheld: frozenset[Label], sources: tuple[Label, ...]
    ) -> None:
        self.roads, self.enemy, self.unheld, self.sources = land.roads(closed), enemy, unheld, sources
        self.cut = enemy.zoc.union(enemy.held, unheld)
        self._land, self._closed = land, closed
        self._known: dict[Label, bool] = {hex: hex not in self.cut for hex in sources}

    @kept
    def network(self) -> Tree:
        """The Legal hexes that reach a source by primary and secondary roads, each with the next hex toward it."""
        return _network(self._land, self._closed, self.cut, self.sources)

    @kept
    def network_once_cleared(self) -> Tree:
        """As it would be with the enemy's units out of the way, but his victory hexes still his."""
        return _network(self._land, self._closed, self.unheld, self.sources)

    @kept
    def rearward(self) -> Links:
        """No hex that is not in it can be Legal."""
        return _rearward(self._land, self._closed, self.sources)

    def is_legal(self, hex: Label) -> bool:
        """Whether it is in the `network`. Heading for a source finds that out without tracing all of it."""
        known, cut = self._known, self.cut
        if hex in known or hex in cut:
            return known.get(hex, False)
        if hex not in (rearward := self.rearward):
            return False
        if cut.isdisjoint(_way_home(self._land, self._closed, self.sources)(hex)):
            known[hex] = True
            return True
        seen, ahead = {hex}, [hex]
        while ahead and ahead[-1] not in known:
            for there in rearward[ahead.pop()]:
                if there not in seen and there not in cut:
                    seen.add(there)
                    ahead.append(there)
        legal = bool(ahead) and known[ahead[-1]]
        known.update(dict.fromkeys(seen, legal))
        return legal

    def is_whole(self, stretch: tuple[Label, ...]) -> bool:
        onward = stretch[1:]
        return self.cut.isdisjoint(onward) and all(map(contains, map(self.roads.__getitem__, stretch), onward))

    def spread(
        self, start: Label, tracks: bool, depth: int, goal: Label | None, avoid: Set[Label] = frozenset()
    ) -> Tree:
        barred = self.cut.union(avoid) if avoid else self.cut
        return flood(self._land.links(self._closed, True, tracks), [start], depth, barred, goal)

    def has_detour(self, start: Label, end: Label, avoid: Label) -> bool:
        """Whether a stretch of no more than `_FAR` hexes can go round this one."""
        land, closed, cut = self._land, self._closed, self.cut
        if end in cut or (direct := _detour_in_peace(land, closed, start, end, avoid)) is None:
            return False
        if cut.isdisjoint(direct):
            return True
        links = land.links(closed, True, True)
        return land.ruler.any_way(links, start, end, _FAR, lambda hex: hex in cut or hex == avoid) is not None


@lru_cache(512)
def _detour_in_peace(land: Land, closed: Closed, start: Label, end: Label, avoid: Label) -> tuple[Label, ...] | None:
    return land.ruler.any_way(land.links(closed, True, True), start, end, _FAR, avoid.__eq__)


@lru_cache(8)
def _rearward(land: Land, closed: Closed, sources: tuple[Label, ...]) -> Links:
    """The network with no enemy about. From each hex, the way that is nearest to a source comes last."""
    links, order = land.links(closed, True, False), _network(land, closed, frozenset(), sources)
    nearness = {hex: -place for place, hex in enumerate(order)}
    return {hex: tuple(sorted(links[hex], key=nearness.__getitem__)) for hex in order}


@lru_cache(4)
def _way_home(land: Land, closed: Closed, sources: tuple[Label, ...]) -> Callable[[Label], tuple[Label, ...]]:
    """From a hex of that network to its nearest source. It mostly serves with the enemy about too."""
    return lru_cache(512)(partial(path_in, _network(land, closed, frozenset(), sources)))


@lru_cache(16)
def _network(land: Land, closed: Closed, cut: frozenset[Label], sources: tuple[Label, ...]) -> Tree:
    return flood(land.links(closed, True, False), [hex for hex in sources if hex not in cut], barred=cut)


_lines = lru_cache(8)(Lines)


def lines(g: Situation, side: Side) -> Lines:
    land, unheld = g.setting.land, unheld_victory_hexes(g, side)
    return _lines(land, closed_bridges(g), enemy_army(g, side), unheld, _sources(g, side))


@per_side("turn")
def _sources(g: Situation, side: Side) -> tuple[Label, ...]:
    return tuple([hex for hex, opens in g.setting.supply[side].items() if opens <= g.state.turn])


@per_position
def msr(g: Situation, command: Command) -> Msr | None:
    """None unless it is complete."""
    if not (stretch := stretch_of(g, command)):
        return None
    if command.waiting:
        return Msr(stretch[0], 0, tracks=False, optimal=True, crosses=False)
    tree: Tree = dict(zip(stretch, (None, *stretch), strict=False))
    return _rated_tree(tree, lines(g, command.side), _streams(g, command), True)[stretch[-1]]


def stretch_of(g: Situation, command: Command) -> tuple[Label, ...]:
    """Empty unless the MSR is complete. The stretch last traced is kept until an end moves or the enemy cuts it."""
    if command.waiting and command.hq:
        return (command.hq,)
    hq, trains, kept = command.hq, command.trains, command.route
    if not hq or not trains:
        return ()
    open_ = lines(g, command.side)
    if not _hq_is_legal(g, command, open_) or not open_.is_legal(trains):
        return ()
    if kept[:1] == (hq,) and kept[-1] == trains and open_.is_whole(kept):
        return kept
    for tracks, depth, avoid in _ways_to_trace(hq, _streams(g, command), len(g.setting.land.hexes)):
        if trains in (tree := open_.spread(hq, tracks, depth, trains, avoid)):
            return path_in(tree, trains)
    return ()


def sites(g: Situation, command: Command) -> list[Msr]:
    """The Legal hexes in which its trains would complete the route, the best first."""
    open_, hq, found = lines(g, command.side), command.hq, dict[Label, Msr]()
    if not hq or command.waiting or not _hq_is_legal(g, command, open_):
        return []
    streams, enemy = _streams(g, command), enemy_of(command.side)
    for depth in (_FAR, 4 * _FAR):
        found = _all_stretches(open_, hq, streams, depth)
        crossed = [other for other in commands(g, enemy) if not found.keys().isdisjoint(other.route)]
        taken = [hex for other in crossed for hex in _only_way(g, other, found)]
        for hex in rear_echelon(g, enemy).union(taken).intersection(found):
            del found[hex]
        if found:
            break
    ruler = g.setting.land.ruler
    threats = ruler.inside(hq, OPTIMAL[-1] + _SAFE - 1, open_.enemy.held) if found else []
    flaws = {hex: 2 * (not site.optimal) + site.tracks + site.crosses for hex, site in found.items()}
    fewest = min(flaws.values(), default=0)

    def merit(hex: Label) -> tuple[int, int, int]:
        room = min([_SAFE, *ruler.ranges(hex, threats)]) if threats and flaws[hex] == fewest else 0
        return flaws[hex], -room, abs(found[hex].length - _COMFORTABLE)

    return [found[hex] for hex in sorted(found, key=merit)]


def _all_stretches(open_: Lines, hq: Label, streams: Set[Label], depth: int) -> dict[Label, Msr]:
    """To each Legal hex, by the first way of tracing that gets there."""
    found: dict[Label, Msr] = {}
    grown: dict[tuple[bool, bool], dict[Label, Msr]] = {}
    for tracks, far, avoid in _ways_to_trace(hq, streams, depth):
        # A short search is the start of the long one.
        if (tracks, bool(avoid)) not in grown:
            tree = open_.spread(hq, tracks, far if avoid else depth, None, avoid)
            grown[tracks, bool(avoid)] = _legal_ones(_rated_tree(tree, open_, streams, tracks), open_)
        for hex, site in grown[tracks, bool(avoid)].items():
            if site.length > far:
                break
            if hex not in found:
                found[hex] = site
    return found


def _rated_tree(tree: Tree, open_: Lines, streams: Set[Label], tracks: bool) -> dict[Label, Msr]:
    """The route to each of its hexes. Without `tracks`, it is known to use none."""
    roads, sources, least, most = open_.roads, open_.sources, OPTIMAL[0], OPTIMAL[-1]
    ways: dict[Label, Msr] = {}
    for hex, before in tree.items():
        if before:
            way = ways[before]
            length, by_track = way.length + 1, tracks and (way.tracks or roads[before][hex])
            optimal = length <= most and (length >= least or hex in sources)
            ways[hex] = Msr(hex, length, by_track, optimal, way.crosses or hex in streams, way)
        else:
            ways[hex] = Msr(hex, 0, False, hex in sources, hex in streams)
    return ways


def _legal_ones(ways: dict[Label, Msr], open_: Lines) -> dict[Label, Msr]:
    sites: dict[Label, Msr] = {}
    for hex in filter(open_.rearward.__contains__, ways):
        way = ways[hex]
        # Along a road, one hex is as Legal as the last. The HQ's own may lie in an enemy zone.
        if (last := way.shorter) and last.length and not (way.tracks and open_.roads[last.end][hex]):
            if last.end in sites:
                sites[hex] = way
        elif open_.is_legal(hex):
            sites[hex] = way
    return sites


def _only_way(g: Situation, command: Command, among: Container[Label]) -> list[Label]:
    """Of these hexes, those that the stretch from its HQ to its trains cannot go round."""
    route, open_ = command.route, lines(g, command.side)
    return [hex for hex in route[1:-1] if hex in among and not open_.has_detour(route[0], route[-1], hex)]


def _hq_is_legal(g: Situation, command: Command, open_: Lines) -> bool:
    """Only here does a friendly unit cancel an enemy zone."""
    guarded = bool(army(g, command.side).at(command.hq)) and command.hq not in open_.unheld
    return guarded or command.hq not in open_.cut


def _ways_to_trace(hq: Label, streams: Set[Label], depth: int) -> Iterator[tuple[bool, int, Set[Label]]]:
    """Whether by tracks too, how far, and round what; from the way that costs least on the SNAFU table."""
    if streams and hq not in streams:
        yield False, OPTIMAL[-1], streams
    for far in (OPTIMAL[-1], depth):
        yield False, far, frozenset()
        yield True, far, frozenset()


def _streams(g: Situation, command: Command) -> Set[Label]:
    """The stretches that this one may not share without Crossing the Streams (S4.2, 1.7)."""
    buddies = command.formation.buddies
    return _routes_of(*[one for one in commands(g, command.side) if one.id != command.id and one.id not in buddies])


@lru_cache(4)
def _routes_of(*others: Command) -> Set[Label]:
    return set[Label]().union(*[one.route for one in others])


def describe(route: Msr | None) -> str:
    if route is None:
        return "no MSR"
    flaws = ["too near" if route.length < OPTIMAL[0] else "too far"] * (not route.optimal)
    flaws += ["by tracks"] * route.tracks + ["crossing another"] * route.crosses
    return ", ".join([f"MSR of {route.length}", *flaws])

"""The main supply route, from a formation's HQ through its combat trains to a source (S6, 1.3, 1.4)."""

from collections.abc import Container, Iterator
from functools import cached_property, lru_cache
from itertools import pairwise

from msgspec import Struct

from hexside.games.last_blitzkrieg.forces import (
    Army,
    army,
    closed_bridges,
    commands,
    enemy_army,
    enemy_of,
    rear_echelon,
)
from hexside.games.last_blitzkrieg.geography import Side
from hexside.games.last_blitzkrieg.land import Closed, Land
from hexside.games.last_blitzkrieg.position import Command, Situation
from hexside.kit import Label

OPTIMAL = range(5, 16)
"""Hexes along the route from HQ to trains."""
_FAR = 20
"""Sites for trains are listed only this far from the HQ, unless there is none nearer."""
_SAFE, _COMFORTABLE = 6, 7
"""Advice puts trains this far from the enemy, and this far behind the HQ."""

Tree = dict[Label, Label | None]
"""Each hex reached, and the one before it."""


class Msr(Struct, frozen=True):
    """A complete route."""

    stretch: tuple[Label, ...]
    """From the HQ to the trains."""
    tracks: bool
    optimal: bool
    crosses: bool

    @property
    def length(self) -> int:
        return len(self.stretch) - 1


class Lines:
    """One side's roads, as the enemy has left them."""

    def __init__(
        self, land: Land, closed: Closed, enemy: Army, unheld: tuple[Label, ...], sources: tuple[Label, ...]
    ) -> None:
        self.roads, self.enemy, self.unheld, self.sources = land.roads(closed), enemy, unheld, sources
        self.cut = enemy.zoc.union(enemy.stacks, unheld)
        self._land, self._closed = land, closed

    @cached_property
    def network(self) -> Tree:
        """The Legal hexes that reach a source by primary and secondary roads, each with the next hex toward it."""
        return _network(self._land, self._closed, self.cut, self.sources)

    @cached_property
    def network_once_cleared(self) -> Tree:
        """As it would be with the enemy's units out of the way, but his victory hexes still his."""
        return _network(self._land, self._closed, frozenset(self.unheld), self.sources)

    def spread(self, start: Label, tracks: bool, depth: int, goal: Label | None, avoid: Container[Label] = ()) -> Tree:
        tree: Tree = {start: None}
        ring, cut = [start], self.cut
        while ring and depth and goal not in tree:
            last, ring, depth = ring, [], depth - 1
            for here in last:
                for there, is_track in self.roads[here].items():
                    if there not in tree and there not in cut and (tracks or not is_track) and there not in avoid:
                        tree[there] = here
                        ring.append(there)
        return tree


@lru_cache(16)
def _network(land: Land, closed: Closed, cut: frozenset[Label], sources: tuple[Label, ...]) -> Tree:
    roads, queue = land.roads(closed), [hex for hex in sources if hex not in cut]
    tree: Tree = dict.fromkeys(queue)
    for here in queue:
        for there, is_track in roads[here].items():
            if not is_track and there not in tree and there not in cut:
                tree[there] = here
                queue.append(there)
    return tree


_lines = lru_cache(16)(Lines)


def lines(g: Situation, side: Side) -> Lines:
    state = g.state
    unheld = tuple([hex for hex, holder in state.holders.items() if holder != side])
    sources = tuple([hex for hex, opens in g.setting.supply[side].items() if opens <= state.turn])
    return _lines(g.setting.land, closed_bridges(g), enemy_army(g, side), unheld, sources)


def msr(g: Situation, command: Command) -> Msr | None:
    """None unless it is complete. The stretch last traced is kept until an end moves or the enemy cuts it."""
    if command.waiting and command.hq:
        return Msr((command.hq,), tracks=False, optimal=True, crosses=False)
    open_, trains, kept = lines(g, command.side), command.trains, command.route
    if not command.hq or not trains or not _hq_is_legal(g, command, open_) or trains not in open_.network:
        return None
    streams = _streams(g, command)
    ends_stayed = kept[:1] == (command.hq,) and kept[-1] == trains
    if ends_stayed and all(b in open_.roads[a] and b not in open_.cut for a, b in pairwise(kept)):
        return _rated(kept, open_, streams)
    for tree in _trees(open_, command.hq, streams, trains, len(g.setting.land.hexes)):
        if trains in tree:
            return _rated(trace_back(tree, trains), open_, streams)
    return None


def sites(g: Situation, command: Command) -> list[Msr]:
    """The Legal hexes in which its trains would complete the route, the best first."""
    open_, found = lines(g, command.side), dict[Label, Msr]()
    if not command.hq or command.waiting or not _hq_is_legal(g, command, open_):
        return []
    streams, network = _streams(g, command), open_.network
    enemy = enemy_of(command.side)
    taken = rear_echelon(g, enemy) | {hex for other in commands(g, enemy) for hex in _only_way(g, other, network)}
    for depth in (_FAR, 4 * _FAR):
        for tree in _trees(open_, command.hq, streams, None, depth):
            for hex in tree:
                if hex in network and hex not in found and hex not in taken:
                    found[hex] = _rated(trace_back(tree, hex), open_, streams)
        if found:
            break
    distance, hq = g.setting.land.distance, command.hq
    threats = [hex for hex in open_.enemy.stacks if distance(hex, hq) < OPTIMAL[-1] + _SAFE]
    flaws = {hex: 2 * (not site.optimal) + site.tracks + site.crosses for hex, site in found.items()}
    fewest = min(flaws.values(), default=0)

    def merit(hex: Label) -> tuple[int, int, int]:
        room = min([_SAFE, *[distance(hex, threat) for threat in threats]]) if flaws[hex] == fewest else 0
        return flaws[hex], -room, abs(found[hex].length - _COMFORTABLE)

    return [found[hex] for hex in sorted(found, key=merit)]


def _only_way(g: Situation, command: Command, among: Container[Label]) -> Iterator[Label]:
    """Of these hexes, those that the stretch from its HQ to its trains cannot go round."""
    for hex in command.route[1:-1]:
        if hex in among:
            start, end = command.route[0], command.route[-1]
            if end not in lines(g, command.side).spread(start, True, _FAR, end, (hex,)):
                yield hex


def trace_back(tree: Tree, end: Label) -> tuple[Label, ...]:
    """From the tree's root to `end`."""
    hexes = [end]
    while before := tree[hexes[-1]]:
        hexes.append(before)
    return tuple(reversed(hexes))


def _hq_is_legal(g: Situation, command: Command, open_: Lines) -> bool:
    """Only here does a friendly unit cancel an enemy zone."""
    guarded = bool(army(g, command.side).at(command.hq)) and command.hq not in open_.unheld
    return guarded or command.hq not in open_.cut


def _trees(open_: Lines, hq: Label, streams: set[Label], goal: Label | None, depth: int) -> Iterator[Tree]:
    """The ways to trace, from the one that costs least on the SNAFU table."""
    if streams and hq not in streams:
        yield open_.spread(hq, False, OPTIMAL[-1], goal, streams)
    for far in (OPTIMAL[-1], depth):
        yield open_.spread(hq, False, far, goal)
        yield open_.spread(hq, True, far, goal)


def _streams(g: Situation, command: Command) -> set[Label]:
    """The stretches that this one may not share without Crossing the Streams (S4.2, 1.7)."""
    buddies = command.formation.buddies
    others = (other for other in commands(g, command.side) if other.id != command.id and other.id not in buddies)
    return set[Label]().union(*(other.route for other in others))


def _rated(stretch: tuple[Label, ...], open_: Lines, streams: set[Label]) -> Msr:
    length = len(stretch) - 1
    optimal = length in OPTIMAL or (length < OPTIMAL[0] and stretch[-1] in open_.sources)
    return Msr(stretch, any(open_.roads[a][b] for a, b in pairwise(stretch)), optimal, not streams.isdisjoint(stretch))


def describe(route: Msr | None) -> str:
    if route is None:
        return "no MSR"
    flaws = ["too near" if route.length < OPTIMAL[0] else "too far"] * (not route.optimal)
    flaws += ["by tracks"] * route.tracks + ["crossing another"] * route.crosses
    return ", ".join([f"MSR of {route.length}", *flaws])

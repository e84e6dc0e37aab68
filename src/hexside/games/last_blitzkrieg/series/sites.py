"""Where a formation's trains could stand (S6.2)."""

from collections.abc import Container

from hexside.games.last_blitzkrieg.forces import (
    commands,
    enemy_of,
    rear_echelon,
)
from hexside.games.last_blitzkrieg.position import Command, Situation
from hexside.games.last_blitzkrieg.series.lines import FAR, Lines, lines
from hexside.games.last_blitzkrieg.series.supply import OPTIMAL, Msr, hq_is_legal, rated_tree, streams_of, ways_to_trace
from hexside.kit import Label

_SAFE, _COMFORTABLE = 6, 7
"""Advice puts trains this far from the enemy, and this far behind the HQ."""


def sites(g: Situation, command: Command) -> list[Msr]:
    """The Legal hexes in which its trains would complete the route, the best first."""
    open_, hq, found = lines(g, command.side), command.hq, dict[Label, Msr]()
    if not hq or command.waiting or not hq_is_legal(g, command, open_):
        return []
    streams, enemy = streams_of(g, command), enemy_of(command.side)
    for depth in (FAR, 4 * FAR):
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
    best = [hex for hex in found if flaws[hex] == fewest] if threats else []
    room = {hex: min(_SAFE, *ruler.ranges(hex, threats)) for hex in best}
    merit = {hex: (flaws[hex], -room.get(hex, 0), abs(site.length - _COMFORTABLE)) for hex, site in found.items()}
    return [found[hex] for hex in sorted(found, key=merit.__getitem__)]


def _all_stretches(open_: Lines, hq: Label, streams: frozenset[Label], depth: int) -> dict[Label, Msr]:
    """To each Legal hex, by the first way of tracing that gets there."""
    found: dict[Label, Msr] = {}
    grown: dict[tuple[bool, bool], dict[Label, Msr]] = {}
    for tracks, far, avoid in ways_to_trace(hq, streams, depth):
        # A short search is the start of the long one.
        if (tracks, bool(avoid)) not in grown:
            tree = open_.spread(hq, tracks, far if avoid else depth, None, avoid)
            grown[tracks, bool(avoid)] = _legal_ones(rated_tree(tree, open_, streams, tracks), open_)
        for hex, site in grown[tracks, bool(avoid)].items():
            if site.length > far:
                break
            if hex not in found:
                found[hex] = site
    return found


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

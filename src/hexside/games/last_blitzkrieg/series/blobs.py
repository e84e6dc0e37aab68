"""The ground that a formation covers, and what it costs to stand on another's (S4.2, 1.7)."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil, floor

from hexside.games.last_blitzkrieg.forces import army, commands
from hexside.games.last_blitzkrieg.geography import Side
from hexside.games.last_blitzkrieg.land import Land
from hexside.games.last_blitzkrieg.position import Command, Situation, Turn
from hexside.kit import Label, listed, per_position, per_side

Point = tuple[int, int]

_outlines: dict[str, tuple[object, tuple[Label, ...]]] = {}
"""Each formation's last, with the list of units that it was drawn round. An army keeps that until one changes."""


def outline(g: Situation, command: Command) -> tuple[Label, ...]:
    """The hexes of its HQ and of its units in command."""
    land, hq = g.setting.land, command.hq
    if hq is None or command.waiting:
        return ()
    members, last = army(g, command.side).members(command.id), _outlines.get(command.id)
    if last is None or last[0] is not members or last[1][0] != hq:
        hexes = land.ruler.inside(hq, command.formation.hq.radius, [unit.hex for unit in members if unit.hex])
        last = _outlines[command.id] = members, (hq, *hexes)
    return last[1]


@lru_cache(128)
def blob(land: Land, hexes: tuple[Label, ...]) -> frozenset[Label]:
    """Every hex whose centre lies within their convex hull."""
    points = sorted({land.points[hex] for hex in hexes})
    tops, bottoms = _heights(_chain(points), min), _heights(_chain(points[::-1])[::-1], max)
    inside = [(x, y) for x, top in tops.items() for y in range(ceil(top), floor(bottoms[x]) + 1)]
    return frozenset(filter(None, map(land.board.at, inside)))


def _chain(points: list[Point]) -> list[Point]:
    """Half of the hull, by Andrew's monotone chain."""
    chain: list[Point] = []
    for x, y in points:
        while len(chain) > 1:
            (ax, ay), (bx, by) = chain[-2:]
            if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                break
            chain.pop()
        chain.append((x, y))
    return chain


def _heights(chain: list[Point], outer: Callable[[float, float], float]) -> dict[int, float]:
    """Where it crosses each column."""
    heights = {
        x: ay + (by - ay) * (x - ax) / (bx - ax) for (ax, ay), (bx, by) in pairwise(chain) for x in range(ax, bx)
    }
    for x, y in chain:
        heights[x] = outer(heights.get(x, y), y)
    return heights


def _neighbours(g: Situation, command: Command, hex: Label, reach: int) -> Iterator[Command]:
    """The other formations, buddies apart, whose blobs could come this near the hex."""
    (others, posts, radii), buddies = _posts(g, command.side), command.formation.buddies
    for other, gap, radius in zip(others, g.setting.land.ruler.ranges(hex, posts), radii, strict=True):
        if gap <= reach + radius and other.id != command.id and other.id not in buddies:
            yield other


@per_side("commands")
def _posts(g: Situation, side: Side) -> tuple[Sequence[Command], list[Label], list[int]]:
    """The side's formations, with the hex and the radius of each HQ."""
    others = commands(g, side)
    return others, [one.hq for one in others if one.hq], [one.formation.hq.radius for one in others]


@per_position
def mixed_with(g: Situation, command: Command) -> list[Command]:
    land, mine, found = g.setting.land, outline(g, command), []
    for other in _neighbours(g, command, mine[0], command.formation.hq.radius) if mine else ():
        theirs = outline(g, other)
        if _covers(land, mine, theirs[1:]) or _covers(land, theirs, mine[1:]):
            found.append(other)
    return found


def _covers(land: Land, hexes: tuple[Label, ...], others: Sequence[Label]) -> bool:
    return bool(others) and not blob(land, hexes).isdisjoint(others)


def passed_through(g: Situation, command: Command, path: Sequence[Label]) -> list[Command]:
    others = _neighbours(g, command, path[len(path) // 2], len(path) // 2 + 1)
    return [other for other in others if _covers(g.setting.land, outline(g, other), path)]


def entangle(g: Turn, command: Command, others: list[Command]) -> None:
    """Each of them gets a Coordination marker."""
    unmarked = [one for one in (command, *others) if others and not g.state.commands[one.id].coordination]
    for one in unmarked:
        g.change(one, coordination=True)
    if unmarked:
        names = listed([one.id for one in others])
        text = f"{command.id} is among the units of {names}: each gets a Coordination marker, against its next SNAFU."
        g.tell(text, rule="S4.2", side=command.side)

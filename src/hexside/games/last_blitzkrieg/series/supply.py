"""The main supply route, from a formation's HQ through its combat trains to a source (S6, 1.3, 1.4)."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from hexside.games.last_blitzkrieg.forces import (
    army,
    commands,
)
from hexside.games.last_blitzkrieg.position import Command, Situation
from hexside.games.last_blitzkrieg.series.lines import Lines, lines
from hexside.games.last_blitzkrieg.zones import united
from hexside.kit import Label, counted, path_in, per_position

OPTIMAL = range(5, 16)
"""Hexes along the route from HQ to trains."""


class Msr(Struct, frozen=True, gc=False):
    """A complete route."""

    stretch: tuple[Label, ...]
    """From the HQ to the trains."""
    tracks: bool
    optimal: bool
    crosses: bool

    @property
    def end(self) -> Label:
        return self.stretch[-1]

    @property
    def length(self) -> int:
        return len(self.stretch) - 1


@per_position
def msr(g: Situation, command: Command) -> Msr | None:
    """None unless it is complete."""
    if not (stretch := stretch_of(g, command)):
        return None
    if command.waiting:
        return Msr(stretch, tracks=False, optimal=True, crosses=False)
    return rated(stretch, lines(g, command.side), streams_of(g, command))


def stretch_of(g: Situation, command: Command) -> tuple[Label, ...]:
    """Empty unless the MSR is complete. The stretch last traced is kept until an end moves or the enemy cuts it."""
    if command.waiting and command.hq:
        return (command.hq,)
    hq, trains, kept = command.hq, command.trains, command.route
    if not hq or not trains:
        return ()
    open_ = lines(g, command.side)
    if not hq_is_legal(g, command, open_) or not open_.is_legal(trains):
        return ()
    if kept[:1] == (hq,) and kept[-1] == trains and open_.is_whole(kept):
        return kept
    for tracks, depth, avoid in ways_to_trace(hq, streams_of(g, command), len(g.setting.land.hexes)):
        if trains in (tree := open_.spread(hq, tracks, depth, trains, avoid)):
            return path_in(tree, trains)
    return ()


def rated(stretch: tuple[Label, ...], open_: Lines, streams: frozenset[Label]) -> Msr:
    length = len(stretch) - 1
    optimal = length in OPTIMAL or (length < OPTIMAL[0] and stretch[-1] in open_.sources)
    return Msr(stretch, open_.uses_tracks(stretch), optimal, not streams.isdisjoint(stretch))


def hq_is_legal(g: Situation, command: Command, open_: Lines) -> bool:
    """Only here does a friendly unit cancel an enemy zone."""
    guarded = bool(army(g, command.side).at(command.hq)) and command.hq not in open_.unheld
    return guarded or command.hq not in open_.cut


def ways_to_trace(hq: Label, streams: frozenset[Label], depth: int) -> Iterator[tuple[bool, int, frozenset[Label]]]:
    """Whether by tracks too, how far, and round what; from the way that costs least on the SNAFU table."""
    if streams and hq not in streams:
        yield False, OPTIMAL[-1], streams
    for far in (OPTIMAL[-1], depth):
        yield False, far, frozenset()
        yield True, far, frozenset()


def streams_of(g: Situation, command: Command) -> frozenset[Label]:
    """The stretches that this one may not share without Crossing the Streams (S4.2, 1.7)."""
    buddies = command.formation.buddies
    return _routes_of(*[one for one in commands(g, command.side) if one.id != command.id and one.id not in buddies])


@lru_cache(4)
def _routes_of(*others: Command) -> frozenset[Label]:
    return united([one.route for one in others])


def describe(route: Msr | None) -> str:
    if route is None:
        return "cut"
    flaws = ["too short" if route.length < OPTIMAL[0] else "too long"] * (not route.optimal)
    flaws += ["by tracks"] * route.tracks + ["shared with another"] * route.crosses
    return ", ".join([counted(route.length, "hex"), *flaws])

"""Where a unit can be put without moving there: after a retreat, a replacement or an arrival."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from hexside.games.last_blitzkrieg.forces import (
    STACKING,
    army,
    closed_bridges,
    enemy_army,
    enemy_of,
    forbidden_victory_hexes,
    rear_echelon,
)
from hexside.games.last_blitzkrieg.geography import Side
from hexside.games.last_blitzkrieg.position import Situation, Unit
from hexside.kit import Label


def room_at_hq(g: Situation, unit: Unit, move_side: bool = False) -> Label | None:
    """Its HQ's hex, or if that is full the best beside it."""
    mine, zoc = army(g, unit.side), enemy_army(g, unit.side).zoc
    hexes = hexes_at_hq(g, unit, move_side)
    return min(hexes, key=lambda hex: (len(mine.at(hex)) >= STACKING, hex in zoc), default=None)


def hexes_at_hq(g: Situation, unit: Unit, move_side: bool) -> Iterator[Label]:
    """Those of its HQ's hex and the ones beside it in which it could be put."""
    command = g.state.commands[unit.host] if unit.host else None
    if not command or not command.hq or command.waiting:
        return
    land, side, ground, moves = g.setting.land, unit.side, g.state.ground, unit.counter.face(move_side).moves
    strides = land.strides(moves, side, ground, closed_bridges(g))[command.hq]
    for hex in open_hexes(g, side, (command.hq, *[stride[0] for stride in strides])):
        if land.admits(moves, hex, ground):
            yield hex


def open_hexes(g: Situation, side: Side, hexes: Iterable[Label]) -> Iterator[Label]:
    held, rear, forbidden = enemy_army(g, side).held, rear_echelon(g, enemy_of(side)), forbidden_victory_hexes(g, side)
    return (hex for hex in hexes if not (hex in held or hex in rear or hex in forbidden))

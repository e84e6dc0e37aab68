"""Retreats, before combat and from close combat."""

from hexside.games.d_day.ground import WATER
from hexside.games.d_day.setting import Situation, Turn
from hexside.games.d_day.stacks import has_room
from hexside.games.d_day.units import Unit
from hexside.games.d_day.victory import take_objectives
from hexside.games.d_day.words import place_name
from hexside.kit import Label


def retreat_hexes(g: Situation, unit: Unit, barred: Label | None = None) -> list[Label]:
    """E5: one hex that it could move into, and never over water without a bridge."""
    if not unit.movement:
        return []
    return [
        hex
        for hex, _ in g.setting.ground.costs[unit.type][unit.place]
        if hex != barred and has_room(g, hex, unit) and not _unbridged(g, unit.place, hex)
    ]


def _unbridged(g: Situation, start: Label, end: Label) -> bool:
    side = g.board.side(start, end)
    return bool(side & WATER) and "bridge" not in side


def retreat(g: Turn, unit: Unit, to: Label, how: str = "retreats") -> None:
    text = f"{unit.id} {how} to {place_name(g, to)}."
    g.tell(text, "move", side=unit.side, hexes=[unit.place, to], pieces=[unit.id])
    g.change(unit, hex=to)
    take_objectives(g, unit.side, [to])

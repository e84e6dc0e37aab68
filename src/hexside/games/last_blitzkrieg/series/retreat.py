"""Retreats (S11.3)."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import timedelta
from functools import lru_cache, partial
from typing import Literal

from hexside.games.last_blitzkrieg.advice import advised
from hexside.games.last_blitzkrieg.counters import Movement, Values
from hexside.games.last_blitzkrieg.forces import (
    STACKING,
    army,
    closed_bridges,
    enemy_army,
)
from hexside.games.last_blitzkrieg.geography import Side
from hexside.games.last_blitzkrieg.land import Land, Strides, onward
from hexside.games.last_blitzkrieg.position import Situation, Turn, Unit, rule
from hexside.games.last_blitzkrieg.series.command import has_safe_path, in_radius, is_prepared
from hexside.games.last_blitzkrieg.series.losses import lose
from hexside.games.last_blitzkrieg.series.room import open_hexes, room_at_hq
from hexside.games.last_blitzkrieg.series.support import review_support_round
from hexside.games.last_blitzkrieg.special.bridges import demolitions
from hexside.games.last_blitzkrieg.special.victory import claims
from hexside.kit import Label, Next, Offer, Option, Preview, Refusal, flood

DISTANCE = 3
_DETOUR = 2
"""How many hexes longer than the distance the way round impassable ground may be."""

Cause = Literal["engagement", "situational", "full"]
Course = Literal["three hexes", "to its HQ", "holds", "is trapped"]


def course(g: Situation, unit: Unit, cause: Cause, attacked_from: Label | None) -> Course:
    """The first case that fits."""
    assert unit.hex
    tracked = unit.face.moves == "tac"
    if not unit.face.allowance:
        return "holds"
    if not has_safe_path(g, unit):
        return "three hexes" if tracked else "is trapped"
    if cause == "situational" and (is_prepared(g, unit) or g.setting.land.is_key(unit.hex, attacked_from)):
        return "holds"
    return "to its HQ" if cause == "full" and not tracked and unit.host else "three hexes"


def retreats(g: Situation, side: Side, hex: Label, cause: Cause, attacked_from: Label | None) -> Next:
    """Every unit's case is judged before any of them moves."""
    return [retreat(unit.id, course(g, unit, cause, attacked_from)) for unit in army(g, side).at(hex)]


@rule("S11.3")
def retreat(g: Turn, id: str, way: Course) -> Next:
    unit = g.state.units[id]
    if way in ("holds", "is trapped"):
        lose(g, unit, 1, "to hold its ground" if way == "holds" else "for want of a Safe Path")
        return []
    if way == "three hexes":
        return [fall_back(id)]
    assert unit.hex and unit.host
    hq = g.state.commands[unit.host].hq
    if hq and g.setting.land.distance(unit.hex, hq) >= DISTANCE and (hex := room_at_hq(g, unit, True)):
        return _end_retreat(g, unit, hex)
    g.put(Unit(id, unit.steps, host=unit.host, due=g.state.turn + timedelta(1), rejoining=True, printing=unit.printing))
    g.tell(f"{id} is scattered, and will rejoin its HQ tomorrow.", "loss", side=unit.side, hexes=[unit.hex])
    return []


def three_away(g: Situation, side: Side, moves: Movement, start: Label) -> list[Label]:
    """Costs, zones and units on the way do not matter, but there must be ground that the mover could cross."""
    land = g.setting.land
    return list(open_hexes(g, side, _ring(land, land.strides(moves, side, g.state.ground, closed_bridges(g)), start)))


@lru_cache(1024)
def _ring(land: Land, strides: Strides, start: Label) -> list[Label]:
    for steps in (DISTANCE, DISTANCE + _DETOUR):
        beyond = land.ruler.outside(start, DISTANCE - 1, flood(onward(strides), [start], steps))
        ends = land.ruler.inside(start, DISTANCE, beyond)
        if len(ends) == 6 * DISTANCE:
            break
    return sorted(ends)


def _face_in(g: Situation, unit: Unit, hex: Label) -> Values:
    """The move side, unless that could not stand there."""
    flipped = unit.counter.face(True)
    return flipped if g.setting.land.admits(flipped.moves, hex, g.state.ground) else unit.face


def _pinned(g: Situation, unit: Unit, hex: Label) -> bool:
    enemy = enemy_army(g, unit.side)
    return hex in (enemy.armour_zoc if _face_in(g, unit, hex).moves == "tac" else enemy.zoc)


def refuges(g: Situation, unit: Unit) -> list[Label]:
    """The hexes in which a retreat of three may end, the best first."""
    assert unit.hex
    land, mine = g.setting.land, army(g, unit.side)
    command = g.state.commands[unit.host] if unit.host else None
    home, moves = command.hq if command else None, unit.counter.face(True).moves
    threats = land.ruler.inside(unit.hex, 2 * DISTANCE, enemy_army(g, unit.side).held)

    def merit(hex: Label) -> tuple[bool, bool, bool, int, int]:
        room = min([DISTANCE, *land.ruler.ranges(hex, threats)])
        lost = command is not None and not in_radius(g, command, hex)
        comfort = room + land.cover(hex, unit.side).value + land.on_road[hex]
        return (
            _pinned(g, unit, hex),
            lost,
            len(mine.at(hex)) >= STACKING,
            -int(comfort),
            land.distance(hex, home or hex),
        )

    ends = three_away(g, unit.side, unit.face.moves, unit.hex)
    return sorted([hex for hex in ends if land.admits(moves, hex, g.state.ground)] or ends, key=merit)


@rule("S11.3")
def fall_back(g: Turn, id: str) -> Next:
    unit = g.state.units[id]
    if not unit.hex:
        return []

    def options() -> Iterator[Offer[Label | None]]:
        found = [
            Option(
                f"retreat to {hex}",
                hex,
                "",
                "retreat",
                None,
                hex,
                "−1" * _pinned(g, unit, hex),
                partial(_preview, g, unit, hex),
            )
            for hex in refuges(g, unit)
        ]
        yield from advised(found, "Retreat to {}") if found else [Option("stay", None)]

    refusal = Refusal(
        "A retreat ends 3 hexes away, in a hex that the enemy does not hold and the unit can reach.", "S11.3"
    )
    hex = g.ask(
        unit.side, f"{id} must retreat 3 hexes: click where it ends.", options(), focus=[id], why_not=lambda *_: refusal
    )
    if hex is None:
        lose(g, unit, 1, "for want of anywhere to retreat")
        return []
    return _end_retreat(g, unit, hex)


def _preview(g: Situation, unit: Unit, hex: Label) -> Preview:
    notes = ["It ends in an enemy zone of control, and loses a step."] * _pinned(g, unit, hex)
    notes += ["It will be out of command."] * bool(unit.host and not in_radius(g, g.state.commands[unit.host], hex))
    notes += ["The hex will be over-stacked."] * (len(army(g, unit.side).at(hex)) >= STACKING)
    return Preview(f"{unit.id} retreats to {g.setting.land.name(hex)}", notes=tuple(notes), rule="S11.3")


def _end_retreat(g: Turn, unit: Unit, hex: Label) -> Next:
    assert unit.hex
    pinned, flips = _pinned(g, unit, hex), _face_in(g, unit, hex) is unit.counter.move
    text = f"{unit.id} retreats to {g.setting.land.name(hex)}."
    g.change(unit, hex=hex, move_side=flips)
    g.tell(text, "move", side=unit.side, hexes=[unit.hex, hex], pieces=[unit.id])
    lose(g, unit, pinned, "for ending its retreat in an enemy zone")
    unit = g.state.units[unit.id]
    review_support_round(g, unit)
    return [*demolitions(g, unit.side, hex), *claims(g, [unit])] if unit.steps else []

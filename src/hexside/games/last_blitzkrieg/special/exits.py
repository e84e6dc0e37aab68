"""German formations that leave the map to the west: for points, or for sudden death (4.1, 5.2 to 5.7)."""

from functools import lru_cache

from msgspec import Struct

from hexside.games.last_blitzkrieg.forces import army
from hexside.games.last_blitzkrieg.play_area import Edge, PlayArea
from hexside.games.last_blitzkrieg.position import Situation, Turn, Unit, active, active_command, note, rule
from hexside.games.last_blitzkrieg.series.movement import points_left, why_no_move
from hexside.games.last_blitzkrieg.series.routes import ENTRY_COST, March, Routes
from hexside.games.last_blitzkrieg.series.supply import msr
from hexside.games.last_blitzkrieg.victory_terms import Exits, OnPoints
from hexside.kit import Label, Next, listed


class Exit(Struct, frozen=True):
    unit: str
    march: March | None
    """To the edge, unless it is there already."""
    by: Label


def terms_for(g: Situation, formation: str) -> Exits | None:
    """The terms on which it may still leave, if any."""
    victory = g.setting.scenario.victory
    for exits in (victory.exits, victory.sudden_death if isinstance(victory, OnPoints) else None):
        if exits and formation in exits.units and (exits.last_turn is None or g.state.turn <= exits.last_turn):
            return exits
    return None


def exit_hexes(g: Situation, exits: Exits) -> tuple[Label, ...]:
    return _exit_hexes(g.setting.area, exits.edge, exits.entry_areas)


@lru_cache(64)
def _exit_hexes(area: PlayArea, edge: Edge | None, letters: tuple[str, ...]) -> tuple[Label, ...]:
    return (*(area.edge(edge) if edge else ()), *(hex for letter in letters for hex in area.entry_hexes(letter)))


def way_out(g: Situation, unit: Unit, ways: Routes) -> Exit | None:
    """By the nearest exit hex that it can reach with MP to spare. It must have begun in command."""
    exits = terms_for(g, active(g).formation)
    if not exits or unit.id in active(g).strays or not unit.hex or why_no_move(g, unit):
        return None
    reached = [(ways.cost(hex), hex) for hex in exit_hexes(g, exits) if hex in ways.free]
    if not reached or min(reached)[0] + ENTRY_COST > points_left(g, unit):
        return None
    hex = min(reached)[1]
    return Exit(unit.id, None if hex == unit.hex else ways.march(unit.id, hex), hex)


def count_out(g: Situation) -> int:
    """The formation's own units that have left in this activation, with those in Support, which leave with them."""
    now = active(g)
    gone = [*now.left_map, *(unit.id for unit in army(g, now.side).in_support(now.formation))]
    return sum(name in active_command(g).formation.units for name in gone)


@rule("4.1")
def leave_map(g: Turn, id: str, by: Label) -> Next:
    unit, now, command = g.state.units[id], active(g), active_command(g)
    exits = terms_for(g, command.id)
    if unit.hex != by or exits is None:
        return []
    g.remove(unit)
    note(g, left_map=(*now.left_map, id), acting=id)
    count, needed, supplied = count_out(g), exits.units[command.id], msr(g, command) is not None
    g.tell(f"{id} leaves the map by {by}: {count} of the {needed} units that {command.id} needs.", side=now.side)
    if count < needed or not supplied or command.id in g.state.exited:
        return []
    g.set(exited=(*g.state.exited, command.id))
    g.tell(f"{command.id} has broken out.", "objective", side=now.side, hexes=[by])
    victory = g.setting.scenario.victory
    if isinstance(victory, OnPoints) and exits is victory.sudden_death and exits.units.keys() <= set(g.state.exited):
        g.finish("german", f"Sudden death: {listed(list(exits.units))} are across the Meuse.")
    return []

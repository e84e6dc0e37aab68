"""Rule 8.5: what a heavy shell does to a building."""

from __future__ import annotations

from msgspec import structs

from hexside.games.against_all_odds.casualties import eliminate, wound
from hexside.games.against_all_odds.ground import Place
from hexside.games.against_all_odds.state import Play, Position, rule
from hexside.games.against_all_odds.units import crowded, terrain_of
from hexside.kit import Label, Next


def shake(g: Position, weapon: str, place: Place) -> Next:
    """The roll for rubble, if a heavy shell has struck a building."""
    heavy = g.setting.charts.weapons[weapon].rubble and terrain_of(g, place).building
    return [collapse(g.setting.ground.hex[place], weapon)] if heavy else []


@rule("8.5")
def collapse(g: Play, hex: Label, weapon: str) -> Next:
    steeple = "steeple" in g.board.hex(hex).features
    if g.die(10, f"Rubble in {hex}") > g.setting.charts.weapons[weapon].rubble + steeple:
        g.tell(f"The building in {hex} stands.", hexes=[hex])
        return []
    g.tell(f"The {'steeple falls, and the ' * steeple}building in {hex} is rubble.", "loss", hexes=[hex])
    g.set(rubble=tuple(sorted((*g.state.rubble, hex))))
    fallen = g.setting.ground.fallen((hex,))
    for unit in [unit for unit in g.state.units.values() if unit.at in fallen]:
        if hex in crowded(g, (unit,)):
            eliminate(g, unit, "is buried")
        else:
            wound(g, g.change(unit, at=hex))
    if (march := g.state.march) and march.trail[-1] in fallen:
        g.set(march=structs.replace(march, trail=(hex,), ahead=(), points=0))
    return []

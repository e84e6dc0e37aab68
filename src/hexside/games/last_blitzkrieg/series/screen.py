"""A Recon unit spread out as a screen (S9.6)."""

from collections.abc import Iterator

from msgspec import Struct

from hexside.games.last_blitzkrieg.forces import enemy_army
from hexside.games.last_blitzkrieg.position import Situation, Turn, Unit, active, deeds, mark, note, rule
from hexside.games.last_blitzkrieg.series.deeds import begin
from hexside.games.last_blitzkrieg.series.march import set_out
from hexside.games.last_blitzkrieg.series.movement import closed_to, points_left, strides_of, why_no_move
from hexside.games.last_blitzkrieg.series.retreat import fall_back
from hexside.games.last_blitzkrieg.series.routes import March
from hexside.kit import Next, Option


class Push(Struct, frozen=True):
    march: March


def may_change_screen(g: Situation, unit: Unit) -> bool:
    """It starts before any piece has acted in a first activation, and may end before the unit itself acts."""
    now, done = active(g), deeds(g, unit.id)
    if done.started or done.flipped or not unit.hex:
        return False
    on_the_move = unit.move_side or unit.counter.move is None
    return unit.screening or ("recon" in unit.counter.traits and on_the_move and not now.second and not now.acting)


@rule("S9.6")
def change_screen(g: Turn, id: str) -> Next:
    unit = g.state.units[id]
    g.change(unit, screening=not unit.screening)
    mark(g, id, flipped=True)
    g.tell(f"{id} {'stops' if unit.screening else 'starts'} screening.", side=unit.side)
    return []


def pushes(g: Situation, unit: Unit) -> Iterator[Option[Push]]:
    enemy, face = enemy_army(g, unit.side), unit.face
    if not enemy.screen_zone or not unit.hex or unit.move_side or face.moves != "leg" or not unit.hosts_support:
        return
    left = 0 if why_no_move(g, unit) else points_left(g, unit)
    for hex, price, stops in strides_of(g, unit)[unit.hex] if left else ():
        affordable = price <= left or not deeds(g, unit.id).moved
        zone_to_zone = unit.hex in enemy.zoc and hex in enemy.zoc
        if enemy.screened(hex) and affordable and not zone_to_zone and hex not in closed_to(g, unit):
            way = March(unit.id, (hex,), (min(price, left),), stops or hex in enemy.zoc)
            yield Option(f"push into {hex}", Push(way), "Push the screen back", "attack", hex=hex)


@rule("S9.6")
def push_screen(g: Turn, way: March) -> Next:
    screens = enemy_army(g, active(g).side).at(way.hexes[0])
    begin(g, way.piece)
    note(g, against=screens[0].host)
    g.tell(f"{way.piece} pushes back the screen in {way.hexes[0]}.", side=active(g).side)
    return [*(fall_back(unit.id) for unit in screens), set_out(g, way)]

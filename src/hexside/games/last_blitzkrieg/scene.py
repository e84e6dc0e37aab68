"""What the players see. Nothing in this game is secret."""

from collections.abc import Iterator
from functools import lru_cache

from hexside.games.last_blitzkrieg.charts import december
from hexside.games.last_blitzkrieg.counters import SIDES
from hexside.games.last_blitzkrieg.forces import enemy_army, enemy_of
from hexside.games.last_blitzkrieg.front import front_line
from hexside.games.last_blitzkrieg.geography import Side, geography
from hexside.games.last_blitzkrieg.panels import panels
from hexside.games.last_blitzkrieg.pieces import pieces
from hexside.games.last_blitzkrieg.play_area import PlayArea
from hexside.games.last_blitzkrieg.position import Situation, active, active_command
from hexside.games.last_blitzkrieg.series.lines import lines
from hexside.games.last_blitzkrieg.series.objectives import ZONE
from hexside.games.last_blitzkrieg.series.supply import msr
from hexside.games.last_blitzkrieg.special.exits import exit_hexes, terms_for
from hexside.games.last_blitzkrieg.wording import SIDE_NAMES
from hexside.kit import Objective, Overlay, Scene, path_in


def scene(g: Situation, viewer: str) -> Scene:
    state, now = g.state, g.state.active
    side: Side | None = "allied" if viewer == "allied" else "german" if viewer == "german" else None
    phase: str = state.phase
    if now:
        phase = ": ".join(filter(None, [f"{now.formation}{', second activation' * now.second}", now.snafu]))
    overlays = [
        *_map_overlays(g),
        *_zones(g, side or (now.side if now else None)),
        *(_formation_overlays(g) if now else ()),
    ]
    return Scene(
        heading=f"{state.turn.day} December 1944",
        phase=phase,
        pieces=tuple(pieces(g)),
        objectives=tuple(Objective(one.hex, one.name, state.holders[one.hex]) for one in g.setting.victory_hexes),
        overlays=tuple(overlay for overlay in overlays if overlay.hexes or overlay.sides),
        panels=tuple(panel for panel in panels(g, side) if panel.rows),
    )


def _formation_overlays(g: Situation) -> Iterator[Overlay]:
    now, command, land = active(g), active_command(g), g.setting.land
    side = now.side
    if command.hq:
        radius = tuple(land.within(command.hq, command.formation.hq.radius))
        yield Overlay("command-radius", "Command Radius", "outline", radius, side=side)
    if (route := msr(g, command)) and not command.waiting:
        onward = path_in(lines(g, side).network, route.stretch[-1])[-2::-1]
        yield Overlay("supply-route", "Supply route", "line", (*route.stretch, *onward), side=side)
    zones = dict.fromkeys(hex for marker in now.markers for hex in land.within(marker, ZONE))
    yield Overlay("objective-zones", "Objective zones", "outline", tuple(zones), side=enemy_of(side))
    if exits := terms_for(g, command.id):
        yield Overlay("exits", "Exit hexes", "outline", exit_hexes(g, exits), side=side, shown=False)


def _zones(g: Situation, side: Side | None) -> Iterator[Overlay]:
    if side:
        enemy, theirs = enemy_army(g, side), enemy_of(side)
        yield Overlay(
            "enemy-zones", "Enemy zones of control", "area", tuple(sorted(enemy.zoc)), side=theirs, shown=False
        )
        sighted = tuple(sorted(enemy.engagement_zone[g.state.sight]))
        yield Overlay("engagement-zones", "Enemy Engagement Zones", "area", sighted, side=theirs, shown=False)
    yield Overlay("front-line", "Front line", "hexsides", sides=front_line(g), side="german", shown=False)


def _map_overlays(g: Situation) -> Iterator[Overlay]:
    setting = g.setting
    yield from _printed(setting.area, g.state.turn <= december(16))
    for side in SIDES:
        name = SIDE_NAMES[side]
        sources = tuple(label for label, opens in setting.supply[side].items() if opens <= g.state.turn)
        scored = tuple(one.hex for one in setting.victory_hexes if side in one.sides)
        yield Overlay(f"{side}-supply", f"{name} supply sources", "area", sources, side=side, shown=False)
        yield Overlay(f"{side}-victory", f"{name} victory hexes", "outline", scored, side=side, shown=False)


@lru_cache(64)
def _printed(area: PlayArea, opening_day: bool) -> tuple[Overlay, ...]:
    land, found = geography(), []
    if not area.whole_map:
        found += [
            Overlay("play-area", "Play area", "shroud", tuple(hex for hex in area.board.hexes if hex in area.hexes))
        ]
    if not area.historic:
        return tuple(found)
    front = tuple(side for side in land.front_line.hexsides if not area.hexes.isdisjoint(side))
    found += [
        Overlay("start-line", "Front line of 16 December", "hexsides", sides=front, side="german", shown=opening_day)
    ]
    for road in land.rollbahns:
        if not area.hexes.isdisjoint(road.hexes):
            name = f"Rollbahn {road.name}"
            found += [Overlay(name.lower().replace(" ", "-"), name, "line", road.hexes, side="german", shown=False)]
    for side, name in SIDE_NAMES.items():
        entries = [label for one in land.entry_areas if one.side == side for label in area.entry_hexes(one.letter)]
        found += [Overlay(f"{side}-entry-areas", f"{name} entry areas", "outline", tuple(entries), side=side)]
    return tuple(found)

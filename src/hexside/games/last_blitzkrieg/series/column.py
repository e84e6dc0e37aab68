"""A whole formation sent down a road with one order. Each piece still moves by the ordinary rules (S9.7)."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache, partial
from math import inf

from msgspec import structs

from hexside.games.last_blitzkrieg.forces import army, closed_bridges, enemy_army
from hexside.games.last_blitzkrieg.land import Closed, Land
from hexside.games.last_blitzkrieg.position import Situation, Turn, Unit, active, active_command, deeds, note, rule
from hexside.games.last_blitzkrieg.road_net import road_net
from hexside.games.last_blitzkrieg.series.march import flip, set_out, why_no_flip
from hexside.games.last_blitzkrieg.series.movement import (
    destinations,
    hq_destinations,
    hq_routes,
    road_routes,
    why_no_hq_move,
)
from hexside.games.last_blitzkrieg.series.routes import Routes
from hexside.games.last_blitzkrieg.series.snafu import share
from hexside.games.last_blitzkrieg.special.options import guards_spa
from hexside.kit import Label, Memo, Next, Offer, Option, Preview, Refusal, flood, menu, path_in

_FARTHEST = 40
"""Road hexes from the HQ within which a goal may be named."""
_OFF_ROAD = 3
"""What each hex across country adds to the way that is left."""


def marchers(g: Situation) -> list[Unit]:
    """The units that have had no order yet, and are not in contact."""
    now = active(g)
    zoc, members = enemy_army(g, now.side).zoc, army(g, now.side).members(now.formation)
    idle = (unit for unit in members if not (done := deeds(g, unit.id)).started and not done.held and not done.stopped)
    return [unit for unit in idle if unit.face.allowance and unit.hex not in zoc and not unit.screening]


def may_send_column(g: Situation) -> bool:
    return bool(share(g)) and not active(g).column_from and not active_command(g).waiting and len(marchers(g)) > 1


def _to_go(g: Situation, goal: Label) -> Mapping[Label | None, float]:
    """The same from any hex on or beside a road."""
    return _from_anywhere(g.setting.land, closed_bridges(g), goal, active(g).column_from)


@lru_cache(8)
def _from_anywhere(land: Land, closed: Closed, goal: Label, starts: tuple[Label, ...]) -> Mapping[Label | None, float]:
    left = road_net(land, closed).way_left(goal, starts)

    def from_hex(hex: Label | None) -> float:
        if hex is None:
            return inf
        return on_road if (on_road := left(hex)) < inf else min(map(left, land.near[hex]), default=inf) + _OFF_ROAD

    return Memo(from_hex)


_COLUMN_TO: Memo[Label, Option[Label]] = Memo(lambda hex: Option(f"column to {hex}", hex, tone="move", hex=hex))


def _goals(g: Situation) -> Iterator[Offer[Label]]:
    hq = active_command(g).hq
    assert hq
    goals = road_net(g.setting.land, closed_bridges(g)).within(hq, _FARTHEST)
    yield from menu("column to", goals, partial(map, _COLUMN_TO.__getitem__))


def _preview(g: Situation, goal: Label) -> Preview:
    notes = (
        f"{', '.join(unit.id for unit in marchers(g))} flip to their move sides and follow the roads toward it.",
        "The HQ goes too. Each piece halts short of enemy zones, and in command.",
    )
    land, hq = g.setting.land, active_command(g).hq
    assert hq
    path = path_in(flood(land.links(closed_bridges(g), True, True), [hq], goal=goal), goal)
    return Preview(f"Column to {land.name(goal)}", path, notes=notes, rule="S9.7")


@rule("S9.7")
def send_column(g: Turn) -> Next:
    refusal = Refusal(f"A column makes for a road or track within {_FARTHEST} road hexes of its HQ.", "S9.7")
    text = "The HQ and every idle unit that is out of contact will march. Click the road hex to make for."
    goal = g.ask(active(g).side, text, _goals(g), foresee=partial(_preview, g), why_not=lambda *_: refusal)
    hexes = (active_command(g).hq, *(unit.hex or unit.entry for unit in marchers(g)))
    note(g, column_from=tuple(filter(None, hexes)))
    to_go = _to_go(g, goal)
    units = sorted(marchers(g), key=lambda unit: to_go[unit.hex or unit.entry])
    return [column_hq(goal), *(column_unit(unit.id, goal) for unit in units)]


def _mounted(g: Situation, unit: Unit) -> Unit:
    return structs.replace(unit, move_side=True) if not unit.move_side and not why_no_flip(g, unit) else unit


def _best_hex(g: Situation, unit: Unit, goal: Label, ways: Routes, ends: list[Label]) -> Label | None:
    """The nearest to the goal that has room and is out of contact, if that is any gain."""
    zoc, full, to_go = enemy_army(g, unit.side).zoc, army(g, unit.side).full(ends), _to_go(g, goal)
    clear = [hex for hex in ends if hex not in zoc and hex not in full]
    lengths = list(map(to_go.__getitem__, clear))
    if (least := min(lengths, default=inf)) >= to_go[unit.hex]:
        return None
    return min([(ways.cost(hex), hex) for hex, left in zip(clear, lengths, strict=True) if left == least])[1]


@rule("S9.7")
def column_hq(g: Turn, goal: Label) -> Next:
    """The HQ goes first, to just behind the head of the column, but no farther than keeps the most units in command."""
    command, ruler, to_go = active_command(g), g.setting.land.ruler, _to_go(g, goal)
    name, radius = command.formation.hq.name, command.formation.hq.radius
    if why_no_hq_move(g, command) or deeds(g, name).held or guards_spa(g, command) or not command.hq:
        return []
    marching, members = marchers(g), army(g, command.side).members(command.id)
    staying = [unit.hex for unit in members if unit.hex and unit not in marching]
    fronts: dict[Label, float] = {}
    for unit in marching:
        ways = road_routes(g, mounted := _mounted(g, unit))
        if end := _best_hex(g, mounted, goal, ways, ways.ends()) or unit.hex:
            fronts[end] = to_go[end]
    station = min(min(fronts.values(), default=0) + 2, 3 * _FARTHEST)
    ways = hq_routes(g, command)
    hexes, lost = [command.hq, *hq_destinations(g, ways)], Counter[Label]()
    for end, left in fronts.items():
        # A unit that could go farther than the HQ can also stop beside it.
        lost.update([hex for hex in ruler.outside(end, radius, hexes) if left > to_go[hex]])
    for at in staying:
        lost.update(ruler.outside(at, radius, hexes))
    best = min(hexes, key=lambda hex: (lost.get(hex, 0), abs(to_go[hex] - station)))
    return [] if best == command.hq else [set_out(g, ways.march(name, best))]


@rule("S9.7")
def column_unit(g: Turn, id: str, goal: Label) -> Next:
    unit = g.state.units[id]
    mounted, command = _mounted(g, unit), active_command(g)
    ways, hq = road_routes(g, mounted), command.hq
    assert hq
    ends = destinations(g, mounted, ways)
    near = g.setting.land.ruler.inside(hq, command.formation.hq.radius, ends)
    best = _best_hex(g, mounted, goal, ways, near or ends)
    if best is None:
        return []
    return [*([flip(id)] if mounted is not unit else []), set_out(g, ways.march(id, best))]

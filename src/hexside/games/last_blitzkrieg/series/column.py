"""A whole formation sent down a road with one order. Each piece still moves by the ordinary rules (S9.7)."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from math import inf

from msgspec import structs

from hexside.games.last_blitzkrieg.forces import STACKING, army, closed_bridges, enemy_army
from hexside.games.last_blitzkrieg.land import Closed, Land, Memo
from hexside.games.last_blitzkrieg.position import Situation, Turn, Unit, active, active_command, deeds, note, rule
from hexside.games.last_blitzkrieg.series.march import flip, set_out, why_no_flip
from hexside.games.last_blitzkrieg.series.movement import (
    Routes,
    destinations,
    hq_destinations,
    hq_routes,
    routes,
    why_no_hq_move,
)
from hexside.games.last_blitzkrieg.series.snafu import share
from hexside.games.last_blitzkrieg.series.supply import lines, trace_back
from hexside.games.last_blitzkrieg.special.options import guards_spa
from hexside.kit import Costs, Label, Next, Option, Preview, Refusal, reach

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
    return bool(share(g)) and not active(g).column_sent and not active_command(g).waiting and len(marchers(g)) > 1


@lru_cache(8)
def way_left(land: Land, closed: Closed, goal: Label) -> dict[Label, float]:
    """From each road hex to the goal. A track counts double."""
    return reach(_road_lengths(land, closed), [goal], 3 * _FARTHEST).cost


@lru_cache(8)
def _road_lengths(land: Land, closed: Closed) -> Costs:
    roads = land.roads(closed)
    return Memo(lambda here: [(there, 2 if is_track else 1) for there, is_track in roads[here].items()])


def _to_go(g: Situation, goal: Label) -> Callable[[Label | None], float]:
    """The same from any hex on or beside a road."""
    land = g.setting.land
    left = way_left(land, closed_bridges(g), goal)

    def from_hex(hex: Label | None) -> float:
        if hex is None or hex in left:
            return left[hex] if hex else inf
        return min([left[near] + _OFF_ROAD for near in land.near[hex] if near in left], default=inf)

    return from_hex


def _goals(g: Situation) -> Iterator[Option[Label]]:
    command = active_command(g)
    assert command.hq
    roads, tree = lines(g, command.side).roads, dict[Label, Label | None]({command.hq: None})
    ring = [command.hq]
    for _ in range(_FARTHEST):
        onward = {there: here for here in ring for there in roads[here] if there not in tree}
        tree.update(onward)
        ring = list(onward)
    for hex in tree:
        yield Option(f"column to {hex}", hex, tone="move", hex=hex, preview=partial(_preview, g, tree, hex))


def _preview(g: Situation, tree: dict[Label, Label | None], goal: Label) -> Preview:
    notes = (
        f"{', '.join(unit.id for unit in marchers(g))} flip to their move sides and follow the roads toward it.",
        "The HQ goes too. Each piece halts short of enemy zones, and in command.",
    )
    return Preview(f"Column to {g.setting.land.name(goal)}", trace_back(tree, goal), notes=notes, rule="S9.7")


@rule("S9.7")
def send_column(g: Turn) -> Next:
    refusal = Refusal(f"A column makes for a road or track within {_FARTHEST} road hexes of its HQ.", "S9.7")
    text = "The HQ and every idle unit that is out of contact will march. Click the road hex to make for."
    goal = g.ask(active(g).side, text, _goals(g), why_not=lambda *_: refusal)
    to_go = _to_go(g, goal)
    units = sorted(marchers(g), key=lambda unit: to_go(unit.hex or unit.entry))
    note(g, column_sent=True)
    return [column_hq(goal), *(column_unit(unit.id, goal) for unit in units)]


def _mounted(g: Situation, unit: Unit) -> Unit:
    return structs.replace(unit, move_side=True) if not unit.move_side and not why_no_flip(g, unit) else unit


def _best_hex(g: Situation, unit: Unit, goal: Label, ways: Routes, ends: list[Label]) -> Label | None:
    """The nearest to the goal that has room and is out of contact, if that is any gain."""
    zoc, stacks, to_go = enemy_army(g, unit.side).zoc, army(g, unit.side).stacks, _to_go(g, goal)
    clear = [
        (to_go(hex), ways.cost(hex), hex) for hex in ends if hex not in zoc and len(stacks.get(hex, ())) < STACKING
    ]
    return min(clear)[2] if clear and min(clear)[0] < to_go(unit.hex) else None


@rule("S9.7")
def column_hq(g: Turn, goal: Label) -> Next:
    """The HQ goes first, to just behind the head of the column, but no farther than keeps the most units in command."""
    command, distance, to_go = active_command(g), g.setting.land.distance, _to_go(g, goal)
    name, radius = command.formation.hq.name, command.formation.hq.radius
    if why_no_hq_move(g, command) or deeds(g, name).held or guards_spa(g, command) or not command.hq:
        return []
    marching, members = marchers(g), army(g, command.side).members(command.id)
    staying = [unit.hex for unit in members if unit.hex and unit not in marching]
    fronts: dict[Label, float] = {}
    for unit in marching:
        ways = routes(g, mounted := _mounted(g, unit), by_road=True)
        if end := _best_hex(g, mounted, goal, ways, list(ways.ends())) or unit.hex:
            fronts[end] = to_go(end)
    station = min(min(fronts.values(), default=0) + 2, 3 * _FARTHEST)

    def merit(hex: Label) -> tuple[int, float]:
        # A unit that could go farther than the HQ can also stop beside it.
        ahead = to_go(hex)
        outrun = sum(left > ahead and distance(end, hex) > radius for end, left in fronts.items())
        return outrun + sum(distance(at, hex) > radius for at in staying), abs(ahead - station)

    ways = hq_routes(g, command)
    best = min([command.hq, *hq_destinations(g, ways)], key=merit)
    return [] if best == command.hq else [set_out(g, ways.march(name, best))]


@rule("S9.7")
def column_unit(g: Turn, id: str, goal: Label) -> Next:
    unit = g.state.units[id]
    mounted, command = _mounted(g, unit), active_command(g)
    ways, hq = routes(g, mounted, by_road=True), command.hq
    assert hq
    ends = destinations(g, mounted, ways)
    near = [hex for hex in ends if g.setting.land.distance(hex, hq) <= command.formation.hq.radius]
    best = _best_hex(g, mounted, goal, ways, near or ends)
    if best is None:
        return []
    return [*([flip(id)] if mounted is not unit else []), set_out(g, ways.march(id, best))]

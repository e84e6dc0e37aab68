"""What an HQ can be told to do (S6.4)."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from msgspec import structs

from hexside.games.last_blitzkrieg.forces import army
from hexside.games.last_blitzkrieg.position import (
    Command,
    Situation,
    Turn,
    active,
    active_command,
    deeds,
    mark,
    rule,
)
from hexside.games.last_blitzkrieg.refusals import why_not_hq_order
from hexside.games.last_blitzkrieg.series.march import set_out
from hexside.games.last_blitzkrieg.series.movement import (
    Move,
    hq_destinations,
    hq_points_left,
    hq_routes,
    why_no_hq_move,
)
from hexside.games.last_blitzkrieg.series.orders import (
    COSTLY,
    PLAIN,
    VoluntaryRetreat,
    plain_moves,
)
from hexside.games.last_blitzkrieg.series.supply import describe, msr
from hexside.games.last_blitzkrieg.series.voluntary_retreat import (
    hq_refuges,
    retreat_hq,
)
from hexside.games.last_blitzkrieg.special.options import guards_spa
from hexside.kit import Label, Next, Offer, Option, Preview, menu


def hq_can_act(g: Situation, command: Command) -> bool:
    if deeds(g, command.formation.hq.name).held or guards_spa(g, command):
        return False
    return not why_no_hq_move(g, command) or bool(hq_refuges(g, command))


def out_of_reach(g: Situation, command: Command, hq: Label) -> list[str]:
    """The units on the map that would be out of command, were the HQ in this hex."""
    distance, radius = g.setting.land.distance, command.formation.hq.radius
    members = army(g, command.side).members(command.id)
    return [unit.id for unit in members if unit.hex and not unit.arriving and distance(unit.hex, hq) > radius]


def left_behind(g: Situation, command: Command, hexes: Sequence[Label]) -> Counter[Label]:
    """How many units would be `out_of_reach` from each of these hexes."""
    ruler, radius, counts = g.setting.land.ruler, command.formation.hq.radius, Counter[Label]()
    for unit in army(g, command.side).members(command.id) if hexes else ():
        if unit.hex and not unit.arriving:
            counts.update(ruler.outside(unit.hex, radius, hexes))
    return counts


def hq_moves(g: Situation, command: Command, hexes: Sequence[Label]) -> Iterable[Offer[Move]]:
    """Ask with `foresee` bound to `hq_preview`."""
    return menu("move to", hexes, partial(_hq_moves, g, command), plain=plain_moves)


def _hq_moves(g: Situation, command: Command, hexes: Sequence[Label]) -> list[Option[Move]]:
    costly = left_behind(g, command, hexes)
    return [(COSTLY if hex in costly else PLAIN)[hex] for hex in hexes]


def _hq_orders(g: Situation, command: Command) -> Iterator[Offer[Move | VoluntaryRetreat]]:
    yield from hq_moves(g, command, hq_destinations(g, hq_routes(g, command)))
    if hq_refuges(g, command):
        yield Option("voluntary retreat", VoluntaryRetreat(), "Retreat 3 hexes, for a level of fatigue")


@rule("S6.4")
def order_hq(g: Turn) -> Next:
    command = active_command(g)
    name = command.formation.hq.name
    text = f"{name} has {hq_points_left(g, command):g} MP. Click a road hex to move it."
    if why_no_hq_move(g, command):
        text = f"{name} cannot move: retreat it, or hold."
    details = {"focus": [name], "why_not": partial(why_not_hq_order, g, command), "always": True}
    foresee = partial(hq_preview, g, command)
    order = g.may(active(g).side, text, _hq_orders(g, command), decline="hold", foresee=foresee, **details)
    if order is None:
        mark(g, name, held=True)
        return []
    return [set_out(g, hq_routes(g, command).march(name, order.to)) if isinstance(order, Move) else retreat_hq()]


def hq_preview(g: Situation, command: Command, move: Move | VoluntaryRetreat | None) -> Preview | None:
    if not isinstance(move, Move):
        return None
    assert command.hq
    name, ways = command.formation.hq.name, hq_routes(g, command)
    notes = [f"Supply route to the trains as they stand: {describe(msr(g, structs.replace(command, hq=move.to)))}."]
    if strays := out_of_reach(g, command, move.to):
        notes += [f"Out of command from there: {', '.join(strays)}."]
    notes += ["The formation loses its Prepared Defense."] * command.prepared_defense
    title, path = f"{name} to {g.setting.land.name(move.to)}", (command.hq, *ways.march(name, move.to).hexes)
    return Preview(title, path, ways.cost(move.to), notes=tuple(notes), rule="S6.4")

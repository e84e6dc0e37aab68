"""The heart of an activation: the formation's pieces act, one at a time, until its player stops (S3.2)."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Literal

from msgspec import Struct

from hexside.games.last_blitzkrieg.advice import advised
from hexside.games.last_blitzkrieg.delegation import HandOver, hand_over, hand_over_option
from hexside.games.last_blitzkrieg.forces import army, closed_bridges
from hexside.games.last_blitzkrieg.position import Situation, Turn, active, active_command, deeds, note, rule
from hexside.games.last_blitzkrieg.refusals import why_not_piece
from hexside.games.last_blitzkrieg.road_net import road_net
from hexside.games.last_blitzkrieg.series.barrage import Barrage, barrages, call_barrage, points_in_hand
from hexside.games.last_blitzkrieg.series.column import may_send_column, send_column
from hexside.games.last_blitzkrieg.series.command import isolated
from hexside.games.last_blitzkrieg.series.hq_orders import (
    hq_can_act,
    hq_moves,
    hq_preview,
    left_behind,
    order_hq,
    out_of_reach,
)
from hexside.games.last_blitzkrieg.series.march import set_out
from hexside.games.last_blitzkrieg.series.movement import hq_destinations, hq_routes
from hexside.games.last_blitzkrieg.series.orders import can_act, give_order
from hexside.games.last_blitzkrieg.series.snafu import share
from hexside.games.last_blitzkrieg.series.trains import may_move_trains, move_trains
from hexside.games.last_blitzkrieg.special.options import FRANCORCHAMPS, guards_spa
from hexside.kit import Next, Option, Preview, counted


class Pick(Struct, frozen=True, gc=False):
    piece: str
    kind: Literal["unit", "hq", "trains"]


class Column(Struct, frozen=True):
    """All the units that are free to, down one road."""


Activity = Pick | Barrage | Column | HandOver


@lru_cache(1024)
def _pick(piece: str, kind: Literal["unit", "hq", "trains"]) -> Option[Pick]:
    return Option(f"pick {piece}", Pick(piece, kind), piece, "pick", piece)


def choices(g: Situation) -> Iterator[Option[Activity | None]]:
    command = active_command(g)
    formation = command.formation
    picks = [_pick(unit.id, "unit") for unit in army(g, command.side).members(command.id) if can_act(g, unit)]
    picks += [_pick(formation.hq.name, "hq")] * hq_can_act(g, command)
    picks += [_pick(formation.trains, "trains")] * may_move_trains(g, command)
    yield from picks
    yield from barrages(g)
    if may_send_column(g):
        yield Option("column", Column(), "Road column…")
    if picks:
        yield from hand_over_option(command)
    yield Option("end activation", None, tone="done", preview=partial(_ending_preview, g))


@rule("S3.2")
def activities(g: Turn) -> Next:
    now = active(g)
    guns = f", or an enemy to shell it ({counted(points_in_hand(g), 'point')} left)" if barrages(g) else ""
    text = f"Click a piece of {now.formation} to give it an order{guns}."
    if not share(g):
        text = f"{now.formation} has failed its SNAFU roll: click a unit to flip it, or the trains to move them."
    match choice := g.ask(now.side, text, choices(g), why_not=partial(why_not_piece, g)):
        case Pick(piece, kind):
            return [
                give_order(piece) if kind == "unit" else order_hq() if kind == "hq" else move_trains(False),
                activities(),
            ]
        case Barrage():
            return [call_barrage(choice), activities()]
        case Column():
            return [send_column(), activities()]
        case HandOver():
            return [hand_over(), activities()]
    return [bring_up_hq(), warn_of_isolation()]


def _ending_preview(g: Situation) -> Preview:
    return Preview("End the activation", notes=_isolation_notes(g), rule="S7.3")


def _isolation_notes(g: Situation) -> tuple[str, ...]:
    hurt = isolated(g, active_command(g))
    return tuple(f"{unit.id} will lose {counted(min(steps, unit.steps), 'step')}: {why}." for unit, why, steps in hurt)


@rule("S7.1")
def bring_up_hq(g: Turn) -> Next:
    """Units may run ahead of the radius only because the HQ can follow, and so it must."""
    command = active_command(g)
    name = command.formation.hq.name
    assert command.hq
    strays = out_of_reach(g, command, command.hq)
    if not any(deeds(g, id).moved and id not in active(g).strays for id in strays) or guards_spa(g, command):
        return []
    ways = hq_routes(g, command)
    left_out = left_behind(g, command, ends := hq_destinations(g, ways))
    fewest = min(map(left_out.__getitem__, ends), default=len(strays))
    if fewest >= len(strays):
        return []
    hexes = sorted((hex for hex in ends if left_out[hex] == fewest), key=ways.cost)
    options = advised(hq_moves(g, command, hexes), "Move it to {}")
    text = f"Units have gone beyond its radius, so {name} must follow: click where it goes."
    move = g.ask(command.side, text, options, focus=[name], foresee=partial(hq_preview, g, command))
    return [set_out(g, ways.march(name, move.to))]


@rule("S7.3")
def warn_of_isolation(g: Turn) -> Next:
    now, command = active(g), active_command(g)
    staff = g.state.staffs[now.side]
    if now.warned or staff.muted or not share(g):
        return []
    hurt = [unit for unit, _, _ in isolated(g, command)]
    if not hurt or not (hq_can_act(g, command) or any(can_act(g, unit) for unit in hurt)):
        return []
    options = [
        Option("go back", "back", "Go back"),
        Option("end anyway", "end", tone="done"),
        Option("end and mute", "mute", "End, and stop warning me"),
    ]
    text = f"Isolation will hurt {counted(len(hurt), 'unit')}. {' '.join(_isolation_notes(g)[:3])}"
    answer = g.ask(now.side, text, options, focus=[unit.id for unit in hurt])
    note(g, warned=True)
    g.change(staff, muted=answer == "mute")
    return [activities()] if answer == "back" else []


@rule("1.11c")
def make_for_spa(g: Turn) -> Next:
    command = active_command(g)
    if not guards_spa(g, command) or not command.hq:
        return []
    ways, roads = hq_routes(g, command), road_net(g.setting.land, closed_bridges(g))
    best = min([command.hq, *hq_destinations(g, ways)], key=roads.way_left(FRANCORCHAMPS, [command.hq]))
    return [] if best == command.hq else [set_out(g, ways.march(command.formation.hq.name, best))]

"""What must be true at every pause."""

from collections.abc import Iterator

from hexside.games.last_blitzkrieg.counters import SIDES
from hexside.games.last_blitzkrieg.forces import army, rear_echelon
from hexside.games.last_blitzkrieg.position import EXHAUSTED, FRESH, Situation, Unit
from hexside.games.last_blitzkrieg.series.movement import points_left
from hexside.games.last_blitzkrieg.series.snafu import MOST_BLOCKED


def faults(g: Situation) -> Iterator[str]:
    state, land = g.state, g.setting.land
    allied, german = (army(g, side) for side in SIDES)
    yield from (f"both sides are in {hex}" for hex in allied.held & german.held)
    for unit in state.units.values():
        yield from _unit_faults(g, unit)
    for command in state.commands.values():
        if (command.hq is None) == (command.hq_due is None):
            yield f"the HQ of {command.id} is not exactly one of on the map and due"
        if any(hex and hex not in land.hexes for hex in (command.hq, command.trains)):
            yield f"{command.id} has a piece outside the play area"
        if not (FRESH <= command.fatigue <= EXHAUSTED and 0 <= command.msr_blocked <= MOST_BLOCKED):
            yield f"{command.id} has a marker that does not exist"
    if (
        min(state.air_points, state.greif_teams, *state.arty_pool.values(), state.active.arty if state.active else 0)
        < 0
    ):
        yield "more was spent than there was"
    if state.active is None:
        overrun = (rear_echelon(g, "allied") & german.held) | (rear_echelon(g, "german") & allied.held)
        yield from (f"an HQ or trains share {hex} with the enemy" for hex in overrun)
    for id, done in state.deeds.items():
        mover = state.units.get(id)
        if done.fire_events < 0 or (
            mover and mover.hex and done.spent and not done.finished and points_left(g, mover) < 0
        ):
            yield f"{id} has done more than it could"


def _unit_faults(g: Situation, unit: Unit) -> Iterator[str]:
    counter = unit.counter
    places = (
        (unit.hex is not None) + (unit.entry is not None) + (unit.due is not None or unit.support) + (not unit.steps)
    )
    if not 0 <= unit.steps <= counter.steps:
        yield f"{unit.id} has {unit.steps} of {counter.steps} steps"
    if places > 1 or (not places and unit.host):
        yield f"{unit.id} is not exactly one of on the map, entering, in Support, due and dead"
    if unit.host and unit.host not in g.state.commands:
        yield f"{unit.id} acts with {unit.host}, which is not in the game"
    if unit.support and not (counter.armoured and (unit.host or unit.due)):
        yield f"{unit.id} cannot be in Support"
    if unit.hex:
        face = unit.face
        if (
            face.support
            or unit.hex not in g.setting.land.hexes
            or not g.setting.land.admits(face.moves, unit.hex, "freeze")
        ):
            yield f"{unit.id} cannot stand in {unit.hex}"

"""What must hold at every pause."""

from collections import Counter
from collections.abc import Iterator

from hexside.games.against_all_odds.state import Position


def faults(g: Position) -> Iterator[str]:
    state, setting = g.state, g.setting
    ground, river = setting.ground, setting.charts.terrain["river"]
    fallen, bulk = ground.fallen(state.rubble), Counter[tuple[str, str]]()
    for unit in state.units.values():
        it, site = setting.profiles[unit.id], ground.sites[unit.at]
        bulk[unit.side, unit.at] += it.counter.bulk
        if site.terrain is river or unit.at in fallen or (site.storey and unit.facing is not None):
            yield f"{it.name} cannot be in {unit.at}"
        if not (0 <= unit.hits < it.counter.steps and 0 <= unit.shots <= it.counter.rate):
            yield f"{it.name} has lost {unit.hits} steps and fired {unit.shots} times"
        if unit.gammons < 0 or unit.smoke < 0 or unit.facing not in (None, *range(6)):
            yield f"{it.name} has less than no ammunition, or faces no hexside"
        if it.tank and (unit.broken or (unit.immobile and unit.disarmed)):
            yield f"{it.name} should have been abandoned"
    for (side, place), used in bulk.items():
        if used > setting.charts.numbers["stacking"]:
            yield f"the {side} side is overstacked in {place}"
    if any(left < 0 for left in state.missions.values()):
        yield "a battery has fired more missions than it had"
    if state.march and any(
        state.units[id].at != state.march.trail[-1] for id in state.march.units if id in state.units
    ):
        yield "a moving stack has come apart"

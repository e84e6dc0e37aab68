"""Chapter 3: what a unit is, where it stands, and what it may still do."""

from collections.abc import Iterable, Sequence

from hexside.games.against_all_odds.charts import Terrain
from hexside.games.against_all_odds.ground import Place
from hexside.games.against_all_odds.setting import COMPASS, Kit, Setting
from hexside.games.against_all_odds.sight import RUBBLE, Lines
from hexside.games.against_all_odds.state import Group, Position, Unit
from hexside.kit import Label, per_side


def mustered(setting: Setting, id: str) -> Unit:
    it = setting.kits[id]
    posting = it.posting
    facing = COMPASS.index(posting.facing) if it.counter.kind in ("tank", "gun") else None
    return Unit(id, it.formation.side, posting.at, facing=facing, gammons=posting.gammons, smoke=posting.smoke)


def kit(g: Position, unit: Unit) -> Kit:
    return g.setting.kits[unit.id]


def hex_of(g: Position, unit: Unit) -> Label:
    return g.setting.ground.hex[unit.at]


def lines(g: Position) -> Lines:
    return g.setting.views.among(g.state.rubble, g.setting.rubble)


def force(g: Position, side: str) -> Sequence[Unit]:
    return [unit for unit in g.state.units.values() if unit.side == side]


def stack(g: Position, side: str, place: Place) -> Group:
    return tuple([unit for unit in g.state.units.values() if unit.at == place and unit.side == side])


def men(g: Position, units: Iterable[Unit]) -> Group:
    tanks = g.setting.tanks
    return tuple([unit for unit in units if unit.id not in tanks])


def surviving(g: Position, ids: Iterable[str]) -> Group:
    units = g.state.units
    return tuple([units[id] for id in ids if id in units])


def ids(units: Iterable[Unit]) -> tuple[str, ...]:
    return tuple([unit.id for unit in units])


def names(g: Position, units: Iterable[Unit]) -> str:
    known = [g.setting.kits[unit.id].name for unit in units]
    return known[0] if len(known) == 1 else f"{', '.join(known[:-1])} and {known[-1]}"


@per_side("units")
def held(g: Position, side: str) -> frozenset[Place]:
    return frozenset([unit.at for unit in g.state.units.values() if unit.side == side])


@per_side("units")
def unlocked(g: Position, side: str) -> Sequence[Unit]:
    """A side's units, but for men who share their place with enemy men."""
    tanks, units = g.setting.tanks, g.state.units.values()
    enemy = {unit.at for unit in units if unit.side != side and unit.id not in tanks}
    return [unit for unit in units if unit.side == side and (unit.at not in enemy or unit.id in tanks)]


def fresh(unit: Unit) -> bool:
    return not (unit.moved or unit.shots or unit.done)


def may_move(unit: Unit) -> bool:
    return not (unit.moved or unit.shots or unit.done or unit.immobile)


def may_fire(g: Position, unit: Unit) -> bool:
    if unit.broken or unit.done or unit.disarmed or (it := g.setting.kits[unit.id]).leader:
        return False
    return not (unit.shots or it.heavy or unit.moved == "run") if unit.moved else unit.shots < it.counter.rate


def may_infiltrate(unit: Unit) -> bool:
    return not (unit.broken or unit.done or unit.moved in ("run", "crawl")) and unit.facing is None


def own_gunfire(g: Position, unit: Unit) -> float:
    """Its men's, without its weapons. A squad that has lost half its steps has half."""
    counter = kit(g, unit).counter
    return half(counter.gunfire) if counter.kind == "squad" and 2 * unit.hits >= counter.steps else counter.gunfire


def half(factors: float) -> float:
    return factors / 2 if factors % 2 else int(factors) // 2


def led(g: Position, unit: Unit) -> bool:
    for leader in map(g.state.units.get, g.setting.leaders[unit.side]):
        if leader and leader.at == unit.at and not leader.broken and leader.id != unit.id:
            return True
    return False


def crowded(g: Position, group: Group) -> set[Place]:
    """The places in which its own side leaves the group no room."""
    bulks, units, used = g.setting.bulks, g.state.units, _bulk(g, group[0].side).copy()
    room = g.setting.charts.numbers["stacking"]
    for unit in group:
        room -= bulks[unit.id]
        if unit.id in units:
            used[units[unit.id].at] -= bulks[unit.id]
    return {place for place, bulk in used.items() if bulk > room}


@per_side("units")
def _bulk(g: Position, side: str) -> dict[Place, int]:
    bulks = g.setting.bulks
    used: dict[Place, int] = {}
    for id, unit in g.state.units.items():
        if unit.side == side:
            used[unit.at] = used[unit.at] + bulks[id] if unit.at in used else bulks[id]
    return used


def terrain_of(g: Position, place: Place) -> Terrain:
    return g.setting.charts.terrain[RUBBLE] if place in g.state.rubble else g.setting.ground.sites[place].terrain


def shelter(g: Position, place: Place, hexside: Terrain | None = None, *, moving: bool = False) -> Terrain:
    """The best of what covers men in a place."""
    best, table = terrain_of(g, place), g.setting.charts.terrain
    dug = table["foxhole"] if not moving and place in g.state.foxholes else None
    for other in (hexside, dug, table["wreck"] if place in g.state.wrecks else None):
        if other and other.cover > best.cover:
            best = other
    return best


def spoken(g: Position, place: Place) -> str:
    """A place, as a sentence names it."""
    return g.setting.ground.sites[place].name

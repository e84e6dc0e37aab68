"""Chapter 3: what a unit is, where it stands, and what it may still do."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from hexside.games.against_all_odds.battle import COMPASS
from hexside.games.against_all_odds.charts import Counter, Terrain
from hexside.games.against_all_odds.ground import Place
from hexside.games.against_all_odds.setting import Profile, Setting
from hexside.games.against_all_odds.sight import RUBBLE, Lines
from hexside.games.against_all_odds.state import Group, Position, Unit
from hexside.games.against_all_odds.troops import front, has_a_shot_left
from hexside.kit import Label, listed

_id = attrgetter("id")


def mustered(setting: Setting, id: str) -> Unit:
    it = setting.profiles[id]
    posting = it.posting
    facing = COMPASS.index(posting.facing) if it.counter.kind in ("tank", "gun") else None
    return Unit(id, it.formation.side, posting.at, facing=facing, gammons=posting.gammons, smoke=posting.smoke)


def profile(g: Position, unit: Unit) -> Profile:
    return g.setting.profiles[unit.id]


def hex_of(g: Position, unit: Unit) -> Label:
    return g.setting.ground.hex[unit.at]


def lines(g: Position) -> Lines:
    setting, rubble = g.setting, g.state.rubble
    return setting.lines if rubble == setting.rubble else setting.views.among(rubble, setting.rubble)


def force(g: Position, side: str) -> Sequence[Unit]:
    return front(g, side).ours.units


def stack(g: Position, side: str, place: Place) -> Group:
    return front(g, side).ours.stacks.get(place, ())


def men(g: Position, units: Iterable[Unit]) -> Group:
    tanks = g.setting.tanks
    return tuple([unit for unit in units if unit.id not in tanks])


def surviving(g: Position, ids: Iterable[str]) -> Group:
    units = g.state.units
    return tuple([units[id] for id in ids if id in units])


def ids(units: Iterable[Unit]) -> tuple[str, ...]:
    return tuple(map(_id, units))


def names(g: Position, units: Sequence[Unit]) -> str:
    profiles = g.setting.profiles
    return profiles[units[0].id].name if len(units) == 1 else listed([profiles[unit.id].name for unit in units])


def held(g: Position, side: str) -> frozenset[Place]:
    return front(g, side).ours.held


def unlocked(g: Position, side: str) -> Sequence[Unit]:
    """A side's units, but for men who share their place with enemy men."""
    here = front(g, side)
    return here.unlocked(here.ours.units)


def ready(g: Position, side: str) -> Sequence[Unit]:
    """Those who could fire."""
    here = front(g, side)
    return here.unlocked(here.ours.loaded)


def fresh(unit: Unit) -> bool:
    return not (unit.moved or unit.shots or unit.done)


def may_move(unit: Unit) -> bool:
    return not (unit.moved or unit.shots or unit.done or unit.immobile)


def may_fire(g: Position, unit: Unit) -> bool:
    return has_a_shot_left(unit, g.setting.profiles[unit.id])


def may_infiltrate(unit: Unit) -> bool:
    return not (unit.broken or unit.done or unit.moved in ("run", "crawl")) and unit.facing is None


def own_gunfire(g: Position, unit: Unit) -> float:
    """Its men's, without its weapons."""
    return gunfire_left(profile(g, unit).counter, unit.hits)


def gunfire_left(counter: Counter, hits: int) -> float:
    """A squad that has lost half its steps has half."""
    return half(counter.gunfire) if counter.kind == "squad" and 2 * hits >= counter.steps else counter.gunfire


def half(factors: float) -> float:
    return factors / 2 if factors % 2 else int(factors) // 2


def led(g: Position, unit: Unit) -> bool:
    for leader in map(g.state.units.get, g.setting.leaders[unit.side]):
        if leader and leader.at == unit.at and not leader.broken and leader.id != unit.id:
            return True
    return False


def crowded(g: Position, group: Group) -> Sequence[Place]:
    """The places in which its own side leaves the group no room."""
    return front(g, group[0].side).ours.crowded(group)


def terrain_of(g: Position, place: Place) -> Terrain:
    return g.setting.charts.terrain[RUBBLE] if place in g.state.rubble else g.setting.ground.sites[place].terrain


def shelter(g: Position, place: Place, hexside: Terrain | None = None, *, moving: bool = False) -> Terrain:
    """The best of what covers men in a place."""
    best, table = terrain_of(g, place), g.setting.charts.terrain
    if hexside and hexside.cover > best.cover:
        best = hexside
    if not moving and place in g.state.foxholes and table["foxhole"].cover > best.cover:
        best = table["foxhole"]
    if place in g.state.wrecks and table["wreck"].cover > best.cover:
        best = table["wreck"]
    return best


def spoken(g: Position, place: Place) -> str:
    """A place, as a sentence names it."""
    return g.setting.ground.sites[place].name

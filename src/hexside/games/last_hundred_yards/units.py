"""Chapter 1: what a unit is, and what it uses up in acting."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from msgspec import structs

from hexside.games.last_hundred_yards.charts import Counter
from hexside.games.last_hundred_yards.state import Group, Play, Position, Unit
from hexside.kit import Label

HEROIC_COHESION = 8
USUAL_COHESION = 6
"""What the odds assume of a unit that is concealed."""

is_concealed, _id = attrgetter("could_be"), attrgetter("id")


def counter(g: Position, unit: Unit) -> Counter:
    return g.setting.counters[unit.counter]


def is_leader(g: Position, unit: Unit) -> bool:
    return g.setting.counters[unit.counter].kind == "leader"


def fights(g: Position, unit: Unit) -> bool:
    """Whether it is a combat unit: neither a leader nor a decoy."""
    return g.setting.counters[unit.counter].fire is not None


def cohesion(g: Position, unit: Unit) -> int:
    return HEROIC_COHESION if unit.heroic else counter(g, unit).cohesion[unit.disrupted]


def surviving(g: Position, ids: Iterable[str]) -> Group:
    return tuple(filter(None, map(g.state.units.get, ids)))


def ids(units: Iterable[Unit]) -> tuple[str, ...]:
    return tuple(map(_id, units))


def sorted_ids(units: Iterable[Unit]) -> tuple[str, ...]:
    """For the enemy's eyes. The order in which a group was picked could tell a leader from his men."""
    return tuple(sorted(map(_id, units)))


def any_concealed(units: Iterable[Unit]) -> bool:
    return any(map(is_concealed, units))


def led(g: Position, units: Iterable[Unit]) -> bool:
    return any(not unit.disrupted and is_leader(g, unit) for unit in units)


def best(g: Position, units: Sequence[Unit]) -> Unit:
    """The unit that takes the fire (6.6): good order before concealed before disrupted, and leaders last."""
    if len(units) == 1:
        return units[0]
    return max(units, key=lambda u: (fights(g, u), is_leader(g, u), not u.disrupted, not u.concealed, cohesion(g, u)))


def spend(g: Play, units: Iterable[Unit], trail: tuple[Label, ...] = (), spent: bool = True, **changes: object) -> None:
    """Use up the action of units in one hex, in the sight of whoever can see their trail."""
    now = g.state.units.copy()
    for id in map(_id, units):
        unit = now[id]
        trail = trail or (unit.hex,)
        now[id] = structs.replace(unit, spent=spent, trail=unit.trail + trail, **changes)
    g.set(units=now, fresh_trails=g.state.fresh_trails + trail)

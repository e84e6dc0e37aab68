"""Chapter 1: what a unit is, who is where, and how a unit is spoken of."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from operator import attrgetter

from hexside.games.last_hundred_yards.charts import Counter
from hexside.games.last_hundred_yards.state import Group, Mortar, Play, Position, Unit
from hexside.kit import Event, Kind, Label, Total, latest, per_side

STACK = 3
HEROIC_COHESION = 8
USUAL_COHESION = 6
"""What the odds assume of a unit that is concealed."""

is_concealed = attrgetter("could_be")


def counter(g: Position, unit: Unit) -> Counter:
    return g.setting.counters[unit.counter]


def is_leader(g: Position, unit: Unit) -> bool:
    return g.setting.counters[unit.counter].kind == "leader"


def fights(g: Position, unit: Unit) -> bool:
    """Whether it is a combat unit: neither a leader nor a decoy."""
    return g.setting.counters[unit.counter].fire is not None


def cohesion(g: Position, unit: Unit) -> int:
    return HEROIC_COHESION if unit.heroic else counter(g, unit).cohesion[unit.disrupted]


@per_side("units")
def force(g: Position, side: str) -> Sequence[Unit]:
    return [unit for unit in g.state.units.values() if unit.side == side]


def stack(g: Position, side: str, hex: Label) -> Group:
    return tuple([unit for unit in g.state.units.values() if unit.hex == hex and unit.side == side])


@per_side("units")
def stacks(g: Position, side: str) -> Mapping[Label, Group]:
    found: dict[Label, Group] = {}
    for unit in g.state.units.values():
        if unit.side == side:
            found[unit.hex] = (*found[unit.hex], unit) if unit.hex in found else (unit,)
    return found


@per_side("units")
def enemy_hexes(g: Position, side: str) -> frozenset[Label]:
    return frozenset([unit.hex for unit in g.state.units.values() if unit.side != side])


def full(g: Position, side: str, arriving: int) -> set[Label]:
    """The hexes with no room for so many more counters."""
    return {hex for hex, there in stacks(g, side).items() if len(there) + arriving > STACK}


def surviving(g: Position, ids: Iterable[str]) -> Group:
    return tuple([g.state.units[id] for id in ids if id in g.state.units])


def ids(units: Iterable[Unit]) -> tuple[str, ...]:
    return tuple([unit.id for unit in units])


def any_concealed(units: Iterable[Unit]) -> bool:
    return any(map(is_concealed, units))


def led(g: Position, units: Iterable[Unit]) -> bool:
    return any(is_leader(g, unit) and not unit.disrupted for unit in units)


def best(g: Position, units: Iterable[Unit]) -> Unit:
    """The unit that takes the fire (6.6): good order before concealed before disrupted, and leaders last."""
    return max(
        units,
        key=lambda u: (fights(g, u), is_leader(g, u), not u.disrupted, not u.concealed, cohesion(g, u)),
    )


def impacts(g: Position) -> tuple[Label, ...]:
    return _impacts(g.state.mortars)


@latest
def _impacts(mortars: dict[str, Mortar]) -> tuple[Label, ...]:
    return tuple([hex for mortar in mortars.values() for hex in mortar.impacts])


def suppressed(g: Position, unit: Unit) -> bool:
    for shot in g.state.shots.values():
        marked = g.state.units[shot.on]
        if marked.hex == unit.hex and marked.side == unit.side:
            return True
    return unit.hex in impacts(g)


def spend(g: Play, unit: Unit, trail: Sequence[Label] = (), **changes: object) -> Unit:
    """Use up a unit's action, in the sight of whoever can see its trail."""
    seen = tuple(trail) or (unit.hex,)
    g.set(news=g.state.news + seen)
    return g.change(unit, **{"spent": True, "trail": g.state.units[unit.id].trail + seen, **changes})


def names(g: Position, units: Sequence[Unit], *, openly: bool = False) -> str:
    """As their owner speaks of them, or `openly` as anyone may."""
    if len(units) == 1:
        return "a concealed unit" if openly and units[0].concealed else counter(g, units[0]).name
    shown = [counter(g, unit) for unit in units if not (openly and unit.concealed)]
    known = [name for _, name in sorted([(it.kind != "leader", it.name) for it in shown])]
    if hidden := len(units) - len(known):
        known.append("a concealed unit" if hidden == 1 else f"{hidden} concealed units")
    return " and ".join(filter(None, [", ".join(known[:-1]), known[-1]]))


def report(
    g: Play,
    units: Sequence[Unit],
    deed: str,
    kind: Kind = "note",
    *,
    rule: str | None = None,
    hexes: Sequence[Label] = (),
    totals: Sequence[Total] = (),
    die: int | None = None,
) -> None:
    """Log what units did. `deed` marks a singular verb's ending with `(s)`, and must itself hold no secret."""
    deed = deed.replace("(s)", "s" if len(units) == 1 else "")
    side, hexes = units[0].side, tuple(hexes) or (units[0].hex,)
    own = _sentence(names(g, units), deed)
    # A group is listed in the order that its owner picked it, which could tell a leader from his men.
    pieces = tuple(sorted(ids(units)))
    only, others = None, None
    if any_concealed(units):
        public = _sentence(names(g, units, openly=True), deed)
        dice, sides = ((die,), 10) if die else ((), None)
        only, others = [side], Event(public, kind, None, None, dice, sides, tuple(totals), side, hexes, pieces)
    g.tell(own, kind, rule=rule, side=side, hexes=hexes, pieces=pieces, totals=totals, only=only, others=others)


def _sentence(who: str, deed: str) -> str:
    return f"{who[0].upper()}{who[1:]} {deed}"


@lru_cache(maxsize=256)
def signed(value: float) -> str:
    return f"{value:+g}".replace("-", "−") if value else "0"

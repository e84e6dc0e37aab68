"""The shots that units could take, in their own impulse or at a moving enemy."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from msgspec import Struct

from hexside.games.against_all_odds import gunfire, ordnance
from hexside.games.against_all_odds.ground import Place
from hexside.games.against_all_odds.gunfire import NOBODY
from hexside.games.against_all_odds.sight import Line
from hexside.games.against_all_odds.state import Group, Pace, Position, Unit
from hexside.games.against_all_odds.troops import Front
from hexside.games.against_all_odds.units import ids, lines, names, profile, spoken
from hexside.kit import Option, Preview, Step


class Attack(Struct, frozen=True):
    firers: Group
    target: Place
    weapon: str = ""
    """Nothing for gunfire."""
    tank: Unit | None = None

    def step(self) -> Step:
        if self.weapon:
            return ordnance.shoot(self.firers[0].id, self.weapon, self.target, self.tank.id if self.tank else None)
        return gunfire.fire(ids(self.firers), self.target)

    def preview(self, g: Position) -> Preview:
        if self.weapon:
            return ordnance.preview(g, self.firers[0], self.weapon, self.target, self.tank)
        return gunfire.preview(g, self.firers, self.target)


def in_sight(g: Position, firers: Group, places: Iterable[Place]) -> Iterator[Place]:
    """For units in one place, those that are within the reach of one, and that it or a mortar's spotter can see."""
    setting, table, start, reach = g.setting, lines(g), firers[0].at, 0
    eyes: Sequence[Place] = ()
    for unit in firers:
        it = setting.profiles[unit.id]
        if it.reach > reach:
            reach = it.reach
        if it.lobs:
            eyes = ordnance.mortar_eyes(g, unit)
    near = setting.ground.ruler.inside(start, reach, places)
    if len(eyes) > 1:
        return (place for place in near if any(table[eye][place] for eye in eyes))
    return filter(table[start].__getitem__, near)


def open_to(g: Position, here: Front, firers: Group) -> Iterator[Attack]:
    """In their own impulse, at each of the enemy's places in turn."""
    for place in in_sight(g, firers, here.marks):
        line, friends = lines(g)[firers[0].at][place], here.unlocked(here.ours.loaded)
        yield from attacks_on(g, firers, place, line, here.theirs.stacks[place], friends, None)


def has_a_target(g: Position, here: Front, unit: Unit) -> bool:
    return any(open_to(g, here, (unit,)))


def attacks_on(
    g: Position,
    firers: Group,
    place: Place,
    line: Line | None,
    units: Group,
    friends: Sequence[Unit],
    pace: Pace | None,
) -> Iterator[Attack]:
    """Their fire together, a fire group with `friends` nearby, and each one's ordnance."""
    tanks = [it for it in units if it.id in g.setting.tanks]
    soft = len(tanks) < len(units)
    if soft and line and (able := gunfire.joined(g, NOBODY, firers, place, pace)).firers:
        if gunfire.column(g, able):
            yield Attack(able.firers, place)
        if near := gunfire.neighbours(g, first := able.firers[0], friends):
            alone = able if len(able.firers) == 1 else gunfire.joined(g, NOBODY, (first,), place, pace)
            group = gunfire.joined(g, alone, near, place, pace)
            if len(group.firers) > len(able.firers) and gunfire.column(g, group):
                yield Attack(group.firers, place)
    for unit in firers:
        for weapon in ordnance.weapons(g, unit):
            for tank in [None, *tanks] if soft else tanks:
                if ordnance.aim(g, unit, weapon, place, at_tank=tank is not None, moving=pace is not None):
                    yield Attack((unit,), place, weapon, tank)


def order(g: Position, attack: Attack, picked: Group) -> Option[Attack]:
    """In an impulse: anchored to the target's hex."""
    where = spoken(g, attack.target)
    if attack.weapon:
        unit, tank = attack.firers[0], attack.tank
        action = f"{attack.weapon} {f'at {tank.id}' if tank else attack.target}" + f" by {unit.id}" * (len(picked) > 1)
        label = f"{g.setting.charts.weapons[attack.weapon].name} at {profile(g, tank).name if tank else where}"
    elif all(unit in picked for unit in attack.firers):
        action, label = f"fire {attack.target}", f"Fire at {where}"
    else:
        action, label = f"group fire {attack.target}", f"Fire group of {len(attack.firers)} at {where}"
    hex = g.setting.ground.hex[attack.target]
    return Option(action, attack, label, "attack", None, hex, "", partial(attack.preview, g))


def reaction(g: Position, attack: Attack) -> Option[Attack]:
    """As opportunity fire: anchored to the firer."""
    unit = attack.firers[0]
    if attack.weapon:
        action, label = attack.weapon, f"{g.setting.charts.weapons[attack.weapon].name}: {profile(g, unit).name}"
    elif len(attack.firers) == 1:
        action, label = "fire", f"Fire: {profile(g, unit).name}"
    else:
        action, label = "group fire", f"Fire group: {names(g, attack.firers)}"
    return Option(f"{action} with {unit.id}", attack, label, "attack", unit.id, None, "", partial(attack.preview, g))

"""The shots that units could take, in their own impulse or at a moving enemy."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from msgspec import Struct

from hexside.games.against_all_odds import gunfire, ordnance
from hexside.games.against_all_odds.ground import Place
from hexside.games.against_all_odds.state import Group, Pace, Position, Unit
from hexside.games.against_all_odds.units import held, ids, kit, lines, may_fire, men, names, spoken, unlocked
from hexside.kit import Option, Preview, Step, per_side

Targets = Mapping[Place, Group]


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


@per_side("units")
def ready(g: Position, side: str) -> Sequence[Unit]:
    return [unit for unit in unlocked(g, side) if may_fire(g, unit)]


@per_side("units")
def targets(g: Position, side: str) -> Targets:
    """The enemy, by place. Nobody fires into a place that his own side is in."""
    ours = held(g, side)
    found: dict[Place, Group] = {}
    for unit in g.state.units.values():
        if unit.at not in ours:
            found[unit.at] = (*found[unit.at], unit) if unit.at in found else (unit,)
    return found


def attacks(
    g: Position, firers: Group, enemy: Targets, friends: Sequence[Unit], pace: Pace | None = None
) -> Iterator[Attack]:
    """For units in one place: their fire together, a fire group with `friends` nearby, and each one's ordnance."""
    kits, here = g.setting.kits, firers[0].at
    sight, reach = lines(g)[here], max([kits[unit.id].reach for unit in firers])
    armed = [(unit, weapon) for unit in firers for weapon in ordnance.weapons(g, unit)]
    for place in g.setting.ground.ruler.inside(here, reach, enemy):
        if not ((line := sight[place]) or armed):
            continue
        soft = men(g, units := enemy[place])
        if soft and line and (able := tuple([it for it in firers if gunfire.factors(g, it, place)])):
            if gunfire.column(g, able, place, pace):
                yield Attack(able, place)
            group = gunfire.fire_group(g, able[0], friends, place)
            if len(group) > len(able) and gunfire.column(g, group, place, pace):
                yield Attack(group, place)
        for unit, weapon in armed:
            for tank in [None] * bool(soft) + [it for it in units if it.id in g.setting.tanks]:
                if ordnance.aim(g, unit, weapon, place, at_tank=tank is not None, moving=pace is not None):
                    yield Attack((unit,), place, weapon, tank)


def order(g: Position, attack: Attack, picked: Group) -> Option[Attack]:
    """In an impulse: anchored to the target's hex."""
    where = spoken(g, attack.target)
    if attack.weapon:
        unit, tank = attack.firers[0], attack.tank
        action = f"{attack.weapon} {f'at {tank.id}' if tank else attack.target}" + f" by {unit.id}" * (len(picked) > 1)
        label = f"{g.setting.charts.weapons[attack.weapon].name} at {kit(g, tank).name if tank else where}"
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
        action, label = attack.weapon, f"{g.setting.charts.weapons[attack.weapon].name}: {kit(g, unit).name}"
    elif len(attack.firers) == 1:
        action, label = "fire", f"Fire: {kit(g, unit).name}"
    else:
        action, label = "group fire", f"Fire group: {names(g, attack.firers)}"
    return Option(f"{action} with {unit.id}", attack, label, "attack", unit.id, None, "", partial(attack.preview, g))

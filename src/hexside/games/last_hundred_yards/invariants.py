"""What must be true of every position."""

from collections import Counter
from collections.abc import Iterator

from hexside.games.last_hundred_yards.forces import STACK, force
from hexside.games.last_hundred_yards.setting import DECOY, ENEMY
from hexside.games.last_hundred_yards.state import Position, Unit
from hexside.games.last_hundred_yards.units import counter, is_leader


def faults(g: Position) -> Iterator[str]:
    state = g.state
    if any(hex not in g.setting.zone or n > STACK for hex, n in Counter(hex for _, hex in state.placed).items()):
        yield "the secret set-up is overstacked or outside its area"
    if not state.turn:
        return
    for side in ENEMY:
        for hex, there in force(g, side).stacks.items():
            if len(there) > STACK:
                yield f"{hex} holds {len(there)} counters of one side"
        if (
            sum(counter(g, unit).steps for unit in force(g, side).units) + state.steps_lost[side]
            != g.setting.steps_of[side]
        ):
            yield f"the {side} steps on the map and those lost do not add up"
    for hex in sorted(
        force(g, g.setting.attacker).stacks.keys() & force(g, g.setting.defender).stacks - state.assaults.keys()
    ):
        yield f"both sides are in {hex}, outside an assault"
    for platoon in g.setting.platoons:
        leaders = sum(unit.platoon == platoon and is_leader(g, unit) for unit in state.units.values())
        if leaders + (platoon in state.leaders_due) != 1:
            yield f"{platoon} has {leaders} leaders, and {'one' if platoon in state.leaders_due else 'none'} due"
    for id, n in Counter(unit.counter for unit in state.units.values()).items():
        if n > 1 and id != DECOY:
            yield f"{id} is on the map twice"
    for unit in state.units.values():
        yield from (f"{unit.id} {fault}" for fault in _faults_of(g, unit))
    if any(shot.target not in state.units for shot in state.shots.values()):
        yield "a marker follows a unit that is gone"
    if state.shots and state.phase not in ("activation", "fire"):
        yield "a small-arms marker has outlived fire resolution"


def _faults_of(g: Position, unit: Unit) -> Iterator[str]:
    if unit.disrupted + unit.regrouping + unit.heroic + unit.concealed > 1:
        yield "is more than one of disrupted, regrouping, heroic and concealed"
    if unit.concealed and unit.counter not in unit.could_be:
        yield "is something that the enemy has ruled out"
    if unit.counter == DECOY and not unit.concealed:
        yield "is a decoy in plain view"
    if unit.came_from and unit.hex not in g.state.assaults:
        yield "is assaulting a hex that has no assault"
    ranges = g.setting.ground.ranges[unit.hex]
    if unit.concealed and any(ranges[enemy.hex] <= 1 for enemy in force(g, ENEMY[unit.side]).units):
        yield "is concealed next to an enemy"

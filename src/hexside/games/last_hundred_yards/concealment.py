"""Chapter 5: losing and regaining concealment, and what each side does not know."""

from collections.abc import Callable, Iterable, Set
from random import Random

from msgspec import structs

from hexside.engine.concealment import deal_afresh
from hexside.games.last_hundred_yards.charts import Counter
from hexside.games.last_hundred_yards.setting import DECOY, ENEMY
from hexside.games.last_hundred_yards.state import Play, Position, State, Unit
from hexside.games.last_hundred_yards.units import counter, force, ids, stack, surviving
from hexside.kit import Label

SEEN_IN_COVER, SEEN_IN_THE_OPEN = 3, 8


def in_cover(g: Position, hex: Label) -> bool:
    return g.setting.ground.terrain[hex].cover or hex in g.state.positions


def gives_away(g: Position, side: str, hexes: Iterable[Label]) -> bool:
    """Whether acting in any of these hexes costs a unit its concealment (5.1)."""
    ground, watchers = g.setting.ground, force(g, ENEMY[side])
    for hex in hexes:
        limit, ranges = SEEN_IN_COVER if in_cover(g, hex) else SEEN_IN_THE_OPEN, ground.ranges(hex)
        if any(ranges[watcher.hex] <= limit and hex in ground.visible(watcher.hex) for watcher in watchers):
            return True
    return False


def reveal(g: Play, units: Iterable[Unit], rule: str = "5.2") -> None:
    for unit in surviving(g, sorted(ids(units))):
        if not unit.concealed:
            continue
        if unit.counter == DECOY:
            g.tell(
                f"The counter in {unit.hex} is a decoy, and is removed.", rule="1.5", side=unit.side, hexes=[unit.hex]
            )
            take_off(g, unit)
        else:
            g.change(unit, could_be=())
            text = f"{counter(g, unit).name} is revealed in {unit.hex}."
            g.tell(text, rule=rule, side=unit.side, hexes=[unit.hex], pieces=[unit.id])


def reveal_neighbours(g: Play, side: str, hex: Label) -> None:
    """Enemies in the same hex or in neighbouring hexes see each other for what they are."""
    ranges = g.setting.ground.ranges(hex)
    if near := [unit for unit in force(g, ENEMY[side]) if ranges[unit.hex] <= 1]:
        reveal(g, [*stack(g, side, hex), *near])


def take_off(g: Play, unit: Unit) -> None:
    """Remove a counter. The markers that followed it pass to another in its hex."""
    g.remove(unit)
    for shot in [shot for shot in g.state.shots.values() if shot.on == unit.id]:
        if others := stack(g, unit.side, unit.hex):
            g.change(shot, on=others[0].id)
        else:
            g.remove(shot)


def betray(g: Play, unit: Unit, fits: Callable[[Counter], bool]) -> None:
    """Note what the enemy has just learned of a unit that stays concealed."""
    for now in surviving(g, [unit.id]):
        if now.concealed:
            g.change(now, could_be=tuple(id for id in now.could_be if fits(g.setting.counters[id])))


def hide_again(g: Play) -> None:
    """The enemy may remember what it was, so it could be nothing else; but the program no longer says."""
    observers = [mortar.observer for mortar in g.state.mortars.values()]
    for unit in list(g.state.units.values()):
        if unit.concealed or unit.disrupted or unit.regrouping or unit.id in observers:
            continue
        seen_from = g.setting.ground.visible(unit.hex)
        if not any(enemy.hex in seen_from for enemy in force(g, ENEMY[unit.side])):
            g.remove(unit)
            g.put(structs.replace(unit, id=new_id(g), could_be=(unit.counter,)))
            g.tell(f"A unit in {unit.hex} is concealed again.", rule="5.3", side=unit.side, hexes=[unit.hex])


def new_id(g: Play, prefix: str = "c") -> str:
    g.set(serial=g.state.serial + 1)
    return f"{prefix}{g.state.serial}"


def secrets(g: Position, seat: str) -> Set[str]:
    """Besides the counters: whether the enemy will answer the next call, which a standing order may do unasked."""
    hidden = {unit.id for unit in g.state.units.values() if unit.concealed and unit.side != seat}
    return hidden | {f"call {g.state.calls}" if g.state.turn else "set-up"}


def redeal(g: Position, seat: str, chance: Random) -> State:
    state = g.state
    hidden = [unit for unit in force(g, ENEMY[seat]) if unit.concealed]
    dealt = deal_afresh({unit.id: unit.could_be for unit in hidden}, (unit.counter for unit in hidden), chance)
    return structs.replace(
        state,
        units=state.units | {unit.id: structs.replace(unit, counter=dealt[unit.id]) for unit in hidden},
        holds={side: hold for side, hold in state.holds.items() if side == seat},
        placed=state.placed if seat == g.setting.defender else (),
    )

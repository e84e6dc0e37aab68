"""Chapter 5: losing and regaining concealment, and what each side does not know."""

from collections.abc import Callable, Iterable, Set
from random import Random

from msgspec import structs

from hexside.games.last_hundred_yards.charts import Counter
from hexside.games.last_hundred_yards.forces import force, stack
from hexside.games.last_hundred_yards.reports import report
from hexside.games.last_hundred_yards.setting import DECOY, ENEMY
from hexside.games.last_hundred_yards.state import Play, Position, State, Unit
from hexside.games.last_hundred_yards.units import is_concealed, sorted_ids, surviving
from hexside.kit import Label, deal_afresh

SEEN_IN_COVER, SEEN_IN_THE_OPEN = 3, 8


def in_cover(g: Position, hex: Label) -> bool:
    return g.setting.ground.terrain[hex].cover or hex in g.state.improved


def gives_away(g: Position, side: str, hexes: Iterable[Label]) -> bool:
    """Whether acting in any of these hexes costs a unit its concealment (5.1)."""
    visible_within, watchers = g.setting.ground.visible_within, force(g, ENEMY[side]).stacks
    for hex in hexes:
        if not visible_within(hex, SEEN_IN_COVER if in_cover(g, hex) else SEEN_IN_THE_OPEN).isdisjoint(watchers):
            return True
    return False


def reveal(g: Play, units: Iterable[Unit], rule: str = "5.2") -> None:
    found: dict[tuple[str, Label], list[Unit]] = {}
    for unit in surviving(g, sorted_ids(units)):
        if unit.counter == DECOY:
            text = f"A counter in {unit.hex} is a decoy, and is removed."
            g.tell(text, rule="1.5", side=unit.side, hexes=[unit.hex])
            take_off(g, unit)
        elif unit.could_be:
            found.setdefault((unit.side, unit.hex), []).append(g.change(unit, could_be=()))
    for (_, hex), group in found.items():
        report(g, group, f"{'is' if len(group) == 1 else 'are'} revealed in {hex}.", rule=rule)


def reveal_neighbours(g: Play, side: str, hex: Label) -> None:
    """Enemies in the same hex or in neighbouring hexes see each other for what they are."""
    enemies = force(g, ENEMY[side]).stacks
    if (near := g.setting.ground.within(hex, 1).intersection(enemies)) and (here := stack(g, side, hex)):
        reveal(g, [*here, *(unit for there in near for unit in enemies[there])])


def take_off(g: Play, unit: Unit) -> None:
    """Remove a counter. The markers that followed it pass to another in its hex."""
    g.remove(unit)
    for shot in [shot for shot in g.state.shots.values() if shot.target == unit.id]:
        if others := stack(g, unit.side, unit.hex):
            g.change(shot, target=others[0].id)
        else:
            g.remove(shot)


def betray(g: Play, unit: Unit, fits: Callable[[Counter], bool]) -> None:
    """Note what the enemy has just learned of a unit that stays concealed."""
    if (now := g.state.units.get(unit.id)) and now.could_be:
        could_be = tuple([id for id in now.could_be if fits(g.setting.counters[id])])
        if could_be != now.could_be:
            g.change(now, could_be=could_be)


def hide_again(g: Play) -> None:
    """The enemy may remember what it was, so it could be nothing else; but the program no longer says."""
    observers = [mortar.observer for mortar in g.state.mortars.values()]
    visible, stacks = g.setting.ground.visible, {side: force(g, side).stacks for side in ENEMY}
    for side, enemy in ENEMY.items():
        for hex, there in stacks[side].items():
            if all(map(is_concealed, there)) or not visible[hex].isdisjoint(stacks[enemy]):
                continue
            if hiding := [u for u in there if not (u.concealed or u.disrupted or u.regrouping or u.id in observers)]:
                for unit in hiding:
                    g.remove(unit)
                    g.put(structs.replace(unit, id=new_id(g), could_be=(unit.counter,)))
                who = "A unit is" if len(hiding) == 1 else f"{len(hiding)} units are"
                g.tell(f"{who} concealed again in {hex}.", rule="5.3", side=side, hexes=[hex])


def new_id(g: Play, prefix: str = "c") -> str:
    g.set(last_serial=g.state.last_serial + 1)
    return f"{prefix}{g.state.last_serial}"


def secrets(g: Position, seat: str) -> Set[str]:
    """Besides the counters: whether the enemy will answer the next call, which a standing order may do unasked."""
    hidden = {unit.id for unit in g.state.units.values() if unit.concealed and unit.side != seat}
    return hidden | {f"call {g.state.passes}" if g.state.turn else "set-up"}


def redeal(g: Position, seat: str, chance: Random) -> State:
    state = g.state
    hidden = [unit for unit in force(g, ENEMY[seat]).units if unit.concealed]
    dealt = deal_afresh({unit.id: unit.could_be for unit in hidden}, (unit.counter for unit in hidden), chance)
    return structs.replace(
        state,
        units=state.units | {unit.id: structs.replace(unit, counter=dealt[unit.id]) for unit in hidden},
        holds={side: hold for side, hold in state.holds.items() if side == seat},
        placed=state.placed if seat == g.setting.defender else (),
    )

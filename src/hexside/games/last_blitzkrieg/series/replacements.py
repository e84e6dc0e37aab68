"""Replacement steps (S12.2, 1.5, 2.2)."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec import Struct, structs

from hexside.games.last_blitzkrieg.advice import ADVISED
from hexside.games.last_blitzkrieg.counters import Counter
from hexside.games.last_blitzkrieg.forces import commands
from hexside.games.last_blitzkrieg.geography import Side
from hexside.games.last_blitzkrieg.position import Situation, Turn, Unit, rule
from hexside.games.last_blitzkrieg.series.command import has_safe_path
from hexside.games.last_blitzkrieg.series.room import room_at_hq
from hexside.games.last_blitzkrieg.series.supply import stretch_of
from hexside.games.last_blitzkrieg.wording import SIDE_NAMES
from hexside.kit import Next, Option, counted, listed


class Pool(Struct, frozen=True):
    infantry: int
    armour: int
    tigers: int

    def __str__(self) -> str:
        kinds = ((self.infantry, "infantry step"), (self.armour, "armour step"), (self.tigers, "Tiger step"))
        return listed([counted(*kind) for kind in kinds if kind[0]]) or "nothing"


@rule("R1")
def roll_replacements(g: Turn, side: Side) -> Next:
    scenario, charts = g.setting.scenario, g.setting.charts
    if g.state.turn == scenario.first_turn or not scenario.force(side).replacements:
        return []
    face, row = g.die(6, f"{SIDE_NAMES[side]} armour replacements") - 1, charts.armour_replacements[side]
    divisor = scenario.replacement_divisor
    pool = Pool(
        charts.infantry_replacements(side, g.state.turn) // divisor, row.steps[face] // divisor, row.tigers[face]
    )
    g.tell(f"{SIDE_NAMES[side]} replacements: {pool}.", side=side)
    return [offer_replacements(side, pool)]


def _can_receive(g: Situation, unit: Unit) -> bool:
    counter = unit.counter
    if unit.steps == counter.steps or unit.due or not counter.replaceable:
        return False
    if unit.steps:
        return has_safe_path(g, unit, "tac" if counter.armoured else "leg")
    return counter.support_only or room_at_hq(g, unit, counter.deployed.support) is not None


@rule("S12.2")
def offer_replacements(g: Turn, side: Side, pool: Pool) -> Next:
    """The best claims first: living units, by their quality and by how much they lack."""
    supplied = {command.id for command in commands(g, side) if stretch_of(g, command)}
    needy = [unit for unit in g.state.units.values() if unit.host in supplied and _can_receive(g, unit)]
    needy.sort(
        key=lambda unit: (not unit.steps, 2 * unit.steps / unit.counter.steps - unit.counter.deployed.rating / 2)
    )
    return [spend_replacements(side, pool, tuple(unit.id for unit in needy), False)]


def _after_paying(pool: Pool, counter: Counter, tigers_wait: bool) -> Pool | None:
    """A Tiger step goes to other armour only if no Tiger wants it, and no other step goes to a Tiger."""
    if not counter.armoured:
        return structs.replace(pool, infantry=pool.infantry - 1) if pool.infantry else None
    is_tiger = "tiger" in counter.traits
    if pool.armour and not is_tiger:
        return structs.replace(pool, armour=pool.armour - 1)
    return structs.replace(pool, tigers=pool.tigers - 1) if pool.tigers and (is_tiger or not tigers_wait) else None


@rule("S12.2")
def spend_replacements(g: Turn, side: Side, pool: Pool, needy: tuple[str, ...], by_advice: bool) -> Next:
    """One step to a unit in a turn. What is not spent is lost."""
    counters = [g.state.units[id].counter for id in needy]
    tigers_wait = any("tiger" in counter.traits for counter in counters)
    able = [counter.name for counter in counters if _after_paying(pool, counter, tigers_wait)]
    if not able:
        return []

    def options() -> Iterator[Option[str]]:
        yield Option(ADVISED, ADVISED, "Spend them for me")
        for unit in (g.state.units[id] for id in able):
            if unit.steps:
                yield Option(
                    f"replace {unit.id}", unit.id, f"{unit.id}: {unit.steps} of {unit.counter.steps}", "pick", unit.id
                )
            else:
                yield Option(f"rebuild {unit.id}", unit.id, f"Rebuild {unit.id}", "pick", unit.id)

    text = f"Click a unit to give it a replacement step. You have {pool}."
    choice = ADVISED if by_advice else g.may(side, text, options(), decline="spend no more")
    if choice is None:
        return []
    unit = g.state.units[able[0] if choice == ADVISED else choice]
    left = _after_paying(pool, unit.counter, tigers_wait)
    assert left
    _restore(g, unit)
    return [spend_replacements(side, left, tuple(id for id in needy if id != unit.id), choice == ADVISED)]


def _restore(g: Turn, unit: Unit) -> None:
    counter = unit.counter
    if unit.steps:
        unit = g.change(unit, steps=unit.steps + 1)
    elif counter.support_only:
        unit = g.change(unit, steps=1, support=True)
    else:
        unit = g.change(
            unit, steps=1, hex=room_at_hq(g, unit, counter.deployed.support), move_side=counter.deployed.support
        )
    hex = g.state.stands_in(unit)
    g.tell(
        f"{unit.id} takes a replacement, and has {counted(unit.steps, 'step')}.",
        side=unit.side,
        hexes=[hex] if hex else [],
    )

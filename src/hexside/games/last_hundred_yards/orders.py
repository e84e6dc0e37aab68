"""Chapters 2 and 3: which units go together, and what they may be told to do."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from functools import lru_cache, partial
from typing import Literal

from msgspec import Struct

from hexside.games.last_hundred_yards import assault, fire, manoeuvre, mortars, recovery
from hexside.games.last_hundred_yards.ground import Ground, Path
from hexside.games.last_hundred_yards.setting import DECOY
from hexside.games.last_hundred_yards.state import Group, Position, Unit
from hexside.games.last_hundred_yards.units import (
    STACK,
    counter,
    enemy_hexes,
    fights,
    ids,
    impacts,
    is_leader,
    led,
    signed,
    stack,
    suppressed,
)
from hexside.kit import Label, Memo, Next, Offer, Option, OptionTone, Preview, menu, per_side

THREATENED_WITHIN = 3


class Order(Struct, frozen=True, gc=False):
    kind: Literal["move", "fire", "assault", "mortar", "recover", "regroup", "withdraw", "reinforce"]
    hex: Label = ""
    """Empty for a withdrawal whose hex is still to be chosen."""


def free(g: Position, side: str) -> Sequence[Unit]:
    """The units that still have their action, and are not locked in an assault."""
    units, locked = _unspent(g, side), g.state.assaults
    return [unit for unit in units if unit.hex not in locked] if locked else units


@per_side("units")
def _unspent(g: Position, side: str) -> Sequence[Unit]:
    return [unit for unit in g.state.units.values() if unit.side == side and not unit.spent]


def seen_acting(g: Position, unit: Unit) -> Set[Label]:
    """Where the enemies now are that this unit has seen act since the platoon was activated."""
    return seen_from(g, unit.side)[unit.hex]


@per_side("units")
def seen_from(g: Position, side: str) -> Mapping[Label, Set[Label]]:
    """The same, by the hex from which they are watched."""
    acting = [(unit.hex, unit.trail) for unit in g.state.units.values() if unit.trail and unit.side != side]
    return _watched(g.setting.ground, tuple(acting))


@lru_cache(maxsize=4)
def _watched(ground: Ground, acting: tuple[tuple[Label, Path], ...]) -> Mapping[Label, Set[Label]]:
    """A side's own actions leave this as it is."""
    return Memo(lambda hex: {at for at, trail in acting if not ground.visible(hex).isdisjoint(trail)})


def threatened(g: Position, unit: Unit) -> bool:
    ground = g.setting.ground
    near = enemy_hexes(g, unit.side) & ground.within(unit.hex, THREATENED_WITHIN)
    return suppressed(g, unit) or not ground.visible(unit.hex).isdisjoint(near)


def calls_for_help(g: Position, unit: Unit) -> list[Label]:
    """The neighbouring hexes in which its side is being assaulted."""
    if not g.state.assaults:
        return []
    near = g.board.neighbours(unit.hex)
    return [hex for hex, begun in g.state.assaults.items() if begun.attacker != unit.side and hex in near]


def handle(unit: Unit) -> str:
    """What an action calls a unit. Only its owner is ever shown this."""
    return f"{DECOY} {unit.id}" if unit.counter == DECOY else unit.counter


def companions(unit: Unit, able: Sequence[Unit]) -> list[Unit]:
    """Those in its hex that are in the same state, and so could take the same order."""
    state, others = (unit.disrupted, unit.regrouping), [u for u in able if u.hex == unit.hex and u.id != unit.id]
    if unit.heroic or not others:
        return []
    return [u for u in others if (u.disrupted, u.regrouping) == state and not u.heroic]


def natural_group(g: Position, unit: Unit, able: Sequence[Unit]) -> Group:
    """A leader takes his stack along, and a unit that is alone with a leader takes him."""
    if unit.disrupted or not (others := companions(unit, able)):
        return (unit,)
    together = is_leader(g, unit) or (len(others) == 1 and is_leader(g, others[0]))
    return (unit, *others) if together else (unit,)


def orders(g: Position, group: Group, reacting: bool) -> Iterator[Offer[Order]]:
    """A group that is reacting and has seen nothing has only the limited reactions of 3.3."""
    unit = group[0]
    seen = seen_acting(g, unit) if reacting else None
    unlimited = seen is None or bool(seen)
    steady = not (unit.disrupted or unit.regrouping)
    if (
        not steady
        and (unlimited or is_leader(g, unit) or _has_a_leader(g, unit))
        and (unit.regrouping or len(group) == 1)
    ):
        order = Order("regroup" if unit.regrouping else "recover")
        yield Option(order.kind, order, preview=partial(recovery.preview, g, unit))
    moves = steady and (unlimited or led(g, group))
    if moves:
        yield from menu("move", manoeuvre.destinations(g, group), _moves_to)
    if unlimited and not unit.disrupted and not unit.heroic:
        yield from _fire(g, group, seen)
    if unlimited and steady:
        yield from _assaults(g, group)
    if steady and g.state.assaults:
        yield from _reinforcements(g, group)
    if mortars.ready(g, unit.side) and mortars.can_observe(g, unit):
        yield from _mortar_calls(g, unit)
    if not unit.heroic and (unlimited or threatened(g, unit)):
        if not moves:
            yield from withdrawals(g, group)
        elif manoeuvre.can_withdraw(g, group):
            yield Option("withdraw", Order("withdraw"), f"Withdraw to the {g.setting.mission.forces[unit.side].home}")


def _by_hex(
    kind: Literal["move", "withdraw"], verb: str, tone: OptionTone
) -> Callable[[Iterable[Label]], Iterable[Option[Order]]]:
    """Each hex's option is made once."""
    options: Memo[Label, Option[Order]]
    options = Memo(lambda hex: Option(f"{kind} {hex}", Order(kind, hex), f"{verb} to {hex}", tone, hex=hex))
    return partial(map, options.__getitem__)


_moves_to, _withdrawals_to = _by_hex("move", "Manoeuvre", "move"), _by_hex("withdraw", "Withdraw", "retreat")


def preview(g: Position, group: Group, reacting: bool, order: Order | Group) -> Preview | None:
    """Of a move or a withdrawal. The other orders bring their own."""
    match order:
        case Order("move", hex):
            return manoeuvre.preview(g, group, hex)
        case Order("withdraw", hex) if hex:
            path = manoeuvre.ways_out(g, group, homeward=True)[hex]
            return manoeuvre.withdrawal_preview(g, group, path, _must_roll(g, group[0], reacting))
    return None


def has_orders(g: Position, group: Group, reacting: bool) -> bool:
    return next(orders(g, group, reacting), None) is not None


def _has_a_leader(g: Position, unit: Unit) -> bool:
    return led(g, (other for other in stack(g, unit.side, unit.hex) if not other.concealed))


def _in_sight(g: Position, unit: Unit) -> dict[Label, Group]:
    """The enemy's stacks that it can see."""
    visible = g.setting.ground.visible(unit.hex)
    found: dict[Label, Group] = {}
    for other in g.state.units.values():
        if other.side != unit.side and other.hex in visible:
            found[other.hex] = (*found[other.hex], other) if other.hex in found else (other,)
    return found


def _fire(g: Position, group: Group, seen: Set[Label] | None) -> Iterator[Option[Order]]:
    if not any(fights(g, unit) for unit in group):
        return
    for hex, targets in _in_sight(g, group[0]).items():
        if (seen is None or hex in seen) and (fired := fire.shots(g, group, targets)):
            note = signed(max([value.value for _, value in fired]))
            show = partial(fire.preview, g, group, targets)
            yield Option(f"fire {hex}", Order("fire", hex), f"Fire at {hex}", "attack", None, hex, note, show)


def _assaults(g: Position, group: Group) -> Iterator[Option[Order]]:
    for hex in assault.targets(g, group):
        yield Option(
            f"assault {hex}", Order("assault", hex), tone="attack", hex=hex, preview=partial(_plan, g, group, hex)
        )


def _plan(g: Position, group: Group, hex: Label) -> Preview:
    return assault.preview(g, group, assault.best_approach(g, group, hex))


def _reinforcements(g: Position, group: Group) -> Iterator[Option[Order]]:
    for hex in calls_for_help(g, group[0]):
        if len(stack(g, group[0].side, hex)) + len(group) <= STACK:
            yield Option(f"reinforce {hex}", Order("reinforce", hex), f"Join the defence of {hex}", "far", hex=hex)


def _mortar_calls(g: Position, observer: Unit) -> Iterator[Option[Order]]:
    for hex, targets in _in_sight(g, observer).items():
        show = partial(mortars.preview, g, observer, targets)
        yield Option(f"mortar {hex}", Order("mortar", hex), f"Call the mortar on {hex}", "attack", None, hex, "", show)


def _must_roll(g: Position, unit: Unit, reacting: bool) -> bool:
    return reacting and not seen_acting(g, unit) and unit.hex not in impacts(g)


def withdrawals(g: Position, group: Group) -> Iterator[Offer[Order]]:
    yield from menu("withdraw", list(manoeuvre.ways_out(g, group, homeward=True)), _withdrawals_to)


def other_groups(
    g: Position, group: Group, able: Sequence[Unit], reacting: bool, split: bool
) -> Iterator[Option[Group]]:
    """Ways to change who takes the order. A group is split only once, so that picking always ends."""
    for other in companions(group[0], able):
        if other not in group and has_orders(g, (*group, other), reacting):
            label = f"Take {counter(g, other).name} too"
            yield Option(f"with {handle(other)}", (*group, other), label)
    if len(group) > 1 and not split and has_orders(g, group[:1], reacting):
        yield Option("alone", group[:1], f"{counter(g, group[0]).name} alone")


def carry_out(g: Position, group: Group, order: Order, reacting: bool) -> Next:
    unit, hex = group[0], order.hex
    match order.kind:
        case "fire":
            return [fire.open_fire(ids(group), hex)]
        case "assault":
            return assault.charge(g, group, hex)
        case "mortar":
            return [mortars.call_mortar(unit.id, hex)]
        case "recover":
            return [recovery.recover(unit.id)]
        case "regroup":
            return [recovery.regroup(unit.id)]
        case "reinforce":
            return manoeuvre.set_off(g, group, (unit.hex, hex), "reinforce")
        case "withdraw":
            path = manoeuvre.ways_out(g, group, homeward=True)[hex]
            if _must_roll(g, unit, reacting):
                return [manoeuvre.try_to_withdraw(tuple(sorted(ids(group))), path)]
            return manoeuvre.set_off(g, group, path, "withdraw")
        case "move":
            unprompted = reacting and not seen_acting(g, unit) and len(group) == 1
            going = manoeuvre.set_off(g, group, manoeuvre.route_to(g, group, hex).path, "manoeuvre")
            return [manoeuvre.take_the_lead(unit.id), *going] if unprompted else going

"""Chapters 2 and 3: what a group may be told to do.

The options depend on nothing but their hex, so each is made once. `preview` serves them all.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from typing import Literal

from msgspec import Struct

from hexside.games.last_hundred_yards import assault, fire, manoeuvre, mortars, recovery, withdrawal
from hexside.games.last_hundred_yards.awareness import calls_for_help, saw_action, seen_acting, threatened
from hexside.games.last_hundred_yards.forces import crowded, force, occupied, stack
from hexside.games.last_hundred_yards.reports import signed
from hexside.games.last_hundred_yards.setting import ENEMY
from hexside.games.last_hundred_yards.state import Group, Position, Unit
from hexside.games.last_hundred_yards.units import is_leader, led, sorted_ids
from hexside.kit import Label, Memo, Next, Offer, Option, OptionTone, Preview, menu

Verb = Literal["move", "fire", "assault", "mortar", "recover", "regroup", "withdraw", "reinforce"]


class Order(Struct, frozen=True, gc=False):
    kind: Verb
    hex: Label = ""
    """Empty for a withdrawal whose hex is still to be chosen."""


def _by_hex(kind: Verb, words: str, tone: OptionTone) -> Callable[[Iterable[Label]], Iterable[Option[Order]]]:
    options: Memo[Label, Option[Order]]
    options = Memo(lambda hex: Option(f"{kind} {hex}", Order(kind, hex), f"{words} {hex}", tone, hex=hex))
    return partial(map, options.__getitem__)


_MOVES = _by_hex("move", "Manoeuvre to", "move")
_RISKY_MOVES = _by_hex("move", "Manoeuvre to", "far")
_WITHDRAWALS = _by_hex("withdraw", "Withdraw to", "retreat")
_ASSAULTS = _by_hex("assault", "Assault", "attack")
_REINFORCEMENTS = _by_hex("reinforce", "Join the defence of", "far")
_MORTAR_CALLS = _by_hex("mortar", "Call the mortar on", "attack")
_RECOVER, _REGROUP = Option("recover", Order("recover")), Option("regroup", Order("regroup"))
_WITHDRAW: Memo[str, Option[Order]] = Memo(
    lambda home: Option("withdraw", Order("withdraw"), f"Withdraw to the {home}")
)


@lru_cache(maxsize=4096)
def _fire_at(hex: Label, marker: float) -> Option[Order]:
    return Option(f"fire {hex}", Order("fire", hex), f"Fire at {hex}", "attack", None, hex, signed(marker))


def orders(g: Position, group: Group, reacting: bool, *, warn: bool = False) -> Iterator[Offer[Order]]:
    """A group that is reacting and has seen nothing has only the limited reactions of 3.3.

    With `warn`, a move that has a catch is marked as such, which only a person needs.
    """
    unit = group[0]
    unlimited = not reacting or saw_action(g, unit)
    steady = not (unit.disrupted or unit.regrouping)
    if not steady and (unit.regrouping or len(group) == 1) and (unlimited or _has_a_leader(g, unit)):
        yield _REGROUP if unit.regrouping else _RECOVER
    moves = steady and (unlimited or led(g, group))
    if moves:
        shown = partial(_marked_moves, g, group) if warn else _MOVES
        yield from menu("move", manoeuvre.destinations(g, group), shown, plain=_MOVES)
    if unlimited and not (unit.disrupted or unit.heroic):
        yield from _fire(g, group, reacting)
    if unlimited and steady:
        yield from _ASSAULTS(assault.targets(g, group))
    if steady and g.state.assaults:
        yield from _REINFORCEMENTS([hex for hex in calls_for_help(g, unit) if hex not in crowded(g, group)])
    if mortars.ready(g, unit.side):
        yield from menu("mortar", mortars.callable_on(g, unit), _MORTAR_CALLS)
    if not unit.heroic and (unlimited or threatened(g, unit)):
        if not moves:
            yield from withdrawals(g, group)
        elif withdrawal.possible(g, group):
            yield _WITHDRAW[g.setting.home[unit.side]]


def has_orders(g: Position, group: Group, reacting: bool) -> bool:
    unit = group[0]
    moves = not (unit.disrupted or unit.regrouping) and (not reacting or saw_action(g, unit) or led(g, group))
    if moves and not occupied(g).issuperset(g.setting.ground.neighbours[unit.hex]):
        return True
    return next(orders(g, group, reacting), None) is not None


def _has_a_leader(g: Position, unit: Unit) -> bool:
    return is_leader(g, unit) or led(g, [other for other in stack(g, unit.side, unit.hex) if not other.concealed])


def _marked_moves(g: Position, group: Group, hexes: Iterable[Label]) -> Iterator[Option[Order]]:
    for hex in hexes:
        yield from (_RISKY_MOVES if manoeuvre.has_a_catch(g, group, hex) else _MOVES)((hex,))


def _fire(g: Position, group: Group, reacting: bool) -> list[Option[Order]]:
    unit, found = group[0], []
    seen = seen_acting(g, unit) if reacting else g.setting.ground.visible[unit.hex]
    for hex, targets in force(g, ENEMY[unit.side]).stacks.items():
        if hex in seen and (fired := fire.shots(g, group, targets)):
            found.append(_fire_at(hex, max([value.value for _, value in fired])))
    return found


def withdrawals(g: Position, group: Group) -> Iterator[Offer[Order]]:
    yield from menu("withdraw", list(withdrawal.ways_out(g, group, homeward=True)), _WITHDRAWALS)


def preview(g: Position, group: Group, reacting: bool, order: Order | Group) -> Preview | None:
    unit = group[0]
    match order:
        case Order("move", hex):
            return manoeuvre.preview(g, group, hex)
        case Order("fire", hex):
            return fire.preview(g, group, stack(g, ENEMY[unit.side], hex))
        case Order("assault", hex):
            return assault.preview(g, group, assault.best_approach(g, group, hex))
        case Order("mortar", hex):
            return mortars.preview(g, unit, stack(g, ENEMY[unit.side], hex))
        case Order("recover" | "regroup"):
            return recovery.preview(g, unit)
        case Order("withdraw", hex) if hex:
            return withdrawal.preview(g, group, hex, reacting)
    return None


def carry_out(g: Position, group: Group, order: Order, reacting: bool) -> Next:
    unit, hex = group[0], order.hex
    match order.kind:
        case "move":
            going = manoeuvre.set_off(g, group, manoeuvre.route_to(g, group, hex).path, "manoeuvre")
            telling = reacting and len(group) == 1 and unit.concealed and not saw_action(g, unit)
            return [manoeuvre.take_the_lead(unit.id), *going] if telling else going
        case "fire":
            return [fire.open_fire(sorted_ids(group), hex)]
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
            return withdrawal.withdraw(g, group, hex, reacting)

"""A fire attack, from its declaration to its hits."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct, structs

from hexside.games.d_day.attack import Attack, able_to_join, attack_factor, attack_preview
from hexside.games.d_day.hits import CERTAIN, Shot, hit_one_of, shot
from hexside.games.d_day.refusals import why_not_join, why_not_retreat
from hexside.games.d_day.retreats import retreat, retreat_hexes
from hexside.games.d_day.setting import Situation, Turn, rule
from hexside.games.d_day.stacks import units_in
from hexside.games.d_day.support import spend, spendable, with_support, worth_adding
from hexside.games.d_day.units import Unit, enemy_of
from hexside.games.d_day.words import place_name
from hexside.kit import Label, Next, Option, listed


class Withdrawal(Struct, frozen=True):
    unit: Unit
    to: Label


@rule("D3")
def declare_fire(g: Turn, attack: Attack) -> Next:
    """Other units of the formation may add their strength; then the attacker commits support."""
    joiners = able_to_join(g, attack)
    choice = g.ask(
        _side(g, attack),
        f"{attack.name} at {place_name(g, attack.target)}: "
        + ("fire now, or first add another unit." if joiners else "choose how much support to add."),
        _declarations(g, attack, joiners),
        focus=attack.firers,
        preview=partial(attack_preview, g, attack),
        why_not=partial(why_not_join, g, attack),
        always=attack_factor(g, attack).value < 1,
        input="several",
    )
    return [declare_fire(attack.joined_by(choice.id)) if isinstance(choice, Unit) else announce_fire(choice)]


def _declarations(g: Situation, attack: Attack, joiners: list[Unit]) -> Iterator[Option[Unit | Attack]]:
    for unit in joiners:
        preview = partial(attack_preview, g, attack.joined_by(unit.id))
        yield Option(f"add {unit.id}", unit, tone="pick", piece=unit.id, preview=preview)
    side, factor = _side(g, attack), attack_factor(g, attack).value
    for points in worth_adding(g, side, factor - spendable(g, enemy_of(side))[-1]):
        if factor + points >= 1:
            supported = structs.replace(attack, support=points)
            preview = partial(attack_preview, g, supported)
            yield Option(with_support("fire", points), supported, tone="attack", preview=preview)


@rule("D1")
def announce_fire(g: Turn, attack: Attack) -> Next:
    verb = "declares" if len(attack.firers) == 1 else "declare"
    text = f"{listed(attack.firers)} {verb} {with_support(attack.name, attack.support)}"
    g.tell(
        f"{text} at {place_name(g, attack.target)}.",
        rule=attack.rule,
        side=_side(g, attack),
        hexes=[attack.target],
        pieces=attack.firers,
    )
    return [meet_fire(attack)]


@rule("D5")
def meet_fire(g: Turn, attack: Attack) -> Next:
    """The defender stands, with or without support. From Full Fire, each of its units may retreat instead."""
    defenders = units_in(g, attack.target)
    if not defenders:
        return [change_operation(attack)]
    escapes = attack.mode == "full" and any(retreat_hexes(g, unit) for unit in defenders)
    choice = g.ask(
        defenders[0].side,
        f"{attack.name} is coming at {place_name(g, attack.target)}: "
        + ("stand, or retreat one hex before the roll." if escapes else "choose how much support to spend against it."),
        _defences(g, attack),
        rule="D5" if escapes else "F2",
        focus=[unit.id for unit in defenders],
        preview=partial(attack_preview, g, attack, defending=True),
        why_not=partial(why_not_retreat, g, defenders[0]) if attack.mode == "full" else None,
    )
    if choice is None:
        g.set(saving_support=(*g.state.saving_support, defenders[0].side))
        return [resolve_fire(attack)]
    if isinstance(choice, Attack):
        return [resolve_fire(choice)]
    retreat(g, choice.unit, choice.to, "retreats before combat")
    return [meet_fire(attack)]


def _defences(g: Situation, attack: Attack) -> Iterator[Option[Attack | Withdrawal | None]]:
    """None stands, and spares the player this question for the rest of the turn."""
    defenders = units_in(g, attack.target)
    side, factor = defenders[0].side, int(attack_factor(g, attack).value)
    at_hand = () if side in g.state.saving_support else spendable(g, side)[1:]
    offered = [0, *(points for points in at_hand if 0 <= factor - points < CERTAIN)]
    for points in offered:
        met = structs.replace(attack, defensive_support=points)
        preview = partial(attack_preview, g, met, defending=True)
        yield Option(with_support("stand", points), met, tone="attack", preview=preview)
    if len(offered) > 1:
        yield Option("stand and save support", None, "Stand, and spend no support against fire this turn", "done")
    if attack.mode == "full":
        for unit in defenders:
            for hex in retreat_hexes(g, unit):
                yield Option(f"retreat {unit.id} to {hex}", Withdrawal(unit, hex), tone="retreat", hex=hex)


@rule("D6")
def change_operation(g: Turn, attack: Attack) -> Next:
    """The target has gone. There is no free advance, but the firers may now make a Combined operation."""
    for id in attack.firers:
        g.change(g.state.operations[id], combined=True)
    text = f"The attack is off. {listed(attack.firers)} may change to a Combined operation: half move and Mobile Fire."
    g.tell(text, side=_side(g, attack), hexes=[attack.target], pieces=attack.firers)
    return []


@rule("D4")
def resolve_fire(g: Turn, attack: Attack) -> Next:
    side, factor = _side(g, attack), attack_factor(g, attack)
    firers = [g.state.units[id] for id in attack.firers]
    result = shot(int(factor.value), g.die(6, f"{attack.name} at {attack.target}, factor {factor.value}"))

    spend(g, side, attack.support)
    spend(g, enemy_of(side), attack.defensive_support)
    for unit in firers:
        operation = g.state.operations[unit.id]
        g.change(operation, fired=True, combined=True, halted=attack.mode == "full" or operation.spent > 0)
    g.tell(
        f"{attack.name} at {place_name(g, attack.target)}, factor {factor.value}: {result}.",
        "fire",
        side=side,
        hexes=[*(unit.place for unit in firers), attack.target],
        pieces=attack.firers,
        totals=[factor],
    )

    if result is Shot.MISS:
        return []
    target_is_hit = hit_one_of(side, tuple(unit.id for unit in units_in(g, attack.target)))
    if result is Shot.HIT:
        return [target_is_hit]
    adjacent = tuple(unit.id for unit in firers if g.board.distance(unit.place, attack.target) == 1)
    return [target_is_hit, hit_one_of(side, adjacent or attack.firers)]


def _side(g: Situation, attack: Attack) -> str:
    return g.state.units[attack.firers[0]].side

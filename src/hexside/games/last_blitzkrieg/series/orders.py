"""What one unit can be told to do (S9, S11)."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import Struct, structs

from hexside.games.last_blitzkrieg.counters import Values
from hexside.games.last_blitzkrieg.forces import STACKING, army, enemy_army, enemy_of, rear_echelon
from hexside.games.last_blitzkrieg.position import Situation, Turn, Unit, active, active_command, deeds, mark, rule
from hexside.games.last_blitzkrieg.refusals import why_not_order
from hexside.games.last_blitzkrieg.series.attack import declare_attack
from hexside.games.last_blitzkrieg.series.barrage import AttackByFire, attack_by_fire, fire_attacks
from hexside.games.last_blitzkrieg.series.combat import Attack, attacks
from hexside.games.last_blitzkrieg.series.command import in_radius
from hexside.games.last_blitzkrieg.series.deeds import why_no_fire
from hexside.games.last_blitzkrieg.series.engagement import (
    Engagement,
    engage,
    engagement_preview,
    engagements,
    must_engage,
    why_no_engagement,
)
from hexside.games.last_blitzkrieg.series.march import flip, set_out, why_no_flip
from hexside.games.last_blitzkrieg.series.movement import (
    Move,
    destinations,
    points_left,
    routes,
    why_no_move,
)
from hexside.games.last_blitzkrieg.series.objectives import Recon, reconnoitre, recons
from hexside.games.last_blitzkrieg.series.screen import Push, change_screen, may_change_screen, push_screen, pushes
from hexside.games.last_blitzkrieg.series.snafu import share
from hexside.games.last_blitzkrieg.series.support import into_support, may_go_into_support
from hexside.games.last_blitzkrieg.series.voluntary_retreat import may_retreat, retreat_voluntarily
from hexside.games.last_blitzkrieg.special.bridges import wired
from hexside.games.last_blitzkrieg.special.exits import Exit, leave_map, way_out
from hexside.kit import Label, Memo, Next, Offer, Option, OptionTone, Preview, counted, menu


class Flip(Struct, frozen=True):
    to: Values


class Screen(Struct, frozen=True):
    starts: bool


class VoluntaryRetreat(Struct, frozen=True):
    """Of a unit, or of the HQ."""


class EnterAsSupport(Struct, frozen=True):
    """For a reinforcement that is still off the map."""


Fight = Attack | Engagement | AttackByFire | Recon | Push
Order = Move | Fight | Flip | Screen | VoluntaryRetreat | Exit | EnterAsSupport


def _moves(tone: OptionTone, label: str = "") -> Memo[Label, Option[Move]]:
    return Memo(lambda hex: Option(f"move to {hex}", Move(hex), label, tone, hex=hex))


PLAIN, COSTLY, _DUEL = _moves("move"), _moves("far"), _moves("attack", "Move, and engage")
plain_moves = partial(map, PLAIN.__getitem__)


def can_act(g: Situation, unit: Unit) -> bool:
    # Most have done nothing yet. These are the only bars that `why_no_move` knows for such a unit.
    if unit.id not in g.state.deeds and unit.face.allowance and share(g) and not active(g).traffic:
        return True
    done = deeds(g, unit.id)
    if done.held or done.finished:
        return False
    if not why_no_move(g, unit) or not why_no_flip(g, unit) or may_change_screen(g, unit):
        return True
    return bool(share(g)) and next(fights(g, unit), None) is not None


def fights(g: Situation, unit: Unit) -> Iterator[Option[Fight]]:
    enemy = enemy_army(g, unit.side).held
    beside = [hex for hex in (g.setting.land.near[unit.hex] if unit.hex else [unit.entry]) if hex and hex in enemy]
    yield from attacks(g, unit, beside) if beside else ()
    yield from engagements(g, unit)
    yield from fire_attacks(g, unit, beside) if beside else ()
    yield from recons(g, unit)
    yield from pushes(g, unit)


def orders(g: Situation, unit: Unit) -> Iterator[Offer[Order]]:
    yield from fights(g, unit)
    if not why_no_flip(g, unit):
        other = unit.counter.face(not unit.move_side)
        label = f"{'Deploy' if unit.move_side else 'Flip to move side'}: {other.allowance} {other.moves.title()} MP"
        yield Option("flip", Flip(other), label, preview=partial(_flip_preview, unit, other))
    if may_change_screen(g, unit):
        action = "stop screening" if unit.screening else "screen"
        yield Option(action, Screen(not unit.screening), preview=partial(_note, action, "S9.6"))
    if may_retreat(g, unit):
        yield Option(
            "voluntary retreat",
            VoluntaryRetreat(),
            "Retreat, at the cost of a step",
            preview=partial(_note, "voluntary retreat", "S9.5"),
        )
    if unit.entry and not deeds(g, unit.id).started and may_go_into_support(g, unit):
        yield Option("enter as support", EnterAsSupport(), "Enter as Support")
    ways = routes(g, unit)
    if out := way_out(g, unit, ways):
        yield Option("exit", out, f"Leave the map by {out.by}", preview=partial(_note, "exit", "4.1"))
    yield from menu("move to", destinations(g, unit, ways), partial(_unit_moves, g, unit), plain=plain_moves)


def _unit_moves(g: Situation, unit: Unit, ends: Sequence[Label]) -> list[Option[Move]]:
    command = active_command(g)
    duels = enemy_army(g, unit.side).armour_zoc if unit.face.moves == "tac" and unit.face.armour else ()
    assert command.hq
    costly = army(g, unit.side).full(ends)
    costly.update(g.setting.land.ruler.outside(command.hq, command.formation.hq.radius, ends))
    return [(_DUEL if hex in duels else COSTLY if hex in costly else PLAIN)[hex] for hex in ends]


@rule("S9")
def give_order(g: Turn, id: str) -> Next:
    unit = g.state.units[id]
    details = {"focus": [id], "why_not": partial(why_not_order, g, unit), "always": True}
    foresee = partial(_move_preview, g, unit)
    match order := g.may(unit.side, _question(g, unit), orders(g, unit), decline="hold", foresee=foresee, **details):
        case Move():
            return [set_out(g, routes(g, unit).march(id, order.to))]
        case Attack():
            return [declare_attack(order)]
        case Engagement():
            return [engage(id, (order.target,))]
        case AttackByFire():
            return [attack_by_fire(order)]
        case Recon():
            return [reconnoitre(order)]
        case Push():
            return [push_screen(order.march)]
        case Flip():
            return [flip(id), carry_on(id)]
        case Screen():
            return [change_screen(id), carry_on(id)]
        case VoluntaryRetreat():
            return [retreat_voluntarily(id)]
        case Exit():
            return [*([set_out(g, order.march)] if order.march else []), leave_map(id, order.by)]
        case EnterAsSupport():
            into_support(g, unit)
        case None:
            mark(g, id, held=True)
    return []


@rule("S9")
def carry_on(g: Turn, id: str) -> Next:
    """The unit stays in hand, if there is anything for it to do."""
    return [give_order(id)] if can_act(g, g.state.units[id]) else []


def _question(g: Situation, unit: Unit) -> str:
    if not share(g):
        return f"{unit.id} can neither move nor fight after the failed SNAFU roll. Choose an order, or hold."
    if why_no_move(g, unit):
        order = "click an enemy to fight" if any(fights(g, unit)) else "choose an order"
        return f"{unit.id} can move no farther: {order}, or hold."
    shots = (
        counted(deeds(g, unit.id).fire_events, "Fire Event") if unit.face.armour and not why_no_fire(g, unit) else ""
    )
    has = " and ".join(filter(None, [f"{points_left(g, unit):g} {unit.face.moves.title()} MP", shots]))
    if unit.entry:
        return f"{unit.id} waits to enter at {unit.entry}, with {has}. Click a hex to bring it on."
    return f"{unit.id} has {has}. Click a hex to move{'' if unit.face.unprepared else ', or an enemy to fight'}."


_NOTES = {
    "screen": "A screen has no zone of control, but slows the enemy within 3 hexes and cannot be attacked or shelled.",
    "stop screening": "It has a zone of control again, and may attack.",
    "voluntary retreat": "It loses a step, goes 3 hexes through anything, flips to its move side and is Finished.",
    "exit": "It never returns. Its formation counts only if enough of its units leave in this one activation.",
}


def _note(action: str, number: str) -> Preview:
    return Preview(action.capitalize(), notes=(_NOTES[action],), rule=number)


def _flip_preview(unit: Unit, other: Values) -> Preview:
    armour = f", armour {other.armour.value} at range {other.armour.range}" if other.armour else ""
    notes = [f"Action Rating {other.rating}, {other.moves.title()} move {other.allowance}{armour}."]
    notes += ["Unprepared: it cannot attack, and has no zone of control or Support."] * other.unprepared
    notes += ["It cannot flip back until its next activation."]
    return Preview(f"Flip {unit.id}", notes=tuple(notes), rule="S1.1")


def _move_preview(g: Situation, unit: Unit, move: Order | None) -> Preview | None:
    if not isinstance(move, Move):
        return None
    ways, hex, command = routes(g, unit), move.to, active_command(g)
    way = ways.march(unit.id, hex)
    there = structs.replace(unit, hex=hex, entry=None)
    after = g.supposing(units=g.state.units | {unit.id: there})
    rear = rear_echelon(g, enemy_of(unit.side))
    notes = ["It must stop there."] * way.stops
    notes += ["Out of command: unless the HQ follows, isolation will cost it steps."] * (not in_radius(g, command, hex))
    notes += ["The hex will be over-stacked."] * (len(army(g, unit.side).at(hex)) >= STACKING)
    notes += [f"It overruns the HQ or trains in {one}." for one in way.hexes if one in rear]
    notes += [
        f"The Allies will try to blow the bridge at {one}."
        for one in way.hexes
        if wired(g, one) and unit.side == "german"
    ][:1]
    title = f"{unit.id} to {g.setting.land.name(hex)}"
    preview = Preview(title, rule="S9")
    if duels := [one for one in must_engage(after, there) if not why_no_engagement(after, there, one)]:
        preview = engagement_preview(after, there, None, duels[0])
        notes += [f"It must make a Stopping Engagement. {preview.title}."]
    path = (unit.hex, *way.hexes) if unit.hex else way.hexes
    return structs.replace(preview, title=title, path=path, cost=ways.cost(hex), notes=tuple(notes))

"""Close combat: entering a lone enemy's hex, and fighting round by round until one side has it."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from msgspec import Struct, structs

from hexside.games.d_day.attack import strength_terms
from hexside.games.d_day.hits import Shot, end_operation, shot, shot_odds, take_hits
from hexside.games.d_day.refusals import why_not_retreat
from hexside.games.d_day.retreats import retreat, retreat_hexes
from hexside.games.d_day.setting import Situation, Turn, rule
from hexside.games.d_day.stacks import enemy_hexes, has_room, units_in
from hexside.games.d_day.support import spend, spendable, with_support, worth_adding
from hexside.games.d_day.units import Unit
from hexside.games.d_day.victory import take_objectives
from hexside.games.d_day.words import place_name
from hexside.kit import Label, Next, Option, Preview, Reach, Term, Tone, Total, chances, total


class Fight(Struct, frozen=True, gc=False):
    attacker: str
    defender: str
    path: tuple[Label, ...]
    """From where the attacker stood to the defender's hex."""
    cost: int
    support: int = 0
    defensive_support: int = 0

    @property
    def hex(self) -> Label:
        return self.path[-1]

    @property
    def came_from(self) -> Label:
        return self.path[-2]


def lone_enemies(g: Situation, unit: Unit, points: int, within: Reach) -> list[Label]:
    """The hexes of those that these MP reach, from a hex that the unit could fall back to."""
    router, left = g.setting.ground.routers[unit.type], points - g.setting.charts["close-combat-cost"]
    if left <= 0:
        return []
    spent, stacks, found = within.cost, g.setting.stacks(g.state.units), []
    # No way in is cheaper than it would be with nobody in the way.
    unopposed = router.within(unit.place, left).cost if within.before else g.board.neighbours(unit.place)
    for hex in filter(unopposed.__contains__, enemy_hexes(g, unit.side)):
        for near, step in router.ways_in[hex] if len(stacks[hex]) == 1 else ():
            if near in spent and spent[near] + step <= left and (near not in stacks or has_room(g, near, unit)):
                found.append(hex)
                break
    return found


def fight_in(g: Situation, unit: Unit, within: Reach, hex: Label) -> Fight:
    """With one of the `lone_enemies`, by the cheapest way in."""
    spent, ways = within.cost, g.setting.ground.routers[unit.type].ways_in[hex]
    cost, near = min([(spent[near] + step, near) for near, step in ways if near in spent and has_room(g, near, unit)])
    price = int(cost) + g.setting.charts["close-combat-cost"]
    return Fight(unit.id, units_in(g, hex)[0].id, (*within.path(near), hex), price)


def close_factor(g: Situation, fight: Fight, firer: str) -> Total:
    """Full strength, whatever the operation, and no terrain."""
    support = fight.support if firer == fight.attacker else fight.defensive_support
    return total(
        "Attacker's factor" if firer == fight.attacker else "Defender's factor",
        *strength_terms(g.setting, g.state.units[firer]),
        Term("support", support, "text"),
    )


def round_odds(g: Situation, fight: Fight) -> dict[str, Fraction]:
    defence = shot_odds(int(close_factor(g, fight, fight.defender).value))
    offence = shot_odds(int(close_factor(g, fight, fight.attacker).value))
    return {
        "defender hits": defence[Shot.HIT],
        "defender exchanges": defence[Shot.EXCHANGE],
        "attacker hits": defence[Shot.MISS] * offence[Shot.HIT],
        "attacker exchanges": defence[Shot.MISS] * offence[Shot.EXCHANGE],
        "both miss": defence[Shot.MISS] * offence[Shot.MISS],
    }


def fight_preview(g: Situation, fight: Fight, defending: bool = False) -> Preview:
    tones: dict[str, Tone] = {
        "attacker hits": "bad" if defending else "good",
        "attacker exchanges": "mixed",
        "both miss": "plain",
        "defender exchanges": "mixed",
        "defender hits": "good" if defending else "bad",
    }
    notes = ["These odds are for one round. The defender fires first, and a hit forces a retreat."]
    entered = g.state.close_combat is not None
    if not entered and (points := spendable(g, g.state.units[fight.defender].side)[-1]):
        notes.append(f"The defender may add up to {points} with support.")
    return Preview(
        f"Close combat: {fight.attacker} against {fight.defender}",
        path=() if entered else fight.path,
        cost=None if entered else fight.cost,
        totals=(close_factor(g, fight, fight.defender), close_factor(g, fight, fight.attacker)),
        odds=chances(round_odds(g, fight), tones),
        notes=tuple(notes),
        target=fight.hex,
        rule="E2",
    )


@rule("E1")
def enter_close_combat(g: Turn, fight: Fight) -> Next:
    attacker = g.state.units[fight.attacker]
    supported = (
        structs.replace(fight, support=points) for points in worth_adding(g, attacker.side, attacker.firepower())
    )
    fight = g.ask(
        attacker.side,
        f"Close combat in {place_name(g, fight.hex)}: choose how much support to go in with.",
        (
            Option(with_support("go in", way.support), way, tone="attack", preview=partial(fight_preview, g, way))
            for way in supported
        ),
        rule="F1",
        focus=[attacker.id],
    )
    spend(g, attacker.side, fight.support)
    operation = g.state.operations[attacker.id]
    g.change(operation, spent=operation.spent + fight.cost, halted=True)
    g.change(attacker, hex=fight.hex)
    g.set(close_combat=fight.hex)
    text = with_support(
        f"{attacker.id} spends {fight.cost} MP to enter close combat in {place_name(g, fight.hex)}", fight.support
    )
    g.tell(f"{text}.", "move", side=attacker.side, hexes=fight.path, pieces=[attacker.id])
    take_objectives(g, attacker.side, fight.path[:-1])
    return [support_defence(fight), end_close_combat()]


@rule("F1")
def support_defence(g: Turn, fight: Fight) -> Next:
    defender = g.state.units[fight.defender]
    side, offered = defender.side, worth_adding(g, defender.side, defender.firepower())
    supported = (structs.replace(fight, defensive_support=points) for points in offered)
    fight = g.ask(
        side,
        f"{fight.attacker} has entered {place_name(g, fight.hex)}: choose how much support to defend with.",
        (
            Option(
                with_support("defend", way.defensive_support),
                way,
                tone="attack",
                preview=partial(fight_preview, g, way, defending=True),
            )
            for way in supported
        ),
        focus=[fight.defender],
    )
    if fight.defensive_support:
        spend(g, side, fight.defensive_support)
        g.tell(f"{fight.defender} {with_support('defends', fight.defensive_support)}.", side=side, hexes=[fight.hex])
    return [close_fire(fight, fight.defender)]


@rule("E2")
def close_fire(g: Turn, fight: Fight, firer: str) -> Next:
    """The defender fires first. The attacker answers only if that missed."""
    defensive = firer == fight.defender
    target = fight.attacker if defensive else fight.defender
    name, factor = f"{'Defensive' if defensive else 'Offensive'} close fire by {firer}", close_factor(g, fight, firer)
    result = shot(int(factor.value), g.die(6, f"{name}, factor {factor.value}"))
    g.tell(
        f"{name}, factor {factor.value}: {result}.",
        "fire",
        side=g.state.units[firer].side,
        hexes=[fight.hex, fight.hex],
        pieces=[firer],
        totals=[factor],
    )
    if result is Shot.MISS and defensive:
        return [close_fire(fight, fight.attacker)]
    if result is Shot.MISS:
        return [break_off(fight, fight.defender), break_off(fight, fight.attacker), next_round(fight)]
    hit = [target, firer] if result is Shot.EXCHANGE else [target]
    for id in hit:
        take_hits(g, g.state.units[id])
    leaving = (retreat_or_stay(fight, id, id == firer) for id in (fight.defender, fight.attacker) if id in hit)
    return [*leaving, next_round(fight)]


@rule("E3")
def retreat_or_stay(g: Turn, fight: Fight, unit: str, own_exchange: bool) -> Next:
    """A unit hit in close combat retreats, or takes another hit to stay. With nowhere to go, it must take it."""
    hit = g.state.units[unit]
    if hit.destroyed:
        return []
    options = list(_ways_out(g, fight, hit))
    cornered = not options
    staying = "E5" if cornered else "E3" if own_exchange and unit == fight.attacker else "E6"
    if cornered or not hit.damaged:
        options.append(Option("take another hit and stay", None))
    to = g.ask(
        hit.side,
        f"{unit} was hit in close combat: retreat" + (" one hex." if hit.damaged else ", or take another hit to stay."),
        options,
        rule="E3" if hit.damaged else staying,
        focus=[unit],
        why_not=partial(why_not_retreat, g, hit, barred=fight.came_from, back_only=unit == fight.attacker),
    )
    if to:
        _leave(g, hit, to)
    else:
        text = (
            f"{unit} cannot retreat, which costs it another hit."
            if cornered
            else f"{unit} stays, at the price of another hit."
        )
        g.tell(text, rule=staying, side=hit.side, hexes=[fight.hex])
        take_hits(g, hit)
    return []


@rule("E4")
def break_off(g: Turn, fight: Fight, unit: str) -> Next:
    """After a round of misses, the defender and then the attacker may leave."""
    if not _still_fighting(g, fight):
        return []
    fighter = g.state.units[unit]
    to = g.may(
        fighter.side,
        f"Both missed: retreat {unit}, or fight another round.",
        _ways_out(g, fight, fighter),
        decline="fight on",
        focus=[unit],
        preview=partial(fight_preview, g, fight, defending=unit == fight.defender),
        why_not=partial(why_not_retreat, g, fighter, barred=fight.came_from, back_only=unit == fight.attacker),
    )
    if to:
        _leave(g, fighter, to)
    return []


@rule("E2")
def next_round(g: Turn, fight: Fight) -> Next:
    return [close_fire(fight, fight.defender)] if _still_fighting(g, fight) else []


@rule("E2")
def end_close_combat(g: Turn) -> Next:
    hex = g.state.close_combat
    g.set(close_combat=None)
    if hex and (left := units_in(g, hex)):
        take_objectives(g, left[0].side, [hex])
    return []


def _still_fighting(g: Situation, fight: Fight) -> bool:
    return len(units_in(g, fight.hex)) == 2


def _ways_out(g: Situation, fight: Fight, unit: Unit) -> Iterator[Option[Label | None]]:
    hexes = [fight.came_from] if unit.id == fight.attacker else retreat_hexes(g, unit, barred=fight.came_from)
    for hex in hexes:
        yield Option(f"retreat to {hex}", hex, tone="retreat", hex=hex)


def _leave(g: Turn, unit: Unit, to: Label) -> None:
    retreat(g, unit, to)
    end_operation(g, unit)

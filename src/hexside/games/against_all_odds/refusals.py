"""Why a unit cannot be picked, or an order given."""

from hexside.games.against_all_odds import gunfire, routes
from hexside.games.against_all_odds.ground import Place
from hexside.games.against_all_odds.setting import ENEMY
from hexside.games.against_all_odds.state import Group, Position, Unit
from hexside.games.against_all_odds.units import (
    crowded,
    force,
    held,
    hex_of,
    lines,
    may_fire,
    may_infiltrate,
    may_move,
    profile,
    unlocked,
)
from hexside.kit import Label, Refusal

FARTHEST = 40
"""In movement points: no dearer way is looked for."""


def _pointed_at(g: Position, side: str, hex: Label | None, piece: str | None) -> Unit | None:
    there = [unit for unit in force(g, side) if hex_of(g, unit) == hex]
    return next((unit for unit in there if unit.id == piece), there[0] if there else None)


def _why_no_fire(g: Position, unit: Unit) -> Refusal | None:
    it = profile(g, unit)
    reasons = (
        (unit not in unlocked(g, unit.side), "is locked in a melee", "10.3"),
        (unit.broken, "is broken, and cannot fire", "7.2"),
        (it.leader, "directs the fire of others, and has none of his own", "7.4"),
        (unit.disarmed, "has had its guns knocked out", "8.3"),
        (unit.moved == "run", "has run, and cannot fire this turn", "4.1"),
        (unit.moved and it.heavy, "has moved a heavy weapon, and cannot fire this turn", "4.1"),
        (not may_fire(g, unit), "has done all that it can this turn", "3.5"),
    )
    return next((Refusal(f"{it.name} {text}.", rule) for holds, text, rule in reasons if holds), None)


def why_no_pick(g: Position, side: str, hex: Label | None, piece: str | None) -> Refusal:
    unit = _pointed_at(g, side, hex, piece)
    if unit is None:
        return Refusal("Pick one of your own units first, and then its hex or target.", "3.4")
    return _why_no_fire(g, unit) or Refusal(f"{profile(g, unit).name} can move no more, and has no target.", "3.4")


def _why_no_shot(g: Position, unit: Unit, target: Place, at_tank: bool) -> Refusal:
    if refusal := _why_no_fire(g, unit):
        return refusal
    line, sites = lines(g)[unit.at][target], g.setting.ground.sites
    if line is None:
        sight = g.setting.views.altered(g.state.rubble).between(sites[unit.at].eye, sites[target].eye)
        return Refusal(f"It cannot see {sites[target].name}. {sight.reason}", "2.1")
    if line.walled:
        return Refusal("No direct fire passes the blind walls of a ground floor.", "1.5")
    if target in held(g, unit.side):
        return Refusal("Your own side is there too.", "6.1")
    if at_tank:
        return Refusal(f"It has nothing that could hit a tank there, at range {line.range}.", "8.1")
    if not gunfire.along(g, unit, line):
        return Refusal(f"At {line.range} hexes, that is more than twice its range away.", "6.1")
    shot = gunfire.volley(g, (unit,), target, gunfire.pace_now(g))
    shift = f"{abs(shot.shift.value)} to the {'right' if shot.shift.value > 0 else 'left'}"
    return Refusal(
        f"That would do no harm: {shot.factors.value:g} gunfire factors, shifted {shift}, are off the table.", "6.2"
    )


def why_no_order(g: Position, group: Group, hex: Label | None, piece: str | None) -> Refusal | None:
    if enemy := _pointed_at(g, ENEMY[group[0].side], hex, piece):
        firer = next((unit for unit in group if may_fire(g, unit)), group[0])
        return _why_no_shot(g, firer, enemy.at, profile(g, enemy).tank)
    if not may_move(group[0]):
        return Refusal(f"{profile(g, group[0]).name} cannot move any more this turn. It can only fire.", "3.5")
    paces = routes.paces(g.setting.charts, routes.gait_of(g, group))
    return why_no_move(g, group, hex, piece, points=max(paces.values(), default=0))


def why_no_move(g: Position, group: Group, hex: Label | None, piece: str | None, *, points: int) -> Refusal | None:
    """With no movement `points`, it is crawling."""
    unit, ground, gait = group[0], g.setting.ground, routes.gait_of(g, group)
    if hex is None or hex == hex_of(g, unit):
        return None
    enemy, rubble = held(g, ENEMY[unit.side]), g.state.rubble
    walled = any({inside, outside} == {unit.at, hex} and inside not in rubble for inside, outside in ground.blind)
    next_door = gait != "tank" and hex in ground.creeps(rubble)[unit.at]
    swamp = hex in ground.swamp and gait != "tank"
    cost = ground.router("tracks" if gait == "tank" else "foot", rubble).within(unit.at, FARTHEST, enemy).cost.get(hex)
    fleeing = next_door and unit.broken
    too_far = cost is not None and cost > points and not fleeing
    river = ground.sites[hex].terrain is g.setting.charts.terrain["river"]
    reasons = (
        (hex in enemy, "Only infiltration, in the close combat segment, enters the enemy's place.", "10.1"),
        (hex in crowded(g, group), f"There is no room in {hex}.", "3.2"),
        (river, "The river can be crossed only by the bridge.", "1.9"),
        (walled, "No one passes a blind wall, and it cannot get round.", "1.5"),
        (swamp and gait == "gun", "A gun cannot be pushed into the swamp.", "4.1"),
        (swamp and not fleeing, "Men enter the swamp only by crawling or infiltrating, one hex at a time.", "1.11"),
        (not (points or next_door), f"{'A gun is pushed' if gait == 'gun' else 'Men crawl'} one hex at a time.", "4.1"),
        (cost is None and not next_door, f"There is no way to {hex} from here.", "4.2"),
        (too_far, f"The cheapest way to {hex} costs {cost} movement points, and it has {points}.", "4.1"),
        (unit.broken, "A broken unit cannot move closer to the enemy.", "7.2"),
        (True, f"The way to {hex} leads through a hex that has no room.", "3.2"),
    )
    return next(Refusal(text, rule) for holds, text, rule in reasons if holds)


def why_no_reaction(g: Position, side: str, hex: Label | None, piece: str | None) -> Refusal:
    unit, march = _pointed_at(g, side, hex, piece), g.state.march
    if unit is None or march is None:
        return Refusal("Click the unit of yours that is to fire.", "5.1")
    return _why_no_shot(g, unit, march.trail[-1], g.setting.profiles[march.units[0]].tank)


def why_no_infiltration(g: Position, side: str, hex: Label | None, piece: str | None) -> Refusal:
    unit = _pointed_at(g, side, hex, piece)
    if unit and not may_infiltrate(unit):
        text = "Tanks, guns, broken men, and men who have run, crawled, dug or infiltrated, stay where they are."
        return Refusal(text, "10.1")
    return Refusal("A unit infiltrates one place. If it has moved or fired, that must be the enemy's.", "10.1")

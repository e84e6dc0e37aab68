"""Why a unit cannot be picked, or an order given. Each answer rests on what the asking side knows."""

from hexside.games.last_hundred_yards import assault, fire, manoeuvre
from hexside.games.last_hundred_yards.awareness import saw_action, seen_acting
from hexside.games.last_hundred_yards.forces import STACK, crowded, stack
from hexside.games.last_hundred_yards.reports import signed
from hexside.games.last_hundred_yards.setting import ENEMY
from hexside.games.last_hundred_yards.state import Group, Position
from hexside.games.last_hundred_yards.units import counter, fights, led
from hexside.kit import Label, Refusal, counted


def why_no_pick(g: Position, side: str, reacting: bool, hex: Label | None, piece: str | None) -> Refusal | None:
    unit = g.state.units.get(piece or "") or next(iter(stack(g, side, hex or "")), None)
    if unit is None or unit.side != side:
        return Refusal("Pick one of your own units first, and then its hex or target.", "2.5")
    name = counter(g, unit).name
    if unit.hex in g.state.assaults:
        return Refusal(f"{name} is locked in an assault.", "9.1")
    if unit.spent:
        return Refusal(f"{name} has had its action this turn.", "2.5")
    if reacting and not saw_action(g, unit):
        return Refusal(f"{name} has seen no enemy act, and has no limited reaction to make.", "3.1")
    if not reacting and unit.platoon in g.state.activated:
        return Refusal(f"{name} belongs to a platoon whose activation is over. It can still react.", "2.4")
    if not reacting and g.state.active and unit.platoon not in g.state.active:
        return Refusal(f"{name} belongs to another platoon. End this activation first.", "2.4")
    return Refusal(f"{name} has nowhere to go and nothing to fire at.", "2.5")


def why_no_order(g: Position, group: Group, reacting: bool, hex: Label | None, piece: str | None) -> Refusal | None:
    unit = group[0]
    if hex is None or hex == unit.hex:
        return None
    enemies = stack(g, ENEMY[unit.side], hex)
    if unit.disrupted:
        return Refusal("A disrupted unit may only recover, or withdraw toward its own edge.", "7.6")
    if reacting and not saw_action(g, unit) and (enemies or not led(g, group)):
        return Refusal("It has seen no enemy act, so only a limited reaction is open to it.", "3.3")
    return _why_no_attack(g, group, enemies, reacting) if enemies else _why_no_move(g, group, hex)


def _why_no_attack(g: Position, group: Group, enemies: Group, reacting: bool) -> Refusal:
    unit, hex = group[0], enemies[0].hex
    firers = [member for member in group if fights(g, member)]
    line = g.setting.ground.lines.between(unit.hex, hex)
    if not firers:
        return Refusal("Only squads and sections can fire, or start an assault.", "1.1")
    if unit.heroic:
        return Refusal(f"A heroic unit does not fire. It can assault from {assault.HEROIC_REACH} hexes.", "7.4")
    if not line.clear:
        return Refusal(f"{hex} is out of sight. {line.reason}", "1.3")
    if reacting and hex not in seen_acting(g, unit):
        return Refusal("Reaction fire is only at a unit that was seen to act.", "3.2")
    if line.range > (reach := max(counter(g, firer).range for firer in firers)):
        return Refusal(f"{hex} is {line.range} hexes away, and the longest shot is {reach}.", "6.3")
    value = max(fire.marker(g, firer, enemies).value for firer in firers)
    return Refusal(
        f"The marker would be {signed(value)}, and the weakest allowed is {signed(fire.WEAKEST_MARKER)}.", "6.3"
    )


def _why_no_move(g: Position, group: Group, hex: Label) -> Refusal:
    unit = group[0]
    points, hexes = manoeuvre.moves(g, unit).allowance
    if unit.regrouping:
        return Refusal("A regrouping unit may only fire, regroup or withdraw.", "7.6")
    if hex in crowded(g, group):
        return Refusal(f"A hex holds {STACK} of your counters at most.", "1.2")
    routes = manoeuvre.moves(g, unit).routes.get(hex)
    if not routes:
        least = counted(hexes, "hex")
        return Refusal(
            f"{hex} is too far: you have {points} movement points, or {least} at any cost.",
            manoeuvre.rule_of_move(g, unit.side),
        )
    if all(route.denied_from for route in routes):
        return Refusal("That needs the road bonus, which the enemy or mortar fire is too close to allow.", "4.2")
    return Refusal("The way there passes through the enemy or through mortar fire.", "4.2")

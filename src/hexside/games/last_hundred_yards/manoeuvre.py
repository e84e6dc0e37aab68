"""Chapter 4: manoeuvre, and what follows when units enter a hex."""

from collections.abc import Sequence
from typing import Literal

from hexside.games.last_hundred_yards.concealment import betray, gives_away, reveal, reveal_neighbours
from hexside.games.last_hundred_yards.forces import crowded, force, impacts, stack
from hexside.games.last_hundred_yards.mortars import falling_on, on_leaving
from hexside.games.last_hundred_yards.reports import report, signed
from hexside.games.last_hundred_yards.routes import Moves, Path, Route
from hexside.games.last_hundred_yards.setting import DECOY, ENEMY, PEOPLE
from hexside.games.last_hundred_yards.state import Group, Play, Position, Unit, rule
from hexside.games.last_hundred_yards.units import any_concealed, sorted_ids, spend, surviving
from hexside.kit import Label, Next, Preview, listed

ACTIVE, REACTING = (3, 2), (2, 1)

Manner = Literal["manoeuvre", "withdraw", "reinforce"]
_TOLD = {"withdraw": ("withdraw(s) to", "4.3"), "reinforce": ("join(s) the defence of", "3.3")}


def moves(g: Position, unit: Unit) -> Moves:
    return g.setting.ground.routes.moves(unit.hex, ACTIVE if unit.side == g.state.initiative else REACTING)


def rule_of_move(g: Position, side: str) -> str:
    return "4.1" if side == g.state.initiative else "4.2"


def destinations(g: Position, group: Group) -> Sequence[Label]:
    unit = group[0]
    return moves(g, unit).ends(force(g, ENEMY[unit.side]).stacks, impacts(g), crowded(g, group))


def route_to(g: Position, group: Group, end: Label) -> Route:
    """Of the legal ways, the one that keeps concealment, then is seen by the fewest enemies, then costs least."""
    side, visible = group[0].side, g.setting.ground.visible
    routes = moves(g, group[0]).routes[end]
    # Every route shows its end, so one that passes through nothing shows least.
    if len(routes) == 1 or not routes[0].through:
        return routes[0]
    enemies = force(g, ENEMY[side]).stacks
    in_the_way = {*enemies, *impacts(g)}
    careful = any_concealed(group) and not gives_away(g, side, [end])
    views = [visible[hex] for hex in enemies if end not in visible[hex]]
    chosen, least = routes[0], None
    for route in routes:
        if route.is_open(in_the_way, enemies):
            watchers = 0
            for view in views:
                watchers += not view.isdisjoint(route.through)
            exposure = careful and gives_away(g, side, route.through), watchers
            if not any(exposure):
                return route
            if least is None or exposure < least:
                chosen, least = route, exposure
    return chosen


def _unmasks(g: Position, side: str, hexes: Path) -> bool:
    """Whether a unit that goes through these hexes is revealed, on the way or by an enemy next to the last."""
    next_to = g.setting.ground.within(hexes[-1], 1)
    return gives_away(g, side, hexes) or not next_to.isdisjoint(force(g, ENEMY[side]).stacks)


def has_a_catch(g: Position, group: Group, end: Label) -> bool:
    """Whether the move meets mortar fire, or costs concealment."""
    side, shelled = group[0].side, impacts(g)
    if group[0].hex in shelled or end in shelled:
        return True
    # The end alone mostly settles it, with no need to choose a route.
    return any_concealed(group) and (_unmasks(g, side, (end,)) or gives_away(g, side, route_to(g, group, end).through))


def warnings(g: Position, group: Group, path: Path) -> tuple[str, ...]:
    side, ground = group[0].side, g.setting.ground
    notes = [f"Mortar fire attacks you at {signed(value.value)} as you leave." for _, value in falling_on(g, path[0])]
    if path[-1] in impacts(g):
        notes.append("Mortar fire is landing there.")
    enemies = force(g, ENEMY[side]).units
    if any_concealed(group):
        seen = _unmasks(g, side, path[1:])
        notes.append("You will be revealed." if seen else "You stay concealed.")
        notes += ["A decoy that is revealed is removed."] * (seen and any(unit.counter == DECOY for unit in group))
    watchers = {
        enemy.hex for enemy in enemies if not enemy.spent and not ground.visible[enemy.hex].isdisjoint(path[1:])
    }
    notes.append(f"Seen from {listed(sorted(watchers))}." if watchers else "No enemy that could react sees this.")
    return tuple(notes)


def preview(g: Position, group: Group, end: Label) -> Preview:
    route = route_to(g, group, end)
    title = f"Manoeuvre to {end}: {g.setting.ground.terrain[end].name.lower()}"
    return Preview(
        title, route.path, route.cost, notes=warnings(g, group, route.path), rule=rule_of_move(g, group[0].side)
    )


def set_off(g: Position, group: Group, path: Path, manner: Manner) -> Next:
    return [*on_leaving(g, group), move(sorted_ids(group), path, manner)]


@rule("3.3")
def take_the_lead(g: Play, unit: str) -> Next:
    """Only a leader moves without having seen the enemy, so a counter that does so alone is known for one."""
    betray(g, g.state.units[unit], lambda it: it.kind == "leader")
    return []


def moving_on(g: Play, units: tuple[str, ...]) -> Group:
    """Those whom the mortar has not stopped. The rest have used their action."""
    group = surviving(g, units)
    if not (stopped := [unit for unit in group if unit.disrupted]):
        return group
    report(g, stopped, f"stay(s) in {stopped[0].hex}.", rule="8.6")
    spend(g, stopped)
    return tuple(unit for unit in group if not unit.disrupted)


@rule("4.1")
def move(g: Play, units: tuple[str, ...], path: Path, manner: Manner) -> Next:
    if not (group := surviving(g, units) if manner == "withdraw" else moving_on(g, units)):
        return []
    side, trail, end = group[0].side, path[1:], path[-1]
    deed, number = _TOLD.get(manner) or ("manoeuvre(s) to", rule_of_move(g, side))
    unmasked = any_concealed(group) and gives_away(g, side, trail)
    report(g, group, f"{deed} {end}.", "move", rule=number, hexes=path)
    spend(g, group, trail, hex=end, moved=True)
    if unmasked:
        reveal(g, group, "5.1")
    arrive(g, side, end)
    return []


def arrive(g: Play, side: str, hex: Label) -> None:
    """What follows when units enter a hex: they are seen at close quarters, and take ground."""
    reveal_neighbours(g, side, hex)
    attacking = side == g.setting.attacker
    if g.setting.mission.goal != "take" or hex not in g.setting.objectives or (hex in g.state.taken) == attacking:
        return
    reveal(g, stack(g, side, hex))
    if stack(g, side, hex) and not stack(g, ENEMY[side], hex):
        g.set(taken=(*g.state.taken, hex) if attacking else tuple(other for other in g.state.taken if other != hex))
        place = g.board.hex(hex).name
        text = f"{PEOPLE[side]} take {f'the {place.lower()} in ' if place else ''}{hex}."
        g.tell(text, "objective", rule="10.4", side=side, hexes=[hex])

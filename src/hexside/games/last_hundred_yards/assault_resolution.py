"""Chapter 9: the fight, the retreat and the follow-up."""

from __future__ import annotations

from functools import partial

from hexside.games.last_hundred_yards.assault import close, forecast, go_in, modifier, preview
from hexside.games.last_hundred_yards.casualties import casualty, cohesion_check, eliminate, leader_check
from hexside.games.last_hundred_yards.forces import crowded, force, stack
from hexside.games.last_hundred_yards.manoeuvre import arrive
from hexside.games.last_hundred_yards.reports import names, report, signed
from hexside.games.last_hundred_yards.routes import FARTHEST_BACK, Path
from hexside.games.last_hundred_yards.setting import ENEMY, PEOPLE
from hexside.games.last_hundred_yards.state import Group, Play, Position, rule
from hexside.games.last_hundred_yards.units import best, fights, ids, is_leader, surviving
from hexside.games.last_hundred_yards.withdrawal import ways_out
from hexside.kit import Label, Next, Option, Preview

SHORTEST_RETREAT = 2


@rule("9.3")
def resolve_assault(g: Play, hex: Label) -> Next:
    begun = g.state.assaults[hex]
    side = begun.attacker
    attackers, defenders = stack(g, side, hex), stack(g, ENEMY[side], hex)
    if not attackers or (totals := forecast(g, attackers)) is None:
        return _unopposed(g, attackers, defenders, hex)
    net = modifier(*totals)
    final = g.die(10, f"Assault on {hex} at {signed(net)}") + net
    outcome = g.setting.charts.outcome(final)
    text = f"Assault on {hex}: {totals[0].value} against {totals[1].value} is {signed(net)}, for a total of "
    g.tell(f"{text}{signed(final).lstrip('+')}. {outcome.name}.", "fire", side=side, hexes=[hex], totals=totals)
    for unit in (*attackers, *defenders):
        if unit.heroic:
            g.change(unit, heroic=False)
    won = outcome.loser == "defender"
    losers = defenders if won else attackers
    leaders = [unit.id for unit in (*defenders, *attackers) if is_leader(g, unit)]
    return [
        *([casualty(best(g, losers).id), *map(leader_check, leaders)] if outcome.casualty else []),
        retreat(ids(losers), outcome.rout),
        *([] if outcome.casualty else map(cohesion_check, ids(losers))),
        end_assault(hex),
        *([follow_up(ids(attackers))] if won and outcome.rout else []),
        *([start_regrouping(ids(attackers))] if won else []),
    ]


def _unopposed(g: Play, attackers: Group, defenders: Group, hex: Label) -> Next:
    """A leader cannot hold a hex alone, nor take one."""
    if any(fights(g, unit) for unit in attackers):
        g.tell(f"{PEOPLE[attackers[0].side]} take {hex} without a fight.", rule="9.6", hexes=[hex])
        for leader in defenders:
            eliminate(g, leader)
    elif attackers and defenders:
        return [retreat(ids(attackers), False), end_assault(hex)]
    else:
        g.tell(f"Nobody is left to fight for {hex}.", rule="9.6", hexes=[hex])
    return [end_assault(hex)]


def retreats(g: Position, group: Group, rout: bool) -> dict[Label, Path]:
    """Toward the side's own edge if that is possible. A rout goes as far as it can."""
    depth, start = g.setting.ground.routes.depth[g.setting.home[group[0].side]], group[0].hex
    paths = {end: path for end, path in ways_out(g, group, homeward=False).items() if len(path) > SHORTEST_RETREAT}
    paths = {end: path for end, path in paths.items() if depth[end] < depth[start]} or paths
    longest = max(map(len, paths.values()), default=0)
    return {end: path for end, path in paths.items() if not rout or len(path) == longest}


@rule("9.4")
def retreat(g: Play, units: tuple[str, ...], rout: bool) -> Next:
    if not (group := surviving(g, units)):
        return []
    if not (paths := retreats(g, group, rout)):
        report(g, group, "cannot retreat.", rule="9.6")
        for unit in group:
            eliminate(g, unit)
        return []
    options = (
        Option(f"retreat {end}", path, f"Retreat to {end}", "retreat", hex=end, preview=partial(_falling_back, g, path))
        for end, path in paths.items()
    )
    far = max(map(len, paths.values())) - 1 if rout else f"{SHORTEST_RETREAT} to {FARTHEST_BACK}"
    path = g.ask(
        group[0].side, f"Choose a hex {far} away for {names(g, group)} to retreat to.", options, focus=ids(group)
    )
    report(g, group, f"retreat(s) to {path[-1]}.", "move", hexes=path)
    for unit in group:
        g.change(unit, hex=path[-1], came_from=None)
    arrive(g, group[0].side, path[-1])
    return []


def _falling_back(g: Position, path: Path) -> Preview:
    return Preview(f"Retreat to {path[-1]}: {g.setting.ground.terrain[path[-1]].name.lower()}", path, rule="9.4")


@rule("9.3")
def end_assault(g: Play, hex: Label) -> Next:
    close(g, hex)
    return []


@rule("9.5")
def follow_up(g: Play, units: tuple[str, ...]) -> Next:
    group = tuple(unit for unit in surviving(g, units) if not unit.disrupted)
    if not any(fights(g, unit) for unit in group):
        return []
    side, start = group[0].side, group[0].hex
    enemies, closed = force(g, ENEMY[side]).stacks, {*crowded(g, group), *g.state.assaults}

    def option(hex: Label) -> Option[Label]:
        if hex not in enemies:
            return Option(f"advance {hex}", hex, f"Advance to {hex}", "move", hex=hex)
        return Option(f"assault {hex}", hex, "", "attack", hex=hex, preview=partial(preview, g, group, (start, hex)))

    options = (option(hex) for hex in g.board.neighbours(start) if hex not in closed)
    question = "After the rout, advance one hex and assault any enemy there, or stay."
    hex = g.may(side, question, options, decline="stay", focus=ids(group))
    if hex is None:
        return []
    if hex in enemies:
        return [go_in(ids(group), (start, hex)), fight_on(hex)]
    report(g, group, f"advance(s) to {hex}.", "move", hexes=(start, hex))
    for unit in group:
        g.change(unit, hex=hex)
    arrive(g, side, hex)
    return []


@rule("9.5")
def fight_on(g: Play, hex: Label) -> Next:
    return [resolve_assault(hex)] if hex in g.state.assaults else []


@rule("7.5")
def start_regrouping(g: Play, units: tuple[str, ...]) -> Next:
    if group := [unit for unit in surviving(g, units) if not unit.disrupted and not unit.regrouping]:
        report(g, group, "must regroup.")
        for unit in group:
            g.change(unit, regrouping=True)
    return []

"""Chapter 9: going in, the fight, the retreat and the follow-up."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import combinations

from msgspec import structs

from hexside.games.last_hundred_yards.casualties import casualty, cohesion_check, eliminate, leader_check
from hexside.games.last_hundred_yards.concealment import reveal
from hexside.games.last_hundred_yards.fire import shelter
from hexside.games.last_hundred_yards.ground import Path
from hexside.games.last_hundred_yards.manoeuvre import (
    FARTHEST_WITHDRAWAL,
    arrive,
    moving_on,
    warnings,
    ways_out,
)
from hexside.games.last_hundred_yards.mortars import on_leaving
from hexside.games.last_hundred_yards.setting import DECOY, ENEMY, PEOPLE
from hexside.games.last_hundred_yards.state import Assault, Group, Play, Position, rule
from hexside.games.last_hundred_yards.units import (
    USUAL_COHESION,
    best,
    cohesion,
    counter,
    enemy_hexes,
    fights,
    full,
    ids,
    impacts,
    is_leader,
    led,
    names,
    report,
    signed,
    spend,
    stack,
    surviving,
)
from hexside.kit import Label, Next, Option, Preview, Term, Tone, Total, chances, odds, total

REACH, HEROIC_REACH = 2, 3
GREATEST_MODIFIER, GREATEST_MARGIN = 4, 3
SHORTEST_RETREAT = 2


def approaches(g: Position, group: Group, hex: Label) -> list[Path]:
    """The ways by which a group can reach an enemy's hex."""
    reach = HEROIC_REACH if group[0].heroic else REACH
    routes = g.setting.ground.routes(group[0].hex, 0, reach).get(hex, ())
    in_the_way = enemy_hexes(g, group[0].side).union(impacts(g))
    return [route.path for route in routes if in_the_way.isdisjoint(route.through)]


def targets(g: Position, group: Group) -> Iterator[Label]:
    """Leaders may join an assault, but cannot start one."""
    side, reach = group[0].side, HEROIC_REACH if group[0].heroic else REACH
    near = sorted(enemy_hexes(g, side) & g.setting.ground.within(group[0].hex, reach))
    if not near or any(unit.counter == DECOY for unit in group):
        return
    crowded = full(g, side, len(group))
    for hex in near:
        begun = g.state.assaults.get(hex)
        allowed = begun.attacker == side if begun else any(fights(g, unit) for unit in group)
        if allowed and hex not in crowded and approaches(g, group, hex):
            yield hex


def entered(g: Position, group: Group, path: Path) -> Group:
    """All the attackers, once this group has gone in."""
    arriving = (structs.replace(unit, hex=path[-1], came_from=path[-2]) for unit in group)
    return (*stack(g, group[0].side, path[-1]), *arriving)


def best_approach(g: Position, group: Group, hex: Label) -> Path:
    """The one that envelops, or avoids a climb or a wall."""

    def advantage(path: Path) -> float:
        attackers = entered(g, group, path)
        return _enveloped(g, attackers) * g.setting.charts.assault["enveloped"].value - sum(
            term.value for term in _ground_held(g, attackers)
        )

    return max(approaches(g, group, hex), key=advantage)


def _enveloped(g: Position, attackers: Group) -> bool:
    entries = {unit.came_from for unit in attackers if unit.came_from and fights(g, unit)}
    return any(g.setting.ground.ranges(a)[b] > 1 for a, b in combinations(entries, 2))


def _ground_held(g: Position, attackers: Group) -> list[Term]:
    ground, hex = g.setting.ground, attackers[0].hex
    entries = [unit.came_from for unit in attackers if unit.came_from]
    barriers = [barrier for entry in entries if (barrier := ground.barrier(entry, hex))]
    works = shelter(g, hex) + (barriers if len(barriers) == len(entries) else [])
    held = [max(works, key=lambda terrain: terrain.assault)]
    if any(ground.height[entry] < ground.height[hex] for entry in entries):
        held.append(g.setting.charts.terrain["hill"])
    return [Term(terrain.name, terrain.assault, terrain.source) for terrain in held]


def strengths(g: Position, attackers: Group, defenders: Group, ambush: bool) -> tuple[Total, Total]:
    """A defender who is still concealed, as in a preview, is taken for an ordinary section."""
    chart = g.setting.charts.assault
    known, hidden = [unit for unit in defenders if not unit.concealed], [unit for unit in defenders if unit.concealed]

    def men(units: Group) -> list[Term]:
        values = [Term(counter(g, u).name, counter(g, u).assault[u.disrupted]) for u in units if fights(g, u)]
        return [*values, chart["leader"].term(led(g, units))]

    ours = max(cohesion(g, unit) for unit in attackers if fights(g, unit))
    theirs = [cohesion(g, unit) for unit in known if fights(g, unit)] + [USUAL_COHESION for _ in hidden]
    margin = max(-GREATEST_MARGIN, min(GREATEST_MARGIN, ours - max(theirs)))
    attack = total(
        "Attackers",
        *men(attackers),
        chart["enveloped"].term(_enveloped(g, attackers)),
        chart["cohesion"].term(max(margin, 0)),
    )
    defence = total(
        "Defenders",
        *(Term("A concealed unit, taken for a section", 1) for _ in hidden),
        *men(tuple(known)),
        chart["cohesion"].term(max(-margin, 0)),
        *_ground_held(g, attackers),
        chart["ambush"].term(ambush),
        chart["regrouping"].term(any(unit.regrouping for unit in defenders)),
    )
    return attack, defence


def modifier(attack: Total, defence: Total) -> float:
    return max(-GREATEST_MODIFIER, min(GREATEST_MODIFIER, attack.value - defence.value))


def chance_to_win(g: Position, net: float) -> Fraction:
    return Fraction(sum(g.setting.charts.outcome(die + net).loser == "defender" for die in range(1, 11)), 10)


def forecast(g: Position, attackers: Group) -> tuple[Total, Total] | None:
    """The two totals, from what the attacker knows; None if one side has nobody who can fight."""
    hex = attackers[0].hex
    defenders = stack(g, ENEMY[attackers[0].side], hex)
    if not any(unit.concealed or fights(g, unit) for unit in defenders) or not any(fights(g, u) for u in attackers):
        return None
    begun = g.state.assaults.get(hex)
    return strengths(g, attackers, defenders, begun.ambush if begun else all(unit.concealed for unit in defenders))


def shown(g: Position, attackers: Group, viewer: str) -> Preview:
    hex = attackers[0].hex
    if (totals := forecast(g, attackers)) is None:
        return Preview(f"Assault on {hex}", notes=("There is nobody to fight.",), target=hex, rule="9.6")
    net, charts = modifier(*totals), g.setting.charts
    us = "defender" if viewer == ENEMY[attackers[0].side] else "attacker"
    tones: dict[str, Tone] = {o.name: "bad" if o.loser == us else "good" for o in reversed(charts.outcomes)}
    chance = chances(odds(lambda die: charts.outcome(die + net).name, sides=10), tones)
    return Preview(f"Assault on {hex} at {signed(net)}", totals=totals, odds=chance, target=hex, rule="9.2")


def preview(g: Position, group: Group, path: Path) -> Preview:
    fight = shown(g, entered(g, group, path), group[0].side)
    notes = list(fight.notes)
    if g.state.phase == "Activation":
        notes += ["The odds are as things stand. Fire is resolved first, and others may join in."]
        notes += warnings(g, group, path)[:-1]
    return structs.replace(fight, path=path, notes=tuple(notes))


def charge(g: Position, group: Group, hex: Label) -> Next:
    units = tuple(sorted(ids(group)))
    return [break_cover(units), *on_leaving(g, group), go_in(units, best_approach(g, group, hex))]


@rule("9.1")
def break_cover(g: Play, units: tuple[str, ...]) -> Next:
    reveal(g, surviving(g, units))
    return []


@rule("9.1")
def go_in(g: Play, units: tuple[str, ...], path: Path) -> Next:
    group, hex = moving_on(g, units, "assault"), path[-1]
    if not group:
        return []
    side = group[0].side
    defenders = stack(g, ENEMY[side], hex)
    report(g, group, f"assault(s) {hex} from {path[-2]}.", "move", hexes=path)
    for unit in group:
        spend(g, unit, path[1:], hex=hex, came_from=path[-2], moved=True)
    if hex not in g.state.assaults:
        g.put(Assault(hex, side, ambush=all(unit.concealed for unit in defenders)))
    reveal(g, defenders)
    arrive(g, side, hex)
    if not stack(g, ENEMY[side], hex):
        _close(g, hex)
    return []


@rule("9.3")
def fight(g: Play, hex: Label) -> Next:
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
    return [end_assault(hex)]


def retreats(g: Position, group: Group, rout: bool) -> dict[Label, Path]:
    """Toward the side's own edge if that is possible. A rout goes as far as it can."""
    depth, start = g.setting.depth[group[0].side], group[0].hex
    paths = {end: path for end, path in ways_out(g, group, homeward=False).items() if len(path) > SHORTEST_RETREAT}
    paths = {end: path for end, path in paths.items() if depth[end] < depth[start]} or paths
    longest = max(map(len, paths.values()), default=0)
    return {end: path for end, path in paths.items() if not rout or len(path) == longest}


@rule("9.4")
def retreat(g: Play, units: tuple[str, ...], rout: bool) -> Next:
    if not (group := surviving(g, units)):
        return []
    if not (paths := retreats(g, group, rout)):
        report(g, group, "cannot retreat.")
        for unit in group:
            eliminate(g, unit)
        return []
    options = (
        Option(f"retreat {end}", path, f"Retreat to {end}", "retreat", hex=end, preview=partial(_falling_back, g, path))
        for end, path in paths.items()
    )
    far = FARTHEST_WITHDRAWAL if rout else f"{SHORTEST_RETREAT} to {FARTHEST_WITHDRAWAL}"
    path = g.ask(group[0].side, f"{names(g, group)} must retreat {far} hexes. Where to?", options, focus=ids(group))
    report(g, group, f"retreat(s) to {path[-1]}.", "move", hexes=path)
    for unit in group:
        g.change(unit, hex=path[-1], came_from=None)
    arrive(g, group[0].side, path[-1])
    return []


def _falling_back(g: Position, path: Path) -> Preview:
    return Preview(f"Retreat to {path[-1]}: {g.setting.ground.terrain[path[-1]].name.lower()}", path, rule="9.4")


@rule("9.3")
def end_assault(g: Play, hex: Label) -> Next:
    _close(g, hex)
    return []


def _close(g: Play, hex: Label) -> None:
    begun = g.state.assaults[hex]
    g.remove(begun)
    for unit in stack(g, begun.attacker, hex):
        g.change(unit, came_from=None)
    for side in ENEMY:
        arrive(g, side, hex)


@rule("9.5")
def follow_up(g: Play, units: tuple[str, ...]) -> Next:
    group = tuple(unit for unit in surviving(g, units) if not unit.disrupted)
    if not any(fights(g, unit) for unit in group):
        return []
    side, start = group[0].side, group[0].hex
    enemies, closed = enemy_hexes(g, side), full(g, side, len(group)).union(g.state.assaults)

    def option(hex: Label) -> Option[Label]:
        if hex not in enemies:
            return Option(f"advance {hex}", hex, f"Advance to {hex}", "move", hex=hex)
        return Option(f"assault {hex}", hex, "", "attack", hex=hex, preview=partial(preview, g, group, (start, hex)))

    options = (option(hex) for hex in g.board.neighbours(start) if hex not in closed)
    question = "The defenders are routed. Advance one hex, and assault again if the enemy is there?"
    hex = g.may(side, question, options, decline="stay", focus=ids(group))
    if hex is None:
        return []
    if hex in enemies:
        return [go_in(ids(group), (start, hex)), fight_on(hex)]
    report(g, group, f"advance(s) to {hex}.", "move", hexes=[start, hex])
    for unit in group:
        g.change(unit, hex=hex)
    arrive(g, side, hex)
    return []


@rule("9.5")
def fight_on(g: Play, hex: Label) -> Next:
    return [fight(hex)] if hex in g.state.assaults else []


@rule("7.5")
def start_regrouping(g: Play, units: tuple[str, ...]) -> Next:
    if group := [unit for unit in surviving(g, units) if not unit.disrupted and not unit.regrouping]:
        report(g, group, "must regroup.")
        for unit in group:
            g.change(unit, regrouping=True)
    return []

"""Chapter 9: going in, and the odds of the fight."""

from __future__ import annotations

from fractions import Fraction
from itertools import combinations

from msgspec import structs

from hexside.games.last_hundred_yards.concealment import reveal
from hexside.games.last_hundred_yards.fire import shelter
from hexside.games.last_hundred_yards.forces import crowded, force, impacts, stack
from hexside.games.last_hundred_yards.manoeuvre import arrive, moving_on, warnings
from hexside.games.last_hundred_yards.mortars import on_leaving
from hexside.games.last_hundred_yards.reports import report, signed
from hexside.games.last_hundred_yards.routes import Path
from hexside.games.last_hundred_yards.setting import DECOY, ENEMY
from hexside.games.last_hundred_yards.state import Assault, Group, Play, Position, Unit, rule
from hexside.games.last_hundred_yards.units import (
    USUAL_COHESION,
    cohesion,
    counter,
    fights,
    led,
    sorted_ids,
    spend,
    surviving,
)
from hexside.kit import Label, Next, Preview, Term, Tone, Total, chances, odds, total

REACH, HEROIC_REACH = 2, 3
GREATEST_MODIFIER, GREATEST_MARGIN = 4, 3


def _reach(unit: Unit) -> int:
    return HEROIC_REACH if unit.heroic else REACH


def approaches(g: Position, group: Group, hex: Label) -> list[Path]:
    """The ways by which a group can reach an enemy's hex."""
    unit = group[0]
    routes = g.setting.ground.routes.moves(unit.hex, (0, _reach(unit))).routes.get(hex, ())
    in_the_way = {*force(g, ENEMY[unit.side]).stacks, *impacts(g)}
    return [route.path for route in routes if in_the_way.isdisjoint(route.through)]


def targets(g: Position, group: Group) -> list[Label]:
    """Leaders may join an assault, but cannot start one."""
    side = group[0].side
    near = g.setting.ground.within(group[0].hex, _reach(group[0])).intersection(force(g, ENEMY[side]).stacks)
    if not near or any(unit.counter == DECOY for unit in group):
        return []
    begun, can_start = g.state.assaults, any(fights(g, unit) for unit in group)
    return [
        hex
        for hex in sorted(near.difference(crowded(g, group)))
        if (begun[hex].attacker == side if hex in begun else can_start) and approaches(g, group, hex)
    ]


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
    return any(g.setting.ground.ranges[a][b] > 1 for a, b in combinations(entries, 2))


def _ground_held(g: Position, attackers: Group) -> list[Term]:
    ground, hex = g.setting.ground, attackers[0].hex
    entries = [unit.came_from for unit in attackers if unit.came_from]
    barriers = [barrier for entry in entries if (barrier := ground.barriers[hex].get(entry))]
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
    if g.state.phase == "activation":
        notes += ["The odds are as things stand. Fire is resolved first, and others may join in."]
        notes += warnings(g, group, path)[:-1]
    return structs.replace(fight, path=path, notes=tuple(notes))


def charge(g: Position, group: Group, hex: Label) -> Next:
    units = sorted_ids(group)
    return [break_cover(units), *on_leaving(g, group), go_in(units, best_approach(g, group, hex))]


@rule("9.1")
def break_cover(g: Play, units: tuple[str, ...]) -> Next:
    reveal(g, surviving(g, units))
    return []


@rule("9.1")
def go_in(g: Play, units: tuple[str, ...], path: Path) -> Next:
    group, hex = moving_on(g, units), path[-1]
    if not group:
        return []
    side = group[0].side
    defenders = stack(g, ENEMY[side], hex)
    report(g, group, f"assault(s) {hex} from {path[-2]}.", "move", hexes=path)
    spend(g, group, path[1:], hex=hex, came_from=path[-2], moved=True)
    if hex not in g.state.assaults:
        g.put(Assault(hex, side, ambush=all(unit.concealed for unit in defenders)))
    reveal(g, defenders)
    arrive(g, side, hex)
    if not stack(g, ENEMY[side], hex):
        close(g, hex)
    return []


def close(g: Play, hex: Label) -> None:
    begun = g.state.assaults[hex]
    g.remove(begun)
    for unit in stack(g, begun.attacker, hex):
        g.change(unit, came_from=None)
    for side in ENEMY:
        arrive(g, side, hex)

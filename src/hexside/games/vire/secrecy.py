"""What each seat does not know of the campaign, and how to deal it afresh."""

from collections.abc import Set
from itertools import product
from random import Random

from msgspec import structs

from hexside.games.vire.attack import order_attack
from hexside.games.vire.charts import Charts
from hexside.games.vire.deployment_points import MOST_IN_AN_AREA, reserve
from hexside.games.vire.engagement import GERMAN, Contingent, Defence, Engagement, Outcome
from hexside.games.vire.forces import LEAST_FIGURES, full_platoon
from hexside.games.vire.records import Area, Diary, Guns, Platoon, Report
from hexside.games.vire.resistance import BY_DEPLOYMENT, base_level
from hexside.games.vire.skirmish import referee
from hexside.games.vire.state import Situation, State
from hexside.games.vire.support import BOMBARDMENT, await_guns, call_support
from hexside.kit import Redeal, Step

_FACES = range(1, 7)
_MISLED = 0.01
"""Reinforcements and an umpire's corrections can make any report wrong, so none rules anything out."""


def secrets(g: Situation, seat: str) -> Set[str]:
    state = g.state
    hidden = {f"{id} {key}" for id, battle in state.battles.items() for key in referee.secrets(g, battle, seat)}
    if seat != GERMAN:
        hidden |= {f"garrison of {id}" for id, area in state.areas.items() if not area.taken_by}
    else:
        hidden |= {
            f"plan for {p.target}" for p in state.platoons.values() if p.target not in (None, *state.engagements)
        }
    return hidden | {f"{p.id} guns at {p.guns.waited}" for p in state.platoons.values() if p.guns}


def redeal(g: Situation, seat: str, chance: Random) -> Redeal[State]:
    state = g.state
    battles = {id: referee.redeal(g, battle, seat, chance) for id, battle in state.battles.items()}
    areas = state.areas if seat == GERMAN else _areas(g, seat, chance)
    dealt = structs.replace(
        state,
        areas=areas,
        platoons={id: _own(g, p, chance) if id == seat else _as_posted(p) for id, p in state.platoons.items()},
        diaries={id: diary if id == seat else Diary(id) for id, diary in state.diaries.items()},
        engagements={id: _engagement(g, each, areas, seat, chance) for id, each in state.engagements.items()},
        battles=battles,
        outcomes={id: _outcome(g, each, seat) for id, each in state.outcomes.items()},
    )

    def step(pending: Step) -> Step:
        """Another player is seen to be making plans, and no more."""
        planning = pending.rule in (call_support.name, await_guns.name)
        return order_attack(pending.args[0]) if planning and pending.args[0] != seat else pending

    return Redeal(dealt, step)


def _as_posted(platoon: Platoon) -> Platoon:
    posted = platoon.score, platoon.bonus, platoon.clock, platoon.secured, platoon.target, platoon.fought
    return Platoon(platoon.id, *posted, men=full_platoon(platoon.id))


def _own(g: Situation, platoon: Platoon, chance: Random) -> Platoon:
    if platoon.guns is None:
        return platoon
    minutes, waited = g.setting.charts.delays[BOMBARDMENT].minutes, platoon.guns.waited
    return structs.replace(platoon, guns=Guns(chance.choice([d for d in _FACES if minutes[d - 1] > waited]), waited))


def _likelihoods(charts: Charts, level: str, said: tuple[int, str] | None) -> list[float]:
    """For each face of the variation die, the chance of the report that was given."""
    if said is None:
        return [1.0] * 6
    points, row = said
    return [_MISLED + charts.reports[charts.points(level, die), row].get(points, 0) for die in _FACES]


_NORMAL = [base_level(first, again) for first, again in product(_FACES, _FACES)]
_PRIOR = {level: _NORMAL.count(level) for level in dict.fromkeys(_NORMAL)}


def _areas(g: Situation, seat: str, chance: Random) -> dict[str, Area]:
    """Each garrison is drawn by its odds, given the seat's own report and what the German's pool could hold."""
    dealt, charts = dict(g.state.areas), g.setting.charts
    pool = g.state.deployment_points - reserve(g)
    for id, area in g.state.areas.items():
        if area.taken_by:
            continue
        if not (area.level or area.deployed):
            # Works that a garrison has left behind are a secret too, and must not use up a draw.
            dealt[id] = structs.replace(area, garrison={}, works=())
            continue
        platoon, prior = g.state.platoons[seat], _PRIOR
        if g.setting.active:
            prior = {BY_DEPLOYMENT[n]: 2 ** (4 - n) for n in range(1, min(MOST_IN_AN_AREA, max(0, pool) + 1) + 1)}
            prior = {"armour": 1} if platoon.warned == id and "armour" in prior else prior
        report: Report | None = platoon.reports.get(id)
        said = (report.points, report.row) if report and report.assaults == area.assaults else None
        weights = [odds * each for level, odds in prior.items() for each in _likelihoods(charts, level, said)]
        level, die = chance.choices(list(product(prior, _FACES)), weights)[0]
        deployed = next(n for n, name in BY_DEPLOYMENT.items() if name == level) if area.deployed else 0
        pool -= max(0, deployed - 1)
        points = area.points and charts.points(level, die)
        hidden = {"level": area.level and level, "points": points, "deployed": deployed}
        dealt[id] = structs.replace(area, **hidden, offer=0, garrison={}, works=())
    return dealt


def _engagement(g: Situation, true: Engagement, areas: dict[str, Area], seat: str, chance: Random) -> Engagement:
    """A battle in progress keeps its own copy of the forces, and deals that afresh for itself."""
    if seat not in true.seats:
        parts = tuple(Contingent(id, full_platoon(id)) for id in true.seats)
        true = structs.replace(true, platoons=parts, patrol=False)
    if seat == GERMAN:
        return true
    area = areas.get(true.area)
    points, armour = (area.points or 0, area.level == "armour") if area else (true.defence.points, true.defence.armour)
    riflemen = max(LEAST_FIGURES, points // 2 // g.setting.charts.german_list["rifleman"].price)
    defence = Defence(points, armour, {"rifleman": riflemen} if true.defence.purchase else {})
    own = g.state.platoons.get(seat)
    if own and own.bombardment is not None and true.defence.purchase and seat in true.seats and not true.patrol:
        effect = g.setting.charts.shelling(chance.randint(1, 10) + own.bombardment)
        defence = structs.replace(defence, break_point=effect.break_point, green=effect.green)
    return structs.replace(true, defence=defence)


def _outcome(g: Situation, true: Outcome, seat: str) -> Outcome:
    if seat == GERMAN or not g.setting.campaign:
        return true
    if seat in g.state.engagements[true.id].seats:
        return structs.replace(true, german_losses=0, works=())
    return Outcome(true.id, "called off", 0)

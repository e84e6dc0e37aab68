"""The sequence of play: four days, each a night of planning and then rounds of battles."""

from hexside.games.vire import clock
from hexside.games.vire.areas import go_on, rank_platoons
from hexside.games.vire.attack import launch_attack, order_attack, until_decided
from hexside.games.vire.deployment_points import (
    FOR_EACH_PLAYER,
    answer_patrols,
    garrison_areas,
    man_the_front,
    warn_of_armour,
)
from hexside.games.vire.engagement import GERMAN
from hexside.games.vire.forces import full_platoon
from hexside.games.vire.intelligence import night_patrol
from hexside.games.vire.prices import club_prices
from hexside.games.vire.records import Area, Diary, Platoon
from hexside.games.vire.resistance import roll_resistance
from hexside.games.vire.roster import replacements, vacancies
from hexside.games.vire.setting import AREAS, ROWS, Setting
from hexside.games.vire.state import State, Turn, attackers, overnight, rule
from hexside.games.vire.victory import end_of_campaign, highway_awards
from hexside.kit import Next, together


def opening(setting: Setting) -> tuple[State, Next]:
    state = State(
        areas={id: Area(id) for id in AREAS if id[0] in setting.columns},
        platoons={seat: Platoon(seat, men=full_platoon(seat)) for seat in setting.americans},
        diaries={seat: Diary(seat) for seat in (*setting.americans, GERMAN)},
        deployment_points=FOR_EACH_PLAYER * len(setting.americans) * setting.active,
    )
    return state, [*([club_prices()] if setting.options.club_prices else []), campaign_day()]


@rule("A1", boundary=True)
def campaign_day(g: Turn) -> Next:
    advancing = [platoon for platoon in g.state.platoons.values() if platoon.next_row <= ROWS]
    if g.state.day >= clock.DAYS or not advancing:
        return [end_of_campaign()]
    g.set(day=g.state.day + 1, round=0)
    g.tell(f"{clock.date(g.state.day)} 1944", "turn")
    for platoon in g.state.platoons.values():
        g.change(platoon, fought=None, spare=(), tired=(), rested=0, warned=None)
    night = {platoon.id: [replacements(platoon.id)] for platoon in advancing if any(vacancies(platoon.men).values())}
    if g.setting.active:
        night[GERMAN] = [man_the_front()]
    return [together(night), first_light(), rank_platoons(), round_of_battles(), highway_awards(), campaign_day()]


@rule("A1")
def first_light(g: Turn) -> Next:
    for area in g.state.areas.values():
        if area.engaged:
            g.change(area, engaged=False, garrison={})
    return []


@rule("A1", boundary=True)
def round_of_battles(g: Turn) -> Next:
    """Each area has a lane of its own, so that its battle may wait while the others are fought."""
    targets = tuple(sorted({platoon.target for platoon in g.state.platoons.values() if platoon.target}))
    if not targets:
        return []
    g.set(round=g.state.round + 1)
    for platoon in g.state.platoons.values():
        g.change(platoon, fought=None)
    threatened = [garrison_areas(targets)] if g.setting.active and not overnight(g) else []
    battles = together({area: [plan_attack(area), launch_attack(area)] for area in targets})
    return [*threatened, *map(roll_resistance, targets), battles, go_on(), round_of_battles()]


@rule("A1")
def plan_attack(g: Turn, area: str) -> Next:
    seats = attackers(g, area)
    steps = [together({seat: [night_patrol(seat)] for seat in seats})] if overnight(g) else []
    if g.setting.active:
        steps += [*([answer_patrols(area)] if overnight(g) else []), warn_of_armour(area)]
    return [*steps, together({seat: [order_attack(seat), until_decided(seat)] for seat in seats})]

"""The rookie of the campaign, for any seat. The skirmish has its own."""

from collections.abc import Callable
from typing import Any

from hexside import kit
from hexside.games.vire import clock
from hexside.games.vire.deployment_points import spare
from hexside.games.vire.forces import PLATOON_MEN, standard_force
from hexside.games.vire.prices import german_list, standard_prices
from hexside.games.vire.records import Order, Platoon
from hexside.games.vire.setting import ROWS, Setting
from hexside.games.vire.state import Situation, State, dark, ready_at
from hexside.games.vire.support import price
from hexside.kit import Option, Step

Decision = kit.Decision[State, Setting]

AVERAGE_GARRISON = 640
UNAIDED = 430
"""The garrison against which a full platoon asks for no help."""
BATTLE = 6 * clock.HOUR
FIT = 24
"""The fewest men with whom it will fight twice in a day."""
WISHES = ("tank", "mmg", "mortar", "radio6", "flamethrower")


def knows(step: Step) -> bool:
    return step.rule in _BY_RULE


def choose(decision: Decision) -> Option[Any]:
    return _BY_RULE[decision.step.rule](decision)


def _prefer(d: Decision, *actions: str) -> Option[Any]:
    offered = {option.action: option for option in d.options}
    return next((offered[action] for action in actions if action in offered), d.options[-1])


def _nearest(d: Decision, number: int) -> Option[Any]:
    return min(d.options, key=lambda option: abs(option.value - number))


def _field(d: Decision) -> str:
    return d.options[0].action.partition(": ")[0]


def _first(d: Decision) -> Option[Any]:
    return d.options[0]


def _platoon(d: Decision) -> Platoon:
    return d.g.state.platoons[d.seat]


def _expected(platoon: Platoon, area: str | None) -> int:
    return platoon.reports[area].points if area in platoon.reports else AVERAGE_GARRISON


def _area(d: Decision) -> Option[Any]:
    """Alone, and away from where it knows the Germans to be strong."""

    def dread(option: Option[Any]) -> tuple[bool, float]:
        beaten_off = d.g.state.areas[option.value].assaults
        return option.action.startswith("join"), _expected(
            _platoon(d), option.value
        ) + 50 * beaten_off + d.chance.random()

    return min(d.options, key=dread)


def _patrol(d: Decision) -> Option[Any]:
    """An hour's patrol costs nothing but the twilight."""
    return d.options[-1] if d.given else _prefer(d, "patrol for 1 hour", "rely on battalion")


def _wanted(g: Situation, platoon: Platoon) -> str | None:
    """The next item of support: it spends what the garrison has over what the platoon can beat unaided."""
    slack = dark(g) - ready_at(g, platoon) - BATTLE
    have = [item.kind for item in platoon.support]
    if slack >= clock.HOUR and (kept := next((item.kind for item in platoon.spare if item.kind not in have), None)):
        return kept
    assets = g.setting.charts.assets
    budget = _expected(platoon, platoon.target) - UNAIDED + 12 * (PLATOON_MEN - len(platoon.men))
    budget -= sum(price(g, kind, assets[kind].crew[0]) for kind in have)
    armour = platoon.warned == platoon.target or _expected(platoon, platoon.target) > 1000
    for kind in ("bazooka",) * armour + WISHES:
        in_time = slack >= (clock.HOUR if assets[kind].delay == "company" else 3 * clock.HOUR)
        if kind not in have and in_time and price(g, kind, assets[kind].crew[0]) <= budget:
            return kind
    return None


def _orders(d: Decision) -> Option[Any]:
    if _wanted(d.g, _platoon(d)):
        return _prefer(d, "support")
    attacks = [option for option in d.options if isinstance(option.value, Order)]
    return attacks[-1] if attacks else _prefer(d, "stand down")


def _support(d: Decision) -> Option[Any]:
    kind = _wanted(d.g, _platoon(d))
    return _first(d) if d.given else _prefer(d, f"keep {kind}", f"call {kind}", "finish calling support")


def _press_on(d: Decision) -> Option[Any]:
    """It saves its men while the days that are left will do."""
    platoon, g = _platoon(d), d.g
    behind = ROWS - len(platoon.secured) > clock.DAYS - g.state.day
    daylight = dark(g) - platoon.clock
    fit = len(platoon.men) >= FIT and daylight >= BATTLE - 2 * clock.HOUR
    last_chance = g.state.day == clock.DAYS
    return _first(d) if last_chance or (fit and (behind or daylight >= BATTLE)) else d.options[-1]


def _promote(d: Decision) -> Option[Any]:
    return min(d.options, key=lambda option: 2 if option.value is None else option.value.acting)


def _replace(d: Decision) -> Option[Any]:
    return d.options[-1] if d.given else _first(d)


def _muster(d: Decision) -> Option[Any]:
    engagement = d.g.state.engagements[d.step.args[0]]
    key = f"garrison of {engagement.area} at {engagement.start}"
    if key not in d.memory:
        d.memory[key] = standard_force(german_list(d.g), engagement.defence, d.chance)
    return _nearest(d, d.memory[key].get(_field(d), 0))


def _allot(d: Decision) -> Option[Any]:
    """Points that are not attacked come back, so it stakes them freely, and in no pattern."""
    additions = [option for option in d.options if option.value]
    return d.chance.choice(additions) if additions and d.chance.random() < 0.5 + spare(d.g) / 4 else d.options[-1]


def _result(d: Decision) -> Option[Any]:
    """It has no figures to push, so it makes up a likely result, which the German may dispute."""
    engagement = d.g.state.engagements[d.step.args[0]]
    if not d.given:
        strength = sum(21 * len(part.men) + 150 * len(part.support) for part in engagement.platoons)
        wins = d.chance.random() < strength**3 / (strength**3 + engagement.defence.points**3)
        return _prefer(d, "germans broke" if wins else "called off")
    key = _field(d)
    if key == "passages":
        return _nearest(d, d.chance.randint(3, 7))
    fate = d.chance.choices(("fit", "killed", "routed", "hero"), (77, 11, 11, 1))[0]
    return _prefer(d, f"{key}: {fate}", f"{key}: fit", f"{key}: yes", f"{key}: 0")


def _confirm(d: Decision) -> Option[Any]:
    return _prefer(d, "confirm", f"{_field(d)}: yes", d.options[len(d.options) // 3].action)


_BY_RULE: dict[str, Callable[[Decision], Option[Any]]] = {
    "club_prices": lambda d: _nearest(d, standard_prices(d.g)[_field(d)][2]),
    "choose_area": _area,
    "ask_to_join": _first,
    "night_patrol": _patrol,
    "order_attack": _orders,
    "agree_mode": _first,
    "call_support": _support,
    "await_guns": _first,
    "muster": _muster,
    "enter_result": _result,
    "confirm_result": _confirm,
    "promote": _promote,
    "press_on": _press_on,
    "replacements": _replace,
    "allot_points": _allot,
    "reinforce": lambda d: d.options[-1],
}

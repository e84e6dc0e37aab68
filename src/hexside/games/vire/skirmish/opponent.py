"""The rookie. It prices every order that its cards allow, gives the best, and throws away what it cannot use."""

from typing import Any

from hexside import kit
from hexside.games.vire.engagement import GERMAN
from hexside.games.vire.setting import Setting
from hexside.games.vire.skirmish.appraisal import Appraisal
from hexside.games.vire.skirmish.battle import Battle, Group
from hexside.games.vire.skirmish.cards import held
from hexside.games.vire.skirmish.orders import Button, orders
from hexside.games.vire.skirmish.table import table
from hexside.games.vire.skirmish.victory import american_break
from hexside.games.vire.state import State
from hexside.kit import Option, options_in

Decision = kit.Decision[State, Setting]


def rookie(decision: Decision) -> Option[Any]:
    ground, battle = table(decision.g, decision.step.args[0])
    options, given = decision.options, decision.given
    if decision.step.rule != "give_order":
        return _deploy(decision)
    appraisal = Appraisal(ground, battle, decision.g.temper)
    if not given:
        return _pick(decision, appraisal)
    if isinstance(given[0], Button):
        spare = _spare(appraisal)
        return next((option for option in options if option.value == spare), options[0])
    if len(given) > 1:
        return options[0]  # The first man of a group is its leader, and the best to make a hero of.
    planned = decision.memory.pop(battle.id, None)
    intended = [option for option in options if (given[0].id, option.action) == planned]
    return intended[0] if intended else max(options, key=lambda option: appraisal.worth(given[0], option.value))


def _deploy(decision: Decision) -> Option[Any]:
    """The German leaves his places to the lot, which no enemy can read. The American starts as he is lined up."""
    if len(decision.given) == 1:
        return decision.chance.choice(decision.options)
    return decision.options[0 if decision.given else -1]


def _pick(decision: Decision, appraisal: Appraisal) -> Option[Any]:
    ground, battle = appraisal.ground, appraisal.battle
    buttons = {option.action: option for option in decision.options}
    if "call off" in buttons and _beaten(battle) and (decision.g.setting.campaign or appraisal.temper.spares_men):
        return buttons["call off"]
    plans = [
        (appraisal.worth(pick.value, order.value), pick, order.action)
        for pick in decision.options
        if isinstance(pick.value, Group)
        for order in options_in(orders(ground, battle, pick.value))
    ]
    if plans and (best := max(plans, key=lambda plan: plan[0]))[0] >= appraisal.temper.card:
        decision.memory[battle.id] = (best[1].value.id, best[2])
        return best[1]
    return buttons["discard" if "discard" in buttons and _spare(appraisal) else "end turn"]


def _beaten(battle: Battle) -> bool:
    """One more bad turn would break the platoon, and the Germans are not as badly hurt."""
    left = american_break(battle) - battle.american_losses
    return not battle.patrol and left <= 3 and 0 < battle.american_losses > 2 * battle.german_losses


def _spare(appraisal: Appraisal) -> str | None:
    """The card that it least wants: it keeps a few of each kind, and the best of them."""
    battle, seat = appraisal.battle, appraisal.seat
    pinned = any(group.pinned for group in battle.of(seat))
    fighting = any(not group.hidden for group in battle.on_table(GERMAN))
    if seat == GERMAN:
        keep = {"cover": 0, "rally": 1 + pinned if fighting else 0, "move": 1 if fighting else 2, "fire": 3}
    else:
        keep = {"cover": 0, "move": 1 if fighting else 4, "rally": 1 + pinned, "fire": 3 if fighting else 1}
    leaning = {"move": appraisal.temper.moves_kept, "fire": appraisal.temper.fires_kept}
    for kind, most in keep.items():
        if len(cards := held(appraisal.ground.charts, battle, seat, kind)) > round(most * leaning.get(kind, 1)):
            return cards[0]
    return None

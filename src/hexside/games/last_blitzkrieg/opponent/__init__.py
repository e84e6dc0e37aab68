"""The scripted player."""

from typing import Any

from hexside.games.last_blitzkrieg.delegation import Delegate, HandOver
from hexside.games.last_blitzkrieg.position import Position
from hexside.games.last_blitzkrieg.setting import Setting
from hexside.kit import Decision, Option


def choose(decision: Decision[Position, Setting]) -> Option[Any]:
    """It follows the staff's advice on chores, and otherwise holds its ground."""
    options = [option for option in decision.options if not isinstance(option.value, Delegate | HandOver)]
    if decision.step.rule in ("activities", "place_objectives", "second_activation", "warn_of_isolation", "assign"):
        return next(option for option in options if option.tone == "done")
    return options[0]

"""The rookie."""

from typing import Any

from hexside.games.last_hundred_yards.setting import Setting
from hexside.games.last_hundred_yards.state import State
from hexside.kit import Decision, Option


def choose(decision: Decision[State, Setting]) -> Option[Any]:
    return decision.chance.choice(decision.options)

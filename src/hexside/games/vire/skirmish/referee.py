"""All that the campaign asks of a battle."""

from hexside.games.vire.engagement import GERMAN
from hexside.games.vire.setting import Setting
from hexside.games.vire.skirmish.battle import Battle
from hexside.games.vire.skirmish.deployment import deploy, describe_works
from hexside.games.vire.skirmish.invariants import faults
from hexside.games.vire.skirmish.lone import alone
from hexside.games.vire.skirmish.opponent import rookie
from hexside.games.vire.skirmish.scene import roll_call, scene
from hexside.games.vire.skirmish.secrecy import redeal, secrets
from hexside.games.vire.skirmish.sequence import fight
from hexside.games.vire.skirmish.survey import inches, terrain_list
from hexside.games.vire.skirmish.victory import works
from hexside.kit import Label

__all__ = [
    "alone",
    "deploy",
    "faults",
    "fight",
    "inches",
    "positions",
    "redeal",
    "rookie",
    "scene",
    "secrets",
    "terrain_list",
    "works",
]


def positions(setting: Setting, battle: Battle) -> list[tuple[str, Label, str]]:
    """Each German group, its hex, and who is in it."""
    charts, rows = setting.grounds[battle.area].charts, []
    for group in battle.on_table(GERMAN):
        dug_in = f"; {describe_works(battle.works[group.hex])}" if group.hex in battle.works else ""
        rows.append((group.name, group.hex, roll_call(charts, group) + dug_in))
    return rows

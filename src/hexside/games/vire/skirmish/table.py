"""What every rule of a battle starts and ends with: finding the battle and its ground, and telling the players."""

from typing import Any

from hexside.games.vire.engagement import GERMAN
from hexside.games.vire.skirmish.battle import Battle, Group
from hexside.games.vire.skirmish.ground import Ground
from hexside.games.vire.state import Situation, Turn
from hexside.kit import Kind


def table(g: Situation, id: str) -> tuple[Ground, Battle]:
    battle = g.state.battles[id]
    return g.setting.grounds[battle.area], battle


def announce(g: Turn, battle: Battle, text: str, kind: Kind = "note", **details: Any) -> None:
    """In a campaign, the platoons that are fighting elsewhere are not told."""
    g.tell(text, kind, only=(*battle.americans, GERMAN) if g.setting.campaign else None, **details)


def report(g: Turn, battle: Battle, group: Group, text: str, kind: Kind = "note", **details: Any) -> None:
    """Tell what a group did. If it is hidden, only its own side learns that anything happened."""
    details = {"side": group.side, "hexes": [group.hex] if group.hex else [], "pieces": [group.id]} | details
    if group.hidden:
        g.tell(f"{group.name} {text}", kind, only=[GERMAN], **details)
    else:
        announce(g, battle, f"{group.name} {text}", kind, **details)

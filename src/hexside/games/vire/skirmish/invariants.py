"""What must be true of a battle at every pause."""

from collections import Counter
from collections.abc import Iterator

from hexside.games.vire.engagement import ALLIED, GERMAN
from hexside.games.vire.skirmish.battle import Battle
from hexside.games.vire.skirmish.cards import MOST_HAND
from hexside.games.vire.skirmish.movement import on_wheels
from hexside.games.vire.skirmish.sighting import lurking
from hexside.games.vire.state import Situation


def faults(g: Situation, battle: Battle) -> Iterator[str]:
    ground, groups = g.setting.grounds[battle.area], battle.groups.values()
    for hex, count in Counter(group.hex for group in groups if group.hex).items():
        if count > 1:
            yield f"{count} groups share {hex}"
    for group in groups:
        if not group.men or bool(group.hex) != (group.place == "table"):
            yield f"{group.name} has no men, or is neither on the table nor off it"
        if group.hex and on_wheels(group) and not ground.terrain[group.hex].tanks:
            yield f"{group.name} is in {ground.terrain[group.hex].name}"
        if group.seat == GERMAN and group.hex in ground.american_rows:
            yield f"{group.name} is across the blue line"
        if group.pinned and (group.hidden or group.afv):
            yield f"{group.name} is pinned, and cannot be"
    for group in lurking(ground, battle, [american.hex for american in battle.on_table(ALLIED)]):
        yield f"{group.name} is hidden within 4 inches of an American"
    for hex, works in battle.works.items():
        if not (hex in ground.buildings if works.kind == "fortified" else works.facing in ground.hedges[hex]):
            yield f"the works in {hex} have no wall or hedgerow"
    men = [man.id for group in groups for man in group.men if man.id] + [*battle.killed, *battle.routed]
    if len(set(men)) < len(men):
        yield "a man is in two places"
    if any(len(hand) > MOST_HAND for hand in battle.hands.values()):
        yield "a hand is too large"

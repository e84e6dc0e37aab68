"""For the veteran: it plans each turn of a battle. On the campaign's map it does as the rookie does."""

from collections.abc import Hashable, Mapping
from math import inf
from pathlib import Path
from typing import ClassVar

from msgspec import structs

from hexside.games.vire import clock
from hexside.games.vire.engagement import ALLIED, GERMAN, needed_to_exit
from hexside.games.vire.setting import Setting
from hexside.games.vire.skirmish.battle import Battle, side_of
from hexside.games.vire.skirmish.charts import SHORT
from hexside.games.vire.skirmish.fire import firepower
from hexside.games.vire.skirmish.ground import LAST_ROW
from hexside.games.vire.skirmish.orders import Button, Order
from hexside.games.vire.skirmish.temper import Temper
from hexside.games.vire.skirmish.victory import american_break, german_break
from hexside.games.vire.state import Situation, State
from hexside.kit import Decision, Tactics, favouring

THROUGH = needed_to_exit(0)
"""The men who must leave by the far edge."""
_PURPOSES = {
    "fire": "Of all that your cards allow, this shot can expect to pin and remove the most men.",
    "assault": "Man for man, you can expect to come off best.",
    "rally": "Pinned men are the ones that the next fire removes.",
    "hero": "So many are pinned that the group is worth a hero.",
    "cover": "The group is in the enemy's sight, and the card has no better use.",
    "exit": "Enough men can get off the far edge to win.",
}
_MOVING = {
    ALLIED: "That is the most ground gained for the fire that it risks.",
    GERMAN: "From there it stands between the Americans and the far edge, with what cover there is.",
}


class BocageTactics(Tactics[State, Setting, Temper]):
    rookie = Temper()
    file = Path(__file__).with_name("doctrine.toml")
    leanings: ClassVar[Mapping[str, Mapping[str, Mapping[str, float]]]] = {
        "attack": {
            "Push on for the far edge": {"advance": 2.5, "near": 0.4, "fire": 0.5},
            "Win the firefight": {"fire": 2.5, "field_of_fire": 2, "advance": 0.5},
            "Keep to cover, and rally": {"caution": 3, "exposure": 2.5, "rally": 2},
        },
        "defence": {
            "Open fire": {"fire": 2.5, "ambush": 0.3, "field_of_fire": 2},
            "Lie low, and let them come closer": {"ambush": 4, "exposure": 2, "works": 2},
            "Get across their path": {"blocking": 3, "works": 0.5, "caution": 0.5},
        },
    }

    def attacker(self, g: Situation) -> str:
        return ALLIED

    def usual(self, role: str) -> Temper:
        return structs.replace(super().usual(role), spares_men=False)

    def spell(self, g: Situation) -> Hashable:
        battle = _battle(g)
        return battle.round if battle else None

    def has_the_move(self, g: Situation, seat: str) -> bool:
        """A patrol is not out to take the area, and that is all that the signs speak of."""
        battle = _battle(g)
        return battle is not None and battle.round > 0 and not battle.patrol and bool(battle.on_table(ALLIED))

    def evaluate(self, g: Situation, scenario: str) -> float:
        """In a campaign too, a battle is judged by whether it takes its area."""
        if _battle(g):
            # The doctrine is fitted on one scenario, and every battle has that one's head start.
            return super().evaluate(g, next(iter(self.doctrine.head_starts), scenario))
        return inf if any(g.state.areas[area].taken_by for area in g.matter if area in g.state.areas) else -inf

    def explain(self, decision: Decision[State, Setting], choice: object) -> str:
        if isinstance(choice, Button) and choice.kind == "discard":
            return "No order is worth a card now, so make room for a better hand."
        if not isinstance(choice, Order):
            return ""
        return _MOVING[side_of(decision.seat)] if choice.kind == "move" else _PURPOSES.get(choice.kind, "")

    def signs(self, g: Situation) -> dict[str, float]:
        battle = _battle(g)
        assert battle is not None
        ground = g.setting.grounds[battle.area]
        rows = [
            ground.row[group.hex] / (LAST_ROW + 2) if group.hex else 1
            for group in battle.groups.values()
            if group.side == ALLIED and group.place in ("table", "exited")
            for _ in range(7 if group.afv else len(group.men))
        ]
        progress = sum(sorted(rows)[-THROUGH:]) / THROUGH
        signs = {
            "ground gained": progress,
            "the far edge in reach": progress**3 * (len(rows) >= THROUGH),
            "men to spare for it": min(len(rows) - THROUGH, 10) / 10,
            "daylight left": min(battle.nightfall - battle.time, 6 * clock.HOUR) / (6 * clock.HOUR),
            "American losses": -battle.american_losses / max(1, american_break(battle)),
            "German losses": battle.german_losses / max(1, german_break(battle)),
        }
        for side, name in ((ALLIED, "American"), (GERMAN, "German")):
            groups = battle.on_table(side)
            own = {
                f"{name} pins": -sum(group.pinned for group in groups) / 10,
                f"{name} firepower": sum(firepower(ground.charts, group, SHORT) for group in groups) / 50,
                f"{name} armour": sum(group.afv for group in groups) / 2,
            }
            signs |= favouring(side == ALLIED, own)
        return signs


def _battle(g: Situation) -> Battle | None:
    return next((each for each in g.state.battles.values() if each.id in g.matter or not g.setting.campaign), None)

"""Paul Koenig's D-Day: five beaches, at the scale of battalions."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from hexside.games.d_day import opponent
from hexside.games.d_day.charts import read_charts
from hexside.games.d_day.drafting import Landing
from hexside.games.d_day.opponent.tactics import BeachTactics
from hexside.games.d_day.roster import Printed, printed, reprinted, roster
from hexside.games.d_day.scene import scene
from hexside.games.d_day.sequence import game_turn
from hexside.games.d_day.setting import Beach, Setting, Situation, rule
from hexside.games.d_day.units import HITS_TO_DESTROY, Position
from hexside.games.d_day.victory import scorecard
from hexside.kit import Choice, Decision, Drafting, FileTitle, Next, Option, Scenario, Scene, Scorecard, Table


class DDay(FileTitle[Position, Setting]):
    data = Path(__file__).parent / "data"
    state_type = Position
    rulebook = rule
    tactics = BeachTactics()

    @cached_property
    def _printed(self) -> Printed:
        return printed(self.particulars(scenario, Beach) for scenario in self.scenarios())

    def roster(self) -> Table:
        return roster(self.ours._printed, read_charts(self.reference))

    def drafting(self) -> Drafting:
        return Landing(self.reference, lambda: self.tables[-1])

    def setting(self, scenario: Scenario, options: Mapping[str, Choice]) -> Setting:
        beach, charts = self.particulars(scenario, Beach), read_charts(self.reference)
        if "counters" in self.corrections:
            beach = reprinted(beach, self.ours._printed, self.tables[-1])
        return Setting(beach, self.board_of(scenario), charts, bool(options["heavy_weapons_range"]))

    def opening(self, setting: Setting) -> tuple[Position, Next]:
        return setting.opening(), [game_turn()]

    def scene(self, g: Situation, viewer: str) -> Scene:
        return scene(g)

    def rookie(self, decision: Decision[Position, Setting]) -> Option[Any]:
        return opponent.choose(decision)

    def turn(self, g: Situation) -> int:
        return g.state.turn

    def scorecard(self, g: Situation) -> Scorecard:
        return scorecard(g)

    def faults(self, g: Situation) -> Iterator[str]:
        for hex, stack in g.setting.stacks(g.state.units).items():
            if len(stack) > g.setting.charts["stacking"]:
                yield f"{hex} holds {len(stack)} units"
            if len({unit.side for unit in stack}) > 1 and hex != g.state.close_combat:
                yield f"both sides are in {hex}, outside a close combat"
            if g.setting.charts.terrain[g.board.hex(hex).terrain].cost is None:
                yield f"{stack[0].id} is in the {g.board.hex(hex).terrain}"
            if g.state.holders.get(hex, stack[0].side) != stack[0].side and hex != g.state.close_combat:
                yield f"{stack[0].id} stands on an objective that the enemy holds"
        for unit in g.state.units.values():
            if (unit.hex is not None) + (unit.arrival is not None) + unit.destroyed != 1:
                yield f"{unit.id} is not exactly one of on the map, due and destroyed"
            if not 0 <= unit.hits <= HITS_TO_DESTROY or unit.strength < 1 or unit.movement < 0:
                yield f"{unit.id} has hits, a strength or an allowance that no unit can have"
        if not 1 <= g.state.turn <= len(g.setting.turns):
            yield f"there is no turn {g.state.turn}"
        for id, operation in g.state.operations.items():
            if operation.spent > g.state.units[id].movement:
                yield f"{id} has spent more than its allowance"
        if min(g.state.support.values()) < 0:
            yield "more support was spent than there was"

"""The Last Hundred Yards: squads and sections, concealment, and reactions back and forth."""

from collections.abc import Iterable, Mapping, Set
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any

from hexside.games.last_hundred_yards import concealment, invariants, opponent
from hexside.games.last_hundred_yards.charts import Charts
from hexside.games.last_hundred_yards.drafting import Briefing
from hexside.games.last_hundred_yards.ground import Ground
from hexside.games.last_hundred_yards.scene import scene
from hexside.games.last_hundred_yards.sequence import game_turn
from hexside.games.last_hundred_yards.set_up import announce_mission, deploy, take_positions
from hexside.games.last_hundred_yards.setting import ENEMY, Mission, Setting
from hexside.games.last_hundred_yards.state import Mortar, Position, State, rule
from hexside.games.last_hundred_yards.tactics import PlatoonTactics
from hexside.games.last_hundred_yards.victory import scorecard
from hexside.kit import (
    Board,
    Choice,
    Decision,
    Drafting,
    FileTitle,
    Memo,
    Next,
    Option,
    Redeal,
    Scenario,
    Scene,
    Scorecard,
    Sightlines,
)


class LastHundredYards(FileTitle[State, Setting]):
    data = Path(__file__).parent / "data"
    state_type = State
    rulebook = rule
    tactics = PlatoonTactics()

    @cached_property
    def charts(self) -> Charts:
        return Charts(self.reference)

    @cached_property
    def _grounds(self) -> Memo[Board, Ground]:
        return Memo(lambda board: Ground(board, self.charts.terrain))

    def drafting(self) -> Drafting:
        return Briefing(self.reference)

    def setting(self, scenario: Scenario, options: Mapping[str, Choice]) -> Setting:
        return Setting(
            self.particulars(scenario, Mission),
            self._grounds[self.board_of(scenario)],
            self.charts,
            printed_sums=bool(options["printed_sums"]),
            dealt=not options.get("example_positions"),
        )

    def opening(self, setting: Setting) -> tuple[State, Next]:
        mortars = {side: Mortar(side) for side, army in setting.mission.forces.items() if army.mortar}
        state = State(initiative=setting.attacker, mortars=mortars, steps_lost=dict.fromkeys(ENEMY, 0))
        return state, [announce_mission(), deploy(), take_positions(), game_turn()]

    def scene(self, g: Position, viewer: str) -> Scene:
        return scene(g, viewer)

    def rookie(self, decision: Decision[State, Setting]) -> Option[Any]:
        return opponent.choose(decision)

    def turn(self, g: Position) -> int:
        return max(1, g.state.turn)

    def scorecard(self, g: Position) -> Scorecard:
        return scorecard(g)

    def faults(self, g: Position) -> Iterable[str]:
        return invariants.faults(g)

    def secrets(self, g: Position, seat: str) -> Set[str]:
        return concealment.secrets(g, seat)

    def redeal(self, g: Position, seat: str, chance: Random) -> Redeal[State]:
        return Redeal(concealment.redeal(g, seat, chance))

    def sightlines(self, setting: Setting) -> Sightlines:
        return setting.ground.lines

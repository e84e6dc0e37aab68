"""Paul Koenig's D-Day: five beaches, at the scale of battalions."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from hexside.games.d_day import opponent
from hexside.games.d_day.charts import Charts, read_charts
from hexside.games.d_day.drafting import BeachDrafting
from hexside.games.d_day.ground import Ground
from hexside.games.d_day.invariants import faults
from hexside.games.d_day.opponent.tactics import BeachTactics
from hexside.games.d_day.roster import Printed, printed, reprinted, restrengthened, roster
from hexside.games.d_day.scene import scene
from hexside.games.d_day.sequence import game_turn
from hexside.games.d_day.setting import Beach, Setting, Situation, rule
from hexside.games.d_day.state import Position
from hexside.games.d_day.victory import scorecard
from hexside.kit import (
    Board,
    Choice,
    Decision,
    Drafting,
    FileTitle,
    Memo,
    Next,
    Option,
    Scenario,
    Scene,
    Scorecard,
    Table,
)


class DDay(FileTitle[Position, Setting]):
    data = Path(__file__).parent / "data"
    state_type = Position
    rulebook = rule
    tactics = BeachTactics()

    @cached_property
    def _printed(self) -> Printed:
        return printed(self.particulars(scenario, Beach) for scenario in self.scenarios())

    @cached_property
    def _charts(self) -> Charts:
        return read_charts(self.reference)

    @cached_property
    def _grounds(self) -> Memo[Board, Ground]:
        return Memo(lambda board: Ground(board, self._charts))

    def roster(self) -> Table:
        return roster(self.ours._printed, self._charts)

    def drafting(self) -> Drafting:
        return BeachDrafting(self.reference, lambda: self.tables[-1])

    def setting(self, scenario: Scenario, options: Mapping[str, Choice]) -> Setting:
        beach = written = self.particulars(scenario, Beach)
        if "counters" in self.corrections:
            beach = reprinted(written, self.ours._printed, self.tables[-1])
        ground = self._grounds[self.board_of(scenario)]
        return Setting(beach, ground, bool(options["heavy_weapons_range"]), restrengthened(written, beach))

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
        return faults(g)

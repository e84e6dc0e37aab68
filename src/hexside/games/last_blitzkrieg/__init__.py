"""Last Blitzkrieg: the Battle of the Bulge in the Battalion Combat Series."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from msgspec import structs

from hexside.games.last_blitzkrieg import opponent, set_up
from hexside.games.last_blitzkrieg.charts import Charts
from hexside.games.last_blitzkrieg.counters import Armies
from hexside.games.last_blitzkrieg.delegation import delegated
from hexside.games.last_blitzkrieg.editing.drafting import ScenarioDrafting, piece_names
from hexside.games.last_blitzkrieg.geography import DATA, ardennes
from hexside.games.last_blitzkrieg.invariants import faults
from hexside.games.last_blitzkrieg.land import Land
from hexside.games.last_blitzkrieg.opponent.tactics import FormationTactics
from hexside.games.last_blitzkrieg.play_area import PlayArea, Sheet
from hexside.games.last_blitzkrieg.position import Position, Situation, rule
from hexside.games.last_blitzkrieg.roster import reprinted, roster
from hexside.games.last_blitzkrieg.scene import scene
from hexside.games.last_blitzkrieg.series.sequence import study_the_set_up
from hexside.games.last_blitzkrieg.setting import Offered, Particulars, Setting, build_setting, ground_of
from hexside.games.last_blitzkrieg.special.victory import scorecard
from hexside.kit import (
    Board,
    Choice,
    Decision,
    Drafting,
    FileTitle,
    Memo,
    Next,
    Option,
    PieceName,
    Scenario,
    Scene,
    Scorecard,
    Table,
)


class LastBlitzkrieg(FileTitle[Position, Setting]):
    data = DATA
    state_type = Position
    rulebook = rule
    tactics = FormationTactics()

    @cached_property
    def charts(self) -> Charts:
        return Charts(self.reference)

    @cached_property
    def armies(self) -> Armies:
        corrected = self.corrections.get("counters")
        return reprinted(self.counters if corrected else None, corrected)

    @cached_property
    def _grounds(self) -> Memo[tuple[tuple[Sheet, ...], Board], tuple[PlayArea, Land]]:
        """Shared by every scenario and set of options on the same part of a map."""
        return Memo(lambda part: ground_of(*part, self.charts))

    def scenarios(self) -> Sequence[Scenario]:
        return self._offered

    @cached_property
    def _offered(self) -> list[Scenario]:
        found = []
        for scenario in super().scenarios():
            idle = self.particulars(scenario, Offered).without_options
            options = {name: option for name, option in scenario.options.items() if name not in idle}
            found.append(structs.replace(scenario, options=options))
        return found

    def roster(self) -> Table:
        return roster()

    def drafting(self) -> Drafting:
        return ScenarioDrafting(self.reference, lambda: self.armies)

    def board(self, name: str) -> Board:
        return ardennes() if name == "ardennes" and self.ours is self else super().board(name)

    def borrowed(self, name: str) -> Iterable[str]:
        borrows = self.document(f"scenarios/{name}.toml").table.get("campaign_set_up")
        return ["scenarios/campaign.toml"] if borrows else []

    def setting(self, scenario: Scenario, options: Mapping[str, Choice]) -> Setting:
        campaign = next(one for one in self.scenarios() if one.id.endswith("/campaign"))
        own, borrowed = self.particulars(scenario, Particulars), self.particulars(campaign, Particulars)
        return build_setting(own, borrowed, self._grounds[own.area, self.board_of(scenario)], self.armies, options)

    def opening(self, setting: Setting) -> tuple[Position, Next]:
        return set_up.opening(setting), [study_the_set_up()]

    def scene(self, g: Situation, viewer: str) -> Scene:
        return scene(g, viewer)

    def rookie(self, decision: Decision[Position, Setting]) -> Option[Any]:
        return opponent.choose(decision)

    def faults(self, g: Situation) -> Iterable[str]:
        return faults(g)

    def delegated(self, g: Situation, seat: str) -> bool:
        return delegated(g, "allied" if seat == "allied" else "german")

    def turn(self, g: Situation) -> int:
        return (g.state.turn - g.setting.scenario.first_turn).days + 1

    def scorecard(self, g: Situation) -> Scorecard:
        return scorecard(g)

    def piece_names(self) -> Sequence[PieceName]:
        return piece_names(self.armies)

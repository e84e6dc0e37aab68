"""East of the Vire: a campaign for up to four American platoons, with the program as its umpire."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any

from hexside.games.vire import invariants, opponent, papers, scene, secrecy, sequence, victory
from hexside.games.vire.charts import Charts
from hexside.games.vire.drafting import BattleDrafting
from hexside.games.vire.engagement import ALLIED, GERMAN
from hexside.games.vire.setting import AREAS, OWN_TABLE, Particulars, Setting, read_options
from hexside.games.vire.skirmish import referee
from hexside.games.vire.skirmish.charts import SkirmishCharts
from hexside.games.vire.skirmish.ground import TABLE, Ground
from hexside.games.vire.skirmish.tactics import BocageTactics
from hexside.games.vire.state import Situation, State, rule
from hexside.games.vire.wording import company
from hexside.kit import (
    BadValue,
    Board,
    Choice,
    Decision,
    Drafting,
    FileTitle,
    Inset,
    Memo,
    Next,
    Option,
    Paper,
    Redeal,
    Scenario,
    Scene,
    Scorecard,
    Seat,
)


class EastOfTheVire(FileTitle[State, Setting]):
    data = Path(__file__).parent / "data"
    state_type = State
    rulebook = rule
    tactics = BocageTactics()

    def seats(self, scenario: Scenario, options: Mapping[str, Choice]) -> tuple[Seat, ...]:
        americans = (Seat(id, ALLIED, company(id)) for id in self.setting(scenario, options).americans)
        return (*americans, Seat(GERMAN, GERMAN, "Germans"))

    def setting(self, scenario: Scenario, options: Mapping[str, Choice]) -> Setting:
        kind, board = self.particulars(scenario, Particulars).kind, self.board_of(scenario)
        if (kind == "campaign") == (board.grid == TABLE):
            raise BadValue("the campaign is played on the campaign map, and a battle on a table of 20 by 12", "map")

        def table(area: str) -> Board:
            return board if kind == "battle" else self.board(area.lower())

        return Setting(kind, read_options(kind, options), self._charts, table, self._grounds)

    @cached_property
    def _charts(self) -> Charts:
        return Charts(self.reference)

    @cached_property
    def _grounds(self) -> Memo[Board, Ground]:
        charts = SkirmishCharts(self.reference)
        return Memo(lambda board: Ground(board, charts))

    def borrowed(self, name: str) -> Iterable[str]:
        own_map = self.document(f"scenarios/{name}.toml").table.get("kind", "battle") == "battle"
        return () if own_map else [f"maps/{area.lower()}.toml" for area in AREAS]

    def drafting(self) -> Drafting:
        battle = self.ours.document("scenarios/battle.toml").table
        return BattleDrafting(self.reference, battle, self.ours.board("campaign"))

    def opening(self, setting: Setting) -> tuple[State, Next]:
        return sequence.opening(setting) if setting.campaign else (State(), referee.alone())

    def turn(self, g: Situation) -> int:
        return max(1, g.state.day)

    def scorecard(self, g: Situation) -> Scorecard:
        return victory.scorecard(g)

    def scene(self, g: Situation, viewer: str) -> Scene:
        if g.setting.campaign:
            return scene.scene(g, viewer)
        return referee.scene(g, next(iter(g.state.engagements), ""), viewer)

    def insets(self, setting: Setting) -> Sequence[str]:
        return (OWN_TABLE,) if setting.kind == "battle" else AREAS

    def inset(self, setting: Setting, name: str) -> Inset:
        if name not in self.insets(setting):
            raise ValueError(f"There is no area {name[:20]!r}. They run from A1 to D5.")
        return Inset(setting.table(name), setting.grounds[name].lines)

    def paper(self, g: Situation, viewer: str, id: str) -> Paper:
        return papers.paper(g, viewer, id)

    def automatic(self, g: Situation, seat: str) -> bool:
        engagements = g.state.engagements
        return g.setting.campaign and any(id in engagements and engagements[id].mode == "auto" for id in g.matter)

    def rookie(self, decision: Decision[State, Setting]) -> Option[Any]:
        return opponent.choose(decision) if opponent.knows(decision.step) else referee.rookie(decision)

    def faults(self, g: Situation) -> Iterator[str]:
        yield from invariants.faults(g)
        for battle in g.state.battles.values():
            yield from referee.faults(g, battle)

    def secrets(self, g: Situation, seat: str) -> Set[str]:
        return secrecy.secrets(g, seat)

    def redeal(self, g: Situation, seat: str, chance: Random) -> Redeal[State]:
        return secrecy.redeal(g, seat, chance)

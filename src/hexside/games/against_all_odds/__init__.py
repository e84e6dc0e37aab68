"""Against All Odds: squads and tanks at La Fière, in alternating impulses, with fire that interrupts a move."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any

from msgspec import structs

from hexside.games.against_all_odds import invariants, opponent, victory
from hexside.games.against_all_odds.battle import Battle
from hexside.games.against_all_odds.charts import Charts
from hexside.games.against_all_odds.drafting import Muster
from hexside.games.against_all_odds.ground import Ground
from hexside.games.against_all_odds.scene import scene
from hexside.games.against_all_odds.sequence import game_turn
from hexside.games.against_all_odds.setting import Setting
from hexside.games.against_all_odds.sight import RUBBLE, Views
from hexside.games.against_all_odds.state import Position, State, rule
from hexside.games.against_all_odds.tactics import SquadTactics
from hexside.games.against_all_odds.units import mustered
from hexside.kit import (
    Board,
    Choice,
    Decision,
    Drafting,
    FileTitle,
    Inset,
    Memo,
    Next,
    Option,
    Redeal,
    Scenario,
    Scene,
    Scorecard,
    Sightlines,
)


class AgainstAllOdds(FileTitle[State, Setting]):
    data = Path(__file__).parent / "data"
    state_type = State
    rulebook = rule
    tactics = SquadTactics()

    @cached_property
    def charts(self) -> Charts:
        return Charts(self.reference)

    @cached_property
    def _views(self) -> Memo[Board, Views]:
        return Memo(lambda board: Views(Ground(board, self.charts)))

    def drafting(self) -> Drafting:
        return Muster(self.reference)

    def setting(self, scenario: Scenario, options: Mapping[str, Choice]) -> Setting:
        return Setting(self.particulars(scenario, Battle), self._views[self.board_of(scenario)], options)

    def opening(self, setting: Setting) -> tuple[State, Next]:
        state = State(
            units={id: mustered(setting, id) for id, it in setting.profiles.items() if it.formation.turn == 1},
            due=tuple(id for id, it in setting.profiles.items() if it.formation.turn > 1),
            foxholes=setting.foxholes,
            rubble=setting.rubble,
            wrecks=setting.wrecks,
            missions={id: battery.missions for id, battery in setting.battle.batteries.items()},
        )
        return state, [game_turn()]

    def scene(self, g: Position, viewer: str) -> Scene:
        return scene(g, viewer)

    def rookie(self, decision: Decision[State, Setting]) -> Option[Any]:
        return opponent.choose(decision)

    def faults(self, g: Position) -> Iterable[str]:
        return invariants.faults(g)

    def redeal(self, g: Position, seat: str, chance: Random) -> Redeal[State]:
        """Forget the enemy's standing order, and what it means to do about the move that is under way."""
        state, march = g.state, g.state.march
        if march and march.side == seat:
            march = structs.replace(march, ignored=False)
        elif march:
            march = structs.replace(march, ahead=(), staged=True)
        holds = {side: hold for side, hold in state.holds.items() if side == seat}
        known = march == state.march and holds == state.holds
        return Redeal(state if known else structs.replace(state, march=march, holds=holds))

    def sightlines(self, setting: Setting) -> Sightlines:
        return setting.views.sightlines

    def surveyed(self, g: Position) -> str:
        return " ".join((RUBBLE, *g.state.rubble)) if g.state.rubble else ""

    def inset(self, setting: Setting, name: str) -> Inset:
        """`rubble N7 N9` is the map with those buildings down."""
        word, *hexes = name.split(" ")
        if word != RUBBLE or not setting.ground.buildings.issuperset(hexes):
            return super().inset(setting, name)
        return Inset(setting.ground.board, setting.views.altered(tuple(hexes)))

    def turn(self, g: Position) -> int:
        return g.state.turn

    def scorecard(self, g: Position) -> Scorecard:
        return victory.scorecard(g)

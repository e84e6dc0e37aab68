"""Last Blitzkrieg: the Battle of the Bulge in the Battalion Combat Series."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from hexside.games.last_blitzkrieg import position
from hexside.games.last_blitzkrieg.counters import armies
from hexside.games.last_blitzkrieg.geography import DATA, ardennes
from hexside.games.last_blitzkrieg.pieces import BRIDGE_MARKERS
from hexside.games.last_blitzkrieg.position import Position, Situation
from hexside.games.last_blitzkrieg.scene import scene
from hexside.games.last_blitzkrieg.sequence import rule, study_the_set_up
from hexside.games.last_blitzkrieg.setting import Particulars, Setting, build_setting
from hexside.kit import Board, Choice, Decision, FileTitle, Next, Option, PieceName, Scenario, Scene


class LastBlitzkrieg(FileTitle[Position, Setting]):
    data = DATA
    state_type = Position
    rulebook = rule

    def board(self, name: str) -> Board:
        return ardennes() if name == "ardennes" else super().board(name)

    def setting(self, scenario: Scenario, options: Mapping[str, Choice]) -> Setting:
        campaign = next(one for one in self.scenarios() if one.id.endswith("/campaign"))
        own, borrowed = self.particulars(scenario, Particulars), self.particulars(campaign, Particulars)
        return build_setting(own, borrowed, self.reference)

    def opening(self, setting: Setting) -> tuple[Position, Next]:
        return position.opening(setting), [study_the_set_up()]

    def scene(self, g: Situation, viewer: str) -> Scene:
        return scene(g)

    def rookie(self, decision: Decision[Position, Setting]) -> Option[Any]:
        return decision.options[0]

    def faults(self, g: Situation) -> Iterable[str]:
        return position.faults(g)

    def piece_names(self) -> Sequence[PieceName]:
        markers = [(name, name.replace("Bridge Blown", "Blown Bridge")) for name in BRIDGE_MARKERS.values()]
        return [*armies().names(), *(PieceName(name, (f"{name}s", other, f"{other}s")) for name, other in markers)]

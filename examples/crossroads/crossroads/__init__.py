"""Crossroads: a whole game for Hexside, as small as one can be."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from crossroads.rules import game_turn, holder, rule
from crossroads.state import SIDES, Meeting, Position, Setting, Squad, State, Terrain
from hexside.kit import (
    Choice,
    Decision,
    Face,
    FileTitle,
    Next,
    Objective,
    Option,
    Piece,
    Router,
    Scenario,
    Scene,
    costs_on,
)


class Crossroads(FileTitle[State, Setting]):
    data = Path(__file__).parent / "data"
    state_type = State
    rulebook = rule

    def setting(self, scenario: Scenario, options: Mapping[str, Choice]) -> Setting:
        board, terrain = self.board_of(scenario), self.reference.table("terrain").read(Terrain)
        router = Router(costs_on(board, lambda _, to: terrain[board.hex(to).terrain].cost))
        return Setting(self.particulars(scenario, Meeting), terrain, router)

    def opening(self, setting: Setting) -> tuple[State, Next]:
        placed = ((side, n, hex) for side, hexes in setting.meeting.squads.items() for n, hex in enumerate(hexes, 1))
        squads = [Squad(f"{SIDES[side]} {n}", side, hex) for side, n, hex in placed]
        return State({squad.id: squad for squad in squads}), [game_turn()]

    def scene(self, g: Position, viewer: str) -> Scene:
        goal = g.board.hex(g.setting.meeting.objective)
        return Scene(
            heading=f"Turn {g.state.turn} of {g.setting.meeting.turns}",
            pieces=tuple(map(counter, g.state.squads.values())),
            objectives=(Objective(goal.label, goal.name, holder(g)),),
        )

    def rookie(self, decision: Decision[State, Setting]) -> Option[Any]:
        """Take the village; else fire; else go toward it, or stay there."""
        g, goal = decision.g, decision.g.setting.meeting.objective
        here = g.state.squads[decision.step.args[0]].hex

        def reluctance(option: Option[Any]) -> float:
            if option.tone == "attack":
                return 0 if here == goal else 0.5
            return g.board.distance(option.hex or here, goal) + 0.1

        return min(decision.options, key=reluctance)

    def faults(self, g: Position) -> Iterator[str]:
        if len({squad.hex for squad in g.state.squads.values()}) < len(g.state.squads):
            yield "two squads share a hex"


def counter(squad: Squad) -> Piece:
    face = Face("infantry", size="o", label=squad.id.split()[1], values=str(squad.steps), hits=2 - squad.steps)
    return Piece(squad.id, squad.side, "unit", squad.hex, face, squad.id, squad.steps)

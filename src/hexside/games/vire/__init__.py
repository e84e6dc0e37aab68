"""East of the Vire: a campaign for up to four American platoons, with the program as its umpire."""

from collections.abc import Iterator, Mapping, Set
from pathlib import Path
from random import Random
from typing import Any

from msgspec import structs

from hexside.games.vire.engagement import ALLIED, GERMAN
from hexside.games.vire.forces import COMPANIES
from hexside.games.vire.setting import Setting
from hexside.games.vire.skirmish import referee
from hexside.games.vire.state import Situation, State, rule
from hexside.kit import Choice, Decision, FileTitle, Next, Option, Redeal, Scenario, Scene, Seat


class EastOfTheVire(FileTitle[State, Setting]):
    data = Path(__file__).parent / "data"
    state_type = State
    rulebook = rule

    def seats(self, scenario: Scenario, options: Mapping[str, Choice]) -> tuple[Seat, ...]:
        americans = self.setting(scenario, options).americans
        return (*(Seat(id, ALLIED, f"{COMPANIES[id]} Company") for id in americans), Seat(GERMAN, GERMAN, "Germans"))

    def setting(self, scenario: Scenario, options: Mapping[str, Choice]) -> Setting:
        return Setting(options, self.reference, self.board)

    def opening(self, setting: Setting) -> tuple[State, Next]:
        return State(), referee.alone(setting)

    def scene(self, g: Situation, viewer: str) -> Scene:
        return referee.scene(g, next(iter(g.state.engagements), ""), viewer)

    def rookie(self, decision: Decision[State, Setting]) -> Option[Any]:
        return referee.rookie(decision)

    def faults(self, g: Situation) -> Iterator[str]:
        for battle in g.state.battles.values():
            yield from referee.faults(g, battle)

    def secrets(self, g: Situation, seat: str) -> Set[str]:
        return {key for battle in g.state.battles.values() for key in referee.secrets(g, battle, seat)}

    def redeal(self, g: Situation, seat: str, chance: Random) -> Redeal[State]:
        battles = {id: referee.redeal(g, battle, seat, chance) for id, battle in g.state.battles.items()}
        return Redeal(structs.replace(g.state, battles=battles))

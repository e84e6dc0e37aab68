"""East of the Vire: a campaign for up to four American platoons, with the program as its umpire."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from pathlib import Path
from random import Random
from typing import Any

from hexside.games.vire import invariants, opponent, papers, scene, secrecy, sequence, victory
from hexside.games.vire.drafting import Survey
from hexside.games.vire.engagement import ALLIED, GERMAN
from hexside.games.vire.records import company
from hexside.games.vire.setting import AREAS, OWN_TABLE, Setting
from hexside.games.vire.skirmish import referee
from hexside.games.vire.skirmish.tactics import BocageTactics
from hexside.games.vire.state import Situation, State, rule
from hexside.kit import (
    Choice,
    Decision,
    Drafting,
    FileTitle,
    Inset,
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
        if "german" in options or "area" in options:
            return Setting(options, self.reference, self.board)
        return Setting({**options, "area": OWN_TABLE}, self.reference, lambda _: self.board_of(scenario))

    def borrowed(self, name: str) -> Iterable[str]:
        options = self.common(name).options
        return [f"maps/{area.lower()}.toml" for area in AREAS if "german" in options or "area" in options]

    def drafting(self) -> Drafting:
        return Survey(self.reference, self.ours.document("scenarios/battle.toml").table, self.ours.board("campaign"))

    def opening(self, setting: Setting) -> tuple[State, Next]:
        return sequence.opening(setting) if setting.campaign else (State(), referee.alone(setting))

    def turn(self, g: Situation) -> int:
        return max(1, g.state.day)

    def scorecard(self, g: Situation) -> Scorecard:
        return victory.scorecard(g)

    def scene(self, g: Situation, viewer: str) -> Scene:
        if g.setting.campaign:
            return scene.scene(g, viewer)
        return referee.scene(g, next(iter(g.state.engagements), ""), viewer)

    def insets(self, setting: Setting) -> Sequence[str]:
        return (OWN_TABLE,) if setting.options.get("area") == OWN_TABLE else AREAS

    def inset(self, setting: Setting, name: str) -> Inset:
        if name not in self.insets(setting):
            raise ValueError(f"There is no area {name[:20]!r}. They run from A1 to D5.")
        return Inset(setting.table(name), referee.sightlines(setting, name))

    def paper(self, g: Situation, viewer: str, id: str) -> Paper:
        return papers.paper(g, viewer, id)

    def automatic(self, g: Situation, seat: str) -> bool:
        automatic = [each.id for each in g.state.engagements.values() if each.mode == "auto"]
        return bool(automatic) and (not g.setting.campaign or not set(automatic).isdisjoint(g.matter))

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

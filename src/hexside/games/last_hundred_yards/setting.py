"""All that stays the same through a game: the mission, its ground and the charts."""

from typing import Literal

from msgspec import Struct, field, structs

from hexside.games.last_hundred_yards.charts import Charts, Counter
from hexside.games.last_hundred_yards.ground import Ground
from hexside.kit import Label

ALLIED, GERMAN = "allied", "german"
ENEMY = {ALLIED: GERMAN, GERMAN: ALLIED}
PEOPLE = {ALLIED: "The Americans", GERMAN: "The Germans"}
ADJECTIVE = {ALLIED: "American", GERMAN: "German"}
DECOY = "decoy"


class Platoon(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    name: str
    side: str
    colour: str
    at: dict[str, Label] = field(default_factory=dict)
    """Where the mission puts each counter."""
    dealt: tuple[str, ...] = ()
    """Those of them that change places in secret."""
    deploys: tuple[str, ...] = ()
    """Counters that their owner sets up in secret."""
    sections: tuple[str, ...] = ()
    """The cup from which a squad that loses a step is replaced."""

    @property
    def counters(self) -> tuple[str, ...]:
        return (*self.at, *self.deploys)


class Force(Struct, frozen=True, forbid_unknown_fields=True):
    home: Literal["north", "east", "south", "west"]
    initiative: int = 0
    mortar: str | None = None


class Mission(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    attacker: str
    goal: Literal["clear", "take"]
    """Leave no defender in the objective hexes, or be the last to have stood in each."""
    objective: str
    hexes: str
    limit: int
    """The highest score that wins."""
    zone: str = ""
    """Where the defender may set up."""
    posts: str = ""
    """Good places in the zone, for a player who leaves the set-up to the program."""
    forces: dict[str, Force]
    platoons: dict[str, Platoon]


class Setting:
    def __init__(self, mission: Mission, ground: Ground, charts: Charts, *, printed_sums: bool, dealt: bool) -> None:
        self.mission, self.ground, self.charts = mission, ground, charts
        self.printed_sums, self.dealt = printed_sums, dealt
        self.attacker, self.defender = mission.attacker, ENEMY[mission.attacker]
        self.platoons = mission.platoons
        self.objectives, self.zone, self.posts = map(self._labels, (mission.hexes, mission.zone, mission.posts))
        self.counters = charts.counters | {relief(id): self._relief(platoon) for id, platoon in self.platoons.items()}
        self.depth = {side: self._depths(force) for side, force in mission.forces.items()}
        """For each side, how far each hex is from its own edge of the map."""

    def platoons_of(self, side: str) -> tuple[str, ...]:
        return tuple(id for id, platoon in self.platoons.items() if platoon.side == side)

    def steps_of(self, side: str) -> int:
        return sum(self.counters[id].steps for p in self.platoons.values() if p.side == side for id in p.counters)

    def _labels(self, text: str) -> tuple[Label, ...]:
        return tuple(self.ground.board.hex(label).label for label in text.split())

    def _relief(self, platoon: Platoon) -> Counter:
        return structs.replace(self.charts.counters["relief"], name=f"{platoon.name}’s new leader")

    def _depths(self, force: Force) -> dict[Label, int]:
        across, down = {"north": (0, 1), "east": (-2, 0), "south": (0, -1), "west": (2, 0)}[force.home]
        hexes = map(self.ground.board.hex, self.ground.board.hexes)
        return {hex.label: across * hex.x + down * hex.y for hex in hexes}


def relief(platoon: str) -> str:
    """The counter of a platoon's replacement leader."""
    return f"leader-{platoon}"

"""All that stays the same through a game: the mission, its ground and the charts."""

from typing import Literal

from msgspec import Struct, field, structs

from hexside.games.last_hundred_yards.charts import Charts, Counter
from hexside.games.last_hundred_yards.ground import Ground
from hexside.games.last_hundred_yards.routes import Edge
from hexside.kit import BadValue, Label

Side = Literal["allied", "german"]

ALLIED, GERMAN = "allied", "german"
ENEMY = {ALLIED: GERMAN, GERMAN: ALLIED}
PEOPLE = {ALLIED: "The Americans", GERMAN: "The Germans"}
ADJECTIVE = {ALLIED: "American", GERMAN: "German"}
DECOY = "decoy"


class Platoon(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    name: str
    side: Side
    colour: str
    at: dict[str, Label] = field(default_factory=dict)
    """Where the mission puts each counter."""
    dealt: tuple[str, ...] = ()
    """Counters that are shuffled among their hexes in secret, so that the enemy cannot know which is where."""
    deploys: tuple[str, ...] = ()
    """Counters that their owner sets up in secret."""
    sections: tuple[str, ...] = ()
    """The cup from which a squad that loses a step is replaced."""

    @property
    def counters(self) -> tuple[str, ...]:
        return (*self.at, *self.deploys)


class Army(Struct, frozen=True, forbid_unknown_fields=True):
    home: Edge
    """The edge of the map toward which it withdraws."""
    initiative: int = 0
    """Added to its roll for the initiative, if it held that the turn before."""
    mortar: str | None = None
    """A row of the table of mortars, such as `8cm`, if it has one."""


class Mission(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    attacker: Side
    """The side that plays against the clock."""
    goal: Literal["clear", "take"]
    """Leave no defender in the objective hexes, or be the last to have stood in each."""
    objective_name: str
    """The objective as a sentence names it, such as `the hill`."""
    objectives: str
    """The hexes to be cleared or taken."""
    limit: int
    """The highest score that wins."""
    zone: str = ""
    """Where the defender may set up."""
    posts: str = ""
    """Good hexes in the set-up zone, for a player who leaves the set-up to the program."""
    forces: dict[str, Army]
    """What each side has besides its counters."""
    platoons: dict[str, Platoon]


class Setting:
    def __init__(self, mission: Mission, ground: Ground, charts: Charts, *, printed_sums: bool, dealt: bool) -> None:
        self.mission, self.ground, self.charts = mission, ground, charts
        self.printed_sums, self.dealt = printed_sums, dealt
        self.attacker: str = mission.attacker
        self.defender = ENEMY[mission.attacker]
        self.platoons = mission.platoons
        self.objectives, self.zone, self.posts = map(self._labels, (mission.objectives, mission.zone, mission.posts))
        self.counters = charts.counters | {relief(id): self._relief(platoon) for id, platoon in self.platoons.items()}
        self.home = {side: army.home for side, army in mission.forces.items()}
        self.platoons_of = {side: [id for id, it in self.platoons.items() if it.side == side] for side in ENEMY}
        self._check()
        self.steps_of = {side: self._steps(side) for side in ENEMY}

    def _check(self) -> None:
        for side in ENEMY:
            army = self.mission.forces.get(side)
            if army is None or army.mortar not in (None, *self.charts.tubes):
                cause = f"each side needs a home edge, and any mortar must be one of {', '.join(self.charts.tubes)}"
                raise BadValue(cause, "forces", side)
        for id, platoon in self.platoons.items():
            self._labels(" ".join(platoon.at.values()))
            if flaw := self._flaw(platoon):
                raise BadValue(f"{platoon.name} {flaw}", "platoons", id)
        secret = [platoon for platoon in self.platoons.values() if platoon.deploys]
        if len(secret) != bool(self.zone) or any(platoon.at or platoon.side != self.defender for platoon in secret):
            raise BadValue("a set-up zone goes with one defending platoon, all of which is set up in secret", "zone")
        if secret and (len(set(self.posts)) < len(secret[0].deploys) or not set(self.posts) <= set(self.zone)):
            raise BadValue("the zone needs a good place in it for each counter that is set up in secret", "posts")

    def _flaw(self, platoon: Platoon) -> str | None:
        if unknown := [id for id in (*platoon.counters, *platoon.sections) if id not in self.counters]:
            return f"has {unknown[0]!r}, which is not in the table of counters"
        kinds = [self.counters[id].kind for id in platoon.counters]
        if kinds.count("leader") != 1:
            return f"needs one leader, and has {kinds.count('leader')}"
        if len(platoon.sections) < kinds.count("squad"):
            return "needs a section in its cup for each squad"
        return None if platoon.at.keys() >= set(platoon.dealt) else "deals a counter that has no hex"

    def _steps(self, side: str) -> int:
        return sum(self.counters[id].steps for key in self.platoons_of[side] for id in self.platoons[key].counters)

    def _labels(self, text: str) -> tuple[Label, ...]:
        return tuple(self.ground.board.hex(label).label for label in text.split())

    def _relief(self, platoon: Platoon) -> Counter:
        return structs.replace(self.charts.counters["relief"], name=f"{platoon.name}’s new leader")


def relief(platoon: str) -> str:
    """The counter of a platoon's replacement leader."""
    return f"leader-{platoon}"

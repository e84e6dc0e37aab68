"""All that stays the same through a game: the battle, its ground, the charts and each unit's profile."""

from collections import Counter as Tally
from collections.abc import Mapping
from typing import Literal, get_args

from msgspec import Struct

from hexside.games.against_all_odds.battle import Battle, Formation, Posting
from hexside.games.against_all_odds.charts import Counter, Weapon
from hexside.games.against_all_odds.sight import Views
from hexside.kit import Choice, Label, Option

ALLIED, GERMAN = "allied", "german"
ENEMY = {ALLIED: GERMAN, GERMAN: ALLIED}
PEOPLE = {ALLIED: "The Americans", GERMAN: "The Germans"}
ADJECTIVE = {ALLIED: "American", GERMAN: "German"}

Gait = Literal["foot", "crew", "gun", "tank"]
"""How a unit gets about. A stack has the one of its units' that comes last here."""
GAITS: tuple[Gait, ...] = get_args(Gait)
_GAIT_OF_KIND: dict[str, Gait] = {"heavy": "crew", "gun": "gun", "tank": "tank"}


class Profile(Struct, frozen=True, eq=False):
    """All that never changes about one unit. It is hashed by identity."""

    id: str
    name: str
    posting: Posting
    formation: Formation
    counter: Counter
    machine_gun: Weapon | None
    ordnance: tuple[str, ...]
    tank: bool
    leader: bool
    heavy: bool
    """It cannot run, nor fire once it has moved."""
    gait: Gait
    reach: int
    """The longest range at which it can do anything."""
    lobs: bool
    """It has a mortar, and so may fire at what it cannot see."""


class Setting:
    def __init__(self, battle: Battle, views: Views, options: Mapping[str, Choice]) -> None:
        self.battle, self.views, self.ground, self.charts = battle, views, views.ground, views.ground.charts
        self.attacker, self.defender = battle.attacker, ENEMY[battle.attacker]
        self.objectives = {self._label(hex): points for hex, points in battle.objectives.items()}
        self.foxholes, self.rubble, self.wrecks = (
            tuple(sorted(map(self._label, text.split()))) for text in (battle.foxholes, battle.rubble, battle.wrecks)
        )
        self.lines = views.among(self.rubble, self.rubble)
        """Of sight, when the battle begins."""
        present = [it for it in battle.formations if it.only_if.items() <= options.items()]
        if twice := [id for id, count in Tally(id for it in present for id in it.units).items() if count > 1]:
            raise ValueError(f"two units are called {twice[0]}")
        self.profiles = {id: self._profile(id, formation) for formation in present for id in formation.units}
        profiles = self.profiles.values()
        self.tanks = frozenset(it.id for it in profiles if it.tank)
        self.leaders = {side: [it.id for it in profiles if it.leader and it.formation.side == side] for side in ENEMY}
        self.bulks = {it.id: it.counter.bulk for it in profiles}
        self.picks = {id: Option(f"pick {id}", it, it.name, "pick", id) for id, it in self.profiles.items()}
        self._check()

    def _label(self, hex: str) -> Label:
        return self.ground.board.hex(hex).label

    def _profile(self, id: str, formation: Formation) -> Profile:
        posting, weapons = formation.units[id], self.charts.weapons
        counter = self.charts.counters.get(posting.counter)
        if counter is None:
            raise ValueError(f"{id} is a {posting.counter!r}. The counters are {', '.join(self.charts.counters)}")
        site, tank = self.ground.sites.get(posting.at), counter.kind == "tank"
        if (
            site is None
            or site.terrain is self.charts.terrain["river"]
            or posting.at in self.ground.fallen(self.rubble)
        ):
            raise ValueError(f"{id} is at {posting.at!r}, where no unit can be")
        if site.storey and counter.kind in ("tank", "gun"):
            raise ValueError(f"{id} is a {counter.kind}, and cannot be upstairs")
        machine_gun = next((weapons[it] for it in counter.weapons if weapons[it].kind == "machine-gun"), None)
        ordnance = tuple(it for it in counter.weapons if weapons[it].hit)
        name = posting.name or f"{counter.name.partition(' with ')[0]} {id}"
        heavy = counter.kind in ("heavy", "gun")
        leader = counter.kind == "leader"
        ranges = [self.charts.hit[weapons[it].hit].ranges[-1] for it in ordnance]
        reach = max(2 * counter.range, 2 * machine_gun.range if machine_gun else 0, *ranges)
        lobs = any(weapons[it].kind == "mortar" for it in ordnance)
        gait = _GAIT_OF_KIND.get(counter.kind, "foot")
        return Profile(
            id, name, posting, formation, counter, machine_gun, ordnance, tank, leader, heavy, gait, reach, lobs
        )

    def _check(self) -> None:
        if bare := set(self.rubble) - self.ground.buildings:
            raise ValueError(f"{min(bare)} has no building to be rubble")
        if self.battle.points_to_win > sum(self.objectives.values()):
            raise ValueError(
                f"the attacker needs {self.battle.points_to_win} points, and the objectives are worth less"
            )
        for id, battery in self.battle.batteries.items():
            if battery.weapon not in self.charts.weapons:
                raise ValueError(f"the battery {id} fires {battery.weapon!r}, which is not in the weapons table")
            for observer in battery.observers:
                if observer not in self.profiles or self.profiles[observer].formation.side != battery.side:
                    raise ValueError(f"the battery {id} is observed by {observer!r}, which is no unit of its side")

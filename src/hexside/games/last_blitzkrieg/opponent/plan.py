"""One formation's plan: its goal, the road there, the enemy in the way, and the ground that is worth standing on."""

from functools import cached_property
from itertools import pairwise

from msgspec import Struct

from hexside.games.last_blitzkrieg.counters import Movement
from hexside.games.last_blitzkrieg.forces import army, commands, enemy_army
from hexside.games.last_blitzkrieg.land import Strides
from hexside.games.last_blitzkrieg.opponent.goals import Mission, Missions, best_mission, brief_everyone, prizes
from hexside.games.last_blitzkrieg.opponent.roads import FAR, blown_bridges, nearness, roads_from, slope_to
from hexside.games.last_blitzkrieg.opponent.temper import Musing
from hexside.games.last_blitzkrieg.position import Situation, Unit, active, active_command
from hexside.games.last_blitzkrieg.series.blobs import blob, outline
from hexside.kit import Label, Memo, Slope

HORIZON = 40
"""The hexes of its axis that a formation looks along."""
OBSTACLE, TOWN, BYSTANDER = 2.5, 6.0, 0.5
"""The prizes, in steps, for clearing an enemy from the axis, from a victory hex, and from anywhere else."""
OUTPOSTS = 9
"""How far along the enemy's roads a garrison puts its posts."""

Slopes = Memo[tuple[Strides, tuple[Label, ...]], Slope]
"""By the mover's strides and the road."""


class Intent(Struct, frozen=True):
    """Where a unit means to go, and on which face."""

    hex: Label | None
    move_side: bool
    to_fight: bool = False
    leaves: bool = False


class Plan:
    """It lasts an activation. `outlook` follows the enemy as he is driven back."""

    def __init__(self, g: Musing, missions: Missions) -> None:
        self.key: tuple[object, ...] = key_of(g)
        self.missions = missions
        self.intents: dict[str, Intent] = {}
        self.reserves: set[str] = set()
        """The units that have no fight to join, and wait to see what the attacks open up."""
        self.settled: dict[str, int] = {}
        """The units that are where they want to be, and the Fire Events that each had then."""
        self._slopes: Slopes = Memo(lambda key: slope_to(*key))
        brief_everyone(g, active(g).side, missions)
        self._choose(g)
        self._outlook = Outlook(g, self._mission, self._slopes)

    def __copy__(self) -> "Plan":
        """For a look-ahead, which keeps the formations' missions and plans the activation anew."""
        other = object.__new__(Plan)
        other.key, other.missions = self.key[:1], dict(self.missions)
        return other

    def _choose(self, g: Musing) -> None:
        command = active_command(g)
        self._mission = self.missions[command.id] = best_mission(g, command, self.missions, g.temper.goal)
        self._map = g.state.holders, blown_bridges(g)

    def outlook(self, g: Musing) -> "Outlook":
        redrawn = self._map != (g.state.holders, blown_bridges(g))
        if redrawn:
            self._choose(g)
        if redrawn or self._outlook.enemy.held != enemy_army(g, active(g).side).held:
            self._outlook = Outlook(g, self._mission, self._slopes)
            self.reserves.clear()
        return self._outlook


def key_of(g: Musing) -> tuple[object, ...]:
    now = active(g)
    return id(g.setting), g.state.turn, now.formation, now.second, g.temper


class Outlook:
    """The ground, for as long as the enemy holds the same hexes."""

    def __init__(self, g: Musing, mission: Mission, slopes: Slopes) -> None:
        goal = mission.goal
        self._g, self.goal, self.axis, self.temper = g, goal, mission.axis, g.temper
        self.command, self.land = active_command(g), g.setting.land
        self.enemy = enemy_army(g, self.command.side)
        self._nearness = nearness(self.land, self.enemy.held)
        side, ground, blown = self.command.side, g.state.ground, blown_bridges(g)
        self._slopes: Memo[Movement, Slope] = Memo(
            lambda moves: slopes[self.land.strides(moves, side, ground, blown), self.open_road]
        )
        self.hq_site: Label | None = None
        """Where the HQ expects to end, once that has been worked out."""
        assert self.command.hq
        arrived = self.land.distance(self.command.hq, goal.hex) <= self.command.formation.hq.radius
        self.defending = goal.task == "hold" and arrived

    def enemy_within(self, hex: Label) -> int:
        return self._nearness.get(hex, FAR)

    @cached_property
    def obstacles(self) -> dict[Label, int]:
        """The enemy stacks and victory hexes that close the axis, each with how far along it does so."""
        found: dict[Label, int] = {}
        holders, side = self._g.state.holders, self.command.side
        for index, hex in enumerate(() if self.defending else self.axis[1:HORIZON], 1):
            if hex in self.enemy.stacks or holders.get(hex, side) != side:
                found.setdefault(hex, index)
            for near in self.land.near[hex] if hex in self.enemy.zoc else ():
                if near in self.enemy.stacks:
                    found.setdefault(near, index)
        return found

    def chance_of_reaching(self, obstacle: Label) -> float:
        """Each enemy stack that comes before it on the axis must be cleared first."""
        index = self.obstacles[obstacle]
        return 0.35 ** sum(hex in self.enemy.stacks and before < index - 1 for hex, before in self.obstacles.items())

    @cached_property
    def open_road(self) -> tuple[Label, ...]:
        """The axis, as far as the first obstacle that cannot simply be driven into."""
        markers = active(self._g).markers
        for hex, index in self.obstacles.items():
            if hex in self.enemy.stacks or hex not in markers:
                return (*self.axis[:index], *(() if hex == self.axis[index] else [self.axis[index]]), hex)
        return self.axis[:HORIZON]

    def slope(self, moves: Movement) -> Slope:
        return self._slopes["leg" if moves == "leg" else "tac"]

    def slope_for(self, unit: Unit) -> Slope:
        """Infantry that has vehicles keeps to their ground, until it is near enough to walk."""
        counter, here = unit.counter, unit.hex or unit.entry
        assert here
        afoot = counter.deployed.moves == "leg" and not counter.deployed.support
        walks = afoot and (counter.face(True).moves == "leg" or self.slope("leg")[here] <= 8)
        return self.slope("leg" if walks or not self.land.admits("tac", here, self._g.state.ground) else "tac")

    def prize(self, hex: Label) -> float:
        """For clearing the enemy from a hex."""
        return self.temper.prize * self._prize(hex)

    def _prize(self, hex: Label) -> float:
        if self.goal.task == "exit":
            return OBSTACLE * (hex in self.obstacles)
        if hex in self._towns:
            return TOWN
        if hex in self.obstacles:
            return OBSTACLE
        return (OBSTACLE + BYSTANDER) / 2 if self.land.distance(hex, self.goal.hex) <= 2 else BYSTANDER

    @cached_property
    def _towns(self) -> set[Label]:
        return {hex for hex, worth in prizes(self._g).items() if worth >= 1}

    @cached_property
    def posts(self) -> dict[Label, float]:
        """For a garrison: the hexes that block the roads by which the enemy could come, the more if behind water."""
        if not self.defending:
            return {}
        land, roads = self.land, roads_from(self._g, [self.goal.hex], {}, 3 * OUTPOSTS)
        beside = {near for hex in self.enemy.stacks for near in (hex, *land.near[hex]) if near in roads.cost}
        found: dict[Label, float] = {}
        for start in sorted(beside):
            urgency = 1.4 - roads.cost[start] / (4 * OUTPOSTS)
            for hex, beyond in pairwise(roads.path(start)[: OUTPOSTS + 2]):
                if hex in self.enemy.stacks:
                    break
                water = land.water(hex, beyond)
                found[hex] = max(found.get(hex, 0), urgency + (0.4 + 0.5 * water[1].key if water else 0))
                if water and water[1].key:
                    urgency /= 2  # From here on it would fight with the river at its back.
        return found

    @cached_property
    def neighbours_ground(self) -> frozenset[Label]:
        """The blobs of the other formations, buddies apart. To stand there costs both of them at SNAFU."""
        g, mine = self._g, self.command
        others = (one for one in commands(g, mine.side) if one.id != mine.id and one.id not in mine.formation.buddies)
        return frozenset[Label]().union(*(blob(self.land, outline(g, other)) for other in others))


def members(g: Situation) -> list[Unit]:
    """Of the active formation."""
    now = active(g)
    return army(g, now.side).members(now.formation)

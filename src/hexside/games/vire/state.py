"""The state of a campaign, and what many rules read from it. A lone battle uses only its last three fields."""

from msgspec import Struct, field

from hexside import kit
from hexside.games.vire import clock
from hexside.games.vire.engagement import Engagement, Outcome
from hexside.games.vire.records import Area, Diary, Platoon
from hexside.games.vire.setting import Setting
from hexside.games.vire.skirmish.battle import Battle


class State(Struct, frozen=True, kw_only=True):
    day: int = 0
    round: int = 0
    """Of today's battles, from 1. The first is planned overnight."""
    areas: dict[str, Area] = field(default_factory=dict)
    platoons: dict[str, Platoon] = field(default_factory=dict)
    diaries: dict[str, Diary] = field(default_factory=dict)
    deployment_points: int = 0
    """All that the active German has not lost, on the map or off it."""
    prices: dict[str, int] = field(default_factory=dict)
    """A club's own, where they differ from ours."""
    engagements: dict[str, Engagement] = field(default_factory=dict)
    battles: dict[str, Battle] = field(default_factory=dict)
    outcomes: dict[str, Outcome] = field(default_factory=dict)


Situation = kit.Situation[State, Setting]
Turn = kit.Turn[State, Setting]
rule = kit.Rulebook()


def overnight(g: Situation) -> bool:
    return g.state.round <= 1


def attackers(g: Situation, area: str) -> tuple[str, ...]:
    return tuple(platoon.id for platoon in g.state.platoons.values() if platoon.target == area)


def ready_at(g: Situation, platoon: Platoon) -> int:
    """Daylight left over from an earlier day goes toward the wait for support."""
    return max(clock.later(platoon.clock, platoon.waited) if platoon.waited else platoon.clock, dawn(g))


def dawn(g: Situation) -> int:
    return clock.morning(max(1, g.state.day))


def dark(g: Situation) -> int:
    return clock.nightfall(max(1, g.state.day))


def now_for(g: Situation, area: str) -> int:
    """The time at an area, as far as everyone knows it."""
    return max([dawn(g), *(g.state.platoons[seat].clock for seat in attackers(g, area))])

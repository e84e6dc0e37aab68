"""The state of a campaign. A lone battle uses only its last three fields."""

from msgspec import Struct, field

from hexside import kit
from hexside.games.vire.engagement import Engagement, Outcome
from hexside.games.vire.setting import Setting
from hexside.games.vire.skirmish.battle import Battle


class State(Struct, frozen=True, kw_only=True):
    engagements: dict[str, Engagement] = field(default_factory=dict)
    battles: dict[str, Battle] = field(default_factory=dict)
    outcomes: dict[str, Outcome] = field(default_factory=dict)


Situation = kit.Situation[State, Setting]
Turn = kit.Turn[State, Setting]
rule = kit.Rulebook()

"""The German's force builder."""

from msgspec import structs

from hexside.games.vire.forces import standard_force
from hexside.games.vire.state import Turn, rule
from hexside.kit import Next


@rule("F1")
def muster(g: Turn, id: str) -> Next:
    engagement = g.state.engagements[id]
    purchase = standard_force(g.setting.german_list, engagement.defence)
    g.change(engagement, defence=structs.replace(engagement.defence, purchase=purchase))
    return []

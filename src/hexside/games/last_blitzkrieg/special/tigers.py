"""The Tiger's worst enemy: itself (2.3)."""

from hexside.games.last_blitzkrieg.forces import army
from hexside.games.last_blitzkrieg.position import Turn, active, rule
from hexside.games.last_blitzkrieg.series.losses import lose
from hexside.kit import Next


def breakdowns(g: Turn) -> Next:
    now = active(g)
    force = army(g, now.side)
    units = [*force.members(now.formation), *force.in_support(now.formation)]
    return [tiger_breakdown(unit.id) for unit in units if "tiger" in unit.counter.traits]


@rule("2.3")
def tiger_breakdown(g: Turn, id: str) -> Next:
    if g.die(6, f"Breakdown in {id}, on a 1") == 1:
        lose(g, g.state.units[id], 1, "to breakdowns")
    else:
        g.tell(f"The Tigers of {id} keep running.", side="german")
    return []

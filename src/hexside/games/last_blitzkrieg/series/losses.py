"""Steps are hit points: they change none of a unit's ratings, and at 0 it is dead (S1)."""

from hexside.games.last_blitzkrieg.position import Turn, Unit
from hexside.kit import counted


def lose(g: Turn, unit: Unit, steps: int, cause: str = "") -> None:
    unit = g.state.units[unit.id]
    if not steps or not unit.steps:
        return
    hex, left, cause = g.state.stands_in(unit), unit.steps - steps, f" {cause}" if cause else ""
    if left > 0:
        g.change(unit, steps=left)
        text = f"{unit.id} loses {counted(steps, 'step')}{cause}, and has {left} left."
    else:
        g.put(Unit(unit.id, 0, host=unit.host, printing=unit.printing))
        last = "step" if unit.steps == 1 else f"{unit.steps} steps"
        text = f"{unit.id} loses its last {last}{cause}, and is destroyed."
    g.tell(text, "loss", side=unit.side, hexes=[hex] if hex else [])

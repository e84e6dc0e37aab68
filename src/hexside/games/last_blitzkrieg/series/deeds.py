"""Units act one at a time: what each has left, and what stops it (S9.1)."""

from typing import Any

from hexside.games.last_blitzkrieg.forces import STACKING, army, enemy_army
from hexside.games.last_blitzkrieg.position import Situation, Turn, Unit, active, deeds, mark, note
from hexside.games.last_blitzkrieg.series.snafu import share
from hexside.kit import Refusal


def begin(g: Turn, piece: str, **changes: Any) -> None:
    """A piece does something. The one that acted before it has lost its MP and Fire Events."""
    if active(g).acting != piece:
        note(g, acting=piece)
    mark(g, piece, **{"started": True, "fired_on": None, **changes})


def spend_fire_event(g: Turn, unit: Unit, **changes: Any) -> None:
    begin(g, unit.id, fire_events=deeds(g, unit.id).fire_events - 1, **changes)


def forfeited(g: Situation, piece: str) -> bool:
    return deeds(g, piece).started and active(g).acting != piece


def overstacked(g: Situation, unit: Unit) -> bool:
    return len(army(g, unit.side).at(unit.hex)) > STACKING


def why_spent(g: Situation, piece: str) -> Refusal | None:
    """What bars both moving and firing."""
    if not share(g):
        return Refusal("The SNAFU roll failed: the formation can neither move nor fight.", "S4")
    if piece not in g.state.deeds:
        return None
    if deeds(g, piece).finished:
        return Refusal(f"{piece} is Finished for this activation.", "S9.1")
    if forfeited(g, piece):
        return Refusal(f"{piece} gave up its MP and Fire Events when another piece began to act.", "S9.1")
    return None


def why_stopped(g: Situation, unit: Unit) -> Refusal | None:
    """What bars moving, a Shock Attack and Recon."""
    if spent := why_spent(g, unit.id):
        return spent
    done = deeds(g, unit.id)
    if not done.fire_events:
        return Refusal(f"{unit.id} has used both its Fire Events, which stops it.", "S9.1")
    if unit.hex in active(g).traffic:
        return Refusal(f"{unit.id} is stuck in Traffic.", "S9.4")
    if done.stopped:
        return Refusal(f"{unit.id} is Stopped for this activation.", "S9.1")
    if done.moved and unit.face.moves == "tac" and unit.hex in enemy_army(g, unit.side).av_zoc:
        return Refusal(f"{unit.id} is held by an enemy AV zone, until an Engagement clears it.", "S9.3")
    return None


def why_no_fire(g: Situation, unit: Unit) -> Refusal | None:
    """What bars any use of a Fire Event."""
    if spent := why_spent(g, unit.id):
        return spent
    if not unit.hex:
        return Refusal(f"{unit.id} is not on the map yet.", "S12.1")
    if not deeds(g, unit.id).fire_events:
        return Refusal(f"{unit.id} has used both its Fire Events.", "S9.1")
    if overstacked(g, unit):
        return Refusal(f"{unit.id} is over-stacked, and cannot fire.", "S1.2")
    return None

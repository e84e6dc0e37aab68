"""Fatigue and recovery (S5)."""

from hexside.games.last_blitzkrieg.position import (
    EXHAUSTED,
    Command,
    Situation,
    Turn,
    active,
    active_command,
    note,
    rule,
)
from hexside.games.last_blitzkrieg.series.snafu import share
from hexside.games.last_blitzkrieg.series.supply import msr
from hexside.kit import Next, Option

HQ_RETREAT = "the HQ's retreat"


def exert(g: Turn, effort: str) -> None:
    """Record a cause of fatigue: a row of its table."""
    if effort not in (efforts := active(g).efforts):
        note(g, efforts=(*efforts, effort))


def heaviest_effort(g: Situation) -> str | None:
    now = active(g)
    efforts = [*now.efforts, *["a Second Activation"] * now.second]
    tiring = [effort for effort in efforts if share(g) or effort == HQ_RETREAT]
    return max(tiring, key=lambda effort: g.setting.charts.fatigue[effort].up_to, default=None)


@rule("S5")
def fatigue(g: Turn) -> Next:
    command, effort = active_command(g), heaviest_effort(g)
    if effort is None or command.fatigue == EXHAUSTED:
        return []
    up_to = g.setting.charts.fatigue[effort].up_to
    tires = up_to >= 6 or g.die(6, f"Fatigue of {command.id}: it tires on {up_to} or less") <= up_to
    command = g.change(command, fatigue=command.fatigue + tires)
    outcome = f"it tires to {command.weariness}" if tires else "it does not tire"
    g.tell(f"Fatigue roll for {command.id} after {effort}, on {up_to} or less: {outcome}.", side=command.side)
    return []


def may_recover(g: Situation, command: Command) -> bool:
    return command.fatigue > 0 and not active(g).second and msr(g, command) is not None


@rule("S5.1")
def recover(g: Turn) -> Next:
    command = active_command(g)
    command = g.change(command, fatigue=command.fatigue - 1)
    note(g, recovered=True)
    g.tell(f"{command.id} rests, and recovers to {command.weariness}.", side=command.side)
    return []


@rule("S5.1")
def failure_flip(g: Turn) -> Next:
    command = active_command(g)
    if share(g) or not may_recover(g, command):
        return []
    options = [Option("recover", True, "Rest instead"), Option("carry on", False, "Carry on with the Fail")]
    text = f"{command.id} has failed its SNAFU roll. Rest instead, for a level less fatigue but no Second Activation?"
    return [recover()] if g.ask(command.side, text, options, focus=[command.formation.hq.name]) else []

"""Allied Air Points spent on a formation that the roads cannot reach (3.2)."""

from functools import partial

from msgspec import structs

from hexside.games.last_blitzkrieg.position import Command, Situation, Turn
from hexside.games.last_blitzkrieg.series.snafu import snafu_preview
from hexside.kit import Option, Preview, counted


def ask_for_air_supply(g: Turn, command: Command) -> int:
    """For a formation whose supply has been checked, so that trains in no Legal hex are off the map."""
    points = g.state.air_points if command.side == "allied" and not command.trains else 0
    options = (
        Option(f"air supply {spent}", spent, counted(spent, "Air Point"), preview=partial(_preview, g, command, spent))
        for spent in range(points + 1)
    )
    text = f"Supply {command.id} by air? Each Air Point adds 1 to its SNAFU roll, and even one clears MSR Blocked."
    return g.ask(command.side, text, options, rule="3.2", focus=[command.formation.hq.name])


def _preview(g: Situation, command: Command, spent: int) -> Preview:
    return snafu_preview(g, structs.replace(command, msr_blocked=0) if spent else command, spent)

"""The sequence of play (S2)."""

from __future__ import annotations

from datetime import timedelta

from msgspec import structs

from hexside.games.last_blitzkrieg.counters import SIDES
from hexside.games.last_blitzkrieg.forces import commands
from hexside.games.last_blitzkrieg.geography import Side
from hexside.games.last_blitzkrieg.position import Phase, Turn, rule
from hexside.games.last_blitzkrieg.series.assignment import assign, new_artillery
from hexside.games.last_blitzkrieg.series.initiative import (
    first_player,
)
from hexside.games.last_blitzkrieg.series.reinforcements import due_today, place_on_activation
from hexside.games.last_blitzkrieg.series.reinforcements.at_hq import rejoin
from hexside.games.last_blitzkrieg.series.replacements import roll_replacements
from hexside.games.last_blitzkrieg.series.supply import stretch_of
from hexside.games.last_blitzkrieg.series.withdrawals import withdrawals
from hexside.games.last_blitzkrieg.special.bridges import open_bridges
from hexside.games.last_blitzkrieg.special.victory import declare_result, tally
from hexside.games.last_blitzkrieg.special.weather import weather
from hexside.kit import Next, Option


@rule("5.0")
def study_the_set_up(g: Turn) -> Next:
    """The first pause comes before anything moves, so that the printed set-up can be seen."""
    text = "Every piece stands where the scenario prints it. Look round, and begin when you are ready."
    g.ask(g.setting.scenario.first_player, text, [Option("begin", None, "Begin", "done")], always=True)
    return [game_turn()]


@rule("S2", boundary=True)
def game_turn(g: Turn) -> Next:
    g.tell(f"{g.state.turn.day} December 1944", "turn")
    opening = g.state.turn == g.setting.scenario.first_turn
    return [
        begin_phase("Reinforcements"),
        *due_today(g, "german", first=True),
        open_bridges(),
        weather(),
        *(step(side) for side in SIDES for step in (withdrawals, new_artillery)),
        trace_routes(),
        *(roll_replacements(side) for side in SIDES),
        rejoin(),
        *(reinforcements(side) for side in SIDES),
        trace_routes(),
        *([] if opening else [begin_phase("Assignment"), *(assign(side, ()) for side in SIDES)]),
        begin_phase("Activations"),
        first_player(),
        end_turn(),
    ]


@rule("S2")
def begin_phase(g: Turn, phase: Phase) -> Next:
    g.set(phase=phase)
    return []


@rule("S12.1")
def reinforcements(g: Turn, side: Side) -> Next:
    return due_today(g, side, first=False)


@rule("S6.1")
def trace_routes(g: Turn) -> Next:
    """So that each formation can see which stretches it would cross."""
    for command in [command for side in SIDES for command in commands(g, side)]:
        if (stretch := () if command.waiting else stretch_of(g, command)) != command.route:
            g.change(command, route=stretch)
    return []


@rule("S2", boundary=True)
def end_turn(g: Turn) -> Next:
    state = g.state
    g.set(tallies=(*state.tallies, tally(g)))
    if state.turn == g.setting.scenario.last_turn:
        return [declare_result()]
    for command in state.commands.values():
        if command.hq or (command.activation == "done" and command.hq_due and place_on_activation(g, command)):
            g.change(command, activation="unused" if command.hq else "used")
    g.put(*(structs.replace(staff, picks=None, consulted=False, saves_greif=False) for staff in state.staffs.values()))
    g.set(turn=state.turn + timedelta(1), air_points=0)
    return [game_turn()]

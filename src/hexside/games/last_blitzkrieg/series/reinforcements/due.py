"""What is due, and what every way of arriving does to a piece (S12.1)."""

from __future__ import annotations

from hexside.games.last_blitzkrieg.geography import Side
from hexside.games.last_blitzkrieg.position import Situation, Turn, Unit
from hexside.games.last_blitzkrieg.schedule import Arrival
from hexside.games.last_blitzkrieg.series.command import in_command
from hexside.kit import Label


def arrival_of(g: Situation, side: Side, number: int) -> Arrival:
    return g.setting.scenario.force(side).arrivals[number]


def awaited(g: Situation, arrival: Arrival) -> list[str]:
    """Its pieces that are due by now and have not come. What is kept out one day tries again the next."""
    state = g.state

    def is_due(piece: str) -> bool:
        if unit := state.units.get(piece):
            return bool(
                unit.due and unit.due <= state.turn and not unit.rejoining and unit.host in (None, *state.commands)
            )
        parent = g.setting.armies.parent(piece)
        command = state.commands.get(parent.name) if parent and piece not in g.setting.armies.counters else None
        due = command and (command.hq_due if piece == command.formation.hq.name else command.trains_due)
        return bool(due and due <= state.turn)

    return (
        []
        if arrival.date > state.turn or arrival.optional
        else [one.piece for one in arrival.pieces if is_due(one.piece)]
    )


def named(g: Situation, pieces: list[str]) -> str:
    parent = g.setting.armies.parent(pieces[0])
    if parent is None or len(pieces) < 3 or any(g.setting.armies.parent(piece) is not parent for piece in pieces):
        return ", ".join(pieces)
    return parent.name if parent.hq.name in pieces else f"{len(pieces)} units of {parent.name}"


def hq_for(g: Situation, pieces: list[str]) -> Label | None:
    parent = g.setting.armies.parent(pieces[0])
    return g.state.commands[parent.name].hq if parent and parent.name in g.state.commands else None


def bring_hq(g: Turn, piece: str, hex: Label, waiting: bool = False) -> None:
    g.change(
        g.state.commands[g.setting.armies.hqs[piece].name], hq=hex, hq_due=None, waiting=waiting, entered=g.state.turn
    )


def bring_unit(g: Turn, unit: Unit, hex: Label | None = None, entry: Label | None = None) -> None:
    """One that exists only as Support joins its formation's at once, or else goes into reserve."""
    counter = unit.counter
    if unit.support or counter.support_only:
        g.change(unit, due=None, rejoining=False, support=unit.host is not None, move_side=False)
        return
    on_the_move = unit.move_side or (counter.move is not None and (entry is not None or counter.deployed.support))
    unit = g.change(unit, due=None, rejoining=False, hex=hex, entry=entry, move_side=on_the_move)
    g.change(unit, arriving=entry is not None or not in_command(g, unit))


def rule_for(g: Situation, side: Side) -> str:
    """The rule that says what comes and goes: the scenario's printed list, or our order of arrival."""
    scenario = g.setting.scenario
    return "A1" if scenario.force(side).campaign_order else scenario.number

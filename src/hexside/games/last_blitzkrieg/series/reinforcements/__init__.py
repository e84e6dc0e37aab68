"""The day's arrivals, each by its own way (S12.1, 2.1c)."""

from hexside.games.last_blitzkrieg.geography import Side
from hexside.games.last_blitzkrieg.position import Command, Situation, Turn, rule
from hexside.games.last_blitzkrieg.schedule import AtHQ, InLegalHex, Placed
from hexside.games.last_blitzkrieg.series.reinforcements.at_hq import bring_trains, join_hq
from hexside.games.last_blitzkrieg.series.reinforcements.by_entry import choose_entry
from hexside.games.last_blitzkrieg.series.reinforcements.due import arrival_of, awaited
from hexside.games.last_blitzkrieg.series.reinforcements.placing import choose_centre
from hexside.kit import Next


def due_today(g: Situation, side: Side, *, first: bool) -> Next:
    """With `first`, only what comes before all else in the phase (2.1c)."""
    return [
        arrive(side, number)
        for number, arrival in enumerate(g.setting.scenario.force(side).arrivals)
        if (isinstance(way := arrival.way, Placed) and way.first == first and not way.as_activation)
        or not (first or isinstance(way, Placed))
        if awaited(g, arrival)
    ]


def place_on_activation(g: Situation, command: Command) -> Next:
    """For a formation whose first activation is to be put down on the map (5.3)."""
    return [
        arrive(command.side, number)
        for number, arrival in enumerate(g.setting.scenario.force(command.side).arrivals)
        if isinstance(arrival.way, Placed) and arrival.way.as_activation
        if command.formation.hq.name in awaited(g, arrival)
    ]


@rule("S12.1")
def arrive(g: Turn, side: Side, number: int) -> Next:
    arrival = arrival_of(g, side, number)
    match arrival.way:
        case Placed():
            return [choose_centre(side, number)]
        case AtHQ():
            return [join_hq(side, number)]
        case InLegalHex():
            return [bring_trains(g.setting.armies.trains[piece].name) for piece in awaited(g, arrival)]
    return [choose_entry(side, number)]

"""The panels beside the map: the turn, the weather, the score, the formations and what is to come."""

from collections.abc import Iterator
from datetime import date

from hexside.games.last_blitzkrieg.counters import SIDES
from hexside.games.last_blitzkrieg.forces import commands
from hexside.games.last_blitzkrieg.geography import Side
from hexside.games.last_blitzkrieg.position import Command, Situation, active, active_command
from hexside.games.last_blitzkrieg.schedule import AlongEdge, AtHQ, ByEntryArea, ByEntryHex, Placed, Way
from hexside.games.last_blitzkrieg.series.activation import second_needs
from hexside.games.last_blitzkrieg.series.fatigue import heaviest_effort
from hexside.games.last_blitzkrieg.series.initiative import as_it_would_roll, ready
from hexside.games.last_blitzkrieg.series.reinforcements.due import named, rule_for
from hexside.games.last_blitzkrieg.series.snafu import modifiers, snafu_odds
from hexside.games.last_blitzkrieg.series.supply import describe, msr
from hexside.games.last_blitzkrieg.setting import Force
from hexside.games.last_blitzkrieg.special.victory import german_best, held
from hexside.games.last_blitzkrieg.victory_terms import ByHolding
from hexside.games.last_blitzkrieg.wording import SIDE_NAMES, day, how_far
from hexside.kit import Label, Panel, Row


def panels(g: Situation, viewer: Side | None) -> Iterator[Panel]:
    state, scenario = g.state, g.setting.scenario
    turns = (
        Row(str(turn.day), state="now" if turn == state.turn else "past" if turn < state.turn else "")
        for turn in g.setting.turns
    )
    yield Panel("December", tuple(turns), "track", scenario.number)
    if state.active:
        yield Panel(state.active.formation, tuple(_activation(g)), rule="S3")
    for side in [viewer] if viewer else SIDES:
        yield Panel(f"{SIDE_NAMES[side]} formations", tuple(_formations(g, side, viewer is not None)), rule="S4")
    yield Panel("Today", tuple(_today(g)), rule="1.1")
    yield Panel("Victory", tuple(_victory(g)), rule=scenario.number)
    for side, name in SIDE_NAMES.items():
        coming = sorted(_schedule(g, scenario.force(side)), key=lambda dated: dated[0])
        due = (row for turn, row in coming if turn > state.turn or (turn == state.turn and state.phase == "Set-up"))
        yield Panel(f"{name} arrivals", tuple(due), rule=rule_for(g, side))


def _activation(g: Situation) -> Iterator[Row]:
    now, command = active(g), active_command(g)
    yield Row("Fatigue", command.weariness.removeprefix("Fatigue "), hex=command.hq)
    yield Row("Supply route", describe(msr(g, command)), hex=command.trains)
    if now.snafu:
        yield Row("SNAFU roll", now.snafu)
        yield Row("Artillery left", str(now.arty))
    if effort := heaviest_effort(g):
        yield Row("Will tire on a roll of", f"{g.setting.charts.fatigue[effort].up_to} or less")


def _formations(g: Situation, side: Side, with_odds: bool) -> Iterator[Row]:
    """Those that can still act come first, and between activations they show their chance of a Full result."""
    able = {command.id for command in ready(g, side)}
    acting = g.state.active.formation if g.state.active else None
    for command in sorted(commands(g, side), key=lambda one: one.id not in able):
        waiting = command.id in able
        facts = [command.weariness, _prospect(g, command) if waiting and with_odds and not acting else ""]
        name = f"{command.formation.label}{' (computer)' * bool(command.delegated)}"
        value = " · ".join(filter(None, facts)) if waiting or command.id == acting else f"{command.weariness} · done"
        yield Row(
            name,
            value,
            None,
            command.formation.colour,
            "now" if command.id == acting else "" if waiting else "past",
            command.hq,
        )


def _prospect(g: Situation, command: Command) -> str:
    if command.activation == "used":
        return f"acts again on {second_needs(command)} or more"
    checked, route = as_it_would_roll(g, command), msr(g, command)
    odds = snafu_odds(g, modifiers(g, checked).value, checked.prepared_defense)
    best, words = ("Full", "in full") if odds.get("Full") else ("Partial", "in part")
    return f"{'cut off · ' * (not route)}{float(odds.get(best, 0)):.0%} to act {words}"


def _today(g: Situation) -> Iterator[Row]:
    state = g.state
    if state.atmosphere:
        yield Row("Ground", state.ground)
        yield Row("Atmosphere", state.atmosphere)
        yield Row("Visibility", how_far(state.visibility))
        yield Row("Air Points", str(state.air_points), "allied")
    if g.setting.scenario.greif_teams:
        yield Row("Greif teams", str(state.greif_teams), "german")
    yield from (Row("Artillery to assign", str(points), side) for side, points in state.arty_pool.items() if points)


def _victory(g: Situation) -> Iterator[Row]:
    terms = g.setting.scenario.victory
    if isinstance(terms, ByHolding):
        for hex in map(g.board.hex, terms.all_of):
            yield Row(hex.name or hex.label, SIDE_NAMES[holder := g.state.holders[hex.label]], holder, hex=hex.label)
        if terms.among:
            count = sum(g.state.holders[g.board.hex(label).label] == terms.side for label in terms.among)
            yield Row(f"{SIDE_NAMES[terms.side]} victory hexes", f"{count}, of {terms.at_least} needed", terms.side)
    else:
        yield Row("Allied score", str(held(g, "allied", "allied")), "allied")
        yield Row("German score", str(german_best(g, terms)[0]), "german")
    yield from (Row(name, "has exited", "german") for name in g.state.exited)


def _schedule(g: Situation, force: Force) -> Iterator[tuple[date, Row]]:
    for arrival in force.arrivals:
        if not arrival.optional:
            parent, (place, hex) = g.setting.armies.parent(arrival.pieces[0].piece), _place(g, arrival.way)
            label = f"{day(arrival.date)}: {named(g, [listed.piece for listed in arrival.pieces])}"
            yield arrival.date, Row(label, place, colour=parent.colour if parent else "", hex=hex)
    for arty in force.artillery:
        yield arty.date, Row(f"{day(arty.date)}: artillery", f"+{arty.points}")
    for leaving in force.withdrawals:
        colour = g.setting.armies.formations[leaving.formation].colour
        yield leaving.date, Row(f"{day(leaving.date)}: {leaving.formation}", "withdraws", colour=colour)


def _place(g: Situation, way: Way) -> tuple[str, Label | None]:
    """In words, and a hex to show."""
    board, area = g.setting.area.board, g.setting.area
    match way:
        case ByEntryArea(letters):
            hexes = [label for letter in letters for label in area.entry_hexes(letter)]
            return f"entry {' or '.join(letters)}", hexes[0] if hexes else None
        case ByEntryHex(labels):
            return " or ".join(labels), board.hex(labels[0]).label
        case AlongEdge(edge, between):
            return f"{edge} edge", board.hex(between[0]).label
        case Placed(centres, radius):
            centre = board.hex(centres[0])
            return f"{'near ' if radius else ''}{centre.name or centre.label}", centre.label
        case AtHQ(formation):
            return f"{g.setting.armies.formations[formation].label if formation else 'any'} HQ", None
    return "any legal hex", None

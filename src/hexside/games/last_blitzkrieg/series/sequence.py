"""The sequence of play (S2), and who activates next (S2.2, S13)."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from msgspec import structs

from hexside.games.last_blitzkrieg.counters import SIDES
from hexside.games.last_blitzkrieg.delegation import Delegate, brief_the_staff, choosable, delegate, delegation_options
from hexside.games.last_blitzkrieg.forces import army, commands, enemy_of
from hexside.games.last_blitzkrieg.geography import Side
from hexside.games.last_blitzkrieg.position import SIDE_NAMES, Command, Phase, Situation, Turn, rule
from hexside.games.last_blitzkrieg.refusals import why_not_formation
from hexside.games.last_blitzkrieg.series.activation import activate, may_try_again, second_preview
from hexside.games.last_blitzkrieg.series.assignment import assign
from hexside.games.last_blitzkrieg.series.command import may_prepare
from hexside.games.last_blitzkrieg.series.reinforcements import (
    due_today,
    orders_from_above,
    place_on_activation,
    rejoin,
)
from hexside.games.last_blitzkrieg.series.replacements import roll_replacements
from hexside.games.last_blitzkrieg.series.snafu import after_supply_check, snafu_preview
from hexside.games.last_blitzkrieg.series.supply import describe, msr, stretch_of
from hexside.games.last_blitzkrieg.special.bridges import open_bridges
from hexside.games.last_blitzkrieg.special.victory import tally, verdict
from hexside.games.last_blitzkrieg.special.weather import weather
from hexside.kit import Next, Option, Preview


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
        *(orders_from_above(side) for side in SIDES),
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


@rule("S2.2")
def first_player(g: Turn) -> Next:
    scenario = g.setting.scenario
    if g.state.turn == scenario.first_turn:
        first = scenario.first_player
        return offer_formations(g, first, ()) if ready(g, first) else [next_activation(first)]
    if g.setting.options.activation_chits != "none":
        return [next_activation("german")]
    allied, german = (sum(g.dice(2, 6, f"{SIDE_NAMES[side]} roll to go first")) for side in SIDES)
    side: Side = "allied" if allied > german else "german"
    outcome = "roll again" if allied == german else f"the {SIDE_NAMES[side]} player starts"
    g.tell(f"First player: Allies {allied}, Germans {german}, so {outcome}.")
    return [first_player() if allied == german else next_activation(side)]


def ready(g: Situation, side: Side) -> list[Command]:
    """The formations that have yet to act this turn. One with no unit left has nothing to act with."""
    inert, force = g.setting.scenario.force(side).never_activate, army(g, side)

    def can_act(command: Command) -> bool:
        if command.hq is None:
            return bool(command.hq_due and command.hq_due <= g.state.turn and place_on_activation(g, command))
        if command.activation == "used" and not may_try_again(g, command):
            return False
        return bool(force.members(command.id))

    mine = (command for command in g.state.commands.values() if command.side == side and command.id not in inert)
    return [command for command in mine if command.activation != "done" and can_act(command)]


@rule("S2.2")
def next_activation(g: Turn, side: Side) -> Next:
    """The sides alternate, and when one runs out the other finishes."""
    if g.setting.options.activation_chits != "none":
        return [draw_chits()]
    able = next((one for one in (side, enemy_of(side)) if ready(g, one)), None)
    return offer_formations(g, able, ()) if able else []


@rule("S13")
def draw_chits(g: Turn) -> Next:
    cup = [command.id for side in SIDES for command in ready(g, side)]
    drawn: list[str] = []
    for _ in range(3 if g.setting.options.activation_chits == "draw three" and len(cup) > 2 else min(1, len(cup))):
        drawn.append(g.draw("Activation chit", [name for name in cup if name not in drawn]))
    if not drawn:
        return []
    sides = [g.state.commands[name].side for name in drawn]
    side = max(SIDES, key=sides.count)
    g.tell(f"Drawn: {', '.join(drawn)}.", side=side)
    return offer_formations(g, side, tuple(drawn))


def offer_formations(g: Situation, side: Side, drawn: tuple[str, ...]) -> Next:
    able = tuple(command.id for command in ready(g, side) if not drawn or command.id in drawn)
    return [brief_the_staff(side, able), choose_formation(side, able, True)]


@rule("S2.2")
def choose_formation(g: Turn, side: Side, formations: tuple[str, ...], may_delegate: bool) -> Next:
    able = [g.state.commands[name] for name in formations]

    def options() -> Iterator[Option[str | Delegate]]:
        for command in choosable(g, side, able):
            preview = partial(forecast, g, command)
            yield Option(
                f"activate {command.id}",
                command.id,
                f"Activate {command.id}",
                "attack",
                command.formation.hq.name,
                preview=preview,
            )
        yield from delegation_options(g, side, able, may_delegate)

    text = f"Click the HQ of a formation to activate it. {len(able)} can still act."
    choice = g.ask(side, text, options(), why_not=partial(why_not_formation, g, side))
    if isinstance(choice, Delegate):
        return [delegate(side, choice.how), choose_formation(side, formations, False)]
    staff = g.state.staffs[side]
    g.change(staff, consulted=True, picks=None if staff.picks == "next" else staff.picks)
    return [activate(choice), next_activation(enemy_of(side))]


def as_it_would_roll(g: Situation, command: Command) -> Command:
    checked = after_supply_check(g, command)
    return structs.replace(checked, prepared_defense=checked.prepared_defense and may_prepare(checked, False))


def forecast(g: Situation, command: Command) -> Preview:
    """What activating it would come to, before the player commits."""
    if command.hq is None:
        return Preview(f"{command.id} arrives", notes=("Putting it on the map is its first activation.",), rule="5.3")
    if command.activation == "used":
        return second_preview(command)
    checked, route = as_it_would_roll(g, command), msr(g, command)
    preview = snafu_preview(
        g, checked, 0, False, f"{command.weariness}; {describe(route)}; artillery {command.artillery}."
    )
    return structs.replace(preview, path=route.stretch if route else ())


@rule("S2", boundary=True)
def end_turn(g: Turn) -> Next:
    state = g.state
    g.set(tallies=(*state.tallies, tally(g)))
    if state.turn == g.setting.scenario.last_turn:
        g.finish(*verdict(g))
        return []
    for command in state.commands.values():
        if command.hq or (command.activation == "done" and command.hq_due and place_on_activation(g, command)):
            g.change(command, activation="unused" if command.hq else "used")
    g.put(*(structs.replace(staff, picks=None, consulted=False, saves_greif=False) for staff in state.staffs.values()))
    g.set(turn=state.turn + timedelta(1), air_points=0)
    return [game_turn()]

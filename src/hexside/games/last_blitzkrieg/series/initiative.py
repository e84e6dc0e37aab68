"""Who activates next (S2.2, S13)."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from msgspec import structs

from hexside.games.last_blitzkrieg.counters import SIDES
from hexside.games.last_blitzkrieg.delegation import Delegate, brief_the_staff, choosable, delegate, delegation_options
from hexside.games.last_blitzkrieg.forces import army, enemy_of
from hexside.games.last_blitzkrieg.geography import Side
from hexside.games.last_blitzkrieg.position import Command, Situation, Turn, rule
from hexside.games.last_blitzkrieg.refusals import why_not_formation
from hexside.games.last_blitzkrieg.series.activation import activate, may_try_again, second_preview
from hexside.games.last_blitzkrieg.series.command import may_prepare
from hexside.games.last_blitzkrieg.series.reinforcements import (
    place_on_activation,
)
from hexside.games.last_blitzkrieg.series.snafu import after_supply_check, snafu_preview
from hexside.games.last_blitzkrieg.series.supply import describe, msr
from hexside.games.last_blitzkrieg.wording import SIDE_NAMES
from hexside.kit import Next, Option, Preview, counted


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
    return [brief_the_staff(side, able), choose_formation(side, able)]


@rule("S2.2")
def choose_formation(g: Turn, side: Side, formations: tuple[str, ...]) -> Next:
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
        yield from delegation_options(g, side, able)

    text = f"Click the HQ of a formation to activate it: {len(able)} can still act."
    choice = g.ask(side, text, options(), why_not=partial(why_not_formation, g, side))
    if isinstance(choice, Delegate):
        return [delegate(side, choice.how), choose_formation(side, formations)]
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
        g, checked, 0, False, f"Supply route: {describe(route)}. Artillery: {counted(command.artillery, 'point')}."
    )
    return structs.replace(preview, path=route.stretch if route else ())

"""Handing formations to the computer, for one activation or for good (P1). The rules play alike whoever answers."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct, structs

from hexside.games.last_blitzkrieg.geography import Side
from hexside.games.last_blitzkrieg.position import Command, Situation, Turn, active_command, rule
from hexside.kit import Next, Option

How = Literal["menu", "next", "all"]


class HandOver(Struct, frozen=True):
    """The rest of this activation."""


class Delegate(Struct, frozen=True):
    how: How


def delegated(g: Situation, side: Side) -> bool:
    """Whether the question now before this side is the computer's to answer."""
    state = g.state
    staff = state.staffs[side]
    if now := state.active:
        concerned = state.commands.get((now.formation if now.side == side else now.against) or "")
        return concerned.delegated is not None if concerned else staff.chores
    if state.phase != "Activations":
        return staff.chores and state.phase != "Set-up"
    return _computer_picks(g, side)


def _computer_picks(g: Situation, side: Side) -> bool:
    """The player is asked at least once a turn, so that what has been handed over can always be taken back."""
    staff = g.state.staffs[side]
    return staff.picks is not None and staff.consulted


def choosable(g: Situation, side: Side, able: list[Command]) -> list[Command]:
    theirs = [command for command in able if command.delegated]
    return theirs if theirs and _computer_picks(g, side) else able


def hand_over_option(command: Command) -> Iterator[Option[HandOver]]:
    if not command.delegated:
        yield Option("hand over", HandOver(), "Leave it to the computer today")


@rule("P1")
def hand_over(g: Turn) -> Next:
    g.change(active_command(g), delegated="once")
    return []


def delegation_options(g: Situation, side: Side, able: list[Command]) -> Iterator[Option[Delegate]]:
    if _computer_picks(g, side):
        return
    if any(command.delegated for command in able):
        yield Option("computer plays one", Delegate("next"), "Let the computer activate one")
        yield Option("computer plays all", Delegate("all"), "Let the computer activate all its own")
    if len(able) > 1 or any(command.delegated for command in able) or g.state.staffs[side].muted:
        yield Option("delegate", Delegate("menu"), "Share the command…")


@rule("P1")
def brief_the_staff(g: Turn, side: Side, able: tuple[str, ...]) -> Next:
    """Before each choice of a formation. The computer chooses while it has been told to, or has all that are left."""
    staff, theirs = g.state.staffs[side], [g.state.commands[name].delegated for name in able]
    picks = None if not any(theirs) else "all" if all(theirs) and staff.consulted else staff.picks
    if picks != staff.picks:
        g.change(staff, picks=picks)
    return []


@rule("P1")
def delegate(g: Turn, side: Side, how: How) -> Next:
    staff = g.state.staffs[side]
    if how != "menu":
        g.change(staff, picks=how, consulted=True)
        return []
    mine = [command for command in g.state.commands.values() if command.side == side]
    kept, given = [one for one in mine if not one.delegated], [one for one in mine if one.delegated]
    menu = [Option("hand over some", "give", "Hand over some…")] * any(one.hq for one in kept)
    menu += [Option("keep only", "keep", "Hand over all but…")]
    menu += [Option("take back some", "take", "Take back some…")] * any(one.hq for one in given)
    menu += [Option("take back all", "all", "Take back all")] * bool(given)
    menu += [Option("warn me", "warn", "Warn me of isolation again")] * staff.muted
    choice = g.ask(side, "Choose which of your formations the computer commands, until you take them back.", menu)
    if choice == "give":
        _set(g, _pick(g, side, "Click the HQs of the formations to hand over.", kept, 1), "always")
    elif choice == "take":
        _set(g, _pick(g, side, "Click the HQs of the formations to take back.", given, 1), None)
    elif choice == "keep":
        own = _pick(
            g,
            side,
            "Click the HQs of the formations that you keep. The computer takes the rest, and the staff work.",
            mine,
            0,
        )
        _set(g, mine, "always")
        _set(g, own, None)
        g.change(staff, chores=True)
    elif choice == "all":
        _set(g, given, None)
        g.change(staff, chores=False)
    elif choice == "warn":
        g.change(staff, muted=False)
    return []


def _pick(g: Turn, side: Side, text: str, among: list[Command], least: int) -> list[Command]:
    options = [Option(f"pick {one.id}", one, one.id, "pick", one.formation.hq.name) for one in among if one.hq]
    return g.several(side, text, options, least=least)


def _set(g: Turn, commands: list[Command], delegated: Literal["always"] | None) -> None:
    g.put(*(structs.replace(command, delegated=delegated) for command in commands))

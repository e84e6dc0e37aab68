"""Moving combat trains, and jumping them and HQs (S6.2, S6.3)."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from msgspec import structs

from hexside.games.last_blitzkrieg.chores import advised, or_else
from hexside.games.last_blitzkrieg.forces import army, commands, enemy_army, enemy_of, rear_echelon
from hexside.games.last_blitzkrieg.geography import Side
from hexside.games.last_blitzkrieg.position import Command, Situation, Turn, active_command, deeds, mark, note, rule
from hexside.games.last_blitzkrieg.series.snafu import snafu_preview
from hexside.games.last_blitzkrieg.series.supply import Msr, describe, lines, msr, sites
from hexside.kit import Label, Next, Offer, Option, Preview, Refusal, menu

HQ_JUMP = 3
TRAINS_JUMP = 10
SOFT_JUMP = 4
_NO_SITE = Refusal(
    "Trains need a primary or secondary road that joins their HQ to a source, clear of the enemy.", "S6.1"
)


def may_move_trains(g: Situation, command: Command) -> bool:
    done = deeds(g, command.formation.trains)
    return not (command.trains_due or command.waiting or done.moved or done.held)


def site_options(found: Iterable[Msr]) -> Iterable[Offer[Msr]]:
    """Ask with `foresee` bound to `site_preview`."""
    at = {site.end: site for site in found}

    def options(hexes: Sequence[Label]) -> list[Option[Msr]]:
        return [
            Option(f"trains to {hex}", at[hex], "", "move" if at[hex].optimal else "far", None, hex) for hex in hexes
        ]

    return menu("trains to", list(at), options)


def site_preview(g: Situation, command: Command, site: Msr | None) -> Preview | None:
    if site is None:
        return None
    hex = site.end
    moved = structs.replace(command, trains=hex, route=site.stretch, ghost=True, msr_blocked=0)
    title = f"Trains to {g.setting.land.name(hex)}: {describe(site)}"
    return structs.replace(snafu_preview(g, moved), title=title, path=site.stretch, rule="S6.2")


@rule("S6.2")
def move_trains(g: Turn, only_if_needed: bool) -> Next:
    """Unasked, the player is troubled only if the route is broken or out of Optimal Distance and can be mended."""
    command = active_command(g)
    if not may_move_trains(g, command):
        return []
    name, route = command.formation.trains, msr(g, command)
    if only_if_needed and route and route.optimal:
        return []

    def options() -> Iterator[Offer[Msr]]:
        found = [site for site in sites(g, command) if site.end != command.trains]
        if not only_if_needed or not route or (found and found[0].optimal):
            yield from advised(site_options(found), "Move them to {}")

    text = f"{command.id}: {describe(route)}. Click a road hex for its trains, which will be Ghost for an activation."
    details = {"focus": [name], "why_not": lambda *_: _NO_SITE, "always": not only_if_needed}
    foresee = partial(site_preview, g, command)
    site = g.may(command.side, text, options(), decline="leave the trains", foresee=foresee, **details)
    mark(g, name, moved=bool(site), held=True)
    if site:
        _set_down(g, command, site, ghost=True)
    return []


def _set_down(g: Turn, command: Command, site: Msr, ghost: bool) -> None:
    hex = site.end
    g.change(command, trains=hex, route=site.stretch, ghost=ghost)
    g.tell(f"The trains of {command.id} go to {g.setting.land.name(hex)}.", side=command.side, hexes=[hex])


def settle_trains(g: Turn) -> None:
    """At the end of an activation, trains that have stood at Optimal Distance recover, and others turn Ghost."""
    command = active_command(g)
    route = msr(g, command)
    if route is None:
        g.change(command, route=())
        return
    ghost = not route.optimal or deeds(g, command.formation.trains).moved
    g.change(command, route=route.stretch, ghost=ghost)
    if ghost != command.ghost:
        change = f"turn Ghost: {describe(route)}" if ghost else "are no longer Ghost"
        g.tell(f"The trains of {command.id} {change}.", rule="S6.2", side=command.side)


def jumps(g: Situation, side: Side, hex: Label) -> Next:
    """What follows when a unit of this side enters the hex."""
    if hex not in rear_echelon(g, enemy_of(side)):
        return []
    victims = [command for command in commands(g, enemy_of(side)) if not command.waiting]
    trains = [command for command in g.state.commands.values() if command.trains == hex and command.side != side]
    return [
        *(overrun(command.id, True) for command in victims if command.hq == hex),
        *(overrun(command.id, False) for command in trains if not command.waiting),
    ]


@rule("S6.3")
def overrun(g: Turn, formation: str, hq: bool) -> Next:
    command = g.state.commands[formation]
    name = command.formation.hq.name if hq else command.formation.trains
    soft = g.setting.options.soft_jumps and g.die(6, f"Soft jump for {name}") <= SOFT_JUMP
    note(g, against=formation)
    g.tell(f"{name}: {'slipping away unharmed' if soft else 'jumped'}.", "loss", side=command.side)
    return [jump_hq(formation, soft) if hq else jump_trains(formation, soft)]


@rule("S6.3")
def jump_hq(g: Turn, formation: str, soft: bool) -> Next:
    command = g.state.commands[formation]
    options = (Option(f"hq to {hex}", hex, tone="retreat", hex=hex) for hex in _refuges(g, command))
    name = command.formation.hq.name
    hex = g.ask(command.side, f"{name} is overrun. Where does it go?", advised(options, "Go to {}"), focus=[name])
    g.change(command, hq=hex, route=(), jumped=True)
    if not soft:
        g.change(command, ghost=True, prepared_defense=False, coordination=True)
    g.tell(f"{name} escapes to {g.setting.land.name(hex)}.", side=command.side, hexes=[hex])
    return []


def _refuges(g: Situation, command: Command) -> list[Label]:
    """Legal hexes 3 or more away and out of the enemy's sights; in a pocket, any hex of its own units."""
    land, side, here = g.setting.land, command.side, command.hq
    assert here
    own = [unit.hex for unit in army(g, side).members(command.id) if unit.hex]
    open_, radius = lines(g, side), command.formation.hq.radius
    unsafe = open_.cut | enemy_army(g, side).engagement_zone[g.state.sight] | rear_echelon(g, enemy_of(side))

    def merit(hex: Label) -> tuple[int, bool, int, Label]:
        abandoned = sum(land.distance(hex, unit) > radius for unit in own)
        return abandoned, land.distance(hex, here) == HQ_JUMP, land.distance(hex, here), hex

    if own and not command.trains:
        return sorted(set(own), key=merit)
    for pool in (open_.network, land.hexes):
        away = {hex: gap for hex in pool if hex not in unsafe and (gap := land.distance(hex, here)) >= HQ_JUMP}
        if away:
            farthest = min(away.values()) + HQ_JUMP
            return sorted((hex for hex, gap in away.items() if gap <= farthest), key=merit)
    raise AssertionError("the enemy cannot cover every hex")


@rule("S6.3")
def jump_trains(g: Turn, formation: str, soft: bool) -> Next:
    command = g.state.commands[formation]
    name, here = command.formation.trains, command.trains
    assert here
    least = 1 if soft else TRAINS_JUMP
    found = (site for site in sites(g, command) if g.setting.land.distance(site.end, here) >= least)
    options = or_else(advised(site_options(found), "Go to {}"), "off the map")
    text = f"{name} are overrun. Where do they go?"
    site = g.ask(command.side, text, options, focus=[name], foresee=partial(site_preview, g, command))
    if site:
        _set_down(g, command, site, ghost=command.ghost or not soft)
    else:
        g.change(command, trains=None, route=())
        g.tell(f"The trains of {command.id} have nowhere to go, and leave the map.", side=command.side)
    return []

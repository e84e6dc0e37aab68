"""Moving combat trains (S6.2)."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import structs

from hexside.games.last_blitzkrieg.advice import advised_when_asked
from hexside.games.last_blitzkrieg.forces import entry_is_open
from hexside.games.last_blitzkrieg.position import Command, Situation, Turn, active_command, deeds, mark, rule
from hexside.games.last_blitzkrieg.series.sites import Sites
from hexside.games.last_blitzkrieg.series.snafu import snafu_preview
from hexside.games.last_blitzkrieg.series.supply import Msr, describe, msr
from hexside.kit import Label, Next, Offer, Option, Preview, Refusal, menu

_NO_SITE = Refusal(
    "Trains need a primary or secondary road that joins their HQ to a source, clear of the enemy.", "S6.1"
)


def may_move_trains(g: Situation, command: Command) -> bool:
    done = deeds(g, command.formation.trains)
    return not (command.trains_due or command.waiting or done.moved or done.held)


def site_options(sites: Sites, hexes: Sequence[Label], advice: str) -> Iterator[Offer[Msr]]:
    """Ask with `foresee` bound to `site_preview`."""

    def options(some: Sequence[Label]) -> list[Option[Msr]]:
        at = {site.end: site for site in sites.traced(some)}
        return [_site_option(at[hex]) for hex in some]

    if len(hexes) > 1:
        yield advised_when_asked(lambda: options([sites.best(hexes).end])[0], advice)
    yield from menu("trains to", hexes, options)


def _site_option(site: Msr) -> Option[Msr]:
    hex = site.end
    label = f"Trains to {hex}: {describe(site)}"
    return Option(f"trains to {hex}", site, label, "move" if site.optimal else "far", hex=hex)


def site_preview(g: Situation, command: Command, ghost: bool, site: Msr | None) -> Preview | None:
    """`ghost` is how the trains will be once they are there."""
    if site is None:
        return None
    hex = site.end
    moved = structs.replace(command, trains=hex, route=site.stretch, ghost=ghost, msr_blocked=0)
    title = f"Trains to {g.setting.land.name(hex)}: {describe(site)}"
    notes = ["These are the odds of the next SNAFU roll.", *["Trains that move are Ghost for one activation."] * ghost]
    preview = snafu_preview(g, moved, 0, False, *notes)
    return structs.replace(preview, title=title, path=site.stretch, rule="S6.2")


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
        sites = Sites(g, command)
        hexes = [hex for hex in sites.hexes if hex != command.trains]
        if not only_if_needed or not route or sites.best_is_optimal(hexes):
            yield from site_options(sites, hexes, "Move them to {}")

    text = f"Click a road hex for the trains of {command.id}, or leave them. Its supply route: {describe(route)}."
    details = {"focus": [name], "why_not": lambda *_: _NO_SITE, "always": not only_if_needed}
    foresee = partial(site_preview, g, command, True)
    site = g.may(command.side, text, options(), decline="leave the trains", foresee=foresee, **details)
    mark(g, name, moved=bool(site), held=True)
    if site:
        set_down(g, command, site, ghost=True)
    return []


def set_down(g: Turn, command: Command, site: Msr, ghost: bool) -> None:
    hex = site.end
    g.change(command, trains=hex, route=site.stretch, ghost=ghost)
    g.tell(f"The trains of {command.id} go to {g.setting.land.name(hex)}.", side=command.side, hexes=[hex])


@rule("S6.2")
def settle_trains(g: Turn) -> Next:
    """At the end of an activation, trains that have stood at Optimal Distance recover, and others turn Ghost."""
    command = active_command(g)
    if command.waiting and command.hq and entry_is_open(g, command.side, command.hq):
        command = g.change(command, waiting=False)
    route = msr(g, command)
    if (stretch := route.stretch if route else ()) != command.route:
        g.change(command, route=stretch)
    ghost = not route.optimal or deeds(g, command.formation.trains).moved if route else command.ghost
    if ghost != command.ghost:
        g.change(command, ghost=ghost)
        change = f"turn Ghost (supply route: {describe(route)})" if ghost else "are no longer Ghost"
        g.tell(f"The trains of {command.id} {change}.", side=command.side)
    return []

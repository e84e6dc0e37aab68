"""Rule 10.1: creeping one place, which is the only way into the enemy's."""

from collections.abc import Iterator, Sequence
from functools import partial

from hexside.games.against_all_odds.close_combat import preview
from hexside.games.against_all_odds.ground import Place
from hexside.games.against_all_odds.refusals import why_no_infiltration
from hexside.games.against_all_odds.setting import Profile
from hexside.games.against_all_odds.state import Play, Position, Unit, rule
from hexside.games.against_all_odds.troops import front
from hexside.games.against_all_odds.units import fresh, may_infiltrate, profile
from hexside.kit import Next, Offer, Option, menu

_DONE = Option("done", None, "End infiltration", "done")


def infiltrators(g: Position, side: str) -> list[Unit]:
    here, ground = front(g, side), g.setting.ground
    creeps, enemy = ground.creeps(g.state.rubble), here.theirs.held
    # Any other place is sure to have room, and to be one in which men may stop.
    doubtful = here.ours.held | ground.archway_roads
    return [
        unit
        for unit in filter(may_infiltrate, here.unlocked(here.ours.units))
        if (
            not doubtful.issuperset(creeps[unit.at]) or ways_in(g, unit)
            if fresh(unit)
            else not enemy.isdisjoint(creeps[unit.at]) and ways_in(g, unit)
        )
    ]


def ways_in(g: Position, unit: Unit) -> list[Place]:
    """Any place next to a unit that has done nothing this turn; else only the enemy's."""
    here, ground = front(g, unit.side), g.setting.ground
    near, enemy, full = ground.creeps(g.state.rubble)[unit.at], here.theirs.held, here.ours.crowded((unit,))
    if not fresh(unit):
        return [place for place in near if place in enemy and place not in full]
    passed = () if profile(g, unit).heavy else ground.archway_roads
    return [place for place in near if place not in full and (place not in passed or place in enemy)]


@rule("10.1")
def infiltration(g: Play, side: str) -> Next:
    why_not = partial(why_no_infiltration, g, side)
    text = "Pick a unit to infiltrate: it creeps one hex and draws no fire, or closes with the enemy."
    picked = g.ask(side, text, _picks(g, side), why_not=why_not)
    if picked is None:
        return []
    unit, sites = g.state.units[picked.id], g.setting.ground.sites
    text = f"Choose where {picked.name} infiltrates."
    place = g.ask(side, text, _destinations(g, unit), focus=(unit.id,), why_not=why_not, always=True)
    start, end = sites[unit.at], sites[place]
    deed = "closes with the enemy in" if place in front(g, side).theirs.held else "infiltrates to"
    hexes = (end.hex,) if start.hex == end.hex else (start.hex, end.hex)
    g.tell(f"{picked.name} {deed} {end.name}.", "move", side=side, hexes=hexes, pieces=(unit.id,))
    g.change(unit, at=place, done=True, last_target=None)
    return [infiltration(side)]


def _picks(g: Position, side: str) -> Iterator[Option[Profile | None]]:
    picks = g.setting.picks
    yield from [picks[unit.id] for unit in infiltrators(g, side)]
    yield _DONE


def _destinations(g: Position, unit: Unit) -> Iterator[Offer[Place]]:
    yield from menu("infiltrate", ways_in(g, unit), partial(_options, g, unit))


def _options(g: Position, unit: Unit, places: Sequence[Place]) -> Iterator[Option[Place]]:
    enemy = front(g, unit.side).theirs.held
    for place in places:
        action, site = f"infiltrate {place}", g.setting.ground.sites[place]
        if place in enemy:
            label = f"Close with the enemy in {site.name}"
            yield Option(action, place, label, "attack", hex=site.hex, preview=partial(preview, g, unit, place))
        else:
            yield Option(action, place, f"Infiltrate to {site.name}", "move", hex=site.hex)

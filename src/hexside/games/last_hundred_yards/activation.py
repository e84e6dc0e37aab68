"""Chapter 2: the side with the initiative acts, a platoon at a time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from msgspec import structs

from hexside.games.last_hundred_yards.forces import free, waiting_platoons
from hexside.games.last_hundred_yards.picking import give_order, picks, with_orders
from hexside.games.last_hundred_yards.reactions import call_for_reaction, give_standing_order
from hexside.games.last_hundred_yards.refusals import why_no_pick
from hexside.games.last_hundred_yards.setting import ENEMY, PEOPLE
from hexside.games.last_hundred_yards.state import Group, Play, Position, Unit, rule
from hexside.kit import Hold, Next, Offer, Option, lifting_order, listed, per_position

COORDINATED_ON = 8
_END_ACTIVATION = Option("done", None, "End the activation", "done")
_ACTIVATE_NONE = Option("done", None, "Activate no platoon", "done")


@rule("2.4")
def coordination(g: Play) -> Next:
    side = g.state.initiative
    platoons = [platoon for platoon in waiting_platoons(g) if platoon not in g.state.leaders_due]
    if len(platoons) < 2:
        return [activation()]
    if g.die(10, "Coordinated activation") < COORDINATED_ON:
        g.tell(f"{PEOPLE[side]} activate one platoon at a time.", side=side)
        return [activation()]
    if len(platoons) > 2:
        options = [Option(f"activate {id}", id, g.setting.platoons[id].name) for id in platoons]
        platoons = g.several(side, "Your roll lets two platoons act together: pick them.", options, least=2, most=2)
    both = listed([g.setting.platoons[platoon].name for platoon in platoons])
    g.tell(f"{PEOPLE[side]} activate {both} together.", side=side)
    g.set(active=tuple(platoons))
    return [activation()]


@rule("2.4", boundary=True)
def activation(g: Play) -> Next:
    return [act(), call_for_reaction(ENEMY[g.state.initiative]), end_activation()]


@rule("2.4")
def end_activation(g: Play) -> Next:
    state = g.state
    following = [activation()] if waiting_platoons(g) else []
    g.set(activated=state.activated + state.active, active=(), fresh_trails=())
    # After the last platoon nobody reacts, and the trails can wait for the end of the turn.
    if following:
        g.put(*[structs.replace(unit, trail=()) for unit in state.units.values() if unit.trail])
    return following


@rule("2.5")
def act(g: Play) -> Next:
    """The first unit to act says which platoon is activated."""
    side, active = g.state.initiative, g.state.active
    text, platoons, able = _to_activate(g)
    if not able:
        return []
    options = _answers(g, able, _END_ACTIVATION if active or len(platoons) == 1 else _ACTIVATE_NONE)
    picked: Group | Hold | None = g.ask(side, text, options, always=True, why_not=partial(why_no_pick, g, side, False))
    if picked is None:
        g.set(active=platoons)
        return []
    if isinstance(picked, Hold):
        give_standing_order(g, picked)
        return [act()]
    following = give_order(g, picked, False)
    if not active:
        platoon = picked[0].platoon
        g.set(active=(platoon,))
        if len(g.setting.platoons_of[side]) > 1:
            g.tell(f"{g.setting.platoons[platoon].name} is activated.", rule="2.4", side=side)
    return [*following, act()]


@per_position
def _to_activate(g: Position) -> tuple[str, tuple[str, ...], Sequence[Unit]]:
    """The question, the platoons that it is about, and their units that are free to act."""
    active = g.state.active
    platoons = active or waiting_platoons(g)
    able = [unit for unit in free(g, g.state.initiative) if unit.platoon in platoons]
    if not active and len(platoons) > 1:
        return "Pick a unit to act, which activates its platoon.", platoons, able
    title = " or ".join([g.setting.platoons[platoon].name for platoon in platoons])
    return f"Pick a unit of {title} to act.", platoons, able


def _answers(g: Position, able: Sequence[Unit], done: Option[None]) -> Iterator[Offer[Any]]:
    yield from picks(g, with_orders(g, able, False), False)
    yield done
    if hold := g.state.holds.get(g.state.initiative):
        yield from lifting_order(hold, g.state.turn)

"""Chapter 1: putting the counters on the map, some of them in secret."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from hexside.games.last_hundred_yards.concealment import new_id
from hexside.games.last_hundred_yards.forces import STACK, force
from hexside.games.last_hundred_yards.setting import PEOPLE, Platoon
from hexside.games.last_hundred_yards.state import Play, Position, Unit, rule
from hexside.kit import Label, Next, Offer, Option, Refusal, listed, menu, shuffled

Placing = tuple[str, Label]


def unplaced(g: Position) -> list[str]:
    """In the order in which they are placed."""
    return [id for platoon in g.setting.platoons.values() for id in platoon.deploys][len(g.state.placed) :]


def placing_id(number: int) -> str:
    """What its owner's view calls a counter during the set-up."""
    return f"placing-{number}"


@rule("10.3")
def announce_mission(g: Play) -> Next:
    mission, side = g.setting.mission, g.setting.attacker
    places = f" ({listed(g.setting.objectives)})" if mission.goal == "take" else ""
    text = (
        f"{PEOPLE[side]} attack from the {mission.forces[side].home}. They must {mission.goal} {mission.objective_name}"
    )
    g.tell(f"{text}{places} with a score of {mission.limit} or less.", side=side, hexes=g.setting.objectives)
    return []


@rule("1.5", boundary=True)
def deploy(g: Play) -> Next:
    side, left = g.setting.defender, unplaced(g)
    if not g.setting.zone:
        return []
    if not left:
        ready = Option("ready", None, "End the set-up", "done")
        g.ask(side, "Check your set-up, which the enemy will see as blank counters.", [ready], always=True)
        return []

    def options() -> Iterator[Offer[Label | None]]:
        taken = [hex for _, hex in g.state.placed]
        full, zone = {hex for hex in taken if taken.count(hex) >= STACK}, g.setting.zone
        yield from menu("place", [hex for hex in zone if hex not in full] if full else zone, _placings)
        yield Option("place the rest", None, "Place the rest for me")

    def why_not(hex: Label | None, piece: str | None) -> Refusal:
        if hex in g.setting.zone:
            return Refusal(f"A hex holds {STACK} of your counters at most.", "1.2")
        return Refusal("Set up inside the marked area.", "1.5")

    name = g.setting.counters[left[0]].name
    text = f"Place {name} in secret ({len(left)} to go), against an attack from the shaded hexes."
    hex = g.ask(side, text, options(), why_not=why_not, focus=[placing_id(len(g.state.placed))])
    if hex is None:
        return [post_the_rest(), deploy()]
    g.set(placed=(*g.state.placed, (left[0], hex)))
    return [deploy()]


def _placings(hexes: Sequence[Label]) -> list[Option[Label]]:
    return [Option(f"place {hex}", hex, f"In {hex}", "move", hex=hex) for hex in hexes]


@rule("1.5")
def post_the_rest(g: Play) -> Next:
    """Each to a post of its own, by lot, except that a leader joins a combat unit."""
    placed, counters = list(g.state.placed), g.setting.counters
    for id in unplaced(g):
        crowd = Counter(hex for _, hex in placed)
        hexes = [hex for hex in g.setting.posts if not crowd[hex]]
        if counters[id].kind == "leader":
            hexes = [hex for other, hex in placed if counters[other].steps and crowd[hex] < STACK] or hexes
        placed.append((id, g.draw("A post", hexes, secret=True)))
    g.set(placed=tuple(placed))
    return []


def _places(g: Play, platoon: Platoon) -> list[Placing]:
    if platoon.deploys:
        return list(g.state.placed)
    dealt = platoon.dealt if g.setting.dealt else ()
    swapped = dict(zip(dealt, shuffled(g, dealt), strict=True))
    return [(swapped.get(id, id), hex) for id, hex in platoon.at.items()]


def _could_be(g: Position, platoon: Platoon, hex: Label) -> tuple[str, ...]:
    """Where some counters are dealt, the briefing says where the rest are."""
    if platoon.dealt and g.setting.dealt:
        return tuple(id for id, start in platoon.at.items() if id in platoon.dealt or start == hex)
    return tuple(dict.fromkeys(platoon.counters))


@rule("1.4")
def take_positions(g: Play) -> Next:
    """Counters are numbered hex by hex and shuffled within a hex, so that their ids and order betray nothing."""
    lined_up = []
    for id, platoon in g.setting.platoons.items():
        places = _places(g, platoon)
        for hex in sorted({hex for _, hex in places}):
            lined_up += [(id, counter, hex) for counter in shuffled(g, [it for it, at in places if at == hex])]
    platoons = g.setting.platoons
    g.put(
        *[Unit(new_id(g), platoons[id].side, id, it, hex, _could_be(g, platoons[id], hex)) for id, it, hex in lined_up]
    )
    side, works = g.setting.defender, g.setting.charts.terrain["position"]
    held = sorted(force(g, side).stacks)
    g.set(placed=(), improved=tuple(hex for hex in held if g.setting.ground.terrain[hex].fire > works.fire))
    g.tell(f"{PEOPLE[side]} are dug in. Every counter starts concealed.", side=side)
    return []

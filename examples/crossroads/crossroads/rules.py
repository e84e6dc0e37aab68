"""The rules, under the numbers that data/rules.toml gives them."""

from collections.abc import Iterator
from functools import partial

from crossroads.state import SIDES, Play, Position, Squad
from hexside.kit import Label, Next, Option, Preview, Rulebook, Step, Term, Total, chances, odds, total

MOVEMENT, RANGE, TO_HIT = 3, 2, 6
rule = Rulebook()


@rule("1", boundary=True)
def game_turn(g: Play) -> Next:
    g.set(turn=g.state.turn + 1)
    g.tell(f"Turn {g.state.turn}", "turn")
    last = g.state.turn >= g.setting.meeting.turns
    return [*map(order, g.state.squads), victory() if last else game_turn()]


@rule("1")
def order(g: Play, id: str) -> Next:
    if not (squad := g.state.squads.get(id)):
        return []
    chosen = g.may(squad.side, f"Move {id}, or fire with it.", orders(g, squad), decline="stay", focus=[id])
    return [chosen] if chosen else []


def orders(g: Position, squad: Squad) -> Iterator[Option[Step]]:
    """An option's value can be anything. Here it is the step that carries the order out."""
    occupied = [other.hex for other in g.state.squads.values() if other is not squad]
    ways = g.setting.router.within(squad.hex, MOVEMENT, occupied)
    for hex in ways.before:
        way = partial(Preview, f"Move to {hex}", ways.path(hex), ways.cost[hex])
        yield Option(f"move to {hex}", move(squad.id, ways.path(hex)), tone="move", hex=hex, preview=way)
    for enemy in g.state.squads.values():
        if enemy.side != squad.side and g.board.distance(squad.hex, enemy.hex) <= RANGE:
            shot = partial(foresee, g, squad, enemy)
            yield Option(f"fire at {enemy.id}", fire(squad.id, enemy.id), tone="attack", piece=enemy.id, preview=shot)


@rule("2")
def move(g: Play, id: str, path: tuple[Label, ...]) -> Next:
    squad = g.change(g.state.squads[id], hex=path[-1])
    g.tell(f"{id} moves to {squad.hex}.", "move", side=squad.side, hexes=path, pieces=[id])
    return []


def firepower(g: Position, firer: Squad, target: Squad) -> Total:
    ground = g.board.hex(target.hex).terrain
    return total("Added to the die", Term("Steps", firer.steps), Term(ground.title(), g.setting.terrain[ground].fire))


def outcome(added: Total, die: int) -> str:
    return "hit" if die + added.value >= TO_HIT else "miss"


def foresee(g: Position, firer: Squad, target: Squad) -> Preview:
    added = firepower(g, firer, target)
    likely = chances(odds(partial(outcome, added)), {"hit": "good", "miss": "plain"})
    return Preview(f"Fire at {target.id}", totals=(added,), odds=likely, firers=(firer.hex,), target=target.hex)


@rule("3")
def fire(g: Play, id: str, at: str) -> Next:
    firer, target = g.state.squads[id], g.state.squads[at]
    added = firepower(g, firer, target)
    result = outcome(added, g.die(6, f"{id} fires"))
    g.tell(f"{id} fires at {at}: a {result}.", "fire", side=firer.side, hexes=[firer.hex, target.hex], totals=[added])
    if result == "hit" and not g.change(target, steps=target.steps - 1).steps:
        g.remove(target)
        g.tell(f"{at} is destroyed.", "loss", side=target.side, hexes=[target.hex])
    return []


def holder(g: Position) -> str | None:
    return next((squad.side for squad in g.state.squads.values() if squad.hex == g.setting.meeting.objective), None)


@rule("4")
def victory(g: Play) -> Next:
    side = holder(g)
    g.finish(side, f"The {SIDES[side]}s hold the village." if side else "Nobody holds the village.")
    return []

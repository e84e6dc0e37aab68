"""Moves as they are offered to a player: their options and their previews."""

from collections.abc import Iterable, Sequence

from msgspec import Struct, structs

from hexside.games.against_all_odds import routes
from hexside.games.against_all_odds.battle import COMPASS
from hexside.games.against_all_odds.ground import Ground, Place
from hexside.games.against_all_odds.opportunity import shots
from hexside.games.against_all_odds.routes import Move, Ring, Ways
from hexside.games.against_all_odds.setting import ENEMY
from hexside.games.against_all_odds.state import Group, Position, Unit
from hexside.games.against_all_odds.units import profile, ready, shelter, spoken
from hexside.kit import Offer, Option, OptionTone, Preview, counted, listed, menu

VERBS = {"assault": "move", "run": "run", "crawl": "crawl"}
_ON_FOOT = {"assault": "Assault move", "run": "Run", "crawl": "Crawl"}
_ON_TRACKS = _ON_FOOT | {"assault": "Drive", "run": "Full speed"}
_AFTERWARDS = {
    "assault": "It may still fire this turn, less well.",
    "run": "It cannot fire or infiltrate this turn.",
    "crawl": "It is harder to hit on the way, and may still fire at half strength, but cannot infiltrate.",
}


class Pivot(Struct, frozen=True):
    facing: int


class _Options(Struct, frozen=True, gc=False):
    """Thousands of menus are kept, and the garbage collector would have to look through as many partial functions."""

    ground: Ground
    ring: Ring
    words: str
    tone: OptionTone

    def __call__(self, ends: Sequence[Place]) -> list[Option[Move]]:
        ring, verb = self.ring, VERBS[self.ring.pace]
        return [
            Option(f"{verb} {it.place}", ring.to(it.place), f"{self.words} to {it.name}", self.tone, None, it.hex)
            for it in map(self.ground.sites.__getitem__, ends)
        ]


def _menu(ground: Ground, ways: Ways, ring: Ring, tone: OptionTone) -> Iterable[Offer[Move]]:
    words = (_ON_TRACKS if ways.gait == "tank" else _ON_FOOT)[ring.pace]
    return menu(VERBS[ring.pace], ring.ends, _Options(ground, ring, words, tone))


def at_any_pace(ground: Ground, ways: Ways) -> list[Offer[Move]]:
    """To each place at the slowest pace that gets there. Those beyond an assault move show as the dearer."""
    found: list[Offer[Move]] = []
    beyond = ways.crawls.ends
    for ring in ways.rings:
        found += _menu(ground, ways, ring, "move" if ring.pace == "assault" else "far")
        beyond = tuple([end for end in beyond if end not in ring.ends])
    if beyond:
        found += _menu(ground, ways, structs.replace(ways.crawls, ends=beyond), "far")
    return found


def at_one_pace(g: Position, group: Group, budget: routes.Budget | None) -> Iterable[Offer[Move]]:
    """With no budget, at a crawl."""
    ways = routes.ways(g, group, budget)
    for ring in ways.rings if budget else (ways.crawls,):
        yield from _menu(g.setting.ground, ways, ring, "move")


def pivots(unit: Unit) -> Iterable[Option[Pivot]]:
    return (Option(f"face {name}", Pivot(facing)) for facing, name in enumerate(COMPASS) if facing != unit.facing)


def preview(g: Position, group: Group, move: object) -> Preview | None:
    if not isinstance(move, Move):
        return None
    ground, tank, path = g.setting.ground, profile(g, group[0]).tank, move.path
    notes = list(_afterwards(g, group, move))
    watchers = ready(g, ENEMY[group[0].side])
    if seen := [spoken(g, it) for it in path[1:] if any(shots(g, watchers, watchers, group, it, move.pace))]:
        notes.append(f"Open to opportunity fire in {listed(seen)}.")
    if not tank and (swept := [spoken(g, place) for place in path[1:] if place in g.state.residual]):
        notes.append(f"Residual fire in {listed(swept)}.")
    if not tank and (cover := shelter(g, move.end)).cover:
        notes.append(f"{cover.name}: cover {cover.cover}.")
    if tank and move.end in ground.swamp:
        notes.append("The swamp will immobilise it.")
    elif tank and (tests := routes.tests_on(g, group[0], path)):
        mire = g.setting.charts.numbers["mire"]
        notes.append(f"It must test {counted(tests, 'time')}, and is immobilised on {mire} or less.")
    return Preview(
        f"{(_ON_TRACKS if tank else _ON_FOOT)[move.pace]} to {spoken(g, move.end)}",
        path=tuple(dict.fromkeys(ground.hex[place] for place in path)),
        cost=None if move.pace == "crawl" else move.cost,
        notes=tuple(notes),
        rule="4.4" if tank else "4.1",
    )


def _afterwards(g: Position, group: Group, move: Move) -> Iterable[str]:
    """What the pace costs those who could have fired."""
    armed = [profile(g, it) for it in group if not (it.broken or it.disarmed or profile(g, it).leader)]
    if any(it.heavy for it in armed):
        yield "A heavy weapon cannot fire once it has moved."
    elif armed:
        yield "It cannot fire this turn." if armed[0].tank and move.pace == "run" else _AFTERWARDS[move.pace]

"""One side's roads as the enemy has left them, and which hexes on them are Legal (S6.1, 1.3, 1.4)."""

from collections.abc import Callable
from functools import lru_cache, partial
from operator import contains, getitem

from hexside.games.last_blitzkrieg.forces import (
    Army,
    closed_bridges,
    enemy_army,
    unheld_victory_hexes,
)
from hexside.games.last_blitzkrieg.geography import Side
from hexside.games.last_blitzkrieg.land import Closed, Land, Links
from hexside.games.last_blitzkrieg.position import Situation
from hexside.games.last_blitzkrieg.zones import NOWHERE, all_of
from hexside.kit import Label, Tree, flood, kept, path_in, per_side

FAR = 20
"""Sites for trains are listed only this far from the HQ, unless there is none nearer."""


class Lines:
    """One side's roads, as the enemy has left them."""

    def __init__(
        self, land: Land, closed: Closed, enemy: Army, unheld: frozenset[Label], sources: tuple[Label, ...]
    ) -> None:
        self.roads, self.enemy, self.unheld, self.sources = land.roads(closed), enemy, unheld, sources
        self.cut = enemy.zoc.union(enemy.held, unheld)
        self._land, self._closed = land, closed
        self._known: dict[Label, bool] = {hex: hex not in self.cut for hex in sources}

    @kept
    def network(self) -> Tree:
        """The Legal hexes that reach a source by primary and secondary roads, each with the next hex toward it."""
        return _network(self._land, self._closed, self.cut, self.sources)

    @kept
    def network_once_cleared(self) -> Tree:
        """As it would be with the enemy's units out of the way, but his victory hexes still his."""
        return _network(self._land, self._closed, self.unheld, self.sources)

    @kept
    def rearward(self) -> Links:
        """No hex that is not in it can be Legal."""
        return _rearward(self._land, self._closed, self.sources)

    def is_legal(self, hex: Label) -> bool:
        """Whether it is in the `network`. Heading for a source finds that out without tracing all of it."""
        known, cut = self._known, self.cut
        if hex in known or hex in cut:
            return known.get(hex, False)
        if hex not in (rearward := self.rearward):
            return False
        if cut.isdisjoint(_way_home(self._land, self._closed, self.sources)(hex)):
            known[hex] = True
            return True
        seen, ahead = {hex}, [hex]
        while ahead and ahead[-1] not in known:
            for there in rearward[ahead.pop()]:
                if there not in seen and there not in cut:
                    seen.add(there)
                    ahead.append(there)
        legal = bool(ahead) and known[ahead[-1]]
        known.update(dict.fromkeys(seen, legal))
        return legal

    def is_whole(self, stretch: tuple[Label, ...]) -> bool:
        onward = stretch[1:]
        return self.cut.isdisjoint(onward) and all(map(contains, map(self.roads.__getitem__, stretch), onward))

    def uses_tracks(self, stretch: tuple[Label, ...]) -> bool:
        return any(map(getitem, map(self.roads.__getitem__, stretch), stretch[1:]))

    def spread(
        self, start: Label, tracks: bool, depth: int, goal: Label | None, avoid: frozenset[Label] = NOWHERE
    ) -> Tree:
        barred = all_of(self.cut, avoid) if avoid else self.cut
        return flood(self._land.links(self._closed, True, tracks), [start], depth, barred, goal)

    def has_detour(self, start: Label, end: Label, avoid: Label) -> bool:
        """Whether a stretch of no more than `FAR` hexes can go round this one."""
        land, closed, cut = self._land, self._closed, self.cut
        if end in cut or (direct := _detour_in_peace(land, closed, start, end, avoid)) is None:
            return False
        if cut.isdisjoint(direct):
            return True
        links = land.links(closed, True, True)
        return land.ruler.any_way(links, start, end, FAR, lambda hex: hex in cut or hex == avoid) is not None


@lru_cache(512)
def _detour_in_peace(land: Land, closed: Closed, start: Label, end: Label, avoid: Label) -> tuple[Label, ...] | None:
    return land.ruler.any_way(land.links(closed, True, True), start, end, FAR, avoid.__eq__)


@lru_cache(8)
def _rearward(land: Land, closed: Closed, sources: tuple[Label, ...]) -> Links:
    """The network with no enemy about. From each hex, the way that is nearest to a source comes last."""
    links, order = land.links(closed, True, False), _network(land, closed, frozenset(), sources)
    nearness = {hex: -place for place, hex in enumerate(order)}
    return {hex: tuple(sorted(links[hex], key=nearness.__getitem__)) for hex in order}


@lru_cache(4)
def _way_home(land: Land, closed: Closed, sources: tuple[Label, ...]) -> Callable[[Label], tuple[Label, ...]]:
    """From a hex of that network to its nearest source. It mostly serves with the enemy about too."""
    return lru_cache(512)(partial(path_in, _network(land, closed, frozenset(), sources)))


@lru_cache(16)
def _network(land: Land, closed: Closed, cut: frozenset[Label], sources: tuple[Label, ...]) -> Tree:
    return flood(land.links(closed, True, False), [hex for hex in sources if hex not in cut], barred=cut)


_lines = lru_cache(8)(Lines)


def lines(g: Situation, side: Side) -> Lines:
    land, unheld = g.setting.land, unheld_victory_hexes(g, side)
    return _lines(land, closed_bridges(g), enemy_army(g, side), unheld, _sources(g, side))


@per_side("turn")
def _sources(g: Situation, side: Side) -> tuple[Label, ...]:
    return tuple([hex for hex, opens in g.setting.supply[side].items() if opens <= g.state.turn])

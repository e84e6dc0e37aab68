"""Where a formation's trains could stand (S6.2)."""

from collections.abc import Collection, Container, Iterator

from hexside.games.last_blitzkrieg.forces import commands, enemy_of, rear_echelon
from hexside.games.last_blitzkrieg.position import Command, Situation
from hexside.games.last_blitzkrieg.series.lines import FAR, Lines, lines
from hexside.games.last_blitzkrieg.series.supply import OPTIMAL, Msr, hq_is_legal, rated, streams_of, ways_to_trace
from hexside.games.last_blitzkrieg.zones import NOWHERE
from hexside.kit import Label, Tree, kept, path_in

_SAFE, _COMFORTABLE = 6, 7
"""Advice puts trains this far from the enemy, and this far behind the HQ."""
_OUT_OF_DISTANCE = 2
"""It counts as this many flaws."""


class Sites:
    """The Legal hexes in which its trains would complete the route. Of the hundreds, few need to be traced."""

    def __init__(self, g: Situation, command: Command) -> None:
        self._hq, self._open, self._ruler = command.hq or "", lines(g, command.side), g.setting.land.ruler
        self._streams, self._trees = streams_of(g, command), dict[tuple[bool, frozenset[Label]], Tree]()
        self._depth = FAR
        self.hexes: list[Label] = []
        """The nearer first."""
        if not self._hq or command.waiting or not hq_is_legal(g, command, self._open):
            return
        for depth in (FAR, 4 * FAR):
            self._depth = depth
            tree = self._trees[True, NOWHERE] = self._open.spread(self._hq, True, depth, None)
            self.hexes = _clear_of_the_enemy(g, command, _legal_ones(tree, self._open))
            if self.hexes:
                break

    def traced(self, hexes: Collection[Label]) -> Iterator[Msr]:
        """The route to each of these sites, by the first way of tracing that gets there."""
        if not (left := set(hexes)):
            return
        for tracks, far, avoid in ways_to_trace(self._hq, self._streams, self._depth):
            # A short search is the start of the long one.
            if (tracks, avoid) not in self._trees:
                depth = far if avoid else self._depth
                self._trees[tracks, avoid] = self._open.spread(self._hq, tracks, depth, None, avoid)
            for hex in filter(left.__contains__, tree := self._trees[tracks, avoid]):
                if len(stretch := path_in(tree, hex)) - 1 > far:
                    break
                yield rated(stretch, self._open, self._streams)
                left.remove(hex)
            if not left:
                return

    @kept
    def ranked(self) -> list[Msr]:
        """The best first."""
        found = list(self.traced(self.hexes))
        threats = self._ruler.inside(self._hq, OPTIMAL[-1] + _SAFE - 1, self._open.enemy.held) if found else []
        fewest = min(map(_flaws, found), default=0)

        def merit(site: Msr) -> tuple[int, int, int]:
            room = min(_SAFE, *self._ruler.ranges(site.end, threats)) if threats and _flaws(site) == fewest else 0
            return _flaws(site), -room, abs(site.length - _COMFORTABLE)

        return sorted(found, key=merit)

    def best(self, hexes: Collection[Label]) -> Msr:
        among = set(hexes)
        return next(site for site in self.ranked if site.end in among)

    def best_is_optimal(self, hexes: Collection[Label]) -> bool:
        """Mostly one site settles it. They need ranking only if each at Optimal Distance has both lesser flaws."""
        if any(_flaws(site) < _OUT_OF_DISTANCE for site in self.traced(hexes)):
            return True
        return bool(hexes) and self.best(hexes).optimal


def _flaws(site: Msr) -> int:
    return _OUT_OF_DISTANCE * (not site.optimal) + site.tracks + site.crosses


def _legal_ones(tree: Tree, open_: Lines) -> dict[Label, None]:
    legal, by_road = dict[Label, None](), open_.rearward
    for hex in filter(by_road.__contains__, tree):
        # A hex reached by road is as Legal as the last, unless that is the HQ's, which may lie in an enemy zone.
        if (last := tree[hex]) in by_road[hex] and tree[last] is not None:
            if last in legal:
                legal[hex] = None
        elif open_.is_legal(hex):
            legal[hex] = None
    return legal


def _clear_of_the_enemy(g: Situation, command: Command, hexes: dict[Label, None]) -> list[Label]:
    """Not with his HQs or trains, nor where they would cut one of his routes."""
    enemy = enemy_of(command.side)
    crossed = [other for other in commands(g, enemy) if not hexes.keys().isdisjoint(other.route)]
    taken = rear_echelon(g, enemy).union(*[_only_way(g, other, hexes) for other in crossed])
    return [hex for hex in hexes if hex not in taken]


def _only_way(g: Situation, command: Command, among: Container[Label]) -> list[Label]:
    """Of these hexes, those that the stretch from its HQ to its trains cannot go round."""
    route, open_ = command.route, lines(g, command.side)
    return [hex for hex in route[1:-1] if hex in among and not open_.has_detour(route[0], route[-1], hex)]

"""The campaign's tables in `data/tables.toml`, typed."""

from collections import defaultdict
from fractions import Fraction
from itertools import product

from msgspec import Struct

from hexside.games.vire.forces import Item
from hexside.kit import Memo, Reference


class Level(Struct, frozen=True):
    name: str
    points: int
    variation: tuple[int, ...]


class Replacement(Struct, frozen=True):
    name: str
    price: int


class Asset(Struct, frozen=True):
    """A line of the American support list."""

    name: str
    price: int
    delay: str
    most: int | None = None
    gunner: bool = False
    crew: tuple[int, ...] = (0,)


class Delay(Struct, frozen=True):
    minutes: tuple[int, ...]
    effect: tuple[int, ...] = ()


class Shelling(Struct, frozen=True):
    break_point: int
    green: bool = False


class Charts:
    def __init__(self, reference: Reference) -> None:
        table = reference.table
        self.levels = table("resistance").read(Level)
        self.ladder = sorted({level.points + change for level in self.levels.values() for change in level.variation})
        self.patrols: dict[str, list[int]] = {row.id: row.cells["modifiers"] for row in table("patrols").rows}
        self.rungs: list[int] = [row.cells["rungs"] for row in table("intelligence").rows]
        self.replacements = table("american_prices").read(Replacement)
        self.assets = table("support").read(Asset)
        self.delays = table("delays").read(Delay)
        self.shellings = list(table("bombardment").read(Shelling).values())
        self.results: dict[int, list[str]] = {int(row.id): row.cells["by_areas"] for row in table("results").rows}
        self.german_list = table("german_prices").read(Item)
        self.errors = Memo(self._errors)
        self.reports: Memo[tuple[int, str], dict[int, float]] = Memo(lambda key: self._reports(*key))

    def points(self, level: str, die: int) -> int:
        return self.levels[level].points + self.levels[level].variation[die - 1]

    def error(self, row: str, d6: int, d10: int) -> int:
        """The rungs by which a report is out."""
        return self.rungs[min(10, max(1, d10 + self.patrols[row][d6 - 1])) - 1]

    def _errors(self, row: str) -> dict[int, Fraction]:
        """The exact chance that a report on this row is out by each number of rungs."""
        throws = [self.error(row, d6, d10) for d6, d10 in product(range(1, 7), range(1, 11))]
        return {rungs: Fraction(throws.count(rungs), len(throws)) for rungs in sorted(set(throws))}

    def _reports(self, points: int, row: str) -> dict[int, float]:
        """The chance of each report of a garrison."""
        found: dict[int, Fraction] = defaultdict(Fraction)
        for rungs, chance in self.errors[row].items():
            found[self.reported(points, rungs)] += chance
        return {report: float(chance) for report, chance in found.items()}

    def reported(self, points: int, rungs: int) -> int:
        """An umpire may have corrected the points to a number between two rungs."""
        if not rungs:
            return points
        rung = min(range(len(self.ladder)), key=lambda n: abs(self.ladder[n] - points))
        return self.ladder[min(len(self.ladder) - 1, max(0, rung + rungs))]

    def shelling(self, total: int) -> Shelling:
        return self.shellings[min(10, total) - 1]

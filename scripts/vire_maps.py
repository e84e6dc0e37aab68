"""Draws the twenty tables of East of the Vire as one stretch of bocage, and cuts it up, so that they all join.

The published maps are lost. The names are of places near La Meauffe; the ground is invented. Run it with no arguments.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import groupby, pairwise
from pathlib import Path
from random import Random

FOLDER = Path(__file__).parents[1] / "src/hexside/games/vire/data/maps"
WIDE, DEEP = 20, 12
"""One table, in hexes of 4 inches."""

Cell = tuple[int, int]
"""A column and a row of the whole country, counted from 1."""

# Title; per cent of the fields that are woods, orchards and crops; the chief place, and its buildings (C is a church).
AREAS = {
    "A1": ("The Vire meadows", 4, 8, 10, "La Germainerie", (7, 8), "SH"),
    "B1": ("La Meauffe", 4, 20, 20, "La Meauffe", (14, 8), "CSSHSH"),
    "C1": ("Le Bois de Fors", 26, 8, 15, "Fors", (6, 9), "SH"),
    "D1": ("La Rivière", 6, 12, 40, "La Rivière", (13, 7), "SHH"),
    "A2": ("The embankment", 10, 10, 20, "La Maison Blanche", (15, 9), "SH"),
    "B2": ("Saint-Gilles", 6, 22, 15, "Saint-Gilles", (10, 8), "CSSSH"),
    "C2": ("La Mare", 8, 14, 25, "La Mare", (13, 7), "SHSH"),
    "D2": ("Le Carillon", 14, 16, 15, "Le Carillon", (9, 8), "SSHS"),
    "A3": ("The level crossing", 5, 10, 35, "La Halte", (9, 7), "SH"),
    "B3": ("The château", 22, 20, 8, "Le Château", (7, 8), "SSS"),
    "C3": ("La Petite Ferme", 4, 12, 45, "La Petite Ferme", (10, 7), "SHH"),
    "D3": ("The cider orchards", 4, 45, 10, "Le Pressoir", (14, 9), "HSH"),
    "A4": ("Le Moulin", 12, 10, 12, "Le Moulin", (14, 7), "SH"),
    "B4": ("La Hôterie", 6, 18, 30, "La Hôterie", (13, 9), "SHSH"),
    "C4": ("The beech wood", 34, 6, 12, "La Hêtraie", (8, 8), "HH"),
    "D4": ("Le Mesnil", 6, 22, 25, "Le Mesnil", (8, 7), "CSHSH"),
    "A5": ("Pont-Hébert", 4, 16, 15, "Pont-Hébert", (5, 6), "SSSHSS"),
    "B5": ("La Capelle", 10, 18, 25, "La Capelle", (11, 7), "CSH"),
    "C5": ("The crossroads", 6, 10, 40, "Le Carrefour", (10, 8), "SSH"),
    "D5": ("The Saint-Lô road", 16, 20, 20, "Les Romains", (12, 9), "SHS"),
}
LANES = (
    ((9, 1), (7, 8), (5, 16), (6, 25), (9, 31), (14, 34), (14, 43), (15, 50), (14, 55)),
    ((35, 1), (34, 8), (33, 14), (30, 20), (30, 26), (27, 32), (30, 38), (33, 45), (31, 55)),
    ((49, 1), (46, 9), (50, 14), (53, 19), (53, 25), (50, 31), (48, 38), (48, 44), (50, 56), (51, 60)),
    ((71, 1), (73, 7), (72, 14), (69, 20), (71, 27), (74, 33), (71, 38), (68, 43), (72, 57)),
    ((34, 8), (46, 9)),
    ((73, 7), (80, 9)),
    ((5, 20), (15, 21), (30, 20)),
    ((53, 19), (69, 20)),
    ((1, 32), (9, 31)),
    ((27, 32), (50, 31)),
    ((14, 43), (33, 45)),
    ((68, 43), (80, 42)),
)
HIGHWAY = ((1, 54), (14, 55), (31, 55), (50, 56), (72, 57), (80, 58))
# It leaves B1 for A2 at the corner where the two touch.
RAILWAY = ((27, 1), (26, 6), (23, 11), (21, 12), (20, 13), (14, 16), (11, 21), (11, 30), (8, 38), (8, 48), (9, 60))
EMBANKED = ("B1", "A2")
# Each brook runs between two columns, about a row.
BROOKS = (("La Jouenne", 42, 80, 16.4), ("Ruisseau du Moulin", 1, 44, 40.6))
LEGEND = {
    ".": "open",
    "f": "fields",
    "o": "orchard",
    "w": "woods",
    "S": "stone-building",
    "H": "wooden-building",
    "C": "church",
}
CELLS = [(column, row) for column in range(1, 4 * WIDE + 1) for row in range(1, 5 * DEEP + 1)]


def centre(cell: Cell) -> tuple[float, float]:
    return cell[0] * math.sqrt(3) / 2, cell[1] + cell[0] % 2 / 2


def neighbours(cell: Cell) -> list[Cell]:
    column, row = cell
    up = row - 1 + column % 2
    near = [(column, row - 1), (column, row + 1), *((column + side, up + down) for side in (-1, 1) for down in (0, 1))]
    return [(column, row) for column, row in near if 1 <= column <= 4 * WIDE and 1 <= row <= 5 * DEEP]


def area_of(cell: Cell) -> str:
    return f"{'ABCD'[(cell[0] - 1) // WIDE]}{(cell[1] - 1) // DEEP + 1}"


def cell_in(area: str, column: int, row: int) -> Cell:
    return "ABCD".index(area[0]) * WIDE + column, (int(area[1]) - 1) * DEEP + row


def label(cell: Cell) -> str:
    return f"{(cell[0] - 1) % WIDE + 1:02}{(cell[1] - 1) % DEEP + 1:02}"


def course(waypoints: tuple[Cell, ...], cost: Callable[[Cell], float]) -> list[Cell]:
    """The cheapest way through the waypoints, held near the straight line between each two."""
    way = [waypoints[0]]
    for start, end in pairwise(waypoints):
        (x, y), (far_x, far_y) = centre(start), centre(end)
        frontier: list[tuple[float, tuple[Cell, ...]]] = [(0, (start,))]
        seen = set()
        while (found := heappop(frontier))[1][-1] != end:
            spent, path = found
            for cell in () if path[-1] in seen else neighbours(path[-1]):
                here_x, here_y = centre(cell)
                astray = abs((here_x - x) * (far_y - y) - (here_y - y) * (far_x - x)) / math.dist(
                    (x, y), (far_x, far_y)
                )
                heappush(frontier, (round(spent + cost(cell) + astray / 8, 6), (*path, cell)))
            seen.add(path[-1])
        way += found[1][1:]
    return way


def patches(owner: dict[Cell, object]) -> Iterator[list[Cell]]:
    """Each connected patch of cells with one owner."""
    left = dict(owner)
    while left:
        patch = [next(iter(left))]
        mine = left.pop(patch[0])
        for cell in patch:
            for near in neighbours(cell):
                if near in left and left[near] == mine:
                    del left[near]
                    patch.append(near)
        yield patch


class Country:
    def __init__(self) -> None:
        self.chance = Random(1944)
        rough = {cell: 1 + self.chance.random() / 2 for cell in CELLS}
        self.railway = course(RAILWAY, lambda cell: 1)
        self.highway = course(HIGHWAY, lambda cell: 1)
        self.lanes = [course(lane, lambda cell: rough[cell] + 3 * (cell in self.railway)) for lane in LANES]
        self.roads = {*self.highway, *(cell for lane in self.lanes for cell in lane)}
        self.ways = self.roads | set(self.railway)
        self.terrain = dict.fromkeys(CELLS, ".")
        self.names: dict[Cell, str] = {}
        self.field: dict[Cell, int] = {}
        self.build()
        self.enclose()

    def build(self) -> None:
        """A hamlet along the lanes of each area, and a farm as far from it as the German ground allows."""
        for area, (*_, name, place, buildings) in AREAS.items():
            middle = centre(cell_in(area, *place))
            plots = [cell_in(area, column, row) for column in range(2, WIDE) for row in range(6, DEEP)]
            plots = [cell for cell in plots if cell not in self.ways and set(neighbours(cell)).isdisjoint(self.railway)]
            roadside = [cell for cell in plots if not self.roads.isdisjoint(neighbours(cell))]
            roadside.sort(key=lambda cell: round(math.dist(centre(cell), middle), 6) + 1.5 * self.chance.random())
            self.terrain |= zip(roadside, buildings, strict=False)
            self.names[roadside[0]] = name
            remote = [cell for cell in plots if math.dist(centre(cell), middle) > 6 and self.terrain[cell] == "."]
            self.terrain[self.chance.choice(remote)] = self.chance.choice("SHH")

    def enclose(self) -> None:
        """Fields lie like bricks in a crooked wall. The lanes cut them, and a scrap joins the field beside it."""
        seeds = [
            (3.7 * (across + down % 2 / 2) + self.chance.uniform(-1, 1), 3.1 * down + self.chance.uniform(-0.8, 0.8))
            for across in range(20)
            for down in range(21)
        ]

        def nearest(cell: Cell) -> int:
            x, y = centre(cell)
            return min(range(len(seeds)), key=lambda n: round((x - seeds[n][0]) ** 4 + (y - seeds[n][1]) ** 4, 6))

        land = [cell for cell in CELLS if cell not in self.ways and self.terrain[cell] == "."]
        fields = list(patches({cell: (nearest(cell), self.bank(cell)) for cell in land}))
        self.field = {cell: number for number, field in enumerate(fields) for cell in field}
        for number, field in enumerate(fields):
            beside = (near for cell in field for near in neighbours(cell) if self.bank(near) == self.bank(cell))
            others = Counter(self.field[near] for near in beside if self.field.get(near, number) != number)
            if len(field) < 4 and others:
                self.field |= dict.fromkeys(field, others.most_common(1)[0][0])
        for field in patches(dict(self.field)):
            _, woods, orchards, crops, *_ = AREAS[area_of(field[len(field) // 2])]
            by_a_house = any(self.terrain[near] in "SHC" for cell in field for near in neighbours(cell))
            weights = (woods, orchards + 20 * by_a_house, crops, 100 - woods - orchards - crops)
            self.terrain |= dict.fromkeys(field, self.chance.choices("wof.", weights)[0])

    def bank(self, cell: Cell) -> tuple[bool, ...]:
        """Which side of each brook it lies on."""
        x, y = centre(cell)
        return tuple(west <= cell[0] <= east and y > row + 0.9 * math.sin(x / 3.3) for _, west, east, row in BROOKS)

    def side(self, a: Cell, b: Cell) -> tuple[str, str] | None:
        """The feature on a hexside, and its name."""
        for (name, west, east, _), here, there in zip(BROOKS, self.bank(a), self.bank(b), strict=True):
            if here != there and west <= a[0] <= east and west <= b[0] <= east:
                return "stream", name
        kinds = {self.terrain[a], self.terrain[b]}
        embanked = any(cell in self.railway and area_of(cell) in EMBANKED for cell in (a, b))
        if self.field.get(a) == self.field.get(b) or kinds & set("SHCw") or embanked:
            return None
        return "bocage", ""

    def written(self, area: str) -> str:
        title = AREAS[area][0]
        rows = [[cell_in(area, column, row) for column in range(1, WIDE + 1)] for row in range(1, DEEP + 1)]
        cells = [cell for row in rows for cell in row]

        def picture(key: str, letter: Callable[[Cell], str]) -> list[str]:
            return [f'{key} = """', *(" ".join(map(letter, row)) for row in rows), '"""']

        used = {self.terrain[cell] for cell in cells}
        legend = ", ".join(f'"{letter}" = "{word}"' for letter, word in LEGEND.items() if letter in used)
        names = ", ".join(f'"{label(cell)}" = "{self.names[cell]}"' for cell in cells if cell in self.names)
        text = ["# Written by scripts/vire_maps.py.", "format = 1", *picture("terrain", self.terrain.__getitem__)]
        if area in EMBANKED:
            text += picture("heights", lambda cell: "2" if cell in self.railway else "0")
        text += [
            f"legend = {{ {legend} }}",
            f'about = {{ title = "{area}: {title}", season = "summer" }}',
            f'grid = {{ columns = [1, {WIDE}], rows = [1, {DEEP}], labels = "digits", shifted = "odd" }}',
            f"names = {{ {names} }}",
        ]
        ways = [("railway", self.railway), ("primary-road", self.highway), *(("road", lane) for lane in self.lanes)]
        for feature, way in ways:
            for here, stretch in groupby(way, area_of):
                if here == area and len(hexes := [label(cell) for cell in stretch]) > 1:
                    text += ["", "[[lines]]", f'feature = "{feature}"', f'hexes = "{" ".join(hexes)}"']
        sides: dict[tuple[str, str], list[str]] = {}
        crossed = {frozenset(step) for _, way in ways for step in pairwise(way)}
        pairs = [(cell, near) for cell in cells for near in neighbours(cell) if cell < near and area_of(near) == area]
        for a, b in pairs:
            if found := self.side(a, b):
                sides.setdefault(found, []).append(f"{label(a)}/{label(b)}")
                if found[0] == "stream" and {a, b} in crossed:
                    sides.setdefault(("bridge", ""), []).append(f"{label(a)}/{label(b)}")
        for (feature, name), found_sides in sorted(sides.items()):
            lines = (" ".join(found_sides[first : first + 12]) for first in range(0, len(found_sides), 12))
            text += ["", "[[edges]]", f'feature = "{feature}"', *([f'name = "{name}"'] if name else [])]
            text += ['sides = """', *lines, '"""']
        return "\n".join(text) + "\n"


if __name__ == "__main__":
    country = Country()
    for area in AREAS:
        (FOLDER / f"{area.lower()}.toml").write_text(country.written(area), encoding="utf-8")

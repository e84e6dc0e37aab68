"""Shrinks the twenty tables of East of the Vire into its campaign map. Run it with no arguments."""

from collections import Counter
from itertools import groupby

from vire_maps import AREAS, CELLS, FOLDER, Cell, Country, area_of

SHRINK = 4
COLUMNS, ROWS = 23, 17
MAP = [(column, row) for column in range(1, COLUMNS + 1) for row in range(1, ROWS + 1)]


def shrunk(cell: Cell) -> Cell:
    """Two columns are left for the river, and a row for the start line."""
    return (cell[0] - 1) // SHRINK + 3, (cell[1] - 1) // SHRINK + 2


def label(cell: Cell) -> str:
    return f"{cell[0]:02}{cell[1]:02}"


def neighbours(cell: Cell) -> list[Cell]:
    column, row = cell
    up = row - 1 + column % 2
    near = [(column, row - 1), (column, row + 1), *((column + side, up + down) for side in (-1, 1) for down in (0, 1))]
    return [each for each in near if each in MAP]


def chain(cells: list[Cell]) -> str:
    """Close the gaps that shrinking leaves, and cut the corners that it makes."""
    way: list[Cell] = []
    for cell, _ in groupby(cells):
        if way and cell not in neighbours(way[-1]):
            way.append(next(near for near in neighbours(cell) if near in neighbours(way[-1])))
        while len(way) > 1 and (cell == way[-2] or cell in neighbours(way[-2])):
            way.pop()
        if not way or cell != way[-1]:
            way.append(cell)
    return " ".join(map(label, way))


def sides(pairs: list[tuple[Cell, Cell]]) -> str:
    named = [f"{label(a)}/{label(b)}" for a, b in pairs]
    return "\n".join(['sides = """', *(" ".join(named[n : n + 12]) for n in range(0, len(named), 12)), '"""'])


def written(country: Country) -> str:
    area = {shrunk(cell): area_of(cell) for cell in CELLS}
    ground = Counter((shrunk(cell), country.terrain[cell]) for cell in CELLS)
    lettered = {(4 + 5 * "ABCD".index(name[0]), 3 * int(name[1])): name for name in AREAS}
    places = {shrunk(cell): name for cell, name in country.names.items()}
    villages = {(column, row + ((column, row) in lettered)): name for (column, row), name in places.items()}

    def terrain(cell: Cell) -> str:
        if cell in lettered:
            return "."
        if cell not in area:
            return "m" if cell[0] == 2 and cell[1] % 5 in (2, 3) else "."
        return "v" if cell in villages else next((kind for kind in "wof" if ground[cell, kind] >= 8), ".")

    picture = (" ".join(terrain((column, row)) for column in range(1, COLUMNS + 1)) for row in range(1, ROWS + 1))
    text = ["# Written by scripts/vire_campaign_map.py.", "format = 1", 'terrain = """', *picture, '"""']
    text += [
        'legend = { "." = "open", f = "fields", o = "orchard", w = "woods", v = "village", m = "marsh" }',
        'about = { title = "East of the Vire", season = "summer" }',
        f'grid = {{ columns = [1, {COLUMNS}], rows = [1, {ROWS}], labels = "digits", shifted = "odd" }}',
    ]
    highway = [(1, 15), (2, 15), *map(shrunk, country.highway), (23, 16)]
    ways = [("railway", [(9, 1), *map(shrunk, country.railway), (5, 17)]), ("primary-road", highway)]
    for feature, way in [*ways, *(("track", list(map(shrunk, lane))) for lane in country.lanes)]:
        text += ["", "[[lines]]", f'feature = "{feature}"', f'hexes = "{chain(way)}"']
    pairs = [(a, b) for a in MAP for b in neighbours(a) if a < b]
    river = [(a, b) for a, b in pairs if (a[0], b[0]) == (1, 2)]
    text += ["", "[[edges]]", 'feature = "major-river"', 'name = "Vire"', sides(river)]
    text += ["", "[[edges]]", 'feature = "bridge"', 'sides = "0115/0215"']
    text += ["", "[[edges]]", 'feature = "bocage"', sides([(a, b) for a, b in pairs if area.get(a) != area.get(b)])]
    for cell, name in lettered.items():
        text += ["", "[[captions]]", f'text = "{name}"', f'at = "{label(cell)}"', 'style = "sector"']
    text += ["", "[[captions]]", 'text = "To Saint-Lô"', 'at = "2117"', 'style = "exit"']
    text += ["", "[names]", *(f'"{label(cell)}" = "{name}"' for cell, name in villages.items())]
    return "\n".join(text) + "\n"


if __name__ == "__main__":
    (FOLDER / "campaign.toml").write_text(written(Country()), encoding="utf-8")

"""A small pack and small VASSAL modules, of our own making."""

import zipfile
from io import BytesIO

from PIL import Image

MAP = '''format = 1
terrain = """
~ ~ ~ ~
b b b b
. w . .
. . v .
"""
legend = { "~" = "sea", b = "beach", "." = "clear", w = "woods", v = "village" }
about = { title = "A cove", metres = 800 }
grid = { columns = [1, 4], rows = [1, 4], labels = "digits" }
lines = [
  { feature = "road", hexes = "0302 0303 0304" },
  { feature = "road", hexes = "0304 0404" },
]
'''

SCENARIO = """format = 1
title = "The Cove"
map = "cove"
turns = 2
support = { allied = 1, german = 0 }
objectives = [{ hex = "0304" }]

[[formations]]
name = "Landing party"
side = "allied"
nation = "us"
colour = "#3f6fb5"
units = [
  { id = "A", name = "First battalion", type = "infantry", at = "0202" },
]

[[formations]]
name = "Garrison"
side = "german"
nation = "german"
colour = "#b5433f"
units = [
  { id = "G", name = "The garrison", type = "garrison", at = "0304" },
]
"""

TABLES = """format = 1

[terrain.rows]
beach = { cost = 1 }
woods = { cost = 5 }
"""

COVE = {
    "pack.toml": 'format = 1\ntitle = "Coves"\n',
    "d-day/maps/cove.toml": MAP,
    "d-day/scenarios/cove.toml": SCENARIO,
    "d-day/tables.toml": TABLES,
}


def folder_of(path, files=COVE):
    for name, text in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return path


def zip_of(files=COVE):
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def picture(width=700, height=600):
    buffer = BytesIO()
    Image.new("RGB", (width, height), "#c8b88a").save(buffer, "png")
    return buffer.getvalue()


def element(tag, inside="", **values):
    attributes = "".join(
        f' {key}="{str(value).lower() if isinstance(value, bool) else value}"' for key, value in values.items()
    )
    return f"<VASSAL.build.module.{tag}{attributes}>\n{inside}</VASSAL.build.module.{tag}>\n"


def hex_grid(numbering=None, **values):
    inside = "" if numbering is None else element("mapgrid.HexGridNumbering", **numbering)
    return element("board.HexGrid", inside, **{"dx": 60.5, "dy": 70, "x0": 40, "y0": 38, "sideways": False} | values)


def build_file(*grids, stacks=()):
    """A board for each grid."""
    boards = (element("boardPicker.Board", grid, name=f"Côte {n}", image="map.png") for n, grid in enumerate(grids, 1))
    placed = "".join(element("map.SetupStack", owningBoard="Côte 1", x=x, y=y) for x, y in stacks)
    inside = element("Map", element("map.BoardPicker", "".join(boards)) + placed + "<org.example.Custom/>\n")
    root = f'<VASSAL.build.GameModule name="Coves" version="1.0">\n{inside}</VASSAL.build.GameModule>\n'
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{root}'


def module(*grids, **more):
    return zip_of({"buildFile.xml": build_file(*grids, **more), "images/map.png": picture()})

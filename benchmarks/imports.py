"""What each reader of users' files costs at the usual size and at ten times that, and how soon it refuses too much.

python benchmarks/imports.py
"""

import gc
import sys
import time
import tracemalloc
from functools import partial
from pathlib import Path

from hexside.content import catalogue
from hexside.content.files import Document
from hexside.content.maps import board_in
from hexside.packs import charts, pack_files, spreadsheets, vassal
from hexside.packs.comparing import compared
from hexside.packs.pack import Pack
from hexside.packs.records import plain_counters, read_records

sys.path.insert(0, str(Path(__file__).parents[1]))

from tests.packs.samples import COVE, SCENARIO, build_file, hex_grid, zip_of

BULGE = "last-blitzkrieg"


def counters(times, write):
    exported = charts.exported(catalogue.file_title(BULGE), "counters", "csv")
    header, *rows = (row.cells for row in spreadsheets.read_rows(exported, len))
    return write({"counters": [header, *rows * times]})


def plain(data):
    return list(plain_counters(read_records(data)))


def map_text(times):
    columns = 90 * times
    rows = "\n".join(" ".join(".w"[(column + row) % 2] for column in range(columns)) for row in range(96))
    roads = ",\n".join(f'{{ feature = "road", hexes = "A{n % 90 + 1} A{n % 90 + 2}" }}' for n in range(450 * times))
    grid = f'grid = {{ columns = [1, {columns}], rows = [1, 96], labels = "letters" }}'
    legend = 'legend = { "." = "clear", w = "woods" }\nabout.title = "Wide"'
    return f'format = 1\nterrain = """\n{rows}\n"""\n{legend}\n{grid}\nlines = [{roads}]'


READERS = {
    "CSV, 693 counters": (partial(counters, write=spreadsheets.as_csv), plain),
    "the same, against the game": (
        partial(counters, write=spreadsheets.as_csv),
        lambda data: compared(data, Pack({}), BULGE),
    ),
    "xlsx, 693 counters": (partial(counters, write=spreadsheets.as_xlsx), plain),
    "a map of 8,640 hexes": (map_text, lambda text: board_in(Document("map", text), "")),
    "a zip of 50 scenarios": (
        lambda times: zip_of(COVE | {f"d-day/scenarios/s{n}.toml": SCENARIO * 10 for n in range(50 * times)}),
        pack_files.unzipped,
    ),
    "a buildFile of 2,000 stacks": (
        lambda times: build_file(hex_grid(), stacks=[(9, 9)] * 2000 * times).encode(),
        vassal.module_in,
    ),
}

TOO_MUCH = {
    "a zip that unpacks to 300 MB": (
        lambda: zip_of(COVE | {f"d-day/pictures/{n}.png": bytes(60_000_000) for n in range(5)}),
        pack_files.unzipped,
    ),
    "a zip of 20,000 files": (lambda: zip_of({str(n): "" for n in range(20_000)}), pack_files.unzipped),
    "TOML nested 1,000,000 deep": (lambda: "a = " + "[" * 1_000_000, lambda text: Document("deep", text).table),
    "XML nested 1,000,000 deep": (lambda: build_file("<a>" * 1_000_000).encode(), vassal.module_in),
    "an xlsx that unpacks to 100 MB": (lambda: zip_of({"xl/sharedStrings.xml": bytes(100_000_000)}), plain),
    "a CSV of 16,000,000 empty rows": (lambda: b"unit" + b"\n" * 16_000_000, plain),
}


def seconds(read, data):
    gc.collect()
    start = time.process_time()
    read(data)
    return time.process_time() - start


def megabytes(read, data):
    tracemalloc.start()
    read(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def refuse(read, data):
    try:
        read(data)
    except ValueError:
        return
    raise AssertionError("it was not refused")


if __name__ == "__main__":
    for name, (make, read) in READERS.items():
        usual, large = make(1), make(10)
        read(usual)
        (a, b), (c, d) = ([measure(read, data) for data in (usual, large)] for measure in (seconds, megabytes))
        print(f"{name:30} {a:6.3f} s, then {b / a:4.1f} times; {c:5.1f} MB, then {d / c:4.1f} times", flush=True)
    for name, (make, read) in TOO_MUCH.items():
        print(f"{name:32} refused in {seconds(partial(refuse, read), make()):.3f} s", flush=True)

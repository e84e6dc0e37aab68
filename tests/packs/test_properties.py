"""Whatever is done to a file, each reader gives a result or a clear error. HEXSIDE_EXAMPLES sets how many are tried."""

import os
import re
import tomllib
from contextlib import contextmanager

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hexside.content import catalogue
from hexside.content.drafting import part_at
from hexside.content.files import DEEPEST, written
from hexside.content.outline import outline
from hexside.packs import charts, checking, pack_files, pictures, spreadsheets, vassal, vassal_maps
from hexside.packs.comparing import compared
from hexside.packs.editing import Bench
from hexside.packs.pack import Pack
from hexside.packs.records import plain_counters, read_records
from tests.packs.samples import COVE, build_file, element, hex_grid, module, picture, zip_of

seeded = settings(
    max_examples=int(os.environ.get("HEXSIDE_EXAMPLES", 40)),
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
TOKENS = [
    '"',
    "'",
    ",",
    ";",
    "\t",
    "\n",
    "=",
    "[",
    "]",
    "{",
    "}",
    "<",
    ">",
    "-1",
    "0",
    "1e99",
    "nan",
    "9" * 5000,
    "٣",
    "8-Jan",
    "true",
]
SHEET = (
    "Formation;Unit;Strength;Hex;Type;Source\nRangers;2Rgr;4,0;311;commando;\n;1/116;5;;;\nNew;X;2;0808;recon;owner\n"
)
ZONED = element(
    "board.ZonedGrid", element("mapgrid.Zone", hex_grid({"vDescend": True}), name="A", path="0,0;400,0;400,400")
)
PYTHONS_OWN = re.compile(
    r"Error\b|unpack|invalid literal|arg is an empty|codec|object has no|NoneType|Exceeds the limit"
)


def spoilt_text(text):
    words = re.findall(r"[\w.-]+|\W", text)
    edits = st.lists(
        st.tuples(st.integers(0, len(words) - 1), st.sampled_from(TOKENS + words) | st.text(max_size=3)), max_size=3
    )
    return edits.map(
        lambda made: "".join(dict(made).get(n, word) for n, word in enumerate(words)).encode(errors="replace")
    )


def spoilt_bytes(data):
    edits = st.dictionaries(st.integers(0, len(data) - 1), st.integers(0, 255), max_size=4)
    flipped = edits.map(lambda made: bytes(made.get(n, byte) for n, byte in enumerate(data)))
    return flipped | st.integers(0, len(data)).map(lambda end: data[:end]) | st.binary(max_size=40)


def assert_clear(*messages):
    assert not [message for message in map(str, messages) if PYTHONS_OWN.search(message) or not 5 < len(message) < 700]


@contextmanager
def only_clear_errors():
    try:
        yield
    except ValueError as error:
        assert_clear(error)


@seeded
@given(st.sampled_from(list(COVE)).flatmap(lambda name: st.tuples(st.just(name), spoilt_text(COVE[name]))))
def test_a_packs_files(spoilt):
    with only_clear_errors():
        pack = pack_files.assembled({name: text.encode() for name, text in COVE.items()} | dict([spoilt]))
        assert_clear(*(checking.problems(pack) or checking.warnings(pack)))


@seeded
@given(spoilt_bytes(zip_of()))
def test_a_packs_zip(data):
    with only_clear_errors():
        assert pack_files.unzipped(data).files.items() <= COVE.items()


@seeded
@given(spoilt_text(SHEET) | spoilt_bytes(SHEET.encode("utf-16")))
def test_csv(data):
    with only_clear_errors():
        records = read_records(data)
        assert len(list(plain_counters(records))) == len(records.rows)
        found, after = compared(data, Pack({}), "d-day")
        assert_clear(*records.problems, *found.problems)
        assert not (found.problems and after.files)


@seeded
@given(spoilt_text(charts.exported(catalogue.file_title("d-day"), "tables", "csv").decode()[:400]))
def test_csv_of_tables(data):
    with only_clear_errors():
        assert_clear(*compared(data, Pack({}), "d-day")[0].problems)


@seeded
@given(spoilt_bytes(spreadsheets.as_xlsx({"counters": [["unit", "steps"], ["1/8", 3]]})))
def test_xlsx(data):
    with only_clear_errors():
        assert [record.cells for record in read_records(data).rows] == [{"unit": "1/8", "steps": "3"}]


@seeded
@given(spoilt_text(build_file(hex_grid({"hOff": 2}), ZONED, stacks=[(40, 38)])) | spoilt_bytes(module(hex_grid())))
def test_vassal(data):
    with only_clear_errors():
        found, bench = vassal.module_in(data), Bench(Pack.new("Mine"), "d-day")
        for board in found.boards:
            after, name, _ = vassal_maps.new_map(bench, found, board)
            assert after.board(name).picture.fit.area > 0
        vassal_maps.anchors_on(bench.board("omaha"), found)


@seeded
@given(spoilt_bytes(picture(9, 9)))
def test_pictures(data):
    with only_clear_errors():
        assert pictures.measured(data) == (9, 9, "png")


KEYS = st.text("ab.[]#=\"' \n", max_size=4)
VALUES = st.recursive(
    st.integers(0, 9) | KEYS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["a", "b c", "d.e"]), inner),
    max_leaves=12,
)


@seeded
@given(st.dictionaries(st.sampled_from("xyz"), VALUES), st.booleans())
def test_the_outline_of_a_file_leads_to_each_of_its_values(table, long):
    text = written(table | {"long": [{"key": "x" * 120, "inner": [table] * 2}] * 2 * long})
    whole = tomllib.loads(text)
    numbers = [place for place in outline(text, 4 * DEEPEST) if place.text.isdigit()]
    assert [part_at(whole, place.keys) for place in numbers] == [int(place.text) for place in numbers]
    assert len(numbers) == len(re.findall(r"\d", text))

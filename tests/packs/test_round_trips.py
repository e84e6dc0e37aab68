"""All that is built in survives export and import unchanged."""

import pytest
from msgspec import structs

from hexside.content import catalogue
from hexside.content.file_title import map_path, scenario_path
from hexside.content.files import Document, written
from hexside.content.map_writing import sketch_of, written_map
from hexside.content.maps import board_in
from hexside.engine.sources import cell_text
from hexside.games.last_blitzkrieg.counters import armies
from hexside.games.last_blitzkrieg.roster import reprinted, roster
from hexside.packs import charts, pack_files
from hexside.packs.cells import value_of
from hexside.packs.comparing import compared
from hexside.packs.editing import Bench
from hexside.packs.pack import Pack, setup_with

GAMES = [title.heading.id for title in catalogue.titles()]


@pytest.mark.parametrize("game", GAMES)
def test_every_scenario_comes_back_from_a_zip(game):
    ours, bench = catalogue.file_title(game), Bench(Pack.new("All"), game)
    for name in ours.names("scenarios"):
        bench = bench.with_ours(name)
    pack = pack_files.unzipped(pack_files.zipped(bench.pack))
    for scenario in ours.scenarios():
        before, after = catalogue.setup(scenario.id), setup_with([pack], scenario.id)
        assert scenario_path(scenario.id.partition("/")[2]) in after.content
        assert (after.scenario, after.board.drawing()) == (before.scenario, before.board.drawing())
        assert after.title.opening(after.setting) == before.title.opening(before.setting)


@pytest.mark.parametrize("game", GAMES)
def test_every_map_and_scenario_is_the_same_when_the_editor_has_written_it(game):
    ours = catalogue.file_title(game)
    for name in ours.names("maps"):
        board = ours.board(name)
        text = written_map(board.grid, sketch_of(board), ours.document(map_path(name)).table)
        assert board_in(Document(name, text), "").drawing() == board.drawing()
    for name in ours.names("scenarios"):
        table = ours.document(scenario_path(name)).table
        assert Document(name, written(table)).table == table


@pytest.mark.parametrize("format", ["csv", "xlsx"])
@pytest.mark.parametrize("game", GAMES)
def test_every_counter_and_table_comes_back_from_a_spreadsheet(game, format):
    title, rows = catalogue.file_title(game), 0
    for part in ("tables", "counters") if title.counters else ("tables",):
        found, _ = compared(charts.exported(title, part, format), Pack({}), game)
        assert (found.changes, found.problems, found.notes) == ([], [], [])
        rows += len(found.rows)
    assert rows == sum(len(table.rows) for table in title.tables)


@pytest.mark.parametrize("game", GAMES)
def test_every_cell_is_read_as_it_was_written_even_over_another_value(game):
    """An import that found nothing to change could have got there by reading nothing."""
    title = catalogue.file_title(game)
    for table in title.tables:
        for key in table.columns:
            column = charts.column_of(title, table.id, key)
            values = [row.cells[key] for row in table.rows if row.cells.get(key) not in (None, "", [])]
            assert [value_of(cell_text(value), column, None) for value in values] == values


def test_the_rows_of_the_bulge_say_all_that_its_counters_do():
    owned = structs.replace(roster(), rows=tuple(structs.replace(row, source="owner") for row in roster().rows))
    assert reprinted(owned, "every row").counters == armies().counters


def test_counters_are_added_in_their_own_packs_order_whichever_pack_was_read_first():
    for names in (["I/900", "II/900"], ["II/900", "I/900"]):
        rows = {name: {"formation": "12 VG Div", "type": "Foot infantry"} for name in names}
        title = catalogue.title("last-blitzkrieg", {"tables.toml": written({"counters": {"rows": rows}})})
        assert list(title.armies.formations["12 VG Div"].units[-2:]) == names

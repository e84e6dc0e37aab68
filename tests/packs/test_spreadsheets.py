"""`hexside import counters` and `tables`, with files as people save them."""

import csv
import json
from datetime import datetime
from io import BytesIO, TextIOWrapper

import openpyxl
import pytest

import hexside
from hexside.engine.conformance import check_game
from hexside.packs import spreadsheets
from hexside.packs.checking import read_checked
from hexside.packs.dates import before_it_was_a_date
from hexside.packs.pack import setup_with
from tests.packs.samples import zip_of

CLEAN = 'formation,unit,steps,cost,hex\nPeiper,"1,2/I SS Pz",4,0.5,0611\n4 Inf,1/8,6,2,1102\n,KG Müller,,1.25,\n'
SEMICOLONS = "formation;unit;steps;cost;hex\nPeiper;1,2/I SS Pz;4;0.5;0611\n4 Inf;1/8;6;2;1102\n;KG Müller;;1.25;\n"
ROWS = [
    {"formation": "Peiper", "unit": "1,2/I SS Pz", "steps": 4, "cost": 0.5, "hex": "0611"},
    {"formation": "4 Inf", "unit": "1/8", "steps": 6, "cost": 2, "hex": "1102"},
    {"formation": None, "unit": "KG Müller", "steps": None, "cost": 1.25, "hex": None},
]
BULGE, YARDS = ("--game", "last-blitzkrieg"), ("--game", "last-hundred-yards")


def workbook(*rows):
    book, buffer = openpyxl.Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(buffer)
    return buffer.getvalue()


@pytest.fixture
def read(run, tmp_path):
    def read(data, *flags, part="counters"):
        (tmp_path / "sheet").write_bytes(data.encode() if isinstance(data, str) else data)
        status, printed, said = run("import", part, tmp_path / "sheet", "--json", *flags)
        return status, json.loads(printed or "{}"), said

    return read


FORMS = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": SEMICOLONS.replace(";", "\t"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": SEMICOLONS.replace(";", "\t").replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big-endian and unmarked": CLEAN.encode("utf-16-be"),
    "Windows-1252": SEMICOLONS.replace("\n", "\r\n").encode("cp1252"),
    "letter case": CLEAN.replace("formation,unit,steps", "FORMATION,Unit,StEpS"),
    "stray spaces": CLEAN.replace(',"', ' , "')
    .replace('",', '" ,')
    .replace("4 Inf", " 4\u00a0 Inf ")
    .replace(",s", ", s"),
    "empty rows": "\n,,,,\n" + CLEAN.replace("\n", "\n\n,,,,\n"),
    "a title": 'Counters, from my box; "second" printing\nUnit\n\n' + SEMICOLONS,
    "decimal commas": SEMICOLONS.replace(".", ",").replace(";4;", ";4,0;"),
    "a lost zero": CLEAN.replace("0611", "611"),
    "kept as text": CLEAN.replace("1/8", "'1/8").replace("0611", '"=""0611"""'),
    "a delimiter's line": "sep=;\r" + SEMICOLONS.replace("\n", "\r"),
    "an empty first column": "".join(f";{line};\n" for line in SEMICOLONS.splitlines()),
    "xlsx": workbook(
        ["My counters"],
        [],
        list(ROWS[0]),
        *([*(row | {"hex": row["hex"] and int(row["hex"])}).values()] for row in ROWS),
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_clean_files_result(read, form):
    status, report, said = read(FORMS[form])
    assert (status, report.get("counters")) == (0, ROWS), said


def test_a_few_symbols_in_utf_8_are_not_taken_for_windows_1252(read):
    assert read("unit,fire\nA,−2\nB,−1\n")[1]["counters"] == [{"unit": "A", "fire": -2}, {"unit": "B", "fire": -1}]


def test_any_subset_of_the_columns_will_do(read):
    assert read("Unit\n1,2/I SS Pz\n1/8\n")[1]["counters"] == [{"unit": "1,2/I SS Pz"}, {"unit": "1/8"}]
    assert read("steps,formation\n3,Lehr\n")[1]["counters"] == [{"steps": 3, "formation": "Lehr"}]
    assert read("My box\nAllowance;Moves\n4;leg\n")[1]["counters"] == [{"allowance": 4, "moves": "leg"}]


@pytest.mark.parametrize(
    "date", ["01/08/26", "1/8/26", "08.01.26", "8 Jan", "Jan 8", "08-ene", "46030", "1/8/2026 0:00"]
)
def test_a_name_is_recognised_in_each_spreadsheets_date(date):
    assert "1/8" in before_it_was_a_date(date)


def test_a_name_that_is_only_like_a_date_stays_as_typed(read):
    names = ["1/Marine", "2/Decker", "3/Maier", "1/8/4", "2/39/26", "394"]
    assert [row["unit"] for row in read("\n".join(["unit", *names]))[1]["counters"]] == names


def test_changes_are_listed_where_the_output_lacks_a_character(run, monkeypatch, tmp_path):
    (tmp_path / "sheet").write_text("unit,strength\nWN72,1\n")
    monkeypatch.setattr("sys.stdout", TextIOWrapper(BytesIO(), "cp1252"))
    assert run("import", "counters", tmp_path / "sheet", "--game", "d-day")[0] == 0


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (
            CLEAN.replace("1/8", "8-Jan"),
            "row 3: unit: a spreadsheet has made the date 8-Jan of a name such as 1/8 or 8/1",
        ),
        (CLEAN.replace("1/8", "01.08.2024"), "row 3: unit: a spreadsheet has made the date"),
        (workbook(["unit"], [datetime(2024, 1, 8)]), "row 2: unit: a spreadsheet has made the date 2024-01-08"),
        (CLEAN.replace('"', ""), "row 2: it has more cells than the header"),
        ("unit,formation,note\n1,2/I SS Pz,Peiper,\n", "row 2: it has more cells than the header"),
        (workbook(["unit", "steps"], ["1/8", "=2+2"]), "row 2: the formula in column B has never been worked out"),
        (CLEAN.replace('Pz"', "Pz"), "row 2: a quotation mark opens a cell"),
        (CLEAN.replace(",6,", ",six,"), "row 3: steps: 'six' is not a whole number"),
        (SEMICOLONS.replace("1.25", "1,250"), "row 4: cost: 1,250 could be thousands or a fraction"),
        (CLEAN.replace("1/8", "#NAME?"), "row 3: a formula has failed"),
        (CLEAN.replace("1/8", ""), "row 3: its unit is empty"),
        (CLEAN.replace("cost", "Steps"), "row 1: two columns are headed steps"),
        (CLEAN.partition("\n")[2], "no row is a header"),
        ("", "no row is a header"),
        ("unit,steps\n", "no row under it"),
        (b"\xd0\xcf\x11\xe0" + bytes(99), "Save it as .xlsx or as CSV"),
        (zip_of(), "not a readable .xlsx"),
        ("unit,steps\n" + "x," * 101, "row 2: a row may have 100 cells"),
        ("unit" + "\n" * 200_001, "200,000 rows at most"),
        (bytes(spreadsheets.MOST_BYTES + 1), "16 MiB at most"),
        (zip_of({"xl/sharedStrings.xml": bytes(spreadsheets.MOST_UNPACKED + 1)}), "64 MiB at most"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) and "\n" not in value else "",
)
def test_what_is_ambiguous_or_too_large_gets_the_row_and_the_cause(read, data, says):
    status, _, said = read(data)
    assert (status, says in said) == (2, True), said


@pytest.mark.parametrize(
    "data", ["unit,range\n1-Feb,9\n", workbook(["unit", "range"], [datetime(2024, 2, 1), 9])], ids=["csv", "xlsx"]
)
def test_a_date_that_could_be_two_counters_names_both(read, data):
    assert "could be 2/1 or 1/2" in read(data, *YARDS)[2]


def test_a_date_that_can_be_only_one_counter_is_that_counter(read):
    status, report, _ = read("unit;label;range\n01. Mrz;1-Mar;9\n", *YARDS)
    assert (status, report["counters"]) == (0, [{"unit": "3/1", "label": "3/1", "range": 9}])


def test_changes_are_shown_and_with_a_pack_they_take_effect(read, tmp_path):
    sheet = "Formation;Unit;Steps;Action Rating;Radius\n101 Abn;2/501 ABN INF BN;3;1;\n;101 Abn Div HQ;;;9\n"
    pack = ("--pack", tmp_path / "box")
    shown = read(sheet, *BULGE, *pack, "--dry-run")[1]["changes"]
    assert [(one["column"], one["new"]) for one in shown] == [("steps", 3), ("rating", 1), ("radius", 9)]
    assert not (tmp_path / "box").exists()
    assert read(sheet, *BULGE, *pack)[1]["changes"] == shown
    assert read(sheet, *BULGE, *pack)[1]["changes"] == []

    def pieces(packs):
        view = hexside.new("last-blitzkrieg/bastogne", packs=packs).view("umpire")
        return {piece["id"]: dict(piece.get("details", ())) for piece in view["pieces"]}

    corrected, ours = pieces(pack[1:]), pieces([])
    assert (corrected["2/501 Abn Inf Bn"]["Steps"], ours["2/501 Abn Inf Bn"]["Steps"]) == ("3 of 3", "5 of 5")
    assert (
        "rating 1" in corrected["2/501 Abn Inf Bn"]["Deployed"]
        and "from your pack" in corrected["2/501 Abn Inf Bn"]["Values"]
    )
    assert corrected["101 Abn Div HQ"]["Command Radius"] == "9"


def test_a_new_formation_can_be_set_up_saved_and_played(read, run, tmp_path):
    sheet = """formation,unit,side,type,steps,moves,allowance,radius,artillery,activation,source
    900 VG,I/900 Inf Bn,,Foot infantry,2,,,,,,owner
    900 VG,900 VG HQ,german,HQ,,truck,10,6,2,4,owner"""
    pack = ("--pack", tmp_path / "box")
    assert read(sheet, *BULGE, *pack)[0] == 0
    (tmp_path / "raid.txt").write_text(
        """First Turn: 17 Dec 44
        Last Turn: 17 Dec 44
        C30.11: 7 Arm Div HQ (Fat-1 marker), 814 TD Bn [2] (Support), 7 Arm Combat Trains, Fuller Arm Inf TF
        C33.11: 900 VG HQ
        German Reinforcements:
        17 Dec 44
        w/i 1 C33.11: I/900 Inf Bn
        Add: 2 Arty Asset Points"""
    )
    for _ in range(2):
        status, _, said = run("import", "setup", tmp_path / "raid.txt", *BULGE, *pack)
        assert (status, "draft" in said) == (0, False), said
    setup = setup_with(read_checked(pack[1:]), "last-blitzkrieg/raid")
    assert setup.title.opening(setup.setting)[0].units["I/900 Inf Bn"].steps == 2
    assert ([one.points for one in setup.setting.scenario.german.artillery], len(setup.setting.turns)) == ([2], 1)
    assert check_game(setup, 1).result


def test_a_counter_of_d_day_is_corrected_with_its_hex(read, tmp_path):
    assert read("unit,strength,hex\nwn72,1,808\n", "--game", "d-day", "--pack", tmp_path / "box")[0] == 0
    pieces = hexside.new("d-day/omaha", packs=[tmp_path / "box"], dice="typed").view("umpire")["pieces"]
    assert [(one["hex"], one["face"]["values"]) for one in pieces if one["id"] == "WN72"] == [("0808", "1-0")]


@pytest.mark.parametrize(
    ("row", "says"),
    [
        (",Hrper Arm TF,3,", "no counter 'Hrper Arm TF'. The nearest known name is Harper Arm TF"),
        ("7 Arm,Harper Arm TF,3,", "belongs to CCR/9 Arm Bde"),
        (",3 Inf Bn,3,", "could be 3 Inf Bn (109/28) or 3 Inf Bn (112/28)"),
        (",705 TD Bn,2,", "row 2 gives it another value"),
        (",Harper Arm TF,0,", "steps: expected a whole number of 1 or more"),
        (",Harper Arm TF,3,hover", "'hover' is not one of the values"),
    ],
)
def test_nothing_is_half_imported(read, tmp_path, row, says):
    status, _, said = read(
        f"formation,unit,steps,moves\n,705 TD Bn,3,\n{row}\n,602 TD Bn,1,\n", *BULGE, "--pack", tmp_path / "box"
    )
    assert (status, "row 3: " in said, says in said, (tmp_path / "box").exists()) == (2, True, True, False), said


def test_tables_are_read_with_decimal_commas_in_their_lists(read):
    sheet = "Table;Row;Costs;Stops\nroads;TRACK;0,5, 1,5, 2;\nterrain;Woods;2 / NO / 4;no\n"
    changes = read(sheet, *BULGE, part="tables")[1]["changes"]
    assert [(one["row"], one["new"]) for one in changes] == [
        ("track", [0.5, 1.5, 2]),
        ("woods", [2, "no", 4]),
        ("woods", False),
    ]


def test_exported_text_stays_text_and_comes_back():
    texts = ["=SUM(A1)", "+1", "-1, 2", "@x", "1/8", "1,2/I SS Pz", "0611", "16 Dec", "'tis", '="a"', "1e5", "TRUE"]
    sheets = {"counters": [["unit"], *([text] for text in texts), [-2]]}
    cells = [row[0] for row in csv.reader(spreadsheets.as_csv(sheets).decode("utf-8-sig").splitlines())]
    assert [cell for cell in cells if not cell.startswith("'")] == ["unit", "1,2/I SS Pz", "-2"]
    written = openpyxl.load_workbook(BytesIO(spreadsheets.as_xlsx(sheets))).active["A"]
    assert {(cell.data_type, cell.number_format) for cell in written[:-1]} == {("s", "@")}
    for write in (spreadsheets.as_csv, spreadsheets.as_xlsx):
        rows = spreadsheets.read_rows(
            write({"counters": [[*row, "x"] for row in sheets["counters"]]}), lambda cells: "unit" in cells
        )
        assert [row.cells[0] for row in rows] == ["unit", *texts, "-2"]

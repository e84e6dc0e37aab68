import json
import sys

import pytest

from hexside.cli import main

GAME = ("--game", "last-blitzkrieg")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    def run(text, *flags, encoding="utf-8"):
        path = tmp_path / "set-up.txt"
        if text is not None:
            path.write_bytes(text.encode(encoding))
        monkeypatch.setattr(sys, "argv", ["hexside", "import", "setup", str(path), *flags])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *capsys.readouterr()

    return run


def test_json_gives_each_placement_its_hex_name_and_steps(run):
    status, out, _ = run("**a4.07:** KG Müller [3] (Support),\r\n900 Pio Bn\r\n", "--json", encoding="utf-16")
    assert status == 0
    assert [(one["hex"], one["name"], one["steps"]) for one in json.loads(out)["placements"]] == [
        ("A4.07", "KG Müller", 3),
        ("A4.07", "900 Pio Bn", None),
    ]


def test_text_shows_what_was_understood_under_its_line_number(run):
    status, out, _ = run("Allied Set Up:\nA4.07: 8 Inf HQ (Fat-0 marker), 70 Arm Bn [3] (Support)")
    assert status == 0
    assert [" ".join(line.split()) for line in out.splitlines()] == [
        "1 heading Allied Set Up:",
        "2 A4.07 8 Inf HQ (Fat-0)",
        "A4.07 70 Arm Bn (3 steps, Support)",
        "",
        "2 pieces and 0 markers placed.",
    ]


def test_a_bad_line_is_reported_and_the_rest_is_still_printed(run):
    status, out, err = run("A4.07: 900 Pio Bn\nA5.7: Kunkle VOR KG", "--json")
    assert status == 2
    assert len(json.loads(out)["placements"]) == 1
    assert "line 2" in err and "A5.7 is not a hex number" in err and "Kunkel VOR KG" in err


def test_a_game_gives_each_piece_its_own_name(run):
    status, out, _ = run(
        "A4.07: lockett inf tf (4 id), 2 Inf Bn (112/28), 276 Combat Trains, Blown Bridge marker", *GAME, "--json"
    )
    assert status == 0
    assert [one["known_as"] for one in json.loads(out)["placements"]] == [
        "Luckett Inf TF",
        "2 Inf Bn (112/28)",
        "276 VG Combat Trains",
        "Bridge Blown marker",
    ]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("A4.07: Hrper Arm TF", "no such counter. The nearest known name is Harper Arm TF"),
        ("A70.07: Harper Arm TF", "no such hex"),
        ("A4.07: Harper Arm TF [7]", "6 steps at full strength"),
        ("A4.07: Harper Arm TF (7 Arm)", "belongs to CCR/9 Arm Bde"),
        ("A4.07: Harper Arm TF (CCR/99)", "no such formation. The nearest known name is CCR/9 Arm Bde"),
        ("A4.07: 3 Inf Bn", "109/28 Inf Rgt or 112/28 Inf Rgt"),
        ("A4.07: 44 eng bn", "already set up on line 1"),
    ],
)
def test_a_game_checks_names_hexes_and_strengths(run, line, says):
    assert run(f"A1.01: 44 Eng Bn\n{line}")[0] == 0
    status, _, err = run(f"A1.01: 44 Eng Bn\n{line}", *GAME)
    assert status == 2
    assert "1 problem:\n  line 2" in err and says in err


@pytest.mark.parametrize(
    ("text", "flags", "says"),
    [(None, (), "No such file"), ("", (), "holds no placement"), ("A1.01: 9 Eng Bn", ("--game", "chess"), "no game")],
)
def test_a_mistake_gives_one_message(run, text, flags, says):
    status, out, err = run(text, *flags)
    assert (status, out) == (2, "")
    assert says in err and err.count("\n") == 1

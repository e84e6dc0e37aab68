import pytest

from hexside.content.setups import Known, read_setup
from hexside.engine.names import PieceName

KNOWN = Known(
    [
        PieceName("70 Arm Bn"),
        PieceName("Weber Pz Recon KG"),
        PieceName("301,302 StG Bde"),
        PieceName("5 Arm Cav Bn"),
        PieceName("8 Arm Cav Bn"),
    ]
)


def read(text, known=None):
    setup = read_setup(text, known)
    assert setup.problems == []
    return setup


def placed(text, known=None):
    return [(one.hex, one.name, one.steps) for one in read(text, known).placements]


def test_a_hex_lists_its_pieces_with_their_remaining_steps():
    assert placed("B10.04: 8 Inf Div HQ (Fat-1 marker), 70 Arm Bn [4] (Support), 12 Eng Bn") == [
        ("B10.04", "8 Inf Div HQ", None),
        ("B10.04", "70 Arm Bn", 4),
        ("B10.04", "12 Eng Bn", None),
    ]


def test_every_status_of_an_hq():
    text = "A1.01: 8 Inf HQ (HQ is Done, 3 Arty Asset Points, Prepared Defense, Fat-0 marker, Coordination marker, MSR Blocked 2)"  # noqa: E501
    (hq,) = read(text).placements
    assert (hq.kind, hq.activation, hq.arty_points, hq.fatigue, hq.msr_blocked) == ("hq", "done", 3, 0, 2)
    assert hq.prepared_defense and hq.coordination
    assert read("A1.01: 8 Inf HQ (Fresh)").placements[0].fatigue == "fresh"


def test_every_status_of_a_unit_and_of_trains():
    text = "A1.01: 7 StG Bde [2] (Move Side) (5 Pz, Assigned to 8 VG, Support), 8 VG Combat Trains, 5 Pz (-) Combat Trains (Ghost)"  # noqa: E501
    unit, trains, ghost = read(text).placements
    assert (unit.formation, unit.assigned_to, unit.support, unit.move_side) == ("5 Pz", "8 VG", True, True)
    assert (trains.kind, trains.ghost) == ("trains", False)
    assert (ghost.name, ghost.ghost) == ("5 Pz (-) Combat Trains", True)


def test_markers_may_be_dated_or_doubled():
    found = read("A1.01: Bridge Not Open marker (19 Dec 44)\nA2.02: 2x Bridge Blown markers").placements
    assert [(one.hex, one.kind, one.date) for one in found] == [
        ("A1.01", "marker", "19 Dec 44"),
        ("A2.02", "marker", None),
        ("A2.02", "marker", None),
    ]


def test_a_formation_tag_spreads_backward_and_never_forward():
    found = read("A1.01: 9 Eng Bn, 8 Inf HQ, 1/13 Inf Bn, 2/13 Inf Bn (8 Inf), 40 Eng Bn").placements
    assert [one.formation for one in found] == [None, None, "8 Inf", "8 Inf", None]


@pytest.mark.parametrize(
    "name",
    ["8,90 Cav TF", "G,H/12 Lt Arm TF", "G, H/12 Lt Arm TF", "2,4 /I Pz Bn (-)", '12 "88" Bn', "O'Dea Tm", "KG Müller"],
)
def test_a_name_is_kept_as_typed(name):
    assert placed(f"A1.01: {name} [2], 9 Eng Bn") == [("A1.01", name, 2), ("A1.01", "9 Eng Bn", None)]


def test_a_comma_with_no_space_still_parts_two_finished_names():
    assert [name for _, name, _ in placed("A1.01:1/13 Inf Bn,2/13 Inf Bn[3],8,90 Cav TF")] == [
        "1/13 Inf Bn",
        "2/13 Inf Bn",
        "8,90 Cav TF",
    ]


def test_known_names_tell_one_counter_from_a_list():
    assert placed("A1.01: 301, 302 StG Bde", KNOWN) == [("A1.01", "301, 302 StG Bde", None)]
    assert placed("A1.01: 5, 8 Arm Cav Bn", KNOWN) == [("A1.01", "5 Arm Cav Bn", None), ("A1.01", "8 Arm Cav Bn", None)]


def test_a_guess_is_said_to_be_one():
    (note,) = read("A1.01: 301, 302 StG Bde").notes
    assert (note.line, note.kind, note.text) == (1, "guess", "301, 302 StG Bde was read as one counter")


@pytest.mark.parametrize(
    "line",
    [
        "**B10.04:** 70 Arm Bn [4]",
        "- B10.04:** 70 Arm Bn [4],",
        "**B10.04** 70 Arm Bn [4]",
        "\u2022\tb10.04 :\u00a070 Arm Bn \\[4\\]",
        "3. B10.04 \u2013 70 Arm Bn [ 4 ].",
        "B10.04 (Neufville): <b>70 Arm Bn</b> [4]",
        "\x1b[32mB10.04: 70 Arm Bn [4]\x1b[0m",
        "B10.04:\n70 Arm\n\nPage 7\nBn\n[4]",
    ],
)
def test_markup_and_wrapping_make_no_difference(line):
    assert placed(line) == [("B10.04", "70 Arm Bn", 4)]


def test_a_word_or_a_status_may_be_broken_at_a_hyphen():
    (hq,) = read("A1.01: 8 Inf HQ (Pre-\npared Defense, Fat\u2011\n2 marker)").placements
    assert (hq.prepared_defense, hq.fatigue) == (True, 2)


def test_hexes_run_together_on_one_line_are_parted():
    assert placed("A1.01: 9 Eng Bn A2.02: 70 Arm Bn") == [("A1.01", "9 Eng Bn", None), ("A2.02", "70 Arm Bn", None)]


def test_headings_give_the_side_and_are_accounted_for():
    setup = read(
        "River Crossing\n#### Allied Set Up:\nA1.01: 9 Eng Bn\nOff Map:\n8 Inf Combat Trains\n"
        "Formation Activation Markers\nin Play:\n8 Inf Div, 4 Cav\nGrp\n\n"
        "**German Set Up:****Greif Teams Available: 3**\nDo not set up: I/5 Inf Bn (8 VG)\nA2.02: II/5 Inf Bn"
    )
    assert [(one.name, one.side) for one in setup.placements] == [("9 Eng Bn", "allied"), ("II/5 Inf Bn", "german")]
    assert [one.name for one in setup.off_map + setup.left_out] == ["8 Inf Combat Trains", "I/5 Inf Bn"]
    assert setup.in_play[0].formations == ["8 Inf Div", "4 Cav Grp"]
    assert [(note.text, note.value) for note in setup.notes if note.value] == [("Greif Teams Available", "3")]


def test_arrivals_are_kept_apart_from_placements():
    setup = read(
        "Allied Reinforcements:\n3 Jan 45\nAdd: 2 Arty Asset Points\nEntry Area K:\n"
        "8 Inf Div (8 Inf HQ Fat-1 marker, 1/13, 2/13 Inf Bn (each [4]), Abel [5], Baker Arm TF, 8 Inf Combat Trains, Ghost)\n"  # noqa: E501
        "3 Cav Grp (3 Cav Bn)\n4 Jan 45\nA1.01 or A2.02: 70 Arm Bn\nRemove: 3 Cav Grp (all)"
    )
    assert setup.placements == []
    assert [(one.date, one.where, one.formation) for one in setup.arrivals] == [
        ("3 Jan 45", "Entry Area K", "8 Inf Div"),
        ("3 Jan 45", "Entry Area K", "3 Cav Grp"),
        ("4 Jan 45", "A1.01 or A2.02", None),
    ]
    hq, *units, trains = setup.arrivals[0].pieces
    assert (hq.fatigue, trains.ghost) == (1, True)
    assert [(one.name, one.steps) for one in units] == [
        ("1/13 Inf Bn", 4),
        ("2/13 Inf Bn", 4),
        ("Abel Arm TF", 5),
        ("Baker Arm TF", None),
    ]
    assert [(one.kind, one.points, one.formation) for one in setup.orders] == [
        ("add-arty", 2, None),
        ("remove", 0, "3 Cav Grp"),
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("A2.2: 70 Arm Bn", "A2.2 is not a hex number"),
        ("A 2.02: 70 Arm Bn", "A 2.02 is not a hex number"),
        ("Neufville: 70 Arm Bn", "Neufville is not a hex number"),
        ("70 Arm Bn", "does not start with a hex"),
        ("A2.02: 70 Arm Bn [four]", "[four] is not a number of steps"),
        ("A2.02: 70 Arm Bn [0]", "[0] is not a number of steps"),
        ("A2.02: 70 Arm Bn [3] [4]", "given twice"),
        ("A2.02: 70 Arm Bn (4)", "square brackets"),
        ("A2.02: 70 Arm Bn (Support", "closing bracket ) is missing"),
        ("A2.02: 70 Arm Bn Support)", "never opened"),
        ("A2.02: 70 Arm Bn (Suport)", "the nearest is Support"),
        ("A2.02: 70 Arm Bn (Ghost)", "Ghost is for combat trains"),
        ("A2.02: 70 Arm Bn 9 Eng Bn", "no comma between them"),
        ("A2.02: 70 Arm Bn Support", "words follow the end of the name"),
    ],
)
def test_an_unreadable_line_gets_its_number_its_cause_and_the_nearest_name(line, cause):
    setup = read_setup(f"A1.01: 12 Eng Bn\n\n{line}\nA3.03: 14 Eng Bn", KNOWN)
    (problem,) = setup.problems
    assert (problem.line, problem.nearest) == (3, "70 Arm Bn")
    assert cause in problem.cause
    assert [one.name for one in setup.placements] == ["12 Eng Bn", "14 Eng Bn"]


@pytest.mark.parametrize("status", ["Fat-7 marker", "Fat-0 marker, Fat-1 marker", "2 Arty Aset Points", "Tired"])
def test_an_hq_takes_only_real_statuses(status):
    setup = read_setup(f"A1.01: 8 Inf HQ ({status})")
    assert ([problem.line for problem in setup.problems], setup.placements) == ([1], [])


@pytest.mark.parametrize("before", ["12 Arm Cav", "12 Arm Cav Bn,", "12 Arm Cav Bn (8 Inf)"])
@pytest.mark.parametrize("stray", ["see the errata", "A2.0x: 70 Arm Bn"])
def test_a_stray_line_is_never_swallowed_by_the_one_before(before, stray):
    setup = read_setup(f"A1.01: {before}\n{stray}")
    assert [problem.line for problem in setup.problems] == [2]
    assert setup.placements[0].name in ("12 Arm Cav", "12 Arm Cav Bn")

from collections import Counter

import pytest

from hexside.content import catalogue
from hexside.content.setups import Known
from hexside.games.last_blitzkrieg.counters import Armour, armies

COUNTERS, FORMATIONS = armies().counters, armies().formations


@pytest.mark.parametrize(
    ("name", "armour", "allowance"),
    [
        ("501 SS TGR Bn", Armour(7, "red", 3), 2),
        ("301 FKL Bn", Armour(5, "red", 3), 3),
        ("1,2/I SS Pz Bn (-)", Armour(5, "red", 3), 4),
        ("II/33 Pz Bn", Armour(5, "red", 3), 4),
        ("6,7/I SS Pz Bn (-)", Armour(4, "red", 2), 4),
    ],
)
def test_german_tanks_have_the_values_in_the_notes(name, armour, allowance):
    counter = COUNTERS[name]
    assert (counter.deployed.armour, counter.deployed.allowance, counter.sources.armour) == (armour, allowance, "text")


@pytest.mark.parametrize(
    ("name", "value"),
    [("2/67 Arm Bn", 3), ("14 Arm Bn", 4), ("Harper Arm TF", 4), ("3 RTR Arm Bn", 4), ("759 Lt Arm Bn", 2)],
)
def test_allied_tanks_have_the_values_in_the_notes(name, value):
    assert COUNTERS[name].deployed.armour.value == value


def test_battalions_that_are_half_stug_are_slower():
    names = ["II/2 SS Pz Bn", "II/9 SS Pz Bn", "II/3 Pz Bn", "II/15 Pz Bn", "FB Pz Bn"]
    assert {COUNTERS[name].deployed.allowance for name in names} == {3}


def test_the_units_that_the_notes_single_out_are_rated_below_their_sisters():
    pairs = {"III/3 SS Inf Bn": "II/3 SS Inf Bn", "I/4 SS Inf Bn": "II/4 SS Inf Bn", "I/902 Inf Bn": "II/902 Inf Bn"}
    assert {COUNTERS[sister].deployed.rating - COUNTERS[one].deployed.rating for one, sister in pairs.items()} == {1}


def test_an_infantry_divisions_armour_is_only_support_and_an_armored_divisions_is_not():
    assert all(COUNTERS[name].support_only for name in ["741 Arm Bn", "644 TD Bn", "630 AT Bn", "22 Arm Bn"])
    assert not any(COUNTERS[name].support_only for name in ["814 TD Bn", "14 Arm Bn", "705 TD Bn"])


def test_the_move_face_is_the_faster():
    assert [one.name for one in COUNTERS.values() if one.move and one.move.allowance <= one.deployed.allowance] == []


def test_static_units_are_unprepared_and_cannot_move():
    static = [one for one in COUNTERS.values() if "static" in one.traits]
    assert {"291 Eng Bn", "C/51 Eng Co", "44 Fest MG Bn"} <= {one.name for one in static}
    assert all(one.deployed.unprepared and one.deployed.allowance == 0 and one.move is None for one in static)


def test_tigers_and_voraus_units_are_marked_for_their_rules():
    tigers = {one.name.split()[-2] for one in COUNTERS.values() if "tiger" in one.traits}
    assert tigers == {"TGR", "STgr", "JgTg", "FKL"}
    assert all("recon" in COUNTERS[f"{name} VOR KG"].traits for name in ["Holz", "Renn", "Kunkel"])


def test_buddies_are_mutual_and_not_transitive():
    assert all(one.name in FORMATIONS[buddy].buddies for one in FORMATIONS.values() for buddy in one.buddies)
    assert FORMATIONS["KG Peiper"].buddies == {"1 SS Pz Div", "KG vdH"}
    assert {"99 Inf Div", "CCB/9 Arm Bde"} <= FORMATIONS["2 Inf Div"].buddies
    assert "106 Inf Div" not in FORMATIONS["2 Inf Div"].buddies


def test_every_formation_has_a_colour_of_its_own():
    assert len({one.colour for one in FORMATIONS.values()}) == len(FORMATIONS)


def test_only_the_numbered_battalions_of_the_28th_division_share_a_spelling():
    names = catalogue.title("last-blitzkrieg").piece_names()
    known = Known(names)
    shared = {spelling for one in names for spelling in (one.name, *one.spellings) if len(known.pieces(spelling)) > 1}
    assert shared == {"1 Inf Bn", "2 Inf Bn", "3 Inf Bn"}
    assert max(Counter(one.name for one in names).values()) == 1

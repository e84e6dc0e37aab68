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


def test_an_infantry_divisions_armour_is_only_support_and_an_armoured_divisions_is_not():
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


def written(face):
    """In the notation of the series: an arrow, the kind, value and range of the gun, and the movement."""
    gun = face.armour and f"{face.armour.kind[0].upper()}{face.armour.value}"
    if face.support:
        return f"Support {gun}"
    words = ("*" * face.assault, gun and f"{gun} r{face.armour.range}", f"{face.moves.title()} {face.allowance}")
    return " ".join(filter(None, words))


@pytest.mark.parametrize(
    ("name", "steps", "deployed", "moving"),
    [
        ("1/16 Inf Bn", 6, "* Leg 4", "Leg 8"),
        ("1/507 Abn Inf Bn", 5, "* Leg 4", "Leg 8"),
        ("2/423 Inf Bn", 6, "* Leg 4", "* Truck 12"),
        ("1/41 Arm Inf Bn", 6, "* Leg 4", "* Tac 16"),
        ("17 Eng Bn", 4, "* Leg 4", "Truck 12"),
        ("1 SS Pz Pio Bn", 4, "* Leg 4", "Truck 12"),
        ("I/3 SS Bicycle Bn", 6, "* Leg 4", "Truck 10"),
        ("18 Erz Bn", 3, "* Leg 4", "Leg 8"),
        ("82 Arm Cav Bn", 5, "* R1 r1 Tac 16", None),
        ("2/66 Arm Bn", 6, "R3 r2 Tac 5", "R2 r1 Tac 14"),
        ("Doan Arm TF", 6, "* R3 r2 Tac 5", "* R2 r1 Tac 14"),
        ("Orr Arm Inf TF", 6, "* R3 r1 Tac 5", "* R2 r1 Tac 14"),
        ("1/66 Lt Arm Bn", 6, "R2 r1 Tac 6", "R1 r1 Tac 16"),
        ("704 TD Bn", 3, "L3 r3 Tac 6", "L2 r2 Tac 16"),
        ("702 TD Bn", 3, "L4 r3 Tac 5", "L3 r2 Tac 14"),
        ("1,2/I SS Pz Bn (-)", 3, "R5 r3 Tac 4", "R4 r2 Tac 16"),
        ("6,7/I SS Pz Bn (-)", 3, "R4 r2 Tac 4", "R3 r1 Tac 14"),
        ("38 StG Bn", 3, "Support R3", "L2 r1 Tac 14"),
        ("1 SS JgPz Bn", 3, "Support L4", "L3 r1 Tac 14"),
        ('657 "88" Bn', 2, "S5 r3 Truck 2", "Truck 12"),
        ("301 FKL Bn", 4, "R5 r3 Tac 3", "R4 r2 Tac 14"),
        ("501 SS TGR Bn", 4, "R7 r3 Tac 2", "R6 r2 Tac 10"),
        ("Holz VOR KG", 3, "* R2 r1 Tac 4", "* R1 r1 Tac 10"),
        ("Spitze SS Pz Recon Co", 2, "* R3 r1 Tac 5", "* R2 r1 Tac 14"),
    ],
)
def test_each_type_has_the_series_steps_and_faces(name, steps, deployed, moving):
    counter = COUNTERS[name]
    assert (counter.steps, written(counter.deployed), counter.move and written(counter.move)) == (
        steps,
        deployed,
        moving,
    )


@pytest.mark.parametrize(
    ("name", "rating", "hq"),
    [
        ("2 Pz Div", 4, (12, 2, 3, "truck", 12)),
        ("KG Peiper", 5, (8, 1, 2, "truck", 14)),
        ("F.Beg Pz Bde", 4, (8, 1, 4, "truck", 12)),
        ("62 VG Div", 2, (8, 2, 5, "leg", 6)),
        ("12 VG Div", 4, (8, 2, 4, "leg", 6)),
        ("2 Inf Div", 4, (10, 4, 4, "truck", 12)),
        ("106 Inf Div", 2, (10, 4, 5, "truck", 12)),
        ("7 Arm Div", 3, (12, 3, 4, "truck", 14)),
        ("2 Arm Div", 4, (12, 3, 3, "truck", 14)),
        ("14 Cav Grp", 3, (8, 1, 4, "truck", 12)),
        ("101 Abn Div", 5, (8, 3, 4, "leg", 2)),
    ],
)
def test_each_kind_of_formation_has_its_action_rating_and_hq(name, rating, hq):
    formation = FORMATIONS[name]
    assert max(COUNTERS[unit].deployed.rating for unit in formation.units) == rating
    assert tuple(getattr(formation.hq, key) for key in ("radius", "arty", "activation", "moves", "allowance")) == hq

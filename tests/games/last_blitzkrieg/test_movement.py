"""Faces, terrain, zones, traffic and screens (S1, S9)."""

import pytest
from msgspec import structs

from hexside.board.board import Line
from hexside.games.last_blitzkrieg.counters import armies
from hexside.games.last_blitzkrieg.forces import army
from tests.games.last_blitzkrieg.sandbox import (
    CAVALRY,
    EIGHTY_EIGHTS,
    FLAK,
    GRENADIERS,
    GUNS,
    HALFTRACKS,
    JACKSONS,
    PANTHERS,
    RIFLES,
    SCOUTS,
    SECOND,
    SHERMANS,
    STATIC,
    SUPPORT,
    THIRD,
    TIGERS,
    TRUCKED,
    US,
    VG,
    across,
    column,
    moving,
    plain,
)

MOVERS = {"leg": GRENADIERS, "tac": PANTHERS, "truck": TRUCKED}


def cost(mover, ground="normal", **land):
    """Of the step from B33.20 to B33.19, and whether the unit could then go on."""
    table = plain({MOVERS[mover]: moving("B33.20")}, **land).having(ground=ground).acting()
    price = table.reach(MOVERS[mover]).get("B33.19")
    return price and (price, bool(table.order(MOVERS[mover], "move to B33.19").reach(MOVERS[mover])))


@pytest.mark.parametrize(
    ("terrain", "ground", "costs"),
    [
        ("open", "normal", [(1, True), (1, True), (2, True)]),
        ("rolling", "normal", [(1, True), (2, True), (3, True)]),
        ("woods", "normal", [(1, True), (4, False), (4, False)]),
        ("forest", "normal", [(2, True), None, None]),
        ("marsh", "normal", [(8, False), None, None]),
        ("marsh", "freeze", [(1, True), (2, True), (4, True)]),
        ("rolling village", "normal", [(1, True), (2, True), (3, True)]),
        ("city", "normal", [(1, True), (1, True), (2, True)]),
    ],
)
def test_s9_terrain_costs(terrain, ground, costs):
    assert [cost(mover, ground, terrain={"B33.19": terrain}) for mover in MOVERS] == costs


@pytest.mark.parametrize(
    ("water", "ground", "costs"),
    [
        ("stream", "normal", [2, 2, 6]),
        ("stream", "freeze", [1, 2, 4]),
        ("river", "normal", [3, None, None]),
        ("major-river", "normal", [None] * 3),
    ],
)
def test_s9_hexside_costs(water, ground, costs):
    found = [cost(mover, ground, road=None, edges=[across(water, 19)]) for mover in MOVERS]
    assert [one and one[0] for one in found] == costs


@pytest.mark.parametrize(
    ("road", "costs"),
    [("primary-road", [0.5, 0.5, 0.25]), ("secondary-road", [0.5] * 3), ("track", [0.5, 1, 1]), ("railway", [1, 2, 2])],
)
def test_s9_a_road_sets_aside_terrain_and_water(road, costs):
    land = {"terrain": {"B33.19": "forest"}, "edges": [across("river", 19)], "lines": [Line(road, column(33))]}
    assert [cost(mover, **land) for mover in MOVERS] == [(price, True) for price in costs]


def test_s9_a_step_is_legal_only_if_the_step_back_would_be():
    table = plain({PANTHERS: moving("B30.20")}, terrain={"B30.20": "forest"}).acting()
    assert table.reach(PANTHERS)["B29.20"] == 1.5


def test_s9_a_unit_that_has_not_moved_may_always_go_one_hex():
    table = plain({TIGERS: "B33.20"}, terrain={"B33.19": "woods", "B33.22": "woods"}).acting()
    assert "B33.19" in table.reach(TIGERS)
    assert "B33.22" not in table.order(TIGERS, "move to B33.21").reach(TIGERS)


@pytest.mark.parametrize(
    ("ground", "snafu", "points"),
    [("normal", "Full", [8, 16, 12]), ("mud", "Full", [8, 16, 6]), ("mud", "Partial", [4, 8, 6])],
)
def test_1_1a_mud_halves_trucks_and_nothing_is_halved_twice(ground, snafu, points):
    table = plain({unit: moving(f"B33.2{row}") for row, unit in enumerate(MOVERS.values())}).having(ground=ground)
    table.acting(snafu=snafu)
    assert [max(table.reach(unit).values()) for unit in MOVERS.values()] == points


def test_s4_half_an_allowance_keeps_its_fraction():
    table = plain({"II/3 Pz Bn": "B30.20"}).acting(snafu="Partial")
    assert table.reach("II/3 Pz Bn")["B30.17"] == 1.5


def test_s1_1_a_unit_flips_once_and_only_before_it_acts():
    table = plain({GRENADIERS: "B33.20"}).acting()
    assert "flip" not in table.copy().order(GRENADIERS, "move to B33.19").orders(GRENADIERS)
    assert "flip" not in table.order(GRENADIERS, "flip").actions
    assert table.unit(GRENADIERS).move_side and "move to B33.13" in table.actions


def test_s1_1_mounting_vehicles_needs_a_safe_path():
    assert "flip" in plain({TRUCKED: "B30.10"}).formation(US, hq="B30.03").acting().orders(TRUCKED)
    assert "flip" not in plain({TRUCKED: "B30.08"}).formation(US, hq="B30.03").acting().orders(TRUCKED)


def test_s9_1_a_unit_loses_its_mp_and_fire_events_when_another_starts_but_may_still_attack():
    table = (
        plain({SCOUTS: "B30.17", SECOND: "B33.20", RIFLES: "B30.15"}).acting("B30.15").order(SCOUTS, "move to B30.16")
    )
    assert {"fire at B30.15", "move to B30.17"} <= set(table.orders(SCOUTS))
    assert table.order(SECOND, "move to B33.19").orders(SCOUTS) == ["attack B30.15", "hold"]


def test_s9_1_the_second_fire_event_stops_a_unit():
    table = plain({PANTHERS: "B30.16", RIFLES: "B30.15"}).acting("B30.15")
    assert table.order(PANTHERS, "fire at B30.15", 1).reach(PANTHERS)
    assert table.order(PANTHERS, "fire at B30.15", 1).orders(PANTHERS) == []


@pytest.mark.parametrize(
    ("enemy", "stopped"),
    [
        ({RIFLES: "B33.17"}, [True, False, True]),
        ({RIFLES: "B33.17", GUNS: SUPPORT}, [True, True, True]),
        ({RIFLES: moving("B33.17")}, [False, False, False]),
        ({STATIC: {"hex": "B33.17", "host": None}}, [False, False, False]),
        ({SHERMANS: "B33.16"}, [False, False, True]),
        ({CAVALRY: "B33.17"}, [True, True, True]),
    ],
)
def test_s9_2_what_each_zone_stops(enemy, stopped):
    def stops(unit):
        table = plain({unit: moving("B33.19"), **enemy}).acting().order(unit, "move to B33.18")
        return not table.reach(unit)

    assert [stops(unit) for unit in (GRENADIERS, HALFTRACKS, TRUCKED)] == stopped


def test_s9_2_no_unit_goes_from_zone_to_zone_but_it_may_leave_one():
    table = plain({GRENADIERS: "B30.16", RIFLES: "B30.15"}, road=None).acting()
    assert table.reach(GRENADIERS)["B29.16"] == 2 and table.reach(GRENADIERS)["B30.17"] == 1
    assert "B29.16" not in plain({TIGERS: "B30.16", CAVALRY: "B30.15"}, road=None).acting(snafu="Partial").reach(TIGERS)


@pytest.mark.parametrize(
    ("woods", "target", "seen"),
    [
        ([], "B30.17", True),
        (["B30.16"], "B30.17", False),
        (["B30.17"], "B30.17", True),
        (["B31.15"], "B32.15", True),
        (["B31.15", "B31.16"], "B32.15", False),
    ],
)
def test_s9_2_sight_is_cut_by_a_hex_between_and_along_a_hexside_only_by_both(woods, target, seen):
    table = plain({SHERMANS: "B30.15"}, terrain=dict.fromkeys(woods, "woods"))
    assert (target in army(table.g, "allied").engagement_zone[99]) == seen


def test_1_1c_visibility_caps_engagement_zones_and_spotting():
    def truck_goes_on(visibility):
        table = plain({TRUCKED: moving("B33.19"), SHERMANS: "B33.16"}).having(visibility=visibility).acting()
        return bool(table.order(TRUCKED, "move to B33.18").reach(TRUCKED))

    def spots(visibility, hex):
        table = plain({GRENADIERS: hex, RIFLES: "B33.15"}).having(visibility=visibility).acting("B33.15", arty=1)
        return "barrage B33.15 with 1" in table.actions

    assert truck_goes_on(1) and not truck_goes_on(2)
    assert [spots(1, "B33.17"), spots(2, "B33.17"), spots("any", "B33.19"), spots("any", "B33.20")] == [
        False,
        True,
        True,
        False,
    ]


def test_s9_3_a_tac_unit_must_engage_and_moves_on_if_it_clears_the_zone():
    table = plain({PANTHERS: moving("B30.18"), SHERMANS: "B30.15"}).acting().order(PANTHERS)
    assert "target loses 1 and retreats" in table.odds("move to B30.16")
    table.play("move to B30.16")
    assert table.copy().play((6, 6), "as advised").reach(PANTHERS)
    assert not table.copy().play((3, 3)).reach(PANTHERS)
    assert table.play((1, 1)).state.active.traffic == ("B30.16",)


def test_s9_3_support_need_not_be_engaged_unless_it_is_stand_off():
    table = (
        plain({PANTHERS: moving("B30.18"), RIFLES: "B30.15", GUNS: SUPPORT}).acting().order(PANTHERS, "move to B30.16")
    )
    assert not table.reach(PANTHERS) and table.order(PANTHERS, "engage B30.15", (3, 3)).reach(PANTHERS)
    table = plain({SHERMANS: moving("B30.13"), GRENADIERS: "B30.16", EIGHTY_EIGHTS: SUPPORT}).acting(formation=US)
    assert table.order(SHERMANS, "move to B30.15").seat == "dice"


def test_s9_3_the_defender_picks_which_zone_is_engaged():
    table = (
        plain({PANTHERS: moving("B30.18"), SHERMANS: "B29.16", JACKSONS: "B31.16"})
        .acting()
        .order(PANTHERS, "move to B30.16")
    )
    assert (table.seat, len(table.actions)) == ("allied", 2)


def test_s9_4_traffic_stops_those_who_enter_and_bars_a_full_hex():
    units = {GRENADIERS: "B30.16", SECOND: "B30.17", PANTHERS: moving("B30.19"), RIFLES: "B30.15"}
    table = plain(units).acting("B30.15").order(GRENADIERS, "attack B30.15", (4, 4), "as advised")
    assert table.state.active.traffic == ("B30.15",)
    assert not table.order(SECOND, "move to B30.15").reach(SECOND)
    assert "B30.15" not in table.reach(PANTHERS)
    assert table.finish().state.active.traffic == ()


@pytest.mark.parametrize(
    ("other", "price"),
    [
        ({"hex": "B30.19"}, 0.5),
        (moving("B30.19"), 1),
        ({"hex": "B30.19", "host": "18 VG Div"}, 1),
        ({"hex": "B30.19", "host": "KG vdH"}, 0.5),
    ],
)
def test_s9_4_unit_traffic_takes_the_road_from_a_hex_but_not_for_buddies(other, price):
    def reach(**options):
        table = plain({PANTHERS: moving("B30.20"), SECOND: other}, **options)
        return table.formation("18 VG Div", hq="B22.22").formation("KG vdH", hq="B22.20").acting().reach(PANTHERS)

    assert (reach(unit_traffic=True)["B30.19"], reach()["B30.19"]) == (price, 0.5)


def test_s9_5_a_voluntary_retreat_costs_a_step_and_finishes_the_unit():
    table = (
        plain({GRENADIERS: "B30.16", RIFLES: "B30.15"})
        .acting()
        .order(GRENADIERS, "voluntary retreat", "retreat to B30.19")
    )
    unit = table.unit(GRENADIERS)
    assert (unit.hex, unit.steps, unit.move_side, table.orders(GRENADIERS)) == ("B30.19", 5, True, [])


def test_s9_6_a_screen_starts_only_before_the_activities_of_a_first_activation():
    table = plain({CAVALRY: "B30.13", RIFLES: "B30.11"})
    assert table.copy().acting(formation=US).order(CAVALRY, "screen").unit(CAVALRY).screening
    assert "screen" not in table.copy().acting(formation=US, second=True).orders(CAVALRY)
    assert "screen" not in table.acting(formation=US).order(RIFLES, "move to B30.12").orders(CAVALRY)


def screened(units):
    return plain({CAVALRY: {"hex": "B33.15", "screening": True}, **units}).acting("B33.15", arty=2)


def test_s9_6_a_screen_slows_the_move_side_and_bars_the_unprepared():
    table = screened({PANTHERS: moving("B33.19"), GRENADIERS: moving("B33.19")})
    assert table.reach(PANTHERS)["B33.16"] == 6 and "B33.18" not in table.reach(GRENADIERS)


def test_s9_6_a_screen_can_only_be_engaged_or_pushed_back():
    table = screened({PANTHERS: "B32.15", GRENADIERS: "B33.16"})
    assert "attack B33.15" not in table.orders(GRENADIERS) and not any("barrage" in action for action in table.actions)
    both_lose = table.copy().order(PANTHERS, "engage B33.15", (1, 2), "as advised")
    assert (both_lose.unit(PANTHERS).steps, both_lose.unit(CAVALRY).steps) == (table.unit(PANTHERS).steps, 5)
    table.order(GRENADIERS, "push into B33.15", "retreat to B33.12")
    assert (table.unit(GRENADIERS).hex, table.unit(CAVALRY).hex) == ("B33.15", "B33.12")


def test_s9_7_a_column_moves_on_one_order_in_command_and_without_over_stacking():
    units = {
        GRENADIERS: "B30.30",
        SECOND: "B30.30",
        THIRD: "B29.30",
        PANTHERS: "B30.31",
        TRUCKED: "B30.31",
        RIFLES: "B30.11",
    }
    table = plain(units).formation(VG, hq="B30.31", trains="B30.33").acting().play("column", "column to B30.12")
    mine = army(table.g, "german")
    assert all(unit.move_side and "B30.12" < unit.hex < "B30.20" for unit in mine.members(VG))
    assert max(map(len, mine.stacks.values())) <= 2 and "column" not in table.actions
    assert table.finish().log.count("isolation") == 0


def test_1_6_the_west_wall_stops_the_allies_even_on_a_road_and_covers_only_germans():
    wall = {"B30.15": "open west-wall"}
    allied = plain({SHERMANS: moving("B30.13")}, terrain=wall).acting(formation=US).order(SHERMANS, "move to B30.15")
    german = plain({PANTHERS: moving("B30.17")}, terrain=wall).acting().order(PANTHERS, "move to B30.15")
    assert not allied.reach(SHERMANS) and german.reach(PANTHERS)
    held = plain({GRENADIERS: "B30.15", RIFLES: "B30.14"}, terrain=wall).acting("B30.15", formation=US).order(RIFLES)
    taken = plain({GRENADIERS: "B30.16", RIFLES: "B30.15"}, terrain=wall).acting("B30.15").order(GRENADIERS)
    assert "West Wall" in held.terms("attack B30.15", 1) and "West Wall" not in taken.terms("attack B30.15", 1)


def test_s9_3_light_armour_that_blunders_into_an_av_zone_is_finished(monkeypatch):
    flak = armies().counters[FLAK]
    monkeypatch.setitem(armies().counters, FLAK, structs.replace(flak, move=structs.replace(flak.move, moves="tac")))
    table = plain({FLAK: moving("B30.18"), SHERMANS: "B30.15"}).acting().order(FLAK, "move to B30.16")
    assert table.state.deeds[FLAK].finished and table.seat == "german"

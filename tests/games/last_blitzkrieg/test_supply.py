"""Supply, command, isolation and objectives (S6 to S8)."""

import pytest

from hexside.board.board import Line
from hexside.games.last_blitzkrieg.position import MarkedBridge
from hexside.games.last_blitzkrieg.series.command import has_safe_path
from tests.games.last_blitzkrieg.sandbox import (
    CAVALRY,
    GRENADIERS,
    JACKSONS,
    MORE_RIFLES,
    PANTHERS,
    RIFLES,
    SCOUTS,
    SECOND,
    SHERMANS,
    THIRD,
    US,
    VG,
    YET_MORE,
    across,
    column,
    moving,
    plain,
)

HQ, TRAINS = "12 VG Div HQ", "12 VG Combat Trains"


def supplied(table):
    return table.activate().command().trains is not None


@pytest.mark.parametrize(
    ("units", "complete"),
    [
        ({}, True),
        ({RIFLES: "B29.25"}, False),
        ({RIFLES: "B29.31"}, False),
        ({RIFLES: moving("B29.25")}, True),
        ({RIFLES: moving("B30.25")}, False),
        ({RIFLES: "B29.25", SECOND: "B30.25", THIRD: "B30.24"}, False),
        ({RIFLES: "B30.21"}, False),
        ({RIFLES: "B30.21", SECOND: "B30.22"}, True),
        ({SHERMANS: "B28.25"}, True),
        ({CAVALRY: {"hex": "B29.25", "screening": True}}, True),
    ],
)
def test_s6_1_enemy_units_and_zones_cut_the_route_and_a_friend_cancels_one_only_at_the_hq(units, complete):
    assert supplied(plain({GRENADIERS: "B32.20", **units})) == complete


def test_s6_1_tracks_serve_only_between_hq_and_trains():
    def with_track(first, last):
        roads = [Line("primary-road", column(30, 2, first)), Line("primary-road", column(30, last, 33))]
        return plain({GRENADIERS: "B30.20"}, road=None, lines=[*roads, Line("track", column(30, first, last))])

    assert supplied(with_track(23, 25)) and not supplied(with_track(30, 32))


def test_s6_1_a_missing_bridge_cuts_the_route():
    blown = {"B30.25/B30.26": MarkedBridge("B30.25/B30.26", "B30.25", "blown")}
    assert not supplied(plain({GRENADIERS: "B30.20"}).having(bridges=blown))


def test_s6_1_a_stretch_stays_as_traced_while_its_ends_do():
    loop = ("B30.22", "B31.23", "B31.24", "B31.25", "B30.25")
    table = plain({GRENADIERS: "B30.20"}, lines=[Line("track", loop)]).formation(VG, route=(*loop, *column(30, 26, 28)))
    assert "Supply route uses tracks" in table.copy().activate().terms("roll")
    assert "Supply route uses tracks" not in table.formation(VG, trains="B30.29").activate().terms("roll")


@pytest.mark.parametrize("holder", ["german", "allied"])
def test_1_4_no_route_passes_a_victory_hex_that_the_side_does_not_control(holder):
    assert supplied(plain({GRENADIERS: "B30.20"}).having(holders={"B30.30": holder})) == (holder == "german")


def test_s6_2_trains_that_move_are_ghost_and_recover_by_standing_at_optimal_distance():
    table = plain({GRENADIERS: "B30.20"})
    assert table.copy().acting().order(TRAINS, "trains to B30.29").finish().command().ghost
    assert not table.copy().formation(VG, ghost=True).acting().finish().command().ghost
    near = table.formation(VG, trains="B30.24").acting().play("end activation")
    assert near.actions[0] == "as advised"
    assert near.copy().play("as advised").command().trains == "B30.29"
    assert near.play("leave the trains").command().ghost


def test_s6_2_trains_come_back_from_off_the_map_only_to_a_legal_hex():
    table = plain({GRENADIERS: "B30.20", RIFLES: "B29.19"}).formation(VG, trains=None).acting().order(TRAINS)
    assert {action[-6:] for action in table.actions if "trains to" in action} == set(column(30, 20, 33))
    assert table.refusal("B29.25").rule == "S6.1"
    assert (table.play("trains to B30.30").command().trains, table.command().ghost) == ("B30.30", True)


def test_s6_2_each_site_names_its_route_and_is_amber_out_of_optimal_distance():
    table = plain({GRENADIERS: "B30.20"}).formation(VG, hq="B30.20", trains="B30.30").acting().order(TRAINS)
    shown = {one["label"]: one["tone"] for one in table.game.prompt("german")["options"]}
    assert (shown["Trains to B30.22: 2 hexes, too short"], shown["Trains to B30.27: 7 hexes"]) == ("far", "move")


def raid(**options):
    table = plain({PANTHERS: moving("B28.12"), RIFLES: "B34.08"}, **options).formation(VG, hq="B30.17")
    return table.formation(US, prepared_defense=True)


def test_s6_3_a_jumped_hq_goes_3_or_more_and_pays_for_it():
    table = raid().acting().order(PANTHERS, "move to B30.10")
    assert table.seat == "allied" and {"hq to B30.07"} <= set(table.actions) and "hq to B30.08" not in table.actions
    command = table.play("hq to B30.07").command(US)
    assert (command.hq, command.ghost, command.coordination, command.prepared_defense) == ("B30.07", True, True, False)


def test_s6_3_in_a_pocket_an_hq_goes_to_one_of_its_units():
    table = raid().formation(US, trains=None).acting().order(PANTHERS, "move to B30.10")
    assert table.command(US).hq == "B34.08"


def test_s6_3_jumped_trains_leave_the_map_if_they_cannot_go_back_10():
    assert (
        raid().formation(US, hq="B30.03", trains="B30.11").acting().order(PANTHERS, "move to B30.11").command(US).trains
        is None
    )
    table = plain({PANTHERS: moving("B28.16"), RIFLES: "B34.08"}).formation(US, hq="B30.03", trains="B30.16").acting()
    table.order(PANTHERS, "move to B30.16")
    assert "trains to B30.06" in table.actions and "trains to B30.07" not in table.actions
    assert table.play("trains to B30.06").command(US).ghost


@pytest.mark.parametrize(("die", "penalised"), [(4, False), (5, True)])
def test_s6_3_a_soft_jump_has_no_penalty(die, penalised):
    table = raid(soft_jumps=True).acting().order(PANTHERS, "move to B30.10", die, "as advised")
    assert table.command(US).coordination == table.command(US).ghost == penalised


@pytest.mark.parametrize(("die", "ghost"), [(4, False), (5, True)])
def test_s6_3_the_odds_for_jumped_trains_count_them_as_ghost_only_if_they_will_be(die, ghost):
    table = plain({PANTHERS: moving("B28.16"), RIFLES: "B34.08"}, soft_jumps=True)
    table.formation(US, hq="B30.03", trains="B30.16").acting().order(PANTHERS, "move to B30.16", die)
    assert ("Ghost trains" in table.terms("trains to B30.06")) == ghost
    assert table.play("trains to B30.06").command(US).ghost == ghost


def test_s6_3_unprepared_and_out_of_command_units_cannot_jump():
    table = plain({GRENADIERS: moving("B29.16"), SECOND: "B31.16", THIRD: "B30.13"}).formation(US, hq="B30.15").acting()
    assert ["B30.15" in table.reach(unit) for unit in (GRENADIERS, SECOND, THIRD)] == [False, True, False]


def test_s6_4_an_hq_keeps_to_ground_fit_for_trucks_and_out_of_the_enemys_way():
    assert set(plain({GRENADIERS: "B30.20"}).acting().reach(HQ)) <= set(column(30))
    assert "B30.19" not in plain({GRENADIERS: "B30.19", SHERMANS: "B28.18"}).acting().reach(HQ)
    assert "B30.19" not in plain({GRENADIERS: "B32.22", RIFLES: "B30.18"}).acting().reach(HQ)
    assert "B30.19" in plain({GRENADIERS: "B30.19", RIFLES: "B30.18"}).acting().reach(HQ)
    blown = {"B30.20/B30.21": MarkedBridge("B30.20/B30.21", "B30.20", "blown")}
    assert (
        min(plain({GRENADIERS: "B30.22"}, edges=[across("river", 20)]).having(bridges=blown).acting().reach(HQ))
        == "B30.21"
    )


def test_s7_1_units_end_in_command_once_the_hq_has_stopped():
    table = plain({PANTHERS: moving("B30.20")}).formation(US, hq="B20.02").acting().order(HQ, "hold")
    assert min(hex for hex in table.reach(PANTHERS) if hex.startswith("B30")) == "B30.14"
    assert table.order(PANTHERS).refusal("B30.13").rule == "S7.1"


def test_s7_1_an_hq_must_follow_units_that_ran_ahead():
    table = plain({PANTHERS: moving("B30.20")}).acting().order(PANTHERS, "move to B30.12").play("end activation")
    assert "move to B30.21" not in table.actions
    assert table.play("as advised").command().hq == "B30.20"


def test_s7_1_a_unit_out_of_command_may_not_spot_or_cut_a_supply_route():
    table = plain({GRENADIERS: "B32.08", RIFLES: "B33.08"})
    assert not any("barrage" in action for action in table.copy().acting("B33.08", arty=2).actions)
    assert "attack B33.08" in table.copy().acting("B33.08").orders(GRENADIERS)
    assert "B31.09" in table.copy().acting().reach(GRENADIERS)
    assert "B31.09" not in table.formation(US, route=column(30, 4, 10)[::-1]).acting().reach(GRENADIERS)


RING = {
    RIFLES: "B30.18",
    MORE_RIFLES: "B28.15",
    YET_MORE: "B32.15",
    "1/394 Inf Bn": "B29.17",
    "2/394 Inf Bn": "B31.17",
    "3/394 Inf Bn": "B30.14",
}


def test_s7_2_any_zone_cuts_a_leg_path_but_only_armour_cuts_a_tac_path():
    table = plain({GRENADIERS: "B30.16", **RING})
    assert not has_safe_path(table.g, table.unit(GRENADIERS)) and has_safe_path(table.g, table.unit(GRENADIERS), "tac")
    table.place(SHERMANS, "B30.18").place(CAVALRY, "B28.15").place(JACKSONS, "B32.15")
    assert not has_safe_path(table.g, table.unit(GRENADIERS), "tac")


def test_s7_2_a_friend_cancels_a_zone_and_the_path_is_at_most_5_longer_than_the_radius():
    table = plain({GRENADIERS: "B30.16", **RING, SECOND: "B30.17"}).place(RIFLES, None).place(THIRD, "B30.18")
    assert has_safe_path(table.g, table.unit(GRENADIERS))
    far = plain({GRENADIERS: "B30.09", SECOND: "B30.08", THIRD: "B25.02"})
    assert [has_safe_path(far.g, far.unit(id)) for id in (GRENADIERS, SECOND, THIRD)] == [True, False, True]


@pytest.mark.parametrize(
    ("hq", "ringed", "losses"),
    [("B30.22", False, (0, 0)), ("B30.26", False, (1, 2)), ("B30.22", True, (1, 2)), ("B30.26", True, (2, 3))],
)
def test_s7_3_isolation_table(hq, ringed, losses):
    for blocked, lost in enumerate(losses):
        table = plain({GRENADIERS: "B30.16", **(RING if ringed else {})}).formation(VG, hq=hq, msr_blocked=blocked)
        assert table.acting().finish().unit(GRENADIERS).steps == 6 - lost


def test_s7_3_the_player_is_warned_of_isolation_unless_he_has_muted_it():
    table = plain({GRENADIERS: "B30.13"}).acting()
    assert GRENADIERS in table.preview("end activation")["notes"][0]
    table.play("end activation")
    assert table.copy().play("go back").order(GRENADIERS, "move to B30.14").finish().unit(GRENADIERS).steps == 6
    muted = table.play("end and mute").state.staffs
    assert (
        plain({GRENADIERS: "B30.13"}).having(staffs=muted).acting().play("end activation").unit(GRENADIERS).steps == 5
    )


def test_s7_4_prepared_defense_needs_artillery_an_open_route_and_a_first_activation():
    def may(table, formation=VG):
        return "roll in prepared defense" in table.activate(formation).actions

    table = plain({GRENADIERS: "B30.20"})
    assert may(table.copy()) and not may(table.copy().formation(VG, trains=None))
    assert not may(table.copy().formation("KG vdH", hq="B30.24", trains="B30.31"), "KG vdH")
    assert table.formation(VG, activation="used").activate().play("try again", 6).question.startswith("SNAFU")


def test_s7_4_prepared_defense_ends_when_the_hq_moves_or_the_route_is_blocked():
    table = plain({GRENADIERS: "B30.20"}).formation(VG, prepared_defense=True)
    assert not table.copy().acting().order(HQ, "move to B30.21").command().prepared_defense
    assert not table.formation(VG, trains=None).activate().command().prepared_defense


def test_s8_an_objective_goes_on_an_enemy_at_any_distance_and_covers_2_hexes():
    table = plain(
        {GRENADIERS: "B30.16", RIFLES: "B30.15", MORE_RIFLES: "B30.13", YET_MORE: "B30.12", CAVALRY: "B21.03"}
    )
    assert (
        "objective B21.03" in table.copy().acting(None).actions
        and "objective B30.14" not in table.copy().acting(None).actions
    )
    assert "attack B30.15" in table.copy().acting("B30.13").orders(GRENADIERS)
    assert table.acting("B30.12").order(GRENADIERS).refusal("B30.15").rule == "S8"


@pytest.mark.parametrize("scouts", [SCOUTS, "Renn VOR KG", "Kunkel VOR KG", "Knittel SS Pz Recon KG"])
def test_s8_1_recon_adds_an_objective_at_or_below_its_rating(scouts):
    table = plain({scouts: "B30.16", GRENADIERS: "B29.16", RIFLES: "B30.15"}).acting()
    assert "recon B30.15" not in table.orders(GRENADIERS)
    rating = table.order(scouts, "recon B30.15").unit(scouts).face.rating
    assert "attack B30.15" not in table.copy().play(rating + 1).orders(GRENADIERS)
    assert "attack B30.15" in table.play(rating).orders(GRENADIERS)
    assert table.state.deeds[scouts].fire_events == 1


def test_s6_trains_may_not_stand_on_an_enemy_hq_or_his_only_route():
    table = plain({GRENADIERS: "B31.17"}).formation(VG, hq="B30.17").formation(US, route=column(30, 4, 10)[::-1])
    offered = {action.removeprefix("trains to ") for action in table.acting().order(TRAINS).actions}
    assert "B30.11" in offered and not offered & set(column(30, 4, 10))

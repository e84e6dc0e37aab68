"""The turn, an activation, SNAFU and fatigue (S2 to S5)."""

from fractions import Fraction

import pytest

from hexside.board.board import Line
from hexside.games.last_blitzkrieg.charts import december
from hexside.games.last_blitzkrieg.counters import armies
from hexside.games.last_blitzkrieg.position import FRESH
from hexside.games.last_blitzkrieg.series.assignment import assign, new_artillery
from hexside.games.last_blitzkrieg.series.initiative import first_player, next_activation
from hexside.games.last_blitzkrieg.series.sequence import end_turn
from hexside.games.last_blitzkrieg.series.supply import msr
from tests.games.last_blitzkrieg.sandbox import (
    GRENADIERS,
    MORE_RIFLES,
    PANTHERS,
    RIFLES,
    SHERMANS,
    STUGS,
    SUPPORT,
    TIGERS,
    US,
    VG,
    column,
    plain,
    scenario,
    two_dice,
)

OTHER = "18 VG Div"
NEIGHBOURS = "I/294 Inf Bn"


def quiet(**keys):
    return plain({GRENADIERS: "B30.20", RIFLES: "B30.12"}, **keys)


def test_s2_the_higher_roll_must_start_and_a_tie_is_rolled_again():
    table = quiet().having(phase="Activations").start(first_player()).play((3, 3), (2, 4))
    assert "go first" in table.question
    assert table.copy().play((6, 6), (1, 1)).state.active.formation == US
    assert table.play((1, 1), (6, 6)).state.active.formation == VG


def test_s2_the_sides_alternate_and_one_finishes_when_the_other_runs_out():
    table = quiet().formation(OTHER, hq="B22.30").place(NEIGHBOURS, {"hex": "B22.29", "host": OTHER})
    table.formation("62 VG Div", hq="B38.30").place("I/190 Inf Bn", {"hex": "B38.29", "host": "62 VG Div"})
    table.having(phase="Activations").start(next_activation("german"))
    assert "pass" not in table.actions
    table.play(f"activate {OTHER}").finish()
    order = [event["text"] for event in table.game.log("umpire") if event.get("kind") == "phase"]
    assert order == [OTHER, US, VG, "62 VG Div"]


def test_s2_the_turn_ends_with_every_hq_unused():
    table = scenario("goose-egg").formation("18 VG Div", activation="done").start(end_turn())
    assert (table.state.turn, table.command("18 VG Div").activation) == (december(19), "unused")


def test_s2_1_an_asset_point_that_is_released_can_be_given_only_tomorrow():
    table = quiet().formation(VG, arty_points=1).start(assign("german", ()), new_artillery("german"))
    table.play(f"release arty from {VG}")
    assert table.command().arty_points == 0 and "Assignment" not in table.question
    assert table.state.arty_pool["german"] == 1


def test_s2_1_an_independent_that_is_detached_can_be_assigned_only_tomorrow():
    table = quiet().place(TIGERS, "B30.21").start(assign("german", ()), assign("german", ()))
    table.order(TIGERS, "detach")
    assert table.unit(TIGERS).host is None and f"pick {TIGERS}" not in table.actions
    tomorrow = table.again().having(turn=december(22)).start(assign("german", ()))
    assert tomorrow.order(TIGERS, f"assign to {VG}").unit(TIGERS).host == VG


def test_s2_1_armour_goes_into_and_out_of_support():
    table = quiet().place(PANTHERS, "B30.19").place(STUGS, SUPPORT).start(assign("german", ()))
    table.order(PANTHERS, "into support").order(STUGS, "out of support")
    assert (table.unit(PANTHERS).support, table.unit(PANTHERS).hex) == (True, None)
    assert (table.unit(STUGS).hex, table.unit(STUGS).move_side) == ("B30.22", True)


def test_s3_1_a_cut_route_sends_the_trains_off_the_map_and_then_blocks_by_two_levels():
    cut = quiet().place(MORE_RIFLES, "B30.25")
    first = cut.copy().activate().command()
    assert (first.trains, first.msr_blocked) == (None, 0)
    levels = [cut.copy().formation(VG, trains=None, msr_blocked=n).activate().command().msr_blocked for n in range(3)]
    assert levels == [1, 2, 2]
    assert quiet().formation(VG, msr_blocked=2).activate().command().msr_blocked == 0


@pytest.mark.parametrize(
    ("fatigue", "die", "granted"), [(0, 3, False), (0, 4, True), (FRESH, 3, True), (FRESH, 2, False)]
)
def test_s3_4_a_second_activation_needs_the_hqs_number_with_one_more_if_fresh(fatigue, die, granted):
    table = quiet().formation(VG, activation="used", fatigue=fatigue).activate().play("try again", die)
    assert (table.state.active is not None and table.state.active.second) == granted
    assert table.finish().log.count("SNAFU for") == granted
    assert table.command().activation == "done"


def test_s3_4_there_is_no_second_activation_at_fat_4_and_never_a_third():
    assert "Second" not in quiet().formation(VG, fatigue=4).activate().finish().log
    table = quiet().activate().until("Second Activation").play("try again", 6).until("Fatigue").play(6)
    assert table.state.active is None


def test_s4_at_net_0_snafu_fails_1_in_36_and_is_full_21_in_36():
    table = quiet().formation(VG, fatigue=1).activate()
    assert table.odds("roll") == {"Fail": Fraction(1, 36), "Partial": Fraction(14, 36), "Full": Fraction(21, 36)}
    results = [table.copy().play("roll", two_dice(total)).state.active.snafu for total in (2, 3, 6, 7)]
    assert results == ["Fail", "Partial", "Partial", "Full"]


def test_s4_fat_2_with_ghost_trains_8_away_and_coordination_is_minus_3():
    table = quiet().formation(VG, fatigue=2, ghost=True, trains="B30.30", coordination=True).activate()
    assert table.terms("roll") == {
        "Fatigue 2": -2,
        "Ghost trains": -1,
        "Trains at Optimal Distance": 1,
        "Coordination": -1,
    }
    assert table.play("roll", (5, 4)).state.active.snafu == "Partial"
    assert not table.command().coordination


@pytest.mark.parametrize(
    ("keys", "terms"),
    [
        ({"fatigue": FRESH}, {"Fresh": 1, "Trains at Optimal Distance": 1}),
        ({"trains": "B30.26"}, {}),
        ({"trains": "B30.27"}, {"Trains at Optimal Distance": 1}),
        ({"hq": "B30.17", "trains": "B30.32"}, {"Trains at Optimal Distance": 1}),
        ({"hq": "B30.16", "trains": "B30.32"}, {}),
        ({"hq": "B30.31", "trains": "B30.33"}, {"Trains at Optimal Distance": 1}),
        ({"trains": "B22.22"}, {"Trains off the map": -3}),
    ],
)
def test_s4_modifiers_of_rest_and_distance(keys, terms):
    assert quiet().formation(VG, **keys).activate().terms("roll") == terms


@pytest.mark.parametrize("level", [1, 2])
def test_s4_msr_blocked_adds_to_trains_off_the_map(level):
    table = quiet().formation(VG, trains=None, msr_blocked=level - 1).activate().play((6, 6))
    assert f"comes to {12 - 3 - level}" in table.log


@pytest.mark.parametrize(
    ("ground", "term"), [("normal", {"Supply route uses tracks": -1}), ("mud", {"Supply route uses tracks in Mud": -2})]
)
def test_s4_tracks_cost_more_in_mud(ground, term):
    table = quiet(road=None, lines=[Line("track", column(30, 2, 24)), Line("primary-road", column(30, 24, 33))])
    assert table.having(ground=ground).activate().terms("roll") == {"Trains at Optimal Distance": 1, **term}


def test_s4_modifiers_by_date():
    def drm(day, formation):
        return quiet(day=day).activate(formation).terms("roll").get(f"{day} December", 0)

    assert [drm(day, US) for day in (16, 17, 18, 19, 20, 31)] == [-2, -2, -1, -1, 0, 0]
    assert [drm(day, VG) for day in (16, 18, 19, 21, 22, 25, 26)] == [1, 1, 0, 0, -1, -1, -2]


@pytest.mark.parametrize(
    ("dice", "objectives", "far", "arty"), [((6, 6), 2, 4, 3), ((1, 2), 1, 2, 1), ((1, 1), 0, 0, 0)]
)
def test_s4_the_result_sets_objectives_movement_and_artillery(dice, objectives, far, arty):
    table = quiet(road=None, lines=[Line("primary-road", column(30, 22, 33))]).formation(
        VG, arty_points=1, coordination=True
    )
    table.activate().play("roll", dice)
    while "objective B30.12" in table.actions:
        table.play("objective B30.12")
    assert (len(table.state.active.objectives), table.state.active.arty) == (objectives, arty)
    assert max(table.reach(GRENADIERS).values(), default=0) == far


def test_s4_after_a_fail_units_may_flip_and_trains_move_but_nobody_fights():
    table = plain({GRENADIERS: "B30.16", PANTHERS: "B29.15", SHERMANS: "B30.15"}).acting("B30.15", snafu="Fail", arty=2)
    assert table.orders(GRENADIERS) == table.orders(PANTHERS) == ["flip", "hold"]
    assert "trains to B30.29" in table.orders("12 VG Combat Trains")
    assert table.orders("12 VG Div HQ") == ["voluntary retreat", "hold"]
    assert not any("barrage" in action for action in table.actions)


def test_s4_prepared_defense_allows_no_better_than_partial():
    assert quiet().activate().play("roll in prepared defense", (6, 6)).state.active.snafu == "Partial"


def with_neighbour(formation=OTHER, unit=NEIGHBOURS, mine=VG):
    """Its ground is B33.18 to B33.22."""
    table = plain(
        {RIFLES: "B30.12"}, lines=[Line("secondary-road", (*column(33, 22, 24), "B32.24", "B31.25", "B30.25"))]
    )
    table.formation(mine, hq="B30.22", trains="B30.28").place(GRENADIERS, {"hex": "B32.20", "host": mine})
    return table.formation(formation, hq="B33.22").place(unit, {"hex": "B33.18", "host": formation})


def test_s4_2_passing_through_another_formation_gives_both_coordination():
    table = with_neighbour().acting()
    assert not table.copy().order(GRENADIERS, "move to B32.18").command().coordination
    table.order(GRENADIERS, "move to B34.20")
    assert table.command().coordination and table.command(OTHER).coordination


def test_s4_2_standing_in_another_formation_is_mixed_and_the_marker_stays():
    table = with_neighbour().place(GRENADIERS, "B33.20").activate()
    assert table.terms("roll").items() >= {"Coordination": -1, "Mixed formations": -1}.items()
    assert table.play("roll", (3, 3)).command().coordination and table.command(OTHER).coordination


def test_s4_2_a_unit_out_of_command_is_no_part_of_its_formations_ground():
    table = with_neighbour().place(GRENADIERS, "B33.20").place(NEIGHBOURS, "B33.10").activate()
    assert "Mixed formations" not in table.terms("roll")


@pytest.mark.parametrize(
    ("mine", "other", "buddies"), [(VG, OTHER, False), (VG, "KG vdH", True), ("KG Peiper", "1 SS Pz Div", True)]
)
def test_1_7_buddies_ignore_mixing_coordination_and_crossing_the_streams(mine, other, buddies):
    table = with_neighbour(other, mine=mine).place(NEIGHBOURS, "B33.19").place(GRENADIERS, "B33.20")
    table.having(commands={id: one for id, one in table.state.commands.items() if id in (mine, other, US)})
    table.formation(other, trains="B30.29")
    table.formation(other, route=msr(table.g, table.command(other)).stretch).activate(mine)
    penalties = {"Coordination", "Mixed formations", "Crossing the Streams"}
    assert penalties & table.terms("roll").keys() == (set() if buddies else penalties)


def test_1_7_who_the_american_buddies_are():
    formations = armies().formations
    assert US in formations["2 Inf Div"].buddies and "106 Inf Div" not in formations[US].buddies
    assert {"110/28 Inf Rgt", "112/28 Inf Rgt"} <= formations["109/28 Inf Rgt"].buddies
    allies = {name for name, one in formations.items() if one.side == "allied"}
    combat_commands = [name for name in allies if name.startswith("CC")]
    assert len(combat_commands) == 5 and all(formations[name].buddies == allies - {name} for name in combat_commands)


@pytest.mark.parametrize(
    ("actions", "up_to"),
    [
        ([], 1),
        ([f"pick {PANTHERS}", "fire at B30.15", 1], 2),
        ([f"pick {GRENADIERS}", "attack B30.15", "no assist", (2, 2)], 3),
        ([f"pick {PANTHERS}", "shock B30.15", (1, 1)], 3),
    ],
)
def test_s5_the_heaviest_effort_sets_the_fatigue_roll(actions, up_to):
    table = (
        plain({GRENADIERS: "B30.16", PANTHERS: "B29.16", RIFLES: "B30.15"}).formation(VG, fatigue=FRESH).acting(None)
    )
    table.play("objective B30.15", "no more objectives", *actions).until("Fatigue")
    assert [table.copy().play(die).command().fatigue for die in (up_to, up_to + 1)] == [0, FRESH]


def test_s5_a_second_activation_tires_on_2_and_a_quiet_or_failed_one_not_at_all():
    assert quiet().acting(second=True).until("Fatigue").play(2).command().fatigue == 1
    assert "Fatigue" not in quiet().acting().finish().log
    assert "Fatigue" not in quiet().acting(second=True, snafu="Fail").finish().log


def test_s5_an_hq_that_retreats_always_tires():
    table = quiet().acting(snafu="Fail").order("12 VG Div HQ", "voluntary retreat", "retreat to B30.25").finish()
    assert (table.command().hq, table.command().fatigue) == ("B30.25", 1)


def test_s5_1_recovery_takes_the_whole_turn_and_needs_a_route():
    table = quiet().formation(VG, fatigue=2).activate().play("recover")
    assert (table.command().fatigue, table.command().activation, table.state.active) == (1, "done", None)
    assert "recover" not in quiet().formation(VG, fatigue=2, trains="B22.22").activate().actions
    assert "recover" not in quiet().activate().actions


def test_s5_1_a_fail_may_be_turned_into_a_recovery():
    table = quiet().formation(VG, fatigue=3).activate().play("roll", (1, 1), "recover")
    assert (table.command().fatigue, table.state.active) == (2, None)


def test_s13_chits_decide_who_acts():
    one = scenario("goose-egg", activation_chits="draw one").start(next_activation("german"))
    assert one.play("draw 7 Arm Div").state.active.formation == "7 Arm Div"
    three = scenario("goose-egg", activation_chits="draw three").start(next_activation("german"))
    three.play("draw 18 VG Div", "draw 7 Arm Div", "draw 14 Cav Grp")
    assert [action for action in three.actions if "activate" in action] == ["activate 14 Cav Grp", "activate 7 Arm Div"]

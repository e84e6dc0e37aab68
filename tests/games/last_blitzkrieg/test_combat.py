"""Support, attacks, retreats, Engagements and barrages (S10, S11)."""

from fractions import Fraction

import pytest

from hexside.games.last_blitzkrieg.charts import december
from hexside.games.last_blitzkrieg.counters import armies
from hexside.games.last_blitzkrieg.geography import ardennes
from hexside.games.last_blitzkrieg.series.assignment import assign
from hexside.games.last_blitzkrieg.series.reinforcements.at_hq import rejoin
from tests.games.last_blitzkrieg.sandbox import (
    CAVALRY,
    EIGHTY_EIGHTS,
    FLAK,
    GRENADIERS,
    GUNS,
    HALFTRACKS,
    JACKSONS,
    MORE_RIFLES,
    PANTHERS,
    RIFLES,
    SCOUTS,
    SECOND,
    SHERMANS,
    STATIC,
    STUGS,
    SUPPORT,
    THIRD,
    TIGERS,
    US,
    VG,
    YET_MORE,
    across,
    column,
    moving,
    plain,
    two_dice,
)

T = "B30.15"
"""The target."""
AR3 = "I/294 Inf Bn"


def fight(units, *, prepared=False, arty=0, double=False, **land):
    table = plain(
        {GRENADIERS: "B30.16", RIFLES: T, **units}
        if None not in units.values()
        else {id: how for id, how in units.items() if how},
        **land,
    )
    return table.formation(US, prepared_defense=prepared).acting(*[T] * (1 + double), arty=arty)


def duel(units, **keys):
    return fight({GRENADIERS: None, **units}, **keys)


def test_s11_1_the_worked_attack_is_plus_2_and_a_6_costs_each_side_a_step():
    table = duel(
        {AR3: "B30.16", SECOND: "B29.16", STUGS: SUPPORT, RIFLES: T}, prepared=True, arty=1, terrain={T: "woods"}
    ).order(AR3)
    assert table.terms(f"attack {T}") == {"Action Rating": 3, "Support": 1, "Suppression": 2, "Assist": 1}
    assert table.terms(f"attack {T}", 1) == {"Action Rating": 3, "Woods": 1, "Prepared Defense": 1}
    table.play(f"attack {T}", f"assist with {SECOND}", "suppress", (3, 3))
    assert (table.unit(AR3).steps, table.unit(RIFLES).steps, table.unit(RIFLES).hex) == (5, 5, T)
    assert (table.state.active.arty, table.state.active.traffic) == (0, ())
    assert table.orders(AR3) == table.orders(SECOND) == []


@pytest.mark.parametrize(
    ("rolls", "attacker", "defender", "ends", "traffic"),
    [
        ((3, 4), 2, 0, T, 0),
        ((5, 6), 1, 0, T, 0),
        ((7, 8), 1, 0, "B30.12", 1),
        ((9, 10), 0, 0, "B30.12", 1),
        ((11, 12), 0, 1, "B30.10", 0),
        ((13,), 0, 2, "B30.10", 0),
    ],
)
def test_s11_1_combat_table(rolls, attacker, defender, ends, traffic):
    for roll in rolls:
        table = fight({}).order(GRENADIERS, f"attack {T}", two_dice(roll - 1))
        if table.seat == "allied":
            table.play("retreat to B30.12")
        assert (6 - table.unit(GRENADIERS).steps, 6 - table.unit(RIFLES).steps) == (attacker, defender)
        assert (table.unit(RIFLES).hex, table.unit(RIFLES).move_side, len(table.state.active.traffic)) == (
            ends,
            ends != T,
            traffic,
        )
        assert table.unit(GRENADIERS).hex == ("B30.16" if ends == T else T)


def test_s11_1_a_9_costs_the_attacker_a_step_only_against_prepared_defense():
    assert fight({}, prepared=True).order(GRENADIERS, f"attack {T}", (4, 5)).unit(GRENADIERS).steps == 5


def test_s11_1_the_preview_has_the_odds_of_the_roll():
    odds = fight({}).order(GRENADIERS).odds(f"attack {T}")
    assert [odds[name] * 36 for name in reversed(odds)] == [3, 7, 11, 9, 5, 1]


@pytest.mark.parametrize(
    ("table", "lead", "terms"),
    [
        (lambda: fight({SCOUTS: "B28.15"}, double=True), GRENADIERS, {"Double Objective": 1}),
        (lambda: duel({SCOUTS: "B30.16", RIFLES: T}), SCOUTS, {"Dual": 1}),
        (lambda: fight({"1 SS JgPz Bn": SUPPORT}), GRENADIERS, {}),
        (
            lambda: plain({GRENADIERS: "B30.16", RIFLES: T}).formation(VG, msr_blocked=2).acting(T),
            GRENADIERS,
            {"MSR Blocked": -1},
        ),
        (
            lambda: plain({GRENADIERS: "B30.16", RIFLES: T}).formation(VG, prepared_defense=True).acting(T),
            GRENADIERS,
            {"Attacking from Prepared Defense": -1},
        ),
        (lambda: plain({GRENADIERS: {"entry": T}, RIFLES: T}).acting(T), GRENADIERS, {"From off the map": 2}),
    ],
)
def test_s11_1_the_attackers_modifiers(table, lead, terms):
    assert table().order(lead).terms(f"attack {T}") == {"Action Rating": 4, **terms}


@pytest.mark.parametrize(
    ("units", "keys", "terms"),
    [
        ({RIFLES: T, GUNS: SUPPORT}, {}, {"Support": 1}),
        ({CAVALRY: T}, {"terrain": {T: "open village"}}, {"Dual": 1, "Village": 1}),
        ({RIFLES: T}, {"terrain": {T: "city"}}, {"City": 2}),
        ({RIFLES: T, MORE_RIFLES: T}, {}, {"Second defender": 1}),
        ({RIFLES: T, MORE_RIFLES: T, YET_MORE: T}, {}, {"Over-stacked": -2}),
        ({RIFLES: T}, {"edges": [across("stream", 15)]}, {"Behind a stream": 1}),
        ({SHERMANS: T}, {}, {"Hard Red armour in the open": 2}),
        ({SHERMANS: T}, {"terrain": {T: "woods"}}, {}),
        ({SHERMANS: T}, {"prepared": True}, {"Prepared Defense": 1}),
        ({JACKSONS: T}, {}, {}),
        ({RIFLES: moving(T), GUNS: SUPPORT}, {"prepared": True, "terrain": {T: "woods"}}, {"Woods": 1}),
        ({STATIC: T, GUNS: SUPPORT}, {"prepared": True, "terrain": {T: "woods"}}, {"Woods": 1}),
    ],
)
def test_s11_1_the_defenders_modifiers(units, keys, terms):
    found = duel({SECOND: "B30.16", **units}, **keys).order(SECOND).terms(f"attack {T}", 1)
    assert {label: value for label, value in found.items() if label != "Action Rating"} == terms


def test_s11_1_a_defender_with_msr_blocked_is_at_minus_1():
    table = plain({GRENADIERS: "B30.16", RIFLES: T}).formation(US, msr_blocked=1).acting(T).order(GRENADIERS)
    assert table.terms(f"attack {T}", 1)["MSR Blocked"] == -1


@pytest.mark.parametrize(
    ("unit", "how", "can"),
    [
        (GRENADIERS, "B30.16", {"attack"}),
        (HALFTRACKS, moving("B30.16"), {"attack", "shock"}),
        (SCOUTS, "B30.16", {"attack", "shock", "fire", "engage"}),
        (PANTHERS, "B30.16", {"shock", "fire", "engage"}),
        ("560 JgPz Bn", "B30.16", {"fire", "engage"}),
        ("653 JgTg Bn", "B30.16", {"shock", "fire", "engage"}),
        (EIGHTY_EIGHTS, "B30.16", {"fire", "engage"}),
        (FLAK, "B30.16", {"fire"}),
        (GRENADIERS, moving("B30.16"), set()),
    ],
)
def test_s1_1_what_each_kind_of_face_can_do(unit, how, can):
    orders = plain({unit: how, RIFLES: T, SHERMANS: "B29.16"}).acting(T).orders(unit)
    assert {action.split()[0] for action in orders if action.endswith(T) or "engage" in action} - {"recon"} == can


def test_s11_1_a_hex_is_attacked_once_and_only_by_a_unit_that_could_enter_it():
    table = fight({SECOND: "B29.15"}).order(GRENADIERS, f"attack {T}", (1, 1))
    assert f"attack {T}" not in table.orders(SECOND)
    assert f"attack {T}" not in fight({SCOUTS: "B29.16"}, terrain={T: "forest"}).orders(SCOUTS)


def test_s1_2_an_over_stacked_unit_cannot_fight():
    table = fight({SECOND: "B30.16", PANTHERS: "B30.16"})
    assert not [action for unit in (GRENADIERS, PANTHERS) for action in table.orders(unit) if action.endswith(T)]


def test_s11_1_an_assist_is_next_to_both_and_follows_only_from_the_same_hex():
    units = {SECOND: "B30.16", PANTHERS: "B29.16", THIRD: "B29.15", AR3: moving("B31.16"), "XXIII Penal Bn": "B31.16"}
    table = fight(units).order(GRENADIERS, f"attack {T}")
    assert set(table.actions) == {f"assist with {SECOND}", f"assist with {PANTHERS}", "no assist"}
    assert table.copy().play(f"assist with {SECOND}", (5, 5), "follow").unit(SECOND).hex == T
    assert "follow" not in table.play(f"assist with {PANTHERS}", (5, 5)).actions


def test_s11_1_the_lead_takes_the_first_loss_and_the_defender_places_the_second():
    table = fight({MORE_RIFLES: T}, arty=1).order(
        GRENADIERS, f"attack {T}", f"lead with {MORE_RIFLES}", "suppress", (6, 6)
    )
    assert (table.unit(RIFLES).steps, table.unit(MORE_RIFLES).steps) == (6, 5)
    assert table.play(f"lose from {RIFLES}").unit(RIFLES).steps == 5


def test_s11_1_if_the_attacker_dies_nobody_retreats():
    table = fight({GRENADIERS: {"hex": "B30.16", "steps": 1}}).order(GRENADIERS, f"attack {T}", (3, 3))
    assert (table.unit(GRENADIERS).steps, table.unit(RIFLES).hex) == (0, T)


@pytest.mark.parametrize(
    ("unit", "terms"), [(PANTHERS, {"Shock by Hard Red armour": 1}), (TIGERS, {"Shock by Breakthrough armour": 2})]
)
def test_s11_2_shock_modifiers(unit, terms):
    table = duel({unit: "B30.16", RIFLES: T}, arty=1).order(unit, f"fire at {T}", 1).order(unit)
    extra = {"Shock after its own fire": 1, "Suppression in a Shock Attack": 1}
    assert table.terms(f"shock {T}") == {"Action Rating": table.unit(unit).face.rating, **terms, **extra}
    assert [action for action in table.play(f"shock {T}").actions if "destroy" in action] == ["destroy with 1"]


def test_s11_2_a_shock_attack_may_be_repeated_and_a_success_drives_on():
    table = duel({PANTHERS: moving("B30.16"), RIFLES: T})
    assert f"shock {T}" in table.copy().order(PANTHERS, f"shock {T}", (1, 2)).orders(PANTHERS)
    table.order(PANTHERS, f"shock {T}", (5, 5))
    assert table.unit(PANTHERS).hex == T and max(table.reach(PANTHERS).values()) == 16


def test_s11_2_support_and_dear_terrain_bar_a_shock_attack():
    supported = duel({PANTHERS: "B30.16", RIFLES: T, GUNS: SUPPORT}).orders(PANTHERS)
    assert [action for action in supported if action.endswith(T)] == [f"engage {T}"]
    assert f"shock {T}" not in duel({PANTHERS: "B29.16", RIFLES: T}, terrain={T: "woods"}).orders(PANTHERS)


@pytest.mark.parametrize("land", [{"terrain": {T: "city"}}, {"edges": [across("river", 15)]}, {"prepared": True}])
def test_s11_3_key_terrain_and_prepared_defense_hold_against_a_situational_retreat(land):
    table = fight({MORE_RIFLES: T}, **land).order(GRENADIERS, f"attack {T}", f"lead with {RIFLES}", (5, 5))
    assert [(table.unit(id).hex, table.unit(id).steps) for id in (RIFLES, MORE_RIFLES)] == [(T, 5)] * 2


def test_s11_3_with_no_safe_path_infantry_stays_and_loses_a_step_but_armour_breaks_out():
    def routed(defender):
        table = plain({GRENADIERS: "B30.16", defender: T}).formation(US, hq="B40.30").acting(T, T)
        return table.order(GRENADIERS, f"attack {T}", (6, 5)).until("Click a piece").unit(defender)

    assert (routed(RIFLES).hex, routed(RIFLES).steps) == (T, 3)
    assert routed(SHERMANS).hex != T


def test_s11_3_infantry_too_near_its_hq_leaves_the_map_and_rejoins_it():
    table = (
        plain({GRENADIERS: "B30.16", RIFLES: T})
        .formation(US, hq="B30.13")
        .acting(T)
        .order(GRENADIERS, f"attack {T}", (5, 5))
    )
    assert (table.unit(RIFLES).hex, table.unit(RIFLES).due) == (None, december(22))
    assert table.again().start(rejoin()).unit(RIFLES).hex == "B30.13"


def test_s11_3_an_unassigned_unit_goes_3_hexes_and_loses_a_step_in_a_zone():
    table = fight({RIFLES: {"hex": T, "host": None}, SECOND: "B30.11"}).order(GRENADIERS, f"attack {T}", (5, 5))
    assert table.copy().play("retreat to B30.12").unit(RIFLES).steps == 4
    assert table.play("as advised").unit(RIFLES).steps == 5


def test_s11_3_a_retreat_keeps_off_barred_ground_and_costs_a_step_if_there_is_none():
    table = duel(
        {PANTHERS: "B30.16", SHERMANS: T}, road=None, edges=[across("river", 13)], terrain={"B33.15": "forest"}
    )
    table.order(PANTHERS, f"engage {T}", (6, 6))
    ends = {action[-6:] for action in table.actions[1:]}
    assert "B27.15" in ends and not ends & {"B33.15", "B30.12", "B29.13"}
    island = dict.fromkeys(ardennes().within(T, 3), "forest") | {T: "open", "B30.16": "open"}
    table = duel({PANTHERS: "B30.16", SHERMANS: T}, road=None, terrain=island).order(PANTHERS, f"engage {T}", (6, 6))
    assert (table.unit(SHERMANS).hex, table.unit(SHERMANS).steps) == (T, 4)


def test_s11_4_a_panther_at_range_3_is_plus_2_on_a_sherman_and_cannot_be_hurt():
    table = plain({PANTHERS: "B30.18", SHERMANS: T}).acting().order(PANTHERS)
    assert [total["value"] for total in table.preview(f"engage {T}")["totals"]] == [9, 7]
    assert table.odds(f"engage {T}") == {
        "target loses 1 and retreats": Fraction(21, 36),
        "target loses 1": Fraction(12, 36),
        "no effect": Fraction(3, 36),
    }
    steps = table.unit(PANTHERS).steps
    assert table.play(f"engage {T}", (1, 1)).unit(PANTHERS).steps == steps and not table.state.active.traffic


@pytest.mark.parametrize(
    ("roll", "result"), [(5, (1, 0, False)), (6, (1, 1, False)), (8, (1, 1, False)), (9, (0, 1, True))]
)
def test_s11_4_table_against_armor(roll, result):
    table = duel({PANTHERS: {"hex": "B30.16", "steps": 3}, SHERMANS: T}).order(
        PANTHERS, f"engage {T}", two_dice(roll - 2)
    )
    assert (3 - table.unit(PANTHERS).steps, 6 - table.unit(SHERMANS).steps, table.seat == "allied") == result
    assert bool(table.state.active.traffic) == (roll == 5)


@pytest.mark.parametrize(
    ("roll", "result"),
    [
        (3, (1, 0, False)),
        (4, (0, 0, False)),
        (5, (0, 0, False)),
        (6, (0, 0, True)),
        (10, (0, 0, True)),
        (11, (0, 1, True)),
    ],
)
def test_s11_4_table_against_support_whose_losses_never_fall_on_the_host(roll, result):
    table = duel({SCOUTS: "B30.16", RIFLES: T, MORE_RIFLES: T, GUNS: {"support": True, "steps": 2}})
    table.order(SCOUTS, f"engage {T}", two_dice(roll))
    assert (3 - table.unit(SCOUTS).steps, 2 - table.unit(GUNS).steps, bool(table.unit(RIFLES).dropped)) == result
    assert table.unit(RIFLES).steps == 6 and table.unit(MORE_RIFLES).dropped == table.unit(RIFLES).dropped
    assert not table.finish().unit(RIFLES).dropped


@pytest.mark.parametrize(
    ("units", "keys", "mine", "theirs"),
    [
        (
            {"560 JgPz Bn": "B30.16", SHERMANS: T},
            {"double": True, "prepared": True},
            {"Limited AV": -1, "Double Objective": 1},
            {"Prepared Defense": 1},
        ),
        ({PANTHERS: "B30.16", RIFLES: T, GUNS: SUPPORT, "741 Arm Bn": SUPPORT}, {}, {}, {"Several Support units": 1}),
        (
            {PANTHERS: "B30.16", RIFLES: T, GUNS: SUPPORT, "741 Arm Bn": SUPPORT},
            {"prepared": True},
            {},
            {"Prepared Defense": 1},
        ),
    ],
)
def test_s11_4_modifiers(units, keys, mine, theirs):
    table = duel(units, **keys).order(next(iter(units)))
    found = [
        {label: value for label, value in table.terms(f"engage {T}", side).items() if label[0] != "A"}
        for side in (0, 1)
    ]
    assert found == [mine, theirs]


def test_s11_4_stand_off_guns_on_the_map_are_plus_1():
    table = plain({SHERMANS: "B30.14", EIGHTY_EIGHTS: T}).acting(formation=US).order(SHERMANS)
    assert table.terms(f"engage {T}", 1)["Stand Off AV"] == 1


@pytest.mark.parametrize("keys", [{"prepared": True}, {"terrain": {T: "rolling"}}, {"terrain": {"B30.16": "woods"}}])
def test_s11_4_a_target_that_is_covered_or_hidden_cannot_be_engaged_from_afar(keys):
    assert f"engage {T}" not in duel({PANTHERS: "B30.17", SHERMANS: T}, **keys).orders(PANTHERS)


def test_s11_4_the_defender_offers_armour_before_support_and_his_best_gun_or_range():
    table = duel({PANTHERS: "B30.16", CAVALRY: T, JACKSONS: T, RIFLES: T, GUNS: SUPPORT}).order(PANTHERS, f"engage {T}")
    assert table.question == f"{PANTHERS} engages {JACKSONS}"


def test_s11_4_option_no_exchange_beyond_one_hex():
    table = (
        plain({PANTHERS: "B30.17", SHERMANS: T}, cautious_gunnery=True).acting().order(PANTHERS, f"engage {T}", (2, 3))
    )
    assert table.unit(SHERMANS).steps == 6


def test_s10_a_host_drops_support_where_tanks_cannot_go_and_regains_it():
    table = plain({GRENADIERS: "B33.20", STUGS: SUPPORT}, terrain={"B33.19": "forest"}).acting()
    assert table.order(GRENADIERS, "move to B33.19").unit(GRENADIERS).dropped
    assert not table.order(GRENADIERS, "move to B33.18").finish().unit(GRENADIERS).dropped


def test_s10_a_host_that_is_cut_off_drops_support_and_armour_that_is_cannot_join_it():
    road = {hex: "forest" for number in range(20, 41) for hex in column(number, 12, 13)}
    table = plain({RIFLES: T, GUNS: SUPPORT, SHERMANS: "B32.16", PANTHERS: moving("B28.15")}, terrain=road)
    assert table.copy().acting().order(PANTHERS, "move to B29.14").unit(RIFLES).dropped == "cut off"
    assert f"pick {SHERMANS}" in table.copy().start(assign("allied", ())).actions
    assert f"pick {SHERMANS}" not in table.place(PANTHERS, "B29.14").start(assign("allied", ())).actions


def test_s11_5_three_points_on_two_units_in_woods_is_six_dice_that_hit_on_4():
    table = fight({MORE_RIFLES: T, GUNS: SUPPORT}, arty=4, terrain={T: "woods"}).order(
        GRENADIERS, f"attack {T}", f"lead with {RIFLES}"
    )
    assert "destroy with 4" not in table.actions and table.odds("destroy with 3")["6 steps lost"] == Fraction(1, 64)
    table.play("destroy with 3", (3, 4, 6), (1, 2, 5))
    assert [table.unit(id).steps for id in (RIFLES, MORE_RIFLES, GUNS)] == [4, 5, armies().counters[GUNS].steps]
    assert table.state.active.arty == 1


@pytest.mark.parametrize(
    ("unit", "keys", "barrage", "fire"),
    [
        (SHERMANS, {}, 6, None),
        (RIFLES, {"terrain": {T: "city"}}, 5, 6),
        (RIFLES, {"terrain": {T: "rolling"}}, 4, 5),
        (RIFLES, {"prepared": True}, 4, 5),
        (RIFLES, {}, 3, 4),
    ],
)
def test_s11_5_barrage_table(unit, keys, barrage, fire):
    table = duel({FLAK: "B30.16", unit: T}, arty=1, **keys)
    shelled = table.copy().play(f"barrage {T} with 1")
    assert [shelled.copy().play(die).unit(unit).steps for die in (barrage - 1, barrage)] == [6, 5]
    if fire:
        assert [table.copy().order(FLAK, f"fire at {T}", die).unit(unit).steps for die in (fire - 1, fire)] == [6, 5]


def test_s11_5_a_hex_is_barraged_once_and_the_spotter_is_stopped():
    table = fight({}, arty=3).play(f"barrage {T} with 1", 1)
    assert not any("barrage" in action for action in table.actions) and not table.reach(GRENADIERS)
    assert table.order(GRENADIERS, f"attack {T}").seat == "dice"


def test_s11_5_an_attacker_walks_into_a_hex_that_its_barrage_empties():
    table = fight({RIFLES: {"hex": T, "steps": 1}}, arty=1).order(GRENADIERS, f"attack {T}", "destroy with 1", 6)
    assert (table.unit(GRENADIERS).hex, table.seat) == (T, "german")


def test_2_5_air_points_serve_the_allies_only_and_are_spent_for_the_turn():
    table = plain({GRENADIERS: "B30.16", RIFLES: T}).having(air_points=2)
    assert not any("barrage" in action for action in table.copy().acting(T).actions)
    assert table.acting("B30.16", formation=US).play("barrage B30.16 with 1", 1).finish().state.air_points == 1


@pytest.mark.parametrize(("formation", "most"), [(US, 2), ("29 CW Arm Bde", 1), (VG, 1)])
def test_3_3b_only_americans_fire_2_points_outside_an_attack(formation, most):
    table = plain({GRENADIERS: "B30.16", RIFLES: {"hex": T, "host": US if formation == VG else formation}})
    table.formation("29 CW Arm Bde", hq="B30.11").acting(T, "B30.16", formation=formation, arty=4)
    assert len([action for action in table.actions if "barrage" in action]) == most


def test_3_3a_a_static_unit_neither_moves_nor_retreats_nor_is_assigned():
    assert plain({"XXIII Penal Bn": "B30.16", RIFLES: T}).acting(T).orders("XXIII Penal Bn") == []
    table = duel({SECOND: "B30.16", STATIC: {"hex": T, "host": None}}).order(SECOND, f"attack {T}", (4, 4))
    assert (table.unit(STATIC).hex, table.unit(STATIC).steps) == (T, 2)
    waiting = plain({STATIC: {"hex": T, "host": None}, "526 Arm Inf Bn": {"hex": T, "host": None}}).start(
        assign("allied", ())
    )
    assert "pick 526 Arm Inf Bn" in waiting.actions and f"pick {STATIC}" not in waiting.actions


def test_s11_deployed_stand_off_guns_are_hard_to_shell_and_take_cover_as_infantry_does():
    def steps_after(die, how):
        table = plain({RIFLES: "B30.14", EIGHTY_EIGHTS: how}).acting(T, formation=US, arty=1)
        return table.play(f"barrage {T} with 1", die).unit(EIGHTY_EIGHTS).steps

    assert [steps_after(5, T), steps_after(6, T), steps_after(5, moving(T))] == [2, 1, 1]
    table = plain({RIFLES: "B30.14", EIGHTY_EIGHTS: T}, terrain={T: "woods"}).acting(T, formation=US).order(RIFLES)
    assert table.terms(f"attack {T}", 1)["Woods"] == 1

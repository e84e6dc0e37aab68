"""Weather, bridges, surprise, Tigers, air supply, replacements and the options (1.1 to 3.3)."""

import pytest

from hexside.board.board import Board, Line
from hexside.games.last_blitzkrieg.charts import december
from hexside.games.last_blitzkrieg.counters import armies
from hexside.games.last_blitzkrieg.forces import army
from hexside.games.last_blitzkrieg.geography import ardennes, geography
from hexside.games.last_blitzkrieg.invariants import faults
from hexside.games.last_blitzkrieg.land import Land
from hexside.games.last_blitzkrieg.series.assignment import assign
from hexside.games.last_blitzkrieg.series.initiative import ready
from hexside.games.last_blitzkrieg.series.lines import lines
from hexside.games.last_blitzkrieg.series.replacements import roll_replacements
from hexside.games.last_blitzkrieg.series.sequence import reinforcements
from hexside.games.last_blitzkrieg.series.supply import msr
from hexside.games.last_blitzkrieg.special.bridges import open_bridges
from hexside.games.last_blitzkrieg.special.weather import weather
from tests.games.last_blitzkrieg.sandbox import (
    GRENADIERS,
    PANTHERS,
    RIFLES,
    SECOND,
    SHERMANS,
    STUGS,
    SUPPORT,
    THIRD,
    TIGERS,
    TRUCKED,
    US,
    VG,
    moving,
    plain,
    scenario,
)

HISTORY = """
16 normal poor 1, 17 normal fair any, 18 mud fair any, 19 mud poor 1, 20 mud poor 1, 21 normal poor 1, 22 normal poor 1,
23 freeze fair 2, 24 freeze good any, 25 freeze good 2, 26 freeze good 2, 27 freeze good 2, 28 freeze poor 1,
29 freeze fair 1, 30 freeze fair 2, 31 freeze fair 2"""


def sky(state):
    return [state.ground, state.atmosphere, str(state.visibility)]


def test_1_1d_each_day_has_its_historical_weather():
    for day, *expected in map(str.split, HISTORY.split(",")):
        assert sky(scenario("campaign", int(day)).start(weather()).state) == expected


@pytest.mark.parametrize(
    ("day", "before", "dice", "expected", "air"),
    [
        (18, "normal", (2, 5, 5, 3), "mud fair any", 3),
        (21, "normal", (5, 4, 6, 3), "normal poor 1", 0),
        (21, "normal", (6, 4, 4, 1), "freeze good 2", 7),
        (22, "normal", (4, 2, 1, 6), "freeze fair 1", 6),
        (22, "mud", (4, 1, 1, 6), "mud poor 1", 2),
        (22, "mud", (5, 6, 2, 1), "normal fair 2", 1),
        (25, "freeze", (1, 1, 1, 5), "normal poor 1", 1),
        (25, "freeze", (2, 6, 5, 6), "freeze good any", 12),
        (17, "mud", (5, 2, 2), "normal fair 2", 2),
    ],
)
def test_1_1_rolled_weather_goes_ground_atmosphere_visibility_air(day, before, dice, expected, air):
    table = scenario("campaign", day, weather="rolled").having(ground=before).start(weather()).play(*dice)
    assert (sky(table.state), table.state.air_points, table.seat) == (expected.split(), air, "german")


@pytest.mark.parametrize(
    ("name", "ground", "air", "replacements"),
    [
        ("campaign", "normal", 11, 1),
        ("breakthrough", "normal", 11, 1),
        ("north", "normal", 5, 2),
        ("south", "normal", 5, 2),
        ("peiper", "normal", 3, 3),
        ("goose-egg", "normal", 3, 3),
        ("bastogne", "mud", 5, 3),
        ("advance-and-destroy", "normal", 5, 2),
        ("tip-of-the-spear", "freeze", 5, 3),
        ("final-blitzkrieg", "normal", 11, 1),
    ],
)
def test_5_0_each_scenario_has_its_ground_and_divides_air_and_replacements_but_not_tigers(
    name, ground, air, replacements
):
    assert scenario(name).state.ground == ground
    assert scenario(name, 25).start(weather()).play(5).state.air_points == air
    steps = 3 // replacements
    log = scenario(name, 25).start(roll_replacements("german")).play(6).log
    assert f"{steps} infantry step" in log and f"{steps} armour step" in log and "1 Tiger step" in log


def test_1_5_the_first_turn_has_no_replacements_or_assignment_and_the_second_has_both():
    first = scenario("goose-egg").morning().until("to activate")
    assert "replacements" not in first.log and first.seat == "german"
    second = scenario("goose-egg", 19).morning().until("Assignment")
    assert "Allied replacements" in second.log and "German replacements" in second.log


def test_5_7_the_allies_get_no_replacements():
    assert scenario("bastogne", 20).start(roll_replacements("allied")).log == ""


@pytest.mark.parametrize(("day", "steps"), [(17, 3), (19, 3), (20, 6), (24, 12), (28, 18)])
def test_1_5_allied_infantry_steps_go_by_date_and_armour_by_a_die(day, steps):
    assert (
        f"{steps} infantry steps and 4 armour steps."
        in plain({}, day=day).start(roll_replacements("allied")).play(4).log
    )


def hurt(hex, steps=1):
    return {"hex": hex, "steps": steps}


def test_s12_2_a_unit_takes_one_step_of_its_own_kind_and_the_dead_return_at_their_hq():
    units = {
        GRENADIERS: hurt("B30.20"),
        SECOND: "B30.19",
        THIRD: {"steps": 0},
        PANTHERS: hurt("B30.18"),
        "A LW FJ Co": {"steps": 0},
    }
    table = plain(units).start(roll_replacements("german")).play(1)
    assert table.actions == ["as advised", f"replace {GRENADIERS}", f"rebuild {THIRD}", "spend no more"]
    table.play("as advised")
    assert [table.unit(id).steps for id in units] == [2, 6, 1, 1, 0] and table.unit(THIRD).hex == "B30.22"


def test_s12_2_replacements_need_a_route_and_a_safe_path():
    def offered(table):
        return f"replace {GRENADIERS}" in table.start(roll_replacements("german")).play(1).actions

    assert not offered(plain({GRENADIERS: hurt("B30.20"), RIFLES: "B30.25"}))
    assert not offered(plain({GRENADIERS: hurt("B30.08")}))


def test_2_2_tigers_take_only_tiger_steps_which_go_to_others_only_if_no_tiger_needs_them():
    table = plain({TIGERS: hurt("B30.20"), PANTHERS: hurt("B30.19")}).start(roll_replacements("german"))
    assert table.copy().play(4).actions == ["as advised", f"replace {PANTHERS}", "spend no more"]
    others = dict.fromkeys([PANTHERS, "II/3 Pz Bn", "I/16 Pz Bn"], hurt("B30.19"))
    assert plain(others).start(roll_replacements("german")).play(5, "as advised").log.count("takes a replacement") == 3
    table = plain({TIGERS: hurt("B30.20"), **others}).start(roll_replacements("german")).play(5)
    table.play(f"replace {PANTHERS}", "replace II/3 Pz Bn")
    assert table.actions == ["as advised", f"replace {TIGERS}", "spend no more"]


def test_2_3_each_tiger_rolls_before_each_activation_even_in_support():
    table = plain({TIGERS: "B30.20", "301 FKL Bn": SUPPORT, PANTHERS: "B30.20"}).activate().play(2, 1)
    assert (table.unit(TIGERS).steps, table.unit("301 FKL Bn").steps, table.seat) == (4, 3, "german")
    assert table.until("Second Activation").play("try again", 6, 1).unit(TIGERS).steps == 3


def test_1_2a_the_twelve_bridges_open_on_their_days_and_no_others_do():
    def shut(day):
        table = scenario("campaign", day).start(open_bridges())
        roads = lines(table.g, "german").roads
        return sorted(
            one.markers[0] for one in geography().bridges if one.opens and one.hexside[1] not in roads[one.hexside[0]]
        )

    assert len(shut(16)) == 12 and shut(17) == ["D31.29", "D44.07", "D46.07", "D54.05"]
    assert (shut(18), shut(19), shut(21), shut(22)) == (["D44.07", "D46.07", "D54.05"], ["D44.07"], ["D44.07"], [])
    late = scenario("final-blitzkrieg", 31)
    assert {one.id for one in late.state.bridges.values() if not one.opens} == set(
        late.start(open_bridges()).state.bridges
    )


def test_1_2a_a_built_bridge_carries_the_worse_of_the_roads_on_its_banks():
    board, (east, west) = ardennes(), next(one.hexside for one in geography().bridges if one.name == "Echternach")
    beyond = [next(hex for hex in board.neighbours(bank) if hex not in (east, west)) for bank in (east, west)]
    roads = [Line("primary-road", (beyond[0], east, west)), Line("track", (west, beyond[1]))]
    made = Board(board.about, board.grid, map(board.hex, board.within(east, 3)), roads)
    assert Land(made, frozenset(made.hexes), scenario("campaign").setup.setting.charts).side(east, west) == {"track"}


def at_trois_ponts(teams):
    """A panzer battalion next to the town, which has two wired bridges."""
    table = scenario("peiper").having(greif_teams=teams, holders={}, bridges={}).place("C/51 Eng Co", None)
    banks = {hex for one in geography().bridges if one.blowable for hex in one.hexside}
    start = next(hex for hex in lines(table.g, "german").roads["C13.19"] if hex not in banks)
    return (
        table.formation("KG Peiper", hq=start)
        .place(PANTHERS, moving(start, host="KG Peiper"))
        .acting(formation="KG Peiper")
    )


def statuses(table):
    return [bridge.status for bridge in table.state.bridges.values()]


def test_1_2b_each_wired_bridge_of_a_hex_is_rolled_for_once_and_stands_on_1_or_2():
    table = at_trois_ponts(0)
    start = table.unit(PANTHERS).hex
    table.order(PANTHERS, "move to C13.19", 2, 3)
    assert statuses(table) == ["ok", "blown"]
    roads = lines(table.g, "german").roads
    assert [b in roads[a] for a, b in (id.split("/") for id in table.state.bridges)] == [True, False]
    assert table.order(PANTHERS, f"move to {start}").order(PANTHERS, "move to C13.19").seat == "german"


def test_2_1b_a_greif_team_makes_it_1_to_4_and_two_save_a_bridge_with_no_roll():
    table = at_trois_ponts(3).order(PANTHERS, "move to C13.19")
    assert statuses(table.copy().play("greif team", 4, "greif team", 5)) == ["ok", "blown"]
    table.play("golden greif")
    assert (statuses(table), table.state.greif_teams, table.actions) == (["ok"], 1, ["no greif team", "greif team"])


def test_1_2b_the_allies_blow_nothing_under_their_own_units():
    table = at_trois_ponts(0).again()
    start = table.unit(PANTHERS).hex
    table.place(PANTHERS, None).formation("KG Peiper", hq="C60.24").formation(US, hq=start).place(SHERMANS, start)
    assert not table.acting(formation=US).order(SHERMANS, "move to C13.19").state.bridges


def test_2_1b_a_greif_team_takes_2_from_an_allied_snafu_roll():
    table = plain({RIFLES: "B30.12", GRENADIERS: "B30.20"}).having(greif_teams=1)
    assert table.copy().activate().play("roll").seat == "dice"
    table.activate(US).play("roll")
    assert table.copy().play("no greif team", (3, 3)).state.active.snafu == "Full"
    assert (
        table.copy()
        .play("no greif teams today")
        .again()
        .formation(US, activation="unused")
        .activate(US)
        .play("roll")
        .seat
        == "dice"
    )
    assert (table.play("greif team", (3, 4)).state.active.snafu, table.state.greif_teams) == ("Partial", 0)


def test_2_1a_the_germans_act_first_and_3_1b_surprised_hqs_play_as_they_stand():
    table = scenario("south").morning().until("to activate")
    assert table.seat == "german"
    assert [command.id for command in ready(table.g, "allied")] == ["CCR/9 Arm Bde", "CCA/9 Arm Bde", "4 Inf Div"]
    assert "try again" in table.again().activate("CCR/9 Arm Bde").actions


def test_3_1a_units_that_start_out_of_command_suffer_isolation():
    assert scenario("campaign").acting(formation="106 Inf Div").finish().unit("2/422 Inf Bn").steps == 4


def test_2_1c_von_der_heydte_lands_first_and_only_round_his_drop_zone():
    table = scenario("peiper").morning()
    assert "vdH" in table.question and "Ground" not in table.log
    assert {ardennes().distance(action.split()[-1], "C26.32") for action in table.actions[1:]} <= {0, 1, 2}
    table.play("as advised")
    assert all(ardennes().distance(table.unit(id).hex, "C26.32") <= 2 for id in ("A LW FJ Co", "B LW FJ Co"))
    table.until("to activate")
    assert (
        table.command("KG vdH").activation == "done"
        and table.command("KG vdH").trains in geography().entry_area("A").hexes
    )


def boats(day=16, second=False, **how):
    """A battalion on the Our, with no road to the open ground on the far bank."""
    land = scenario("campaign").setup.setting.land
    east, west = next(
        (a, b)
        for a, b in geography().rubber_boats.hexsides[30:]
        if land.side(a, b) >= {"river"} and "bridge" not in land.side(a, b) and ardennes().hex(b).terrain == "open"
    )
    table = scenario("campaign", day).having(units={}, holders={}).formation(VG, hq=east).place(STUGS, SUPPORT)
    return table.place(GRENADIERS, {"hex": east, **how}).acting(second=second), west


def test_2_1d_rubber_boats_serve_prepared_leg_units_in_the_first_activation_of_16_december():
    cases = [boats(), boats(day=17), boats(second=True), boats(move_side=True)]
    assert [table.reach(GRENADIERS)[west] > 1 for table, west in cases] == [False, True, True, True]


def test_2_1d_rubber_boats_carry_no_support_and_join_no_roads():
    table, west = boats()
    assert table.copy().order(GRENADIERS, f"move to {west}").unit(GRENADIERS).dropped
    east = table.unit(GRENADIERS).hex
    assert table.again().place(PANTHERS, east).acting().reach(PANTHERS).get(west, 9) > 1
    assert "Support" not in table.again().place(RIFLES, west).acting(west).order(GRENADIERS).terms(f"attack {west}")


@pytest.mark.parametrize(
    ("day", "snafu", "points"), [(16, "Full", [12, 8, 10]), (16, "Partial", [8, 6, 5]), (17, "Full", [16, 12, 10])]
)
def test_2_1e_on_16_december_a_usable_allowance_of_12_or_more_loses_4(day, snafu, points):
    units = {PANTHERS: moving("B33.20"), TRUCKED: moving("B33.21"), TIGERS: moving("B33.22")}
    table = plain({**units, SHERMANS: moving("B22.05")}, day=day)
    assert [max(table.copy().acting(snafu=snafu).reach(unit).values()) for unit in units] == points
    assert max(table.acting(formation=US).reach(SHERMANS).values()) == 14


def test_3_1c_the_allies_assign_nothing_before_18_december():
    def actions(day, side, unit):
        table = plain({unit: {"hex": "B30.15", "host": None}}, day=day).having(arty_pool={"allied": 1, "german": 1})
        return {action.split()[0] for action in table.start(assign(side, ())).actions}

    assert actions(17, "allied", "526 Arm Inf Bn") == {"begin"}
    assert actions(18, "allied", "526 Arm Inf Bn") >= {"add", "pick"} and actions(17, "german", TIGERS) >= {
        "add",
        "pick",
    }


def test_3_2_air_supply_adds_1_a_point_and_clears_msr_blocked_so_that_it_may_dig_in():
    table = plain({RIFLES: "B30.12", GRENADIERS: "B30.20"}).having(air_points=3)
    assert "air supply 1" not in table.copy().activate(US).actions
    assert table.copy().formation(VG, trains=None).activate().seat == "dice"
    table.formation(US, trains=None, msr_blocked=1, prepared_defense=True).activate(US)
    assert not table.copy().play("air supply 0").command(US).prepared_defense
    table.play("air supply 2")
    assert table.terms("roll in prepared defense") == {"Trains off the map": -3, "Air supply": 2}
    table.play("roll in prepared defense", (1, 1))
    assert (table.command(US).msr_blocked, table.command(US).prepared_defense, table.state.air_points) == (0, True, 1)


def test_1_10_each_side_has_all_its_nations_and_they_mix():
    nations = {
        side: {one.nation for one in armies().counters.values() if one.side == side} for side in ("allied", "german")
    }
    assert nations == {"allied": {"us", "british", "belgian"}, "german": {"german", "ss", "luftwaffe"}}
    table = (
        plain({"526 Arm Inf Bn": {"hex": "B30.15", "host": None}})
        .formation("29 CW Arm Bde", hq="B30.11")
        .start(assign("allied", ()))
    )
    assert "assign to 29 CW Arm Bde" in table.order("526 Arm Inf Bn").actions


def test_1_11a_no_echelons():
    held_back = ("KG Peiper", "1 SS Pz Div", "12 SS Pz Div", "116 Pz Div")
    assert {scenario("campaign").command(name).activation for name in held_back} == {"used"}
    table = scenario("campaign", no_echelons=True)
    assert {table.command(name).activation for name in held_back} == {"unused"} and table.command(
        "Lehr Pz Div"
    ).activation == "done"


def test_1_11b_1_ss_deploys_forward():
    def ground(table, *formations):
        return {unit.hex for name in formations for unit in army(table.g, "german").members(name)}

    printed, table = scenario("north"), scenario("north", forward_deployment=True)
    assert ground(table, "KG Peiper", "1 SS Pz Div") == ground(printed, VG) and ground(table, VG) == ground(
        printed, "277 VG Div"
    )
    assert table.unit("501 SS TGR Bn").hex and table.unit("I/1 SS Inf Bn").hex
    assert min(ground(table, "277 VG Div")) > max(ground(table, "1 SS Pz Div"))
    assert not list(faults(table.g)) and max(map(len, army(table.g, "german").stacks.values())) == 2
    assert all(msr(table.g, table.command(name)) for name in (VG, "277 VG Div", "KG Peiper", "1 SS Pz Div"))


def test_1_11c_the_30th_goes_to_francorchamps_and_stays_until_it_is_jumped():
    name, hq = "30 Inf Div", "30 Inf Div HQ"
    table = scenario("peiper", 19, guard_spa=True).formation(name, hq="C15.35", hq_due=None)
    table.place("1/117 Inf Bn", "C16.30").acting(None, formation=name).play("no objective")
    assert table.command(name).hq == "C18.26" and not table.orders(hq)
    assert table.again().formation(name, jumped=True).having(deeds={}).acting(formation=name).reach(hq)


def landing(table):
    return table.having(turn=december(18)).start(reinforcements("allied")).until("82 Abn")


def test_1_11d_the_airborne_may_land_round_any_town_that_no_german_has_reached():
    assert "arrive round C23.24" not in landing(scenario("north")).actions
    actions = landing(scenario("north", flexible_airborne=True)).actions
    towns = {action.split()[-1] for action in actions[1:]}
    assert "C23.24" in towns and not any(hex > "C50" and len(hex) == 6 for hex in towns)
    table = plain({PANTHERS: moving("B30.20")}, terrain={"B30.18": "open village"}, flexible_airborne=True).acting()
    assert table.order(PANTHERS, "move to B30.16").state.trodden == ("B30.18",)
    assert (
        "arrive round C23.24"
        not in landing(scenario("north", flexible_airborne=True).having(trodden=("C23.24",))).actions
    )


@pytest.mark.parametrize(("variant", "tries"), [("on", True), ("no second activations", False)])
def test_1_11e_no_surprise(variant, tries):
    table = scenario("south", no_surprise=variant)
    assert {one.activation for one in table.state.commands.values() if one.side == "allied" and one.hq} == {"unused"}
    assert (
        "Second Activation" in table.activate("4 Inf Div").until("Click a piece").play("end activation").question
    ) == tries


@pytest.mark.parametrize(
    ("formation", "rollbahn", "south"),
    [
        *((name, "E", True) for name in ("KG Peiper", "1 SS Pz Div", "2 SS Pz Div", "9 SS Pz Div", "12 SS Pz Div")),
        *((name, "LVIII", False) for name in ("2 Pz Div", "Lehr Pz Div", "116 Pz Div")),
    ],
)
def test_1_11f_each_panzer_army_keeps_to_its_side_until_20_december(formation, rollbahn, south):
    board = ardennes()
    route = next(one.hexes for one in geography().rollbahns if one.name == rollbahn)
    on_it = max((hex for hex in route if hex.startswith("C55.")), key=lambda hex: board.hex(hex).y)
    start, beyond = (on_it, board.toward(on_it, 3)) if south else (board.toward(on_it, 3), on_it)

    def may_go(day, **options):
        table = scenario("campaign", day, **options).having(units={}).formation(formation, hq=start, hq_due=None)
        return beyond in table.place(GRENADIERS, {"hex": start, "host": formation}).acting(formation=formation).reach(
            GRENADIERS
        )

    assert [may_go(19), may_go(19, rigid_germans=True), may_go(20, rigid_germans=True)] == [True, False, True]


@pytest.mark.parametrize(("day", "entered", "forced"), [(24, None, True), (25, None, False), (24, december(24), False)])
def test_1_11g_v_corps_must_dig_in(day, entered, forced):
    table = plain({RIFLES: "B30.12"}, day=day, rigid_v_corps=True).formation(US, entered=entered).activate(US)
    assert table.command(US).prepared_defense == forced == (table.seat == "dice")


@pytest.mark.parametrize("number", [1, 2, 4, 9, 30, 106])
def test_1_11g_binds_only_the_divisions_of_v_corps(number):
    name = f"{number} Inf Div"
    table = plain({}, rigid_v_corps=True).formation(name, hq="B30.09", trains="B30.03")
    table.place(RIFLES, {"hex": "B30.12", "host": name}).activate(name)
    assert table.command(name).prepared_defense == (number in (1, 2, 9, 30))


def test_2_2_a_tiger_step_cannot_be_saved():
    table = plain({TIGERS: hurt("B30.20")}).start(roll_replacements("german")).play(5, "spend no more")
    assert f"replace {TIGERS}" not in table.again().start(roll_replacements("german")).play(4).actions

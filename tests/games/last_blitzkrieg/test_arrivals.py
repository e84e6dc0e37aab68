"""Arrivals, withdrawals and supply sources, scenario by scenario (S12.1, 1.3, 5.1 to 5.10)."""

import pytest
from msgspec import structs

from hexside.games.last_blitzkrieg.charts import december
from hexside.games.last_blitzkrieg.counters import armies
from hexside.games.last_blitzkrieg.forces import army
from hexside.games.last_blitzkrieg.geography import ardennes, geography
from hexside.games.last_blitzkrieg.series.assignment import assign, new_artillery
from hexside.games.last_blitzkrieg.series.initiative import ready
from hexside.games.last_blitzkrieg.series.lines import lines
from hexside.games.last_blitzkrieg.series.reinforcements import due_today
from hexside.games.last_blitzkrieg.series.replacements import roll_replacements
from hexside.games.last_blitzkrieg.series.sequence import reinforcements
from hexside.games.last_blitzkrieg.series.supply import msr
from hexside.games.last_blitzkrieg.series.withdrawals import withdrawals
from tests.games.last_blitzkrieg.sandbox import (
    GRENADIERS,
    MORE_RIFLES,
    RIFLES,
    VG,
    moving,
    plain,
    scenario,
)


def day_of(name, day, side, **options):
    """Just before that day's arrivals, with those of earlier days left out."""
    table = scenario(name, day, **options)
    late = {id for id, unit in table.state.units.items() if unit.due and unit.due < december(day)}
    table.having(units={id: unit for id, unit in table.state.units.items() if id not in late})
    for id, one in table.state.commands.items():
        never = {
            key: december(31) for key in ("hq_due", "trains_due") if (due := getattr(one, key)) and due < december(day)
        }
        table.formation(id, **never)
    return table


def arriving(name, day, side, **options):
    return day_of(name, day, side, **options).start(reinforcements(side))


def hexes(table, verb):
    return {action.split()[-1] for action in table.actions if action.startswith(verb)}


def within(found, centres, radius):
    return bool(found) and all(min(ardennes().distance(hex, centre) for centre in centres) <= radius for hex in found)


def ground(table, formation):
    return {unit.hex for unit in army(table.g, armies().formations[formation].side).members(formation)}


def test_s12_1_the_hq_and_trains_go_on_the_entry_hex_and_the_units_come_on_when_it_activates():
    name, unit = "F.Beg Pz Bde", "FB Pz Bn"
    table = arriving("goose-egg", 18, "german").finish()
    assert (table.command(name).hq, table.command(name).trains, table.unit(unit).hex) == ("C62.06", "C62.06", None)
    assert table.again().acting(formation=name).finish().unit(unit).steps == 4
    table = table.again().acting(formation=name)
    assert table.reach(unit)["C62.06"] == 0.5
    assert table.order("200 StG Bde", "enter as support").unit("200 StG Bde").support


def test_s12_1_a_held_entry_means_another_hex_a_wait_or_an_attack_from_off_the_map():
    table = (
        day_of("goose-egg", 18, "german")
        .place(RIFLES, {"hex": "C62.17", "host": None})
        .place(MORE_RIFLES, {"hex": "C62.06", "host": None})
    )
    table.start(reinforcements("german"))
    assert table.command("9 SS Pz Div").hq == "C62.14" and table.actions == ["force C62.06", "wait"]
    waited = (
        table.copy()
        .play("wait")
        .again()
        .place(MORE_RIFLES, None)
        .having(turn=december(19))
        .start(reinforcements("german"))
    )
    assert waited.command("F.Beg Pz Bde").hq == "C62.06"
    table = table.play("force C62.06").again().acting("C62.06", formation="F.Beg Pz Bde")
    table.order("II/FB PG Bn", "attack C62.06", "no assist", (6, 6)).finish()
    assert table.unit("II/FB PG Bn").hex == "C62.06" and not table.command("F.Beg Pz Bde").waiting


def test_s12_1_an_arrival_at_an_hq_needs_its_route():
    assert arriving("south", 17, "allied").unit("Luckett Inf TF").hex
    cut = day_of("south", 17, "allied").formation("4 Inf Div", trains=None).start(reinforcements("allied"))
    assert cut.unit("Luckett Inf TF").due


def test_s12_1_a_unit_that_joins_from_afar_is_spared_isolation_until_it_has_come_into_command():
    assert plain({GRENADIERS: {"hex": "B30.32", "arriving": True}}).acting().finish().unit(GRENADIERS).steps == 6
    assert not plain({GRENADIERS: {"hex": "B30.30", "arriving": True}}).acting().finish().unit(GRENADIERS).arriving


def sources(name, side, day=None):
    return set(lines(scenario(name, day).g, side).sources)


def areas(letters):
    return {hex for letter in letters for hex in geography().entry_area(letter).hexes}


def edge(name, which, worst="secondary-road", between=None):
    found = set(scenario(name).setup.setting.area.edge(which, between, worst))
    assert found
    return found


def test_1_3_and_each_scenarios_supply_sources():
    assert sources("campaign", "german") == areas("ABCDEQ") and sources("campaign", "allied") == areas("FGHIJKLMNOP")
    for name, allied, german in [
        ("breakthrough", "FGHIOP", "ABCDEQ"),
        ("north", "OP", "ABCQ"),
        ("south", "FGHI", "DE"),
    ]:
        assert sources(name, "allied") == areas(allied) | edge(name, "west") and sources(name, "german") == areas(
            german
        )
    assert sources("peiper", "allied") == areas("OP") | edge("peiper", "west")
    assert sources("peiper", "german") == areas("ABQ")
    assert (
        sources("advance-and-destroy", "allied")
        == areas("FGHIJ") & scenario("advance-and-destroy").setup.setting.land.hexes
    )
    assert sources("goose-egg", "allied") == edge("goose-egg", "west")
    assert sources("goose-egg", "german") == areas("BC") | {"C35.19"} | edge("goose-egg", "south", "track")
    assert sources("bastogne", "german") == {"D8.31", "D18.26"} and sources("bastogne", "allied", 25) == edge(
        "bastogne", "west"
    )
    assert sources("bastogne", "allied", 26) == edge("bastogne", "west") | edge(
        "bastogne", "south", between=("B56.13", "D2.13")
    )
    assert sources("advance-and-destroy", "german") == areas("DE") | {ardennes().hex("D26.35").label}
    assert sources("tip-of-the-spear", "allied") == areas("MN") | {"A1.07"}
    south, east = (
        edge("tip-of-the-spear", "south", between=("A32.00", "A63.01")),
        edge("tip-of-the-spear", "east", "track", ("A63.12", "A63.01")),
    )
    assert sources("tip-of-the-spear", "german") == south | east


def test_5_6_trains_may_stand_on_a_track_where_it_enters_from_the_south():
    track = min(
        edge("goose-egg", "south", "track") - edge("goose-egg", "south"),
        key=lambda hex: ardennes().distance(hex, "C45.01"),
    )
    table = scenario("goose-egg").formation("62 VG Div", hq=track, trains=track).activate("62 VG Div")
    assert table.terms("roll")["Trains at Optimal Distance"] == 1


def test_5_2_the_526th_arrives_unassigned_at_any_hq_on_18_december():
    table = arriving("breakthrough", 18, "allied").until("526").play("join 4 Inf Div")
    assert table.unit("526 Arm Inf Bn").host is None and within([table.unit("526 Arm Inf Bn").hex], ["D48.01"], 1)


@pytest.mark.parametrize("name", ["campaign", "north"])
def test_5_3_ccb_9_is_put_down_round_st_vith_as_its_first_activation(name):
    table = scenario(name).place(GRENADIERS, "C31.10").morning().until("to activate")
    assert table.command("CCB/9 Arm Bde").hq is None and table.command("CCB/9 Arm Bde") in ready(table.g, "allied")
    table = table.again().activate("CCB/9 Arm Bde")
    assert within(hexes(table, "place"), ["C30.11"], 2) and not hexes(table, "place") & army(table.g, "german").zoc
    table.play("as advised")
    assert table.unit("14 Arm Bn").move_side and table.unit("27 Arm Inf Bn").move_side and "try again" in table.actions


@pytest.mark.parametrize("name", ["north", "peiper"])
def test_5_3_the_99th_and_526th_battalions_stay_unassigned_on_17_december(name):
    table = arriving(name, 17, "allied").finish()
    assert [(table.unit(id).hex, table.unit(id).host) for id in ("99 Nor Inf Bn", "526 Arm Inf Bn")] == [
        ("C23.24", None),
        ("C17.21", None),
    ]
    assert "pick 99 Nor Inf Bn" not in table.again().start(assign("allied", ())).actions
    assert "pick 99 Nor Inf Bn" in table.again().having(turn=december(18)).start(assign("allied", ())).actions


SEVENTH = ("C16.11", "C22.13", "C21.06", "C30.11")


def test_5_3_7_arm_is_put_down_used_round_any_of_four_places_with_its_trains_in_a_legal_hex():
    table = arriving("north", 17, "allied").until("7 Arm Div HQ")
    table.play(table.actions[1])
    assert within(hexes(table, "place"), SEVENTH, 4) and hexes(table, "place") >= set(SEVENTH)
    table.finish()
    assert table.command("7 Arm Div").activation == "used" and msr(table.g, table.command("7 Arm Div"))


@pytest.mark.parametrize(
    ("name", "day", "formation", "ghost"), [("north", 17, "7 Arm", False), ("south", 18, "101 Abn", True)]
)
def test_the_odds_for_arriving_trains_count_them_as_ghost_only_if_they_will_be(name, day, formation, ghost):
    table = arriving(name, day, "allied").until(f"the trains of {formation} Div")
    assert ("Ghost trains" in table.terms("as advised")) == ghost
    assert table.finish().command(f"{formation} Div").ghost == ghost


def test_5_3_7_arm_cannot_use_a_place_that_the_germans_have_ringed_or_a_hex_in_their_zones():
    table = day_of("north", 17, "allied")
    for id, hex in zip(
        [unit.id for unit in army(table.g, "german").members(VG)], ardennes().neighbours("C30.11"), strict=False
    ):
        table.place(id, hex)
    table.start(reinforcements("allied")).until("7 Arm Div HQ")
    assert within(hexes(table.play(table.actions[1]), "place"), SEVENTH[:3], 4)
    table = (
        day_of("north", 17, "allied").place(GRENADIERS, "C17.12").start(reinforcements("allied")).until("7 Arm Div HQ")
    )
    assert not hexes(table, "place") & {"C17.12", *ardennes().neighbours("C17.12")}


@pytest.mark.parametrize(
    ("name", "formation", "centres"),
    [("north", "82 Abn Div", ["C1.20", "C13.30"]), ("south", "101 Abn Div", ["D3.21"])],
)
def test_5_3_and_5_4_the_airborne_are_put_down_used_within_5_with_ghost_trains(name, formation, centres):
    table = arriving(name, 18, "allied").until(formation)
    if len(centres) > 1:
        assert hexes(table, "arrive") == {ardennes().hex(hex).label for hex in centres}
        table.play(f"arrive round {centres[-1]}")
    assert max(ardennes().distance(hex, centres[-1]) for hex in hexes(table.play(table.actions[1]), "place")) == 5
    command = table.finish().command(formation)
    assert within(ground(table, formation), centres[-1:], 5) and (command.activation, command.ghost) == ("used", True)
    assert msr(table.g, command)


def test_5_3_only_a_prepared_german_in_command_bars_the_airbornes_centre():
    def may_use_spa(how, hq):
        table = (
            day_of("north", 18, "allied").place(GRENADIERS, how).formation(VG, hq=hq).start(reinforcements("allied"))
        )
        return "arrive round C13.30" in table.until("82 Abn").actions

    assert [
        may_use_spa("C13.30", "C14.30"),
        may_use_spa(moving("C13.30"), "C14.30"),
        may_use_spa("C13.30", "C50.18"),
    ] == [False, True, True]


@pytest.mark.parametrize(
    ("name", "allied", "german"),
    [
        ("north", {18: 1, 20: 2, 21: 4}, None),
        ("peiper", {18: 1, 20: 2, 21: 4}, None),
        ("south", {17: 1, 18: 2}, {19: 0}),
        ("goose-egg", {}, {19: 1}),
        ("bastogne", {}, {25: 3}),
        ("advance-and-destroy", {22: 20, 23: 1, 28: 2}, {25: 2}),
        ("tip-of-the-spear", {24: 1, 26: 1, 27: 3}, {24: 1, 26: 1}),
    ],
)
def test_each_scenarios_asset_points(name, allied, german):
    def gained(side, day):
        table = scenario(name, day)
        table.having(commands={id: structs.replace(one, arty_points=0) for id, one in table.state.commands.items()})
        return table.start(new_artillery(side)).state.arty_pool[side]

    days = [turn.day for turn in scenario(name).setup.setting.turns]
    assert {day: points for day in days if (points := gained("allied", day))} == allied
    assert {day: gained("german", day) for day in german or ()} == (german or {})


@pytest.mark.parametrize(
    ("name", "day", "leaves", "stays"),
    [
        ("south", 18, "112/28 Inf Rgt", "110/28 Inf Rgt"),
        ("goose-egg", 19, "1 SS Pz Div", "18 VG Div"),
        ("advance-and-destroy", 27, "10 Arm Div", "CCB/10 Arm Bde"),
        ("advance-and-destroy", 24, "Lehr Pz Div", "26 VG Div"),
        ("advance-and-destroy", 24, "2 Pz Div", "26 VG Div"),
    ],
)
def test_each_scenarios_withdrawals(name, day, leaves, stays):
    before, side = scenario(name, day), armies().formations[leaves].side
    table = before.copy().start(withdrawals(side), new_artillery(side))
    assert leaves not in table.state.commands and not any(unit.host == leaves for unit in table.state.units.values())
    assert (
        ground(table, stays) == ground(before, stays)
        and table.state.arty_pool[side] >= before.command(leaves).arty_points
    )


@pytest.mark.parametrize(
    ("name", "day", "side", "who", "entries"),
    [
        ("goose-egg", 22, "german", "2 SS Pz Div", ["C15.03", "C15.05"]),
        ("advance-and-destroy", 26, "allied", "6 Arm Div", areas("HI")),
        ("tip-of-the-spear", 24, "german", "2 SS Pz Div", ["A63.12", "A63.09"]),
    ],
)
def test_where_the_owner_chooses_an_entry(name, day, side, who, entries):
    assert hexes(arriving(name, day, side).until(who), "enter") == {ardennes().hex(hex).label for hex in entries}


def test_5_7_4_arm_enters_anywhere_along_its_stretch_of_the_south_edge():
    offered = hexes(arriving("bastogne", 26, "allied"), "enter")
    assert len(offered) == 17 and {"B55.13", "D9.13"} <= offered


def test_5_9_a_blocked_german_entry_shifts_to_another_road():
    table = (
        day_of("tip-of-the-spear", 26, "german")
        .place(RIFLES, {"hex": ardennes().hex("A63.06").label, "host": None})
        .start(reinforcements("german"))
    )
    assert hexes(table, "enter") and hexes(table, "enter") <= sources("tip-of-the-spear", "german")


def test_5_9_the_trains_of_2_pz_and_lehr_appear_as_ghost_on_25_december():
    assert not scenario("tip-of-the-spear").acting(formation="2 Pz Div").orders("2 Pz Combat Trains")
    table = arriving("tip-of-the-spear", 25, "german").finish()
    assert all(table.command(name).ghost and msr(table.g, table.command(name)) for name in ("2 Pz Div", "Lehr Pz Div"))


@pytest.mark.parametrize(
    ("name", "day", "unit", "host"),
    [
        ("bastogne", 19, "I/901 PG Bn", "26 VG Div"),
        ("bastogne", 19, "II/901 Inf Bn", "26 VG Div"),
        ("advance-and-destroy", 24, "559 JgPz Bn", "26 VG Div"),
        ("advance-and-destroy", 22, "I/901 PG Bn", "26 VG Div"),
        ("tip-of-the-spear", 24, "Doan Arm TF", "84 Inf Div"),
        ("final-blitzkrieg", 22, "Doan Arm TF", "84 Inf Div"),
        ("final-blitzkrieg", 22, "II/901 Inf Bn", "26 VG Div"),
        ("bastogne", 19, "243 StG Bde", "26 VG Div"),
        ("tip-of-the-spear", 24, "1 Abn Inf Bn", "3 Arm Div"),
    ],
)
def test_a_lent_unit_acts_with_its_host_and_cannot_be_detached(name, day, unit, host):
    side = armies().formations[host].side
    table = arriving(name, day, side).finish().again().start(assign(side, ()))
    assert table.unit(unit).host == host and not table.unit(unit).due
    assert f"pick {unit}" not in table.actions or "detach" not in table.order(unit).actions


def test_5_8_2_pz_and_lehr_never_activate():
    names = {command.id for command in ready(scenario("advance-and-destroy").g, "german")}
    assert "26 VG Div" in names and not names & {"2 Pz Div", "Lehr Pz Div"}


@pytest.mark.parametrize("name", ["advance-and-destroy", "final-blitzkrieg"])
def test_5_8_and_5_10_bastognes_trains_start_off_the_map(name):
    assert [scenario(name).activate(one).command(one).msr_blocked for one in ("101 Abn Div", "CCB/10 Arm Bde")] == [
        1,
        1,
    ]


def test_5_10_peiper_starts_blocked_and_only_units_that_die_in_play_can_be_rebuilt():
    table = scenario("final-blitzkrieg", 23).place("I/48 Inf Bn", {"steps": 0})
    assert table.command("KG Peiper").msr_blocked == 1
    actions = table.start(roll_replacements("german")).play(6).actions
    assert [action for action in actions if action.startswith("rebuild")] == ["rebuild I/48 Inf Bn"]


def test_5_2_to_5_4_and_5_10_take_the_campaigns_arrivals_that_land_in_their_area_and_dates():
    def coming(name):
        return {id for id, one in scenario(name).state.commands.items() if one.hq_due}

    assert {"2 SS Pz Div", "101 Abn Div", "82 Abn Div", "79 VG Div"} <= coming(
        "breakthrough"
    ) and "84 Inf Div" not in coming("breakthrough")
    assert "9 SS Pz Div" in coming("north") and not {"2 SS Pz Div", "79 VG Div"} & coming("north")
    assert "79 VG Div" in coming("south") and "9 SS Pz Div" not in coming("south")
    assert "4 Arm Div" in coming("final-blitzkrieg") and "30 Inf Div" not in coming("final-blitzkrieg")
    assert not coming("goose-egg") & {name for name, one in armies().formations.items() if one.side == "allied"}


def test_5_3_and_5_4_the_battalions_on_the_seam_go_to_one_sheet_each():
    north, south = (scenario(name).state.units for name in ("north", "south"))
    (first,), (second,) = ([id for id in armies().counters if id.startswith(it)] for it in ("II/164", "II/60"))
    assert (north[first].hex, second in north) == (ardennes().hex("C44.00").label, False)
    assert (south[second].hex, first in south) == (ardennes().hex("D37.35").label, False)


def test_5_3_82_abn_is_not_put_down_in_a_german_zone():
    table = day_of("north", 18, "allied").place(GRENADIERS, "C13.28").start(reinforcements("allied")).until("82 Abn")
    table.play("arrive round C13.30")
    offered = hexes(table.play(table.actions[1]), "place")
    assert "C13.30" in offered and not offered & {"C13.28", *ardennes().neighbours("C13.28")}


@pytest.mark.parametrize(
    ("name", "day", "unit", "entry"),
    [
        ("bastogne", 19, "243 StG", {"D18.18"}),
        ("bastogne", 19, "II/901", {"D18.18"}),
        ("advance-and-destroy", 24, "559 JgPz", "D"),
    ],
)
def test_5_7_and_5_8_units_come_for_26_vg_by_their_printed_entries(name, day, unit, entry):
    (arrived,) = (one for id, one in arriving(name, day, "german").finish().state.units.items() if id.startswith(unit))
    assert arrived.host == "26 VG Div" and (arrived.entry or arrived.hex) in (areas(entry) if entry == "D" else entry)


def test_2_4b_von_der_heydte_is_never_shifted_to_an_entry_area():
    table = day_of("campaign", 17, "german")
    allies = (id for id, counter in armies().counters.items() if counter.side == "allied" and not counter.support_only)
    for id, hex in zip(allies, ardennes().within("C26.32", 2), strict=False):
        table.place(id, hex)
    table.start(*due_today(table.g, "german", first=True)).finish()
    assert table.command("KG vdH").hq is None and "no room to arrive today" in table.log

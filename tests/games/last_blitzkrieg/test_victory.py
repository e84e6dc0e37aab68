"""Victory hexes, exits, and each scenario's terms (4.0, 4.1, 5.2 to 5.10)."""

import pytest

from hexside.games.last_blitzkrieg.charts import december
from hexside.games.last_blitzkrieg.counters import armies
from hexside.games.last_blitzkrieg.geography import geography
from hexside.games.last_blitzkrieg.position import Tally
from hexside.games.last_blitzkrieg.series.activation import stand_down
from hexside.games.last_blitzkrieg.series.lines import lines
from hexside.games.last_blitzkrieg.series.sequence import end_turn
from hexside.games.last_blitzkrieg.special.exits import exit_hexes, terms_for
from tests.games.last_blitzkrieg.sandbox import (
    GRENADIERS,
    RIFLES,
    STUGS,
    SUPPORT,
    VG,
    moving,
    plain,
    scenario,
)

V = "B30.15"
GERMAN = [one.hex for one in geography().victory_hexes if one.sides == ("german",)]
ALLIED = [one.hex for one in geography().victory_hexes if one.sides == ("allied",)]
BASTOGNE = "D3.20"


def prize(units):
    return plain(units).having(holders={V: "allied"})


def test_4_0_an_enemy_victory_hex_is_entered_only_with_an_objective_on_it_which_may_be_empty():
    table = prize({GRENADIERS: "B30.16", RIFLES: "B30.13"})
    assert V not in table.copy().acting("B30.13").reach(GRENADIERS)
    table.acting(None).play(f"objective {V}", "no more objectives").order(GRENADIERS, f"move to {V}")
    assert table.state.holders[V] == "german"
    assert table.order(GRENADIERS, "move to B30.16").finish().state.holders[V] == "german"


def test_4_0_the_bar_holds_for_attacks_retreats_and_hqs_too():
    table = prize({GRENADIERS: "B30.16", RIFLES: V}).acting("B30.14").order(GRENADIERS)
    assert f"attack {V}" not in table.actions and table.refusal(V).rule == "4.0"
    table = prize({GRENADIERS: "B30.18", RIFLES: "B30.19"}).acting().order(GRENADIERS, "voluntary retreat")
    assert "retreat to B29.16" in table.actions and f"retreat to {V}" not in table.actions
    assert V not in prize({GRENADIERS: "B30.16"}).formation(VG, hq="B30.17").acting().reach("12 VG Div HQ")


def test_4_0_only_a_unit_in_command_with_a_route_takes_control():
    def holder(piece=GRENADIERS, **formation):
        return (
            prize({GRENADIERS: "B30.16"})
            .formation(VG, **formation)
            .acting(V)
            .order(piece, f"move to {V}")
            .state.holders[V]
        )

    assert [holder(), holder(trains=None), holder(hq="B30.24"), holder("12 VG Div HQ", hq="B30.17")] == [
        "german",
        *["allied"] * 3,
    ]


def test_4_0_a_unit_that_stands_in_the_hex_takes_it_once_its_hq_comes_up():
    table = (
        prize({GRENADIERS: V})
        .formation(VG, hq="B30.24", trains="B30.30")
        .acting()
        .order("12 VG Div HQ", "move to B30.23")
    )
    assert table.finish().state.holders[V] == "german"


def test_who_holds_the_victory_hexes_at_the_start():
    def german(name):
        return {hex for hex, side in scenario(name).state.holders.items() if side == "german"}

    assert (
        not german("campaign")
        and not german("peiper")
        and not german("goose-egg")
        and BASTOGNE not in german("bastogne")
    )
    assert german("tip-of-the-spear") == {"B32.34", "A56.02"}
    assert german("advance-and-destroy") == {"D4.05", "D8.31", "D17.17", "D29.07", "D24.25", "D30.33"}
    assert german("final-blitzkrieg") == german("advance-and-destroy") | {
        "A56.02",
        "C31.05",
        "C30.11",
        "C38.22",
        "C43.25",
    }


def ending(name, german=(), best=(), exited=()):
    """The winner, if the Germans end with these hexes. `best` is earlier tallies."""
    table = scenario(name)
    holders = {hex: "german" if hex in german else "allied" for hex in table.state.holders}
    tallies = tuple(Tally(december(day), points, bastogne) for day, points, bastogne in best)
    table.having(turn=table.setup.setting.scenario.last_turn, holders=holders, tallies=tallies, exited=tuple(exited))
    return table.start(end_turn()).game.result.winner


def test_4_0_the_german_best_from_26_december_stands_against_the_allied_count_at_the_end():
    assert [ending("campaign", ALLIED[:5], [(26, points, False)]) for points in (9, 10, 11)] == [
        "allied",
        None,
        "german",
    ]
    assert ending("campaign", ALLIED[:5], [(25, 20, False)]) == "allied"
    assert ending("campaign", GERMAN[:16]) == "german" and ending("campaign", ALLIED) == "allied"


def test_4_0_the_german_count_is_recorded_at_each_turns_end():
    assert scenario("final-blitzkrieg").start(end_turn()).state.tallies == (Tally(december(22), 3, False),)


@pytest.mark.parametrize(("name", "allied"), [("breakthrough", 15), ("north", 8), ("south", 7), ("peiper", 4)])
def test_5_2_to_5_5_the_last_turn_counts_and_each_exit_is_a_point(name, allied):
    table = scenario(name)
    theirs, leavers = (
        [hex for hex in ALLIED if hex in table.state.holders],
        list(table.setup.setting.scenario.victory.exits.units),
    )
    left = allied - len(theirs)
    assert ending(name, theirs, [(20, 20, True)], leavers[:left]) is None
    assert ending(name, theirs, [], leavers[: left + 1]) == "german"


def test_5_6_the_germans_need_all_three_towns():
    towns = ["C30.11", "C31.05", "C16.11"]
    assert ending("goose-egg", towns) == "german" and {ending("goose-egg", set(towns) - {one}) for one in towns} == {
        "allied"
    }


def test_5_7_the_germans_need_bastogne_and_both_exits():
    both = ["2 Pz Div", "Lehr Pz Div"]
    cases = [([BASTOGNE], both), ([], both), ([BASTOGNE], both[:1])]
    assert [ending("bastogne", held, exited=gone) for held, gone in cases] == ["german", "allied", "allied"]


def test_5_8_the_allies_need_bastogne_and_three_more():
    others = ["D4.05", "D8.31", "D17.17", "D29.07", "D24.25", "D30.33"]
    assert [ending("advance-and-destroy", held) for held in (others[:3], others[:4], [BASTOGNE])] == [
        "allied",
        "german",
        "german",
    ]


def test_5_9_the_germans_need_four():
    west = [hex for hex in GERMAN if hex.startswith("A")]
    assert [ending("tip-of-the-spear", west[:count]) for count in (3, 4)] == ["allied", "german"]


@pytest.mark.parametrize(
    ("best", "bastogne", "winners"),
    [
        (8, False, ["allied", "allied", None, "german"]),
        (7, True, ["allied", None, "german", "german"]),
        (6, True, ["allied", None, "german", "german"]),
        (7, False, ["allied", "allied", None, "german"]),
        (6, False, ["allied", "allied", None, "german"]),
        (5, True, ["allied"] * 4),
    ],
)
def test_5_10_the_ladder_for_5_to_8_allied_hexes_held(best, bastogne, winners):
    assert [ending("final-blitzkrieg", ALLIED[:held], [(27, best, bastogne)]) for held in (5, 6, 7, 8)] == winners


def test_5_10_a_best_of_9_is_judged_on_points():
    assert [ending("final-blitzkrieg", ALLIED[:held], [(27, 9, False)]) for held in (5, 6, 7)] == [
        "allied",
        None,
        "german",
    ]


def at_the_edge(name, formation, day=None, by=None):
    """The formation alone on the map, with all its units in an exit hex and a complete route."""
    table = scenario(name, day)
    exits = exit_hexes(table.g, terms_for(scenario(name).g, formation))
    units = [id for id in armies().formations[formation].units if not armies().counters[id].support_only]
    table.having(units={}, bridges={}, holders=dict.fromkeys(table.state.holders, "german"))
    table.having(commands={id: one for id, one in table.state.commands.items() if one.side == "german"})
    hex = by or next(hex for hex in exits if hex in lines(table.g, "german").network)
    table.formation(formation, hq=hex, hq_due=None, trains=hex, trains_due=None)
    for id in units:
        table.place(id, moving(hex, host=formation) if armies().counters[id].move else {"hex": hex, "host": formation})
    return table, units


def leave(table, formation, units):
    table.acting(formation=formation)
    for id in units:
        table.order(id, "exit")
    return table


EXITS = {
    "KG Peiper": 4,
    "1 SS Pz Div": 6,
    "2 SS Pz Div": 9,
    "9 SS Pz Div": 9,
    "12 SS Pz Div": 9,
    "2 Pz Div": 7,
    "Lehr Pz Div": 7,
    "116 Pz Div": 7,
    "F.Beg Pz Bde": 4,
}
NORTHERN = ["KG Peiper", "1 SS Pz Div", "9 SS Pz Div", "12 SS Pz Div"]


@pytest.mark.parametrize(
    ("name", "needs", "by_o"),
    [
        ("breakthrough", EXITS, True),
        ("north", {name: EXITS[name] for name in (*NORTHERN, "F.Beg Pz Bde")}, True),
        ("south", {name: EXITS[name] for name in ("2 Pz Div", "Lehr Pz Div", "116 Pz Div")}, False),
        ("peiper", {name: EXITS[name] for name in NORTHERN}, False),
        ("bastogne", {"2 Pz Div": 7, "Lehr Pz Div": 4}, False),
    ],
)
def test_each_scenarios_exits_count_at_the_printed_number_and_end_no_game(name, needs, by_o):
    g = scenario(name).g
    assert {one for one in armies().formations if terms_for(g, one)} == needs.keys()
    for formation, number in needs.items():
        assert ("C15.35" in exit_hexes(g, terms_for(g, formation))) == by_o
        table, units = at_the_edge(name, formation)
        assert not leave(table, formation, units[: number - 1]).state.exited
        assert table.order(units[number - 1], "exit").state.exited == (formation,) and not table.game.result


def test_5_7_no_exit_after_22_december():
    for day, offered in ((22, True), (23, False)):
        table, units = at_the_edge("bastogne", "2 Pz Div", day)
        assert ("exit" in table.acting(formation="2 Pz Div").orders(units[0])) == offered


@pytest.mark.parametrize("name", ["campaign", "final-blitzkrieg"])
def test_4_1_sudden_death_comes_when_the_second_division_has_8_units_off_by_m_or_n(name):
    table, units = at_the_edge(name, "2 SS Pz Div")
    assert set(exit_hexes(table.g, terms_for(table.g, "2 SS Pz Div"))) == {
        *geography().entry_area("M").hexes,
        *geography().entry_area("N").hexes,
    }
    first = leave(table, "2 SS Pz Div", units[:8]).state.exited
    assert first == ("2 SS Pz Div",) and not table.game.result
    table, units = at_the_edge(name, "9 SS Pz Div", 28)
    assert not leave(table.having(exited=first), "9 SS Pz Div", units[:7]).game.result
    assert table.order(units[7], "exit").game.result.winner == "german"


def test_4_1_an_exit_needs_a_route_units_that_began_in_command_and_one_activation():
    formation = "KG Peiper"
    table, units = at_the_edge("peiper", formation)
    assert not leave(table.copy().formation(formation, trains=None), formation, units[:4]).state.exited
    assert "exit" not in table.copy().formation(formation, hq="C30.20").acting(formation=formation).orders(units[0])
    short = leave(table, formation, units[:3]).finish().again().having(deeds={})
    assert not leave(short, formation, units[3:6]).state.exited


def test_4_1_support_counts_but_independents_do_not_and_all_follow_the_formation_off_the_map():
    formation = "KG Peiper"
    table, units = at_the_edge("peiper", formation)
    table.place(STUGS, {"support": True, "host": formation}).place("501 SS TGR Bn", SUPPORT)
    units.remove("501 SS TGR Bn")
    assert not leave(table, formation, units[:2]).state.exited and table.order(units[2], "exit").state.exited
    gone = table.again().start(stand_down())
    assert formation not in gone.state.commands and not gone.state.units


@pytest.mark.parametrize(
    ("german", "reason"),
    [
        (["C30.11", "C31.05", "C16.11"], "The Germans hold St. Vith, Burg Reuland and Vielsalm."),
        (["C30.11"], "The Germans do not hold Burg Reuland or Vielsalm."),
    ],
)
def test_the_result_names_the_towns_that_decide_it(german, reason):
    table = scenario("goose-egg", 22)
    game = table.having(holders=table.state.holders | dict.fromkeys(german, "german")).start(end_turn()).game
    assert (game.result.reason, game.log("umpire")[-1]["rule"]) == (reason, "4.0")

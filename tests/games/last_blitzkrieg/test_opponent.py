"""The rookie, in small positions on the plain and in whole scenarios."""

import pytest
from msgspec import structs

import hexside
from hexside.engine.game import match_of
from hexside.games.last_blitzkrieg.geography import VictoryHex
from hexside.games.last_blitzkrieg.opponent import ANSWERS
from hexside.games.last_blitzkrieg.opponent.goals import Goal, brief_everyone, prizes
from hexside.games.last_blitzkrieg.opponent.temper import Musing, Temper
from hexside.games.last_blitzkrieg.series.command import in_command
from hexside.games.last_blitzkrieg.series.supply import msr
from tests.games.last_blitzkrieg.sandbox import (
    CAVALRY,
    GRENADIERS,
    HALFTRACKS,
    MORE_RIFLES,
    RIFLES,
    SECOND,
    THIRD,
    TIGERS,
    US,
    VG,
    YET_MORE,
    across,
    moving,
    plain,
    scenario,
)


def with_town(table, hex, holder):
    town = VictoryHex(name="Town", hex=hex, sides=("german", "allied"), source="house")
    table.setup = structs.replace(table.setup, setting=structs.replace(table.setup.setting, victory_hexes=(town,)))
    return table.having(holders={hex: holder})


def played(table, seed=1):
    """The rookie answers everything until the steps run out. Returns its actions."""
    rookie, actions = hexside.agent("rookie", seed), []
    while table.actions != ["begin"]:
        actions.append(rookie.choose(table.game, table.seat))
        table.play(actions[-1])
    return actions


def asked_to(table):
    return hexside.agent("rookie", 1).choose(table.game, table.seat)


def test_it_marks_and_takes_an_empty_town_and_keeps_its_formation_in_command_and_supplied():
    table = with_town(plain({HALFTRACKS: {"hex": "B30.20", "host": VG}, GRENADIERS: "B30.21"}), "B30.08", "allied")
    table.formation(US, hq="B22.03", trains=None)
    assert played(table.acting(None))[0] == "objective B30.08"
    assert table.state.holders == {"B30.08": "german"}
    assert all(in_command(table.g, unit) for unit in table.state.units.values())
    assert msr(table.g, table.command()).optimal


def test_it_masses_on_a_roadblock_with_a_double_objective_an_assist_and_artillery():
    units = {GRENADIERS: "B30.19", SECOND: "B30.20", THIRD: "B30.20", RIFLES: "B30.16"}
    actions = played(with_town(plain(units), "B30.05", "allied").acting(None, arty=1))
    assert actions[:2] == ["objective B30.16"] * 2
    attack = actions.index("attack B30.16")
    assert actions[attack + 1].startswith("assist with")
    assert actions[attack + 2] in ("suppress", "destroy with 1")


def test_infantry_marches_on_its_move_side_but_deploys_to_meet_the_enemy():
    table = with_town(plain({GRENADIERS: "B30.31", SECOND: moving("B30.18"), RIFLES: "B30.15"}), "B30.05", "allied")
    played(table.formation(VG, hq="B30.24", trains="B30.33").acting(None))
    assert table.unit(GRENADIERS).move_side
    assert not table.unit(SECOND).move_side


def test_armoured_cars_do_not_take_on_tigers():
    units = {CAVALRY: {"hex": "B30.12", "host": US}, TIGERS: {"hex": "B30.16", "host": VG}}
    table = with_town(plain(units), "B30.18", "german")
    played(table.acting(None, formation=US))
    assert "engages" not in table.log


def garrison(**keys):
    units = {RIFLES: "B30.08", MORE_RIFLES: "B30.09", YET_MORE: "B30.09", GRENADIERS: "B30.19"}
    return with_town(plain(units, **keys), "B30.11", "allied")


def test_a_garrison_mans_its_town_and_digs_in():
    table = garrison()
    played(table.acting(None, formation=US))
    assert any(unit.hex == "B30.11" for unit in table.state.units.values())
    assert asked_to(table.again().having(active=None, deeds={}).activate(US)) == "roll in prepared defense"


@pytest.mark.parametrize("row", [12, 13])
def test_a_garrison_blocks_the_road_behind_a_river(row):
    table = garrison(edges=[across("river", row)])
    played(table.acting(None, formation=US))
    assert any(unit.hex == f"B30.{row}" for unit in table.state.units.values())


@pytest.mark.parametrize(("fatigue", "day", "action"), [(2, 21, "roll"), (3, 21, "recover"), (3, 31, "roll")])
def test_an_attacker_rests_when_worn_out_unless_it_is_the_last_turn(fatigue, day, action):
    table = with_town(plain({GRENADIERS: "B30.20", RIFLES: "B30.06"}, day=day), "B30.05", "allied")
    assert asked_to(table.formation(VG, fatigue=fatigue).activate()) == action


def test_goals_follow_from_the_victory_terms():
    g, missions = scenario("bastogne").morning().until("to activate").g, {}
    brief_everyone(Musing(g, "german", Temper()), "german", missions)
    brief_everyone(Musing(g, "allied", Temper()), "allied", allied := {})
    assert max(prizes(g), key=prizes(g).get) == "D3.20"
    assert {name: mission.goal.task for name, mission in missions.items()} == {
        "2 Pz Div": "exit",
        "Lehr Pz Div": "exit",
        "26 VG Div": "take",
    }
    assert allied["101 Abn Div"].goal == Goal("hold", "D3.20")


def test_a_question_that_it_does_not_know_gets_the_first_answer(monkeypatch):
    monkeypatch.delitem(ANSWERS, "choose_stance")
    table = with_town(plain({GRENADIERS: "B30.20"}), "B30.05", "allied").formation(VG, fatigue=3).activate()
    assert asked_to(table) == table.actions[0] == "roll"


def test_it_plays_a_turn_with_no_memory_at_all_and_never_hands_over():
    game = hexside.new("last-blitzkrieg/bastogne", seed=1)
    while match_of(game).now.state.turn.day == 19:
        game.play(game.waiting[0], hexside.agent("rookie", 1).choose(game, game.waiting[0]))
    assert any(event["text"].startswith("Attack by") for event in game.log("umpire"))
    assert not any(command.delegated for command in match_of(game).now.state.commands.values())


@pytest.mark.parametrize(("side", "other"), [("german", "allied"), ("allied", "german")])
def test_it_beats_random_play_in_the_goose_egg(side, other):
    game = hexside.new("last-blitzkrieg/goose-egg", seed=1)
    players = {side: hexside.agent("rookie", 1), other: hexside.agent("random", 1)}
    while game.waiting:
        game.play(game.waiting[0], players[game.waiting[0]].choose(game, game.waiting[0]))
    assert game.result.winner == side

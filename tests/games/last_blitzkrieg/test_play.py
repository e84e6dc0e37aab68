"""What the program does for the player: sharing the command, the formation list, overlays and refusals (P1)."""

import pytest

import hexside
from hexside.games.last_blitzkrieg.charts import december
from hexside.games.last_blitzkrieg.delegation import delegated
from hexside.games.last_blitzkrieg.series.sequence import end_turn
from tests.games.last_blitzkrieg.sandbox import GRENADIERS, PANTHERS, RIFLES, STUGS, SUPPORT, column, plain, scenario

MINE = "18 VG Div"


def choosing():
    return scenario("goose-egg").morning().until("to activate")


def computers(table):
    return delegated(table.g, table.seat)


def keeping_one():
    return choosing().play("delegate", "keep only", f"pick {MINE}", "done")


def test_p1_one_activation_can_be_left_to_the_computer():
    table = choosing().play(f"activate {MINE}")
    assert not computers(table) and computers(table.play("hand over"))
    assert not computers(table.until("to activate")) and not table.command(MINE).delegated


def test_p1_with_all_but_one_handed_over_the_player_is_asked_only_about_that_one_and_its_timing():
    table, rookie, asked = keeping_one(), hexside.agent("rookie", 1), set()
    assert not computers(table) and table.command("560 VG Div").delegated
    table.play("computer plays all")
    while table.state.turn == december(18) or table.state.phase != "Activations":
        if table.seat == "german" and not computers(table):
            now = table.state.active
            asked.add(now and (now.formation if now.side == "german" else now.against))
        table.play(rookie.choose(table.game, table.seat))
    order = [
        event["text"]
        for event in table.game.log("umpire")
        if event.get("kind") == "phase" and event["side"] == "german"
    ]
    assert asked - {None} == {MINE} and order[4] == MINE


def test_p1_formations_can_be_taken_back_even_when_all_were_handed_over():
    table = choosing().play("delegate", "keep only", "done", "computer plays all")
    assert computers(table)
    table = table.again().start(end_turn()).until("to activate")
    while table.seat != "german":
        table.play(table.actions[0]).until("to activate")
    assert not computers(table)
    table.play("delegate", "take back all")
    assert not any(one.delegated for one in table.state.commands.values())


def test_the_formation_list_and_the_preview_give_the_odds_before_the_player_commits():
    table = choosing()
    odds = table.odds(f"activate {MINE}")
    panel = next(one for one in table.game.view("german")["panels"] if one["title"] == "German formations")
    row = next(one for one in panel["rows"] if one["label"] == "18 VG")
    assert row["value"] == f"Fatigue 0 · {float(odds['Full']):.0%} to act in full"
    assert table.play(f"activate {MINE}").odds("roll") == odds


def test_an_activation_shows_its_route_radius_zones_and_the_front():
    view = plain({GRENADIERS: "B30.16", RIFLES: "B30.15"}).acting("B30.15").game.view("german")
    overlays = {one["id"]: one for one in view["overlays"]}
    assert overlays["supply-route"]["hexes"] == list(column(30, 22, 33))
    assert [len(overlays[id]["hexes"]) for id in ("command-radius", "objective-zones", "enemy-zones")] == [217, 19, 6]
    assert ["B30.16", "B30.15"] in overlays["front-line"]["sides"]
    assert "Objective B30.15" in {piece["id"] for piece in view["pieces"]}


def test_a_click_that_does_nothing_is_explained():
    table = plain(
        {GRENADIERS: "B30.16", PANTHERS: "B33.20", STUGS: SUPPORT, RIFLES: "B30.15"}, terrain={"B33.19": "forest"}
    ).acting()
    assert [table.refusal(None, piece).rule for piece in (STUGS, "99 Inf Div HQ")] == ["S10", "S3"]
    assert "forest" in table.copy().order(PANTHERS).refusal("B33.19").text
    assert "4 MP" in table.copy().order(GRENADIERS).refusal("B38.30").text
    assert "road" in table.order("12 VG Div HQ").refusal("B33.21").text
    assert "click its HQ" in choosing().refusal(None, "Renn VOR KG").text


def test_p1_the_command_can_be_shared_again_at_once():
    table = keeping_one().play("delegate", "take back some")
    assert "done" not in table.actions
    assert "delegate" in table.play("pick 62 VG Div", "done").actions and not table.command("62 VG Div").delegated


def test_a_prompt_offers_only_what_can_be_done():
    table = plain({GRENADIERS: "B30.17", RIFLES: "B30.15"}).having(visibility=1).acting("B30.15", arty=1)
    assert "shell" not in table.question
    assert "shell" in table.order(GRENADIERS, "move to B30.16").question
    assert table.order(GRENADIERS).question.endswith("can move no farther: click an enemy to fight, or hold.")


@pytest.mark.parametrize(
    ("name", "number", "source"), [("goose-egg", "5.6", "text"), ("final-blitzkrieg", "A1", "house")]
)
def test_an_arrival_is_logged_under_the_list_that_it_comes_from(name, number, source):
    log = scenario(name).morning().until("to activate").game.log("umpire")
    assert {(event["rule"], event["source"]) for event in log if "arriving" in event["text"]} == {(number, source)}

"""What the program does for the player: sharing the command, the formation list, overlays and refusals (P1)."""

import hexside
from hexside.games.last_blitzkrieg.charts import december
from hexside.games.last_blitzkrieg.delegation import delegated
from hexside.games.last_blitzkrieg.series.sequence import end_turn
from tests.games.last_blitzkrieg.sandbox import GRENADIERS, PANTHERS, RIFLES, STUGS, SUPPORT, column, plain, scenario

MINE = "18 VG Div"


def choosing():
    return scenario("goose-egg").morning().until("to activate")


def computers(table):
    return delegated(table.g, table.asked)


def keeping_one():
    return choosing().do("delegate", "keep only", f"pick {MINE}", "done")


def test_p1_one_activation_can_be_left_to_the_computer():
    table = choosing().do(f"activate {MINE}")
    assert not computers(table) and computers(table.do("hand over"))
    assert not computers(table.until("to activate")) and not table.command(MINE).delegated


def test_p1_with_all_but_one_handed_over_the_player_is_asked_only_about_that_one_and_its_timing():
    table, rookie, asked = keeping_one(), hexside.agent("rookie", 1), set()
    assert not computers(table) and table.command("560 VG Div").delegated
    table.do("computer plays all")
    while table.state.turn == december(18) or table.state.phase != "Activations":
        if table.asked == "german" and not computers(table):
            now = table.state.active
            asked.add(now and (now.formation if now.side == "german" else now.against))
        table.do(rookie.choose(table.game, table.asked))
    order = [
        event["text"]
        for event in table.game.log("umpire")
        if event.get("kind") == "phase" and event["side"] == "german"
    ]
    assert asked - {None} == {MINE} and order[4] == MINE


def test_p1_formations_can_be_taken_back_even_when_all_were_handed_over():
    table = choosing().do("delegate", "keep only", "done", "computer plays all")
    assert computers(table)
    table = table.again().start(end_turn()).until("to activate")
    while table.asked != "german":
        table.do(table.actions[0]).until("to activate")
    assert not computers(table)
    table.do("delegate", "take back all")
    assert not any(one.delegated for one in table.state.commands.values())


def test_the_formation_list_and_the_preview_give_the_odds_before_the_player_commits():
    table = choosing()
    odds = table.odds(f"activate {MINE}")
    panel = next(one for one in table.game.view("german")["panels"] if one["title"] == "German formations")
    row = next(one for one in panel["rows"] if one["label"] == "18 VG")
    assert row["value"] == f"Fat-0 · MSR · Full {float(odds['Full']):.0%}"
    assert table.do(f"activate {MINE}").odds("roll") == odds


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
    assert [table.why_not(piece=piece).rule for piece in (STUGS, "99 Inf Div HQ")] == ["S10", "S3"]
    assert "forest" in table.copy().order(PANTHERS).why_not("B33.19").text
    assert "4 MP" in table.copy().order(GRENADIERS).why_not("B38.30").text
    assert "road" in table.order("12 VG Div HQ").why_not("B33.21").text
    assert "click its HQ" in choosing().why_not(piece="Renn VOR KG").text

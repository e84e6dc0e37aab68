"""The lobby: saves, options, rules, and set-ups that are only studied."""

import json

from playwright.sync_api import expect

from tests.browser.test_play import EXAMPLES, skirmish


def test_a_game_is_exported_deleted_and_imported_again(table, server, tmp_path):
    page = skirmish(table).page
    for action in ("pick US-2", "move to 0811"):
        table.play(action)
    first, pieces = table.game, table.view()["pieces"]
    page.get_by_role("link", name="Lobby").click()
    line = page.locator(".saved li", has=page.locator(f'a[href$="{first}"]'))
    with page.expect_download() as download:
        line.get_by_role("button", name="Export").click()
    download.value.save_as(tmp_path / "save.json")

    line.get_by_role("button", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Cancel").click()
    assert first in [game["id"] for game in server.http.get("/games").json()]
    line.get_by_role("button", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(line).to_have_count(0)
    assert first not in [game["id"] for game in server.http.get("/games").json()]

    page.locator("input[type=file]").set_input_files(tmp_path / "save.json")
    page.wait_for_url("**/#/game/*")
    table.take_seat()
    expect(table.piece("US-2")).to_have_attribute("data-at", "0811")
    assert table.view()["pieces"] == pieces


def test_a_bad_save_gets_the_servers_message_and_its_name_stays_text(table, server):
    data = json.dumps({"some": "other program"}).encode()[:-4]
    cause = server.http.post("/games/import", content=data).json()["detail"]
    table.tolerated.append("status of 4")
    table.page.goto("/#/games/d-day")
    file = {"name": "<img src=x>.json", "mimeType": "application/json", "buffer": data}
    table.page.locator("input[type=file]").set_input_files(file)
    dialog = table.page.get_by_role("dialog", name="This file did not open")
    expect(dialog.get_by_role("alert")).to_have_text(cause)
    expect(dialog).to_contain_text("<img src=x>.json")


def test_a_game_is_resumed_in_another_browser_with_its_options(open_table):
    first, second = open_table(), open_table()
    first.start(EXAMPLES, dice="typed", options={"Heavy weapons fire at two hexes": True})
    assert "true" in json.dumps(first.get("save")).partition("heavy_weapons_range")[2][:10]
    second.page.goto("/#/games/d-day")
    second.page.locator(f'.saved a[href$="{first.game}"]').click()
    expect(second.prompt).to_contain_text(first.view()["roll"]["text"])


def test_a_scenario_on_the_shelf_gets_a_picture_with_its_counters(table):
    table.page.goto("/#/games/d-day")
    picture = table.page.locator(".thumbnail.drawn").first
    expect(picture.locator("canvas")).to_be_visible()
    expect(picture.locator("[data-piece]").first).to_be_visible()
    table.audit()
    table.page.locator(".scenario-card").first.click()
    table.page.get_by_text("Start the game").wait_for()
    table.audit()


def test_a_game_that_is_not_there_says_so(table):
    table.tolerated.append("404")
    table.page.goto("/#/game/nothing")
    expect(table.page.locator(".failure [role=alert]")).to_contain_text("no such game")
    table.page.get_by_role("link", name="Go to the lobby").click()
    expect(table.page.locator(".scenario-card").first).to_be_visible()


def test_the_rules_page_marks_every_source_and_filters_by_it(table, server):
    book = server.http.get("/rules/d-day").json()
    rules = [rule for chapter in book["chapters"] for rule in chapter["rules"]]
    marks = table.page.locator("article h3 .source")
    table.page.goto("/#/rules/d-day")
    expect(marks).to_have_text([rule["source"] for rule in rules])
    expect(table.page.locator(".chart tbody tr")).to_have_count(sum(len(chart["rows"]) for chart in book["tables"]))
    table.audit()
    table.page.get_by_label("Only our house rules").check()
    expect(marks).to_have_text([rule["source"] for rule in rules if rule["source"] == "house"])

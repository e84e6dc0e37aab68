"""A game at the table, played by clicks."""

import random
import re
from fractions import Fraction

import pytest
from playwright.sync_api import expect

EXAMPLES = "d-day/examples"
BOTH = {"allied": "person", "german": "person"}


def skirmish(table):
    """The published position with typed dice, so that the test decides every roll. The US regiment is active."""
    table.start(EXAMPLES, BOTH, alone=True, dice="typed")
    table.press(table.prompt.get_by_role("button", name="US regiment"))
    table.settle()
    return table


def test_omaha_is_played_by_clicks_to_its_result_across_a_server_restart(table, server):
    chance, played = random.Random(6), []

    def choose(view):
        """Fights until it has moved and attacked a few times, and then lets the days go by."""
        keen = played.count("attack") < 3 or played.count("move") < 2 or "pick" not in played
        for tones in (("attack",), ("pick",), ("move", "far")) if keen else (("done",),):
            if fitting := [option for option in view["prompt"]["options"] if option["tone"] in tones]:
                break
        option = chance.choice(fitting or view["prompt"]["options"])
        played.append(option["tone"])
        return option

    table.page.goto("/")
    table.page.get_by_role("link", name=re.compile("^Paul Koenig")).click()
    table.page.locator(".scenario-card", has_text="Omaha").click()
    table.page.get_by_role("button", name="Start the game").click()
    table.page.wait_for_url("**/#/game/*")
    before = table.play_on(choose, until=lambda view: view["heading"].startswith("Turn 2"))
    assert [seat["player"] for seat in before["seats"]] == ["person", "rookie"]

    table.tolerate_a_restart()
    server.stop()
    expect(table.page.locator(".banner")).to_contain_text("Reconnecting")
    server.start()
    expect(table.page.locator(".banner")).to_be_empty()
    table.settle()
    assert table.view() == before

    result = table.play_on(choose)["result"]
    dialog = table.page.get_by_role("dialog", name="The game is over")
    expect(dialog).to_contain_text(result["reason"])
    expect(dialog.locator('[data-style="score"] li')).to_have_count(2)
    assert {"pick", "move", "attack", "done"} <= set(played)
    expect(table.log.last).to_contain_text(table.get("log")[-1]["text"])


def test_an_attack_shows_its_odds_and_modifiers_before_it_is_played(table):
    skirmish(table).play("pick US-1")
    at = table.view()["at"]
    table.click_hex("0610")
    card = table.card.locator(".attack-card", has=table.page.locator('[data-action="full fire at 0610"]'))
    expect(card.locator(".odds li")).to_have_text([re.compile("Exchange.*1/6"), re.compile("Miss.*5/6")])
    corner = card.bounding_box()
    card.get_by_text("Attack Factor 1").click()
    expect(card.locator(".sum")).to_be_visible()
    assert [card.bounding_box()[axis] for axis in "xy"] == [corner[axis] for axis in "xy"]
    expect(card.locator(".sum td")).to_have_text(["4", "−1", "−2", "1"])
    assert table.view()["at"] == at

    table.play("full fire at 0610")
    table.play("add US-2")
    expect(table.prompt.locator(".sum-line td")).to_have_text(["5", "6", "7"])
    for column, option in enumerate(table.options("attack"), 2):
        cells = table.prompt.locator(f".attack-choice td:nth-child({column})")
        expect(cells.locator(f'[data-action="{option["action"]}"]')).to_be_in_viewport()
        assert sum(Fraction(odds.get_attribute("title")) for odds in cells.locator("b").all()) == 1


def test_an_attack_cannot_be_played_while_its_odds_are_missing(table):
    skirmish(table).play("pick US-1")
    table.tolerated.append("ERR_FAILED")
    table.page.route("**/preview?*", lambda route: route.abort())
    table.click_hex("0610")
    card = table.card.locator(".attack-card").first
    expect(card).to_contain_text("does not answer")
    expect(card.locator(".order")).to_be_disabled()
    table.page.unroute("**/preview?*")
    card.get_by_role("button", name="Try again").click()
    expect(card.locator(".order")).to_be_enabled()
    expect(card.locator(".odds")).to_be_visible()


def test_typed_dice_are_checked_and_logged_and_cannot_be_undone(table):
    skirmish(table)
    for action in ("pick US-2", "mobile fire at 0610", "fire with 2 support"):
        table.play(action)
    field = table.prompt.get_by_label("The numbers rolled")
    field.fill("7")
    field.press("Enter")
    assert field.evaluate("field => field.validationMessage") == "Type 1 number from 1 to 6."
    field.fill("5")
    field.press("Enter")
    line = table.log.filter(has=table.page.get_by_role("img", name="die roll 5"))
    line.get_by_text("Attack Factor 2").click()
    expect(line.locator(".sum")).to_contain_text("swamp")
    table.audit()

    table.settle()
    table.page.get_by_role("button", name="Undo").click()
    expect(table.page.locator(".toast")).to_have_text(table.view()["undo"]["reason"])
    expect(line).to_be_visible()


def test_a_pick_is_dropped_or_changed_and_a_move_is_undone(table):
    skirmish(table).play("pick US-1")
    table.page.keyboard.press("Escape")
    table.settle()
    assert table.view()["prompt"]["picks"] == 0

    table.play("pick US-1")
    table.click_piece("US-2")
    expect(table.card.get_by_role("button", name="Move to 0711")).to_be_visible()
    table.card.get_by_role("button", name="Switch to").click()
    table.settle()
    assert table.view()["prompt"]["focus"] == ["US-2"]

    lines = table.log.count()
    table.play("move to 0811")
    expect(table.piece("US-2")).to_have_attribute("data-at", "0811")
    expect(table.log).to_have_count(lines + 1)
    table.page.get_by_role("button", name="Undo").click()
    expect(table.piece("US-2")).to_have_attribute("data-at", "0711")
    expect(table.log).to_have_count(lines)


def test_each_counter_of_a_stack_can_be_picked(table):
    skirmish(table)
    for action in ("pick US-2", "move to 0611"):
        table.play(action)
    for unit in ("US-1", "US-2"):
        table.play(f"pick {unit}")
        assert table.view()["prompt"]["focus"] == [unit]
        table.prompt.get_by_role("button", name="Back").click()
        table.settle()


def test_a_prompt_a_refusal_a_preview_and_the_log_each_open_their_rule(table, server):
    page = table.page
    rules = {rule["id"]: rule for each in server.http.get("/rules/d-day").json()["chapters"] for rule in each["rules"]}

    def opens(place, id):
        place.locator(".rule-link").first.click()
        cited = page.locator("dialog article.cited")
        expect(cited.get_by_role("heading")).to_contain_text(id + rules[id]["title"])
        expect(cited).to_be_in_viewport()
        address = page.get_by_role("link", name="Open in a new tab").get_attribute("href")
        page.get_by_role("dialog").get_by_role("button", name="Close", exact=True).click()
        return address

    skirmish(table).play("pick US-1")
    opens(table.prompt, table.view()["prompt"]["rule"])
    refusal = table.get("why-not?hex=0613")
    table.click_hex("0613")
    expect(table.card).to_contain_text(refusal["text"])
    opens(table.card, refusal["rule"])
    table.click_hex("0610")
    opens(table.card.locator(".attack-card").first, table.get("preview?action=full fire at 0610")["rule"])
    table.play("full fire at 0610")
    opens(table.prompt.locator(".attack-choice"), table.get("preview?action=fire")["rule"])
    table.play("fire")
    logged = next(event["rule"] for event in table.get("log") if "Full Fire" in event["text"])
    page.goto(f"/{opens(table.log.filter(has_text='Full Fire').first, logged)}")
    expect(page.locator(f'.rules-page article.cited[data-rule="{logged}"]')).to_be_in_viewport()


@pytest.mark.parametrize("slow", [False, True])
def test_a_double_click_acts_once(table, slow):
    """Even where the next prompt has put another button under the pointer."""
    skirmish(table).play("pick US-1")
    table.prompt.get_by_role("button", name="End this unit's operation").hover()
    for count in (1, 2):
        table.page.mouse.down(click_count=count)
        table.page.mouse.up(click_count=count)
        if slow:
            table.settle()
            table.prompt.get_by_role("button", name="End activation").hover()
    table.settle()
    assert [option["action"] for option in table.options("pick")] == ["pick US-2"]


def test_a_second_tab_follows_the_game(table):
    skirmish(table)
    other = table.page.context.new_page()
    other.goto(table.page.url)
    expect(other.locator(".prompt")).to_contain_text("choose a unit")
    table.page.bring_to_front()
    table.play("pick US-2")
    table.play("move to 0811")
    expect(other.locator('[data-piece="US-2"]')).to_have_attribute("data-at", "0811")


def test_a_stale_click_refreshes_the_table_quietly(open_table, server):
    table, held = open_table(fresh=True), []

    def relay(socket):
        real = socket.connect_to_server()
        real.on_message(lambda message: held.append(message) if held and held[0] is socket else socket.send(message))
        sockets.append(socket)

    sockets = []
    table.page.route_web_socket("**/live", relay)
    skirmish(table)
    stale = table.view()
    held.append(sockets[-1])
    token = server.http.post(f"/games/{table.game}/resume").json()["seats"]["allied"]
    server.http.post(
        f"/games/{table.game}/actions",
        json={"action": "pick US-2", "at": stale["at"]},
        headers={"Authorization": f"Bearer {token}"},
    ).raise_for_status()

    table.tolerated.append("status of (409|422)")
    table.prompt.get_by_role("button", name="End activation").click()
    expect(table.prompt).to_contain_text("US-2 has 6 movement points")
    expect(table.page.locator(".toast")).to_have_count(0)


def test_the_replay_slider_winds_the_game_back_and_changes_nothing(table):
    skirmish(table)
    for action in ("pick US-2", "move to 0811"):
        table.play(action)
    now = table.view()
    table.page.get_by_role("button", name="Replay", exact=True).click()
    slider = table.page.get_by_role("slider")
    slider.press("ArrowLeft")
    expect(table.piece("US-2")).to_have_attribute("data-at", "0711")
    expect(table.log).to_have_count(len(table.get("log")) - 1)
    table.audit()
    table.page.get_by_role("button", name="Play", exact=True).click()
    expect(table.piece("US-2")).to_have_attribute("data-at", "0811")
    slider.press("Home")
    expect(table.log).to_have_count(0)
    table.page.get_by_role("button", name="Back to the game").click()
    expect(table.piece("US-2")).to_have_attribute("data-at", "0811")
    expect(table.prompt).to_contain_text(now["prompt"]["text"])
    assert table.view() == now

"""The table without a mouse: by keyboard, by touch and by screen reader."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_play import EXAMPLES, skirmish

TABLETS = {"upright": {"width": 768, "height": 1024}, "on its side": {"width": 1024, "height": 768}}


def tab_to(page, target):
    target.wait_for()
    for _ in range(80):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}")


def test_a_game_is_played_from_the_lobby_to_its_result_by_keyboard_alone(table):
    page, keys = table.page, table.page.keyboard
    page.goto("/#/games/d-day")
    for target in (page.locator(".scenario-card", has_text="The examples"), page.get_by_text("Start the game")):
        tab_to(page, target)
        keys.press("Enter")
    page.wait_for_url("**/#/game/*")
    tones = []
    while True:
        table.settle()
        if (view := table.view())["result"]:
            break
        options = view["prompt"]["options"]
        option = next((each for each in options if each["tone"] == "attack"), options[0])
        tones.append(option["tone"])
        button = f'button[data-action="{option["action"]}"]'
        keys.press("c")
        expect(table.prompt.locator(button)).to_be_enabled()
        tab_to(page, table.prompt.locator(button))
        keys.press("Enter")
        if option["tone"] == "attack" and (option.get("hex") or option.get("piece")):
            expect(table.card.locator(button)).to_be_focused()
            expect(table.card.locator(".odds")).to_be_visible()
            keys.press("Enter")
        table.settle()
        assert table.view()["at"] > view["at"]
    assert tones
    expect(page.get_by_role("dialog", name="The game is over").get_by_text("Play again")).to_be_focused()


def test_the_map_is_played_by_its_keyboard_cursor(table):
    keys = skirmish(table).page.keyboard
    for key in ("m", "n", "Enter"):
        keys.press(key)
    table.settle()
    assert table.view()["prompt"]["focus"] == ["US-1"]
    keys.press("ArrowDown")
    keys.press("Enter")
    expect(table.card.locator('[data-action="full fire at 0610"]')).to_be_focused()
    keys.press("Escape")
    expect(table.map).to_be_focused()
    assert table.view()["prompt"]["focus"] == ["US-1"]


@pytest.mark.parametrize("viewport", TABLETS.values(), ids=TABLETS)
def test_a_tablet_is_played_by_touch(open_table, viewport):
    table = skirmish(open_table(viewport=viewport, has_touch=True, is_mobile=True))
    page = table.page
    for action in ("pick US-2", "move to 0611", "pick US-1", "full fire at 0610"):
        table.play(action)
    expect(table.piece("US-2")).to_have_attribute("data-at", "0611")
    expect(table.prompt.locator(".attack-choice .chances")).to_be_visible()
    for button in page.locator(".bar button:visible, .prompt .order:visible").all():
        box = button.bounding_box()
        assert min(box["width"], box["height"]) >= 44
        assert box["x"] >= 0 and box["x"] + box["width"] <= viewport["width"]
    table.click_hex("0710")
    expect(page.locator(".details")).to_contain_text("German heavy weapons")


def test_every_control_has_a_name_for_a_screen_reader(table):
    def unnamed():
        tree = table.page.context.new_cdp_session(table.page).send("Accessibility.getFullAXTree")["nodes"]
        roles = {"button", "link", "combobox", "checkbox", "slider", "textbox", "searchbox", "tab", "image"}
        controls = [node for node in tree if not node["ignored"] and node["role"]["value"] in roles]
        assert controls
        return [node for node in controls if not node["name"]["value"].strip()]

    table.page.goto(f"/#/scenario/{EXAMPLES}")
    table.page.get_by_text("Start the game").wait_for()
    assert unnamed() == []
    skirmish(table).play("pick US-1")
    table.page.keyboard.press("c")
    table.click_hex("0610")
    expect(table.card.locator(".order").first).to_be_enabled()
    assert unnamed() == []
    assert table.prompt.locator("button.order").count() == len(table.options())
    expect(table.prompt.locator("[aria-live]")).to_contain_text(table.view()["prompt"]["text"])

"""The table without a mouse: by keyboard, by touch and by screen reader."""

from playwright.sync_api import expect

from tests.browser.test_play import skirmish

UPRIGHT, ON_ITS_SIDE = {"width": 768, "height": 1024}, {"width": 1024, "height": 768}
KEY_TOWARD = """target => target !== document.activeElement
    && (target.compareDocumentPosition(document.activeElement) === Node.DOCUMENT_POSITION_FOLLOWING
        ? "Shift+Tab" : "Tab")"""


def tab_to(page, target):
    target.wait_for()
    for _ in range(80):
        if not (key := target.evaluate(KEY_TOWARD)):
            return
        page.keyboard.press(key)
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
        wanted = "done" if tones.count("attack") >= 2 else "attack"
        option = next((each for each in options if each["tone"] == wanted), options[0])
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
    table.audit()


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


def test_a_tablet_is_played_by_touch_either_way_up(open_table):
    table = skirmish(open_table(viewport=UPRIGHT, has_touch=True, is_mobile=True))
    page = table.page
    expect(page.locator(".glance")).to_contain_text("US regiment")
    table.play("pick US-2")
    expect(table.prompt).to_contain_text("Tap a hex outlined in white")
    amber, at = table.options("far")[0], table.view()["at"]
    table.click_hex(amber["hex"])
    expect(table.card).to_contain_text(table.get(f"preview?action={amber['action']}")["notes"][0])
    assert table.view()["at"] == at
    table.play("move to 0611")
    expect(table.piece("US-2")).to_have_attribute("data-at", "0611")
    page.set_viewport_size(ON_ITS_SIDE)
    table.click_hex("0710")
    expect(table.card).to_be_visible()
    table.press(table.card.get_by_role("button", name="Close"))
    expect(page.locator(".details")).to_contain_text("German heavy weapons")
    for action in ("pick US-1", "full fire at 0610"):
        table.play(action)
    for viewport in (ON_ITS_SIDE, UPRIGHT):
        page.set_viewport_size(viewport)
        expect(table.prompt.locator(".attack-choice .chances")).to_be_visible()
        for button in page.locator(".bar button:visible, .prompt .order:visible").all():
            box = button.bounding_box()
            assert min(box["width"], box["height"]) >= 44
            assert box["x"] >= 0 and box["x"] + box["width"] <= viewport["width"]
        assert page.locator(".clock b").evaluate("words => words.scrollWidth <= words.clientWidth")
    table.audit()


def test_the_prompt_is_read_out_and_lists_every_choice(table):
    skirmish(table).play("pick US-1")
    table.page.keyboard.press("c")
    table.click_hex("0610")
    expect(table.card.locator(".order").first).to_be_enabled()
    table.audit()
    assert table.prompt.locator("button.order").count() == len(table.options())
    expect(table.prompt.locator("[aria-live]")).to_contain_text(table.view()["prompt"]["text"])

"""A battle in the bocage, from each side, by clicks."""

import re

from playwright.sync_api import expect


def first(view, *verbs):
    options = view["prompt"]["options"]
    return next((option for verb in verbs for option in options if option["action"].startswith(verb)), None)


def press_on(view):
    """Fire where possible, and otherwise make for the far edge."""
    moves = [option for option in view["prompt"]["options"] if option["action"].startswith("move to")]
    onward = max(moves, key=lambda option: option["hex"][2:], default=None)
    choice = first(view, "begin", "fire small") or onward or first(view, "pick a-1", "pick a-2", "pick a-3", "end")
    return choice or first(view, "rally", "take cover", "hero", "exit", "assault", "fire")


def germans(view):
    return [piece for piece in view["pieces"] if piece["side"] == "german" and piece["kind"] == "unit"]


def test_the_american_advances_until_he_finds_a_german(table):
    table.start("vire/battle", {"us-1": "person", "german": "rookie"}, options={"American support": "None"})
    assert germans(table.view()) == []
    assert "hidden-" not in table.page.content()
    table.play("begin the battle")
    expect(table.page.get_by_role("heading", name="Your hand")).to_be_visible()
    found = germans(table.play_on(press_on, until=germans))[0]
    expect(table.piece(found["id"])).to_be_visible()
    expect(table.log.filter(has_text=f"{found['name']} is revealed")).to_have_count(1)
    assert "hidden-" not in table.page.content()


def test_the_german_buys_a_garrison_and_hides_it(table):
    table.start("vire/battle", {"us-1": "rookie", "german": "person"}, options={"German resistance": "Light"})
    table.press(table.page.get_by_role("button", name="Field this force"))
    expect(table.prompt).to_contain_text("Hide your garrison")
    table.settle()
    table.play("pick hidden-a")
    table.click_hex("1003")
    expect(table.card).to_contain_text("behind the red line")
    table.play("deploy in 0609")
    table.play(table.options()[0])
    expect(table.piece("hidden-a")).to_have_attribute("data-at", "0609")
    table.play("place the rest")
    table.play("finish deploying")
    expect(table.prompt).to_contain_text(re.compile("Pick a group|No group can use a card"))
    assert all(piece["face"].get("concealed") for piece in germans(table.view()))
    assert germans(table.view("us-1")) == []

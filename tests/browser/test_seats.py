"""Who sits where: hot-seat, one person on both sides, and the computer."""

import re

from playwright.sync_api import expect

from tests.browser.test_play import BOTH, EXAMPLES


def test_the_hand_over_screen_leaves_nothing_of_the_table_in_the_page(table):
    page = table.page
    table.start(EXAMPLES, BOTH, dice="typed")
    table.take_seat()
    table.prompt.get_by_role("button", name="US regiment").click()
    table.settle()
    for action in ("pick US-2", "full fire at 0610"):
        table.play(action)
    page.get_by_role("tab", name="Forces").click()
    page.mouse.move(*table.point("0711"))
    expect(page.locator(".details")).to_contain_text("Second US battalion")
    secrets = [piece[key] for piece in table.view()["pieces"] for key in ("id", "name")]
    assert all(secret in page.content() for secret in secrets)

    table.play("fire")
    expect(page.get_by_role("heading", name="Germans to play")).to_be_visible()
    assert [secret for secret in secrets if secret in page.content()] == []
    page.reload()
    expect(page.get_by_role("heading", name="Germans to play")).to_be_visible()
    assert [secret for secret in secrets if secret in page.content()] == []

    table.take_seat()
    expect(page.locator(".seat")).to_have_text("Germans")
    table.play("retreat Gren-2 to 0510")
    page.get_by_role("button", name="back to my table").click()
    expect(page.locator(".seat")).to_have_text("Germans")
    page.get_by_role("button", name="Hand over").click()
    page.get_by_role("button", name="I play both sides").click()
    expect(page.locator(".seat")).to_have_text("Allies")
    table.settle()
    table.play("end activation")
    expect(page.locator(".hand-over")).to_have_count(0)
    expect(page.locator(".seat")).to_have_text("Germans")


def test_seats_are_swapped_in_mid_game(table):
    page = table.page
    table.start(EXAMPLES, dice="typed")
    table.prompt.get_by_role("button", name="US regiment").click()
    table.settle()
    page.get_by_role("button", name="Game menu").click()
    page.get_by_role("button", name="Change or swap seats").click()
    page.get_by_role("button", name="Swap sides").click()
    page.get_by_role("button", name="Take these seats").click()
    expect(page.locator(".seat")).to_have_text("Germans")
    view = table.play_on(None, until=lambda view: view["prompt"])
    assert [seat["player"] for seat in view["seats"]] == ["rookie", "person"]
    expect(table.prompt).to_contain_text(view["prompt"]["text"])


def test_the_next_player_is_shown_what_happened_while_they_looked_away(open_table):
    table = open_table(speed="fast")
    table.start(EXAMPLES, BOTH, dice="typed")
    table.take_seat()
    table.prompt.get_by_role("button", name="US regiment").click()
    table.settle()
    for action in ("pick US-2", "move to 0811", "end activation"):
        table.play(action)
    table.page.get_by_role("button", name="Show my table").click()
    table.wait_for('.table[data-seat="german"] [data-piece="US-2"][data-at="0711"]')
    table.settle()
    expect(table.piece("US-2")).to_have_attribute("data-at", "0811")
    expect(table.page.locator(".recap > summary")).to_have_text(re.compile("Since your last decision.*1 move$"))


def test_the_computer_is_watched_at_a_pace_that_can_be_paused_and_skipped(open_table):
    table = open_table(speed="slow")
    page = table.page
    table.start(EXAMPLES, {"allied": "rookie", "german": "rookie"})
    expect(page.locator(".caption")).to_contain_text(re.compile(r"\w"))
    table.prompt.get_by_role("button", name="Pause").click()
    expect(table.prompt.get_by_role("button", name="Go on")).to_be_visible()
    shown = table.log.count()
    while not table.view()["result"]:
        page.wait_for_timeout(200)
    assert table.log.count() <= shown + 1 < len(table.get("log"))
    expect(table.log.first).to_have_text(table.get("log")[0]["text"])
    table.prompt.get_by_role("button", name="Skip").click()
    expect(page.get_by_role("dialog", name="The game is over")).to_be_visible()

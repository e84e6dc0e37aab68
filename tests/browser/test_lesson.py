"""A guided lesson, followed as a learner would."""

from playwright.sync_api import expect


def test_the_examples_are_played_through_by_clicks(table, server):
    chapters = server.http.get("/lessons/d-day/examples").json()["chapters"]
    table.page.goto("/#/games/d-day")
    table.page.get_by_role("link", name="Learn to play").click()
    assert table.follow_lesson(chapters) >= len(chapters)
    expect(table.page.locator(".scenario-card").first).to_be_visible()


def test_a_lesson_corrects_a_wrong_click_and_goes_back(table):
    page = table.page
    page.goto("/#/lesson/d-day/examples")
    opening = page.locator(".say").inner_text()
    page.get_by_role("button", name="Next").click()
    table.settle()
    expect(table.map.locator(".map-pointer")).to_be_visible()
    table.click_piece("US-2")
    expect(table.card).to_contain_text("The lesson goes on with: First US battalion")
    page.get_by_role("button", name="Back").click()
    expect(page.locator(".say")).to_have_text(opening)
    page.get_by_label("Chapter", exact=True).select_option(index=2)
    expect(page.locator(".say")).not_to_have_text(opening)

from playwright.sync_api import expect


def test_a_hint_gives_an_order_and_its_reason_and_can_be_followed(table):
    table.start("d-day/omaha", {"allied": "person", "german": "veteran"})
    hint, before = table.page.get_by_role("region", name="Hint"), table.view()["at"]
    table.page.get_by_role("button", name="Hint").click()
    expect(hint).to_contain_text("your other choices", timeout=60_000)
    table.audit()
    table.page.keyboard.press("Escape")
    expect(hint).to_be_hidden()

    table.page.keyboard.press("h")
    hint.get_by_role("button", name="Do that").click()
    expect(hint).to_be_hidden()
    assert table.view()["at"] > before

"""Many people at one game: five seats at a screen, seats in other browsers, and the umpire."""

import re

from playwright.sync_api import expect

from tests.browser.test_paperwork import CLUB, MULES, told

PEOPLE = {"a": "person", "stores": "person"}


def test_five_seats_share_a_screen_in_any_order(table):
    page = table.page
    table.start(CLUB, PEOPLE | {"d": "rookie"}, options={"Captains": "4"})
    assert [seat["player"] for seat in table.view()["seats"]] == ["person", "person", "person", "rookie", "person"]
    expect(page.locator(".hand-over .others button")).to_have_text(["Captain B", "Captain C", "Quartermaster"])
    table.audit()
    table.take_seat("c")
    table.fill({"Man 1": "killed"})
    table.hand_over("Captain B")
    expect(table.form.locator("footer .tally")).to_be_empty()
    table.submit({})
    table.play("look in A1")
    expect(page.get_by_role("heading", name="Captain A to play")).to_be_visible()
    table.take_seat("c")
    table.submit({})
    assert "c reports ['Man 1 killed']." in told(table)


def test_a_link_opens_one_seat_and_the_screen_that_gave_it_no_longer_asks_for_that_seat(open_table):
    host, guest = open_table(), open_table()
    host.start(CLUB, PEOPLE)
    host.take_seat()
    link = host.links("stores")["stores"]
    guest.join(link)
    expect(host.page.get_by_role("tab", name="Chat")).to_be_visible()
    host.settle()
    expect(host.page.locator(".seat")).to_have_text("Captain A")
    assert guest.page.url == host.page.url
    host.submit({})
    host.play("look in A1", settle=False)
    expect(host.prompt).to_contain_text("Quartermaster to play")
    guest.page.get_by_role("button", name="Game menu").click()
    expect(guest.page.locator(".tools .menu:visible")).to_contain_text("Export your record")
    expect(guest.page.locator(".tools .menu:visible")).not_to_contain_text(re.compile("Invit|swap|Captain"))

    window = guest.page.context.new_page()
    window.goto(host.page.url)
    expect(window.locator(".seat")).to_have_text("Quartermaster")
    guest.tolerated.append("status of 401")
    guest.page.goto(link + "x")
    expect(guest.page.get_by_role("alert").first).to_contain_text("This link no longer opens a seat")


def test_the_umpire_sits_in_corrects_and_takes_back_while_a_player_fills_in_a_form(open_table):
    umpire, player = open_table(), open_table()
    umpire.tolerated.append("status of 422")
    umpire.start(CLUB, dict.fromkeys(PEOPLE, "link"), options={"With an umpire": True})
    umpire.page.locator(".links [data-seat=umpire]").get_by_role("button", name="Play it here").click()
    expect(umpire.page.locator(".links [data-seat=umpire]")).to_contain_text("At this screen")
    umpire.audit()
    player.join(umpire.links("a")["a"])
    player.fill({"Man 150": "routed"})
    asked = umpire.desk.locator("[data-seat=stores] p")
    expect(asked).to_have_text(["The north depot", "The south depot"])
    umpire.audit()

    umpire.sit_in("stores")
    umpire.submit({"carrier": MULES})
    umpire.leave_seat()
    expect(asked).to_have_text(["The south depot"])
    assert "owes rations" in umpire.correct("ration days a", -1)
    assert umpire.correct("ration days a", 9, "Miscounted") is None
    expect(player.page.locator(".clock")).to_contain_text("Rations for 9 days")
    assert umpire.take_back("stores", "Wrong depot") is None
    expect(asked).to_have_count(2)

    marked = player.page.locator('.log-pane > .log [data-kind="umpire"]')
    expect(marked.filter(has_text="Miscounted")).to_have_count(1)
    expect(marked.last).to_contain_text("Wrong depot")
    expect(player.form.locator('[data-field="Man 150"] :checked')).to_be_focused()
    expect(player.form.locator('[data-field="Man 150"]')).to_be_in_viewport()
    player.submit({})
    assert "a reports ['Man 150 routed']." in told(player)

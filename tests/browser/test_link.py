"""Play by link, with each player in a browser of their own."""

import json
import re

import pytest
from playwright.sync_api import expect

import hexside
from hexside.content import catalogue
from tests.browser.test_play import EXAMPLES
from tests.servers import Server, Webhook

BY_LINK = {"allied": "person", "german": "link"}
KEY = "a-key-for-the-club-night"
GAMES_WITH_SECRETS = {
    each.id.partition("/")[0]: each.id
    for each in reversed(hexside.scenarios())
    if catalogue.setup(each.id).title.has_secrets and not each.long and "example" not in each.id
}


NOTIFICATIONS = """() => {
    window.notices = [];
    document.hasFocus = () => false;
    window.Notification = class extends Notification {
        constructor(title, options) { notices.push(super(title, options).title); }
    };
}"""


def pair(open_table, **wanted):
    host, guest = open_table(), open_table()
    host.start(EXAMPLES, BY_LINK, **wanted)
    link = host.links("german")["german"]
    guest.join(link, "Bea")
    return host, guest, link


def whoever_is_asked(*tables):
    table = next(table for table in tables if table.view()["prompt"])
    expect(table.page).to_have_title(re.compile("Your move"))
    table.wait_for('.table[data-state="ready"]')
    return table


def play(table, option):
    with table.page.expect_response("**/actions"):
        table.play(option, settle=False)


def test_two_browsers_finish_a_game_through_two_servers_with_a_take_back_and_notices(open_table, cluster, tmp_path):
    db = cluster.new_database()
    with Webhook() as hook:
        notices = ("--notify", f"Bea's phone={hook.address}/bea", "--notice-delay", "0")
        with Server(tmp_path, db, *notices) as first, Server(tmp_path, db, *notices) as second:
            host, guest = open_table(server=first), open_table(server=second, permissions=["notifications"])
            host.start(EXAMPLES, BY_LINK)
            guest.join(host.links("german")["german"].replace(first.url, second.url), "Bea")
            guest.choose("Turn notices")
            guest.page.get_by_label("When it is closed").select_option("Bea's phone")
            expect(guest.page.get_by_role("dialog")).to_contain_text("Saved")
            guest.page.evaluate(NOTIFICATIONS)
            guest.page.get_by_label("Also notify me in this browser").check()
            guest.page.keyboard.press("Escape")
            if whoever_is_asked(host, guest) is guest:
                play(guest, "end activation")

            play(whoever_is_asked(host), "pick US-2")
            play(whoever_is_asked(host), "move to 0811")
            expect(guest.piece("US-2")).to_have_attribute("data-at", "0811")
            host.choose("Ask to take back")
            guest.page.get_by_role("button", name="Allow it").click()
            for table in (host, guest):
                expect(table.piece("US-2")).to_have_attribute("data-at", "0711")
                expect(table.log.last).to_contain_text("By consent")

            heard = []
            while not host.view()["result"]:
                table = whoever_is_asked(host, guest)
                if table is guest and not heard:
                    heard.append(hook.next())
                play(table, (table.options("done") or table.options())[0])
            assert (heard[0]["path"], heard[0]["title"]) == ("/bea", "Hexside: Germans (Bea) to play")
            assert set(guest.page.evaluate("notices")) == {"Your move: The examples"}
            for table in (host, guest):
                expect(table.page.get_by_role("dialog", name="The game is over")).to_be_visible()
                table.page.close()


def test_a_claimed_link_is_closed_to_the_host_and_a_replaced_one_is_announced(open_table):
    host, guest, link = pair(open_table)
    host.tolerated.append("status of 401")
    guest.tolerated.append("status of 40[13]")
    table = host.page.url
    host.page.goto(link)
    expect(host.page.get_by_role("alert").first).to_contain_text("This link no longer opens a seat")
    host.page.goto(table)

    host.choose("Invitations")
    line = host.page.locator('.links [data-seat="german"]')
    expect(line).to_contain_text("Bea")
    line.get_by_role("button", name="Replace the link").click()
    host.page.get_by_role("button", name="Replace it").click()
    expect(guest.prompt).to_contain_text("This link no longer opens a seat")
    line.get_by_role("button", name="QR code").click()
    expect(line.get_by_role("img", name="QR code")).to_have_js_property("complete", True)
    link = line.get_by_role("textbox").input_value()
    guest.page.goto(link)
    guest.page.locator(".claim").wait_for()
    guest.audit()
    guest.join(link, "Bea")
    for table in (host, guest):
        expect(table.page.locator(".club .notice")).to_contain_text("has been replaced by the host")


def test_chat_stays_text_and_a_spectator_reads_it(open_table):
    host, guest, _ = pair(open_table)
    watcher, words = open_table(), "<img src=x onerror=alert(1)> your go"
    watcher.join(host.links("spectator")["spectator"])
    guest.page.get_by_role("tab", name="Chat").click()
    guest.page.get_by_label("Message", exact=True).fill(words)
    guest.page.keyboard.press("Enter")
    for table in (host, watcher):
        table.wait_for(".talk[data-unread] .said")
        table.page.get_by_role("tab", name="Chat").click()
        expect(table.page.locator(".talk .said p")).to_have_text([words])
    expect(watcher.page.get_by_label("Message", exact=True)).to_be_hidden()
    host.audit()


def test_your_games_say_whose_move_it_is_and_a_seat_goes_to_the_computer_or_resigns(open_table):
    host, guest, _ = pair(open_table)
    asked = whoever_is_asked(host, guest)
    other, game = guest if asked is host else host, host.game
    for table, words in ((asked, "Your move"), (other, "Waiting for")):
        table.page.get_by_role("link", name="Lobby").click()
        line = table.page.locator(".saved li", has=table.page.locator(f'a[href$="{game}"]'))
        expect(line).to_contain_text(words)
        line.get_by_role("link", name="Resume").click()
    asked.choose("Hand your seat to the computer")
    asked.page.get_by_role("button", name="Hand it over").click()
    expect(other.page.locator(".club .notice")).to_contain_text("is now played by the computer")
    other.choose("Resign")
    other.page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(other.page.get_by_role("dialog", name="The game is over")).to_contain_text("You have lost.")
    expect(asked.page.get_by_role("dialog", name="The game is over")).to_contain_text("resigned")


def test_typed_dice_wait_for_the_guests_consent_and_can_be_given_up(open_table):
    host, guest, _ = pair(open_table, dice="typed")
    expect(host.page.locator(".request")).to_contain_text("Waiting for Bea")
    guest.page.get_by_role("button", name="Agree").click()
    expect(host.prompt.get_by_role("button", name="Draw for me")).to_be_visible()
    expect(host.page.locator(".request")).to_have_count(0)
    guest.page.get_by_role("button", name="Let the server roll from now on").click()
    guest.page.get_by_role("button", name="Let it roll").click()
    expect(host.prompt.get_by_role("button", name="Draw for me")).to_have_count(0)
    assert not host.view()["roll"]


def test_a_server_for_other_computers_asks_for_the_hosts_key(open_table, tmp_path):
    with Server(tmp_path, None, "--key", KEY) as server:
        page = open_table(server=server).page
        page.goto(f"/#/scenario/{EXAMPLES}")
        for key, answer in (("guess", "not this server's key"), (KEY, "Start the game")):
            page.get_by_label("Host's key").fill(key)
            page.get_by_role("button", name="Unlock").click()
            expect(page.locator(".muster")).to_contain_text(answer)
        page.evaluate("localStorage.clear()")
        page.goto(f"/#/key/{KEY}")
        expect(page.get_by_role("button", name="Import a save")).to_be_visible()
        assert KEY not in page.url


@pytest.mark.parametrize("scenario", GAMES_WITH_SECRETS.values())
def test_nothing_of_one_seats_secrets_stays_in_a_shared_screen(table, scenario):
    seats = [seat.id for seat in catalogue.setup(scenario).seats.values()]
    table.start(scenario, dict.fromkeys(seats, "person"))

    def secrets(view):
        """With its hex, each name or line of the log that the other seat has not been shown."""
        other = next(seat for seat in seats if seat != view["seat"])
        known = json.dumps([table.view(other), table.get("log", other)], ensure_ascii=False)
        own = {it["name"]: it["hex"] for it in view["pieces"] if it["hex"] and it.get("name")}
        own |= {event["text"]: None for event in table.get("log") if event["text"].startswith("Your standing order")}
        return {text: hex for text, hex in own.items() if text not in known}

    def toward_a_secret(view):
        options = view["prompt"]["options"]
        standing = [it for it in options if it["action"].startswith("hold ")]
        marching = [it for it in options if it["tone"] in ("pick", "move") and view["heading"].startswith("Turn")]
        return {} if view["prompt"]["form"] else [*standing, *marching, options[-1]][0]

    view = table.play_on(toward_a_secret, until=secrets)
    hidden = secrets(view)
    table.page.get_by_role("tab", name="Forces").click()
    for hex in list(filter(None, hidden.values()))[:1]:
        table.page.mouse.move(*table.point(hex))
    shown = table.page.locator(".details" if any(hidden.values()) else ".log-pane")
    expect(shown).to_contain_text(re.compile("|".join(map(re.escape, hidden))))
    table.audit()
    table.choose("Hand over to")
    table.press(table.page.get_by_role("button", name="Show my table"))
    table.wait_for('.table:is([data-state="ready"], [data-state="waiting"])')
    assert table.view()["seat"] != view["seat"]
    table.page.get_by_role("tab", name="Forces").click()
    assert [name for name in hidden if name in table.page.content()] == []


def test_a_server_on_the_wrong_database_costs_nobody_their_seat(open_table, tmp_path):
    with Server(tmp_path) as server:
        table, right = open_table(server=server), server.db
        table.tolerate_a_restart()
        table.start(EXAMPLES, BY_LINK)
        table.links()
        server.stop()
        server.db = f"sqlite:///{tmp_path}/wrong.db"
        server.start()
        expect(table.prompt).to_contain_text("no such game")
        server.stop()
        server.db = right
        server.start()
        table.page.reload()
        expect(table.page.locator(".seat")).to_have_text("Allies")
        table.page.close()

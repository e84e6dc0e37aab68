"""A turn of Bastogne, the lesson, and finding one's way about the largest set-up."""

import pytest
from playwright.sync_api import expect

FROM_CENTRE = """(map, label) => {
    const box = map.getBoundingClientRect(), {x, y} = map.screenPoint(label);
    return Math.hypot(x - box.left - box.width / 2, y - box.top - box.height / 2);
}"""
NEAR = 120
"""In pixels. Each hex that these tests go to starts much farther than this from the centre."""


def from_centre(table, label):
    return table.map.evaluate(FROM_CENTRE, label)


def expect_centred_on(table, label):
    for _ in range(200):
        if from_centre(table, label) < NEAR:
            return
        table.page.wait_for_timeout(50)
    pytest.fail(f"{label} is {from_centre(table, label):.0f} pixels from the centre")


def find(table, words):
    table.page.get_by_role("combobox", name="Find a place, hex or unit").fill(words)
    return table.page.get_by_role("listbox", name="Matches").get_by_role("option").first


def search_finds_a_place_a_hex_and_a_unit(ardennes):
    for words, says, label in [
        ("bullingen", "Büllingen", "C38.22"),
        ("a13.10", "Dinant", "A13.10"),
        ('657 "88"', "276 VG", "D42.05"),
    ]:
        assert from_centre(ardennes, label) > NEAR
        match = find(ardennes, words)
        expect(match).to_contain_text(says)
        match.click()
        expect_centred_on(ardennes, label)
    expect(ardennes.piece("276 VG Div HQ")).to_be_in_viewport()


def the_order_of_battle_lists_a_formation_and_goes_to_its_units(ardennes):
    page = ardennes.page
    page.get_by_role("tab", name="Forces").click()
    peiper, due = (page.locator(".formation").filter(has_text=name) for name in ("KG Peiper", "9 VG Div"))
    peiper.locator("summary").click()
    expect(peiper.locator("li")).to_have_count(10)
    assert from_centre(ardennes, "C11.23") > NEAR
    peiper.get_by_role("button", name="501 SS TGR Bn").click()
    expect_centred_on(ardennes, "C11.23")
    due = due.filter(has=page.get_by_text("9 VG Div", exact=True))
    due.locator("summary").click()
    expect(due.locator("li").filter(has_text="off map")).to_have_count(10)


def a_click_on_the_overview_takes_the_map_there(ardennes):
    overview = ardennes.map.locator(".map-overview")
    ardennes.page.mouse.move(0, 0)
    overview.wait_for()
    box = overview.bounding_box()
    before = from_centre(ardennes, "A24.12")
    overview.click(position={"x": box["width"] * 0.2, "y": box["height"] * 0.35})
    ardennes.page.wait_for_timeout(100)
    assert from_centre(ardennes, "A24.12") < before / 10


def test_one_finds_ones_way_about_the_largest_set_up(table):
    """In one visit, since drawing the whole Ardennes is most of the cost."""
    table.page.goto("/#/study/last-blitzkrieg/final-blitzkrieg")
    table.map.locator(".map-overview").wait_for(state="attached")
    search_finds_a_place_a_hex_and_a_unit(table)
    a_click_on_the_overview_takes_the_map_there(table)
    the_order_of_battle_lists_a_formation_and_goes_to_its_units(table)


def test_a_turn_of_bastogne_is_played_by_clicks(table):
    """The player keeps one formation, gives it a move if the dice allow, and leaves the rest to the computer."""
    table.start("last-blitzkrieg/bastogne", {"german": "person", "allied": "rookie"})
    day, clicked = table.view()["heading"], []
    for action in ("begin", "delegate", "keep only", "pick 26 VG Div", "done", "activate 26 VG Div", "roll"):
        table.play(action)

    def choose(view):
        offered = {option["action"]: option for option in view["prompt"]["options"]}
        moves = [action for action in offered if action.startswith("move to")]
        wanted = ["hand over"] * (len(clicked) > 2)
        clicked.append(next(filter(offered.get, [*wanted, "no objective", *moves, *offered])))
        return offered[clicked[-1]]

    assert table.play_on(choose, until=lambda view: view["heading"] != day)["heading"] != day
    rolled = " ".join(event["text"] for event in table.get("log"))
    assert "SNAFU for 26 VG Div" in rolled and "SNAFU for 2 Pz Div" in rolled
    assert "activate 2 Pz Div" not in clicked


def test_the_lesson_is_played_by_clicks(table, server):
    chapters = server.http.get("/lessons/last-blitzkrieg/activation").json()["chapters"]
    table.page.goto("/#/lesson/last-blitzkrieg/activation")
    assert table.follow_lesson(chapters) == 17

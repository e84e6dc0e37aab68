"""The Bridge to its end, storeys and their lines of sight, and the lesson."""

from playwright.sync_api import expect

MANOIR = "against-all-odds/manoir"
RIGGED = {"Initiative": 10, "Accuracy": 1, "57 mm gun to hit": 1, "The hit on": 1, "The Germans strike": 1}


def die(view):
    """The gun kills a tank and the Germans win their melees. Nothing else hits, which keeps the game short."""
    return next((face for words, face in RIGGED.items() if words in view["roll"]["text"]), 10)


def defend(view, interrupted):
    """Turns the gun on a tank, fires one squad at men who move, and closes with any German next door."""
    offered = {option["action"]: option for option in view["prompt"]["options"]}
    wanted = ["57mm at R1", "fire with A1", "infiltrate Z14", "hold this turn", "rest", "pass", "done"]
    if view["heading"].startswith("Turn 1 ") and view["prompt"]["rule"] == "3.4":
        wanted.insert(0, "pick 57mm")
    if view["prompt"]["rule"] == "10.1" and any(it["side"] == "german" and it["hex"] == "Z14" for it in view["pieces"]):
        wanted.insert(0, "pick A2")
    if not interrupted:
        wanted.remove("hold this turn")
    return offered[next((action for action in wanted if action in offered), next(iter(offered)))]


def test_the_bridge_is_played_to_its_end_with_opportunity_fire_a_tank_and_a_melee(table):
    table.start("against-all-odds/bridge", {"allied": "person", "german": "rookie"}, dice="typed")
    expect(table.piece("P3").locator(".counter-prow")).to_be_attached()
    interruptions = 0
    while not (view := table.view())["result"]:
        if view["roll"]:
            table.press(table.prompt.locator(f'[data-key="0/{die(view)}"]'))
            table.settle()
            continue
        option = defend(view, interruptions)
        interruptions += view["prompt"]["rule"] == "5.1" and option["tone"] == "attack"
        table.play(option, view)
    log = " ".join(event["text"] for event in table.get("log"))
    assert interruptions
    assert "Parachute squad A1 opens fire on" in log
    assert "is destroyed" in log
    assert "Melee in" in log
    expect(table.map.locator('[data-piece^="wreck"]')).to_be_attached()
    expect(table.page.get_by_text(view["result"]["reason"]).first).to_be_visible()


def test_each_storey_shows_its_units_and_has_its_own_lines_of_sight(table):
    table.start(MANOIR, {"allied": "person", "german": "rookie"})
    expect(table.piece("1").locator(".counter-storey")).to_have_text("+10")
    expect(table.piece("mg42").locator(".counter-storey")).to_have_text("+20")
    lower, upper = (table.piece(id).bounding_box() for id in ("1", "mg42"))
    assert upper["y"] < lower["y"] - lower["height"] / 3
    page, readout = table.page, table.page.locator(".sight-readout")
    page.get_by_role("button", name="Line of sight").click()
    start, end = table.point("AA15"), table.point("FF12")
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()
    expect(readout).to_contain_text("Blocked by the bocage between DD13 and EE13")
    readout.get_by_role("button", name="+20").click()
    expect(readout).to_contain_text("to FF12: clear")


def test_a_marker_lies_above_the_counters_of_the_next_column(table):
    table.start("against-all-odds/bridge", {"allied": "person", "german": "person"})
    table.take_seat()
    drawn = table.map.locator(".map-stacks .map-piece").evaluate_all("all => all.map(each => each.dataset.piece)")
    markers = {piece["id"] for piece in table.view()["pieces"] if piece["kind"] == "marker"}
    assert markers and set(drawn[-len(markers) :]) == markers


def test_examples_a_to_d_of_the_lesson_are_played_by_clicks(table, server):
    chapters = server.http.get("/lessons/against-all-odds/examples").json()["chapters"]
    assert [chapter["title"][:2] for chapter in chapters[:6]] == ["a.", "b.", "c.", "d.", "e.", "f."]
    table.page.goto("/#/lesson/against-all-odds/examples")
    table.follow_lesson(chapters[:4])
    expect(table.page.locator(".say")).to_contain_text("Your squad on the hummock in AA10")

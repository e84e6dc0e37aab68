"""What every table has for looking about: search, the order of battle, overlays, and sight where there is any."""

from playwright.sync_api import expect


def study(table, scenario):
    table.page.goto(f"/#/study/{scenario}")
    table.settle()
    return table.server.http.get(f"/scenarios/{scenario}/opening").json()


def test_a_place_a_hex_or_a_unit_is_found_and_the_order_of_battle_is_whole(table):
    page, view = table.page, study(table, "d-day/omaha")
    unit = next(piece for piece in view["pieces"] if piece["hex"])
    for typed, shown in (("trevieres", "Trévières"), ("0305", "0305"), (unit["name"], unit["name"])):
        page.keyboard.press("/")
        page.keyboard.insert_text(typed)
        page.keyboard.press("Enter")
        expect(page.locator(".details")).to_contain_text(shown)

    page.get_by_role("tab", name="Forces").click()
    units = page.locator(".forces .cell")
    expect(units).to_have_count(len(view["pieces"]))
    expect(units.filter(has_text="off map")).to_have_count(sum(not piece["hex"] for piece in view["pieces"]))
    page.keyboard.press("/")
    page.keyboard.insert_text("Atlantis")
    expect(page.get_by_role("listbox")).to_contain_text("Nothing on this map")
    table.audit()


def test_sight_is_traced_and_shaded_and_overlays_are_switched(table):
    scenario, start, end = "last-hundred-yards/hill-192", "G12", "G4"
    page, view = table.page, study(table, scenario)
    overlays = table.map.locator(".map-overlay")
    shown = [overlay for overlay in view["overlays"] if overlay.get("shown", True)]
    expect(overlays).to_have_count(len(shown))
    page.get_by_role("button", name="Map overlays").click()
    page.get_by_role("checkbox", name=shown[0]["title"]).uncheck()
    expect(overlays).to_have_count(len(shown) - 1)

    sight = table.server.http.get(f"/scenarios/{scenario}/sight", params={"start": start, "end": end}).json()
    page.get_by_role("button", name="Line of sight").click()
    ends = table.point(start), table.point(end)
    page.mouse.move(*ends[0])
    page.mouse.down()
    page.mouse.move(*ends[1], steps=4)
    page.mouse.up()
    readout = page.locator(".sight-readout")
    expect(readout).to_contain_text(f"range {sight['range']}")
    expect(readout).to_contain_text(sight["reason"], ignore_case=True)

    seen = set(table.server.http.get(f"/scenarios/{scenario}/visible", params={"start": start}).json()) - {start}
    table.click_hex(start)
    expect(readout).to_contain_text(f"{len(seen)} hexes in sight")
    expect(table.map.locator(".map-shroud")).to_have_count(1)
    table.audit()
    page.keyboard.press("Escape")
    expect(table.map.locator(".map-shroud")).to_have_count(0)

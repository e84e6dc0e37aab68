"""Forms, a seat's other questions, insets and papers."""

import re

from playwright.sync_api import expect

CLUB = "club/meeting"
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
QUARTERMASTER = {"a": "rookie", "stores": "person"}
MULES = "the regimental mules"


def told(table):
    return [event["text"] for event in table.get("log")]


def test_a_long_form_is_filled_in_on_a_phone_and_a_refusal_loses_nothing(open_table):
    table = open_table(**PHONE)
    table.tolerated.append("status of 422")
    table.start(CLUB)
    boxes = table.form.locator(".entry").evaluate_all("lines => lines.map(line => line.getBoundingClientRect())")
    assert len(boxes) == 156
    assert all(box["height"] <= 50 and box["right"] <= 390 for box in boxes)

    table.submit({"Man 2": "hero", "Man 80": "killed", "Man 156": "hero"})
    expect(table.form.get_by_role("alert")).to_have_text("Man 156: only one hero.")
    expect(table.form.get_by_role("alert")).to_be_in_viewport()
    expect(table.form.locator(".refused")).to_have_attribute("data-field", "Man 156")
    expect(table.form.locator("footer .tally")).to_have_text("1 killed · 2 hero")
    table.page.reload()
    table.submit({"Man 156": "routed"})
    assert "a reports ['Man 2 hero', 'Man 80 killed', 'Man 156 routed']." in told(table)
    table.play("look in F4")
    expect(table.page.get_by_role("dialog", name="The game is over")).to_be_visible()


def test_a_form_keeps_a_total_and_its_entries_while_the_seat_turns_elsewhere(table):
    table.start(CLUB, QUARTERMASTER)
    table.fill({"rifles": 5, "mortar": True})
    table.form.get_by_role("button", name="More").click()
    expect(table.form.locator(".total")).to_have_text(re.compile("110 of 100 points.*10 too many"))
    table.submit({})
    expect(table.form.get_by_role("alert")).to_have_text("Carried by: it needs an answer.")
    table.audit()

    table.play("turn to south")
    expect(table.form.locator(".total")).to_contain_text("20 of 100 points")
    table.submit({"rifles": "lots", "carrier": MULES})
    expect(table.form.get_by_role("alert")).to_have_text("Rifles: give a whole number from 0 to 20.")
    table.submit({"rifles": 1})
    table.submit({"carrier": MULES})
    assert {f"south holds [1, False, '{MULES}'].", f"north holds [6, True, '{MULES}']."} <= set(told(table))


def test_the_table_follows_the_scene_onto_an_inset_and_back(table):
    page = table.page
    table.start(CLUB)
    page.get_by_role("tab", name="Terrain").click()
    expect(page.locator(".terrain-key")).to_contain_text("Open")
    table.submit({})
    expect(table.map).to_have_attribute("aria-label", "Map: Farm")
    expect(page.locator(".terrain-key")).to_contain_text("Orchard")
    page.get_by_role("combobox", name="Find a place").fill("barn")
    page.keyboard.press("Enter")
    expect(page.locator(".details")).to_contain_text("F4")
    page.keyboard.press("v")
    expect(page.locator(".sight-readout")).to_contain_text("From F4")

    table.play("look in F4")
    expect(table.map).to_have_attribute("aria-label", "Map: County")
    expect(page.locator(".sight-readout")).to_be_empty()
    page.get_by_role("button", name="Watch the replay").click()
    reported = next(place for place, text in enumerate(told(table), 1) if text.startswith("a reports"))
    page.get_by_role("slider").fill(str(reported))
    expect(table.map).to_have_attribute("aria-label", "Map: Farm")


def test_a_paper_is_read_with_its_map_and_printed_without_the_table(table):
    table.start(CLUB)
    paper = table.read("Orders")
    expect(paper).to_contain_text("Hold the <b>farm</b>.")
    expect(paper.locator(".plate [data-piece=gun]")).to_be_visible()
    expect(paper.locator(".plate [data-overlay=yard]")).to_be_visible()
    assert set(paper.locator(".rulers text").all_text_contents()) == {"0", "6", "12", "18", "24"}
    table.audit()
    for size in ("A4", "Letter"):
        pdf = table.page.pdf(format=size)
        assert 4 <= len(re.findall(rb"/Type\s*/Page\b", pdf)) <= 6
        assert b"/Subtype /Image" in pdf
    table.page.emulate_media(media="print")
    expect(table.page.locator(".table")).to_be_hidden()
    expect(paper.get_by_text("Man 156")).to_be_visible()

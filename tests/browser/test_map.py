"""The `<hex-map>` element by itself, on a small board, as mouse, finger and keyboard use it."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

FORMATS = (Path(__file__).parents[2] / "docs" / "formats.md").read_text(encoding="utf-8")

MOUNT = """async ([drawing, scene]) => {
  await import("/static/map/hex-map.js");
  const frame = document.createElement("div");
  Object.assign(frame.style, { position: "fixed", inset: "0" });
  window.map = frame.appendChild(document.createElement("hex-map"));
  window.heard = { choose: [], point: [], sightline: [], camera: [] };
  for (const name in heard) frame.addEventListener(name, (event) => heard[name].push(event.detail));
  map.setBoard(drawing);
  map.setScene(scene);
  document.getElementById("page").replaceChildren(frame);
}"""

INK_AT = """([x, y]) => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  for (const tile of map.querySelectorAll(".map-level:not([hidden]) canvas")) {
    const { left, top } = tile.getBoundingClientRect();
    pen.drawImage(tile, left - x, top - y);
  }
  return [...pen.getImageData(0, 0, 1, 1).data];
}"""


def documented(row):
    return re.findall(r"`([a-z-]+)`", re.search(rf"^\| {row} \|(.*)$", FORMATS, re.MULTILINE)[1])


def board(columns=8, rows=6, **changes):
    hexes = [
        {"label": f"{x:02}{y:02}", "x": x, "y": 2 * y + (x % 2 == 0), "terrain": "sea" if y == 1 else "clear"}
        for x in range(1, columns + 1)
        for y in range(1, rows + 1)
    ]
    return {
        "about": {"title": "A cove", "metres": 800},
        "hexes": hexes,
        "lines": [],
        "edges": [],
        "captions": [],
    } | changes


def unit(id, hex, side="allied", **face):
    face = {"symbol": "infantry", "label": id, "values": "4-6"} | face
    return {"id": id, "side": side, "kind": "unit", "hex": hex, "name": f"{id} Company", "face": face}


ABLE, BAKER, CHARLIE, ENEMY = (
    unit("Able", "0303"),
    unit("Baker", "0303") | {"kind": "hq"},
    unit("Charlie", "0205"),
    unit("Zug", "0604", "german"),
)
PIECES = [ABLE, BAKER, CHARLIE, ENEMY]
OPTIONS = [
    {"action": "pick Able", "label": "Pick Able", "tone": "pick", "piece": "Able"},
    {"action": "move 0404", "label": "Move to 0404", "tone": "move", "hex": "0404", "note": "2"},
    {"action": "fire 0604", "label": "Fire at 0604", "tone": "attack", "hex": "0604"},
    {"action": "done", "label": "Done", "tone": "done"},
]


class Map:
    def __init__(self, page, drawing=None, pieces=PIECES):
        self.page = page
        page.goto("/#/nowhere")
        page.locator(".failure").wait_for()
        page.evaluate(MOUNT, [drawing or board(), {"pieces": pieces}])
        self.settle()

    def settle(self):
        self.page.locator("hex-map[data-painted]").wait_for()

    def call(self, method, *arguments):
        return self.page.evaluate("([method, given]) => map[method](...given)", [method, list(arguments)])

    def at(self, label):
        point = self.call("screenPoint", label)
        return point["x"], point["y"]

    def radius(self):
        return self.call("screenPoint", "0101")["radius"]

    def heard(self, name):
        return self.page.evaluate("(name) => heard[name]", name)

    def piece(self, id):
        return self.page.locator(f'[data-piece="{id}"]')

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=4)
        self.page.mouse.up()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)


@pytest.fixture
def map(page):
    return Map(page)


def test_a_click_names_the_hex_and_the_counter_under_it(map):
    map.call("setOptions", OPTIONS, [])
    map.piece("Charlie").click()
    map.page.locator('[data-hex="0404"][data-tone="move"]').click()
    map.page.locator('[data-hex="0604"][data-tone="attack"]').click()
    map.page.mouse.click(3, 3)
    assert map.heard("choose") == [
        {"hex": "0205", "piece": "Charlie", "by": "mouse"},
        {"hex": "0404", "piece": None, "by": "mouse"},
        {"hex": "0604", "piece": "Zug", "by": "mouse"},
    ]


def test_a_stack_fans_out_under_the_mouse_so_that_a_covered_counter_can_be_chosen(map):
    map.piece("Baker").hover()
    expect(map.page.locator(".map-fan [data-piece]")).to_have_count(2)
    map.piece("Able").click()
    assert map.heard("choose") == [{"hex": "0303", "piece": "Able", "by": "mouse"}]
    map.page.mouse.move(*map.at("0706"))
    expect(map.page.locator(".map-fan [data-piece]")).to_have_count(0)
    assert map.heard("point")[-1] == {"hex": "0706", "piece": None}


def test_a_stack_closes_on_a_pick_and_opens_again_for_the_next(map):
    map.call("setOptions", OPTIONS, [])
    map.piece("Able").hover()
    expect(map.page.locator(".map-fan [data-piece]")).to_have_count(2)
    map.piece("Able").click()
    expect(map.page.locator(".map-fan [data-piece]")).to_have_count(0)
    x, y = map.at("0303")
    map.page.mouse.move(x + 9, y)
    expect(map.page.locator(".map-fan [data-piece]")).to_have_count(2)


def test_an_offered_counter_comes_to_the_top_of_its_stack(map):
    map.call("setOptions", OPTIONS, [])
    map.page.mouse.click(*map.at("0303"))
    assert map.heard("choose")[0]["piece"] == "Able"
    map.call("setOptions", [], [])
    expect(map.page.locator("hex-map [data-tone]")).to_have_count(0)


def test_a_finger_opens_a_stack_chooses_from_it_and_pinches(open_table):
    map = Map(open_table(has_touch=True).page)
    map.page.touchscreen.tap(*map.at("0303"))
    assert map.heard("choose") == []
    map.piece("Able").tap()
    assert map.heard("choose") == [{"hex": "0303", "piece": "Able", "by": "touch"}]

    before, (x, y) = map.radius(), map.at("0504")
    screen = map.page.context.new_cdp_session(map.page)
    for kind, reach in (("touchStart", 60), ("touchMove", 90), ("touchMove", 120)):
        fingers = [{"x": x - reach, "y": y, "id": 1}, {"x": x + reach, "y": y, "id": 2}]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    map.settle()
    assert map.radius() == pytest.approx(2 * before, rel=0.02)
    assert len(map.heard("choose")) == 1


def test_the_keyboard_alone_reaches_every_offer_and_every_counter(map):
    map.call("setOptions", OPTIONS, [])
    map.press("Tab", "n", "Enter", "n", "Enter", "n", "Enter", "Shift+N", "Shift+N", "s", "Enter", "ArrowDown", "Enter")
    assert [(each["hex"], each["piece"]) for each in map.heard("choose")] == [
        ("0303", "Able"),
        ("0404", None),
        ("0604", None),
        ("0303", "Baker"),
        ("0304", None),
    ]
    map.press("ArrowRight", "ArrowRight", "ArrowRight")
    expect(map.page.locator("[aria-live]")).to_contain_text(re.compile("Fire at 0604.*Hex 0604, clear.*Zug Company"))
    assert map.page.evaluate("[...map.querySelectorAll('*')].filter((each) => each.tabIndex >= 0).length") == 0


def test_the_focus_stays_on_the_map_when_the_focused_hex_is_no_longer_offered(map):
    map.call("setOptions", OPTIONS, [])
    map.page.locator('[data-hex="0404"]').press("Enter")
    assert map.heard("choose") == [{"hex": "0404", "piece": None, "by": "keyboard"}]
    map.call("setOptions", [], [])
    expect(map.page.locator("hex-map")).to_be_focused()


def test_a_drag_pans_and_the_wheel_zooms_about_the_pointer(map):
    x, y = map.at("0504")
    map.drag((x, y), (x + 80, y + 40))
    assert map.at("0504") == pytest.approx((x + 80, y + 40), abs=1)
    before = map.radius()
    map.page.mouse.wheel(0, -120)
    map.page.evaluate("new Promise(requestAnimationFrame)")
    map.settle()
    assert map.radius() > before
    assert map.at("0504") == pytest.approx((x + 80, y + 40), abs=1)
    map.page.get_by_role("button", name="Show the whole map").click()
    assert map.at("0504") == pytest.approx((x, y))
    assert map.heard("choose") == []


def test_a_unit_that_hides_or_leaves_is_nowhere_in_the_page(map):
    map.piece("Zug").focus()
    expect(map.page.locator("[aria-live]")).to_contain_text("Zug")
    blank = {"id": "blank", "side": "german", "kind": "unit", "hex": "0604", "face": {}}
    map.call("setScene", {"pieces": [blank, ABLE | {"hex": None}, BAKER | {"name": None, "face": {}}]})
    map.settle()
    assert not re.search("Zug|Able|Baker Company|4-6", map.page.content())
    assert map.heard("point")[-1] == {"hex": "0604", "piece": None}


def test_a_piece_is_drawn_in_the_hex_that_it_has_moved_to(map):
    map.call("setScene", {"pieces": [CHARLIE | {"hex": "0705"}]})
    box = map.piece("Charlie").bounding_box()
    middle = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert middle == pytest.approx(map.at("0705"), abs=map.radius() / 8)


def test_the_sight_tool_takes_a_drag_two_clicks_or_two_presses(map):
    map.page.evaluate("map.tool = 'sight'")
    map.drag(map.at("0202"), map.at("0705"))
    map.page.mouse.click(*map.at("0303"))
    map.page.mouse.click(*map.at("0503"))
    map.press("Enter", "ArrowDown", "Enter")
    assert [(each["start"], each["end"]) for each in map.heard("sightline")] == [
        ("0202", "0705"),
        ("0303", "0503"),
        ("0503", "0504"),
    ]
    assert map.heard("choose") == []
    map.call(
        "setSight", {"start": "0202", "end": "0705", "clear": False, "hexes": ["0403"], "sides": [["0504", "0604"]]}
    )
    expect(map.page.locator('[data-sight="blocked"] .map-blocker')).to_have_count(1)


def test_labels_stay_text_and_unknown_hexes_are_passed_over(map):
    markup = "<img src=x>"
    map.call("setScene", {"pieces": [unit("Able", "0303", label=markup), unit("Lost", "9999")]})
    map.call(
        "setOptions", [{"action": "go", "label": markup, "hex": hex, "note": markup} for hex in ("0404", "9999")], []
    )
    map.call("setPreview", {"path": ["0303", "9999"], "firers": ["0303"], "target": "0303"})
    map.call("playEvent", {"kind": "fire", "hexes": ["9999", "0303"]}, 10)
    expect(map.piece("Able")).to_contain_text(markup)
    expect(map.page.locator("img, [data-piece=Lost], [data-hex='9999'], [data-effect]")).to_have_count(0)


def test_a_large_board_has_an_overview_and_plain_blocks_from_afar(page):
    map = Map(page, board(60, 40), [unit("Able", "5535", colour="#d9b23a")])
    expect(map.piece("Able").locator("rect")).to_have_attribute("fill", "#d9b23a")
    expect(map.piece("Able")).to_have_text("")
    map.call("centreOn", "0505", 1)
    overview = page.locator(".map-overview")
    size = overview.bounding_box()
    overview.click(position={"x": size["width"] * 0.88, "y": size["height"] * 0.84})
    expect(map.piece("Able")).to_be_in_viewport()
    expect(map.piece("Able")).to_contain_text("4-6")


def test_the_map_says_that_it_is_painted_only_when_it_is(map):
    change = "(drawing) => { map.setBoard(drawing); map.fit(); return map.hasAttribute('data-painted'); }"
    assert not map.page.evaluate(change, board(9, 7))
    map.settle()
    x, y = map.at("0501")
    red, _, blue, _ = map.page.evaluate(INK_AT, [x + map.radius() / 2, y])
    assert blue > red + 20


def test_reveal_pans_only_to_what_is_out_of_view(map):
    map.call("centreOn", "0202", 3)
    before = map.at("0202")
    map.call("reveal", ["0202"])
    assert map.at("0202") == before
    map.call("reveal", ["0604"])
    expect(map.piece("Zug")).to_be_in_viewport(ratio=1)


def test_every_documented_word_has_a_look_of_its_own(map):
    drawing = board(
        lines=[{"feature": word, "hexes": []} for word in documented("Lines")],
        edges=[{"feature": word, "sides": []} for word in documented("Edges")],
    )
    for hex, word in zip(drawing["hexes"], [*documented("Terrain"), "lava"], strict=False):
        hex |= {"terrain": word, "features": documented("Features in a hex")}
    swatches = map.page.evaluate(
        """async (drawing) => {
          const { terrainKey } = await import("/static/map/terrain-key.js");
          return [...terrainKey(drawing).children].map((each) => [each.dataset.word, each.firstChild.toDataURL()]);
        }""",
        drawing,
    )
    alike = {}
    for word, picture in swatches:
        alike.setdefault(picture, set()).add(word)
    rows = ("Terrain", "Features in a hex", "Lines", "Edges")
    assert set().union(*alike.values()) == {"lava"}.union(*(documented(row) for row in rows))
    synonyms = sorted(sorted(words) for words in alike.values() if len(words) > 1)
    assert synonyms == [["clear", "open"], ["crops", "fields"], ["marsh", "swamp"]]


def test_every_documented_symbol_and_state_has_a_look_of_its_own(map):
    plain = unit("Able", None)
    pieces = [unit("Able", None, symbol=symbol) for symbol in documented("Units")]
    pieces += [plain | {"kind": "marker", "face": {"symbol": symbol}} for symbol in [*documented("Markers"), ""]]
    pieces += [unit("Able", None, **{state: True}) for state in ("flipped", "spent", "active", "concealed")]
    pieces += [unit("Able", None, hits=hits) for hits in (1, 2, 3, 4)]
    drawn = map.page.evaluate(
        """async (pieces) => {
          const { counterImage } = await import("/static/map/counter.js");
          return pieces.map((piece) => counterImage(piece, 60)).map((image) => [image.innerHTML, image.textContent]);
        }""",
        pieces,
    )
    assert len({picture for picture, _ in drawn}) == len(pieces)
    # A symbol that the browser does not know is spelled out in the box.
    assert {text for _, text in drawn[: len(documented("Units"))]} == {"Able 4-6 ", "Able HQ 4-6 "}


def test_the_two_sides_of_any_game_differ(map):
    looks = map.page.evaluate(
        """async (pieces) => {
          (await import("/static/sides.js")).meetSides(pieces.map(({ side }) => side));
          const { drawCounter } = await import("/static/map/counter.js");
          const { emblem } = await import("/static/parts/icons.js");
          return pieces.flatMap((piece) => [drawCounter(piece).innerHTML, emblem(piece.side).innerHTML]);
        }""",
        [unit("Able", None, side) for side in ("soviet", "finnish")],
    )
    assert len(set(looks)) == 4

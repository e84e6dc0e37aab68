"""The workshop: a scenario is made and a game corrected on one install, and both are played on another."""

import base64
import json

from playwright.sync_api import expect

import hexside
from hexside.engine.game import match_of
from tests.packs.samples import picture
from tests.servers import Server

DROP = """([name, data]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(data), letter => letter.charCodeAt(0))], name));
    document.body.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true, cancelable: true}));
}"""
ROAD = ("D8.21", "D8.22")


class Editor:
    def __init__(self, table):
        self.table, self.page = table, table.page

    def saved(self):
        self.table.wait_for('.editor[data-state="saved"]')

    def press(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).click()

    def choose(self, name, label):
        self.page.get_by_role("combobox", name=name).select_option(label=label)

    def click(self, hex):
        self.page.mouse.click(*self.table.point(hex))
        self.saved()

    def drag(self, tool, *hexes):
        self.press(tool)
        points, mouse = [self.table.point(hex) for hex in hexes], self.page.mouse
        mouse.move(*points[0])
        mouse.down()
        for point in points[1:]:
            mouse.move(*point)
        mouse.up()
        self.saved()


def make_the_cove(editor):
    page = editor.page
    page.goto("/#/workshop/d-day")
    page.locator(".workshop").wait_for()
    editor.table.audit()
    page.get_by_role("button", name="New scenario").click()
    for label, text in {"Title": "The <b>Cove", "Columns": "6", "Rows": "5"}.items():
        page.get_by_label(label).fill(text)
    editor.press("Create")
    editor.saved()
    editor.drag("Sea", "0101", "0501")
    editor.drag("City", "0105", "0505")
    editor.press("Undo")
    editor.drag("Road", "0302", "0304")
    editor.press("River")
    (x, top), (_, bottom) = editor.table.point("0503"), editor.table.point("0504")
    page.mouse.click(x, (top + bottom) / 2)
    editor.press("Name")
    editor.click("0304")
    page.get_by_label("Name", exact=True).fill("Le Bourg")
    editor.press("Done")
    editor.table.audit()

    editor.press("Forces", "tab")
    editor.click("0402")
    editor.drag("Place", "0402", "0302")
    expect(editor.table.map.locator("[data-piece]")).to_have_attribute("data-at", "0302")
    editor.choose("Enters", "Turn 2, by beach")
    editor.click("0102")
    editor.table.audit()
    editor.press("Paste")
    page.get_by_label("Set-up", exact=True).fill("German Set Up:\n0304: Garrison")
    editor.press("Place them")
    expect(page.locator(".readiness")).to_have_text("Before it can be playedThere is no objective.")
    editor.press("Goals", "tab")
    editor.click("0304")
    editor.press("Details", "tab")
    page.get_by_label("Turns").fill("2")
    editor.table.audit()

    editor.press("Scan", "tab")
    page.locator(".editor input[type=file]").set_input_files(
        {"name": "scan.png", "mimeType": "image/png", "buffer": picture(600, 300)}
    )
    for x, y in ((100, 50), (850, 100)):
        page.get_by_alt_text("The scan").click(position={"x": x, "y": y})
    expect(page.locator(".scan-grid path")).to_have_count(1)
    editor.press("Lay the scan")
    editor.saved()
    page.reload()
    expect(page.locator(".readiness")).to_have_text("Ready to play")


def correct_the_bulge(editor):
    page = editor.page
    page.goto("/#/workshop/last-blitzkrieg")
    page.get_by_role("link", name="Charts and counters").click()
    editor.press("Terrain")
    row = page.locator('[data-row="open"]')
    expect(row.locator(".source")).to_have_text("house")
    editor.table.tolerated.append("422")
    row.get_by_label("MP: Leg").fill("3")
    page.keyboard.press("Enter")
    expect(page.locator(".refusal")).to_contain_text("3 values")
    expect(row.get_by_label("MP: Leg")).to_have_value("3")
    editor.table.audit()
    row.get_by_label("MP: Leg").fill("3, 1, 2")
    page.keyboard.press("Enter")
    expect(row.locator(".source")).to_have_text("owner")
    sheet = {"name": "counters.csv", "mimeType": "text/csv", "buffer": b"Unit;Steps\n158 Eng Bn;2\n"}
    page.locator(".charts-page input[type=file]").set_input_files(sheet)
    expect(page.locator(".changes tbody")).to_contain_text("158 Eng Bn")
    editor.press("Apply")
    expect(page.locator(".charts-page tbody th")).to_have_text(["158 Eng Bn"])
    page.goto("/#/editor/my-box/last-blitzkrieg/bastogne")
    editor.saved()
    editor.drag("Primary road", *ROAD)


def test_a_pack_is_made_exported_and_played_on_a_clean_install(open_table, tmp_path):
    for name in ("author", "friend"):
        (tmp_path / name).mkdir()
    with Server(tmp_path / "author") as server:
        editor = Editor(open_table(server=server))
        make_the_cove(editor)
        correct_the_bulge(editor)
        editor.press("Workshop", "link")
        with editor.page.expect_download() as download:
            editor.press("Export")
        exported = download.value.path().read_bytes()
        editor.page.goto("about:blank")

    with Server(tmp_path / "friend") as server:
        table = open_table(server=server)
        page = table.page
        page.goto("/#/games/d-day")
        page.locator(".scenario-card").first.wait_for()
        page.evaluate(DROP, ["my-box.zip", base64.b64encode(exported).decode()])
        page.get_by_role("dialog", name="My box is installed").get_by_role("button", name="Done").click()
        expect(page.locator(".scenario-card", has_text="The <b>Cove")).to_contain_text("My box")

        board = server.http.get("/scenarios/d-day/the-b-cove/board").json()
        assert {hex["terrain"] for hex in board["hexes"]} == {"sea", "clear"}
        assert (board["lines"][0]["hexes"], sorted(board["edges"][0]["sides"][0])) == (
            ["0302", "0303", "0304"],
            ["0503", "0504"],
        )
        table.start("d-day/the-b-cove")
        expect(table.map.locator(".map-picture image")).to_have_count(1)
        assert table.view()["objectives"][0]["name"] == "Le Bourg"
        assert table.play_on(lambda view: view["prompt"]["options"][-1])["result"]

        table.start("last-blitzkrieg/bastogne", {"german": "person"}, alone=True)
        assert [piece["steps"] for piece in table.view()["pieces"] if piece["id"] == "158 Eng Bn"] == [2]
        table.audit()
        (tmp_path / "save.json").write_text(json.dumps(table.get("save")))
        page.goto("about:blank")

    corrected, ours = (
        match_of(game).setup.setting.land
        for game in (hexside.load(tmp_path / "save.json"), hexside.new("last-blitzkrieg/bastogne"))
    )
    bare = next(
        (a, b)
        for a in sorted(ours.hexes)
        for b in ours.near[a]
        if not ours.side(a, b) and ours.board.hex(b).terrain == "open"
    )

    def cost(land, step):
        return land.stride("leg", "allied", False, *step, boats=False, roads=True)[1]

    assert (cost(ours, bare), cost(corrected, bare)) == (1, 3)
    assert cost(ours, ROAD) >= 1 and cost(corrected, ROAD) == 0.5

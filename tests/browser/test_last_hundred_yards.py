"""Hill 192 to its end, a secret set-up, the sight tool and the lesson."""

from playwright.sync_api import expect

import hexside

HILL = "last-hundred-yards/hill-192"
GERMANS = ("German Section", "Feldwebel Lang")


def kind_die(view):
    """The Americans lose the second turn's initiative, so that they must react. All else goes their way."""
    text, second = view["roll"]["text"], view["heading"].startswith("Turn 2,")
    if "initiative" in text:
        return 10 if text.startswith("German") == second else 1
    return {"Assault": 10, "Cohesion": 10, "Mortar": 1 if "fire" in text else 6}.get(text.split()[0], 1)


class Colonel:
    """Keeps 2nd Platoon at home, fires the machine gun, and sends Murphy's stack at the nearest Germans."""

    def __init__(self):
        self.board = hexside.new(HILL).board

    def choose(self, view):
        offered = {option["action"]: option for option in view["prompt"]["options"]}
        on_the_hill = view["overlays"][0]["hexes"]
        germans = [it["hex"] for it in view["pieces"] if it["side"] == "german" and it["hex"] in on_the_hill]
        for verb in ("pick murphy", "regroup", "assault", "fire" if "MG" in view["prompt"]["text"] else "move"):
            fitting = [option for action, option in offered.items() if action.startswith(verb)]
            if fitting:
                return min(fitting, key=lambda option: self.nearest(option.get("hex"), germans))
        if "pick mg" in offered and view["heading"].startswith("Turn 1,"):
            return offered["pick mg"]
        return offered.get("pass") or offered.get("done") or next(iter(offered.values()))

    def nearest(self, hex, others):
        return min((self.board.distance(hex, other) for other in others if hex), default=0)


def test_hill_192_is_played_to_its_end_with_fire_a_reaction_and_an_assault(table):
    table.start(HILL, {"allied": "person", "german": "rookie"}, dice="typed")
    assert not any(name in table.page.content() for name in GERMANS)
    colonel, reactions = Colonel(), 0
    while not (view := table.view())["result"]:
        if view["roll"]:
            table.press(table.prompt.locator(f'[data-key="0/{kind_die(view)}"]'))
            table.settle()
            continue
        option = colonel.choose(view)
        reactions += view["prompt"]["rule"] == "3.1" and option["tone"] in ("move", "attack")
        table.play(option, view)
    log = " ".join(event["text"] for event in table.get("log"))
    assert reactions
    assert "US MG Section fires at" in log
    assert "Assault on" in log
    expect(table.page.get_by_text(view["result"]["reason"]).first).to_be_visible()


def test_a_secret_set_up_leaves_no_trace_on_the_attackers_screen(table):
    table.start("last-hundred-yards/sankt-rochus", {"allied": "person", "german": "person"})
    table.take_seat()
    table.play("place F6")
    expect(table.map.locator('[data-at="F6"][aria-label^="German MG Section"]')).to_be_visible()
    table.play("place the rest")
    table.play("ready")
    table.take_seat()
    assert table.view()["seat"] == "allied"
    expect(table.map.locator('[data-side="german"][aria-label^="Unknown unit"]')).to_have_count(9)
    assert not any(name in table.page.content() for name in (*GERMANS, "German MG", "Decoy"))


def test_the_sight_tool_draws_a_line_and_shades_a_view(table):
    table.start(HILL, {"allied": "person", "german": "rookie"})
    page, readout = table.page, table.page.locator(".sight-readout")
    page.get_by_role("button", name="Line of sight").click()
    start, end = table.point("G4"), table.point("K8")
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()
    expect(readout).to_contain_text("Blocked by the stone building in J7")
    table.click_hex("B2")
    game = hexside.new(HILL)
    seen = sum(game.sight("B2", hex).clear for hex in game.board.hexes) - 1
    expect(readout).to_contain_text(f"From B2: {seen} hexes in sight")


def test_the_first_turn_of_the_lesson_is_played_by_clicks(table, server):
    chapters = server.http.get("/lessons/last-hundred-yards/hill-192").json()["chapters"]
    table.page.goto("/#/lesson/last-hundred-yards/hill-192")
    assert table.follow_lesson(chapters[:1]) == 13
    expect(table.page.locator(".say")).to_contain_text("Both sides roll for the initiative")

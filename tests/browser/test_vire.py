"""A day of the campaign: two Americans, a German and an umpire, each in a browser of his own."""

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
OPTIONS = {"American players": "2", "Battles": "Table", "With an umpire": True}
AT_REST = '.table:is([data-state="ready"], [data-state="waiting"])'


def offered(table):
    prompt = table.view()["prompt"]
    return [option["action"] for option in prompt["options"]] if prompt else []


def act(table, *actions):
    """Other browsers may have to act before this seat is asked again."""
    for action in actions:
        view = table.view()
        table.wait_for('.table[data-state="ready"]')
        expect(table.prompt).to_contain_text(
            view["prompt"]["form"]["title"] if view["prompt"]["form"] else view["prompt"]["text"][:16]
        )
        with table.page.expect_response(lambda response: "/actions" in response.url) as answer:
            table.submit(action, settle=False) if isinstance(action, dict) else table.play(action, view, settle=False)
        assert answer.value.ok
        table.wait_for(AT_REST)


def turn_to(table, area):
    if f"turn to {area}" in [other["action"] for other in table.view()["prompt"]["elsewhere"]]:
        act(table, f"turn to {area}")


def told(table):
    return " ".join(event["text"] for event in table.get("log"))


def hide_garrison(german, area):
    turn_to(german, area)
    act(german, {}, "place the rest", "finish deploying")


def skirmish(american, german):
    """A turn each, in which the Germans stay hidden, and then the attack is called off."""
    act(american, "begin the battle")
    assert american.view()["board"] == "B1"
    assert not [piece for piece in american.view()["pieces"] if piece["side"] == "german"]
    while "Round 2" not in told(american):
        seat = american if offered(american) else german
        act(seat, seat.options("done")[-1]["action"])
    act(american, "call off", "withdraw")


def test_a_day_with_a_battle_of_each_kind_and_an_umpires_correction(open_table, tmp_path):
    umpire, able, baker, german = open_table(), open_table(**PHONE), open_table(), open_table()
    able.tolerated.append("status of 422")
    able.touch = False  # Each tap must outwait a double tap, so only the result is entered by touch.
    umpire.start("vire/campaign", dict.fromkeys(("us-1", "us-2", "german"), "link"), options=OPTIONS)
    umpire.page.locator(".links [data-seat=umpire]").get_by_role("button", name="Play it here").click()
    expect(umpire.page.locator(".links [data-seat=umpire]")).to_contain_text("At this screen")
    links = umpire.links("us-1", "us-2", "german")
    for table, link in zip((able, baker, german), links.values(), strict=True):
        table.join(link)

    for table, area in sorted([(able, "A1"), (baker, "B1")], key=lambda pair: not offered(pair[0])):
        act(table, f"attack {area}")
    act(baker, "rely on battalion", "another way", "fight on the screen")
    act(able, "patrol for 1 hour", "send 8 men", "support", "call mmg", "crew of 2", "finish calling support")
    act(german, "agree")
    act(able, "attack at 0800")
    act(baker, "attack")
    assert "MMG (3 figures)" in told(able)
    assert "MMG (3 figures)" not in told(german) + told(baker) + german.page.content() + baker.page.content()

    hide_garrison(german, "A1")
    points = umpire.view("umpire")["areas"]["A1"]["points"]
    for table, secret, others in ((german, f"of {points} points", "A/14"), (able, "A/14", "The garrison")):
        briefing = table.read("Briefing for A1")
        expect(briefing).to_contain_text(secret)
        expect(briefing).not_to_contain_text(others)
        assert table.page.pdf(path=tmp_path / f"{table.view()['seat']}.pdf").startswith(b"%PDF")
        table.press(briefing.get_by_role("button", name="Close"))

    hide_garrison(german, "B1")
    skirmish(baker, german)
    expect(baker.log.filter(has_text="B1 holds")).to_have_count(1)

    able.touch = True
    act(able, "germans broke")
    able.submit({"passages": 2, "A/12": "killed", "A/20": "hero", "crew": 3}, settle=False)
    expect(able.form.get_by_role("alert")).to_contain_text("needs a man to serve it")
    act(able, {"crew": 0})
    able.touch = False
    expect(german.page.locator(".clock")).to_contain_text("The result")
    act(german, "confirm", {})
    expect(able.log.filter(has_text=f"It was held by {points} points")).to_have_count(1)

    assert umpire.correct("platoons us-2 score", 25, "A bet is a bet") is None
    expect(baker.log.filter(has_text="A bet is a bet")).to_have_count(1)
    assert baker.view()["panels"][0]["rows"][1]["value"] == "25"

    while "stop for the day" not in offered(baker):
        act(baker, "no promotion")
    act(baker, "stop for the day")
    act(able, "press on", "another way", "fight by the computer")
    act(german, "agree")
    act(able, "attack")
    able.press(able.page.get_by_role("tab", name="Log"))
    able.press(able.page.get_by_role("button", name="Watch"))
    slider = able.page.get_by_label("Moment of the game")
    slider.fill(str(int(slider.input_value()) + 8))
    expect(able.page.locator(".clock")).to_contain_text("A2, ")
    able.page.keyboard.press("Escape")
    able.press(able.page.get_by_role("tab", name="Play"))
    while able.view()["heading"].startswith("11 July"):
        act(able, offered(able)[-1])

    diary = able.read("Diary")
    for line in ("We attack A1", "Killed or wounded: A/12", "We attack A2"):
        expect(diary).to_contain_text(line)
    expect(german.page.locator(".clock")).to_contain_text("12 July")

"""The editor's orders, in every game."""

import msgspec
import pytest

from hexside.content import catalogue
from hexside.engine.conformance import check_game
from hexside.packs import editor
from hexside.packs.charts import typed_over
from hexside.packs.checking import problems
from hexside.packs.editing import Bench, refiled
from hexside.packs.pack import Pack, setup_with


class Desk:
    """Sends what the browser would, as JSON."""

    def __init__(self, bench, name):
        self.pack, self.game, self.name = refiled(bench.pack, bench.game), bench.game, name

    @property
    def shown(self):
        return msgspec.json.decode(msgspec.json.encode(editor.opening(Bench(self.pack, self.game), self.name, None)))

    def send(self, **edit):
        bench = Bench(self.pack, self.game)
        map = bench.draft(self.name)["map"]
        edit = {"stamp": editor.standing(bench, self.name, map)["stamp"], "map": map, **edit}
        self.pack = editor.edited(bench, self.name, msgspec.json.decode(msgspec.json.encode(edit), type=editor.Edit))

    def place(self, side, stock, hex, entry=""):
        group = next((group["id"] for group in self.shown["groups"] or () if group["side"] == side), None)
        self.send(
            order={"do": "place", "placing": {"side": side, "stock": stock, "hex": hex, "group": group, "entry": entry}}
        )


FORCES = {
    "d-day": (
        "0404",
        [("allied", "armour", "0202"), ("allied", "1/116", "0201", "2 road"), ("german", "garrison", "0404")],
    ),
    "against-all-odds": (
        "D4",
        [("allied", "sherman", "A1"), ("allied", "officer", "A2", "2"), ("german", "half-squad", "D4")],
    ),
    "last-hundred-yards": (
        "D2",
        [
            ("allied", "murphy", "D6"),
            ("allied", "1/1", "D6"),
            ("german", "lang", "D2", "secretly"),
            ("german", "a", "C2", "secretly"),
        ],
    ),
    "last-blitzkrieg": (
        "B2.03",
        [
            ("allied", "99 Inf Div HQ", "B1.03"),
            ("allied", "1/393 Inf Bn", "B2.03"),
            ("german", "12 VG Div HQ", "B6.03"),
            ("german", "I/48 Inf Bn", "B6.03", "1944-12-17"),
        ],
    ),
    "vire": (None, []),
}


@pytest.mark.parametrize("game", FORCES)
def test_a_scenario_made_on_a_blank_map_is_a_draft_until_it_can_be_played_to_the_end(game):
    (goal, forces), size = FORCES[game], (20, 12) if game == "vire" else (6, 6)
    desk = Desk(*Bench(Pack.new("Mine"), game).blank("First try", *size))
    if goal:
        assert "there is no objective" in desk.shown["problems"] and problems(desk.pack) == []
        with pytest.raises(ValueError, match="is a draft"):
            setup_with([desk.pack], f"{game}/first-try")
        for piece in forces:
            desk.place(*piece)
        desk.send(order={"do": "toggle", "mark": "objectives", "hexes": [goal]})
    assert (desk.shown["problems"], problems(desk.pack), len(desk.shown["posted"])) == ([], [], len(forces))
    assert check_game(setup_with([desk.pack], f"{game}/first-try"), 1, probes=2).result


@pytest.mark.parametrize("game", FORCES)
def test_a_built_in_scenario_is_copied_or_corrected_and_leaves_the_pack_when_it_is_ours_again(game):
    name = {"vire": "battle", "last-blitzkrieg": "bastogne"}.get(game) or catalogue.file_title(game).names("scenarios")[
        0
    ]
    desk = Desk(Bench(Pack.new("Mine"), game), name)
    before = desk.shown
    desk.send(scenario=before["scenario"] | {"title": "Corrected"})
    assert setup_with([desk.pack], f"{game}/{name}").scenario.title == "Corrected"
    desk.send(scenario=before["scenario"], drawing=before["drawing"])
    assert list(desk.pack.files) == ["pack.toml"]
    copy = Desk(*Bench(desk.pack, game).copy("A copy", name))
    assert (copy.shown["problems"], copy.shown["posted"]) == ([], before["posted"])
    assert list(Bench(copy.pack, game).without("scenarios/a-copy.toml").files) == ["pack.toml"]


def test_a_set_up_is_pasted_whole_or_not_at_all():
    desk = Desk(*Bench(Pack.new("Mine"), "d-day").blank("Pasted", 6, 6))
    with pytest.raises(ValueError, match=r"line 2: .*nearest known name is armour"):
        desk.send(order={"do": "paste", "text": "0202: 1/116\n0203: armuor"})
    assert desk.shown["posted"] == []
    desk.send(order={"do": "paste", "text": "0202: 1/116, 2/116\nGerman Set Up:\n0505: Garrison"})
    assert [(one["side"], one["hex"]) for one in desk.shown["posted"]] == [("allied", "0202")] * 2 + [
        ("german", "0505")
    ]


def test_pieces_are_moved_and_removed_and_a_stale_edit_is_refused():
    desk = Desk(Bench(Pack.new("Mine"), "last-blitzkrieg"), "bastogne")
    before = desk.shown
    arriving = next(one for one in before["posted"] if one["name"] == "Abrams Arm TF")
    desk.send(order={"do": "move", "keys": arriving["keys"], "hex": "D3.15"})
    desk.send(order={"do": "move", "keys": before["posted"][1]["keys"], "hex": None})
    after = {one["name"]: (one["hex"], one["due"]) for one in desk.shown["posted"]}
    assert (after["Abrams Arm TF"], len(after)) == (("D3.15", "26 Dec"), len(before["posted"]) - 1)
    with pytest.raises(editor.Outdated):
        desk.send(stamp=before["stamp"], scenario=before["scenario"])


def test_a_table_of_the_vire_takes_its_corrected_terrain():
    pack = typed_over(Pack.new("Mine"), "vire", "battle_terrain", "open", "cost", "2")
    settings = [setup_with(packs, "vire/battle").setting for packs in ([], [pack])]
    assert [setting.grounds["B2"].charts.terrain["open"].cost for setting in settings] == [1, 2]

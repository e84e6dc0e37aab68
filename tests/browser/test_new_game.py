"""A game from outside the package needs no change to the server or the client."""

from playwright.sync_api import expect

from tests.example import lay_out
from tests.servers import Server


def test_the_example_game_is_in_the_lobby_and_plays_to_its_end(open_table, tmp_path):
    lay_out(tmp_path)
    with Server(tmp_path) as server:
        table = open_table(server=server)
        table.page.goto("/")
        expect(table.page.get_by_role("link", name="Crossroads")).to_be_visible()
        table.start("crossroads/meeting", {"allied": "person", "german": "rookie"})
        table.play("move to C3")
        expect(table.log.filter(has_text="American 1 moves to C3")).to_be_visible()
        end = table.play_on(lambda view: view["prompt"]["options"][-1])
        assert end["result"] == {"winner": "german", "reason": "The Germans hold the village."}
        table.page.close()

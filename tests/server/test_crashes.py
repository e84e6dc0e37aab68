"""A real server, killed in mid-play or left with no room to write. HEXSIDE_KILLS sets how often it is killed."""

import multiprocessing
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import httpx2
import psutil
import pytest

from hexside.server.launch import launch
from hexside.server.settings import Settings
from tests.servers import Server, eventually

KILLS = int(os.environ.get("HEXSIDE_KILLS", 3))
PLAYERS = 4


class Forked(Server):
    """Each start is a new process, but forked from one that has done the imports, which are most of its cost."""

    def start(self):
        context = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
        context.set_forkserver_preload(["hexside.server.launch", "hexside.games.d_day", "alembic.command", "psycopg"])
        self.process = context.Process(target=launch, args=(Settings(db=self.db), "127.0.0.1", self.port, False))
        self.process.start()
        eventually(self._answers)

    def _answers(self):
        assert self.process.is_alive()
        with suppress(httpx2.TransportError):
            return self.http.get("/health").is_success

    def stop(self):
        self.process.kill()
        self.process.join()


class Player:
    """Plays both sides of one game after another, and keeps its own account of what was acknowledged."""

    def __init__(self, server, seed):
        self.http, self.chance = server.http, Random(seed)
        self.game, self.acknowledged, self.unanswered = None, [], None
        self.actions = 0

    def request(self, method, route, seat="allied", **details):
        headers = {"Authorization": f"Bearer {self.game['seats'][seat]}"}
        return self.http.request(method, f"/games/{self.game['id']}/{route}", headers=headers, **details)

    def stored(self):
        record = self.request("GET", "save").raise_for_status().json()["record"]
        return [(seat, action) for seat, action, *_ in record if seat != "dice"]

    def act(self):
        """Gives the answer to its action."""
        while not self.game or not (waiting := self.request("GET", "view").json()["waiting"]):
            assert not self.game or self.stored() == self.acknowledged
            wanted = {"scenario": "d-day/omaha", "local": True}
            self.game, self.acknowledged = self.http.post("/games", json=wanted).json(), []
        view = self.request("GET", "view", waiting[0]).json()
        self.unanswered = waiting[0], {"action": self.chance.choice(view["actions"]), "at": view["at"]}
        return self.send()

    def send(self):
        seat, body = self.unanswered
        answer = self.request("POST", "actions", seat, json=body)
        if answer.status_code in (200, 409):
            self.acknowledged.append((seat, body["action"]))
            self.actions += 1
        self.unanswered = None
        return answer

    def play_until_cut_off(self):
        with pytest.raises(httpx2.TransportError):
            while True:
                self.act().raise_for_status()

    def check(self):
        """An action that got no answer is sent again, as a client would: 409 then says that it had been stored."""
        if self.unanswered:
            assert self.send().status_code in (200, 409)
        assert not self.game or self.stored() == self.acknowledged


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_killed_server_loses_no_acknowledged_action_and_plays_none_twice(request, tmp_path, kind):
    db, chance = request.getfixturevalue("cluster").new_database() if kind == "postgresql" else None, Random(1)
    with Forked(tmp_path, db) as server, ThreadPoolExecutor(PLAYERS) as threads:
        players = [Player(server, seed) for seed in range(PLAYERS)]
        for _ in range(KILLS):
            players[0].act().raise_for_status()
            playing = [threads.submit(player.play_until_cut_off) for player in players]
            time.sleep(chance.uniform(0.05, 0.4))
            server.stop()
            for each in playing:
                each.result()
            server.start()
            for player in players:
                player.check()
    print(f"{KILLS} kills, {sum(player.actions for player in players)} actions")


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit the files of a running process")
def test_with_no_room_to_write_an_action_is_refused_and_play_goes_on_afterwards(tmp_path):
    with Forked(tmp_path) as server:
        player, process = Player(server, 1), psutil.Process(server.process.pid)
        player.act().raise_for_status()
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, ((tmp_path / "games.db-wal").stat().st_size, usual[1]))
        refusal = player.act()
        assert (refusal.status_code, "Nothing earlier is lost" in refusal.text) == (503, True)
        player.check()
        process.rlimit(psutil.RLIMIT_FSIZE, usual)
        player.act().raise_for_status()
        player.check()

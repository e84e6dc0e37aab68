"""A busy club's server, on loopback: many live games at once, and an action's cost early and late in a long game.

python -m benchmarks.server_load [--seconds 60] [--postgresql]

Each game has a WebSocket open for every seat, as browsers would, and acts at random every 2 seconds. An action is timed
from sending it to its answer, by which time it is stored. The clients run on the same computer as the server.
"""

import argparse
import asyncio
import json
import sys
import tempfile
import time
from contextlib import AsyncExitStack, ExitStack
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any

import msgspec
import psutil
import websockets

import hexside
from tests.servers import Cluster, Server

CAMPAIGN = "last-blitzkrieg/campaign"
SMALL_GAMES, CAMPAIGNS, SECONDS_BETWEEN_ACTIONS = 195, 5, 2
MOST_MS, MOST_MEGABYTES = 100, 1000
SAMPLE = 300
TO_THE_COMPUTER = ("hand over", "delegate")
"""Left out, since a game would then act as fast as the computer can think."""


class _News(msgspec.Struct):
    """Only these keys of a view are read, so that the clients take little of the computer."""

    at: int | None = None
    actions: list[str] | None = None
    result: Any = None


class _Message(msgspec.Struct):
    view: _News | None = None
    patch: _News | None = None


class LiveGame:
    def __init__(self, server: Server, tickets: dict[str, Any], seed: int) -> None:
        self.port, self.id, self.tokens, self.chance = server.port, tickets["id"], tickets["seats"], Random(seed)
        self.at: dict[str, int] = {}
        self.actions: dict[str, list[str]] = {}
        self.over = False
        self.line: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self.news = asyncio.Event()

    async def connect(self, stack: AsyncExitStack) -> None:
        for seat, token in self.tokens.items():
            address = f"ws://127.0.0.1:{self.port}/api/games/{self.id}/live"
            socket = await stack.enter_async_context(websockets.connect(address, max_size=None, proxy=None))
            await socket.send(json.dumps({"token": token, "patches": True}))
            self._hear(seat, await socket.recv())
            stack.callback(asyncio.create_task(self._listen(seat, socket)).cancel)

    async def _listen(self, seat: str, socket: websockets.ClientConnection) -> None:
        async for text in socket:
            self._hear(seat, text)

    def _hear(self, seat: str, text: str | bytes) -> None:
        message = msgspec.json.decode(text, type=_Message)
        news = message.view or message.patch
        self.at[seat] = self.at[seat] if news.at is None else news.at
        self.actions[seat] = self.actions[seat] if news.actions is None else news.actions
        self.over |= bool(news.result)
        self.news.set()

    async def act(self) -> float:
        """Its time in milliseconds."""
        while not (asked := [seat for seat, actions in self.actions.items() if actions]):
            await self._more_news()
        seat = asked[0]
        own = [action for action in self.actions[seat] if action not in TO_THE_COMPUTER]
        body = json.dumps({"action": self.chance.choice(own), "at": (at := self.at[seat])})
        request = (
            f"POST /api/games/{self.id}/actions HTTP/1.1\r\nHost: 127.0.0.1\r\nPrefer: return=minimal\r\n"
            f"Authorization: Bearer {self.tokens[seat]}\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        began = time.perf_counter()
        if self.line is None or self.line[0].at_eof():
            self.line = await asyncio.open_connection("127.0.0.1", self.port)
        self.line[1].write((request + body).encode())
        answer = await self.line[0].readuntil(b"}")
        taken = 1000 * (time.perf_counter() - began)
        if not answer.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(answer.decode())
        while self.at[seat] == at:
            await self._more_news()
        return taken

    async def _more_news(self) -> None:
        self.news.clear()
        await asyncio.wait_for(self.news.wait(), 60)

    async def play(self, seconds: int) -> list[float]:
        due, times = time.monotonic() + self.chance.uniform(0, SECONDS_BETWEEN_ACTIONS), []
        while not self.over and len(times) < seconds / SECONDS_BETWEEN_ACTIONS:
            await asyncio.sleep(due - time.monotonic())
            times.append(await self.act())
            due += SECONDS_BETWEEN_ACTIONS
        return times


def figures(times: list[float]) -> str:
    return f"{len(times)} actions, median {median(times):.0f} ms, 95th percentile {quantiles(times, n=20)[-1]:.0f} ms"


async def crowd(server: Server, seconds: int) -> bool:
    small = [each.id for each in hexside.scenarios() if not each.long and "example" not in each.id]
    small = [id for id in small if not id.startswith("last-blitzkrieg/")]
    scenarios = [*[CAMPAIGN] * CAMPAIGNS, *islice(cycle(small), SMALL_GAMES)]
    made = (server.http.post("/games", json={"scenario": id}).raise_for_status().json() for id in scenarios)
    games = [LiveGame(server, tickets, seed) for seed, tickets in enumerate(made)]
    async with AsyncExitStack() as stack:
        for game in games:
            await game.connect(stack)
        times = await asyncio.gather(*(game.play(seconds) for game in games))
        process = psutil.Process(server.process.pid)
        megabytes = sum(each.memory_info().rss for each in (process, *process.children(recursive=True))) / 1e6
    every = [taken for game in times for taken in game]
    print(f"{len(games)} games: {figures(every)} (target {MOST_MS}); {megabytes:.0f} MB (target {MOST_MEGABYTES})")
    print(f"The campaigns among them: {figures([taken for game in times[:CAMPAIGNS] for taken in game])}", flush=True)
    return quantiles(every, n=20)[-1] < MOST_MS and megabytes < MOST_MEGABYTES


async def early_and_late(server: Server) -> None:
    game, chance, moments = hexside.new(CAMPAIGN, seed=1), Random(1), []
    while game.waiting:
        moments.append(game.clone())
        seat = game.waiting[0]
        own = [action for action in game.actions(seat) if action not in TO_THE_COMPUTER]
        game.play(seat, chance.choice(own))
    for place in (SAMPLE, len(moments) - 3 * SAMPLE):
        moments[place].save(file := server.folder / "campaign.json")
        live = LiveGame(server, server.http.post("/games/import", content=file.read_bytes()).json(), 1)
        async with AsyncExitStack() as stack:
            await live.connect(stack)
            times = [await live.act() for _ in range(SAMPLE) if not live.over]
        pieces = sum(bool(piece["hex"]) for piece in moments[place].view("umpire")["pieces"])
        print(f"A campaign alone, after {place} actions, with {pieces} pieces on the map: {figures(times)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--postgresql", action="store_true", help="in place of SQLite")
    parser.add_argument("--crowd-only", action="store_true", help="leave out the long game")
    given = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        db = stack.enter_context(Cluster()).new_database() if given.postgresql else None
        server = stack.enter_context(Server(folder, db))
        met = asyncio.run(crowd(server, given.seconds))
        if not given.crowd_only:
            asyncio.run(early_and_late(server))
    sys.exit(not met)


if __name__ == "__main__":
    main()

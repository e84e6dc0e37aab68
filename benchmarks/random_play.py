"""Random play through the public interface, beside other engines in the same run.

    pip install catanatron chess open_spiel
    python benchmarks/random_play.py [--seconds 2] [--all | SCENARIO ...]

A decision is: list the legal actions, pick one at random, and apply it. Dice cost time and are not counted. Whole games
are timed, with their set-up, in process CPU time; a row is the median of three samples of at least `--seconds`. A
shared machine's speed drifts from second to second, so each sample is interleaved with whole games of Catanatron, and
its ratio is to those. Catanatron is slower among our objects, and on a core that has just woken, which would flatter
us. So it has its own process, on our core, and warms up first. Clone time is the worst of five points of a game. An
engine that is not installed is left out.
"""

import argparse
import os
import time
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import dataclass
from importlib.util import find_spec
from multiprocessing import get_context
from random import Random
from timeit import Timer
from typing import Any

import hexside

SCENARIOS = ("d-day/omaha", "last-hundred-yards/hill-192", "against-all-odds/causeway", "vire/battle")
SCENARIOS += ("last-blitzkrieg/goose-egg", "last-blitzkrieg/campaign")
INTERLUDE = 1000
"""The decisions between two games of Catanatron."""


@dataclass
class Engine:
    name: str
    new: Callable[[Random], Any]
    decide: Callable[[Any, Random], bool]
    """False once the game is over."""
    clone: Callable[[Any], Any]


def ours(scenario: str) -> Engine:
    def decide(game: hexside.Game, chance: Random) -> bool:
        if waiting := game.waiting:
            game.play(waiting[0], chance.choice(game.actions(waiting[0])))
        return bool(waiting)

    return Engine(scenario, lambda chance: hexside.new(scenario, chance.getrandbits(32)), decide, hexside.Game.clone)


def catan() -> Engine:
    import catanatron.game as engine
    from catanatron import Color, RandomPlayer

    def new(chance: Random) -> Any:
        return engine.Game([RandomPlayer(colour) for colour in Color], seed=1 + chance.getrandbits(30))

    def decide(game: Any, chance: Random) -> bool:
        if running := game.winning_color() is None and game.state.num_turns < engine.TURNS_LIMIT:
            game.execute(chance.choice(game.state.playable_actions), validate_action=False)
        return bool(running)

    return Engine("Catanatron", new, decide, engine.Game.copy)


def python_chess() -> Engine:
    import chess

    def decide(board: Any, chance: Random) -> bool:
        moves = list(board.legal_moves)
        if running := bool(moves) and board.halfmove_clock < 100 and not board.is_insufficient_material():
            board.push(chance.choice(moves))
        return running

    return Engine("python-chess", lambda _: chess.Board(), decide, lambda board: board.copy(stack=False))


def open_spiel() -> Engine:
    import pyspiel

    def decide(state: Any, chance: Random) -> bool:
        if running := not state.is_terminal():
            state.apply_action(chance.choice(state.legal_actions()))
        return running

    game = pyspiel.load_game("chess")
    return Engine("OpenSpiel chess", lambda _: game.new_initial_state(), decide, lambda state: state.clone())


@dataclass
class Tally:
    decisions: int = 0
    games: int = 0
    seconds: float = 0

    @property
    def rate(self) -> float:
        return self.decisions / self.seconds if self.seconds else 0


def play(engine: Engine, chance: Random, tally: Tally, interlude: Callable[[], None] | None = None) -> None:
    """One whole game. The clock is stopped for the interludes."""
    start = time.process_time()
    game, decisions = engine.new(chance), tally.decisions
    while engine.decide(game, chance):
        decisions += 1
        if interlude and not decisions % INTERLUDE:
            tally.seconds += time.process_time() - start
            interlude()
            start = time.process_time()
    tally.decisions, tally.games = decisions, tally.games + 1
    tally.seconds += time.process_time() - start


def one_more_catan(tally: Tally) -> Tally:
    warm_up = Tally()
    for counted in (warm_up, tally):
        play(catan(), Random(tally.games), counted)
    return tally


def sample(engine: Engine, seconds: float, seed: int, peer: Executor | None) -> tuple[Tally, Tally]:
    """The engine's games, and Catanatron's in between."""
    own, beside, chance = Tally(), Tally(), Random(seed)

    def interlude() -> None:
        nonlocal beside
        if peer:
            beside = peer.submit(one_more_catan, beside).result()

    while own.seconds < seconds:
        play(engine, chance, own, interlude)
    return own, beside


def clone_time(engine: Engine, length: int) -> float:
    game, worst = engine.new(chance := Random(0)), 0.0
    for _ in range(5):
        worst = max(worst, min(Timer(lambda: engine.clone(game), timer=time.process_time).repeat(3, 200)) / 200)
        for _ in range(length // 5):
            engine.decide(game, chance)
    return worst


def measure(engine: Engine, seconds: float, peer: Executor | None) -> tuple[float, float, float, float]:
    """Decisions a second, the peer's at the same time, games a second, and the seconds of a clone."""
    engine.new(Random(0))
    samples = [sample(engine, seconds, seed, peer) for seed in range(3)]
    own, beside = sorted(samples, key=lambda pair: pair[0].rate / (pair[1].rate or 1))[1]
    return own.rate, beside.rate, own.games / own.seconds, clone_time(engine, own.decisions // own.games)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seconds", type=float, default=2)
    parser.add_argument("scenarios", nargs="*", default=SCENARIOS)
    parser.add_argument("--all", action="store_true", help="every installed scenario")
    given = parser.parse_args()
    scenarios = [scenario.id for scenario in hexside.scenarios()] if given.all else given.scenarios
    peers = {"catanatron": catan, "chess": python_chess, "pyspiel": open_spiel}
    engines = [*(peer() for module, peer in peers.items() if find_spec(module)), *map(ours, scenarios)]
    base, base_clone = engines[0] if find_spec("catanatron") else None, None
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    apart = ProcessPoolExecutor(1, get_context("spawn")) if base else None
    print("| Engine | Decisions a second | Catanatron beside it | Ratio | Games a second | Clone, µs | Ratio |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for engine in engines:
        rate, beside, games, clone = measure(engine, given.seconds, None if engine is base else apart)
        if engine is base:
            beside, base_clone = rate, clone
        faster = f"{beside:,.0f} | {rate / beside:.3f}" if beside else " | "
        cheaper = f"{clone / base_clone:.3f}" if base_clone else ""
        print(f"| {engine.name} | {rate:,.0f} | {faster} | {games:.3g} | {clone * 1e6:.2f} | {cheaper} |", flush=True)

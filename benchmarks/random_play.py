"""Random play through the public interface, beside other engines in the same run.

    pip install catanatron chess open_spiel
    python benchmarks/random_play.py [--seconds 2] [--all | SCENARIO ...]

A decision is: list the legal actions, pick one at random, and apply it. Dice cost time and are not counted. Whole games
are timed, with their set-up, in process CPU time; a figure is the median of three samples of at least `--seconds`, or
one sample where a single game takes much longer. A shared machine's speed drifts, so Catanatron is timed again before
and after each sample, and a ratio is to the median of those. Clone time is the worst of five points of a game. An
engine that is not installed is left out.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from random import Random
from timeit import Timer
from typing import Any

import hexside

SCENARIOS = ("d-day/omaha", "last-hundred-yards/hill-192", "against-all-odds/causeway", "vire/battle")
SCENARIOS += ("last-blitzkrieg/goose-egg", "last-blitzkrieg/campaign")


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


def sample(engine: Engine, seconds: float, seed: int) -> tuple[int, int, float]:
    """Decisions, games and CPU seconds."""
    chance, decisions, games, start = Random(seed), 0, 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        game, games = engine.new(chance), games + 1
        while engine.decide(game, chance):
            decisions += 1
    return decisions, games, spent


def median_rate(samples: list[tuple[int, int, float]]) -> float:
    return statistics.median(decisions / spent for decisions, _, spent in samples)


def clone_time(engine: Engine, length: int) -> float:
    game, worst = engine.new(chance := Random(0)), 0.0
    for _ in range(5):
        worst = max(worst, min(Timer(lambda: engine.clone(game), timer=time.process_time).repeat(3, 200)) / 200)
        for _ in range(length // 5):
            engine.decide(game, chance)
    return worst


def measure(engine: Engine, seconds: float, peer: Engine | None) -> tuple[float, float | None, float, float]:
    """Decisions a second, the peer's at the same time, games a second, and the seconds of a clone."""
    engine.new(Random(0))
    taken, beside = [], [sample(peer, seconds / 4, 3)] if peer else []
    for seed in range(3):
        taken.append(sample(engine, seconds, seed))
        beside += [sample(peer, seconds / 4, seed)] if peer else []
        if taken[-1][2] > 10 * seconds:
            break
    decisions, games, spent = map(sum, zip(*taken, strict=True))
    clone = clone_time(engine, decisions // games)
    return median_rate(taken), median_rate(beside) if beside else None, games / spent, clone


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
    print("| Engine | Decisions a second | Catanatron beside it | Ratio | Games a second | Clone, µs | Ratio |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for engine in engines:
        rate, beside, games, clone = measure(engine, given.seconds, None if engine is base else base)
        if engine is base:
            beside, base_clone = rate, clone
        faster = f"{beside:,.0f} | {rate / beside:.3f}" if beside else " | "
        cheaper = f"{clone / base_clone:.3f}" if base_clone else ""
        print(f"| {engine.name} | {rate:,.0f} | {faster} | {games:.3g} | {clone * 1e6:.2f} | {cheaper} |", flush=True)

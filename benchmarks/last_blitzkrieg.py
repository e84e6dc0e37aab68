"""The campaign's speed and memory: a click with its view, and a rookie's activation.

python benchmarks/last_blitzkrieg.py [--turns N] [--scenario NAME]

Times are this process's CPU time, so that other work on the machine does not count. A click is playing the action, then
building the view and encoding it, as the server does and with its settings; storage and the network are left out.
"""

import argparse
import resource
import sys
from statistics import mean, quantiles
from time import process_time

import msgspec

import hexside
from hexside.engine.game import match_of
from hexside.engine.views import unencoded_table_view
from hexside.server.launch import tune_the_interpreter

CLICK_MS, ACTIVATION_SECONDS, MEGABYTES = 100, 0.3, 500


def turn(game: hexside.Game) -> int:
    match = match_of(game)
    return match.setup.title.turn(match.situation)


def rookies(scenario: str, turns: int) -> tuple[list[float], float]:
    """Each click's time, and the rookie's time an activation, which includes playing its actions."""
    game, rookie = hexside.new(scenario, seed=1), hexside.agent("rookie", seed=1)
    clicks, acting = [], 0.0
    while game.waiting and turn(game) <= turns:
        seat, start = game.waiting[0], process_time()
        action = rookie.choose(game, seat)
        chosen = process_time()
        game.play(seat, action)
        acting += process_time() - start
        msgspec.json.encode(unencoded_table_view(match_of(game), seat))
        clicks.append(process_time() - chosen)
    return clicks, acting / sum(event.get("kind") == "phase" for event in game.log("umpire"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=16)
    parser.add_argument("--scenario", default="campaign")
    given = parser.parse_args()
    scenario = f"last-blitzkrieg/{given.scenario}"
    tune_the_interpreter()
    clicks, activation = rookies(scenario, given.turns)
    slow = 1000 * quantiles(clicks, n=20)[-1]
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{len(clicks)} clicks: mean {1000 * mean(clicks):.0f} ms, slowest {1000 * max(clicks):.0f} ms")
    print(f"95th percentile: {slow:.0f} ms (target {CLICK_MS})")
    print(f"rookie: {activation:.3f} s an activation (target {ACTIVATION_SECONDS})")
    print(f"memory: {megabytes:.0f} MB (target {MEGABYTES})")
    sys.exit(slow > CLICK_MS or activation > ACTIVATION_SECONDS or megabytes > MEGABYTES)


if __name__ == "__main__":
    main()

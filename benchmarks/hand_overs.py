"""How often a game of Hill 192 passes from one player to the other, which by link means an evening's wait.

python benchmarks/hand_overs.py --games 40 --seed 1000

Rookies play both sides. Each gives the standing order as soon as it is offered, and never lifts it.
"""

import argparse
from itertools import groupby

import hexside
from hexside.engine.game import match_of

ORDERS = {"None": None, "Hold fire until within 5": "hold until 5", "Hold fire until within 3": "hold until 3"}


def play(seed: int, order: str | None) -> tuple[int, int]:
    """The hand-overs, and the turns."""
    game, rookie, asked = hexside.new("last-hundred-yards/hill-192", seed=seed), hexside.agent("rookie", seed), []
    while game.waiting:
        asked.append(seat := game.waiting[0])
        game.play(seat, order if order in map(str, game.actions(seat)) else rookie.choose(game, seat))
    match = match_of(game)
    return len(list(groupby(asked))) - 1, match.setup.title.turn(match.situation)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1000, help="of the first game")
    given = parser.parse_args()
    print("| Standing order | Hand-overs a turn |\n|---|---|")
    for title, order in ORDERS.items():
        hand_overs, turns = zip(*(play(given.seed + n, order) for n in range(given.games)), strict=True)
        print(f"| {title} | {sum(hand_overs) / sum(turns):.2f} |", flush=True)


if __name__ == "__main__":
    main()

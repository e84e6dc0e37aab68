"""How battles in East of the Vire go between rookies, over all twenty areas in turn.

python benchmarks/vire_battles.py --games 200 --seed 1000 light/none heavy/none "heavy/two tanks"
"""

import argparse
import time
from collections import Counter
from statistics import mean, median

import hexside
from hexside.engine.game import match_of
from hexside.games.vire.engagement import Outcome

AREAS = [f"{column}{row}" for row in "12345" for column in "ABCD"]
CASES = ["light/none", "medium/none", "heavy/none", "heavy/company weapons", "heavy/artillery", "heavy/two tanks"]


def battle(resistance: str, support: str, seed: int, players: dict[str, str]) -> Outcome:
    options = {"area": AREAS[seed % len(AREAS)], "resistance": resistance, "support": support}
    game = hexside.new("vire/battle", seed=seed, options=options)
    agents = {seat: hexside.agent(name, seed) for seat, name in players.items()}
    while game.waiting:
        seat = game.waiting[0]
        game.play(seat, agents[seat].choose(game, seat))
    (outcome,) = match_of(game).now.state.outcomes.values()
    return outcome


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="*", default=CASES, metavar="RESISTANCE/SUPPORT")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1000, help="of the first game")
    parser.add_argument("--american", default="rookie")
    parser.add_argument("--german", default="rookie")
    given = parser.parse_args()
    players = {"us-1": given.american, "german": given.german}
    print("| Resistance | Support | Taken | Median passages | Platoon's losses | CPU seconds a battle | Endings |")
    print("|---|---|---|---|---|---|---|")
    for case in given.cases:
        resistance, _, support = case.partition("/")
        began = time.process_time()
        outcomes = [battle(resistance, support or "none", given.seed + n, players) for n in range(given.games)]
        cells = (
            resistance,
            support or "none",
            f"{mean(outcome.taken for outcome in outcomes):.1%}",
            f"{median(outcome.passages for outcome in outcomes):g}",
            f"{mean(len(outcome.killed + outcome.routed) for outcome in outcomes):.1f}",
            f"{(time.process_time() - began) / given.games:.2f}",
            ", ".join(f"{how} {count}" for how, count in Counter(it.ending for it in outcomes).most_common()),
        )
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()

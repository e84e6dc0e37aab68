"""Fits a game's `doctrine.toml`: the veteran's usual temper for each role, and the weights of its evaluation.

    python scripts/drill.py d-day --games 1500 --notes d-day.jsonl

Scripted players with tempers scattered round the best so far play each other. A parabola is fitted to each weight's
effect on the outcome, and the evaluation is a logistic regression on positions from the same games. The notes let a
run be extended. Its seeds are its own, and `hexside simulate` never draws them.
"""

import argparse
import json
from collections import defaultdict
from itertools import groupby
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from hexside.content import catalogue
from hexside.engine import flow
from hexside.engine.dice import Dice
from hexside.engine.scripted import choice_in
from hexside.engine.tactics import Tactics, leaning, weights_of

Array = NDArray[np.float64]
Leanings = dict[str, dict[str, float]]
"""By role and weight, the logarithm of its ratio to the rookie's."""

SYLLABUS = {
    "d-day": ["omaha", "utah", "omaha", "gold", "omaha", "juno", "omaha", "sword"],
    "last-hundred-yards": ["hill-192", "sankt-rochus", "hill-192", "mill-bridge"],
    "against-all-odds": ["causeway", "manoir", "causeway", "bridge"],
    "vire": ["battle"],
    "last-blitzkrieg": [*["goose-egg"] * 6, "peiper", "bastogne"],
}
VARIED = ("area", "resistance", "support")
"""Options that every other game draws by lot."""
FIRST_SEED = 2**48
ROUND, SCATTER = 50, 0.6
FARTHEST, EVIDENCE = 1.6, 1000
"""How far a weight may stray from the rookie's, as a logarithm, once there are so many games."""
SLOPE, CURVE = 0.12, 0.05
"""Expected of a weight before any game is played, in standard deviations of the outcome."""
POSITIONS = 8
"""Kept from each game."""
RESTRAINT = 5
"""On the evaluation's weights. It is strong, because the positions of one game all have one result."""


def play(scenario: str, number: int, best: Leanings) -> dict[str, Any]:
    chance = Random(f"drill {number}")
    offered = catalogue.setup(scenario).scenario.options
    options = {name: chance.choice(offered[name].choices) for name in VARIED if name in offered and number % 2}
    match = flow.begin(setup := catalogue.setup(scenario, options), Dice(FIRST_SEED + number))
    tactics = setup.title.tactics
    assert tactics
    sides, tempers, tried = [seat.side for seat in setup.seats.values()], {}, []
    for side in sides:
        role = tactics.role(match.situation, side)
        centre = best.get(role, {})
        logs = {name: centre.get(name, 0) + chance.gauss(0, SCATTER) for name in weights_of(tactics.rookie)}
        usual = structs.replace(tactics.usual(role), **{name: getattr(tactics.rookie, name) for name in logs})
        tempers[side] = leaning(usual, {name: float(np.exp(value)) for name, value in logs.items()})
        tried.append({"role": role, "attacks": side == tactics.attacker(match.situation), "logs": logs})
    memories: dict[str, dict[str, Any]] = defaultdict(dict)
    spell, positions = None, []
    while not match.now.result:
        if (now := tactics.spell(match.situation)) and now != spell:
            spell = now
            positions.append(match.situation)
        lane, _ = flow.asked(match, seat := match.now.waiting[0])
        action = choice_in(match, lane, chance, memories[seat], tempers[setup.seats[seat].side])
        match = flow.play(match, seat, action)
    winner = match.now.result.winner
    return {
        "scenario": scenario,
        "setting": [scenario, *(f"{name}={value}" for name, value in options.items())],
        "tried": tried,
        "won": 0.5 if winner is None else float(winner == tactics.attacker(match.situation)),
        "signs": [tactics.signs(g) for g in chance.sample(positions, min(POSITIONS, len(positions)))],
        "ending": tactics.signs(match.situation),
    }


def marked(rows: list[list[str]]) -> tuple[list[str], Array]:
    """The words that occur, and for each row which of them it has."""
    words = sorted({word for row in rows for word in row})
    return words, np.array([[float(word in row) for word in words] for row in rows])


def fit_evaluation(games: list[dict[str, Any]]) -> tuple[dict[str, float], dict[str, float]]:
    rows = [(game, signs) for game in games for signs in game["signs"]]
    names = list(rows[0][1])
    scenarios, starts = marked([[game["scenario"]] for game, _ in rows])
    x = np.hstack([np.array([[signs[name] for name in names] for _, signs in rows]), starts])
    y, found = np.array([game["won"] for game, _ in rows]), np.zeros(x.shape[1])
    free = np.ones(len(found), dtype=bool)
    for step in range(8 * len(names)):
        if step % 8 == 7:
            # A sign whose weight comes out negative stands in for another, and a search would exploit that.
            if found[: len(names)].min() >= 0:
                break
            worst = found[: len(names)].argmin()
            free[worst], found[worst] = False, 0
        p = 1 / (1 + np.exp(-x @ found))
        curvature = (x.T * (p * (1 - p))) @ x + RESTRAINT * np.eye(len(found))
        found[free] += np.linalg.solve(curvature[np.ix_(free, free)], (x.T @ (y - p) - RESTRAINT * found)[free])
    return dict(zip(names, found, strict=False)), dict(zip(scenarios, found[len(names) :], strict=True))


def outcomes(games: list[dict[str, Any]]) -> Array:
    """Half the result and half its margin, which says more in fewer games."""
    weights = fit_evaluation(games)[0]
    margin = np.array([sum(weights[name] * value for name, value in game["ending"].items()) for game in games])
    won = np.array([game["won"] for game in games])
    mixed: Array = 2 * (won - 0.5) + np.clip((margin - margin.mean()) / margin.std(), -2, 2)
    return mixed / mixed.std()


def fit_tempers(games: list[dict[str, Any]], y: Array) -> Leanings:
    keys = sorted({(one["role"], name) for game in games for one in game["tried"] for name in one["logs"]})
    x = np.zeros((len(games), 2, len(keys)))
    for row, game in enumerate(games):
        for one in game["tried"]:
            for name, value in one["logs"].items():
                x[row, :, keys.index((one["role"], name))] += np.array([value, -(value**2)]) * (2 * one["attacks"] - 1)
    settings = marked([game["setting"] for game in games])[1]
    design = np.hstack([x[:, 0], x[:, 1], settings])
    counts = [len(keys), len(keys), settings.shape[1]]
    mean, firmness = np.repeat([0, CURVE, 0], counts), np.repeat([SLOPE**-2, CURVE**-2, 1], counts)
    found = np.linalg.solve(design.T @ design + np.diag(firmness), design.T @ y + firmness * mean)
    best: Leanings = defaultdict(dict)
    farthest = FARTHEST * min(1, len(games) / EVIDENCE)
    for (role, name), slope, curve in zip(keys, found, found[len(keys) :], strict=False):
        best[role][name] = float(np.clip(slope / (2 * max(curve, CURVE)), -farthest, farthest))
    return best


def write(tactics: Tactics[Any, Any, Any], games: list[dict[str, Any]]) -> Leanings:
    """Games that were noted with other signs than today's still count toward the tempers."""
    runs = [list(run) for _, run in groupby(games, key=lambda game: list(game["ending"]))]
    weights, head_starts = fit_evaluation(runs[-1])
    best = fit_tempers(games, np.concatenate([outcomes(run) for run in runs]))
    tables = {
        f"tempers.{role}": {name: getattr(tactics.rookie, name) * np.exp(value) for name, value in logs.items()}
        for role, logs in best.items()
    }
    lines = [f"# Written by scripts/drill.py, from {len(games)} games."]
    for title, table in (tables | {"weights": weights, "head_starts": head_starts}).items():
        lines += ["", f"[{title}]", *(f"{json.dumps(key)} = {float(f'{value:.3g}')}" for key, value in table.items())]
    tactics.file.write_text("\n".join(lines) + "\n")
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("game", choices=SYLLABUS)
    parser.add_argument("--games", type=int, required=True, help="in all, with those already in the notes")
    parser.add_argument("--notes", type=Path, required=True)
    given = parser.parse_args()
    tactics, syllabus = catalogue.title(given.game).tactics, SYLLABUS[given.game]
    assert tactics
    games = [json.loads(line) for line in given.notes.read_text().splitlines()] if given.notes.exists() else []
    best = write(tactics, games) if games else {}
    with given.notes.open("a", buffering=1) as notes:
        for number in range(len(games), given.games):
            games.append(play(f"{given.game}/{syllabus[number % len(syllabus)]}", number, best))
            notes.write(json.dumps(games[-1]) + "\n")
            if len(games) % ROUND == 0 or len(games) == given.games:
                best = write(tactics, games)


if __name__ == "__main__":
    main()

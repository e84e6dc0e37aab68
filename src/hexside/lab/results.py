"""A finished run: its counts, and its games as a table."""

import csv
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from hexside.engine.scenario import Choice
from hexside.lab.batch import Batch, Outcome
from hexside.lab.journal import save_of
from hexside.lab.rates import Count, Rate, change, count

MEASURES = ("length", "losses", "score")


class Arm(Struct, frozen=True):
    """One variant's games."""

    name: str
    options: dict[str, Choice]
    outcomes: list[Outcome]
    count: Count
    changes: dict[str, Rate]
    """In each side's rate, from the first variant's. Empty for the first."""


def arms(batch: Batch, outcomes: Sequence[Outcome], sides: Sequence[str]) -> list[Arm]:
    found: list[Arm] = []
    for variant in batch.variants:
        own = [outcome for outcome in outcomes if outcome.variant == variant.name]
        counted = count(own, sides)
        changes = {side: change(found[0].count.rates[side], counted.rates[side]) for side in sides} if found else {}
        found.append(Arm(variant.name, variant.options, own, counted, changes))
    return found


def measures(outcome: Outcome) -> dict[tuple[str, str], float]:
    """Each figure of a game, by its kind and what it counts."""
    figures = {(kind, name): value for kind in MEASURES for name, value in getattr(outcome.scorecard, kind).items()}
    return {("length", "Decisions"): outcome.decisions} | figures


def columns(outcomes: Sequence[Outcome]) -> list[tuple[str, str]]:
    return list({key: None for outcome in outcomes for key in measures(outcome)})


def write_csv(path: Path, outcomes: Sequence[Outcome]) -> None:
    keys = columns(outcomes)
    # The byte-order mark tells a spreadsheet that this is UTF-8.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        table = csv.writer(file)
        names = (f"{kind}: {name}" for kind, name in keys)
        table.writerow(["game", "variant", "seed", "winner", *names, "reason", "error", "save"])
        for outcome in outcomes:
            winner = "" if outcome.error else outcome.winner or "draw"
            figures = map(measures(outcome).get, keys)
            words = map(_as_text, (outcome.reason, outcome.error))
            table.writerow(
                [outcome.number, _as_text(outcome.variant), outcome.seed, winner, *figures, *words, save_of(outcome)]
            )


def _as_text(words: str) -> str:
    """Never a formula."""
    return f"'{words}" if words.lstrip().startswith(("=", "+", "-", "@")) else words

"""A run as one web page, which needs no other file and no server."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

import jinja2
from msgspec import Struct

from hexside.content import catalogue
from hexside.lab import plots
from hexside.lab.batch import Batch, Outcome
from hexside.lab.journal import save_of
from hexside.lab.results import MEASURES, Arm, arms, columns, measures


class Picture(Struct, frozen=True):
    url: str
    caption: str


def write_report(path: Path, batch: Batch, outcomes: Sequence[Outcome]) -> None:
    setup = catalogue.setup(batch.scenario, batch.variants[0].options, batch.content)
    heading, keys = setup.title.heading, columns(outcomes)
    compared = arms(batch, outcomes, list(heading.sides))
    shared = {key: value for key, value in setup.options.items() if all(arm.options[key] == value for arm in compared)}
    pages = jinja2.Environment(loader=jinja2.PackageLoader(__package__, "."), autoescape=True, trim_blocks=True)
    page = pages.get_template("report.html").render(
        batch=batch,
        scenario=setup.scenario,
        heading=heading,
        players={setup.seats[seat].title if seat in setup.seats else seat: who for seat, who in batch.players.items()},
        shared=shared,
        arms=compared,
        spreads={kind: [*_spreads(compared, [key for key in keys if key[0] == kind])] for kind in MEASURES},
        maps=[picture for arm in compared for picture in _map(batch, arm)],
        outcomes=outcomes,
        keys=keys,
        measures=measures,
        save_of=save_of,
    )
    path.write_text(page, encoding="utf-8")


def _spreads(compared: Sequence[Arm], keys: Sequence[tuple[str, str]]) -> Iterator[Picture]:
    ended = {arm.name: [measures(outcome) for outcome in arm.outcomes if not outcome.error] for arm in compared}
    for key in keys:
        samples = {name: own for name, games in ended.items() if (own := [game[key] for game in games if key in game])}
        if samples:
            medians = " and ".join(f"{median(sample):g}" for sample in samples.values())
            yield Picture(plots.spread(key[1], samples), f"{key[1]}: median {medians}")


def _map(batch: Batch, arm: Arm) -> Iterator[Picture]:
    """Where a scenario is played on several maps, the one that came up most."""
    for inset, games in Counter(outcome.map for outcome in arm.outcomes if not outcome.error).most_common(1):
        setup = catalogue.setup(batch.scenario, arm.options, batch.content)
        board, blows = setup.inset(inset).board, Counter[str]()
        for outcome in arm.outcomes:
            if outcome.map == inset and not outcome.error:
                blows.update(outcome.scorecard.fighting)
        if blows := +blows:
            worst = ", ".join(board.hex(label).name or label for label, _ in blows.most_common(3))
            url = plots.fighting(board, {label: total / games for label, total in blows.items()})
            parts = (arm.name, f"{board.about.title}, over {games} games", f"Heaviest at {worst}", board.about.credit)
            yield Picture(url, ". ".join(filter(None, parts)))

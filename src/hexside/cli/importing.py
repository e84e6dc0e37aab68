"""`hexside import`: commands that read a player's own files."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from hexside.cli.output import AsJson, emit
from hexside.content import catalogue
from hexside.content.setups import Item, Known, Order, SetUp, check, read_setup, read_text

app = typer.Typer(help="Read your own files.", no_args_is_help=True)

_FLAGS = {
    "independent": "independent",
    "unassigned": "unassigned",
    "support": "Support",
    "move_side": "Move Side",
    "ghost": "Ghost",
    "prepared_defense": "Prepared Defense",
    "coordination": "Coordination",
}


@app.command()
def setup(
    file: Annotated[Path, typer.Argument(help="A text file, with lines such as: C38.26: 741 Arm Bn (Support)")],
    game: Annotated[str | None, typer.Option(help="Check names and hexes against this game.")] = None,
    as_json: AsJson = False,
) -> None:
    """Read a set-up in the notation of the Battalion Combat Series, and print what was understood."""
    titles = [catalogue.title(game.partition("/")[0])] if game is not None else catalogue.titles()
    known = Known(name for title in titles for name in title.piece_names())
    if game is not None and not known:
        raise ValueError(f"{titles[0].heading.title} has no list of counters to check a set-up against")
    found = read_setup(read_text(file), known)
    if game is not None:
        check(found, known, [titles[0].board_of(scenario) for scenario in titles[0].scenarios()])
    if not (found.placements or found.off_map or found.left_out or found.arrivals or found.orders or found.problems):
        raise ValueError(f"{file.name} holds no placement, such as: C38.26: 741 Arm Bn [4] (Support)")
    emit(found, as_json, lambda found: print("\n".join(_lines(found))))
    if found.problems:
        listed = "".join(f"\n  {problem}" for problem in found.problems)
        raise ValueError(f"{file.name} has {_count(len(found.problems), 'problem')}:{listed}")


def _lines(found: SetUp) -> Iterator[str]:
    """In the order of the file, each entry under the number of the line that it starts on."""
    rows: list[tuple[int, str, str]] = []
    rows += [(one.line, one.hex or "off map", _item(one)) for one in found.placements + found.off_map]
    rows += [(one.line, "left out", _item(one)) for one in found.left_out]
    rows += [(one.line, "in play", ", ".join(one.formations)) for one in found.in_play]
    for arrival in found.arrivals:
        rows.append((arrival.line, "arrives", ": ".join(filter(None, [arrival.where, arrival.formation]))))
        rows += [(arrival.line, "", f"  {_item(piece)}") for piece in arrival.pieces]
    rows += [(order.line, "order", _order(order)) for order in found.orders]
    rows += [(note.line, note.kind, ": ".join(filter(None, [note.text, note.value]))) for note in found.notes]
    for line, group in groupby(sorted(rows, key=lambda row: row[0]), key=lambda row: row[0]):
        for index, (_, label, text) in enumerate(group):
            yield f"{'' if index else line:>5}  {label:<9} {text}"
    markers = sum(one.kind == "marker" for one in found.placements)
    counts = [f"{_count(len(found.placements) - markers, 'piece')} and {_count(markers, 'marker')} placed"]
    counts += [f"{len(found.off_map)} off map"] * bool(found.off_map)
    counts += [f"{sum(len(arrival.pieces) for arrival in found.arrivals)} arriving"] * bool(found.arrivals)
    yield f"\n{', '.join(counts)}."


def _item(item: Item) -> str:
    statuses = [
        item.steps and _count(item.steps, "step"),
        item.formation,
        item.assigned_to and f"assigned to {item.assigned_to}",
        item.activation and item.activation.title(),
        item.fatigue is not None and ("Fresh" if item.fatigue == "fresh" else f"Fat-{item.fatigue}"),
        item.arty_points and _count(item.arty_points, "Arty Asset Point"),
        item.msr_blocked and f"MSR Blocked {item.msr_blocked}",
        *(words for flag, words in _FLAGS.items() if getattr(item, flag)),
        item.date,
        item.known_as not in (None, item.name) and f"known as {item.known_as}",
    ]
    listed = ", ".join(str(status) for status in statuses if status)
    return f"{item.name}  ({listed})" if listed else item.name


def _order(order: Order) -> str:
    if order.kind in ("add-arty", "no-arty"):
        return f"add {_count(order.points, 'Arty Asset Point')}"
    who = ", ".join(piece.name for piece in order.pieces) or f"all of {order.formation}"
    return f"{order.kind.replace('-', ' ')}: {who}"


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"

"""A set-up, as `hexside import setup` prints it."""

from collections.abc import Iterator
from itertools import groupby

from hexside.content.setups import Item, Order, SetUp
from hexside.engine.wording import counted

_FLAGS = {
    "independent": "independent",
    "unassigned": "unassigned",
    "support": "Support",
    "move_side": "Move Side",
    "ghost": "Ghost",
    "prepared_defense": "Prepared Defense",
    "coordination": "Coordination",
}


def setup_lines(found: SetUp) -> Iterator[str]:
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
    counts = [f"{counted(len(found.placements) - markers, 'piece')} and {counted(markers, 'marker')} placed"]
    counts += [f"{len(found.off_map)} off map"] * bool(found.off_map)
    counts += [f"{sum(len(arrival.pieces) for arrival in found.arrivals)} arriving"] * bool(found.arrivals)
    yield f"\n{', '.join(counts)}."


def _item(item: Item) -> str:
    statuses = [
        item.steps and counted(item.steps, "step"),
        item.formation,
        item.assigned_to and f"assigned to {item.assigned_to}",
        item.activation and item.activation.title(),
        item.fatigue is not None and ("Fresh" if item.fatigue == "fresh" else f"Fat-{item.fatigue}"),
        item.arty_points and counted(item.arty_points, "Arty Asset Point"),
        item.msr_blocked and f"MSR Blocked {item.msr_blocked}",
        *(words for flag, words in _FLAGS.items() if getattr(item, flag)),
        item.date,
        item.known_as not in (None, item.name) and f"known as {item.known_as}",
    ]
    listed = ", ".join(str(status) for status in statuses if status)
    return f"{item.name}  ({listed})" if listed else item.name


def _order(order: Order) -> str:
    if order.kind in ("add-arty", "no-arty"):
        return f"add {counted(order.points, 'Arty Asset Point')}"
    who = ", ".join(piece.name for piece in order.pieces) or f"all of {order.formation}"
    return f"{order.kind.replace('-', ' ')}: {who}"

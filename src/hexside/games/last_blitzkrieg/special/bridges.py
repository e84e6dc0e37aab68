"""Bridges that the Germans build, and bridges that the Allies blow (1.2)."""

from fractions import Fraction
from functools import cache, partial

from hexside.games.last_blitzkrieg.geography import Bridge, geography
from hexside.games.last_blitzkrieg.position import MarkedBridge, Situation, Turn, rule
from hexside.kit import Label, Next, Option, Preview, chances, counted, listed

GOLDEN_GREIF = 2


@rule("1.2a")
def open_bridges(g: Turn) -> Next:
    built = [bridge for bridge in g.state.bridges.values() if bridge.opens and bridge.opens <= g.state.turn]
    for bridge in built:
        g.remove(bridge)
    if built:
        names = listed([_by_id()[bridge.id].name for bridge in built])
        g.tell(f"German engineers open a bridge at {names}.", side="german", hexes=[bridge.hex for bridge in built])
    return []


@cache
def _by_id() -> dict[str, Bridge]:
    return {"/".join(bridge.hexside): bridge for bridge in geography().bridges}


@cache
def _plungers() -> dict[Label, list[str]]:
    found: dict[Label, list[str]] = {}
    for id, bridge in _by_id().items():
        for hex in bridge.hexside if bridge.blowable else ():
            found.setdefault(hex, []).append(id)
    return found


def wired(g: Situation, hex: Label) -> list[str]:
    """The bridges on the sides of this hex that the Allies have yet to try to blow."""
    return [id for id in _plungers().get(hex, ()) if id not in g.state.bridges and g.setting.area.historic]


def demolitions(g: Situation, side: str, hex: Label) -> Next:
    return [blow_bridge(id, hex) for id in wired(g, hex)] if side == "german" else []


def _stands_on(g: Situation, teams: int) -> int:
    rows = g.setting.charts.bridges
    return 6 if teams == GOLDEN_GREIF else rows["one Greif team" if teams else "no Greif team"].up_to


@rule("1.2b")
def blow_bridge(g: Turn, id: str, hex: Label) -> Next:
    name, left = _by_id()[id].name, g.state.greif_teams
    words = [("no greif team", "No team"), ("greif team", "Send one team"), ("golden greif", "Send two, and be sure")]
    options = (
        Option(action, teams, label, preview=partial(_preview, g, name, teams))
        for teams, (action, label) in enumerate(words[: left + 1])
    )
    text = (
        f"The Allies try to blow the bridge at {name}. Send Greif commandos to save it? {counted(left, 'team')} left."
    )
    teams = g.ask("german", text, options)
    stands = teams == GOLDEN_GREIF or g.die(6, f"The bridge at {name}") <= _stands_on(g, teams)
    g.set(greif_teams=left - teams)
    g.put(MarkedBridge(id, hex, "ok" if stands else "blown"))
    despite = f"With {counted(teams, 'Greif team')} at work, the" if teams else "The"
    g.tell(f"{despite} bridge at {name} {'is taken intact' if stands else 'is blown'}.", "objective", hexes=[hex])
    return []


def _preview(g: Situation, name: str, teams: int) -> Preview:
    chance = Fraction(_stands_on(g, teams), 6)
    odds = chances({"it stands": chance, "it is blown": 1 - chance}, {"it stands": "good", "it is blown": "bad"})
    return Preview(f"The bridge at {name}", odds=odds, rule="1.2b")

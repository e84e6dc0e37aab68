"""Rule 8.3: what a hit does to a tank."""

from hexside.games.against_all_odds.casualties import eliminate
from hexside.games.against_all_odds.setting import ENEMY
from hexside.games.against_all_odds.state import Play, Position, Unit, rule
from hexside.games.against_all_odds.units import hex_of, profile
from hexside.kit import Label, Next, Term, Total, total


def protection(g: Position, tank: Unit, weapon: str, origin: Label | None) -> Total:
    """What is added to the die for a hit on a tank. A shell from above meets its side armour."""
    front = origin is not None and g.board.in_arc(hex_of(g, tank), tank.facing or 0, origin)
    armour = Term("Front armour" if front else "Side armour", profile(g, tank).counter.armour[not front], "house")
    return total("Kill modifier", armour, Term("Penetration", -g.setting.charts.weapons[weapon].penetration, "house"))


@rule("8.3")
def strike_tank(g: Play, unit: str, weapon: str, origin: Label | None) -> Next:
    tank = g.state.units[unit]
    modifier = protection(g, tank, weapon, origin)
    kill = g.setting.charts.kill(g.die(10, f"The hit on {profile(g, tank).name}") + int(modifier.value))
    text = f"The hit on {profile(g, tank).name} {'goes through' if kill else 'does no harm'}."
    g.tell(text, side=ENEMY[tank.side], hexes=[hex_of(g, tank)], totals=[modifier])
    cripple(g, tank, kill)
    return []


def cripple(g: Play, tank: Unit, kill: str) -> None:
    if not kill:
        return
    tank = g.change(tank, immobile=tank.immobile or kill == "m-kill", disarmed=tank.disarmed or kill == "f-kill")
    if kill == "k-kill" or (tank.immobile and tank.disarmed):
        eliminate(g, tank, "is destroyed" if kill == "k-kill" else "is abandoned")
        g.set(wrecks=tuple(sorted({*g.state.wrecks, tank.at})))
    else:
        text = f"{profile(g, tank).name} {'is immobilised' if kill == 'm-kill' else 'has its guns knocked out'}."
        g.tell(text, "loss", side=tank.side, hexes=[hex_of(g, tank)], pieces=[tank.id])

"""Chapter 11: objectives, and who has won."""

from hexside.games.against_all_odds.setting import ADJECTIVE, PEOPLE
from hexside.games.against_all_odds.state import Play, Position
from hexside.games.against_all_odds.units import profile
from hexside.kit import Label, Scorecard, counted


def points(g: Position) -> int:
    return sum(g.setting.objectives[hex] for hex in g.state.taken)


def name_of(g: Position, hex: Label) -> str:
    """An objective that has no name of its own is called by its ground."""
    ground = g.setting.ground
    terrain = ground.sites[hex].terrain
    on_road = hex in ground.roads and not terrain.building
    return g.board.hex(hex).name or (ground.charts.terrain["road"] if on_road else terrain).name


def take_objectives(g: Play) -> None:
    setting = g.setting
    claims: dict[Label, set[str]] = {hex: set() for hex in setting.objectives}
    for unit in g.state.units.values():
        hex = setting.ground.hex[unit.at]
        if hex in claims and not (unit.broken or profile(g, unit).leader or profile(g, unit).tank):
            claims[hex].add(unit.side)
    for hex, sides in claims.items():
        challenger = setting.defender if hex in g.state.taken else setting.attacker
        if sides == {challenger}:
            g.set(taken=tuple(sorted(set(g.state.taken) ^ {hex})))
            text = f"{PEOPLE[challenger]} take {hex} ({name_of(g, hex)})."
            g.tell(text, "objective", rule="11.1", side=challenger, hexes=[hex])


def scorecard(g: Position) -> Scorecard:
    losses = {f"{ADJECTIVE[side]} {what} lost": 0.0 for side in ADJECTIVE for what in ("steps", "tanks")}
    for id, it in g.setting.profiles.items():
        unit = g.state.units.get(id)
        lost = unit.hits if unit else 0 if id in g.state.due else it.counter.steps
        losses[f"{ADJECTIVE[it.formation.side]} {'tanks' if it.tank else 'steps'} lost"] += lost
    score = {f"{ADJECTIVE[g.setting.attacker]} points": float(points(g))}
    return Scorecard(length={"Turns": g.state.turn}, losses=losses, score=score)


def verdict(g: Position) -> tuple[str, str] | None:
    """The winner and the reason, at the end of a turn."""
    setting, state = g.setting, g.state
    attacker, defender, battle = setting.attacker, setting.defender, setting.battle
    held = counted(points(g), "point")
    if points(g) >= battle.points_to_win:
        return attacker, f"{PEOPLE[attacker]} win on turn {state.turn}, with {held} of objectives."
    left = {setting.profiles[id].formation.side for id in (*state.units, *state.due)}
    for loser, winner in ((attacker, defender), (defender, attacker)):
        if loser not in left:
            return winner, f"{PEOPLE[winner]} win on turn {state.turn}: no enemy is left."
    if state.turn >= battle.turns:
        short = f"the attack has {held} and needed {battle.points_to_win}"
        return defender, f"{PEOPLE[defender]} win: time is up, and {short}."
    return None

"""Who sees whom, and how hidden troops are found."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import structs

from hexside.games.vire import clock
from hexside.games.vire.engagement import ALLIED, GERMAN
from hexside.games.vire.skirmish.battle import Battle, Group
from hexside.games.vire.skirmish.charts import MEDIUM
from hexside.games.vire.skirmish.ground import Ground
from hexside.games.vire.skirmish.groups import GERMAN_KINDS
from hexside.games.vire.skirmish.table import report
from hexside.games.vire.state import Turn
from hexside.games.vire.wording import head_count
from hexside.kit import Label, latest


def view(ground: Ground, battle: Battle, watcher: Group, afv: bool = False) -> frozenset[Label]:
    """Where a group would see men, or an AFV."""
    return ground.view(watcher.hex, afv or watcher.afv, _dim(battle))


@latest
def _dim(battle: Battle) -> bool:
    return _light(battle.start + battle.passages * clock.HOUR) != "day"


_light = lru_cache(maxsize=256)(clock.light)


def sightings(ground: Ground, battle: Battle, watcher: Group, target: Group) -> list[Label]:
    """The hexes in which the watcher sees the target: where it stands, or anywhere along its last move."""
    seen = view(ground, battle, watcher, target.afv)
    if not target.trail:
        return [target.hex] if target.hex in seen else []
    start, *entered = target.trail
    found = [hex for hex in reversed(entered) if hex in seen]
    return [*found, start] if start in seen and not backs_away(ground, watcher, target, start) else found


def backs_away(ground: Ground, watcher: Group, target: Group, start: Label) -> bool:
    """Men who leave a hedgerow are not seen to go from its far side, except by an AFV that looks over it (S15)."""
    looks_over = (watcher.afv or target.afv) and ground.range(watcher.hex, start) <= MEDIUM
    return ground.hedge_toward(start, watcher.hex) and not looks_over


def watchers(ground: Ground, battle: Battle, group: Group) -> list[Group]:
    """The known enemies who see it."""
    return [enemy for enemy in battle.known_enemies(group.seat) if sightings(ground, battle, enemy, group)]


def reveal(g: Turn, id: str, group: Group, why: str) -> Group:
    """Put a hidden group on the table, under a name and an id that tell nothing of those still hidden."""
    battle = g.state.battles[id]
    if not group.hidden:
        return group
    number, (kind, short) = battle.revealed + 1, GERMAN_KINDS[group.kind]
    found = group.but(id=f"de-{number}", name=f"German {kind} {number}", label=f"{short} {number}", hidden=False)
    others = {key: other for key, other in battle.groups.items() if key != group.id}
    battle = battle.but(groups=others | {found.id: found}, revealed=number)
    g.put(_with_foxholes_shown(battle))
    g.tell(f"{group.name} is found, and is now {found.name}.", rule="S9", side=GERMAN, only=[GERMAN])
    strength = "" if found.afv else f": {head_count(len(found.men))}"
    report(g, battle, found, f"is revealed in {found.hex}, {why}{strength}.", "objective", rule="S9")
    return found


def laid_bare(battle: Battle, hex: Label) -> Battle:
    """With the works in a hex known to the Americans."""
    works = battle.works.get(hex)
    return battle.but(works=battle.works | {hex: structs.replace(works, known=True)}) if works else battle


def _with_foxholes_shown(battle: Battle) -> Battle:
    """They go on the table with the men who are in them, except in a patrol (S27)."""
    for group in () if battle.patrol else battle.on_table(GERMAN):
        works = battle.works.get(group.hex)
        if works and works.kind == "foxhole" and not works.known and not group.hidden:
            battle = laid_bare(battle, group.hex)
    return battle


def lurking(ground: Ground, battle: Battle, hexes: Iterable[Label]) -> list[Group]:
    """The hidden groups within 4 inches of these hexes, in an order that their ids do not decide."""
    near, hidden = set(hexes), [group for group in battle.on_table(GERMAN) if group.hidden]
    return sorted([group for group in hidden if not near.isdisjoint(ground.around[group.hex])], key=_hex)


def search(g: Turn, ground: Ground, id: str, passed: Iterable[Label] = ()) -> None:
    """Reveal all who are within 4 inches of an American, or of a hex that one has just passed through."""
    battle = g.state.battles[id]
    for group in lurking(ground, battle, [*passed, *map(_hex, battle.on_table(ALLIED))]):
        reveal(g, id, group, "within 4 inches")
    g.put(_with_foxholes_shown(g.state.battles[id]))


def _hex(group: Group) -> Label:
    return group.hex

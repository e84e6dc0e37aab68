"""Leaders, losses, rallying and heroes."""

from collections.abc import Mapping
from typing import Literal

from msgspec import structs

from hexside.games.vire.engagement import GERMAN, Engagement
from hexside.games.vire.skirmish.battle import Battle, Figure, Group
from hexside.games.vire.skirmish.charts import SkirmishCharts
from hexside.games.vire.skirmish.ground import Ground
from hexside.games.vire.skirmish.groups import PLAIN_WEAPONS
from hexside.games.vire.skirmish.table import report, table
from hexside.games.vire.state import Turn, rule
from hexside.games.vire.wording import head_count
from hexside.kit import Next, Option

Fate = Literal["unhurt", "pinned", "routed", "killed", "captured"]
PRIVATES = ("private", "green")
HEROS_NERVE = 2


def leadership(ground: Ground, battle: Battle, group: Group) -> int:
    """The LM of the best unpinned PL in the group or beside it. One who is hidden leads only his own group."""
    best = None
    for other in battle.of(group.seat):
        if other.id == group.id or (other.hex and not other.hidden and ground.range(other.hex, group.hex) == 1):
            for man in other.men:
                if "pl" in man.grade and not man.pinned:
                    modifier = ground.charts.grades[man.grade].leadership
                    best = modifier if best is None else max(best, modifier)
    return best or 0


def describe(charts: SkirmishCharts, man: Figure) -> str:
    """As `K/4, Squad leader, SMG`."""
    grade = "" if man.grade == "private" else charts.grades[man.grade].name
    return ", ".join(filter(None, (man.id, grade, charts.weapon_name(man.weapon), "hero" if man.hero else "")))


def suffer(battle: Battle, group: Group, fates: Mapping[int, Fate]) -> Battle:
    """Pin and remove men, by their places in the group. A comrade takes up a fallen man's BAR or crewed weapon."""
    men, lost = [], []
    for place, man in enumerate(group.men):
        fate = fates.get(place, "unhurt")
        if fate in ("unhurt", "pinned"):
            men.append(structs.replace(man, pinned=True) if fate == "pinned" else man)
        else:
            lost.append((man, fate))
    for man, _ in lost:
        heirs = [place for place, heir in enumerate(men) if heir.weapon in PLAIN_WEAPONS and heir.grade in PRIVATES]
        if man.weapon not in PLAIN_WEAPONS and heirs:
            men[heirs[0]] = structs.replace(men[heirs[0]], weapon=man.weapon, support=man.support)
    battle = battle.having(group.but(men=tuple(men)))
    if group.seat == GERMAN:
        return battle.but(german_losses=battle.german_losses + len(lost))
    return battle.but(
        american_losses=battle.american_losses + len(lost),
        killed=(*battle.killed, *(man.id for man, fate in lost if man.id and fate != "routed")),
        routed=(*battle.routed, *(man.id for man, fate in lost if man.id and fate == "routed")),
    )


def unpinned(group: Group, most: int) -> Group:
    """Leaders and gunners get up first."""
    up = [place for place, man in enumerate(group.men) if man.pinned][: max(0, most)]
    return group.but(men=tuple(structs.replace(m, pinned=False) if n in up else m for n, m in enumerate(group.men)))


def recovery(group: Group) -> int:
    """How many men get up by themselves in a turn in which the group does nothing."""
    return 1 + any(man.grade not in PRIVATES and not man.pinned for man in group.men)


@rule("S22")
def rally_group(g: Turn, id: str, who: str, card: str) -> Next:
    ground, battle = table(g, id)
    group = battle.groups[who]
    rallied = unpinned(group, ground.charts.cards[card].value + leadership(ground, battle, group))
    g.put(battle.having(rallied))
    left = f"{rallied.pinned} still pinned" if rallied.pinned else "none is pinned now"
    report(g, battle, group, f"rallies {head_count(group.pinned - rallied.pinned)} with {card}: {left}.")
    return []


def candidates(charts: SkirmishCharts, engagement: Engagement, group: Group) -> list[Option[int]]:
    """Who may be made a hero, by his place. Of men who are alike, one will do: one not yet marked for promotion."""
    marked = {man.id for platoon in engagement.platoons for man in platoon.men if man.hero}
    kinds: dict[tuple[str, str, bool], tuple[int, Figure]] = {}
    for place, man in sorted(enumerate(group.men), key=lambda each: each[1].id in marked):
        if not man.hero:
            kinds.setdefault((man.grade, man.weapon, bool(man.id)), (place, man))
    return [
        Option(f"hero {man.id or f'{man.grade} with {man.weapon}'}", place, describe(charts, man))
        for place, man in sorted(kinds.values())
    ]


@rule("S24")
def make_hero(g: Turn, id: str, who: str, place: int) -> Next:
    ground, battle = table(g, id)
    group = unpinned(battle.groups[who], len(battle.groups[who].men))
    man = group.men[place]
    men = (*group.men[:place], structs.replace(man, hero=True), *group.men[place + 1 :])
    g.put(battle.having(group.but(men=men)).but(heroes=(*battle.heroes, man.id) if man.id else battle.heroes))
    report(g, battle, group, f"has a hero ({describe(ground.charts, man)}), and every man is on his feet.")
    return []


@rule("S23")
def take_cover(g: Turn, id: str, who: str, card: str) -> Next:
    ground, battle = table(g, id)
    group = battle.groups[who].but(cover=ground.charts.cards[card].value)
    g.put(battle.having(group))
    report(g, battle, group, f"takes cover: the next fire at it is {group.cover} weaker.")
    return []

"""A platoon man by man: who comes back, who is promoted, and who is sent up at night."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from msgspec import structs

from hexside.games.vire.diaries import confide
from hexside.games.vire.engagement import Man, Rank
from hexside.games.vire.forces import full_platoon
from hexside.games.vire.prices import american_price
from hexside.games.vire.state import Situation, Turn, dawn, rule
from hexside.kit import Choice, Field, Form, Next, Option, counted

Men = tuple[Man, ...]
SQUADS, PLATOON_LEADERS, PRIVATES = (1, 2, 3), 2, 34
_POSTS = {"pl1": "platoon leader +1", "pl0": "platoon leader +0", "sl": "squad leader"}


def post(man: Man) -> str:
    if man.rank == "private":
        return "BAR" if man.weapon == "bar" else "rifleman" if man.squad else "radioman"
    return "acting " * man.acting + _POSTS[man.rank]


def described(man: Man) -> str:
    return f"{man.id}, {post(man)}" + ", hero" * man.hero


def squad_name(squad: int) -> str:
    return ("Headquarters", "1st Squad", "2nd Squad", "3rd Squad")[squad]


def in_order(men: Collection[Man]) -> Men:
    ranks = ("pl1", "pl0", "sl", "private")
    return tuple(sorted(men, key=lambda man: (man.squad, ranks.index(man.rank), man.weapon != "bar", int(man.id[2:]))))


def picked_men(men: Men, count: int) -> tuple[str, ...]:
    """The men for a patrol: riflemen of the last squad first, and leaders last."""
    order = sorted(men, key=lambda man: (man.rank != "private", man.weapon == "bar", -men.index(man)))
    return tuple(man.id for man in men if man in order[:count])


def rearmed(men: Men) -> Men:
    """BARs are never lost: one passes to a rifleman of its squad, or else to one who is sent over from another."""
    for squad in SQUADS:
        riflemen = [man for man in men if man.rank == "private" and man.weapon != "bar"]
        if riflemen and not any(man.squad == squad and man.weapon == "bar" for man in men):
            heir = min(riflemen, key=lambda man: (man.squad != squad, not man.squad, man.hero))
            men = _with(men, structs.replace(heir, weapon="bar", squad=squad))
    return in_order(men)


def tested(man: Man) -> Man:
    """A man who has come through a battle in an acting rank holds it for good."""
    return structs.replace(man, acting=False, rank="pl1" if man.rank == "pl0" else man.rank) if man.acting else man


def _with(men: Men, changed: Man) -> Men:
    return tuple(changed if man.id == changed.id else man for man in men)


def leaderless(men: Men) -> list[int]:
    return [squad for squad in SQUADS if not any(man.squad == squad and man.rank == "sl" for man in men)]


def vacancies(men: Men) -> dict[Rank, int]:
    ranks = Counter(man.rank for man in men)
    leaders = PLATOON_LEADERS - ranks["pl1"] - ranks["pl0"]
    commander = min(leaders, not ranks["pl1"])
    return {
        "pl1": commander,
        "pl0": leaders - commander,
        "sl": len(leaderless(men)),
        "private": PRIVATES - ranks["private"],
    }


def promotions(men: Men) -> Iterator[Option[Man]]:
    """Riflemen are all alike, so only heroes and one other are offered for each post."""
    privates = [man for man in men if man.rank == "private"]

    def candidates(squad: int) -> list[Man]:
        others = [man for man in privates if not man.hero]
        nearest = sorted(others, key=lambda man: (man.squad != squad, man.weapon == "bar"))
        return [*(man for man in privates if man.hero), *nearest[:1]]

    if sum(man.rank in ("pl0", "pl1") for man in men) < PLATOON_LEADERS:
        for man in [man for man in men if man.rank == "sl"] or candidates(0):
            proven = man.hero and man.rank == "sl"
            raised = Man(man.id, 0, "pl1" if proven else "pl0", "smg", acting=not proven)
            yield Option(f"make {man.id} platoon leader", raised, f"{described(man)}, becomes {post(raised)}")
    for squad in leaderless(men):
        for man in candidates(squad):
            raised = Man(man.id, squad, "sl", "smg", acting=not man.hero)
            label = f"{described(man)}, becomes {post(raised)} ({squad_name(squad)})"
            yield Option(f"make {man.id} leader of squad {squad}", raised, label)


@rule("G3")
def fill_posts(g: Turn, seat: str) -> Next:
    return [promote(seat)] if any(promotions(g.state.platoons[seat].men)) else []


@rule("G3")
def promote(g: Turn, seat: str) -> Next:
    platoon = g.state.platoons[seat]
    text = "Replace a lost leader now by promotion, which is free, or buy a trained one tonight."
    raised = g.ask(seat, text, [*promotions(platoon.men), Option("no promotion", None, "Promote nobody")], always=True)
    if raised is None:
        return []
    g.change(platoon, men=rearmed(_with(platoon.men, raised)))
    confide(g, seat, platoon.clock, f"{raised.id} is promoted to {post(raised)}.")
    return [fill_posts(seat)]


def price_of(g: Situation, draft: Mapping[Rank, int]) -> int:
    return sum(american_price(g, rank) * count for rank, count in draft.items())


@rule("G2")
def replacements(g: Turn, seat: str) -> Next:
    platoon, names = g.state.platoons[seat], g.setting.charts.replacements
    draft = {rank: count for rank, count in vacancies(platoon.men).items() if count}
    options = [
        Option("replace all", "all", f"Replace them all, for {price_of(g, draft)} VP"),
        Option("replace some", "some", "Replace some…"),
        Option("replace none", ""),
    ]
    text = f"The platoon is {counted(sum(draft.values()), 'man', 'men')} short: do you buy replacements tonight?"
    wanted = g.ask(seat, text, options)
    if wanted == "some":
        fields = tuple(
            Field(rank, names[rank].name, tuple(range(most + 1)), 0, price=american_price(g, rank))
            for rank, most in draft.items()
        )
        entered: Mapping[str, Choice] = g.form(seat, Form("Replacements", fields, "Send them up"))
        draft = {rank: int(entered[rank]) for rank in draft}
    if wanted and (price := price_of(g, draft)):
        g.change(platoon, men=_joined_by(seat, platoon.men, draft), bill=platoon.bill + price)
        text = f"{counted(sum(draft.values()), 'replacement')} came up in the night, for {price} VP."
        confide(g, seat, dawn(g), text, -price)
    return []


def _joined_by(seat: str, men: Men, draft: Mapping[Rank, int]) -> Men:
    """A new man takes over a lost man's number, so that the figures need no new labels."""
    for rank in (rank for rank, count in draft.items() for _ in range(count)):
        privates = Counter(man.squad for man in men if man.rank == "private")
        if rank == "private":
            squad = min(SQUADS, key=privates.__getitem__) if privates[0] else 0
        else:
            squad = leaderless(men)[0] if rank == "sl" else 0
        numbers = {man.id for man in men}
        free = [man for man in full_platoon(seat) if man.id not in numbers]
        id = min(free, key=lambda man: (man.rank != rank, man.squad != squad)).id
        men = (*men, Man(id, squad, rank, "rifle" if rank == "private" else "smg"))
    return rearmed(men)

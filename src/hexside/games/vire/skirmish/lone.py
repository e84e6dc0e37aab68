"""One battle by itself, with no campaign round it."""

from hexside.games.vire import clock
from hexside.games.vire.engagement import ALLIED, GERMAN, Contingent, Defence, Engagement, Support
from hexside.games.vire.forces import full_platoon
from hexside.games.vire.muster import muster
from hexside.games.vire.setting import Setting
from hexside.games.vire.skirmish.deployment import deploy
from hexside.games.vire.skirmish.sequence import fight
from hexside.games.vire.skirmish.victory import ENDINGS
from hexside.games.vire.state import Turn, rule
from hexside.kit import Next

ID = "battle"
_COMPANY = ("mmg", "mortar", "bazooka", "flamethrower", "charge", "charge")
SUPPORT = {
    "none": (),
    "company weapons": _COMPANY,
    "artillery": ("radio7", "radio6"),
    "two tanks": ("tank", "tank"),
    "everything": (*_COMPANY, "radio7", "at-gun", "tank", "tank"),
}
_FIGURES = {"mmg": 3, "mortar": 3, "bazooka": 2, "at-gun": 4}
_SCOUTS = slice(3, 9)


def alone(setting: Setting) -> Next:
    return [open_lone_battle(), muster(ID), deploy(ID), fight(ID), judge_lone_battle()]


@rule("S1")
def open_lone_battle(g: Turn) -> Next:
    options, platoons = g.setting.options, []
    for seat in g.setting.americans:
        men, kinds = full_platoon(seat), SUPPORT[str(options["support"])]
        support = tuple(Support(f"{seat} {n}", kind, _FIGURES.get(kind, 0)) for n, kind in enumerate(kinds, 1))
        scouts = tuple(man.id for man in men[_SCOUTS]) if options["patrol"] else ()
        platoons.append(Contingent(seat, men, support, scouts=scouts))
    resistance, start = str(options["resistance"]), clock.DAY + int(str(options["start"])[:2]) * clock.HOUR
    points = next(level.points for level in g.setting.charts.levels.values() if level.name == resistance)
    defence = Defence(points, armour="armour" in resistance)
    g.put(Engagement(ID, str(options["area"]), start, tuple(platoons), defence, patrol=bool(options["patrol"])))
    return []


@rule("S27")
def judge_lone_battle(g: Turn) -> Next:
    outcome = g.state.outcomes[ID]
    if outcome.ending == "patrol back" and outcome.prisoners:
        g.finish(ALLIED, "The patrol is back, and not empty-handed: it has a prisoner to question.")
    else:
        g.finish(ALLIED if outcome.taken else GERMAN, ENDINGS[outcome.ending][0])
    return []

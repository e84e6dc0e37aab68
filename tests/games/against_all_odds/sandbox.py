"""Any position on the map of La Fière, with typed dice."""

from msgspec import structs

from hexside.content import catalogue
from hexside.engine import flow
from hexside.engine.dice import Dice
from hexside.engine.game import Game
from hexside.games.against_all_odds.battle import Battery, Formation, Posting
from hexside.games.against_all_odds.setting import Setting
from tests.games.bench import Bench

PARA, GRENADIERS = "parachute-squad", "grenadier-squad"


class Sandbox(Bench):
    """Each side's units are from an id to `(counter, place)`, with perhaps a dict of the posting's other keys.

    `first` has the first impulse. `battery` is the weapon of an American battery, which the unit `fo` observes for.
    """

    def __init__(self, allied, german=None, first="allied", battery=None, **changes):
        setup = catalogue.setup("against-all-odds/examples")
        sides = {"allied": allied, "german": german or {"far": (GRENADIERS, "A20")}}
        formations = tuple(
            Formation(name=side, side=side, units={id: _posting(id, *unit) for id, unit in units.items()})
            for side, units in sides.items()
        )
        guns = battery and Battery(name="Guns", side="allied", weapon=battery, missions=1, observers=("fo",))
        changes = {"turns": 3, "objectives": {"A1": 1}, "batteries": {"guns": guns} if guns else {}, **changes}
        battle = structs.replace(setup.setting.battle, formations=formations, **changes)
        setup = structs.replace(setup, setting=Setting(battle, setup.setting.views, {}))
        self.game = Game(flow.begin(setup, Dice(0, typed=True)))
        if self.question == "Initiative":
            self.play(1 if first == "allied" else 10)

    @property
    def units(self):
        return self.state.units

    def pass_until(self, words):
        while words not in self.question:
            self.play(next(action for action in self.actions if action in ("pass", "done")))
        return self

    def offered(self, verb):
        return {action.removeprefix(f"{verb} ") for action in self.actions if action.startswith(f"{verb} ")}

    def cost(self, action):
        return self.preview(action)["cost"]

    def terms(self, action, which=1):
        """By default the column shifts of gunfire, or the modifiers to hit."""
        terms = self.preview(action)["totals"][which]["terms"]
        return {term["label"]: term["value"] for term in terms if term["value"]}

    def gunfire(self, action):
        return self.preview(action)["totals"][0]["value"]

    def why_not(self, hex):
        return self.refusal(hex).text


def _posting(id, counter, at, more=None):
    return Posting(counter=counter, at=at, name=id, **(more or {}))


def picked(at, enemy=None, counter=PARA, more=None, **changes):
    """One American unit that waits for its orders, and perhaps a German squad."""
    german = enemy and {"g": (GRENADIERS, enemy)}
    return Sandbox({"a": (counter, at, more)}, german, **changes).play("pick a")

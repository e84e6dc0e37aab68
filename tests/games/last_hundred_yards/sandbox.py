"""Any position on a mission's map, with typed dice."""

from msgspec import structs

from hexside.content import catalogue
from hexside.engine import flow
from hexside.engine.chain import Chain
from hexside.engine.dice import Dice
from hexside.engine.game import Game
from hexside.engine.lanes import Lane
from hexside.engine.moment import Match, Moment
from hexside.games.last_hundred_yards.sequence import game_turn
from hexside.games.last_hundred_yards.state import Unit
from tests.games.bench import Bench

HILL = "last-hundred-yards/hill-192"


class Sandbox(Bench):
    """`units` is from a counter to its hex and any flags, as `"C5 disrupted"`. `?` makes it concealed.

    The turn starts with `initiative` on that side, and with one platoon at a time.
    """

    def __init__(self, units, initiative="allied", scenario=HILL, options=None, mortar=False, **changes):
        setup = catalogue.setup(scenario, options)
        setting = setup.setting
        platoons = {id: name for name, p in setting.platoons.items() for id in (*p.counters, *p.sections)}
        hidden = [id for id, place in units.items() if "?" in place]
        placed = {}
        for number, (id, place) in enumerate(units.items(), 1):
            hex, *flags = place.replace("?", "").split()
            kin = tuple(sorted(other for other in hidden if platoons[other] == platoons[id])) if id in hidden else ()
            side = setting.platoons[platoons[id]].side
            placed[f"u{number}"] = Unit(f"u{number}", side, platoons[id], id, hex, kin, **dict.fromkeys(flags, True))
        state = setup.title.opening(setting)[0]
        changes = {"mortars": state.mortars if mortar is True else {}, **changes}
        state = structs.replace(state, initiative=initiative, units=placed, **changes)
        moment = flow.with_no_past(Moment(state, (Lane("", (game_turn(),)),), Chain(), Chain()))
        self.game = Game(flow.resume(Match(setup, Dice(0, typed=True), moment)))
        if self.question == "Coordinated activation":
            self.play(1)

    def to_the_dice(self):
        """Everyone passes until something must be rolled."""
        while self.seat != "dice":
            self.play(next(action for action in self.actions if action in ("pass", "done")))
        return self

    def unit(self, counter):
        return next((unit for unit in self.state.units.values() if unit.counter == counter), None)

    def offered(self, verb):
        return {action.split()[1] for action in self.actions if action.startswith(f"{verb} ")}

    def terms(self, action, which=0):
        return {term["label"]: term["value"] for term in self.preview(action)["totals"][which]["terms"]}

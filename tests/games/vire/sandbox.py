"""A campaign with loaded dice, played through the real rules. Secret rolls are loaded too."""

from msgspec import structs

from hexside.content import catalogue
from hexside.engine import flow, referee
from hexside.engine.chain import Chain
from hexside.engine.dice import Dice
from hexside.engine.game import Game, match_of
from hexside.engine.lanes import Lane
from hexside.engine.moment import Match, Moment
from hexside.engine.views import paper
from hexside.games.vire import clock

US, GERMAN = "us-1", "german"


class Loaded(Dice, frozen=True):
    """Throws the faces in its queue, and then 4s. A draw takes the first in the cup."""

    queue: list = None

    def throw(self, lane, number, roll, purpose=""):
        if roll.faces:
            return (1,)
        return tuple(self.queue.pop(0) if self.queue else min(4, roll.sides) for _ in range(roll.count))


class Campaign:
    def __init__(self, *dice, **options):
        setup = catalogue.setup("vire/campaign", {"battles": "table"} | options)
        self.dice = Loaded(0, queue=list(dice))
        self.game = Game(referee.begin(setup, self.dice))

    @property
    def state(self):
        return match_of(self.game).now.state

    def platoon(self, seat=US):
        return self.state.platoons[seat]

    def area(self, id):
        return self.state.areas[id]

    def score(self, seat=US):
        """As its own player sees it."""
        panel = next(panel for panel in self.game.view(seat)["panels"] if panel["style"] == "score")
        return next(int(row["value"]) for row in panel["rows"] if row["label"] == self.platoon(seat).name)

    def actions(self, seat=US):
        return self.game.actions(seat)

    def told(self, viewer=US):
        return "\n".join(event["text"] for event in self.game.log(viewer))

    def paper(self, viewer, id):
        return paper(match_of(self.game), viewer, id)

    def play(self, *actions, seat=US, dice=()):
        self.dice.queue.extend(dice)
        for action in actions:
            self.game.play(seat, action)
        assert not self.dice.queue, f"the dice {self.dice.queue} were not thrown"
        return self

    def at(self, *steps, dice=(), **changes):
        """A copy of the campaign, changed, that runs these steps."""
        other, match = object.__new__(Campaign), match_of(self.game)
        other.dice = Loaded(0, queue=list(dice))
        moment = Moment(structs.replace(self.state, **changes), (Lane("", steps),), Chain(), Chain())
        other.game = Game(flow.resume(Match(match.setup, other.dice, flow.with_no_past(moment))))
        return other

    def arrange(self, record, **changes):
        """Changes a platoon or an area where play stands."""
        match = match_of(self.game)
        home = match.setup.title.homes[type(record)]
        records = getattr(self.state, home) | {record.id: structs.replace(record, **changes)}
        state = structs.replace(self.state, **{home: records})
        self.game = Game(flow.resume(match.at(structs.replace(match.now, state=state))))
        return self

    def aim(self, area, *dice, seat=US):
        """Chooses the area overnight, and relies on battalion."""
        return self.play(f"attack {area}", seat=seat, dice=dice).play("rely on battalion", seat=seat)

    def ready(self, seat=US):
        """The time of the earliest attack on offer."""
        return next(o["label"] for o in self.game.prompt(seat)["options"] if o["action"] == "attack")[10:14]

    def turn_to(self, area):
        if f"turn to {area}" in [each["action"] for each in self.game.prompt(GERMAN)["elsewhere"]]:
            self.game.play(GERMAN, f"turn to {area}")

    def deploy(self, area, force=None, dice=()):
        self.turn_to(area)
        if self.game.prompt(GERMAN)["form"]:
            fields = self.game.prompt(GERMAN)["form"]["fields"]
            self.play({field["key"]: 0 for field in fields} | force if force else {}, seat=GERMAN, dice=dice)
        return self.play("place the rest", "finish deploying", seat=GERMAN)

    def result(self, ending="germans broke", passages=1, *, seat=US, dice=(), german=None, **values):
        area = self.platoon(seat).target
        self.play(ending, seat=seat)
        self.play(values | ({} if ending == "nightfall" else {"passages": passages}), seat=seat)
        for partner in self.state.engagements[area].seats[1:]:
            self.play("confirm", seat=partner)
        self.turn_to(area)
        return self.play("confirm", german or {}, seat=GERMAN, dice=dice)

    def fight(self, *result, seat=US, **values):
        self.play("attack", seat=seat).deploy(self.platoon(seat).target)
        return self.result(*result, seat=seat, **values)


def time(day, hour):
    return (day - 10 - 1) * clock.DAY + hour // 100 * 60 + hour % 100


def marked(fate, *numbers, company="A"):
    return {f"{company}/{number}": fate for number in numbers}

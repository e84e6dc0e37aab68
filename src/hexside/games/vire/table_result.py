"""The result of a battle fought with miniatures.

Each side enters what it knows, and is checked against its own facts alone. So no refusal can tell the Americans how
strong the garrison was, or where it would have broken.
"""

from collections.abc import Iterator, Mapping
from functools import cache, partial

from msgspec import structs

from hexside.games.vire import clock
from hexside.games.vire.engagement import GERMAN, Ending, Engagement, Man, Outcome, Work, breaks_at, wins_by_exit
from hexside.games.vire.forces import figures
from hexside.games.vire.roster import described, squad_name
from hexside.games.vire.skirmish import referee
from hexside.games.vire.state import Situation, Turn, rule
from hexside.games.vire.support import numbered, off_table
from hexside.games.vire.wording import company
from hexside.kit import Choice, Field, Form, Next, Option, counted

ENDINGS: dict[Ending, str] = {
    "patrol back": "The patrol ended, with no attack",
    "germans broke": "The Germans broke",
    "exited": "The Americans left by the far edge",
    "called off": "The attack was called off",
    "americans broke": "The Americans broke",
    "nightfall": "Night fell",
}
FATES = ("fit", "killed", "routed", "hero")
MOST_PRISONERS = 10
Values = Mapping[str, Choice]


class Claim:
    """The Americans' form for one ending, and what it may say."""

    def __init__(self, engagement: Engagement, ending: Ending) -> None:
        self.engagement, self.ending = engagement, ending
        self.attacked = ending != "patrol back"
        parts = engagement.platoons
        self.men = {man.id: man for part in parts for man in part.men if self.attacked or man.id in part.scouts}
        self.support = [item for part in parts for item in part.support if self.attacked and not off_table(item.kind)]
        self.tired = {id: part.rest for part in parts for id in part.tired if id in self.men}
        self.crew = sum(item.figures for item in self.support)
        last = engagement.most_passages
        self.passages = (last,) if ending == "nightfall" else tuple(range(last + (not self.attacked)))

    @property
    def possible(self) -> bool:
        return (self.attacked or self.engagement.patrol) and not self.objection({"passages": self.passages[-1]})

    def objection(self, values: Values) -> str | None:
        """Why nothing that is still to be entered could make this a real result."""
        absent = [id for id, rest in self.tired.items() if rest > int(values["passages"])]
        if absent and any(values.get(id, "fit") != "fit" for id in absent):
            return "he was still resting after the night patrol."
        lasting = [item for item in self.support if values.get(item.id, item.kind == "tank")]
        most_crew = self.crew - sum(bool(item.figures) for item in lasting)
        if int(values.get("crew", 0)) > most_crew:
            return "a weapon that survives needs a man to serve it."
        if not self.attacked:
            return None
        present = len(self.men) - len(absent) + self.crew
        fates = list(values.values())
        lost = int(values.get("crew", 0)) + fates.count("killed") + fates.count("routed")
        if self.ending == "americans broke":
            undecided = len(self.men.keys() - values.keys() - set(absent)) + most_crew * ("crew" not in values)
            return f"{_limit(present)}, and too few are marked." if lost + undecided < breaks_at(present) else None
        if lost >= breaks_at(present):
            return f"{_limit(present)}, so the battle would have ended with the Americans breaking."
        if self.ending == "exited" and not wins_by_exit(present - lost, sum(item.kind == "tank" for item in lasting)):
            return "too few are left to win by exit, which takes 20 figures, a tank and 12, or two tanks and 6."
        return None

    def refusal(self, key: str, value: Choice, given: Values) -> str | None:
        return self.objection({**given, key: value})

    def form(self, g: Situation, before: Outcome | None) -> Form:
        """After a dispute it opens on what was entered before."""
        return Form(
            f"{self.engagement.area}: {ENDINGS[self.ending]}", tuple(self._fields(g, before)), "Send the result"
        )

    def _fields(self, g: Situation, before: Outcome | None) -> Iterator[Field]:
        passages = before.passages if before and before.passages in self.passages else None
        began = f"Each is an hour, from {clock.hour(self.engagement.start)}."
        yield Field(
            "passages", "Time passages", self.passages, passages if self.passages[1:] else self.passages[0], help=began
        )
        if self.engagement.patrol:
            prisoners = before.prisoners if before else 0
            yield Field("prisoners", "Prisoners escorted off", tuple(range(MOST_PRISONERS + 1)), prisoners)
        for item in self.support:
            label = numbered(g, item)
            yield Field(item.id, label, (False, True), not before or item.id in before.support, "Support that is left")
        if self.crew:
            yield Field("crew", "Crewmen killed or routed", tuple(range(self.crew + 1)), 0, "Support that is left")
        marked = {"killed": before.killed, "routed": before.routed, "hero": before.heroes} if before else {}
        fates = {id: fate for fate, ids in marked.items() for id in ids}
        for man in self.men.values():
            yield _fate_field(man, fates.get(man.id, "fit"))

    def outcome(self, values: Values) -> Outcome:
        def marked(fate: str) -> tuple[str, ...]:
            return tuple(id for id in self.men if values[id] == fate)

        return Outcome(
            self.engagement.id,
            self.ending,
            int(values["passages"]),
            marked("killed"),
            marked("routed"),
            marked("hero"),
            tuple(item.id for item in self.support if values[item.id]),
            prisoners=int(values.get("prisoners", 0)),
            attacked=self.attacked,
        )


def _limit(figures: int) -> str:
    return f"your {figures} figures break at {breaks_at(figures)} killed or routed"


@cache
def _fate_field(man: Man, default: str) -> Field:
    return Field(man.id, described(man), FATES, default, f"{man.id[0]} Company, {squad_name(man.squad)}")


def summary(g: Situation, outcome: Outcome) -> str:
    fates = {"Killed": outcome.killed, "Routed": outcome.routed, "Heroes": outcome.heroes}
    lists = "".join(f" {fate}: {', '.join(ids)}." for fate, ids in fates.items() if ids)
    prisoners = f" {counted(outcome.prisoners, 'prisoner')} taken." if outcome.prisoners else ""
    told = f"{ENDINGS[outcome.ending]}, after {counted(outcome.passages, 'time passage')}."
    support = [item for part in g.state.engagements[outcome.id].platoons for item in part.support]
    lasting = ", ".join(numbered(g, item) for item in support if item.id in outcome.support)
    left = f" Support left: {lasting}." if lasting else ""
    return f"{told}{lists or ' No American was lost.'}{left}{prisoners}"


@rule("E5")
def enter_result(g: Turn, id: str) -> Next:
    engagement = g.state.engagements[id]
    seat, *partners = engagement.seats
    endings = (Option(ending, ending, text) for ending, text in ENDINGS.items() if Claim(engagement, ending).possible)
    text = f"Fight for {engagement.area} with miniatures, from your briefing under Papers, and then say how it ended."
    claim = Claim(engagement, g.ask(seat, text, endings))
    outcome = claim.outcome(g.form(seat, claim.form(g, g.state.outcomes.get(id)), refuse=claim.refusal))
    g.put(outcome)
    g.tell(f"{company(seat)} enters a result for {engagement.area}.", only=(*engagement.seats, GERMAN))
    return [confirm_result(id, (*partners, GERMAN))]


@rule("E5")
def confirm_result(g: Turn, id: str, seats: tuple[str, ...]) -> Next:
    engagement, outcome, seat = g.state.engagements[id], g.state.outcomes[id], seats[0]
    text, options = (
        f"{engagement.area}: {summary(g, outcome)} Is that right?",
        [Option("confirm", True, "Confirm the result", "done")],
    )
    if seat == GERMAN and not _losses(g, engagement, outcome):
        text, options = f"{text} It cannot be: that many prisoners does not fit your force.", []
    if not g.ask(seat, text, [*options, Option("dispute", False, "Dispute it")], always=True):
        text = f"The result for {engagement.area} is not confirmed. Talk it over, and enter it again."
        g.tell(text, only=(*engagement.seats, GERMAN))
        return [enter_result(id)]
    if seat != GERMAN:
        return [confirm_result(id, seats[1:])]
    works = () if outcome.taken else referee.works(g.state.battles[id])
    refusal = partial(_german_refusal, _losses(g, engagement, outcome))
    values = g.form(seat, _german_form(g, engagement, outcome, works), refuse=refusal)
    standing = tuple(work for number, work in enumerate(works) if values[f"work {number + 1}"])
    g.put(structs.replace(outcome, german_losses=int(values["losses"]), works=standing))
    g.tell(f"{engagement.area}, confirmed: {summary(g, outcome)}", only=(*engagement.seats, GERMAN))
    return []


def _strength(g: Situation, engagement: Engagement) -> tuple[int, int]:
    """The garrison's figures, and the losses at which it breaks."""
    men = figures(g.setting.charts.german_list, engagement.defence.purchase)
    return men, breaks_at(men, engagement.defence.break_point)


def _losses(g: Situation, engagement: Engagement, outcome: Outcome) -> range:
    men, limit = _strength(g, engagement)
    if outcome.ending == "germans broke":
        return range(max(limit, outcome.prisoners), men + 1)
    return range(outcome.prisoners, limit)


def _german_form(g: Situation, engagement: Engagement, outcome: Outcome, works: tuple[Work, ...]) -> Form:
    men, limit = _strength(g, engagement)
    least, help = _losses(g, engagement, outcome)[0], f"Your {men} figures break at {limit}."
    fields = [Field("losses", "Figures killed, routed or captured", tuple(range(men + 1)), least, help=help)]
    for number, work in enumerate(works):
        what = counted(work.size, "foxhole") if work.kind == "foxhole" else f'{work.size}" of fortified wall'
        fields.append(Field(f"work {number + 1}", f"{what} in {work.hex}", (False, True), True, "Works that are left"))
    return Form(f"Your losses in {engagement.area}", tuple(fields), "Send your losses")


def _german_refusal(allowed: range, key: str, value: Choice, given: Values) -> str | None:
    if key != "losses" or value in allowed:
        return None
    return f"this result means from {allowed[0]} to {allowed[-1]}. If the result is wrong, go back and dispute it."

"""One scenario, put together from its file, the campaign's set-up and the campaign's order of arrival."""

from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from functools import cache
from typing import Annotated, Literal

from msgspec import Meta, Struct, convert, structs

from hexside.games.last_blitzkrieg.charts import Charts, Ground, december
from hexside.games.last_blitzkrieg.counters import Armies, Record, armies
from hexside.games.last_blitzkrieg.geography import DATA, Side, VictoryHex, geography
from hexside.games.last_blitzkrieg.land import Land
from hexside.games.last_blitzkrieg.play_area import PlayArea, Sheet, SupplySource
from hexside.games.last_blitzkrieg.schedule import (
    Arrival,
    AtHQ,
    BridgeMarker,
    ByEntryArea,
    ByEntryHex,
    Listed,
    Placed,
    Schedule,
)
from hexside.games.last_blitzkrieg.special.deployments import ECHELONS, deployed_forward, unused
from hexside.games.last_blitzkrieg.victory_terms import ByHolding, OnPoints, Terms
from hexside.kit import BadValue, Board, Choice, Label, read

SaltAndPepper = Literal[
    "no_echelons",
    "forward_deployment",
    "guard_spa",
    "flexible_airborne",
    "no_surprise",
    "rigid_germans",
    "rigid_v_corps",
]


class Options(Record, frozen=True, kw_only=True):
    """data/game.toml describes each."""

    weather: Literal["historical", "rolled"]
    activation_chits: Literal["none", "draw one", "draw three"]
    unit_traffic: bool
    soft_jumps: bool
    cautious_gunnery: bool
    no_echelons: bool = False
    forward_deployment: bool = False
    guard_spa: bool = False
    flexible_airborne: bool = False
    no_surprise: Literal["off", "on", "no second activations"] = "off"
    rigid_germans: bool = False
    rigid_v_corps: bool = False


class Offered(Struct):
    """The one key of a scenario's file that the lobby needs."""

    without_options: tuple[SaltAndPepper, ...] = ()


class Force(Schedule, frozen=True, kw_only=True):
    """One side's part of a scenario."""

    supply: tuple[SupplySource, ...]
    pieces: tuple[Listed, ...] = ()
    left_out: tuple[str, ...] = ()
    """Pieces of the campaign's set-up."""
    campaign_order: bool = False
    """The campaign's arrivals come too, where they fall within the dates and the play area."""
    cancelled: tuple[str, ...] = ()
    """Formations of the campaign's order that do not come."""
    no_artillery_on: tuple[date, ...] = ()
    """Days on which the campaign's Arty Asset Points do not come."""
    replacements: bool = True
    """Whether the side gets replacement steps."""
    never_activate: tuple[str, ...] = ()
    """Formations that only defend."""
    diverts_blocked_entries: bool = False
    """Where an entry hex is blocked, to any road that the side holds on the south or east edge (5.9)."""

    def check(self, known: Armies) -> None:
        super().check(known)
        known.require(*self.cancelled, *self.never_activate)
        for listed in self.pieces:
            listed.check(known)


class Particulars(Record, frozen=True, kw_only=True):
    """The game's own keys of a scenario's file."""

    number: str = "4.0"
    """Its section of the rules."""
    area: tuple[Sheet, ...]
    """The sheets, or parts of them, on which it is played. Together they make a rectangle."""
    first_turn: date
    last_turn: date
    first_player: Side
    ground: Ground
    """On the day before the first turn."""
    greif_teams: int
    """The German commando teams at the start."""
    air_divisor: Annotated[int, Meta(ge=1)] = 1
    """The Allied Air Points are divided by this, in a scenario that has only a part of the front."""
    replacement_divisor: Annotated[int, Meta(ge=1)] = 1
    """The same for replacements. Both round down. A Tiger step is never divided."""
    campaign_set_up: bool = False
    """Start from the campaign's pieces and markers on this scenario's sheets."""
    without_options: tuple[SaltAndPepper, ...] = ()
    """Those that could make no difference here, and so are not offered."""
    markers: tuple[BridgeMarker, ...] = ()
    victory: Terms
    allied: Force
    german: Force

    def force(self, side: Side) -> Force:
        return self.allied if side == "allied" else self.german

    def check(self, known: Armies) -> None:
        if not december(16) <= self.first_turn <= self.last_turn <= december(31):
            raise BadValue("the turns must run forward, between 16 and 31 December 1944", "first_turn")
        self.allied.check(known)
        self.german.check(known)
        for exits in (self.victory.exits, self.victory.sudden_death if isinstance(self.victory, OnPoints) else None):
            known.require(*(exits.units if exits else ()))


class Setting(Struct, frozen=True, kw_only=True):
    """Its `scenario` is whole: what it borrows from the campaign has been merged in."""

    scenario: Particulars
    area: PlayArea
    victory_hexes: tuple[VictoryHex, ...]
    supply: dict[Side, dict[Label, date]]
    """Each source, and the first turn on which it serves."""
    options: Options
    charts: Charts
    land: Land
    armies: Armies

    @property
    def turns(self) -> list[date]:
        first, last = self.scenario.first_turn, self.scenario.last_turn
        return [first + timedelta(days) for days in range((last - first).days + 1)]


@cache
def campaign_order() -> dict[Side, Schedule]:
    return read(DATA / "order_of_arrival.toml", dict[Side, Schedule])


def ground_of(sheets: tuple[Sheet, ...], board: Board, charts: Charts) -> tuple[PlayArea, Land]:
    area = PlayArea(sheets, board)
    return area, Land(board, area.hexes, charts)


def build_setting(
    scenario: Particulars,
    campaign: Particulars,
    ground: tuple[PlayArea, Land],
    known: Armies,
    options: Mapping[str, Choice],
) -> Setting:
    scenario.check(known)
    area, land = ground
    if scenario.campaign_set_up:
        scenario = _with_campaign_set_up(scenario, campaign)
    scenario = structs.replace(
        scenario,
        allied=_with_campaign_order(scenario, "allied", area),
        german=_with_campaign_order(scenario, "german", area),
    )
    chosen = convert(options, Options)
    return Setting(
        scenario=seasoned(scenario, chosen),
        area=area,
        victory_hexes=victory_hexes(scenario.victory, area),
        supply={"allied": _supply(scenario, "allied", area), "german": _supply(scenario, "german", area)},
        options=chosen,
        charts=land.charts,
        land=land,
        armies=known,
    )


def victory_hexes(terms: Terms, area: PlayArea) -> tuple[VictoryHex, ...]:
    """Those that the map prints, and any others that must be held."""
    found = {one.hex: one for one in geography().victory_hexes if area.historic and one.hex in area}
    if isinstance(terms, ByHolding):
        for hex in map(area.board.hex, (*terms.all_of, *terms.among)):
            found.setdefault(hex.label, VictoryHex(hex.name or hex.label, hex.label, (terms.side,), source="owner"))
    return tuple(found.values())


def seasoned(scenario: Particulars, options: Options) -> Particulars:
    """With the Salt and Pepper options that change the set-up of 16 December (1.11a, 1.11b, 1.11e)."""
    if scenario.first_turn != december(16):
        return scenario
    allied, german = scenario.allied, scenario.german
    if options.no_surprise != "off":
        allied = structs.replace(allied, pieces=unused(allied.pieces, None))
    if options.no_echelons:
        german = structs.replace(german, pieces=unused(german.pieces, ECHELONS))
    if options.forward_deployment:
        pieces, arrivals = deployed_forward(german.pieces, german.arrivals)
        german = structs.replace(german, pieces=pieces, arrivals=arrivals)
    return structs.replace(scenario, allied=allied, german=german)


def _supply(scenario: Particulars, side: Side, area: PlayArea) -> dict[Label, date]:
    opens: dict[Label, date] = {}
    for source in scenario.force(side).supply:
        for label in source.within(area, side):
            opens[label] = min(source.opens or scenario.first_turn, opens.get(label, date.max))
    return opens


def _with_campaign_set_up(scenario: Particulars, campaign: Particulars) -> Particulars:
    """By the sheet that a hex is printed under: the seam hexes belong to both sheets, but a piece only to one."""
    sheets = tuple(part.sheet for part in scenario.area)

    def merged(side: Side) -> Force:
        own = scenario.force(side)
        replaced = {listed.piece for listed in own.pieces} | set(own.left_out)
        borrowed = [one for one in campaign.force(side).pieces if one.hex and one.hex.startswith(sheets)]
        return structs.replace(own, pieces=(*(one for one in borrowed if one.piece not in replaced), *own.pieces))

    markers = tuple(marker for marker in campaign.markers if marker.hex.startswith(sheets))
    return structs.replace(scenario, allied=merged("allied"), german=merged("german"), markers=markers)


def _with_campaign_order(scenario: Particulars, side: Side, area: PlayArea) -> Force:
    own, order = scenario.force(side), campaign_order()[side]
    if not own.campaign_order:
        return own

    def in_time(day: date) -> bool:
        return scenario.first_turn <= day <= scenario.last_turn

    arrivals = [*own.arrivals, *_landing(own, [one for one in order.arrivals if in_time(one.date)], area)]
    return structs.replace(
        own,
        arrivals=tuple(sorted(arrivals, key=lambda arrival: arrival.date)),
        artillery=own.artillery
        + tuple(one for one in order.artillery if in_time(one.date) and one.date not in own.no_artillery_on),
        withdrawals=own.withdrawals + tuple(one for one in order.withdrawals if in_time(one.date)),
    )


def _landing(force: Force, arrivals: list[Arrival], area: PlayArea) -> Iterator[Arrival]:
    """The arrivals that land in the area, less any piece that is set up already or whose HQ never comes."""
    set_up = {listed.piece for listed in force.pieces}
    landing = [arrival for arrival in arrivals if _lands_in(arrival, area)]
    pieces = set_up | {listed.piece for arrival in landing for listed in arrival.pieces}
    present = {armies().hqs[piece].name for piece in pieces if piece in armies().hqs} - set(force.cancelled)

    def comes(listed: Listed) -> bool:
        parent = armies().parent(listed.piece)
        return listed.piece not in set_up and (parent is None or parent.name in present)

    for arrival in landing:
        host = arrival.way.formation if isinstance(arrival.way, AtHQ) else None
        if (coming := tuple(filter(comes, arrival.pieces))) and (host is None or host in present):
            yield structs.replace(arrival, pieces=coming)


def _lands_in(arrival: Arrival, area: PlayArea) -> bool:
    match arrival.way:
        case ByEntryArea(letters):
            return any(area.entry_hexes(letter) for letter in letters)
        case ByEntryHex(hexes) | Placed(hexes):
            return any(label in area for label in hexes)
    return True

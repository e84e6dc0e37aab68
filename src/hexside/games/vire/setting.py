"""All that stays the same while a campaign or a lone battle is played."""

from collections.abc import Callable, Mapping
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from hexside.games.vire.charts import Charts
from hexside.games.vire.engagement import Mode
from hexside.games.vire.forces import COMPANIES
from hexside.games.vire.skirmish.ground import Ground
from hexside.kit import BadValue, Board, Choice, Memo, plainly

COLUMNS, ROWS = "ABCD", 5
AREAS = tuple(f"{column}{row}" for row in range(1, ROWS + 1) for column in COLUMNS)
OWN_TABLE = "Hedgerows"
"""The name of the area in a battle that has a map of its own."""

Kind = Literal["campaign", "area", "battle"]


class Particulars(Struct, frozen=True, forbid_unknown_fields=True):
    """The game's own keys of a scenario."""

    kind: Kind = "battle"
    """The campaign; one battle for the area that the option `area` names; or one battle on the scenario's own map."""


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    """All that a scenario may offer. One that it leaves out has the value given here."""

    players: Annotated[int, Meta(ge=1, le=4)] = 1

    # Of the campaign
    german: Literal["random", "active"] = "random"
    battles: Mode = "screen"
    mixed: bool = True
    club_prices: bool = False

    # Of a lone battle
    area: str = OWN_TABLE
    resistance: Literal["weak", "light", "medium", "heavy", "heavy with armour"] = "medium"
    support: Literal["none", "company weapons", "artillery", "two tanks", "everything"] = "none"
    start: Annotated[str, Meta(pattern="^(0[6-9]|1[0-9]|2[01])00$")] = "0700"
    patrol: bool = False


def read_options(kind: Kind, given: Mapping[str, Choice]) -> Options:
    try:
        options = msgspec.convert(dict(given), Options)
    except msgspec.ValidationError as error:
        cause, _, name = str(error).partition(" - at `$.")
        keys = ("options", name.rstrip("`")) if name else ("options",)
        raise BadValue(f"{', '.join(keys)}: {plainly(cause)}", *keys) from error
    if not (options.area in AREAS if kind == "area" else "area" not in given):
        raise BadValue('a scenario of the kind "area", and no other, has the option area, from A1 to D5', "options")
    return options


class Setting:
    def __init__(
        self, kind: Kind, options: Options, charts: Charts, table: Callable[[str], Board], grounds: Memo[Board, Ground]
    ) -> None:
        self.kind, self.options, self.charts = kind, options, charts
        self.table = table
        """The battle map of an area, such as `B2`."""
        self.grounds: Memo[str, Ground] = Memo(lambda area: grounds[table(area)])
        self.campaign = kind == "campaign"
        self.active = self.campaign and options.german == "active"
        self.americans = tuple(COMPANIES)[: options.players]
        self.columns = COLUMNS[: options.players + 1] if self.active else COLUMNS

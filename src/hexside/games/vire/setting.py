"""All that stays the same while a campaign or a lone battle is played."""

from collections.abc import Callable, Mapping
from typing import cast

from hexside.games.vire.charts import Charts
from hexside.games.vire.engagement import Mode
from hexside.games.vire.forces import COMPANIES
from hexside.kit import Board, Choice, Reference

COLUMNS, ROWS = "ABCD", 5
AREAS = tuple(f"{column}{row}" for row in range(1, ROWS + 1) for column in COLUMNS)
OWN_TABLE = "Hedgerows"
"""The name of the area in a battle that has a map of its own."""


class Setting:
    def __init__(self, options: Mapping[str, Choice], reference: Reference, maps: Callable[[str], Board]) -> None:
        self.options, self.reference, self._maps = options, reference, maps
        self.charts = Charts(reference)
        self.german_list = self.charts.german_list
        self.americans = tuple(COMPANIES)[: int(options.get("players", 1))]
        self.campaign = "german" in options
        self.active = options.get("german") == "active"
        self.mode = cast(Mode, options.get("battles", "screen"))
        self.columns = COLUMNS[: len(self.americans) + 1] if self.active else COLUMNS

    def table(self, area: str) -> Board:
        """The battle map of an area, such as `B2`."""
        return self._maps(area.lower())

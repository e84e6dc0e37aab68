"""All that stays the same while a campaign or a lone battle is played."""

from collections.abc import Callable, Mapping

from hexside.games.vire.forces import COMPANIES, Item
from hexside.kit import Board, Choice, Reference


class Setting:
    def __init__(self, options: Mapping[str, Choice], reference: Reference, maps: Callable[[str], Board]) -> None:
        self.options, self.reference, self._maps = options, reference, maps
        self.campaign = "german" in options
        self.americans = tuple(COMPANIES)[: int(options.get("players", 1))]
        self.german_list = reference.table("german_prices").read(Item)

    def table(self, area: str) -> Board:
        """The battle map of an area, such as `B2`."""
        return self._maps(area.lower())

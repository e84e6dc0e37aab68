"""Writing a battle in the editor. Its forces are bought and deployed in play, so it is a table and its options."""

from copy import deepcopy

from msgspec import Struct

from hexside.games.vire import charts
from hexside.games.vire.setting import COLUMNS, ROWS
from hexside.games.vire.skirmish import charts as skirmish
from hexside.games.vire.skirmish.ground import LAST_ROW
from hexside.kit import About, BadValue, Board, Draft, Drafting, Grid, Reference, Words

_TABLE = Grid((1, 20), (1, LAST_ROW), "digits", "odd")
_NOT_GROUND = ("bocage", "stream", "embankment")


class Bare(Struct, forbid_unknown_fields=True):
    """A scenario of this game has only the common keys."""


class Survey(Drafting):
    kind = Bare
    about = About(title="")
    sizes = ((20, 20), (LAST_ROW, LAST_ROW))
    advice = "Here each side buys and deploys its forces in play. The scenario's options say how strong they are."

    def __init__(self, reference: Reference, battle: Draft, campaign: Board) -> None:
        self._reference, self._battle, self._campaign = reference, battle, campaign

    @property
    def words(self) -> Words:
        terrain = tuple(row.id for row in self._reference.table("battle_terrain").rows if row.id not in _NOT_GROUND)
        lines, edges = ("road", "primary-road", "railway"), ("bocage", "stream", "bridge")
        return Words(terrain=terrain, lines=lines, edges=edges, heights=(0, 2))

    def check_tables(self) -> None:
        charts.Charts(self._reference)
        skirmish.Charts(self._reference)

    def grid(self, columns: int, rows: int) -> Grid:
        return _TABLE

    def check_map(self, board: Board) -> None:
        if board.hexes == self._campaign.hexes:
            return
        super().check_map(board)
        if board.grid != _TABLE or len(board.hexes) != 20 * LAST_ROW:
            cause = f"a table has 20 columns of {LAST_ROW} hexes, with the odd ones lower"
            raise BadValue(f"{cause}, and the campaign map its {len(COLUMNS) * ROWS} areas as ours has them", "grid")
        for line in board.lines:
            if line.feature not in self.words.lines:
                raise BadValue(f"a table has no {line.feature!r}. It may have {', '.join(self.words.lines)}", "lines")

    def blank(self, board: Board) -> Draft:
        return self.copied({key: deepcopy(self._battle[key]) for key in ("seats", "options")}, board)

    def copied(self, draft: Draft, board: Board) -> Draft:
        """With no choice of area, a battle is fought on its own map."""
        return draft | {"options": {key: option for key, option in draft["options"].items() if key != "area"}}

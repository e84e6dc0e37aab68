"""Writing a battle in the editor. Its forces are bought and deployed in play, so it is a table and its options."""

from copy import deepcopy

from hexside.games.vire.charts import Charts
from hexside.games.vire.setting import COLUMNS, ROWS, Particulars
from hexside.games.vire.skirmish.charts import SkirmishCharts
from hexside.games.vire.skirmish.ground import LAST_COLUMN, LAST_ROW, TABLE
from hexside.kit import About, BadValue, Board, Draft, Drafting, Grid, Reference, Words

_NOT_GROUND = ("bocage", "stream", "embankment")


class BattleDrafting(Drafting):
    kind = Particulars
    unlisted = ("kind",)
    about = About(title="")
    sizes = ((LAST_COLUMN, LAST_COLUMN), (LAST_ROW, LAST_ROW))
    advice = "Here each side buys and deploys its forces in play. The scenario's options say how strong they are."

    def __init__(self, reference: Reference, battle: Draft, campaign: Board) -> None:
        self._reference, self._battle, self._campaign = reference, battle, campaign

    @property
    def words(self) -> Words:
        terrain = tuple(row.id for row in self._reference.table("battle_terrain").rows if row.id not in _NOT_GROUND)
        lines, edges = ("road", "primary-road", "railway"), ("bocage", "stream", "bridge")
        return Words(terrain=terrain, lines=lines, edges=edges, heights=(0, 2))

    def check_tables(self) -> None:
        Charts(self._reference)
        SkirmishCharts(self._reference)

    def grid(self, columns: int, rows: int) -> Grid:
        return TABLE

    def check_map(self, board: Board) -> None:
        if board.hexes == self._campaign.hexes:
            return
        super().check_map(board)
        if board.grid != TABLE or len(board.hexes) != LAST_COLUMN * LAST_ROW:
            cause = f"a table has {LAST_COLUMN} columns of {LAST_ROW} hexes, with the odd ones lower"
            raise BadValue(f"{cause}, and the campaign map its {len(COLUMNS) * ROWS} areas as ours has them", "grid")
        for line in board.lines:
            if line.feature not in self.words.lines:
                raise BadValue(f"a table has no {line.feature!r}. It may have {', '.join(self.words.lines)}", "lines")

    def blank(self, board: Board) -> Draft:
        return self.copied({key: deepcopy(self._battle[key]) for key in ("kind", "seats", "options")}, board)

    def copied(self, draft: Draft, board: Board) -> Draft:
        """The copy of a battle is fought on its own map."""
        if draft.get("kind") != "area":
            return draft
        options = {key: option for key, option in draft["options"].items() if key != "area"}
        return draft | {"kind": "battle", "options": options}

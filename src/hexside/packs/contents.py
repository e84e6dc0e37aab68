"""What a pack holds, for a list."""

from collections.abc import Iterator

from msgspec import Struct

from hexside.content import catalogue, corrections
from hexside.content.file_title import map_path, scenario_path
from hexside.packs.pack import Pack


class Item(Struct, frozen=True):
    game: str
    path: str
    """Within the game's folder."""
    title: str
    replaces: bool
    """The game has one of that name."""
    scenario: str | None = None
    """The name of one that shows it."""
    draft: bool = False


def contents(pack: Pack) -> Iterator[Item]:
    """A map that only the pack's own scenarios use is not listed apart from them."""
    for game in pack.games:
        try:
            yield from _items(pack, game)
        except ValueError as error:  # It was sound when it was installed, and must still be there to export or remove.
            yield Item(game, "", f"Files that this Hexside cannot use: {error}", replaces=False)


def _items(pack: Pack, game: str) -> Iterator[Item]:
    whole = pack.whole(game)
    title = catalogue.file_title(game, whole)
    names = title.names("scenarios")
    for name in (name for name in names if scenario_path(name) in whole):
        common, path = title.common(name), scenario_path(name)
        yield Item(game, path, common.title, title.ours.has(path), name, common.draft)
    for path in (path for path in whole if path.startswith("maps/")):
        users = [name for name in names if path in (map_path(title.common(name).map), *title.borrowed(name))]
        if title.ours.has(path) or not users:
            heading = f"The map “{title.document(path).table['about']['title']}”"
            yield Item(game, path, heading, title.ours.has(path), next(iter(users), None))
    if rows := sum(map(len, title.corrections.values())):
        yield Item(game, corrections.FILE, f"{rows} row{'s' * (rows > 1)} of the charts and counters", True)

"""Turn notices, by Apprise. Every address is the operator's: a player can only choose one by its name."""

import logging
import re
from collections.abc import Sequence

from hexside.server import calls
from hexside.server.settings import Settings
from hexside.server.store import Listing, Store

MOST_TRIES = 3
SECONDS_BETWEEN_TRIES = 300

_NAMED = re.compile(r"([^=:/]+)=(.+)", re.DOTALL)
log = logging.getLogger("hexside")


def read_addresses(given: Sequence[str]) -> tuple[tuple[str, ...], dict[str, str]]:
    """Each is `URL`, for every notice, or `NAME=URL`, which a player may choose. An error never quotes an address."""
    channels, contacts = list[str](), dict[str, str]()
    for number, text in enumerate(given, 1):
        import apprise

        name, address = named.groups() if (named := _NAMED.fullmatch(text)) else (None, text)
        if not apprise.Apprise().add(address):
            raise ValueError(f"--notify number {number} is not an address that Apprise knows, such as json://host/path")
        if name is None:
            channels.append(address)
        elif contacts.setdefault(name.strip(), address) != address:
            raise ValueError(f"--notify has two addresses for {name}")
    return tuple(channels), contacts


class Notices:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store, self._settings = store, settings

    def send_due(self) -> None:
        while call := calls.take(self._store.database, SECONDS_BETWEEN_TRIES):
            games = [game for game in self._store.listings([call.game]) if call.seat in game.summary.called]
            if all(self._send(game, call.seat) for game in games) or call.tries >= MOST_TRIES:
                calls.drop(self._store.database, call)

    def _send(self, game: Listing, seat: str) -> bool:
        """False if it is worth another try, which is when nobody at all was told."""
        import apprise

        settings, summary = self._settings, game.summary
        addresses = {f"unnamed address {number}": each for number, each in enumerate(settings.channels, 1)}
        if (contact := game.company.contacts.get(seat, "")) in settings.contacts:
            addresses[f"the address of {contact}"] = settings.contacts[contact]
        who = next(each.title for each in summary.seats if each.id == seat)
        # A name is a player's text. Without punctuation it can be no link, mention, markup or header.
        if name := " ".join(re.findall(r"[^\W_]+", game.company.names.get(seat, ""))):
            who += f" ({name})"
        body = f"{summary.title}, {summary.heading}: the game is waiting for {who}."
        if settings.address:
            body += f"\n{settings.address}/#/game/{game.id}"
        title = f"Hexside: {who} to play"
        # Apprise raises nothing, and its own log may quote an address, so only the name is given.
        failed = [
            label
            for label, address in addresses.items()
            if not apprise.Apprise(address).notify(body, title, body_format=apprise.NotifyFormat.TEXT)
        ]
        if failed:
            log.warning("A turn notice for %s in game %s did not reach %s", seat, game.id, " or ".join(failed))
        return not addresses or len(failed) < len(addresses)

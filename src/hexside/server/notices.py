"""Turn notices, by Apprise. Every address is the operator's: a player can only choose one by its name."""

import logging
import re
from collections.abc import Sequence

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
        for call in self._store.take_due_calls(SECONDS_BETWEEN_TRIES):
            games = [game for game in self._store.listings([call.game]) if call.seat in game.summary.called]
            if all(self._send(game, call.seat) for game in games) or call.tries + 1 >= MOST_TRIES:
                self._store.drop_call(call.game, call.seat)

    def _send(self, game: Listing, seat: str) -> bool:
        """False if it is worth another try, which is when nobody at all was told."""
        import apprise

        settings, summary = self._settings, game.summary
        own = settings.contacts.get(game.company.contacts.get(seat, ""))
        addresses = [*settings.channels, *([own] if own else [])]
        who = next(each.title for each in summary.seats if each.id == seat)
        # A name is a player's text. Without punctuation it can be no link, mention, markup or header.
        if name := " ".join(re.findall(r"[^\W_]+", game.company.names.get(seat, ""))):
            who += f" ({name})"
        body = f"{summary.title}, {summary.heading}: the game is waiting for {who}."
        if settings.address:
            body += f"\n{settings.address}/#/game/{game.id}"
        title = f"Hexside: {who} to play"
        sent = [
            bool(apprise.Apprise(address).notify(body, title, body_format=apprise.NotifyFormat.TEXT))
            for address in addresses
        ]
        if not all(sent):
            log.warning("A turn notice for %s in game %s was not delivered", seat, game.id)
        return any(sent) or not addresses

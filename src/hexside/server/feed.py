"""What a seat's WebSocket is sent."""

from typing import Any

import msgspec

from hexside.engine.events import shown, told_to
from hexside.engine.moment import Moment
from hexside.engine.views import Json
from hexside.server.sitting import Sitting


class Feed:
    """Turns each state of the game into what is news to one seat."""

    def __init__(self, seat: str, patches: bool) -> None:
        self._seat, self._patches = seat, patches
        self._told = self._heard = 0
        self._now: Moment | None = None
        self._view: Json = {}

    def news(self, sitting: Sitting) -> str | None:
        now, view, last = sitting.match.now, sitting.view(self._seat), self._view
        shared = now.log.shared_with(self._now.log) if self._now else 0
        dropped = len(told_to(self._seat, self._now.log.since(shared))) if self._now else 0
        keep, events = self._told - dropped, shown(self._seat, now.log.since(shared))
        talk = sitting.talk.since(self._heard)
        self._now, self._view, self._told, self._heard = now, view, keep + len(events), len(sitting.talk)
        changed = {key: value for key, value in view.items() if key not in last or last[key] != value}
        if not (changed or events or dropped or talk):
            return None
        whole = not self._patches or view.keys() != last.keys()
        seen = {"view": view} if whole else {"patch": _with_known_items_numbered(changed, last)}
        return msgspec.json.encode({**seen, "keep": keep, "events": events, "talk": talk}).decode()


def _with_known_items_numbered(changed: Json, last: Json) -> Json:
    """A campaign has hundreds of pieces, and an action changes a few. The rest go by their places in the last view."""
    for key in changed.keys() & {"pieces", "overlays"}:
        old: dict[str, tuple[int, Any]] = {item.id: (place, item) for place, item in enumerate(last[key])}
        changed[key] = [known[0] if (known := old.get(item.id)) and known[1] == item else item for item in changed[key]]
    return changed

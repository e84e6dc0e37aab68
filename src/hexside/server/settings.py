"""What the operator has chosen."""

from msgspec import Struct, field

SHORTEST_KEY = 16


class Settings(Struct, frozen=True, kw_only=True):
    db: str
    address: str | None = None
    """The origin at which other computers reach the server, such as `https://games.example`. None on loopback alone."""
    key: str | None = None
    """The host's key. With none, anyone who can reach the server is its host."""
    channels: tuple[str, ...] = ()
    """Apprise addresses that get every turn notice."""
    contacts: dict[str, str] = field(default_factory=dict)
    """Apprise addresses by name. A player may choose a name, and never sees its address."""
    notice_delay: float = 60

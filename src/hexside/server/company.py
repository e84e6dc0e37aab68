"""The people at a game: who holds which link, what they have asked of each other, and what they say."""

import hashlib
import secrets
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Literal

from msgspec import Struct, field, structs

HOST = "host"
"""The role of whoever made the game. It hands out links, and sees what a spectator sees."""
MOST_TOKENS = 20
"""For one role. The lobby issues more each time that another browser resumes a local game."""

Matter = Literal["take-back", "resignation", "typed-dice"]


class Forbidden(Exception):
    """The token is good, and its holder may not do this."""


class Remark(Struct, frozen=True):
    text: str
    time: str
    seat: str | None = None
    """None for an announcement, which only the server makes."""
    name: str = ""
    notable: bool = False
    """It bears on who can see or play what, so nobody is to miss it."""


class Proposal(Struct, frozen=True):
    by: str
    agreed: tuple[str, ...]


class Company(Struct, frozen=True, omit_defaults=True):
    roles: dict[str, str] = field(default_factory=dict)
    """By the digest of each token that is good: a seat, `umpire`, `spectator` or `host`."""
    names: dict[str, str] = field(default_factory=dict)
    """By role, of those that have been claimed. A name may be empty."""
    opened: tuple[str, ...] = ()
    """The roles whose invitations were used without being claimed."""
    contacts: dict[str, str] = field(default_factory=dict)
    """By seat, which of the operator's contacts gets its turn notices."""
    proposals: dict[Matter, Proposal] = field(default_factory=dict)
    server_rolls: bool = False
    """Typed dice have been given up in mid-game. A record has one kind of roll, so the server now types them."""

    def admitting(self, tokens: dict[str, str]) -> "Company":
        roles = self.roles | {digest(token): role for role, token in tokens.items()}
        old = {key for role in tokens for key in [key for key in roles if roles[key] == role][:-MOST_TOKENS]}
        return structs.replace(self, roles={key: role for key, role in roles.items() if key not in old})

    def revoking(self, *roles: str) -> "Company":
        return structs.replace(self, roles={key: role for key, role in self.roles.items() if role not in roles})

    def proposing(self, matter: Matter, proposal: Proposal | None) -> "Company":
        others = {key: each for key, each in self.proposals.items() if key != matter}
        return structs.replace(self, proposals=others | {matter: proposal} if proposal else others)


def new_tokens(roles: Iterable[str]) -> dict[str, str]:
    return {role: secrets.token_urlsafe(24) for role in roles}


def digest(token: str) -> str:
    """192 random bits need no salt, and no slow hash."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def timestamp() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")

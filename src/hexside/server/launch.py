"""Starting the server: on loopback, unless the operator chooses otherwise."""

import gc
import ipaddress
import os
import secrets
import socket
import threading
import webbrowser
from contextlib import suppress
from urllib.parse import urlsplit

import ifaddr
import uvicorn
from msgspec import structs

from hexside.server.app import create_app
from hexside.server.limits import MOST_BODY_BYTES
from hexside.server.settings import SHORTEST_KEY, Settings

LOOPBACK = "127.0.0.1"
USUAL_PORTS = range(8044, 8064)


def launch(settings: Settings, host: str, port: int | None, open_browser: bool) -> None:
    listener = _listen(host, port)
    port = listener.getsockname()[1]
    given_key, settings = settings.key, reachable(settings, host, port)
    app = create_app(settings)
    bound = ipaddress.ip_address(host)
    here = _origin(LOOPBACK if bound.is_unspecified else host, port)
    lobby = f"{here}/#/key/{settings.key}" if settings.key else f"{here}/"
    print(f"Hexside is at {settings.address or here}/")
    if settings.key and not given_key:
        print(f"Starting games needs the host's key, which is new at each start unless --key gives it: {settings.key}")
    if settings.address and settings.address.startswith("http:"):
        print("Links travel unencrypted. Beyond a network that you trust, put TLS in front and give its --url.")
    print("Every move is stored as it is made. Press Ctrl+C to stop.", flush=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(lobby,), daemon=True).start()
    tune_the_interpreter()
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        server_header=False,
        ws_max_size=MOST_BODY_BYTES,
        # Messages are patches already, and a compressor for each connection would take 300 KB.
        ws_per_message_deflate=False,
        # Longer than Caddy keeps an idle connection, or a move could be sent on one that we were just closing.
        timeout_keep_alive=130,
        timeout_graceful_shutdown=3,
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def reachable(settings: Settings, host: str, port: int) -> Settings:
    """A server that other computers can reach has an address for its links, and always a key."""
    bound, key = ipaddress.ip_address(host), settings.key
    address = _checked(settings.address) if settings.address else None
    if address is None and not bound.is_loopback:
        address = _origin(_on_the_network() if bound.is_unspecified else host, port)
    if key is not None and not (len(key) >= SHORTEST_KEY and key.isascii() and key.isprintable() and " " not in key):
        raise ValueError(f"The host's key needs {SHORTEST_KEY} characters or more, of ASCII and with no spaces.")
    return structs.replace(settings, address=address, key=key or (address and secrets.token_urlsafe(18)))


def _checked(url: str) -> str:
    """As a browser would give it in `Origin`."""
    parts = urlsplit(url.lower())
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/") or "@" in parts.netloc:
        raise ValueError("--url takes the address that players will use, with no path, such as https://games.example")
    return f"{parts.scheme}://{parts.netloc.removesuffix(':443' if parts.scheme == 'https' else ':80')}"


def _origin(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}{'' if port == 80 else f':{port}'}"


def _on_the_network() -> str:
    """The likeliest of this computer's addresses: a home network's before a container's or a tunnel's."""
    found = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)]
    usable = [ip for ip in found if not ip.startswith(("127.", "169.254."))]
    if not usable:
        raise ValueError("This computer has no network address. Join a network, or give one with --url.")
    return min(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))


def _listen(host: str, port: int | None) -> socket.socket:
    """Listening before the browser opens, so that its first request waits and does not fail."""
    try:
        family = socket.AF_INET6 if ipaddress.ip_address(host).version == 6 else socket.AF_INET
    except ValueError:
        raise ValueError(
            f"--host takes one of this computer's IP addresses, or 0.0.0.0 for all, not {host!r}"
        ) from None
    for candidate in USUAL_PORTS if port is None else [port]:
        try:
            listener = socket.create_server((host, candidate), family=family, dualstack_ipv6=host == "::")
        except OSError as error:
            cause = os.strerror(error.errno or 0).lower()
        else:
            # Accepted connections inherit this; without it each small answer can wait 40 ms.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise ValueError(f"Cannot serve on port {candidate} of {host}: {cause}. Choose another with --port.")


def tune_the_interpreter() -> None:
    """An action must not wait behind a collection of every map in memory."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)

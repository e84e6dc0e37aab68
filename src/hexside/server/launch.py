"""Starting the server on loopback."""

import os
import socket
import threading
import webbrowser
from contextlib import suppress

import uvicorn

from hexside.server.app import create_app
from hexside.server.guards import MOST_BODY_BYTES
from hexside.server.schema import default_url

LOOPBACK = "127.0.0.1"
USUAL_PORTS = range(8044, 8064)


def launch(port: int | None, db: str | None, open_browser: bool) -> None:
    listener = _listen(port)
    app = create_app(db or default_url())
    address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
    print(f"Hexside is at {address}\nEvery move is stored as it is made. Press Ctrl+C to stop.", flush=True)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    config = uvicorn.Config(app, log_level="warning", ws_max_size=MOST_BODY_BYTES, timeout_graceful_shutdown=3)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def _listen(port: int | None) -> socket.socket:
    """Listening before the browser opens, so that its first request waits and does not fail."""
    for candidate in USUAL_PORTS if port is None else [port]:
        try:
            listener = socket.create_server((LOOPBACK, candidate))
        except OSError as error:
            cause = os.strerror(error.errno or 0).lower()
        else:
            # Accepted connections inherit this; without it each small answer can wait 40 ms.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise ValueError(f"Cannot serve on port {candidate}: {cause}. Choose another with --port.")

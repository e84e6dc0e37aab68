"""A real server and a real Chromium. A test fails if its page puts an unexpected error on the console."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx2
import pytest

from tests.browser.table import Table

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
)
PATIENCE_SECONDS = 60


class Server:
    """`hexside serve` in a process of its own, on loopback."""

    def __init__(self, folder):
        self.folder = folder
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx2.Client(base_url=f"{self.url}/api", trust_env=False, timeout=PATIENCE_SECONDS)
        self.process = None
        self._install_the_club()

    def _install_the_club(self):
        package = self.folder / "club-0.dist-info"
        package.mkdir()
        (package / "METADATA").write_text("Name: club\nVersion: 0\n")
        (package / "entry_points.txt").write_text("[hexside.games]\nclub = club:Club\n")
        shutil.copy(Path(__file__).with_name("club.py"), self.folder)

    def start(self):
        if self.process:
            return
        command = [sys.executable, "-c", "from hexside.cli import main; main()", "serve", "--no-open"]
        command += ["--port", str(self.port), "--db", f"sqlite:///{self.folder / 'games.db'}"]
        output = self.folder / "server.txt"
        with output.open("a") as sink:
            self.process = subprocess.Popen(command, cwd=self.folder, stdout=sink, stderr=subprocess.STDOUT)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                self.http.get("/games").raise_for_status()
                return
            except httpx2.TransportError:
                time.sleep(0.05)
        self.stop()
        pytest.fail(f"the server did not start:\n{output.read_text()}")

    def stop(self):
        """With no warning, as a power cut would."""
        if self.process:
            self.process.kill()
            self.process.wait()
            self.process = None


@pytest.fixture(scope="session")
def chromium():
    wanted = os.environ.get("HEXSIDE_CHROMIUM")
    path = next(filter(None, map(shutil.which, [wanted] if wanted else BROWSERS)), None)
    if not path:
        lack = f"HEXSIDE_CHROMIUM names {wanted}, which is no program" if wanted else "there is no Chromium on the PATH"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"Browser tests need Chromium, and {lack}")
    return path


@pytest.fixture(scope="session")
def browser(chromium):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_SECONDS * 1000 / 2)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def _server(chromium, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"))
    yield server
    server.stop()
    server.http.close()


@pytest.fixture
def server(_server):
    """Running, even if the last test stopped it. Its database is shared by all tests."""
    _server.start()
    return _server


@pytest.fixture
def open_table(browser, server):
    """Makes a `Table` in a browser of its own. `speed` is the computer's; the rest goes to Playwright's context."""
    tables = []

    def open_table(speed="instant", **settings):
        context = browser.new_context(
            **{"viewport": {"width": 1366, "height": 800}, "reduced_motion": "reduce", "base_url": server.url}
            | settings,
            storage_state={
                "origins": [{"origin": server.url, "localStorage": [{"name": "hexside:speed", "value": f'"{speed}"'}]}]
            },
        )
        context.set_default_timeout(PATIENCE_SECONDS * 1000 / 2)
        tables.append(Table(context.new_page(), server, touch=settings.get("has_touch", False)))
        return tables[-1]

    yield open_table
    errors = [
        error for table in tables for error in table.errors if not any(re.search(ok, error) for ok in table.tolerated)
    ]
    for table in tables:
        table.page.context.close()
    assert not errors


@pytest.fixture
def table(open_table):
    return open_table()


@pytest.fixture
def page(table):
    return table.page

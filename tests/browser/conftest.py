"""A real server and a real Chromium. A test fails if its page puts an unexpected error on the console."""

import os
import re
import shutil

import pytest

from tests.browser.table import Table
from tests.servers import PATIENCE_SECONDS, Server

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
)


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


@pytest.fixture(scope="session")
def _idle_pages():
    """Opening a browser and fetching the client's code costs more than most tests do, so pages are used again."""
    return []


@pytest.fixture
def open_table(browser, server, _idle_pages, request):
    """Makes a `Table` in a browser of its own. `speed` is the computer's; the rest goes to Playwright's context.

    A test that changes the page in a way that would outlast it asks for a `fresh` one.
    """
    tables, reusable, shared, failures = [], [], server, request.session.testsfailed

    def open_table(speed="instant", server=server, fresh=False, **settings):
        usual = speed == "instant" and server is shared and not (fresh or settings)
        page = _idle_pages.pop() if usual and _idle_pages else new_page(browser, server, speed, settings)
        tables.append(Table(page, server, touch=settings.get("has_touch", False)))
        if usual:
            reusable.append(tables[-1])
        return tables[-1]

    yield open_table
    for table in tables:
        if table in reusable and request.session.testsfailed == failures and not table.page.is_closed():
            table.clear()
            _idle_pages.append(table.page)
        else:
            table.page.context.close()
    assert not [
        error for table in tables for error in table.errors if not any(re.search(ok, error) for ok in table.tolerated)
    ]
    if any(table.unaudited for table in tables):
        pytest.skip("The pages were not checked with axe, which `npm ci` installs")


def new_page(browser, server, speed, settings):
    context = browser.new_context(
        **{"viewport": {"width": 1366, "height": 800}, "reduced_motion": "reduce", "base_url": server.url} | settings,
        storage_state={
            "origins": [{"origin": server.url, "localStorage": [{"name": "hexside:speed", "value": f'"{speed}"'}]}]
        },
    )
    context.set_default_timeout(PATIENCE_SECONDS * 1000 / 2)
    return context.new_page()


@pytest.fixture
def table(open_table):
    return open_table()


@pytest.fixture
def page(table):
    return table.page

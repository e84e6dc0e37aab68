import os

import pytest

from hexside.cli import main
from tests.servers import Cluster


@pytest.fixture
def run(monkeypatch, capsys):
    """The `hexside` command: its exit status, what it printed, and what it said on stderr."""

    def command(*words):
        monkeypatch.setattr("sys.argv", ["hexside", *map(str, words)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *capsys.readouterr()

    return command


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs all that the tests need, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"No test may be skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def cluster():
    if not Cluster.programs():
        pytest.skip("This needs PostgreSQL's initdb and pg_ctl, and Hexside's extra `postgres`")
    with Cluster() as running:
        yield running

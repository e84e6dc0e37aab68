import os
import secrets
from pathlib import Path

import pytest

from hexside.cli import main
from tests.luck import sitecustomize
from tests.servers import Cluster


@pytest.fixture(autouse=True)
def _the_same_luck(request, monkeypatch, tmp_path_factory):
    """Seeds follow from the test's name. HEXSIDE_LUCK, set to any word, gives every test other dice."""
    file = tmp_path_factory.getbasetemp() / "luck.txt"
    (draft := file.with_suffix(".new")).write_text(ascii((request.node.nodeid, os.environ.get("HEXSIDE_LUCK"))))
    draft.replace(file)
    monkeypatch.setenv("HEXSIDE_TEST_LUCK", str(file))
    monkeypatch.setenv("PYTHONPATH", str(Path(sitecustomize.__file__).parent), prepend=os.pathsep)
    monkeypatch.setattr(secrets, "randbits", sitecustomize.randbits)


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

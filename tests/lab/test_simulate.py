import csv
import json
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from distributed import LocalCluster

import hexside
from hexside.lab import spread
from hexside.lab.rates import change, wilson
from tests.servers import running

QUICK = ["simulate", "d-day/examples", "--seed", 4, "--seat", "allied=random", "--seat", "german=random", "--json"]


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def from_the_manual(flag):
    page = (Path(__file__).parents[2] / "docs/lab.md").read_text(encoding="utf-8")
    return re.search(rf"^hexside (simulate .*{flag}.*)", page, re.MULTILINE)[1].split()


def rows(folder):
    with (folder / "games.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def started(*words):
    """The command as a terminal starts it. A shell's background job, as the tests may be, hands down a deaf Ctrl+C."""
    script = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    command = [sys.executable, "-c", f"{script}; from hexside.cli import main; main()", *map(str, words)]
    return running(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def scheduler(n_workers=0, **more):
    return LocalCluster(
        n_workers=n_workers,
        protocol="tcp",
        **more,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    )


def gated_agent(folder, games):
    """Each process plays so many games with it, and then stalls until the file `go` exists."""
    (folder / "gated.py").write_text(f"""
import os, pathlib, random, time
HOME, seated = pathlib.Path({str(folder)!r}), []

class Gated:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        seated.append(self)

    def choose(self, game, seat):
        while len(seated) > {games} and not (HOME / "go").exists():
            (HOME / f"stalled-{{os.getpid()}}").touch()
            time.sleep(0.02)
        return self.chance.choice(game.actions(seat))
""")
    return ["--seat", "allied=gated.py:Gated"]


def test_the_intervals_are_wilsons_and_newcombes():
    """The worked examples of Newcombe's two papers of 1998."""
    assert [round(x, 4) for x in (wilson(81, 263).low, wilson(81, 263).high)] == [0.2553, 0.3662]
    assert [round(x, 4) for x in (wilson(0, 20).low, wilson(0, 20).high)] == [0, 0.1611]
    moved = change(wilson(48, 80), wilson(56, 70))
    assert [round(x, 4) for x in (moved.rate, moved.low, moved.high)] == [0.2, 0.0524, 0.3339]


def test_a_comparison_gives_a_report_a_table_and_saves_that_replay(run, tmp_path):
    status, printed, _ = run(*from_the_manual("--compare"), "--games", 2, "--out", "run", "--jobs", 1, "--json")
    summary, table = json.loads(printed), rows(tmp_path / "run")
    assert (status, summary["games"]) == (0, 4)
    assert [arm["options"]["heavy_weapons_range"] for arm in summary["variants"]] == [False, True]
    assert summary["variants"][1]["changes"].keys() == {"allied", "german"}
    assert [row["seed"] for row in table[::2]] == [row["seed"] for row in table[1::2]]
    assert summary["wins"]["allied"] == sum(row["winner"] == "allied" for row in table)
    page = (tmp_path / "run/report.html").read_text(encoding="utf-8")
    assert all(f"<h2>{words}" in page for words in ("Who wins", "Length", "Losses", "Score", "Where the fighting"))
    for row in table:
        assert f'href="{row["save"]}"' in page
        assert hexside.load(tmp_path / "run" / row["save"]).result.reason == row["reason"]
    assert run("replay", tmp_path / "run" / table[-1]["save"])[1].splitlines()[-1] == table[-1]["reason"]


def test_a_folder_goes_on_with_its_own_run_and_refuses_any_other(run, tmp_path):
    run(*QUICK, "--games", 2, "--out", "run", "--jobs", 1)
    journal = tmp_path / "run/games.jsonl"
    journal.write_bytes(journal.read_bytes()[:-9])
    _, printed, said = run(*QUICK, "--games", 5, "--out", "run", "--jobs", 1)
    assert "1 of the 5 games have been played already" in said
    assert printed == run(*QUICK, "--games", 5, "--jobs", 1)[1]
    before = journal.read_bytes()
    assert "holds a run with another seed" in run(*QUICK, "--seed", 5, "--out", "run")[2]
    assert "in use for something else" in run(*QUICK, "--out", "run/games")[2]
    assert journal.read_bytes() == before


def test_ctrl_c_loses_no_finished_game(run, tmp_path):
    words = [*QUICK, *gated_agent(tmp_path, 3), "--games", 9]
    with started(*words, "--jobs", 2) as process:
        wait_until(lambda: len(list(tmp_path.glob("stalled-*"))) == 2)
        wait_until(lambda: any(path.read_text().count("\n") == 4 for path in tmp_path.rglob("games.jsonl")))
        process.send_signal(signal.SIGINT)
        assert "Run the same command" in process.communicate(timeout=60)[1]
    (tmp_path / "go").touch()
    _, resumed, said = run(*words, "--jobs", 1)
    assert "4 of the 9 games" in said
    assert run(*words, "--jobs", 1)[1:] == (resumed, "")


def test_a_cluster_that_loses_a_worker_gives_the_results_of_one_process(run, tmp_path):
    words = [*QUICK, *gated_agent(tmp_path, 2), "--games", 12]
    with scheduler() as cluster:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address, "--no-nanny"]
        command += ["--nthreads=2", "--no-dashboard", "--host=127.0.0.1"]
        workers = [subprocess.Popen(command, cwd=tmp_path.parent, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            wait_until(lambda: len(cluster.scheduler.workers) == 2)
            with started(*words, "--scheduler", cluster.scheduler_address, "--out", "spread") as process:
                wait_until((tmp_path / f"stalled-{workers[0].pid}").exists)
                workers[0].kill()
                (tmp_path / "go").touch()
                printed, said = process.communicate(timeout=120)
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    assert process.returncode == 0, said
    assert printed == run(*words, "--jobs", 1, "--out", "alone")[1]
    assert rows(tmp_path / "spread") == rows(tmp_path / "alone")


def test_a_scheduler_that_is_lost_in_mid_run_is_named(monkeypatch):
    monkeypatch.setattr(spread, "AHEAD", 2)
    with scheduler(n_workers=1, processes=False) as cluster:
        address = cluster.scheduler_address
        results = spread.on_cluster(abs, range(100), address)
        next(results)
    with pytest.raises(OSError, match=f"Dask cluster at {address}"):
        list(results)


def test_a_scheduler_that_is_not_there(run, monkeypatch):
    monkeypatch.setattr(spread, "CONNECT_SECONDS", 0.2)
    with scheduler() as cluster:
        address = cluster.scheduler_address
    status, _, said = run(*from_the_manual("--scheduler")[:-1], address)
    assert (status, f"No Dask scheduler answers at {address}" in said) == (2, True)


def test_a_users_agent_cannot_touch_the_true_game_and_its_error_stays_text(run, tmp_path):
    (tmp_path / "bots.py").write_text("""
class Meddler:
    def choose(self, game, seat):
        action = game.actions(seat)[-1]
        game.play(seat, action)
        return action

class Broken:
    def choose(self, game, seat):
        raise type("=Oops", (Exception,), {})("<script>")
""")
    assert run(*QUICK, "--games", 1, "--seat", "allied=bots:Meddler")[0] == 0
    status, printed, said = run(*QUICK, "--games", 1, "--seat", "allied=bots.py:Broken", "--out", "run")
    assert (status, json.loads(printed)["errors"], "=Oops: <script>" in said) == (1, 1, True)
    assert rows(tmp_path / "run")[0]["error"] == "'=Oops: <script>"
    assert "<script>" not in (tmp_path / "run/report.html").read_text(encoding="utf-8")
    assert hexside.load(tmp_path / "run/games/0001.json.gz").waiting == ("allied",)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--seat allied=nowhere.py:Bot", "no file nowhere.py"),
        ("--seat allied=nowhere:Bot", "No module named 'nowhere'"),
        ("--seat allied=json:Bot", "no attribute 'Bot'"),
        ("--seat allied=json:JSONDecoder", "no method choose"),
        ("--compare fog", "no option 'fog'"),
        ("--compare heavy_weapons_range=true,perhaps", "not 'perhaps'"),
        ("--compare heavy_weapons_range --option heavy_weapons_range=true", "both --option and --compare"),
    ],
)
def test_a_mistake_gets_one_line_and_status_2(run, words, cause):
    status, printed, said = run(*QUICK, *words.split())
    assert (status, printed, said.count("\n"), cause in said) == (2, "", 1, True)


def test_a_missing_extra_is_named(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _, said = run(*QUICK, "--scheduler", "tcp://127.0.0.1:1")
    assert (status, 'pip install ".[lab]"' in said) == (2, True)

"""Real servers for tests and benchmarks, on loopback: Hexside's, PostgreSQL's, and a stand-in for a chat webhook."""

import json
import os
import queue
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.util import find_spec
from itertools import count
from pathlib import Path

import httpx2

PATIENCE_SECONDS = int(os.environ.get("HEXSIDE_PATIENCE", 60))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def running(command, **how):
    """A process that is killed as the block ends. `Popen` alone would wait for it, for ever if the test has failed."""
    with subprocess.Popen(command, **how) as process:
        try:
            yield process
        finally:
            process.kill()


def eventually(look):
    """The first true value that `look` gives."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


class Server:
    """`hexside serve` in a process of its own. It also has the game of `browser/club.py`."""

    def __init__(self, folder, db=None, *arguments):
        self.folder, self.arguments = folder, arguments
        self.db = db or f"sqlite:///{folder / 'games.db'}"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx2.Client(base_url=f"{self.url}/api", trust_env=False, timeout=PATIENCE_SECONDS)
        self.output = folder / f"server-{self.port}.txt"
        self.process = None
        self._install_the_club()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        self.http.close()

    def _install_the_club(self):
        package = self.folder / "club-0.dist-info"
        package.mkdir(exist_ok=True)
        (package / "METADATA").write_text("Name: club\nVersion: 0\n")
        (package / "entry_points.txt").write_text("[hexside.games]\nclub = club:Club\n")
        shutil.copy(Path(__file__).parent / "browser" / "club.py", self.folder)

    def start(self):
        if self.process:
            return
        command = [sys.executable, "-c", "from hexside.cli import main; main()", "serve", "--no-open"]
        command += ["--port", str(self.port), "--db", self.db, *self.arguments]
        # Stand-ins are on loopback, and no proxy is to come between.
        environment = os.environ | {"no_proxy": "127.0.0.1"}
        with self.output.open("a") as sink:
            self.process = subprocess.Popen(command, cwd=self.folder, stdout=sink, stderr=sink, env=environment)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                self.http.get("/health").raise_for_status()
                return
            except httpx2.TransportError:
                time.sleep(0.05)
        self.stop()
        raise RuntimeError(f"the server did not start:\n{self.output.read_text()}")

    def stop(self):
        """With no warning, as a crash would."""
        if self.process:
            self.process.kill()
            self.process.wait()
            self.process = None


class Cluster:
    """A throw-away PostgreSQL. It refuses to run as root, so root runs it as `postgres`."""

    def __init__(self):
        self.folder, self.port, self._numbers = Path(tempfile.mkdtemp(prefix="hexside-pg-")), free_port(), count()
        self._user = "postgres" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self.folder, self._user)

    @staticmethod
    def programs():
        """The folder that has them, or None if PostgreSQL or its driver is not installed."""
        found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), *filter(None, [shutil.which("initdb")])]
        return Path(found[0]).resolve().parent if found and find_spec("psycopg") else None

    def __enter__(self):
        self._run("initdb", "--no-sync", "--auth=trust", "--username=hexside", "--encoding=UTF8", "--locale=C")
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k '' -c shared_buffers=32MB"
        self._run("pg_ctl", "start", "--wait", "--log", self.folder / "log", "--options", options)

    def crash(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def new_database(self):
        import psycopg

        root, name = f"postgresql://hexside@127.0.0.1:{self.port}", f"games_{next(self._numbers)}"
        with psycopg.connect(f"{root}/postgres", autocommit=True) as db:
            db.execute(f"CREATE DATABASE {name}")
        return f"{root}/{name}"

    def _run(self, program, *arguments):
        command = [self.programs() / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, check=True, user=self._user, cwd=self.folder, stdout=subprocess.DEVNULL)


class Webhook:
    """Takes what Apprise posts to `address`, and puts it in `heard`. It fails the first `failures` times."""

    def __init__(self, failures=0):
        self.heard, outcomes = queue.Queue(), iter([500] * failures)
        heard = self.heard

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                notice, status = json.loads(self.rfile.read(int(self.headers["Content-Length"]))), next(outcomes, 200)
                self.send_response(status)
                self.end_headers()
                if status == 200:
                    heard.put(notice | {"path": self.path})

            def log_message(self, *_):
                pass

        self._server = HTTPServer(("127.0.0.1", 0), Handler)
        self.address = f"json://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def next(self):
        return self.heard.get(timeout=PATIENCE_SECONDS)

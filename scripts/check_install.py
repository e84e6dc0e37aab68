"""Install outside the checkout, from a wheel of it and from its git URL, and use each installation.

    python scripts/check_install.py [--extras]

Each plays a move through the server, and takes the game under examples/. A feature whose extra is absent must say what
to install. With --extras, each source is also installed with each extra in turn, whose feature must then work.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

ROOT = Path(__file__).resolve().parents[1]
UV = [sys.executable, "-m", "uv", "--quiet"]
FEATURES = {
    "lab": ["hexside", "simulate", "d-day/examples", "--games=2", "--jobs=1", "--out=report"],
    "rl": ["python", "-c", "import hexside; hexside.env('d-day/examples').step(0)"],
    "postgres": ["hexside", "pack", "list", "--db={database}"],
}
"""A command that needs each extra."""


def fetch(url: str, body: object = None, token: str = "") -> bytes:
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
    request = Request(url, None if body is None else json.dumps(body).encode(), headers)
    with build_opener(ProxyHandler({})).open(request, timeout=60) as answer:
        data: bytes = answer.read()
    return data


def install(folder: Path, *arguments: object) -> None:
    subprocess.run([*UV, "pip", "install", "--python", folder, *map(str, arguments)], check=True, cwd=folder)


def run(folder: Path, program: str, *arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([folder / "bin" / program, *arguments], cwd=folder, capture_output=True, text=True)


def seconds_to_play(folder: Path) -> float:
    """From the start of `hexside` to a game's first move."""
    command = [str(folder / "bin" / "hexside"), "serve", "--no-open", "--port=0", "--db=games.db"]
    start = time.monotonic()
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            home = re.findall(r"http://\S+", server.stdout.readline())[0]
            for asset in re.findall(r'(?:src|href)="/(static/[^"]+)"', fetch(home).decode()):
                fetch(home + asset)
            fetch(f"{home}api/catalogue")
            game = json.loads(fetch(f"{home}api/games", {"scenario": "d-day/omaha"}))
            url = f"{home}api/games/{game['id']}"
            views: dict[str, Any] = {
                token: json.loads(fetch(f"{url}/view", token=token)) for token in game["seats"].values()
            }
            token, view = next(pair for pair in views.items() if pair[1]["actions"])
            fetch(f"{url}/actions", {"action": view["actions"][0], "at": view["at"]}, token)
            return time.monotonic() - start
        finally:
            server.terminate()


def check(source: str, extra: str, folder: Path, database: str) -> float:
    subprocess.run([*UV, "venv", "--python", sys.executable, folder], check=True)
    install(folder, *([f"hexside[{extra}] @ {source}"] if extra else ["--compile-bytecode", source]))
    seconds = seconds_to_play(folder)
    for name in [extra] if extra else FEATURES:
        done = run(folder, *(word.format(database=database) for word in FEATURES[name]))
        as_it_should = done.returncode == 0 if extra else done.returncode != 0 and f"[{name}]" in done.stderr
        assert as_it_should, f"{'With' if extra else 'Without'} the extra {name}: {done.stderr}"
    if not extra:
        install(folder, ROOT / "examples" / "crossroads")
        done = run(folder, "hexside", "soak", "crossroads/meeting", "--games=1", "--jobs=1")
        assert done.returncode == 0, done.stderr
    return seconds


def main(extras: list[str]) -> None:
    sys.path.insert(0, str(ROOT))
    from tests.servers import Cluster

    with tempfile.TemporaryDirectory() as scratch, Cluster() as cluster:
        subprocess.run([*UV, "build", "--wheel", "--out-dir", scratch, ROOT], check=True)
        sources = {"wheel": next(Path(scratch).glob("*.whl")).as_uri(), "git": f"git+{ROOT.as_uri()}"}
        for name, source in sources.items():
            for extra in ("", *extras):
                seconds = check(source, extra, Path(scratch, name + extra), cluster.new_database())
                print(f"From {name}, with {extra or 'no extra'}: first move after {seconds:.1f} s", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--extras", action="store_true")
    main(list(FEATURES) if parser.parse_args().extras else [])

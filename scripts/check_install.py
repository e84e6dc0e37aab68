"""Install outside the checkout, from a wheel of it and from its git URL, and play a move on each.

Prints how long `hexside` took from its start to a game's first prompt.
"""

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


def fetch(url: str, body: object = None, token: str = "") -> bytes:
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
    request = Request(url, None if body is None else json.dumps(body).encode(), headers)
    with build_opener(ProxyHandler({})).open(request, timeout=60) as answer:
        data: bytes = answer.read()
    return data


def seconds_to_play(source: str, folder: Path) -> float:
    subprocess.run([*UV, "venv", "--python", sys.executable, folder], check=True)
    subprocess.run([*UV, "pip", "install", "--compile-bytecode", "--python", folder, source], check=True, cwd=folder)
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


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run([*UV, "build", "--wheel", "--out-dir", scratch, ROOT], check=True)
        sources = {"wheel": str(next(Path(scratch).glob("*.whl"))), "git": f"git+{ROOT.as_uri()}"}
        for name, source in sources.items():
            print(f"From {name}: first move after {seconds_to_play(source, Path(scratch) / name):.1f} s")

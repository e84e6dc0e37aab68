"""How soon the largest set-up's page is ready, and how long its frames take while the map pans and zooms.

Run `python benchmarks/map_frames.py`. It starts a server and a headless Chromium without a graphics card, and fails if
a target is missed. The view moves on every frame that is measured, so no idle frame flatters the figures.
"""

import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

SCENARIO = "last-blitzkrieg/final-blitzkrieg"
READY_SECONDS = 2.0
FRAME_MS = 33.0
LOADS = 3
FRAMES = 240
WINDOW = (1440, 900)
QUIET = "--disable-background-networking --disable-component-update --disable-sync --no-first-run --disable-quic"

GESTURES = {
    "pan, far": ("pan", 0.2),
    "pan, most counters": ("pan", 0.4),
    "pan, close": ("pan", 1.0),
    "zoom, far to close": ("zoom", 0.15),
}

# Drags round a wide ellipse, or wheels in sixteenfold and out again, with one event to a frame.
PERFORM = """async ([gesture, count]) => {
  const surface = document.querySelector("hex-map .map-surface");
  const { x, y, width, height } = surface.getBoundingClientRect();
  const at = (across = 0, down = 0) => ({ clientX: x + width / 2 + across, clientY: y + height / 2 + down });
  const mouse = (type, where) => surface.dispatchEvent(new PointerEvent(type, { ...where, pointerType: "mouse" }));
  const frames = [];
  if (gesture === "pan") mouse("pointerdown", at());
  let before = await new Promise(requestAnimationFrame);
  for (let n = 1; n <= count; n++) {
    const turn = (2 * Math.PI * n) / (count / 2);
    const deltaY = (Math.sin(turn - 0.01) > 0 ? -6400 : 6400) / count;
    if (gesture === "pan") mouse("pointermove", at(500 * Math.sin(turn), 300 * (1 - Math.cos(turn))));
    else surface.dispatchEvent(new WheelEvent("wheel", { ...at(), deltaY }));
    const now = await new Promise(requestAnimationFrame);
    frames.push(now - before);
    before = now;
  }
  mouse("pointerup", at());
  return frames;
}"""

PAINTED = """async () => {
  const deadline = performance.now() + 60000;
  while (!document.querySelector("hex-map[data-painted] [data-piece]")) {
    if (performance.now() > deadline) throw new Error("The map was not drawn within a minute.");
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}"""

# The middle of the armies, where the map has most to draw.
LOOK = """(zoom) => {
  const map = document.querySelector("hex-map");
  const hexes = [...map.querySelectorAll("[data-piece]")].map((piece) => piece.dataset.at);
  const spots = hexes.map((hex) => ({ hex, ...map.screenPoint(hex) }));
  const spread = (a) => spots.reduce((sum, b) => sum + Math.hypot(a.x - b.x, a.y - b.y), 0);
  map.centreOn(spots.reduce((a, b) => (spread(a) <= spread(b) ? a : b)).hex, zoom);
}"""


@contextmanager
def server() -> Iterator[str]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    address = f"http://127.0.0.1:{port}"
    with tempfile.TemporaryDirectory() as folder:
        database = f"sqlite:///{folder}/games.db"
        command = [
            str(Path(sys.executable).with_name("hexside")),
            "serve",
            "--port",
            str(port),
            "--db",
            database,
            "--no-open",
        ]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            try:
                wait_for(address)
                yield address
            finally:
                process.terminate()


def wait_for(address: str) -> None:
    for _ in range(300):
        try:
            urllib.request.urlopen(address).close()
        except OSError:
            time.sleep(0.1)
        else:
            return
    sys.exit("The server did not start.")


def painted(page: Page) -> None:
    page.evaluate(PAINTED)


def seconds_to_ready(page: Page, url: str) -> float:
    """From the request for the page until every counter and every tile in view is drawn."""
    page.goto(url)
    painted(page)
    return float(page.evaluate("performance.now()")) / 1000


def frame_times(page: Page, gesture: str, zoom: float) -> list[float]:
    page.evaluate(LOOK, zoom)
    painted(page)
    frames: list[float] = page.evaluate(PERFORM, [gesture, FRAMES])
    return frames


def report_frames(page: Page) -> bool:
    met = True
    for name, (gesture, zoom) in GESTURES.items():
        frames = frame_times(page, gesture, zoom)
        median, slow = statistics.median(frames), statistics.quantiles(frames, n=20)[-1]
        print(f"{name:20} median {median:5.1f} ms, 95th percentile {slow:5.1f} ms, worst {max(frames):4.0f} ms")
        met &= slow < FRAME_MS
    return met


def main() -> None:
    with server() as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=[*QUIET.split(), "--disable-gpu"]
        )
        url = f"{address}/#/study/{SCENARIO}"
        loads = []
        for _ in range(LOADS):
            for context in browser.contexts:
                context.close()
            page = browser.new_page(viewport={"width": WINDOW[0], "height": WINDOW[1]})
            loads.append(seconds_to_ready(page, url))
        ready = statistics.median(loads)
        print(f"{SCENARIO}: {page.locator('hex-map [data-piece]').count()} pieces, {WINDOW[0]} by {WINDOW[1]} pixels")
        print(f"{'ready, empty cache':20} median {ready:5.2f} s of {', '.join(f'{load:.2f}' for load in loads)}")
        smooth = report_frames(page)
    if ready > READY_SECONDS or not smooth:
        sys.exit(f"Missed: the targets are {READY_SECONDS:g} s, and {FRAME_MS:g} ms at the 95th percentile.")


if __name__ == "__main__":
    main()

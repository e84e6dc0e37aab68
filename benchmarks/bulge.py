"""Whether the campaign of Last Blitzkrieg between rookies makes a bulge like the real one.

python benchmarks/bulge.py --games 5 --seed 1000 --picture docs/images/bulge.svg

The last scenario's set-up is the real position on the morning of 22 December. A game shows a bulge if by then the
Germans hold 6 of the 11 victory hexes that they really held, with St. Vith and one of Houffalize and Martelange among
them, and have not reached the Meuse.
"""

import argparse
import time
from collections.abc import Iterable, Iterator
from html import escape
from math import sqrt
from pathlib import Path

from msgspec import Struct

import hexside
from hexside.engine.game import match_of
from hexside.games.last_blitzkrieg.forces import army
from hexside.games.last_blitzkrieg.front import front_line
from hexside.games.last_blitzkrieg.geography import ardennes, geography
from hexside.games.last_blitzkrieg.position import Situation
from hexside.kit import Label

ST_VITH, HOUFFALIZE, MARTELANGE = "C30.11", "D8.31", "D4.05"
ENOUGH = 6
MEUSE = frozenset(
    hex for edge in ardennes().edges if edge.feature == "major-river" for side in edge.sides for hex in side
)
GERMAN, ALLIED, PAPER, WATER = "#b3261e", "#2f6b3a", "#f7f3e8", "#7fb0d6"


class Campaign(Struct, frozen=True):
    seed: int
    g: Situation
    reached_the_meuse: bool
    seconds_an_activation: float

    def shared_with(self, history: Situation) -> set[Label]:
        return german_towns(self.g) & german_towns(history)

    def bulges(self, history: Situation) -> bool:
        held = self.shared_with(history)
        deep = ST_VITH in held and not held.isdisjoint((HOUFFALIZE, MARTELANGE))
        return len(held) >= ENOUGH and deep and not self.reached_the_meuse


def german_towns(g: Situation) -> set[Label]:
    return {hex for hex, holder in g.state.holders.items() if holder == "german"}


def play(seed: int, history: Situation) -> Campaign:
    """To the end of the day before the historical set-up."""
    game, began = hexside.new("last-blitzkrieg/campaign", seed=seed), time.process_time()
    rookie, reached, activations = hexside.agent("rookie", seed), False, set()
    g = match_of(game).situation
    while game.waiting and g.state.turn < history.state.turn:
        game.play(game.waiting[0], rookie.choose(game, game.waiting[0]))
        g = match_of(game).situation
        reached |= not MEUSE.isdisjoint(army(g, "german").stacks)
        if (now := g.state.active) and now.snafu:
            activations.add((g.state.turn, now.formation, now.second))
    return Campaign(seed, g, reached, (time.process_time() - began) / len(activations))


def centre(hex: Label) -> complex:
    x, y = ardennes().hex(hex).point
    return complex(1.5 * x, sqrt(3) / 2 * y)


def stroke(hexsides: Iterable[tuple[Label, Label]], colour: str, width: float, opacity: float = 1) -> str:
    def segment(a: complex, b: complex) -> str:
        start, step = (a + b) / 2 - (b - a) * 0.5j / sqrt(3), (b - a) * 1j / sqrt(3)
        return f"M{start.real:.1f} {start.imag:.1f}l{step.real:.1f} {step.imag:.1f}"

    path = "".join(segment(centre(a), centre(b)) for a, b in hexsides)
    return f'<path d="{path}" stroke="{colour}" stroke-width="{width}" opacity="{opacity}"/>'


def dots(hexes: Iterable[Label], colour: str, size: float) -> str:
    path = "".join(f"M{at.real:.1f} {at.imag:.1f}h0" for at in map(centre, sorted(hexes)))
    return f'<path d="{path}" stroke="{colour}" stroke-width="{size}"/>'


def panel(g: Situation, named: set[Label]) -> Iterator[str]:
    for kind, width in (("river", 0.35), ("major-river", 1)):
        yield stroke((side for edge in ardennes().edges if edge.feature == kind for side in edge.sides), WATER, width)
    yield stroke(geography().front_line.hexsides, "#777", 0.6, 0.6)
    yield stroke(front_line(g), GERMAN, 0.7)
    yield dots(army(g, "allied").stacks, ALLIED, 1.3)
    yield dots(army(g, "german").stacks, GERMAN, 1.3)
    for town in (one for one in geography().victory_hexes if one.hex in named):
        at, fill = centre(town.hex), GERMAN if town.hex in german_towns(g) else "#fff"
        yield f'<rect x="{at.real - 1.1:.1f}" y="{at.imag - 1.1:.1f}" width="2.2" height="2.2" fill="{fill}"/>'
        yield f'<text x="{at.real:.1f}" y="{at.imag - 2:.1f}">{escape(town.name.split("-")[0])}</text>'


def picture(panels: dict[str, Situation], history: Situation) -> str:
    centres = [centre(hex) for hex in ardennes().hexes]
    left, top = min(at.real for at in centres), min(at.imag for at in centres)
    width, height = max(at.real for at in centres) - left, max(at.imag for at in centres) - top
    named = german_towns(history) | {
        one.hex for one in geography().victory_hexes if one.name in ("Bastogne", "Dinant", "Namur", "Malmedy")
    }
    whole = len(panels) * (width + 4)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {whole:.0f} {height + 13:.0f}" width="1500">',
        "<!-- Made by benchmarks/bulge.py -->",
        "<style>path{fill:none;stroke-linecap:round} rect{stroke:#222;stroke-width:.3}",
        f"text{{font:3.4px sans-serif;text-anchor:middle;paint-order:stroke;stroke:{PAPER};stroke-width:.9}}</style>",
        f'<rect width="100%" height="100%" fill="{PAPER}" style="stroke:none"/>',
    ]
    for number, (title, g) in enumerate(panels.items()):
        parts += [f'<g transform="translate({number * (width + 4) + 2 - left:.1f} {10 - top:.1f})">']
        parts += [f'<text x="{left + width / 2:.1f}" y="{top - 4:.1f}" style="font-size:5px">{title}</text>']
        frame = f'x="{left - 1:.1f}" y="{top - 1:.1f}" width="{width + 2:.1f}" height="{height + 2:.1f}"'
        parts += [f'<rect {frame} fill="none"/>', *panel(g, named), "</g>"]
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1000, help="of the first game")
    parser.add_argument("--picture", type=Path, help="an SVG file, for the first game beside history")
    given = parser.parse_args()
    history, bulges = match_of(hexside.new("last-blitzkrieg/final-blitzkrieg")).situation, 0
    names = {one.hex: one.name for one in geography().victory_hexes}
    print("| Seed | Of the 11 | Not held | Held besides | Meuse | Bulge | CPU seconds an activation |")
    print("|---|---|---|---|---|---|---|")
    for seed in range(given.seed, given.seed + given.games):
        game = play(seed, history)
        real, held = german_towns(history), german_towns(game.g)
        cells = (
            str(seed),
            str(len(game.shared_with(history))),
            *(", ".join(sorted(names[hex] for hex in hexes)) for hexes in (real - held, held - real)),
            *("yes" if true else "no" for true in (game.reached_the_meuse, game.bulges(history))),
            f"{game.seconds_an_activation:.2f}",
        )
        print(f"| {' | '.join(cells)} |", flush=True)
        bulges += game.bulges(history)
        if given.picture and seed == given.seed:
            panels = {f"Between rookies, seed {seed}": game.g, "History: scenario 5.10": history}
            given.picture.write_text(picture(panels, history), encoding="utf-8")
    print(f"\n{bulges} of {given.games} games show a bulge (target: 3 of 5).")


if __name__ == "__main__":
    main()

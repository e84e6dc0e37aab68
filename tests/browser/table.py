"""Plays any game in the browser as a person would: by clicks on the lobby, the map and the prompt.

table.start("d-day/omaha")
table.play(table.options("pick")[0])
table.play_on(lambda view: view["prompt"]["options"][0])
table.submit({"rifles": 3})
other.join(table.links("german")["german"])
"""

import json
import re
import time
from pathlib import Path

SERVER_GONE = "WebSocket connection|net::ERR_"
"""What Chromium says of a request that was cut off. The error's name depends on how far the request had got."""
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
SETTLED = '.table:is([data-state="ready"], [data-state="over"]), [data-state="waiting"] .desk, .hand-over'
TOKENS = """key => [
    document.querySelector('.table')?.dataset.seat,
    Object.assign({}, ...['tokens', 'passes'].map(pocket => JSON.parse(localStorage.getItem(`${key}:${pocket}`)))),
]"""
DOUBLE_CLICK_SECONDS = 0.45
WAIT_FOR = """selector => new Promise((resolve, reject) => {
    const look = () => document.querySelector(selector) && resolve(watcher.disconnect());
    const watcher = new MutationObserver(look);
    watcher.observe(document, {subtree: true, childList: true, attributes: true});
    setTimeout(() => reject(new Error(`never saw ${selector} in: ${document.body.innerText.slice(0, 2000)}`)), 60000);
    look();
})"""
WATCH_POINTER = """() => window.watchPointer ??=
    addEventListener('point', ({detail}) => { window.pointedPiece = detail.piece; }, true) ?? true"""
LEAVE = """() => new Promise(resolve => {
    addEventListener('hashchange', () => setTimeout(resolve), {once: true});
    location.hash = `#/nowhere/${performance.now()}`;
})"""
FORGET = """() => {
    const speed = localStorage.getItem('hexside:speed');
    for (const store of [localStorage, sessionStorage]) store.clear();
    localStorage.setItem('hexside:speed', speed);
    document.getElementById('toasts').replaceChildren();
}"""
# Preloading would copy the style sheets into the page, which its security policy forbids.
AUDIT = """async () => {
    const {violations} = await axe.run({preload: false, resultTypes: ['violations']});
    return violations.flatMap(({id, nodes}) => nodes.map(node => `${id}: ${node.html} ${node.failureSummary}`));
}"""


def quoted(text):
    """For a CSS attribute selector."""
    return json.dumps(text, ensure_ascii=False)


class Table:
    def __init__(self, page, server, touch=False):
        self.page = page
        self.server = server
        self.touch = touch
        self.errors = []
        self.tolerated = []
        """Patterns of the console errors that the test brings about on purpose."""
        self.map = page.locator(".stage hex-map")
        self.prompt = page.locator(".prompt")
        self.form = page.locator(".prompt .sheet")
        self.desk = page.locator(".desk")
        self.card = page.locator(".callout.card")
        self.log = page.locator(".log-pane > .log li")
        self._last_click, self._last_tap = ("", 0.0), 0.0
        self.unaudited = False
        self._listeners = {
            "console": self._hear,
            "pageerror": lambda error: self.errors.append(f"{error}\n{error.stack}"),
        }
        for event, listener in self._listeners.items():
            page.on(event, listener)

    def _hear(self, line):
        """A test's own server stops before its page is closed, and the page may still be fetching."""
        unreachable = re.search(SERVER_GONE, line.text)
        if line.type == "error" and not (unreachable and self.server.process is None):
            self.errors.append(line.text)

    def tolerate_a_restart(self):
        self.tolerated.append(SERVER_GONE)

    def leave(self):
        """Goes to a page that does nothing, without a reload."""
        if self.page.url.startswith(self.server.url):
            self.page.evaluate(LEAVE)
        else:
            self.page.goto("/#/nowhere")

    def clear(self):
        """Leaves the page as a newcomer's, for another test."""
        for other in self.page.context.pages:
            if other is not self.page:
                other.close()
        self.page.unroute_all()
        self.page.emulate_media(media="null")
        self.leave()
        self.page.mouse.move(0, 0)
        self.page.evaluate(FORGET)
        for event, listener in self._listeners.items():
            self.page.remove_listener(event, listener)

    # Starting

    def start(self, scenario, players=None, *, alone=False, dice="seeded", options=None):
        """`players` is from seat to `person`, `link` or an agent; `options` from an option's title to its setting."""
        page = self.page
        page.goto(f"/#/scenario/{scenario}")
        if dice != "seeded":
            page.get_by_role("combobox", name="Dice").select_option(dice)
        for title, setting in (options or {}).items():
            field = page.locator(".muster").get_by_label(re.compile(f"^{re.escape(title)}"))
            field.set_checked(setting) if isinstance(setting, bool) else field.select_option(label=setting)
        page.locator(".muster:not([aria-busy=true])").wait_for()
        for seat, player in (players or {}).items():
            page.locator(f"select[name={quoted('seat-' + seat)}]").select_option(player)
        if (box := page.get_by_label("No hand-over screen")).is_visible():
            box.set_checked(alone)
        self.press(page.get_by_role("button", name="Start the game"))
        page.wait_for_url("**/#/game/*")
        if "link" in (players or {}).values():
            page.locator(".links li").first.wait_for()
        elif any(seat["player"] == "person" for seat in self.view()["seats"]):
            self.settle()

    def choose(self, words):
        """An item of the game's menu."""
        self.press(self.page.get_by_role("button", name="Game menu"))
        self.press(self.page.locator(".tools .menu").get_by_role("button", name=words))

    def links(self, *roles):
        """The host's links, by role."""
        dialog = self.page.locator("dialog.links")
        if not dialog.count():
            self.choose("Invit")
        links = {role: dialog.locator(f"[data-seat={quoted(role)}] input").input_value() for role in roles}
        self.press(dialog.get_by_role("button", name="Close"))
        dialog.wait_for(state="detached")
        return links

    def join(self, link, name=""):
        """Opens a link that another table's `links` gave, and takes its seat."""
        if self.page.url != "about:blank":
            self.leave()
        self.page.goto(link)
        self.page.locator(".claim, .table").wait_for()
        if self.page.locator(".claim").count():
            self.page.get_by_label("Your name").fill(name)
            self.press(self.page.get_by_role("button", name="Take this seat"))
        self.page.locator('.table[data-seat]:not([data-state="busy"])').wait_for()

    # Looking

    @property
    def game(self):
        return self.page.url.rpartition("/")[2]

    def get(self, route, seat=None):
        """Asks the server, as the seat that is at the table."""
        shown, tokens = self.page.evaluate(TOKENS, f"hexside:game:{self.game}")
        seat = seat or shown or next(iter(tokens))
        answer = self.server.http.get(
            f"/games/{self.game}/{route}{'&' if '?' in route else '?'}as={seat}",
            headers={"Authorization": f"Bearer {tokens.get(seat) or tokens['umpire']}"},
        )
        return answer.raise_for_status().json()

    def view(self, seat=None):
        return self.get("view", seat)

    def options(self, tone=None):
        return [option for option in self.view()["prompt"]["options"] if tone in (None, option["tone"])]

    def audit(self):
        """Fails on anything that axe finds wrong with the page as it stands."""
        if not AXE.exists():
            self.unaudited = True
            return
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(f"{AXE.read_text(encoding='utf-8')};null")
        violations = self.page.evaluate(AUDIT)
        assert not violations, "\n".join(violations)

    def piece(self, id):
        return self.map.locator(f"[data-piece={quoted(id)}]")

    def settle(self):
        """Waits until the page wants something of the player, or the game is over."""
        self.wait_for(SETTLED)

    def wait_for(self, selector):
        """Quicker than a locator's polling. Playwright's `wait_for_function` needs `eval`, which the page forbids."""
        self.page.evaluate(WAIT_FOR, selector)

    # Playing

    def play(self, option, view=None, *, settle=True):
        """Gives one of the prompt's options, or the one with this action, and waits for the next question."""
        view = view or self.view()
        if isinstance(option, str):
            offered = (*view["prompt"]["options"], *view["prompt"]["elsewhere"])
            option = {each["action"]: each for each in offered}[option]
        button = f"button[data-action={quoted(option['action'])}]"
        hexes = {piece["id"]: piece["hex"] for piece in view["pieces"]}
        if hexes.get(option.get("piece")):
            self.click_piece(option["piece"])
        elif option.get("hex") and not option.get("piece"):
            self.click_hex(option["hex"])
        else:
            self.press(self.prompt.locator(button))
        if self.card.locator(button).count():
            self.press(self.card.locator(button))
        if settle:
            self.settle()

    def play_on(self, choose, until=lambda view: False):
        """Plays `choose(view)` until the game ends or `until(view)`, through hand-overs. Returns the last view.

        For a form, `choose` gives the values to change, by key.
        """
        repeats, last = 0, None
        while True:
            self.take_seat()
            view = self.view()
            if view["result"] or until(view):
                return view
            now = (view["seat"], view["at"], view["roll"])
            repeats, last = repeats + 1 if now == last and not view["roll"] else 0, now
            assert repeats < 3, f"clicks do not answer {view['prompt']}"
            if view["roll"]:
                self.press(self.prompt.get_by_role("button", name="for me"))
            elif view["prompt"]["form"]:
                self.submit(choose(view))
            else:
                self.play(choose(view), view)

    def fill(self, values):
        """Enters values in the open form, by key."""
        for key, value in values.items():
            line = self.form.locator(f"[data-field={quoted(key)}]")
            line.wait_for()
            if line.locator("select").count():
                line.locator("select").select_option(value)
            elif line.locator(".stepper").count():
                line.locator("input").fill(str(value))
            elif isinstance(value, bool) and line.locator("input").count():
                line.locator("input").set_checked(value)
            elif line.locator("input").count():
                self.press(line.locator(f"input[value={quoted(value)}]"))

    def submit(self, values, *, settle=True):
        """Fills in the open form and sends it. A refusal is then in the form's `alert`."""
        self.fill(values)
        self.press(self.form.locator('[data-key="submit"]'))
        if settle:
            self.settle()

    def read(self, title):
        """Opens a paper, and returns its dialog once its maps are drawn. `page.pdf()` then prints it."""
        self.press(self.page.get_by_role("button", name="Papers"))
        self.press(self.page.locator(".tools .menu").get_by_role("button", name=title))
        self.wait_for('.document [aria-busy="false"]')
        return self.page.locator("dialog.document")

    def follow_lesson(self, chapters):
        """Reads and clicks through the open lesson, given its `chapters` from the server. Returns the moves made."""
        moves = 0
        for number, chapter in enumerate(chapters):
            frames, place = chapter["frames"], -1
            while place < len(frames) - 1:
                self.wait_for(f'[data-state="ready"] .lesson[data-chapter="{number}"]:not([data-frame="{place}"])')
                place = int(self.page.locator(".lesson").get_attribute("data-frame"))
                if (number, place) == (0, 0):
                    self.audit()
                if (cue := frames[place]["next"]) and cue["yours"]:
                    self.play(cue["action"], frames[place]["view"], settle=False)
                    moves += 1
                else:
                    self.press(self.page.locator('.lesson [data-key="next"]'))
        return moves

    def take_seat(self, seat=None):
        """Lifts the hand-over screen, if it is down: for the seat that it names, or for another that it offers."""
        self.settle()
        if self.page.locator(".hand-over").count():
            self.press(self.page.locator(f".hand-over {f'[data-seat={quoted(seat)}]' if seat else '.primary'}"))
            self.page.locator(".table").wait_for()
            self.settle()

    def hand_over(self, title):
        """Passes a shared screen to the seat with this title, out of turn."""
        self.choose(f"Hand over to {title}")
        self.take_seat()

    # Umpiring

    def sit_in(self, seat):
        self.press(self.desk.locator(f"[data-seat={quoted(seat)}] button"))
        self.wait_for(f'.table[data-seat={quoted(seat)}]:not([data-state="busy"])')

    def leave_seat(self):
        self.press(self.page.get_by_role("button", name="Back to the desk"))
        self.desk.wait_for()

    def correct(self, words, value, reason=""):
        """Corrects the first number that a search for these words finds. Returns the refusal, if there is one."""
        self.press(self.desk.get_by_role("button", name="Correct a number"))
        dialog = self.page.locator("dialog.ruling")
        dialog.get_by_label("Find a number").fill(words)
        self.press(dialog.locator(".figures button").first)
        dialog.get_by_label("New value").fill(str(value))
        return self._rule(dialog, reason)

    def take_back(self, seat, reason=""):
        """Returns the refusal, if there is one."""
        self.press(self.desk.get_by_role("button", name="Take back"))
        dialog = self.page.locator("dialog.ruling")
        dialog.get_by_label("Whose entry").select_option(seat)
        return self._rule(dialog, reason)

    def _rule(self, dialog, reason):
        dialog.get_by_label("Reason").fill(reason)
        self.press(dialog.locator("button.primary"))
        self.wait_for("body:not(:has(dialog.ruling)), dialog.ruling .fault:not(:empty)")
        if not dialog.count():
            return None
        refusal = dialog.get_by_role("alert").inner_text()
        self.press(dialog.get_by_role("button", name="Close"))
        dialog.wait_for(state="detached")
        return refusal

    # Pointing

    def press(self, locator):
        if not self.touch:
            return locator.click()
        # The page ignores the second tap of a double tap, which would land on the next prompt's button.
        self.page.wait_for_timeout(max(0, self._last_tap + DOUBLE_CLICK_SECONDS - time.monotonic()) * 1000)
        locator.tap()
        self._last_tap = time.monotonic()
        return None

    def click_hex(self, label):
        self._click(label, *self.point(label))

    def click_piece(self, id):
        """A counter that lies under others is reached by fanning its stack out."""
        counter = self.piece(id)
        hex = counter.get_attribute("data-at")
        fanned = f".map-fan [data-piece={quoted(id)}]"
        x, y = self.point(hex)
        if self.touch:
            self._click(hex, x, y)
            if self.map.locator(fanned).count():
                self._click(hex, *self._middle(counter))
            return
        self.page.evaluate(WATCH_POINTER)
        self.page.mouse.move(x, y)
        if self.page.evaluate("window.pointedPiece") != id:
            # The stack opens only under a pointer that is at rest.
            self.wait_for(fanned)
            counter.evaluate("counter => Promise.allSettled(counter.getAnimations().map(each => each.finished))")
            x, y = self._middle(counter)
            self.page.mouse.move(x, y)
        assert self.page.evaluate("window.pointedPiece") == id, f"the pointer cannot reach {id} in {hex}"
        self._click(hex, x, y)

    def point(self, label):
        """Where a hex is in the window, once it has been brought into view and no card covers it."""
        if self.card.is_visible():
            self.page.keyboard.press("Escape")
        return self.map.evaluate(
            """async (map, label) => {
                const frame = () => new Promise(requestAnimationFrame);
                const reachable = ({x, y}) => document.elementFromPoint(x, y)?.closest('.map-surface');
                if (!reachable(map.screenPoint(label))) map.centreOn(label);
                let [before, now] = [null, map.screenPoint(label)];
                while (before?.x !== now.x || before?.y !== now.y) {
                    await frame();
                    [before, now] = [now, map.screenPoint(label)];
                }
                return [now.x, now.y];
            }""",
            label,
        )

    def _middle(self, locator):
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def _click(self, hex, x, y):
        last, when = self._last_click
        if last == hex and (wait := when + DOUBLE_CLICK_SECONDS - time.monotonic()) > 0:
            self.page.wait_for_timeout(wait * 1000)
        self.page.touchscreen.tap(x, y) if self.touch else self.page.mouse.click(x, y)
        self._last_click = (hex, time.monotonic())

"""Plays any game in the browser as a person would: by clicks on the lobby, the map and the prompt.

table.start("d-day/omaha")
table.play(table.options("pick")[0])
table.play_on(lambda view: view["prompt"]["options"][0])
"""

import json
import time

SETTLED = '.table:is([data-state="ready"], [data-state="over"]), .hand-over'
DOUBLE_CLICK_SECONDS = 0.45
WAIT_FOR = """selector => new Promise((resolve, reject) => {
    const look = () => document.querySelector(selector) && resolve(watcher.disconnect());
    const watcher = new MutationObserver(look);
    watcher.observe(document, {subtree: true, childList: true, attributes: true});
    setTimeout(() => reject(new Error(`never saw ${selector} in: ${document.body.innerText.slice(0, 2000)}`)), 90000);
    look();
})"""
WATCH_POINTER = "addEventListener('point', ({detail}) => { window.pointedPiece = detail.piece; }, true)"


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
        self.card = page.locator(".callout.card")
        self.log = page.locator(".log-pane > .log li")
        self._last_click = ("", 0.0)
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("pageerror", lambda error: self.errors.append(f"{error}\n{error.stack}"))
        page.add_init_script(WATCH_POINTER)

    # Starting

    def start(self, scenario, players=None, *, alone=False, dice="seeded", options=None):
        """`players` is from seat to `person` or an agent; `options` from an option's title to its setting."""
        page = self.page
        page.goto(f"/#/scenario/{scenario}")
        for seat, player in (players or {}).items():
            page.locator(f"select[name={quoted('seat-' + seat)}]").select_option(player)
        if alone:
            page.get_by_label("One person plays").check()
        if dice != "seeded":
            page.get_by_role("combobox", name="Dice").select_option(dice)
        for title, setting in (options or {}).items():
            field = page.get_by_label(title)
            field.set_checked(setting) if isinstance(setting, bool) else field.select_option(label=setting)
        self.press(page.get_by_role("button", name="Start the game"))
        page.wait_for_url("**/#/game/*")
        if any(seat["player"] == "person" for seat in self.view()["seats"]):
            self.settle()

    # Looking

    @property
    def game(self):
        return self.page.url.rpartition("/")[2]

    def get(self, route, seat=None):
        """Asks the server, as the seat that is at the table."""
        shown, tokens = self.page.evaluate(
            "key => [document.querySelector('.table')?.dataset.seat, JSON.parse(localStorage.getItem(key))]",
            f"hexside:game:{self.game}:tokens",
        )
        token = tokens[seat or shown or next(iter(tokens))]
        answer = self.server.http.get(f"/games/{self.game}/{route}", headers={"Authorization": f"Bearer {token}"})
        return answer.raise_for_status().json()

    def view(self, seat=None):
        return self.get("view", seat)

    def options(self, tone=None):
        return [option for option in self.view()["prompt"]["options"] if tone in (None, option["tone"])]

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
            option = {each["action"]: each for each in view["prompt"]["options"]}[option]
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
        """Plays `choose(view)` until the game ends or `until(view)`, through hand-overs. Returns the last view."""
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
            else:
                self.play(choose(view), view)

    def follow_lesson(self, chapters):
        """Reads and clicks through the open lesson, given its `chapters` from the server. Returns the moves made."""
        moves = 0
        for number, chapter in enumerate(chapters):
            frames, place = chapter["frames"], -1
            while place < len(frames) - 1:
                self.wait_for(f'[data-state="ready"] .lesson[data-chapter="{number}"]:not([data-frame="{place}"])')
                place = int(self.page.locator(".lesson").get_attribute("data-frame"))
                if (cue := frames[place]["next"]) and cue["yours"]:
                    self.play(cue["action"], frames[place]["view"], settle=False)
                    moves += 1
                else:
                    self.press(self.page.locator('.lesson [data-key="next"]'))
        return moves

    def take_seat(self):
        """Lifts the hand-over screen, if it is down."""
        self.settle()
        if (button := self.page.locator(".hand-over button.primary")).count():
            self.press(button)
            self.page.locator(".table").wait_for()
            self.settle()

    def press(self, locator):
        locator.tap() if self.touch else locator.click()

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

"""Tour in the browser: positions to open, and three ways of playing a move through the real controls."""

from playwright.sync_api import expect

from support.browser import open_record

NAMES = ["Ada", "Léo", "Inès", "Maximilien", "Zoé", "Gustave"]
# Two 2s, three 4s, two 5s and three 6s; the pool is a 1 and a 3.
ROLL = "roll 1 3 2 2 4 4 4 5 5 6 6 6"


def board(*bars):
    """A board from (from, to, size) triples."""
    listed = [{"from": list(start), "to": list(end), "size": size} for start, end, size in bars]
    return {"format": 1, "game": "tour", "name": "test", "bars": listed}


HUT = board(
    ((0, 0), (4, 0), 4),
    ((0, 0), (0, 3), 3),
    ((4, 0), (4, 3), 3),
    ((0, 3), (4, 3), 4),
    ((0, 3), (2, 5), 2),
    ((4, 3), (2, 5), 2),
)


def open_position(
    page, rivets, *moves, roll=ROLL, sheet="eiffel", seats=None, hints=False, names=NAMES, **options
):
    """A table on one screen. Each seat holds one rivet more than it starts with, from the roll."""
    record = {
        "format": 1,
        "game": "tour",
        "players": names[: len(rivets)],
        "board": sheet,
        "options": {"start_rivets": rivets, **options},
        "moves": [roll, *moves],
    }
    table = open_record(page, record, seats, hints)
    page.wait_for_selector(f'[data-table="{table}"] .tour', state="attached")
    return table


def played(site, table):
    """The moves that the server has stored, without the rolls."""
    moves = site.http.get(f"/api/tables/{table}/record").json()["moves"]
    return [move for move in moves if not move.startswith("roll")]


def pile(page, name):
    return page.locator(f'[data-pile="{name}"]')


def bar(page, number):
    return page.locator(f'[data-bar="{number}"]')


def _control(key):
    return f'.tour [data-key="{key}"]'


def control(page, key):
    return page.locator(_control(key))


def _middle(page, selector):
    """One round trip, where a locator's click takes several: a whole game is hundreds of presses."""
    return page.evaluate(
        """(selector) => {
            const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
            return [x + width / 2, y + height / 2];
        }""",
        selector,
    )


def middle_of(page, number):
    """Where a bar's squares are, in the window."""
    return _middle(page, f'[data-bar="{number}"] .girder-squares')


def card(page, key):
    """`key` is the face, then each bar's size, largest first and with "h" if horizontal: "4-3h-2"."""
    return control(page, f"card-{key}")


def marked(page, selector='[aria-selected="true"]'):
    """The numbers of the chosen bars, or of those that match another selector."""
    bars = page.locator(f"[data-bar]{selector}")
    return bars.evaluate_all("bars => bars.map((bar) => Number(bar.dataset.bar))")


_CARD_FOR = """([face, numbers]) => {
    const kinds = numbers.map((number) => {
        const bar = document.querySelector(`[data-bar="${number}"]`);
        const size = bar.querySelector(".girder-squares").getAttribute("d").split("M").length - 1;
        return [size, bar.classList.contains("is-horizontal")];
    });
    kinds.sort((a, b) => b[0] - a[0] || b[1] - a[1]);
    return ["card", face, ...kinds.map(([size, isFlat]) => size + (isFlat ? "h" : ""))].join("-");
}"""


class Mouse:
    def __init__(self, page):
        self.page = page

    def press(self, selector):
        self.page.mouse.click(*_middle(self.page, selector))

    def pick(self, number):
        self.press(f'[data-bar="{number}"] .girder-squares')

    def play(self, move):
        """Play a move as a person would, and wait for the table to move on."""
        page = self.page
        ply = page.get_attribute('.table[data-can-play="true"]', "data-ply")
        verb, *numbers = move.split()
        if verb == "build":
            self._draft(*numbers)
        else:
            self.press(_control(verb))
        if verb == "strike" and page.locator(".tour-rival").count():
            self.press(_control(f"rival-{numbers[0]}"))
        if numbers:
            self.press(_control("confirm"))
        page.wait_for_selector(f'.table:not([data-ply="{ply}"])', state="attached")

    def _draft(self, face, *bars):
        self.press(f'[data-pile="{face}"]')
        wanted = f'[data-key="{self.page.evaluate(_CARD_FOR, [face, bars])}"]'
        if not self.page.locator(wanted).count():
            self.press(_control("more"))
            self.page.locator(wanted).scroll_into_view_if_needed()
        self.press(wanted)
        if any(self.page.locator(f'[data-bar="{number}"][aria-selected="false"]').count() for number in bars):
            for number in bars:
                self.pick(number)


class Finger(Mouse):
    def press(self, selector):
        self.page.touchscreen.tap(*_middle(self.page, selector))


class Keyboard(Mouse):
    """Tab, an arrow and Enter, and nothing else."""

    _NEXT_KEY = """(selector) => {
        const target = document.querySelector(selector);
        const stop = target.closest("button, [role=listbox]");
        const focused = document.activeElement;
        if (stop !== focused) {
            const isPast = stop.compareDocumentPosition(focused) & Node.DOCUMENT_POSITION_FOLLOWING;
            return isPast ? "Shift+Tab" : "Tab";
        }
        const option = target.closest("[role=option]");
        return option && option.id !== stop.getAttribute("aria-activedescendant") ? "ArrowRight" : "Enter";
    }"""

    def press(self, selector):
        for _ in range(60):
            key = self.page.evaluate(self._NEXT_KEY, selector)
            self.page.keyboard.press(key)
            if key == "Enter":
                return
        raise AssertionError(f"The keyboard never reached {selector}.")


def expect_refusal(page, locator, sentence):
    """Press something that is marked as unavailable, and read why."""
    locator.dispatch_event("click")
    expect(page.locator(".toast").last).to_have_text(sentence)

"""Works the editor with a real mouse or real fingers."""

from tests.support.browser import state, wait_for_state

NEXT_FRAMES = (
    "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
)
PHONE = {"has_touch": True, "is_mobile": True, "viewport": {"width": 390, "height": 780}}
PHONE_ON_ITS_SIDE = PHONE | {"viewport": {"width": 780, "height": 390}}


class Mouse:
    def __init__(self, page):
        self.page = page

    def trace(self, *points):
        """Press at the first of these points of the canvas, move through the rest, and let go."""
        first, *rest = self.on_page(points)
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for point in rest:
            self.page.mouse.move(*point, steps=3)
        self.page.mouse.up()
        self.settle()

    def settle(self):
        self.page.evaluate(NEXT_FRAMES)

    def on_page(self, points):
        canvas = self.page.locator("#canvas")
        box, surface = canvas.bounding_box(), canvas.get_attribute("data-surface")
        scale = box["width"] / int(surface.partition("x")[0])
        return [(box["x"] + (x + 0.5) * scale, box["y"] + (y + 0.5) * scale) for x, y in points]

    def drag(self, *tiles):
        now = state(self.page)
        (left, top), zoom = now["origin"], now["zoom"]
        self.trace(*(((x + 0.5) * zoom - left, (y + 0.5) * zoom - top) for x, y in tiles))

    def push(self, *names):
        for name in names:
            self.trace(wait_for_state(self.page, f"s.buttons?.[{name!r}]")["buttons"][name])


class Fingers(Mouse):
    def __init__(self, page):
        super().__init__(page)
        self._devtools = page.context.new_cdp_session(page)

    def trace(self, *points):
        self.together(*([point] for point in points))

    def together(self, *moments):
        """Each moment has a point for every finger."""
        for number, points in enumerate(moments):
            touches = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(self.on_page(points))]
            self._send("touchMove" if number else "touchStart", touches)
        self._send("touchEnd", [])

    def _send(self, kind, touches):
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
        self.settle()

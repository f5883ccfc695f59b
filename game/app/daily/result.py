"""A cleared day as a few lines for a chat, with the link that races its run."""

from datetime import date

from game.app.app import App
from game.app.play.medals import NAMES, best_time
from game.formats.daily import fragment_of, today
from game.formats.daily.plan import brief_of
from game.formats.link import CHAT_LIMIT
from game.host.dialog import Copyable, Dialog, Item, Text
from game.saves.days import streak
from game.saves.model import ClearedDay, Mark

CLEAN, SEEN, DIED = "c", "s", "d"  # how a room went
SQUARES = {CLEAN: "\U0001f7e9", SEEN: "\U0001f7e8", DIED: "\U0001f7e5"}
KEY = "A square for each room: green for a clean one, yellow if you were seen, red if you died."
BOASTS: tuple[Mark, ...] = "unseen", "trinkets", "par"
MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()  # noqa: SIM905


def day_and_month(day: date) -> str:
    return f"{day.day} {MONTHS[day.month - 1]}"


def days_text(count: int) -> str:
    return f"{count} day{'s' * (count != 1)}"


def cleared_on(app: App, day: date) -> ClearedDay | None:
    return app.profile.days.value.days.get(str(day))


def summary(cleared: ClearedDay) -> str:
    link = cleared.link
    time = best_time(link.best) if link.best else f"{best_time(link.together)} by two"
    return ", ".join([time, *(NAMES[mark].lower() for mark in BOASTS if mark in cleared.marks)])


def show_result(app: App, day: date) -> None:
    """The best clear of that day."""
    if not (cleared := cleared_on(app, day)):
        return
    brief, link = brief_of(day), cleared.link
    length = streak(app.profile.days.value, today()) if cleared.on_the_day else 0
    lines = [
        f"{app.catalogue.campaign.title} daily, {day_and_month(day)} {day.year}",
        f"{brief.title}: {brief.twist.name}",
        "".join(SQUARES.get(room, "") for room in cleared.rooms),
        summary(cleared) + f". Streak: {days_text(length)}" * (length > 1),
    ]
    address = app.host.share_address.partition("#")[0]
    run = link.run if link.best else link.together_run
    bare = "\n".join([*lines, f"Play it: {address}#{fragment_of(day)}"])
    text = "\n".join([*lines, f"Race me: {address}#{fragment_of(day, run)}"]) if run else bare
    items: list[Item] = [Copyable("Your result", text, share=True), Text(KEY)]
    if len(text) > CHAT_LIMIT:
        warning = f"Some chats, such as Discord, take only {CHAT_LIMIT:,} characters."
        items += Text(warning, warning=True), Copyable("Without the run", bare, share=True)
    app.ask(Dialog("daily", "Share your result", tuple(items)))

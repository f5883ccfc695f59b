"""Null Route. pygbag packs this file for the browser, and `python main.py` opens a window."""

import sys

from game.app import routes
from game.app.app import App, Workshop
from game.formats.model import Stage
from game.formats.run import Run
from game.host.protocol import Host


# The editor is imported when it is first opened, so that the first frame does not wait for it.
def edit(app: App, stage: Stage | None, run: Run | None) -> None:
    from game.editor import open_level

    open_level.edit(app, stage, run)


def share(app: App, stage: Stage, run: Run | None) -> None:
    from game.editor import sharing

    sharing.share(app, stage, run)


async def main(host: Host) -> None:
    app = App(host, Workshop(edit, share))
    routes.open_address(app, host.fragment)
    while True:
        frame = await host.next_frame()
        app.read(frame)
        routes.follow(app, frame.events)
        app.update(frame)
        app.draw(frame)


if __name__ == "__main__":
    if sys.platform == "emscripten":
        from game.host.browser import run

        run(main)
    else:
        from game.cli.desktop import play

        play(main)

"""Null Route. pygbag packs this file for the browser, and `python main.py` opens a window."""

import sys

from game import router
from game.app.app import App
from game.host.protocol import Host


async def main(host: Host) -> None:
    app = App(host, router.show)
    router.open_address(app, host.fragment)
    while True:
        frame = await host.next_frame()
        app.read(frame)
        router.follow(app, frame.events)
        app.update(frame)
        app.draw(frame)


if __name__ == "__main__":
    if sys.platform == "emscripten":
        from game.host.browser import run

        run(main)
    else:
        from game.cli.desktop import play

        play(main)

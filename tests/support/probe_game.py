"""A game that only echoes its host, so that tests can examine the shell on the real runtime.

`state()` lists the events so far. Pasting `!["storage.write", "key", "text"]` makes that call.
"""

from operator import attrgetter

import msgspec

from game.host.browser import run
from game.host.dialog import Dialog
from game.host.events import AddressChanged, Button, Pasted


def call(host, name, *arguments):
    match name, arguments:
        case "storage.write", (key, text):
            return host.storage.write(key, text.encode())
        case "storage.read", (key,):
            data = host.storage.read(key)
            return data and data.decode()
        case "show_dialog", (dialog,):
            return host.show_dialog(msgspec.convert(dialog, Dialog))
        case "download", (filename, text):
            return host.download(filename, text.encode())
    member = attrgetter(name)(host)
    return member(*arguments) if callable(member) else member


async def main(host):
    seen = {"screen": "probe", "events": [], "results": [], "held": [], "frames": 0}
    host.expose_state(lambda: seen)
    while True:
        frame = await host.next_frame()
        seen |= {"frames": seen["frames"] + 1, "size": frame.surface.get_size()}
        for event in frame.events:
            match event:
                case Pasted(text) if text.startswith("!"):
                    seen["results"].append(call(host, *msgspec.json.decode(text[1:])))
                    continue
                case AddressChanged("close"):  # no paste arrives while a dialog is open
                    host.close_dialog()
                case Button(code, down, repeat=False):
                    (seen["held"].append if down else seen["held"].remove)(code)
            seen["events"].append(event)
        frame.surface.fill((255, 128, 0) if seen["held"] else (0, 64, 128))
        for x in range(0, 16, 2):  # stripes one pixel wide, to judge the scaling by
            frame.surface.fill((255, 255, 255), (x, 0, 1, 16))


if __name__ == "__main__":
    run(main)

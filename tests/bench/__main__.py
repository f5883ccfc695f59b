"""Runs the benchmarks: every `bench_*.py` here, or those named, as in `make bench ARGS=startup`.

Each module has `run(rig)`, which yields rows.
"""

import os
import platform
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path

from tests.bench.rig import open_rig
from tools.browsers import install_chromium

NAMES = sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)
QUICK = "startup", "release", "mover", "scrolling", "editor", "campaign", "throttled"
HEADLINES = "startup", "release", "campaign", "throttled", "mover", "scrolling"
PAGES = {
    Path("docs/performance.md"): HEADLINES,
    Path("docs/benchmarks.md"): [name for name in NAMES if name not in HEADLINES],
}
MARK = "<!-- make bench -->\n"

parser = ArgumentParser(prog="make bench", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
parser.add_argument("--rounds", type=int, help="how many runs each median is of (default: 3)")
parser.add_argument("--thorough", action="store_true", help="throttle whole solutions, not samples")
parser.add_argument("--quick", action="store_true", help="the main rows, on samples, in one round")
parser.add_argument("--write", action="store_true", help="put the tables in the manual")
args = parser.parse_args()
if args.write and args.names:
    parser.error("--write replaces the whole table, so it takes no names")
if unknown := set(args.names) - set(NAMES):
    parser.error(f"there is no benchmark {unknown.pop()}; the choices are {', '.join(NAMES)}")


def heading(rig):
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    turns = f"Medians of {rig.rounds}, interleaved" if rig.rounds > 1 else "One round"
    yield f"Chromium {rig.browser.version} on {machine}. {turns}.\n"
    yield "| Work | Null Route | Compared with | Ratio | Target | |\n|---|---|---|---|---|---|"


def rows_of(name, rig):
    for row in import_module(f"tests.bench.bench_{name}").run(rig):
        yield f"| {' | '.join(row)} |"


def shown(lines):
    text = ""
    for line in lines:
        print(line, flush=True)
        text += f"{line}\n"
    return text


os.environ |= {"SDL_VIDEODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
install_chromium()
with open_rig(args.rounds or (1 if args.quick else 3), args.thorough, args.quick) as rig:
    head = shown(heading(rig))
    chosen = args.names or (QUICK if args.quick else NAMES)
    rows = {name: shown(rows_of(name, rig)) for name in chosen}
for page, names in PAGES.items():
    if args.write and set(names) <= set(rows):  # a quick run covers only the first page
        before, _, after = page.read_text("utf-8").split(MARK)
        table = head + "".join(rows[name] for name in names)
        page.write_text(MARK.join((before, f"\n{table}\n", after)), "utf-8")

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

parser = ArgumentParser(prog="make bench", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
parser.add_argument("--rounds", type=int, default=5, help="how many runs each median is of")
args = parser.parse_args()
if unknown := set(args.names) - set(NAMES):
    parser.error(f"there is no benchmark {unknown.pop()}; the choices are {', '.join(NAMES)}")

os.environ |= {"SDL_VIDEODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
install_chromium()
with open_rig(args.rounds) as rig:
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"Chromium {rig.browser.version} on {machine}. Medians of {args.rounds}, interleaved.\n")
    print("| Work | Null Route | Compared with | Ratio | Target | |\n|---|---|---|---|---|---|")
    for name in args.names or NAMES:
        for row in import_module(f"tests.bench.bench_{name}").run(rig):
            print("|", " | ".join(row), "|", flush=True)

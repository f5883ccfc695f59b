"""`python -m tests.scenarios` records the stale solutions. With names, it records those."""

import sys

from game.autopilot.search import StuckError
from game.formats.errors import StageError
from tests.scenarios.harness import SCENARIOS


def main(names):
    chosen = [one for one in SCENARIOS if {one.name, one.name.partition(".")[0]} & set(names)]
    if names and not chosen:
        return f"the scenarios are {', '.join(one.name for one in SCENARIOS)}"
    failed = False
    for scenario in chosen or SCENARIOS:
        try:
            if chosen or scenario.fault():
                scenario.record()
                print(f"{scenario.name}: recorded, {scenario.run.ticks} ticks", flush=True)
        except (StageError, StuckError) as error:
            print(f"{scenario.name}: {error}", file=sys.stderr)
            failed = True
    return int(failed)


sys.exit(main(sys.argv[1:]))

"""How a build runs programs, shows progress and fails."""

import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

CHECK_NETWORK = "Check the network connection and run the command again."


class BuildError(Exception):
    """The message says what failed and what to do about it."""


def announce(message: str) -> None:
    sys.stderr.write(f"{message}\n")  # one write, because steps run side by side


def run(
    *command: str | Path,
    doing: str,
    advice: str = "",
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
) -> str:
    """The program's output. `doing` begins the sentence that reports its failure."""
    try:
        done = subprocess.run(
            command, cwd=cwd, env=env, capture_output=True, encoding="utf-8", errors="replace"
        )
    except OSError as error:
        raise BuildError(f"{doing} failed: {error}\n{advice}".strip()) from None
    if done.returncode:
        output = (done.stderr.strip() or done.stdout.strip())[-3000:]
        raise BuildError(f"{doing} failed:\n{output}\n{advice}".strip())
    return done.stdout

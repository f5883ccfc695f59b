"""Pins every Python package, for every platform, in requirements/. Existing pins are kept."""

import subprocess
import sys

COMPILE = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--quiet", "--universal"]
COMPILE += ["--python-version=3.11", "--no-header", "--no-annotate", "--group=install"]

subprocess.run([*COMPILE, "--group=dev", "--output-file=requirements/dev.txt"], check=True)
play = ["--constraints=requirements/dev.txt", "--output-file=requirements/play.txt"]
subprocess.run([*COMPILE, *play], check=True)

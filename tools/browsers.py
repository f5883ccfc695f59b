"""Installs the browsers that the tests drive: Debian's when run as root, else Playwright's."""

import os
import platform
import shutil
import sys

from game.site.steps import announce, run

# Program: the Debian packages that bring it.
CHROMIUM = {"chromium": "chromium"}
OTHERS = {
    "chromium-headless-shell": "chromium-headless-shell",
    "firefox-esr": "firefox-esr",
    "WebKitWebDriver": "webkit2gtk-driver",
    "xvfb-run": "xvfb xauth",
}


def install_chromium() -> None:
    if not os.environ.get("NULLROUTE_CHROMIUM"):
        _install(CHROMIUM, ["chromium"])


def install_others() -> None:
    _install(OTHERS, ["firefox", "webkit"])


def _install(programs: dict[str, str], playwright_names: list[str]) -> None:
    missing = " ".join(names for program, names in programs.items() if not shutil.which(program))
    if not missing:
        return
    if _is_root_on_debian():
        announce(f"Installing {missing}...")
        env = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        install = ["install", "-y", "--no-install-recommends", *missing.split()]
        for verb in (["update"], install):
            run(
                "apt-get",
                "-oDPkg::Lock::Timeout=300",
                *verb,
                env=env,
                doing=f"Installing {missing}",
            )
    else:
        announce(f"Installing Playwright's {' and '.join(playwright_names)}...")
        advice = f"On Debian, this will do instead: sudo apt-get install {missing}"
        playwright = (sys.executable, "-m", "playwright", "install", *playwright_names)
        run(*playwright, doing="Installing the browsers", advice=advice)


def _is_root_on_debian() -> bool:
    """Not Ubuntu, whose browser packages only point to snaps."""
    if sys.platform != "linux" or os.geteuid():
        return False
    return platform.freedesktop_os_release().get("ID") == "debian"

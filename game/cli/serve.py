"""Build the site and serve it. Only this machine can reach it, unless you ask otherwise."""

import errno
import ipaddress
import sys
import threading
import time
import webbrowser
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import ifaddr
import segno

from game.cli.build import add_site_arguments
from game.site.builder import Site, build_site
from game.site.server import SiteServer
from game.site.steps import BuildError

USUAL_PORTS = range(8000, 8020)
EVERY_ADDRESS = "0.0.0.0"
POLL_SECONDS = 0.2


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--port", type=_port, help="default: 8000, or the next free one; 0 takes any")
    add("--host", default="127.0.0.1", help=f"{EVERY_ADDRESS} opens it to your network")
    add("--qr", action="store_true", help="print the address as a QR code, for a phone")
    add("--open", action="store_true", help="open it in the browser")
    add("--watch", action="store_true", help="reload the page when a level file is saved")
    add("--cors", action="store_true", help="let other sites read it, as sandboxed frames must")
    add_site_arguments(parser)


def run(args: Namespace) -> None:
    build = partial(build_site, args.levels, args.base_url or "", args.watch)
    with _listen(args.host, args.port, args.cors) as server:
        seen = _file_dates(args.levels)
        server.site = build()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        here, outside = addresses(args.host, server.server_port)
        print(f"Serving at {here} (Ctrl+C stops)")
        if outside and outside != here:
            print(f"On your network: {outside}")
        if args.qr:
            segno.make_qr(outside or here).terminal(compact=True)
            if not outside:
                print(f"A phone can reach it only on your network, with --host {EVERY_ADDRESS}")
        sys.stdout.flush()
        if args.open:
            webbrowser.open(here)
        with suppress(KeyboardInterrupt):
            while True:
                time.sleep(POLL_SECONDS)
                if args.watch and (dates := _file_dates(args.levels)) != seen:
                    seen = dates
                    _rebuild(server, build)
        server.shutdown()


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 1 << 16):
        raise ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _listen(host: str, port: int | None, cors: bool) -> SiteServer:
    for candidate in USUAL_PORTS if port is None else [port]:
        try:
            return SiteServer({}, host, candidate, cors)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise BuildError(f"Cannot listen on {host}: {error.strerror}") from None
            if port is None:
                print(f"Port {candidate} is in use. Browsers keep each port's saves apart.")
    raise BuildError(f"Port {candidate} is in use. Choose another with --port.")


def addresses(host: str, port: int) -> tuple[str, str | None]:
    """The address for this machine, and the one for others if they can reach it."""
    local = f"http://localhost:{port}/"
    if host in ("localhost", "127.0.0.1", "::1"):
        return local, None
    if host not in (EVERY_ADDRESS, "::"):
        return (f"http://{f'[{host}]' if ':' in host else host}:{port}/",) * 2
    own = (str(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    parsed = map(ipaddress.ip_address, own)
    usable = [ip for ip in parsed if not (ip.is_loopback or ip.is_link_local)]
    # Home networks use 192.168, and containers' bridges 172.
    usable.sort(key=lambda ip: (ip.packed[0] != 192, ip.packed[0] == 172))
    return local, f"http://{usable[0]}:{port}/" if usable else None


def _file_dates(folder: Path) -> dict[Path, int]:
    dates = {}
    for path in [
        *[folder] * folder.is_file(),
        *folder.glob("*.json"),
        *folder.glob("solutions/*.json"),
    ]:
        with suppress(FileNotFoundError):  # editors save by renaming
            dates[path] = path.stat().st_mtime_ns
    return dates


def _rebuild(server: SiteServer, build: Callable[[], Site]) -> None:
    try:
        server.site = build()
        print("Reloading.", flush=True)
    except (BuildError, OSError) as error:
        print(f"{error}\nStill serving the last version that built.", file=sys.stderr, flush=True)

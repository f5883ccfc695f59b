"""Pinned inputs from the package registries. Each is checked against its checksum."""

import asyncio
import hashlib
import os
import sys
from pathlib import Path
from typing import NamedTuple

from game.site.cache import cached
from game.site.steps import CHECK_NETWORK, BuildError, announce, run

WASM_PLATFORM = "pyemscripten_2026_0_wasm32"
WASM_WHEEL = ("--only-binary", "--py=3.14", "--impl=cp", "--abis=cp314")


class Pin(NamedTuple):
    requirement: str
    sha256: str


NUMPY = Pin("numpy==2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc")
MSGSPEC = Pin("msgspec==0.23.0", "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831")
PYGAME = Pin("pygame-ce==2.5.9", "3c5fc2def54d7efa57cdbfb8ab00db8f36625d3fc24240aa25798bdaab04b1d0")
EMSCRIPTEN = Pin(
    "emscripten==4.0.9", "db0dde25270779131b0d7fe8ad25a6a6a3703fa8a725dbf78effa882c8cedd7c"
)
PYTHON_HEADERS = Pin(
    "python==3.14.8", "32a39d6b85fd55d9949ea48d63887bef0dc61dca46d9844d4b409eb993460617"
)


def download(url: str, into: Path) -> Path:
    import httpx2

    name = url.partition("#")[0].rpartition("/")[2]
    try:
        response = httpx2.get(url, follow_redirects=True, timeout=60).raise_for_status()
    except httpx2.HTTPError as error:
        raise BuildError(f"Downloading {name} failed: {error}\n{CHECK_NETWORK}") from None
    (into / name).write_bytes(response.content)
    return into / name


def wasm_wheel(pin: Pin) -> Path:
    return _from_python_index(pin, *WASM_WHEEL, f"--platforms={WASM_PLATFORM}")


def source_archive(pin: Pin) -> Path:
    # `pip download` would run the archive's build back end, which needs a native SDL.
    return _from_python_index(pin, "--no-binary")


def conda_package(pin: Pin, into: Path) -> Path:
    """Unpack a conda-forge package. Only its headers are used, so linux-64 suits any host."""
    import rattler
    from rattler.package_streaming import download_and_extract

    async def fetch() -> None:
        gateway = rattler.Gateway()
        found = await gateway.query(["conda-forge"], ["linux-64"], [pin.requirement], False)
        builds = {record.sha256: record.url for records in found for record in records}
        checksum = bytes.fromhex(pin.sha256)
        await download_and_extract(rattler.Client(), builds[checksum], into, checksum)

    try:
        asyncio.run(fetch())
    except Exception as error:  # rattler's errors have no common base
        cause = f"Downloading {pin.requirement} from conda-forge failed: {error!r}"
        raise BuildError(f"{cause}\n{CHECK_NETWORK}") from None
    return into


def _from_python_index(pin: Pin, *selection: str) -> Path:
    def fill(folder: Path) -> None:
        announce(f"Downloading {pin.requirement}...")
        mirror = os.environ.get("PIP_INDEX_URL")
        url = run(
            *(sys.executable, "-m", "unearth", "--link-only", *selection, pin.requirement),
            *([f"--index-url={mirror}"] if mirror else []),
            doing=f"Looking up {pin.requirement}",
            advice=CHECK_NETWORK,
        )
        file = download(url.strip(), folder)
        if hashlib.sha256(file.read_bytes()).hexdigest() != pin.sha256:
            raise BuildError(f"{file.name} does not have the pinned checksum.\n{CHECK_NETWORK}")

    return next(cached("downloads", pin, fill).iterdir())

"""The route for hosts other than Debian 12, against a local stand-in for SDL's release."""

import io
import tarfile

import pytest

from game.site import sdl_source
from game.site.cache import read_tree
from game.site.steps import BuildError
from tests.support.browser import serving

# The release has files that Debian's copy lacks, and names its own revision.
ONLY_IN_THE_RELEASE = {
    "Xcode/SDL/Info.h": b"",
    "src/render/metal/SDL_shaders_metal_osx.h": b"const unsigned char library[] = {0};",
    "include/SDL_revision.h": b'#define SDL_REVISION "SDL-release-2.26.5"',
}


@pytest.fixture(scope="module")
def pinned():
    return read_tree(sdl_source.sdl_source())


@pytest.fixture
def release(pinned, tmp_path, monkeypatch):
    """What the stand-in serves, on a host with no apt and an empty cache."""
    with serving({}) as server:
        monkeypatch.setenv("PATH", str(tmp_path))
        monkeypatch.setenv("NULLROUTE_CACHE", str(tmp_path))
        monkeypatch.delenv("NULLROUTE_SDL_URL", raising=False)
        monkeypatch.setattr(sdl_source, "RELEASE_URL", f"{server.url}SDL2.tar")
        yield server.site


def tarred(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as tar:
        for name, content in files.items():
            member = tarfile.TarInfo(f"SDL2-2.26.5/{name}")
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


def test_the_release_gives_the_same_source_as_debian(release, pinned):
    release["SDL2.tar"] = tarred(pinned | ONLY_IN_THE_RELEASE)
    assert read_tree(sdl_source.sdl_source()) == pinned


def test_a_missing_cut_off_or_altered_release_is_explained_and_not_cached(
    release, pinned, tmp_path
):
    with pytest.raises(BuildError, match=r"(?s)Downloading SDL2\.tar failed.*404.*again"):
        sdl_source.sdl_source()
    release["SDL2.tar"] = tarred(pinned)[:1000]
    with pytest.raises(BuildError, match="not a whole archive"):
        sdl_source.sdl_source()
    release["SDL2.tar"] = tarred(pinned | {"src/SDL.c": b"int other;"})
    with pytest.raises(BuildError, match="does not hold the pinned source"):
        sdl_source.sdl_source()
    assert {path.suffix for path in tmp_path.rglob("*") if path.is_file()} <= {".lock"}

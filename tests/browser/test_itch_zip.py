"""The site as it comes out of the zip for itch.io, on a host that behaves as that one does."""

import re
import zipfile

import pytest

from game.formats.link import share_url
from game.formats.reader import read_stage
from game.site.output import write_zip
from tests.browser.test_host_input import FAKE_PAD
from tests.engine.test_showcase import SOLUTION, STAGE
from tests.support.browser import open_game, run_python, under, wait_for_state
from tests.support.hosts import UnpackingHost, named

FOLDER = "html/12345"
REOPENED = """
import shell
from game.formats.link import decode, encode
from game.formats.reader import write_stage
stage, run, _ = decode(shell.fragment())
[write_stage(stage).decode(), encode(stage, run)]
"""


@pytest.fixture
def unzipped(site, tmp_path):
    write_zip(site, tmp_path / "web.zip")
    with zipfile.ZipFile(tmp_path / "web.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_the_zip_opens_a_link_with_one_of_everything_that_no_server_sees(page, serve, unzipped):
    assert "index.html" in unzipped
    assert len(unzipped) <= 1000
    heard = []

    class ListeningHost(UnpackingHost):
        def do_GET(self):
            heard.append(f"{self.path} {self.headers}")
            super().do_GET()

    address = f"{serve(under(FOLDER, unzipped), ListeningHost).url}{FOLDER}/index.html"
    open_game(page, share_url(address, STAGE, SOLUTION))
    wait_for_state(page, "s.verified")
    written, code = run_python(page, REOPENED)
    assert read_stage(written) == STAGE
    assert re.fullmatch("[A-Za-z0-9]+", code)
    assert page.url == f"{address}#level={code}"
    assert heard
    assert all(request.startswith(f"/{FOLDER}/") and code[:20] not in request for request in heard)


def test_a_gamepad_alone_tries_again_after_a_failed_download(page, serve, unzipped):
    lost = named(unzipped, "probe")
    page.goto(serve({name: unzipped[name] for name in unzipped if name != lost}).url)
    retry = page.get_by_role("button", name="Try again")
    retry.wait_for()
    page.wait_for_function("() => document.activeElement.textContent === 'Try again'")
    with page.expect_event("load"):
        page.evaluate(FAKE_PAD, [[0], [0, 0]])
    retry.wait_for()  # the file is still missing

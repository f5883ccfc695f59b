from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import launch, new_context, serving

# A page lives for seconds: optimising its WebAssembly, or imitating a graphics card, costs more
# than it saves. Firefox and WebKit, and the benchmarks, run as they do for a player.
THRIFTY = "--js-flags=--liftoff-only", "--disable-gpu", "--disable-software-rasterizer"


def pytest_collection_modifyitems(items):
    """In each file, tests with pages of their own go first: a shared page runs on to its end."""
    files = {path: place for place, path in enumerate(dict.fromkeys(one.path for one in items))}
    items.sort(key=lambda one: (files[one.path], "new_page" not in one.fixturenames))


@pytest.fixture(scope="module")
def playwright():
    """Not for the session: while it is open, its event loop makes `asyncio.run` fail."""
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def browser(playwright, request):
    """A file sets WHOLE_BROWSER if it tests what the bare one lacks."""
    bare = not getattr(request.module, "WHOLE_BROWSER", False)
    with launch(playwright.chromium, *THRIFTY, bare=bare) as browser:
        yield browser


@pytest.fixture(scope="session")
def site_url(site):
    with serving(site) as server:
        yield server.url


@pytest.fixture
def serve():
    """`serve(files)` starts a server on another origin, until the test ends."""
    with ExitStack() as servers:
        yield lambda files, handler=None: servers.enter_context(serving(files, handler))


@pytest.fixture
def new_page(browser):
    """`new_page(**context_options)` opens a page in a fresh profile, until the test ends."""
    with ExitStack() as contexts:
        yield lambda **options: contexts.enter_context(new_context(browser, **options)).new_page()


@pytest.fixture
def page(new_page):
    return new_page()

from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import launch, new_context, serving


@pytest.fixture(scope="module")
def playwright():
    """Not for the session: while it is open, its event loop makes `asyncio.run` fail."""
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def browser(playwright):
    with launch(playwright.chromium) as browser:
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

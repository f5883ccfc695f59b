import gc
import os

import pytest
from hypothesis import HealthCheck, settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

# The same examples every time, however busy the machine is.
settings.register_profile(
    "repeatable", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")


def pytest_collection_finish():
    """As the page's loader does: the collector need not keep searching what imports have made."""
    gc.freeze()


@pytest.fixture(scope="session")
def site():
    """The built site: contents by relative address. Copy it before changing it."""
    from game.site.builder import build_site

    return build_site()

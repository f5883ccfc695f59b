import pytest

from game import paths
from tests.support.player import write_campaign


@pytest.fixture
def levels(tmp_path, monkeypatch):
    """The game plays the rig's campaign, from this folder."""
    write_campaign(tmp_path)
    monkeypatch.setattr(paths, "LEVELS", str(tmp_path))
    return tmp_path

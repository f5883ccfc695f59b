import pytest

from game.editor.model.selection import Clipboard
from tests.support.maker import Maker


@pytest.fixture(autouse=True)
def empty_clipboard(monkeypatch):
    monkeypatch.setattr(Clipboard, "clip", None)
    monkeypatch.setattr(Clipboard, "fresh", False)
    monkeypatch.setattr(Clipboard, "known", set())


@pytest.fixture
def maker():
    return Maker()

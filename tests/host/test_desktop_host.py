import asyncio

import platformdirs
import pygame
import pytest

from game.host import dialog as items
from game.host.desktop import DesktopHost, WindowClosedError
from game.host.desktop_input import KEYS, Devices
from game.host.dialog import Action, Dialog
from game.host.events import Answer, Button, FileOpened, FocusLost, Pointer
from tests.support.scripted_host import RecordedSound

FORM = Dialog(
    "settings",
    "Settings",
    (
        items.Text("Mind the gap.", warning=True),
        items.TextField("title", "Title", "Dock", max_length=8),
        items.TextField("author", "Author", "ac"),
    ),
    (Action("save", "Save"), Action("", "Cancel")),
)


@pytest.fixture
def host(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: tmp_path / "data")
    monkeypatch.setattr(platformdirs, "user_downloads_path", lambda: tmp_path / "downloads")
    host = DesktopHost(RecordedSound())
    events_after(host)
    return host


def events_after(host, *events):
    for event in events:
        pygame.event.post(event)
    return asyncio.run(host.next_frame()).events


def key(code, kind=pygame.KEYDOWN, symbol=0):
    scancode = next(number for number, name in KEYS.items() if name == code)
    return pygame.Event(kind, scancode=scancode, key=symbol, mod=0)


def taps(*codes):
    return [key(code, kind) for code in codes for kind in (pygame.KEYDOWN, pygame.KEYUP)]


def typed(text):
    return pygame.Event(pygame.TEXTINPUT, text=text)


def test_the_key_table_agrees_with_sdl():
    names = {"KeyZ": "Z", "Digit0": "0", "Space": "SPACE", "Slash": "SLASH", "F12": "F12"}
    names |= {"PageDown": "PAGEDOWN", "ArrowUp": "UP", "Numpad0": "KP_0", "AltRight": "RALT"}
    assert [KEYS[getattr(pygame, f"KSCAN_{name}")] for name in names.values()] == list(names)


def test_keys_are_physical_and_labelled_by_the_layout(host):
    assert events_after(host, key("KeyW", symbol=pygame.K_z)) == [Button("KeyW", True, label="z")]
    assert (host.key_label("KeyW"), host.key_label("ShiftLeft")) == ("Z", "Left Shift")


def test_losing_focus_releases_keys_and_sticks(host):
    stick = pygame.Event(pygame.CONTROLLERAXISMOTION, instance_id=7, axis=0, value=-30000)
    events_after(host, key("Space"), stick)
    assert events_after(host, pygame.Event(pygame.WINDOWFOCUSLOST)) == [
        Button("PadStickLeft", False),
        Button("Space", False),
        FocusLost(),
    ]


def test_clicks_arrive_in_pixels_of_the_surface(host):
    centre = pygame.display.get_surface().get_rect().center
    click = pygame.Event(pygame.MOUSEBUTTONDOWN, pos=centre, button=pygame.BUTTON_RIGHT)
    assert events_after(host, click) == [Pointer("down", 240, 135, button=2)]


def test_closing_the_window_leaves_one_frame_to_save_in(host):
    assert events_after(host, pygame.Event(pygame.QUIT)) == [FocusLost()]
    with pytest.raises(WindowClosedError):
        events_after(host)


def test_a_form_is_filled_in_by_keyboard(host):
    host.show_dialog(FORM)
    events_after(host, typed(" N°9 and more"), *taps("Tab", "ArrowLeft"), typed("b"))
    answer, *_ = events_after(host, *taps("Enter"))
    assert answer == Answer("settings", "save", {"title": "Dock N°9", "author": "abc"})


def test_a_dialog_saves_files_and_opens_them_again(host, tmp_path):
    rows = (
        items.Picture("Card", 1, 1, b"\xff\0\0\xff", "card.png"),
        items.Download("Save", "level.json", b"{}"),
        items.OpenFile("Open", "level"),
    )
    host.show_dialog(Dialog("files", "Files", rows))
    events_after(host)
    events_after(host, *taps("Enter", "Tab", "Enter", "Tab"))
    assert pygame.image.load(tmp_path / "downloads/card.png").get_at((0, 0)) == (255, 0, 0, 255)
    events = events_after(host, typed(f'"{tmp_path}/downloads/level.json"'), *taps("Enter"))
    assert events[:2] == [Answer("files", ""), FileOpened("level.json", b"{}", "level")]


def test_pads_are_told_apart_and_one_that_is_plugged_in_again_keeps_its_number():
    pygame.display.init()
    devices = Devices(lambda point: point)

    def send(kind, instance):
        return [*devices.translate(pygame.Event(kind, instance_id=instance, button=0))]

    for pad, instance in enumerate((5, 9)):
        assert send(pygame.CONTROLLERBUTTONDOWN, instance) == [Button("PadA", True, pad=pad)]
    assert send(pygame.CONTROLLERDEVICEREMOVED, 5)[-1] == FocusLost()
    assert send(pygame.CONTROLLERBUTTONDOWN, 12) == [Button("PadA", True, pad=0)]

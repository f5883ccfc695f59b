"""Draws the desktop's dialog and notices, at the window's own resolution."""

from functools import cache, lru_cache

import pygame

from game.assets import palette
from game.assets.palette import Colour
from game.host import dialog as items
from game.host.desktop_dialog import TYPED, DesktopDialog, Row

WIDTH, PADDING, GAP = 640, 16, 8
PICTURE_HEIGHT = 200
SHOWN_CHARACTERS = 240  # of a long text, the part before the caret


@cache
def _font() -> pygame.Font:
    pygame.font.init()
    return pygame.Font(None, 24)


@lru_cache(maxsize=128)
def _words(text: str, colour: Colour, width: int) -> pygame.Surface:
    return _font().render(text.replace("\0", " ") or " ", True, colour, None, width)


def paint_notice(window: pygame.Surface, text: str) -> None:
    words = _words(text, palette.WHITE, max(window.width - 4 * PADDING, 1))
    place = words.get_rect(midbottom=(window.width // 2, window.height - PADDING))
    _panel(window, place.inflate(2 * GAP, 2 * GAP), palette.NIGHT, palette.TEAL)
    window.blit(words, place)


def paint_dialog(window: pygame.Surface, dialog: DesktopDialog) -> list[pygame.Rect]:
    """Returns where each row went. The rows scroll to keep the focused one in the window."""
    width = min(WIDTH, max(window.width - 4 * PADDING, WIDTH // 4))
    title = _words(f"> {dialog.title}", palette.LIME, width)
    faces = [_face(dialog, index, width - 2 * GAP) for index in range(len(dialog.rows))]
    boxes, bottom = [], title.height + PADDING
    for face in faces:
        boxes.append(pygame.Rect(0, bottom, width, face.height + 2 * GAP))
        bottom = boxes[-1].bottom + GAP
    top = max((window.height - bottom) // 2, 2 * PADDING)
    top = min(top, window.height - 3 * PADDING - boxes[dialog.focus].bottom)
    sheet = pygame.Rect((window.width - width) // 2, top, width, bottom - GAP)

    window.fill(palette.STEEL, special_flags=pygame.BLEND_RGB_MULT)
    _panel(window, sheet.inflate(2 * PADDING, 2 * PADDING), palette.NIGHT, palette.TEAL)
    window.blit(title, sheet)
    for index, (row, face, box) in enumerate(zip(dialog.rows, faces, boxes, strict=True)):
        box.move_ip(sheet.topleft)
        if not isinstance(row, items.Text):
            fill = palette.INK if isinstance(row, TYPED) else palette.COAL
            _panel(window, box, fill, palette.CYAN if index == dialog.focus else palette.SLATE)
        window.blit(face, box.move(GAP, GAP))
    if dialog.status:
        paint_notice(window, dialog.status)
    return boxes


def _face(dialog: DesktopDialog, index: int, width: int) -> pygame.Surface:
    row, entry = dialog.rows[index], dialog.entries[index]
    if isinstance(row, items.Picture):
        picture = pygame.image.frombytes(row.rgba, (row.width, row.height), "RGBA")
        scale = min(PICTURE_HEIGHT / row.height, width / row.width)
        picture = pygame.transform.scale_by(picture, int(scale) or scale)
        label = _words(f"Save: {row.label}" if row.filename else row.label, palette.MIST, width)
        face = pygame.Surface((width, label.height + picture.height), pygame.SRCALPHA)
        face.fblits([(label, (0, 0)), (picture, (0, label.height))])
        return face
    if index == dialog.focus and isinstance(row, TYPED):
        before, after = entry[: dialog.caret], entry[dialog.caret :]
        entry = f"{before[-SHOWN_CHARACTERS:]}|{after[:SHOWN_CHARACTERS]}"
    else:
        entry = entry[:SHOWN_CHARACTERS]
    warning = isinstance(row, items.Text) and row.warning
    return _words(_caption(row, entry), palette.AMBER if warning else palette.MIST, width)


def _caption(row: Row, entry: str) -> str:
    match row:
        case items.Text(text):
            return text
        case items.Copyable(label, text):
            return f"Copy: {label}\n{text[:SHOWN_CHARACTERS]}"
        case items.OpenFile(label):
            return f"{label} (drop it on this window, or type its path)\n{entry}"
        case items.TextField(_, label):
            return f"{label}:  {entry}"
        case _:
            return row.label


def _panel(window: pygame.Surface, box: pygame.Rect, fill: Colour, edge: Colour) -> None:
    pygame.draw.rect(window, fill, box)
    pygame.draw.rect(window, edge, box, 2)

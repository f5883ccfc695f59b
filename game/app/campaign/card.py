"""What the level select says of a level."""

from pygame import Rect, Surface

from game.app.play import medals
from game.assets import palette as ink
from game.render import font
from game.saves.model import Marks

PITCH = medals.SIZE + 3
LARGE_LINE = 19
ROOMY = 120  # pixels of height that leave space to name each medal


def draw_card(
    surface: Surface, box: Rect, title: str, blurb: str, marks: Marks, figures: dict[str, str]
) -> None:
    roomy = box.height >= ROOMY
    y = _draw_title(surface, box, title)
    rows = -(-len(marks) // 2) if roomy else 1
    figures_top = box.bottom - max(2, len(figures)) * font.LINE
    medals_top = figures_top - rows * PITCH - 3 if roomy else figures_top + 2
    font.draw_wrapped(surface, blurb, box.move_to(top=y, height=medals_top - y), ink.MIST)
    for place, (mark, earned) in enumerate(marks.items()):
        row, column = divmod(place, 2) if roomy else (0, place)
        across = box.width // 2 - 4 if roomy else PITCH
        at = box.left + column * across, medals_top + row * PITCH
        medal = surface.blit(medals.medal(mark, earned), at)
        if roomy:
            beside, colour = (medal.right + 3, medal.centery), ink.WHITE if earned else ink.ASH
            font.draw(surface, medals.NAMES[mark], beside, colour, anchor="midleft")
    for line, (name, figure) in enumerate(figures.items()):
        y = figures_top + line * font.LINE
        font.draw(surface, name, (box.left if roomy else box.left + 5 * PITCH + 6, y), ink.SILVER)
        font.draw(surface, figure, (box.right, y), anchor="topright")


def _draw_title(surface: Surface, box: Rect, title: str) -> int:
    """Large, if that leaves room for the blurb. Returns the y below it."""
    lines = font.wrap(title, box.width // 2)
    if box.height < ROOMY + LARGE_LINE * len(lines) + 2 * font.LINE:
        title = font.fit(title, box.width)
        return font.draw(surface, title, (box.left, box.top - 2), ink.LIME).bottom + 1
    for number, line in enumerate(lines):
        at = box.left, box.top - 4 + number * LARGE_LINE
        font.draw(surface, line, at, ink.LIME, scale=2)
    return box.top + len(lines) * LARGE_LINE

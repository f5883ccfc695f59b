"""The four themes. Each is imported when a stage first needs it."""

from game.formats.fields import Theme as ThemeName
from game.render.terrain.theme import Theme


def load_theme(name: ThemeName) -> Theme:
    match name:
        case "streets":
            from game.render.terrain.themes.streets import THEME
        case "offices":
            from game.render.terrain.themes.offices import THEME
        case "vaults":
            from game.render.terrain.themes.vaults import THEME
        case "mine":
            from game.render.terrain.themes.mine import THEME
    return THEME

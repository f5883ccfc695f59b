"""The four themes. Each is imported when a stage first needs it."""

from game.stage.model import Theme as ThemeName
from game.view.terrain.theme import Theme


def load_theme(name: ThemeName) -> Theme:
    match name:
        case "streets":
            from game.view.terrain.themes.streets import THEME
        case "offices":
            from game.view.terrain.themes.offices import THEME
        case "vaults":
            from game.view.terrain.themes.vaults import THEME
        case "mine":
            from game.view.terrain.themes.mine import THEME
    return THEME

"""The campaign that a site carries."""

from pathlib import Path

import msgspec

from game import paths
from game.site.steps import BuildError, announce
from game.stage import campaign as folders
from game.stage.errors import StageError
from game.stage.story import Campaign


def campaign_files(folder: Path) -> tuple[Campaign, dict[str, bytes]]:
    """Only what the game reads is taken from the folder, and all of that is checked."""
    if not folder.is_dir():
        raise BuildError(f"{folder} is not a folder of levels.")
    try:
        campaign = _campaign(folder.resolve())
        names = [name for level in campaign.order for name in _checked_files(level, str(folder))]
    except StageError as error:
        raise BuildError(f"In {folder}: {error}") from None
    for level in sorted(set(folders.level_ids(str(folder))) - set(campaign.order)):
        announce(f"{level}.json is left out, because campaign.json does not list it.")
    files = {name: (folder / name).read_bytes() for name in names}
    files["campaign.json"] = msgspec.json.encode(campaign)
    return campaign, {f"game/levels/{name}": content for name, content in files.items()}


def _campaign(folder: Path) -> Campaign:
    if folder.samefile(paths.LEVELS):
        return folders.read_campaign()
    if not folders.level_ids(str(folder)):
        raise StageError("there are no .json stages; `nullroute convert` makes one from any level")
    name = (folder.parent if folder.name == "levels" else folder).name[:60] or "Exploits"
    campaign = folders.read_campaign(str(folder), name)
    if campaign.id == folders.read_campaign().id:  # a copy must not share the original's saves
        return msgspec.structs.replace(campaign, id=f"custom-{name}")
    return campaign


def _checked_files(level: str, folder: str) -> list[str]:
    folders.load_stage(level, folder)
    files = [f"{level}.json"]
    for name in folders.solution_names(level, folder):
        folders.load_solution(level, name, folder)
        files.append(f"solutions/{level}.{name}.json" if name else f"solutions/{level}.json")
    return files

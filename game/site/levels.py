"""The campaign that a site carries."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from game import paths
from game.engine.replay import replayed
from game.formats import campaign as folders
from game.formats.documents import text_of
from game.formats.errors import StageError, quoted
from game.formats.featured import read_shelf
from game.formats.fields import as_time
from game.formats.model import Stage
from game.formats.reader import write_run, write_stage
from game.formats.run import Run, is_current
from game.formats.story import LONGEST_ID, Campaign
from game.site.cache import cached, digest, write_tree
from game.site.imports import PACKAGE
from game.site.pack_folder import pack_files
from game.site.steps import BuildError, announce
from game.site.story_checks import check_story, check_ways

ID_FILE = "campaign-id.txt"
_announce_once = cache(announce)


def campaign_files(folder: Path, editing: bool = False) -> tuple[Campaign, dict[str, bytes]]:
    """Only what the game reads is taken from the folder, and all of that is checked.

    While levels are being edited, a solution that has gone stale is left out, and stops nothing.
    """
    if folder.is_file():
        with TemporaryDirectory() as unpacked:
            write_tree(Path(unpacked), pack_files(folder))
            return campaign_files(Path(unpacked), editing=True)  # a pack's runs are only offered
    if not folder.is_dir():
        raise BuildError(f"{folder} is not a folder of levels.")
    if not folders.level_ids(str(folder)):
        advice = "`nullroute convert` makes one from any level"
        raise BuildError(f"In {folder}: there are no .json stages; {advice}")
    try:
        campaign = folders.read_campaign(str(folder), _name(folder.resolve()))
        check_story(campaign)
        check_ways(campaign, str(folder))
        names = [n for level in campaign.order for n in _checked_files(level, str(folder), editing)]
        together = str(folder / folders.TOGETHER)
        for level in folders.level_ids(together):
            names.append(f"{folders.TOGETHER}/{_checked_files(level, together, editing)[0]}")
        missions = str(folder / folders.LOCKDOWN)
        for level in folders.level_ids(missions):  # their solutions take long to replay
            folders.load_stage(level, missions)
            names.append(f"{folders.LOCKDOWN}/{level}.json")
        names += _featured_files(folder, editing)
        campaign = _with_lasting_id(campaign, folder.resolve())
    except StageError as error:
        raise BuildError(f"In {folder}: {error}") from None
    for level in folders.level_ids(str(folder)):
        if level not in campaign.order:
            announce(f"{level}.json is left out, because campaign.json does not list it.")
    for stem in paths.stems(str(folder / "solutions"), ".json"):
        if not f"{stem}.".startswith(tuple(f"{level}." for level in campaign.order)):
            announce(f"solutions/{stem}.json is left out, because no level has its name.")
    files = {name: (folder / name).read_bytes() for name in names}
    files["campaign.json"] = msgspec.json.encode(campaign)
    return campaign, {f"game/levels/{name}": content for name, content in files.items()}


def _featured_files(folder: Path, editing: bool) -> list[str]:
    shelf = folder / folders.FEATURED
    names = ["campaign.json"] * (shelf / "campaign.json").exists()
    try:
        for level, _, (stage, run, _) in read_shelf(str(folder)):
            files = _checked_files(level, str(shelf), editing)
            if run and not editing and (failure := _failure(stage, run)):
                raise StageError(f"its run does not clear it: {failure}", files[0])
            names += files
    except StageError as error:
        raise StageError(str(error), folders.FEATURED) from None
    return [f"{folders.FEATURED}/{name}" for name in names]


def _name(folder: Path) -> str:
    return (folder.parent if folder.name == "levels" else folder).name[:60] or "Levels"


def _with_lasting_id(campaign: Campaign, folder: Path) -> Campaign:
    """An id that comes from the folder's name is written down, so that it outlives the name."""
    record = folder / ID_FILE
    recorded = text_of(record.read_bytes()).strip("\r\n") if record.exists() else ""
    is_copy = campaign.id == folders.read_campaign().id  # it must not share the original's saves
    if folder.samefile(paths.LEVELS) or ((folder / "campaign.json").exists() and not is_copy):
        if recorded not in ("", campaign.id):
            was = f"earlier builds kept saves under the id {quoted(recorded)}"
            announce(f"campaign.json has a new id, and {was}. Give it that id to keep them.")
        return campaign
    lasting = recorded or (f"custom-{_name(folder)}" if is_copy else campaign.id)
    if not recorded:
        try:
            record.write_text(f"{lasting}\n", "utf-8")
            announce(f"Wrote {record}. Keep it with the levels: players' saves go by that id.")
        except OSError as error:
            announce(f'{record} cannot be written ({error.strerror}). It should say "{lasting}".')
    if len(lasting) > LONGEST_ID:
        raise StageError(f"an id has {LONGEST_ID} characters at most", ID_FILE)
    return msgspec.structs.replace(campaign, id=lasting)


def _checked_files(level: str, folder: str, editing: bool) -> list[str]:
    stage = folders.load_stage(level, folder)
    files = [f"{level}.json"]
    if folders.load_earlier(level, folder):
        files.append(f"earlier/{level}.json")
    if level in folders.level_ids(f"{folder}/{folders.GHOSTS}"):
        files.append(f"{folders.GHOSTS}/{level}.json")
    for name in folders.solution_names(level, folder):
        file = f"solutions/{folders.run_file(level, name)}"
        run = folders.load_solution(level, name, folder)
        # The tests replay the built-in solutions, which takes over a minute.
        tested = run and Path(folder).is_relative_to(paths.LEVELS) and is_current(run, stage)
        if tested or not (failure := run and _failure(stage, run)):
            files.append(file)
        elif editing:
            announce(f"{file} is left out, because it does not clear {level}.json.")
        else:
            advice = "record it again, or delete it"
            raise StageError(f"it does not clear {level}.json: {failure}; {advice}", file)
    return files


def _failure(stage: Stage, run: Run) -> str:
    """Empty if the run clears. Replaying a campaign takes seconds, so the answers are kept."""

    def fill(folder: Path) -> None:
        _announce_once("Replaying the solutions that are new or changed...")
        replay = replayed(stage, run)
        ended = f"the run ends at {as_time(replay.world.status.played)}, short of the exit"
        (folder / "failure").write_text("" if replay.cleared else ended)

    key = digest(write_stage(stage), write_run(run), _rules())
    # Spread over shelves, because one keeps fewer entries than a campaign has solutions.
    return (cached(f"replays-{key[0]}", key, fill) / "failure").read_text()


@cache
def _rules() -> str:
    return digest(*(PACKAGE / part for part in ("engine", "formats", "things", "rulesets")))

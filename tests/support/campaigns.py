"""A maker's own levels folder."""

import json


def stage(title, exit_x=6):
    ground = {"type": "ground", "left": 0, "top": 15, "right": 30, "bottom": 17}
    places = {"start": {"x": 2, "y": 14}, "exit": {"x": exit_x, "y": 14}}
    return json.dumps(
        {"version": 1, "title": title, "width": 30, "height": 17, "regions": [ground], **places}
    )


def own_levels(folder, ids=("1-1", "1-2", "1-3"), **campaign):
    """With any of a campaign's fields, the folder gets a campaign.json."""
    folder.mkdir(parents=True, exist_ok=True)
    for level in ids:
        (folder / f"{level}.json").write_text(stage(f"Room {level}"))
    if campaign:
        zones = [{"name": "Home", "exploits": [{"id": level} for level in ids]}]
        story = {"version": 1, "id": "home", "zones": zones, **campaign}
        (folder / "campaign.json").write_text(json.dumps(story))
    return folder

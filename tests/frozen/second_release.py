"""What `release-2/` holds."""

import json
import zlib
from pathlib import Path

from game.formats.plain import plain

FOLDER = Path(__file__).parent / "release-2"
LINKS = json.loads((FOLDER / "links.json").read_bytes())


def content(*records):
    """A checksum of what they say. A field that comes later, and has its default, is left out."""
    return f"{zlib.crc32(json.dumps(plain(records), sort_keys=True).encode()):08x}"

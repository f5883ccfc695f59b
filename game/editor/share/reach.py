"""Whether a link to an address would open for anybody else."""

import re

_OWN = r"localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\]"
_NEARBY = (
    r"(10\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01])|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))"
    r"(\.\d+){2}|\[f[cde][^]]*\]|[^.\[]+|.*\.(local|lan|internal|home\.arpa|test)"
)


def out_of_reach(address: str) -> str:
    """Why others cannot open it, or "" if they can."""
    found = re.match(r"https?://(?:[^/@]*@)?(\[[^]]*\]|[^/:?#]+)", address.lower())
    if found is None:
        return "This copy of the game has no web address, so it cannot make a link for others."
    if re.fullmatch(_OWN, found[1]):
        return f"This game runs at {found[1]}, so its links open only on this computer."
    if re.fullmatch(_NEARBY, found[1]):
        return f"This game runs at {found[1]}, so its links open only on this network."
    return ""

"""The `--base-url` of the commands that take one."""

from argparse import ArgumentTypeError
from urllib.parse import quote, urlsplit


def page_address(text: str) -> str:
    """As typed. Bytes that the shell's encoding could not read arrive as unprintable too."""
    if not text.strip().isprintable():
        raise ArgumentTypeError(f"{text!a} has a control character, or bytes that are not text")
    return text.strip()


def site_address(text: str) -> str:
    """The address of the site's folder, ending in a slash."""
    parts = urlsplit(page_address(text))
    if parts.scheme not in ("http", "https") or not parts.hostname or " " in parts.netloc:
        raise ArgumentTypeError(f"{text!r} is not an address like https://example.org/game/")
    if parts.query or parts.fragment or parts.username:
        raise ArgumentTypeError("the address cannot have a ?query, a #fragment or a user name")
    folder = quote(parts.path.removesuffix("index.html").rstrip("/"), safe="/%~@+")
    return f"{parts.scheme}://{parts.netloc}{folder}/"

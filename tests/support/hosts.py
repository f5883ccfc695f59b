"""Static hosts as they really behave, and as they fail."""

from game.site.server import SiteHandler


class PlainHost(SiteHandler):
    """Ignores precompressed copies, knows few types, and lets the browser cache nothing."""

    def do_GET(self):
        del self.headers["Accept-Encoding"]
        super().do_GET()

    def reply(self, status, headers, body):
        super().reply(status, {**headers, "Cache-Control": "no-store"}, body)


class MislabellingHost(SiteHandler):
    """Compresses as it sends, but calls WebAssembly a stream of octets."""

    def reply(self, status, headers, body):
        if headers["Content-Type"] == "application/wasm":
            headers = {**headers, "Content-Type": "application/octet-stream"}
        super().reply(status, headers, body)


class UnpackingHost(PlainHost):
    """Has the browser unpack any .gz file, as itch.io and Apache do."""

    def reply(self, status, headers, body):
        encoding = {"Content-Encoding": "gzip"} if self.path.endswith(".gz") else {}
        super().reply(status, {**headers, **encoding}, body)


def named(site, prefix):
    """The one file of this name, whatever its hash."""
    (name,) = (n for n in site if n.startswith(f"{prefix}-") and not n.endswith((".br", ".gz")))
    return name

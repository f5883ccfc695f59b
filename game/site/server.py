"""Serves a built site from memory, so that no address can reach any other file."""

import os
import re
import socket
import sys
from collections.abc import Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from socketserver import TCPServer
from typing import Any
from urllib.parse import unquote

# Not `mimetypes`: it asks the system, and Windows often calls JavaScript plain text.
TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".mp3": "audio/mpeg",
    ".ogg": "audio/ogg",
    ".png": "image/png",
    ".py": "text/plain; charset=utf-8",
    ".ts": "text/plain; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}
ENCODINGS = {"br": ".br", "gzip": ".gz"}
HASHED = re.compile(r"-[0-9a-f]{16}\b")


class SiteServer(ThreadingHTTPServer):
    """`site` may be swapped while it serves. `cors` lets sandboxed frames load the game."""

    allow_reuse_address = os.name != "nt"  # there it would share a port that is in use
    request_queue_size = 64

    def __init__(self, site: Mapping[str, bytes], host: str, port: int, cors: bool = False) -> None:
        self.site, self.cors = site, cors
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        super().__init__((host, port), SiteHandler)

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # without the parent's look-up of the host's name, a slow one
        self.server_port = self.server_address[1]

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a closed tab is no fault
            super().handle_error(request, client_address)


class SiteHandler(BaseHTTPRequestHandler):
    server: SiteServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        site = self.server.site
        name = re.sub(r"(^|/)$", r"\1index.html", unquote(self.path.partition("?")[0])[1:], count=1)
        if name not in site:
            self.reply(HTTPStatus.NOT_FOUND, {"Content-Type": TYPES[".txt"]}, b"Not found\n")
            return
        headers = {
            "Content-Type": TYPES.get(PurePosixPath(name).suffix, "application/octet-stream"),
            "Cache-Control": "max-age=31536000, immutable" if HASHED.search(name) else "no-cache",
            "Vary": "Accept-Encoding",
            "X-Content-Type-Options": "nosniff",
        }
        accepted = self.headers.get("Accept-Encoding", "").replace(" ", "").split(",")
        for encoding, suffix in ENCODINGS.items():
            if encoding in accepted and name + suffix in site:
                headers["Content-Encoding"] = encoding
                name += suffix
                break
        self.reply(HTTPStatus.OK, headers, site[name])

    do_HEAD = do_GET

    def reply(self, status: int, headers: Mapping[str, str], body: bytes) -> None:
        self.send_response(status)
        sharing = {"Access-Control-Allow-Origin": "*"} if self.server.cors else {}
        for name, value in {"Content-Length": str(len(body)), **sharing, **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """A line for each request would scroll the address and its QR code away."""

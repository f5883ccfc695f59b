import socket
from argparse import ArgumentParser
from http.client import HTTPConnection

import ifaddr
import pytest

from game.cli import main, serve
from tests.support.browser import serving
from tests.support.commands import nullroute_serve, read_until

FILES = {"index.html": b"page", "a.wasm": b"plain", "a.wasm.br": b"br", "a.wasm.gz": b"gz"}


def get(port, path, **headers):
    connection = HTTPConnection("127.0.0.1", port)
    connection.request("GET", path, headers={k.replace("_", "-"): v for k, v in headers.items()})
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response


@pytest.fixture(scope="module")
def port():
    with serving(FILES) as server:
        yield server.server_port


@pytest.mark.parametrize(
    ("accepted", "body", "encoding"),
    [("gzip, br", b"br", "br"), ("gzip", b"gz", "gzip"), ("identity", b"plain", None)],
)
def test_the_smallest_copy_that_the_browser_takes_is_sent(port, accepted, body, encoding):
    response = get(port, "/a.wasm", Accept_Encoding=accepted)
    assert (response.body, response.headers["Content-Encoding"]) == (body, encoding)
    assert response.headers["Content-Type"] == "application/wasm"


def test_only_the_site_is_served(port):
    assert get(port, "/?embed").body == b"page"
    for path in ("/pyproject.toml", "/../pyproject.toml", "/%2e%2e/main.py", "/game/"):
        assert get(port, path).status == 404


def test_by_default_only_this_machine_and_this_origin_can_read_it():
    serve.add_arguments(parser := ArgumentParser())
    defaults = parser.parse_args([])
    assert (defaults.host, defaults.cors) == ("127.0.0.1", False)


def test_a_port_in_use_is_explained(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1])]) == 1
    assert "is in use" in capsys.readouterr().err


def test_the_qr_code_is_printed_with_what_a_phone_needs(site):
    with nullroute_serve("--qr") as server:
        assert read_until(server, "--host 0.0.0.0").count("█") > 100


def test_opened_to_the_network_it_offers_the_address_that_a_phone_can_reach(monkeypatch):
    ips = ("127.0.0.1", "172.17.0.1", "169.254.0.9", "192.168.1.20")
    adapters = [ifaddr.Adapter(ip, ip, [ifaddr.IP(ip, 24, ip)]) for ip in ips]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert serve.addresses("0.0.0.0", 80) == ("http://localhost:80/", "http://192.168.1.20:80/")

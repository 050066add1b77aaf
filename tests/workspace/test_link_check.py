"""Every request goes to a server that the test itself runs on the loopback address."""

import socket
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from reprodesk.common.errors import InputError
from reprodesk.review.shortlist import web_address
from reprodesk.workspace import link_check
from reprodesk.workspace.link_check import check, check_all, is_public


@pytest.fixture
def site():
    hits = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            hits.append(self.path)
            if self.path == "/trickle":
                with suppress(OSError):
                    for _ in range(100):
                        self.wfile.write(b"H")
                        time.sleep(0.05)
                return
            moves = {"/moved": "/200", "/loop": "/loop", "/file": "file:///nothing"}
            self.send_response(302 if self.path in moves else int(self.path[1:4]))
            self.send_header("Location", moves.get(self.path, ""))
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}", hits
        server.shutdown()


def ours(address):
    return address == "127.0.0.1"


def test_what_each_answer_means(site):
    expected = {"200/é": "works", "moved": "works", "404": "dead", "403": "restricted"}
    expected |= dict.fromkeys(["500", "429", "loop", "file"])
    found = check_all([f"{site[0]}/{path}" for path in expected], allowed=ours)
    assert {path: found[f"{site[0]}/{path}"].status for path in expected} == expected


def test_a_loopback_address_is_not_contacted_by_default(site):
    url, hits = site
    found = check(f"{url}/200")
    assert (found.status, hits) == (None, []) and "private network" in found.detail


def test_each_redirect_is_vetted_again(site):
    url, hits = site
    verdicts = iter([True, False])
    assert check(f"{url}/moved", lambda _: next(verdicts)).status is None
    assert hits == ["/moved"]


def test_a_name_is_looked_up_once_and_being_offline_kills_no_link(site, monkeypatch):
    real, asked = socket.getaddrinfo, []

    def look_up(host, port, *args, **kwargs):
        asked.append(host)
        if host == "offline.test":
            raise socket.gaierror(-3, "No network")
        return real("127.0.0.1", port, *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    url = site[0].replace("127.0.0.1", "lab.test")
    assert check(f"{url}/200", ours).status == "works" and asked.count("lab.test") == 1
    assert "private network" in check(f"{url}/200").detail
    assert check("https://offline.test").status is None


def test_a_trickle_is_cut_off(site, monkeypatch):
    monkeypatch.setattr(link_check, "SECONDS", 0.2)
    start = time.monotonic()
    assert check(f"{site[0]}/trickle", ours).status is None
    assert time.monotonic() - start < 4


def test_which_addresses_count_as_public():
    private = "10.0.0.1 192.168.1.1 100.64.0.1 0.0.0.0 224.0.0.1 ::1 fe80::1 fd00::1"
    wrapped = "::ffff:127.0.0.1 64:ff9b::7f00:1 2002:7f00:1::"
    assert not any(map(is_public, f"{private} {wrapped}".split()))
    assert all(map(is_public, ["11.0.0.1", "2600::1", "64:ff9b::b00:1"]))


@pytest.mark.parametrize(
    "text", ["file:///a", "ftp://a.test", "javascript:x", "https://me:pw@a.test", "two words"]
)
def test_only_web_addresses_are_taken(text):
    with pytest.raises(InputError, match="not an http or https address"):
        web_address(text)

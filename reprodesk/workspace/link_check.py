"""Finding out whether links work, when the user asks. A link may have come from anyone."""

import http.client
import ipaddress
import socket
import ssl
import threading
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress
from dataclasses import dataclass
from urllib.parse import SplitResult, quote, urljoin, urlsplit

import truststore

from reprodesk import __version__
from reprodesk.common.errors import InputError
from reprodesk.common.progress import Progress, silent
from reprodesk.review.shortlist import Status, web_address

SECONDS = 10.0  # for each request
_REDIRECTS = 8
_STATUSES: dict[int, Status] = {401: "restricted", 403: "restricted", 404: "dead", 410: "dead"}
_NAT64 = ipaddress.ip_network("64:ff9b::/96")
Allowed = Callable[[str], bool]


@dataclass(frozen=True)
class Checked:
    status: Status | None  # None where we cannot tell: being offline makes no link dead
    detail: str


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        if ip.is_site_local:
            return False
        translated = ipaddress.IPv4Address(ip.packed[-4:]) if ip in _NAT64 else None
        ip = ip.ipv4_mapped or ip.sixtofour or translated or ip
    return ip.is_global and not (ip.is_multicast or ip.is_reserved)


def check(url: str, allowed: Allowed = is_public) -> Checked:
    """Follow redirects, and read no page. Each address on the way must be `allowed`."""
    try:
        for _ in range(_REDIRECTS):
            code, location = _request(urlsplit(url := web_address(url)), allowed)
            if not (300 <= code < 400 and location):
                return Checked(
                    "works" if 200 <= code < 300 else _STATUSES.get(code), f"HTTP {code}"
                )
            url = urljoin(url, location)
    except InputError as error:
        return Checked(None, str(error))
    except (OSError, ValueError, http.client.HTTPException) as error:
        return Checked(None, f"No answer: {getattr(error, 'strerror', None) or error}")
    return Checked(None, "Too many redirects")


def check_all(
    urls: Collection[str], progress: Progress = silent, allowed: Allowed = is_public
) -> dict[str, Checked]:
    pool = ThreadPoolExecutor(8)
    try:
        futures = {url: pool.submit(check, url, allowed) for url in set(urls)}
        while pending := wait(futures.values(), 0.1).not_done:
            progress(len(futures) - len(pending), len(futures), "Checking links")
        return {url: future.result() for url, future in futures.items()}
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _request(parts: SplitResult, allowed: Allowed) -> tuple[int, str | None]:
    secure, host = parts.scheme == "https", parts.hostname or ""
    port = parts.port or (443 if secure else 80)
    path = quote(parts.path or "/", "/%:@!$&'()*+,;=~")
    path += parts.query and f"?{quote(parts.query, '/%:@!$&()*+,;=~?')}"
    with closing(_connect(host, port, allowed)) as raw, closing(raw.dup()) as handle:
        # A socket's timeout starts again with every byte, so it cannot stop a trickle.
        watchdog = threading.Timer(SECONDS, _cut, [handle])
        watchdog.start()
        try:
            if secure:
                context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
                connection: http.client.HTTPConnection
                connection = http.client.HTTPSConnection(host, port, context=context)
                connection.sock = context.wrap_socket(raw, server_hostname=host)
            else:
                connection = http.client.HTTPConnection(host, port)
                connection.sock = raw
            with closing(connection):
                connection.request("GET", path, headers={"User-Agent": f"ReproDesk/{__version__}"})
                with connection.getresponse() as response:
                    return response.status, response.getheader("Location")
        finally:
            watchdog.cancel()


def _connect(host: str, port: int, allowed: Allowed) -> socket.socket:
    """To an address that was vetted, since a second look-up could give another."""
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    addresses = list(dict.fromkeys(str(entry[4][0]) for entry in found))
    if not all(map(allowed, addresses)):
        raise InputError(f"{host} is on a private network, so it was not contacted")
    for address in addresses[:-1][:2]:
        with suppress(OSError):
            return socket.create_connection((address, port), SECONDS)
    return socket.create_connection((addresses[-1], port), SECONDS)


def _cut(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)

"""Each bad request or frame gets a quick refusal with its reason, and the match goes on."""

import asyncio
import contextlib
import ssl

import pytest

from lanparty.protocol import limits
from tests.support.sockets import Plain, hosted, joined, now, skipping_time, soon
from tests.web.clients import (
    BINARY,
    CLOSE,
    MORE,
    PING,
    STREAM,
    UPGRADE,
    Http,
    SocketPage,
    fetch,
    frame,
    page_joined,
    request,
    seem_to_come_from,
)

SITES = ("http://evil.example", "null", "http://192.168.1.20.evil.example", "http://203.0.113.9")
NEIGHBOURS = ("http://192.168.1.1", "http://192.168.1.20:8080", "http://localhost:3000")
NAMES = ("evil.example:56531", "192.168.1.20.evil.example", "localhost.evil.example", "")
OUTSIDE = (
    *("/../host.py", "/%2e%2e/codec.py", "/assets/../pyproject.toml", "/assets/__init__.py"),
    *("/assets/", "//etc/passwd", "/..\\site.py", "/main.js%00", "/assets/music.wav"),
)
LINE = b"TIME{}\n"
BAD_REQUESTS = [
    *[(request("/info", {"Origin": site}), 403, "own page") for site in SITES],
    *[(request("/ws", UPGRADE | {"Origin": o}), 403, "own page") for o in (*SITES, *NEIGHBOURS)],
    *[(request(STREAM, {"Origin": o}, "POST", LINE), 403, "own page") for o in NEIGHBOURS],
    *[(request("/", {"Host": name}), 403, "numeric address") for name in NAMES],
    (request("/ws", UPGRADE | {"Host": NAMES[0], "Origin": f"http://{NAMES[0]}"}), 403, "numeric"),
    *[(request(path), 404, "no such page") for path in OUTSIDE],
    *[(request("/", method=method), 405, "method") for method in ("POST", "PUT", "OPTIONS")],
    (request("/" + "x" * 9000), 431, "8 KiB"),
    (request("/", {"Cookie": "x" * 500_000})[:-4], 431, "8 KiB"),
    (request("/", {f"x{n}": "" for n in range(64)}), 431, "64 headers"),
    (request(STREAM, {"Content-Length": 10**9}, "POST"), 413, "16 KiB"),
    (request(STREAM, {"Content-Length": "9" * 5000}, "POST"), 400, "malformed"),
    (request(STREAM, {"Content-Length": -1}, "POST"), 400, "malformed"),
    (request(STREAM, {"Transfer-Encoding": "chunked"}, "POST"), 411, "Content-Length"),
    (request(STREAM, method="POST"), 400, "whole lines"),
    (request(STREAM, method="POST", body=LINE), 410, "No stream"),
    (request("/stream?short"), 400, "32 hexadecimal"),
    (request("/ws"), 400, "only a WebSocket"),
    (request("/ws", UPGRADE | {"Sec-WebSocket-Version": 8}), 400, "version 13"),
    (b"GET /\xff nonsense\r\n\r\n", 400, "malformed"),
]
BAD_FRAMES = {
    "binary": (frame(b"TIME{}", BINARY), "must hold text"),
    "unmasked": (b"\x81\x02hi", "malformed"),
    "reserved bits": (b"\xf1" + frame(b"hi")[1:], "malformed"),
    "unknown opcode": (frame(b"hi", 3), "malformed"),
    "not UTF-8": (frame(b"\xff"), "malformed"),
    "continues nothing": (frame(b"hi", MORE), "malformed"),
    "long ping": (frame(b"x" * 126, PING), "malformed"),
    "half a close": (frame(b"x", CLOSE), "malformed"),
    "no message": (frame(b"hello"), "Malformed line"),
    "endless": (b"\x81\xff" + (2**40).to_bytes(8) + bytes(4) + b"x" * 20_000, "16 KiB"),
    "long in parts": (frame(b"x" * 9000, final=False) + frame(b"x" * 9000, MORE), "16 KiB"),
    "many parts": (frame(b"", final=False) + frame(b"", MORE, False) * 2000, "Too many messages"),
    "many pings": (frame(b"", PING) * 2000, "Too many messages"),
}


@contextlib.asynccontextmanager
async def during_a_match():
    """Fails unless the player's snapshots keep their rate throughout."""
    host = await hosted(bots=1, points=21)
    ada = await joined(host)
    await soon(lambda: ada.last("DONE"))
    await asyncio.sleep(2.1)
    began, before = now(), len(ada.all("STAT"))
    yield host
    await asyncio.sleep(0.3)
    assert not ada.closed
    assert len(ada.all("STAT")) - before >= 60 * (now() - began)


async def refusal(browser, within_s=0.5):
    await soon(lambda: browser.closed, within_s)
    status, _, body = browser.heard[-1]
    return status, body.decode()


@skipping_time
async def test_a_bad_request_is_refused_with_its_reason():
    async with during_a_match() as host:
        for data, expected, reason in BAD_REQUESTS:
            browser = await Http().connect(host.port)
            browser.write(data)
            status, said = await refusal(browser)
            assert (status, reason in said, len(browser.heard)) == (expected, True, 1), data[:200]


@skipping_time
async def test_a_bad_frame_is_refused_with_its_reason():
    async with during_a_match() as host:
        for name, (data, reason) in BAD_FRAMES.items():
            page = await page_joined(host, SocketPage, watch=True)
            page.write(data)
            assert reason in await page.refusal(), name
            assert page.controls[-1][0] == CLOSE, name


@pytest.mark.parametrize(
    "start",
    [b"GET / HTTP/1.1\r\nX: ", request(STREAM, {"Content-Length": 99}, "POST")],
    ids=["head", "body"],
)
@skipping_time
async def test_a_request_that_drips_runs_out_of_time(start):
    async with during_a_match() as host:
        browser = await Http().connect(host.port)
        browser.write(start)
        for _ in range(int(limits.REQUEST_WITHIN_S)):
            browser.write(b"x")
            await asyncio.sleep(1)
        assert await refusal(browser) == (408, "No whole request came within 5 s.\n")


@skipping_time
async def test_a_tls_hello_is_refused_at_once_so_that_a_browser_falls_back():
    hello = ssl.MemoryBIO()
    with contextlib.suppress(ssl.SSLWantReadError):
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).wrap_bio(
            ssl.MemoryBIO(), hello, server_hostname="localhost"
        ).do_handshake()
    async with during_a_match() as host:
        browser = await Plain().connect(host.port)
        browser.write(hello.read())
        assert "Malformed" in await browser.refusal(0.1)


@pytest.mark.parametrize("path", ["/info", "/assets/icon32.png"])
@skipping_time
async def test_a_flood_of_requests_is_refused(path):
    async with during_a_match() as host:
        browser = await Http().connect(host.port)
        browser.write(request(path) * 300)
        assert await refusal(browser) == (429, "Too many requests: the limit is 40 a second.\n")


@skipping_time
async def test_files_that_are_never_read_do_not_pile_up():
    async with during_a_match() as host:
        browser = await Http().connect(host.port, small_buffer=True)
        browser.transport.pause_reading()
        browser.write(request("/assets/win.wav") * 100)
        await asyncio.sleep(0.2)
        queued = [c._transport.get_write_buffer_size() for c in host.listener.connections.values()]
        assert max(queued) < 2 * limits.MAX_QUEUED_BYTES
        await soon(lambda: len(host.listener.connections) == 1, 2)


@pytest.mark.parametrize(
    "data",
    [request("/"), request("/info"), request("/ws", UPGRADE)],
    ids=["page", "info", "socket"],
)
@skipping_time
async def test_an_address_that_is_not_admitted_gets_only_the_reason(data, monkeypatch):
    host = await hosted()
    seem_to_come_from(monkeypatch, "203.0.113.9")
    status, _, body = await fetch(host, data)
    assert (status // 100, body) == (4, b"This room takes only players from its own network.\n")


@skipping_time
async def test_an_address_is_refused_one_connection_too_many(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CONNECTIONS_AN_ADDRESS", 3)
    host = await hosted()
    assert [(await fetch(host, request("/"))).status for _ in range(4)] == [200, 200, 200, 429]

"""What a browser says to a host, by hand. None of it uses the product's parsers."""

import asyncio
import json
from typing import NamedTuple

from tests.support.sockets import Plain, Script, soon

HOST = "192.168.1.20:56531"
"""Only ever in a header: every connection goes to loopback."""
STREAM = "/stream?" + "5a" * 16
UPGRADE = {
    "Origin": f"http://{HOST}",
    "Upgrade": "websocket",
    "Connection": "keep-alive, Upgrade",
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
    "Sec-WebSocket-Version": "13",
}
MORE, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10


def request(target="/", headers=(), method="GET", body=b""):
    headers = {"Host": HOST, **({"Content-Length": len(body)} if body else {}), **dict(headers)}
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    return f"{method} {target} HTTP/1.1\r\n{lines}\r\n".encode("latin-1") + body


def frame(payload, opcode=TEXT, final=True):
    """Masked, as a browser's must be, but with zeros."""
    size = len(payload)
    length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
    return bytes([final << 7 | opcode]) + length + bytes(4) + payload


class Response(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes


class Http(Script):
    """Hears responses."""

    def data_received(self, data):
        self._rest += data
        while b"\r\n\r\n" in self._rest:
            head, _, rest = self._rest.partition(b"\r\n\r\n")
            first, *lines = head.decode().split("\r\n")
            headers = dict(line.split(": ", 1) for line in lines)
            size = int(headers.get("Content-Length", 0))
            if len(rest) < size:
                return
            self.heard.append(Response(int(first.split()[1]), headers, rest[:size]))
            self._rest = rest[size:]

    async def ask(self, data):
        before = len(self.heard)
        self.write(data)
        await soon(lambda: len(self.heard) > before, within_s=1)
        return self.heard[before]


async def fetch(host, data):
    return await (await Http().connect(host.port)).ask(data)


class Page(Plain):
    """A member's connection, which begins with one response."""

    head = None
    _unread = b""

    async def open(self, host):
        await self.connect(host.port)
        self.write(self.opening)
        await soon(lambda: self.head)
        return self

    async def join(self, name="Pia", **fields):
        self.send("JOIN", version=1, name=name, games={}, **fields)
        await soon(lambda: self.last("ROOM") or self.closed)
        return self

    def send(self, header, **fields):
        self.send_line(f"{header}{json.dumps(fields)}".encode())

    def data_received(self, data):
        self._unread += data
        if self.head is None and b"\r\n\r\n" in self._unread:
            self.head, _, self._unread = self._unread.partition(b"\r\n\r\n")
        if self.head:
            self.read()


class SocketPage(Page):
    opening = request("/ws", UPGRADE)

    def __init__(self, bytewise=False):
        super().__init__(bytewise)
        self.controls = []

    def send_line(self, line):
        self.write(frame(line))

    def read(self):
        while len(data := self._unread) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (int.from_bytes(data[2:start]) or data[1])
            if len(data) < end:
                return
            opcode, payload, self._unread = data[0] & 15, data[start:end], data[end:]
            if opcode == TEXT:
                self.hear(payload.decode())
            else:
                self.controls.append((opcode, payload))


class StreamPage(Page):
    def __init__(self, bytewise=False):
        super().__init__(bytewise)
        self.posts = Http(bytewise)

    async def open(self, host):
        await self.posts.connect(host.port)
        self.target = f"/stream?{id(self):032x}"
        self.opening = request(self.target)
        return await super().open(host)

    def send_line(self, line):
        self.posts.write(request(self.target, {"Origin": f"http://{HOST}"}, "POST", line + b"\n"))

    def read(self):
        *lines, self._unread = self._unread.split(b"\n")
        for line in filter(None, lines):
            self.hear(line.decode())


PAGES = [SocketPage, StreamPage]


async def page_joined(host, kind, name="Pia", **fields):
    return await (await kind().open(host)).join(name, **fields)


def seem_to_come_from(monkeypatch, address):
    """The host takes the next connections for that address's. They still use loopback."""
    extra_info = asyncio.BaseTransport.get_extra_info

    def get_extra_info(transport, name, default=None):
        return (address, 1) if name == "peername" else extra_info(transport, name, default)

    monkeypatch.setattr(asyncio.Transport, "get_extra_info", get_extra_info, raising=False)

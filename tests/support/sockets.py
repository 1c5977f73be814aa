"""A real Host and scripted clients on real loopback sockets, with a clock that skips idle time."""

import asyncio
import functools
import json
import selectors
import socket
import sys
from random import Random

from lanparty.host import Host
from lanparty.net.machine import LOOPBACK, Network
from lanparty.protocol.messages import Join
from lanparty.protocol.values import VERSION
from lanparty.room.lifecycle import NewRoom, open_room
from lanparty.room.room import Room

# How long bytes may take to cross the loopback before the clock moves on without them.
CROSSING_S = 0.0001 if sys.platform == "linux" else 0.001
TURN_S = 1e-5
PATIENCE_S = 120
HOST_TOKEN = "h" * 32


class _Skipping(selectors.SelectSelector):
    now = 1000.0

    def select(self, timeout=None):
        ready = super().select(0 if timeout == 0 else CROSSING_S)
        self.now += TURN_S if ready else max(TURN_S, timeout or 0)
        return ready


class _Loop(asyncio.SelectorEventLoop):
    def __init__(self):
        self._skipping = _Skipping()
        super().__init__(self._skipping)
        self._clock_resolution = 1e-9  # on Windows, timers would fire up to 15.6 ms early

    def time(self):
        return self._skipping.now

    def skip(self, seconds):
        self._skipping.now += seconds


class Loopback(Network):
    def __init__(self):
        super().__init__(LOOPBACK)
        self.rng, self.addresses = Random(1), (LOOPBACK,)

    def now(self):
        return now()


def now():
    return asyncio.get_running_loop().time()


def skipping_time(test):
    """Runs an async test. It fails if any callback raises."""

    @functools.wraps(test)
    def run(*arguments, **fixtures):
        errors = []

        async def main():
            try:
                await test(*arguments, **fixtures)
            finally:
                while _to_close:
                    _to_close.pop()()
                await asyncio.sleep(0)

        with asyncio.Runner(loop_factory=_Loop) as runner:
            runner.get_loop().set_exception_handler(lambda _, context: errors.append(context))
            try:
                runner.run(main())
            finally:
                for context in errors:
                    if error := context.get("exception"):
                        raise error

    return run


_to_close = []


async def soon(condition, within_s=PATIENCE_S):
    """Returns the first true value. The time is the skipping clock's, so load can't fail it."""
    give_up_at = now() + within_s
    while not (value := condition()):
        assert now() < give_up_at, f"nothing came of it within {within_s} s"
        await asyncio.sleep(0.01)
    return value


async def hosted(game="pong", bots=0, dedicated=True, **options):
    """A listening Host, with its log in `lines`. Unless dedicated, HOST_TOKEN is its player's."""
    lines = []
    host = Host(Loopback(), lines.append)
    host.lines = lines
    await host.listener.listen(0)
    new, rng = NewRoom("Den", game, options, bots, dedicated), Random(1)
    room = open_room(new, rng, Join(VERSION, "Ada", HOST_TOKEN))
    host.open(Room(room, rng, host.log, new if dedicated else None))
    _to_close.append(host.abort)
    return host


async def listening(accept):
    server = await asyncio.get_running_loop().create_server(accept, LOOPBACK, 0)
    _to_close.append(server.close)
    return server.sockets[0].getsockname()[1]


class Script(asyncio.Protocol):
    """One end of a connection. Subclasses know a protocol, and use none of the product's code."""

    def __init__(self, bytewise=False):
        self.heard = []
        self.closed = False
        self._bytewise = bytewise
        self._rest = b""
        self._unsent = bytearray()

    async def connect(self, port, small_buffer=False):
        connection = socket.socket()
        if small_buffer:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        connection.connect((LOOPBACK, port))
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        await asyncio.get_running_loop().create_connection(lambda: self, sock=connection)
        return self

    def connection_made(self, transport):
        self.transport = transport
        _to_close.append(transport.abort)

    def connection_lost(self, error):
        self.closed = True

    def write(self, data):
        if not self._bytewise:
            if not self.transport.is_closing():
                self.transport.write(data)
            return
        if not self._unsent:
            asyncio.get_running_loop().call_soon(self._drip)
        self._unsent += data

    def _drip(self):
        """One byte a turn of the loop, so that the other end reads each alone."""
        if self._unsent and not self.transport.is_closing():
            self.transport.write(self._unsent[:1])
            del self._unsent[:1]
            if self._unsent:
                asyncio.get_running_loop().call_later(TURN_S / 2, self._drip)

    def data_received(self, data):
        *lines, self._rest = (self._rest + data).split(b"\n")
        for line in lines:
            self.hear(line.decode())

    def hear(self, message):
        self.heard.append(message)


class Plain(Script):
    """Knows only the headers and fields that the first version of the protocol fixed."""

    id = None

    def send(self, header, **fields):
        self.write(f"{header}{json.dumps(fields)}\n".encode())

    def hear(self, line):
        header, fields = line[:4], json.loads(line[4:])
        self.heard.append((header, fields))
        if header == "JOIN":
            self.id = fields["id"]
            self._beat()

    def _beat(self):
        if not self.closed:
            self.send("TIME", sent=now())
            asyncio.get_running_loop().call_later(0.25, self._beat)

    def all(self, header):
        return [fields for heard, fields in self.heard if heard == header]

    def last(self, header):
        return next((fields for heard, fields in reversed(self.heard) if heard == header), None)

    async def refusal(self, within_s=0.5):
        await soon(lambda: self.closed, within_s)
        assert self.heard[-1][0] == "DISC"
        return self.heard[-1][1]["reason"]


async def joined(host, name="Ada", small_buffer=False, **fields):
    member = await Plain().connect(host.port, small_buffer)
    member.send("JOIN", version=1, name=name, **fields)
    await soon(lambda: member.last("ROOM") or member.closed)
    assert not member.closed, member.heard
    return member

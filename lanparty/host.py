"""Sockets and a clock around one Room. With no room, it is the standby port of a peer."""

import asyncio
from collections.abc import Callable

from lanparty.net.inbound import Connection, Source
from lanparty.net.machine import Closable, Network
from lanparty.protocol import framing, limits
from lanparty.protocol.messages import AskInfo, Disconnect, Message, Ping, Standby, Steer
from lanparty.room import Room
from lanparty.room.audience import Link

SWEEP_EVERY_S = 0.25
STOOD_STILL_S = 1.5
LATE_S = 0.002
FORGET_ADDRESS_S = 30.0
FAREWELL_S = 0.5
CLOSED = Disconnect("The room has closed.", "closed")
ELSEWHERE = Disconnect("No room is hosted here.", "elsewhere")


class Host:
    def __init__(self, network: Network, log: Callable[[str], None]) -> None:
        self.room: Room | None = None
        self.port = 0
        self.standby: Callable[[], Standby] = lambda: Standby("")
        """The answer to INFO while there is no room."""
        self._network = network
        self._log = log
        self._log_allowance = limits.Allowance(limits.LOG_LINES)
        self._unlogged = 0
        self._server: Closable | None = None
        self._connections: dict[Link, Connection] = {}
        self._lingering: set[Connection] = set()
        self._sources: dict[str, Source] = {}
        self._zero = network.now()
        self._room_zero = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self._sweep_at = self._pump_at = 0.0
        self._pump_now = False

    async def listen(self, port: int) -> None:
        self._server, self.port = await self._network.listen(port, lambda: Connection(self))

    def open(self, room: Room) -> None:
        self.room, self._room_zero = room, self.now()
        self._wake()

    def now(self) -> float:
        return self._network.now() - self._zero

    def room_time(self) -> float:
        return self.now() - self._room_zero

    def log(self, line: str) -> None:
        if not self._log_allowance.take(self.now()):
            self._unlogged += 1
            return
        skipped = f" (and {self._unlogged} lines before it, too many to log)" * bool(self._unlogged)
        self._unlogged = 0
        self._log(line + skipped)

    def stop_hosting(self, farewell: Disconnect | None = None) -> None:
        """With no farewell, the room passes to the next peer in line."""
        if self.room is None:
            return
        # Originals can't follow a room, and would take a hosting player's end for an opponent's.
        for connection in self._originals():
            self._tell(connection, farewell or CLOSED)
        if farewell:
            self.room.close(farewell)
        else:
            self.room.hand_over(self.room_time())
        self._deliver(self.room)
        self.room = None

    async def close(self) -> None:
        if self._server:
            self._server.close()
        self.stop_hosting()
        for connection in list(self._connections.values()):
            self._tell(connection, ELSEWHERE)  # a JOIN may be on its way to the heir
        if self._timer:
            self._timer.cancel()
        give_up_at = self.now() + FAREWELL_S
        while any(c.must_hear or self.now() < give_up_at for c in self._connections.values()):
            await asyncio.sleep(0.01)
        for connection in (*self._connections.values(), *self._lingering):
            connection.abort()

    # What connections report

    def opened(self, connection: Connection) -> None:
        address, now = connection.link.address, self.now()
        source = connection.source = self._sources.setdefault(address, Source())
        source.last_seen = now
        refusal = None
        if not self._network.admits(address):
            refusal = "This room takes only players from its own network."
        elif not source.connects.take(now):
            refusal = f"Too many connections: the limit is {source.connects.rate} a second."
        elif source.open >= limits.MAX_CONNECTIONS_AN_ADDRESS:
            refusal = f"Too many connections: the limit is {source.open} an address."
        elif len(self._connections) >= limits.MAX_CONNECTIONS and not self._make_room():
            refusal = f"Too many connections: the limit is {limits.MAX_CONNECTIONS} in all."
        if refusal:
            self.log(f"Refused {address}: {refusal}")
            farewell = Disconnect(refusal, "limit")
            if len(self._lingering) < limits.MAX_LINGERING:
                connection.refuse(farewell)
            else:
                self._tell(connection, farewell)
            self._linger(connection)
            return
        source.open += 1
        self._connections[connection.link] = connection
        if self._timer is None:
            self._wake()

    def _make_room(self) -> bool:
        """Idle strangers must not keep a player out: the busiest address loses its oldest."""
        strangers = [c for link, c in self._connections.items() if link.member is None]
        if not strangers:
            return False
        stranger = max(strangers, key=lambda connection: connection.source.open)
        reason = f"Too many connections: the limit is {limits.MAX_CONNECTIONS} in all."
        self._tell(stranger, Disconnect(reason, "limit"))
        self.closed(stranger)
        self._linger(stranger)
        return True

    def _linger(self, connection: Connection) -> None:
        if len(self._lingering) < limits.MAX_LINGERING:
            self._lingering.add(connection)
        else:
            connection.abort()

    def received(self, connection: Connection, message: Message) -> None:
        if self.room:
            self.room.receive(connection.link, message, self.room_time())
            if not isinstance(message, Steer | Ping):
                self._pump_now |= not isinstance(message, AskInfo)
                self._deliver(self.room)  # a refusal must end the connection before its next line
        elif isinstance(message, AskInfo) and connection.translator is None:
            self._tell(connection, self.standby())
        else:
            self._tell(connection, ELSEWHERE)

    def expel(self, connection: Connection, farewell: Disconnect) -> None:
        if self.room:
            self.room.expel(connection.link, farewell, self.room_time())
            self._pump_now = True
        else:
            self._tell(connection, farewell)

    def closed(self, connection: Connection) -> None:
        self._lingering.discard(connection)
        if self._connections.pop(connection.link, None) is None:
            return
        connection.source.open -= 1
        if connection.translator and connection.translator.refusal:
            self.log(f"Refused {connection.link.address}: {connection.translator.refusal}")
        if self.room and connection.link.member is not None:
            self.room.lose(connection.link, self.room_time())
            self._wake()

    def remind_originals(self, topic: str) -> None:
        for connection in self._originals():
            if connection.translator and not connection.link.behind:
                connection.translator.remind(topic)
                self._write_out(connection)

    def _originals(self) -> list[Connection]:
        return [connection for connection in self._connections.values() if connection.translator]

    def flush(self) -> None:
        room = self.room
        if self._pump_now or (room and room.next_pump_at(self.room_time()) < self._pump_at):
            self._wake()
        elif room:
            self._deliver(room)

    def keep_time(self) -> None:
        """A long burst from one connection must not hold up the ticks."""
        if self.room and self.room_time() > self._pump_at + LATE_S:
            self._wake()

    # Sending, and time

    def _tell(self, connection: Connection, message: Message) -> None:
        connection.send(message, framing.encode(message), self.now())
        connection.write_out()

    def _deliver(self, room: Room) -> None:
        """Nothing here waits: each socket takes what it can, and the rest is queued or skipped."""
        while outbox := room.drain():
            now, sent_to = self.now(), {}
            for links, message in outbox:
                line = framing.encode(message)
                for link in links:
                    if connection := self._connections.get(link):
                        connection.send(message, line, now)
                        sent_to[link] = connection
            for connection in sent_to.values():
                self._write_out(connection)

    def _write_out(self, connection: Connection) -> None:
        if not connection.write_out() and not connection.closing:
            limit = f"Over {limits.MAX_QUEUED_BYTES // 1024} KiB waited for you to read."
            self._drop(connection, Disconnect(limit, "timeout"))
        elif connection.translator:
            connection.pass_on_translations()

    def _drop(self, connection: Connection, farewell: Disconnect) -> None:
        """Ends a connection that went quiet. Its member may come back."""
        if connection.link.member is None:
            self.expel(connection, farewell)
        elif self.room:
            self.room.lose(connection.link, self.room_time())
            self._tell(connection, farewell)

    def _wake(self) -> None:
        if self._timer:
            self._timer.cancel()
        now, delay_s = self.now(), SWEEP_EVERY_S
        if now >= self._sweep_at:
            self._sweep(now)
        if room := self.room:
            self._pump_now = False
            room.pump(self.room_time())
            self._deliver(room)
            self._pump_at = room.next_pump_at(self.room_time())
            delay_s = self._pump_at - self.room_time()
        self._timer = None
        if self.room or self._connections:
            self._timer = asyncio.get_running_loop().call_later(max(0, delay_s), self._wake)

    def _sweep(self, now: float) -> None:
        stood_still, self._sweep_at = now - self._sweep_at > STOOD_STILL_S, now + SWEEP_EVERY_S
        if stood_still:
            return  # the silence was ours: what the others sent is still to be read
        for connection in list(self._connections.values()):
            if not connection.closing and (farewell := connection.overdue(now)):
                self._drop(connection, farewell)
        for address, source in list(self._sources.items()):
            if not source.open and now - source.last_seen > FORGET_ADDRESS_S:
                del self._sources[address]

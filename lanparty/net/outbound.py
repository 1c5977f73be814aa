"""A connection from us to a host, and how to get one."""

import asyncio
import errno
from collections.abc import Callable
from typing import Literal, cast

from lanparty.classic.translator import Translator
from lanparty.net.machine import Network, tune
from lanparty.protocol import framing, limits
from lanparty.protocol.framing import ProtocolError, VersionError
from lanparty.protocol.messages import (
    VERSION,
    AskInfo,
    Disconnect,
    Endpoint,
    Info,
    Message,
    Standby,
)

MAX_PROBE_LINE = 4 * 1024
SECOND_TRY_S = 0.2
"""The system would wait a whole second before it repeats a lost SYN."""

Failure = Literal["stranger", "refused", "silent", "no_route"]
_MOST_TELLING: tuple[Failure, ...] = ("stranger", "refused", "silent", "no_route")


class Unreachable(Exception):
    def __init__(self, failure: Failure, farewell: Disconnect | None = None) -> None:
        self.failure = failure
        self.farewell = farewell
        """The host's own reason, if it gave one."""


class Line(asyncio.Protocol):
    def __init__(self, network: Network, address: str, port: int, translator: Translator | None):
        self.address, self.port, self.translator = address, port, translator
        self.ended: asyncio.Future[Disconnect] = asyncio.get_running_loop().create_future()
        self.heard_at = network.now()
        self.ping_s = 0.0
        self._network = network
        self._receive: Callable[[Message], None] | None = None
        self._answer: asyncio.Future[Info | Standby] | None = None
        self._lines = framing.Lines(MAX_PROBE_LINE)
        self._decoder = framing.HostDecoder()
        self._messages = limits.Allowance(limits.MESSAGES_BEFORE_JOIN)
        self._bytes = limits.Allowance(limits.BYTES_FROM_HOST)

    def deliver_to(self, receive: Callable[[Message], None]) -> None:
        """From now on this is a player's connection, and no probe."""
        self._receive = receive
        self._lines.limit = framing.MAX_LINE_FROM_HOST
        self._messages = limits.Allowance(limits.MESSAGES_FROM_HOST)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        tune(transport)

    def connection_lost(self, error: Exception | None) -> None:
        self.end(Disconnect("The connection was lost.", "reset" if error else "eof"))

    def data_received(self, data: bytes) -> None:
        now, translator = self._network.now(), self.translator
        try:
            for frame in translator.split(data) if translator else self._lines.feed(data):
                if self.ended.done():
                    return
                if not (self._messages.take(now) and self._bytes.take(now, len(frame))):
                    raise ProtocolError("It sends far more than a game needs.")
                if translator:
                    translator.from_wire(frame, now)
                    self._relay(translator)
                elif message := self._decoder.decode(frame):
                    self._take(message)
        except VersionError as error:
            self._take(Info(error.version, "", "", "", "", 0, 0, locked=False))
        except ProtocolError as error:
            self.end(Disconnect(f"The host broke the protocol. {error}", "invalid"))

    def _take(self, message: Message) -> None:
        self.heard_at = self._network.now()
        if isinstance(message, Disconnect):
            self.end(message)
        elif self._receive:
            self._receive(message)
        elif isinstance(message, Info | Standby) and self._answer and not self._answer.done():
            self._answer.set_result(message)

    def _relay(self, translator: Translator) -> None:
        if data := translator.take_bytes():
            self._write(data)
        for message in translator.take_messages():
            self._take(message)

    def send(self, message: Message) -> None:
        if self.ended.done():
            return
        if self.translator:
            self.translator.from_us(message, self._network.now())
            self._relay(self.translator)
        else:
            self._write(framing.encode(message))

    def _write(self, data: bytes) -> None:
        if self._transport.get_write_buffer_size() > limits.MAX_QUEUED_BYTES:
            self.end(Disconnect("The host stopped reading.", "silent"))
        elif not self._transport.is_closing():
            self._transport.write(data)

    def end(self, why: Disconnect | None = None) -> None:
        if self.ended.done():
            return
        self.ended.set_result(why or Disconnect("You left the room.", "left"))
        if self._answer and not self._answer.done():
            self._answer.set_exception(self._failure())
        if self._transport.get_write_buffer_size():
            self._transport.abort()
        else:
            self._transport.close()

    def _failure(self) -> Unreachable:
        why = self.ended.result()
        return Unreachable("stranger", why if why.cause == "limit" else None)

    async def ask(self, challenge: str | None = None) -> Info | Standby:
        if self.ended.done():
            raise self._failure()
        self._answer = asyncio.get_running_loop().create_future()
        asked_at = self._network.now()
        self.send(AskInfo(challenge))
        answer = await self._answer
        self.ping_s = self._network.now() - asked_at
        return answer


async def dial(
    network: Network, address: str, port: int, translator: Translator | None = None
) -> Line:
    try:
        return await network.connect(
            address, port, lambda: Line(network, address, port, translator)
        )
    except ConnectionRefusedError:
        raise Unreachable("refused") from None
    except OSError as error:
        raise Unreachable("no_route" if error.errno == errno.ENETUNREACH else "silent") from None


async def reach(
    network: Network,
    endpoint: Endpoint,
    room_id: str | None,
    timeout_s: float,
    challenge: str | None = None,
) -> tuple[Line, Info | Standby]:
    """Tries all the addresses at once. The first that answers for that room wins."""
    won: asyncio.Future[tuple[Line, Info | Standby] | None]
    won = asyncio.get_running_loop().create_future()
    failures: dict[str, Unreachable] = {}
    connected: set[str] = set()

    async def attempt(address: str, delay_s: float) -> None:
        line = None
        try:
            await asyncio.sleep(delay_s)
            if address in failures:
                return
            line = await dial(network, address, endpoint.port)
            connected.add(address)
            answer = await line.ask(challenge)
            foreign = isinstance(answer, Info) and answer.version != VERSION
            if not foreign and room_id not in (None, answer.room):
                raise Unreachable("refused")  # another room has that port now
            if not won.done():
                won.set_result((line, answer))
                line = None
        except Unreachable as failure:
            failures[address] = failure
            if failures.keys() >= set(endpoint.addresses) and not won.done():
                won.set_result(None)
        finally:
            if line:
                line.end()

    attempts = [
        asyncio.create_task(attempt(address, delay_s))
        for address in endpoint.addresses
        for delay_s in (0, SECOND_TRY_S)
    ]
    try:
        if attempts:
            await asyncio.wait([won], timeout=timeout_s)
    except asyncio.CancelledError:
        if won.done() and (unwanted := won.result()):
            unwanted[0].end()
        raise
    finally:
        for task in attempts:
            task.cancel()
    if won.done() and (reached := won.result()):
        return reached
    for address in endpoint.addresses:
        failures.setdefault(address, Unreachable("stranger" if address in connected else "silent"))
    raise min(
        failures.values(),
        key=lambda failure: _MOST_TELLING.index(failure.failure),
        default=Unreachable("no_route"),
    )

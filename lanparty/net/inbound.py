"""One connection to a host's port: which protocol it speaks, and the limits that it must keep."""

import asyncio
from dataclasses import dataclass, field
from typing import Protocol, cast

from lanparty import classic
from lanparty.classic.translator import Translator
from lanparty.net.machine import tune
from lanparty.protocol import framing, limits
from lanparty.protocol.framing import ProtocolError, VersionError
from lanparty.protocol.limits import Allowance, Share
from lanparty.protocol.messages import AskInfo, Disconnect, Message, Ping, Say, Steer
from lanparty.room.audience import Link

LINGER_S = 1.0
LINGER_BYTES = 1024 * 1024
GREETING_S = 0.1
CHAT_OVERHEAD_BYTES = 32


@dataclass
class Source:
    """What all connections from one address share."""

    connects: Allowance = field(default_factory=lambda: Allowance(limits.CONNECTS_AN_ADDRESS))
    pools: dict[Share, Allowance] = field(
        default_factory=lambda: {share: Allowance(share.an_address) for share in limits.SHARES}
    )
    open: int = 0
    last_seen: float = 0.0


class Owner(Protocol):
    def now(self) -> float: ...
    def opened(self, connection: "Connection") -> None: ...
    def received(self, connection: "Connection", message: Message) -> None: ...
    def expel(self, connection: "Connection", farewell: Disconnect) -> None: ...
    def closed(self, connection: "Connection") -> None: ...
    def remind_originals(self, topic: str) -> None: ...
    def flush(self) -> None: ...
    def keep_time(self) -> None: ...


class Connection(asyncio.Protocol):
    def __init__(self, owner: Owner) -> None:
        self.link = Link("")
        self.source = Source()
        self.translator: Translator | None = None
        self.closing = False
        self.must_hear = False
        """That the room is closed. A peer that missed it in a stall would host the room anew."""
        self._owner = owner
        self._opened_at = self._heard_at = owner.now()
        self._behind_since = 0.0
        self._greeting: bytes | None = b""
        self._is_probe = False
        self._lines = framing.Lines(framing.MAX_LINE_TO_HOST)
        self._unsent: list[bytes] = []
        self._discarded = 0
        self._bytes, self._chats = Allowance(limits.BYTES), Allowance(limits.CHATS)
        self._messages, self._requests = Allowance(limits.MESSAGES), Allowance(limits.REQUESTS)
        self._early_messages = Allowance(limits.MESSAGES_BEFORE_JOIN)
        self._usual = {share: Allowance(share.usual, limits.NEWCOMER) for share in limits.SHARES}
        self._refusal: Disconnect | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(high=limits.BEHIND_BYTES)
        tune(transport)
        self.link.address = (transport.get_extra_info("peername") or ("an unknown address",))[0]
        self._owner.opened(self)

    def connection_lost(self, error: Exception | None) -> None:
        self.closing = True
        self._owner.closed(self)

    def pause_writing(self) -> None:
        self.link.behind, self._behind_since = True, self._owner.now()

    def resume_writing(self) -> None:
        self.link.behind = False

    def data_received(self, data: bytes) -> None:
        if self.closing:
            self._discarded += len(data)
            if self._discarded > LINGER_BYTES:
                self._transport.pause_reading()
            return
        first = self._greeting is not None
        if self._greeting is not None:
            data = self._greeting + data
            could_be_reddot = b"\n" not in data[1:]
            if len(data) < classic.GREETING_BYTES and could_be_reddot:
                self._greeting = data
                return
            self._greeting, self.translator = None, classic.client_translator(data)
            self.link.translated = self.translator is not None
        if self._refusal:
            self._send_refusal()
            return
        try:
            if first and self.translator is None:
                framing.check_header(data.lstrip(b"\r\n")[:4])  # garbage may hold no line end
            self._read(data, self._owner.now())
        except VersionError as error:
            self._owner.expel(self, Disconnect(str(error), "version"))
        except ProtocolError as error:
            self._owner.expel(self, Disconnect(str(error), "invalid"))
        self._owner.flush()

    def _read(self, data: bytes, now: float) -> None:
        translator = self.translator
        for frame in translator.split(data) if translator else self._lines.feed(data):
            self._heard_at = now
            self._count(len(frame), now)
            if translator:
                translator.from_wire(frame, now)
                for translated in translator.take_messages():
                    self._take(translated, now)
                if topic := translator.take_reminder():
                    self._count_request(now)
                    self._owner.remind_originals(topic)
                self._owner.flush()  # its next frame may depend on the answer
                if translator.finished:
                    self.close()
                elif not self.closing:
                    self.write_out()
            elif message := framing.decode_to_host(frame):
                self._take(message, now)
            self._owner.keep_time()
            if self.closing:
                return

    def _count(self, size: int, now: float) -> None:
        own = self._early_messages if self.link.member is None else self._messages
        if not own.take(now):
            raise ProtocolError(f"Too many messages: the limit is {own.rate} a second.")
        if not self._bytes.take(now, size):
            raise ProtocolError(f"Too much data: the limit is {self._bytes.rate // 1024} KiB/s.")
        self._spend(limits.MESSAGE_SHARE, now)
        self._spend(limits.BYTE_SHARE, now, size)

    def _count_request(self, now: float) -> None:
        if not self._requests.take(now):
            raise ProtocolError(f"Too many requests: the limit is {self._requests.rate} a second.")
        self._spend(limits.REQUEST_SHARE, now)

    def _spend(self, share: Share, now: float, amount: int = 1) -> None:
        pool = self.source.pools[share]
        if not (self._usual[share].take(now, amount) or pool.take(now, amount)):
            limit = f"the limit is {pool.rate} extra a second"
            raise ProtocolError(f"Too many {share.what} from your address: {limit}.")

    def _take(self, message: Message, now: float) -> None:
        if isinstance(message, Say):
            if not self._chats.take(now):
                rate = self._chats.rate
                raise ProtocolError(f"Too much chat: the limit is {rate} lines a second.")
            self._spend(limits.CHAT_SHARE, now, len(framing.encode(message)) + CHAT_OVERHEAD_BYTES)
        elif not isinstance(message, Steer | Ping | AskInfo):
            self._count_request(now)
        self._is_probe |= isinstance(message, AskInfo)
        self._owner.received(self, message)

    def pass_on_translations(self) -> None:
        assert self.translator
        for message in self.translator.take_messages():
            self._owner.received(self, message)

    def overdue(self, now: float) -> Disconnect | None:
        """Why the connection has outstayed a time limit, if it has."""
        link = self.link
        if link.behind and now - self._behind_since > limits.BEHIND_FOR_S:
            return Disconnect(f"You read nothing for {limits.BEHIND_FOR_S:.0f} s.", "timeout")
        if link.member is not None and self.translator:
            return Disconnect("No answer", "timeout") if self.translator.overdue(now) else None
        if link.member is not None:
            if now - self._heard_at > limits.SILENCE_S:
                return Disconnect(f"No TIME came for {limits.SILENCE_S:.0f} s.", "timeout")
        elif self._is_probe:
            if now - self._heard_at > limits.PROBE_IDLE_S:
                return Disconnect(f"Nothing came for {limits.PROBE_IDLE_S:.0f} s.", "timeout")
        elif now - self._opened_at > limits.JOIN_WITHIN_S:
            return Disconnect(f"No JOIN came within {limits.JOIN_WITHIN_S:.0f} s.", "timeout")
        return None

    def refuse(self, farewell: Disconnect) -> None:
        """Waits a moment for the first bytes, so that an original is refused in its own words."""
        self._refusal = farewell
        asyncio.get_running_loop().call_later(GREETING_S, self._send_refusal)

    def _send_refusal(self) -> None:
        assert self._refusal
        self.send(self._refusal, framing.encode(self._refusal), self._owner.now())

    def send(self, message: Message, line: bytes, now: float) -> None:
        """Queues the message, whose line is encoded once for all who get it."""
        if self.closing:
            return
        if self.translator:
            self.translator.from_us(message, now)
            self._unsent.append(self.translator.take_bytes())
        else:
            self._unsent.append(line)
        if isinstance(message, Disconnect):
            self.must_hear = message.cause == "closed" and self.translator is None
        if isinstance(message, Disconnect) or (self.translator and self.translator.finished):
            self.close()

    def write_out(self) -> bool:
        """Says whether what waits for the socket is within the limit."""
        data = b"".join(self._unsent) + (self.translator.take_bytes() if self.translator else b"")
        self._unsent.clear()
        if data and not (self.closing or self._transport.is_closing()):
            self._transport.write(data)
        return self._transport.get_write_buffer_size() <= limits.MAX_QUEUED_BYTES

    def close(self) -> None:
        """Closing with input unread would reset the connection, and lose the reason on its way."""
        if self.closing:
            return
        self.write_out()
        self.closing = True
        try:
            self._transport.write_eof()
        except OSError:
            self.abort()
        linger_s = limits.SILENCE_S if self.must_hear else LINGER_S
        asyncio.get_running_loop().call_later(linger_s, self.abort)

    def abort(self) -> None:
        self.closing = True
        self._transport.abort()

"""Our protocol over a WebSocket: one message a frame."""

from collections.abc import Iterator

import wsproto
from wsproto import events
from wsproto.connection import ConnectionState, ConnectionType
from wsproto.utilities import RemoteProtocolError

from lanparty.protocol import framing
from lanparty.protocol.codec import Envelope, Output, PeerCodec
from lanparty.protocol.framing import ProtocolError
from lanparty.protocol.messages import Disconnect
from lanparty.web.requests import HttpError, Request


class WebSocketCodec(PeerCodec):
    def __init__(self, request: Request) -> None:
        super().__init__()
        self._socket = wsproto.WSConnection(ConnectionType.SERVER)
        self._line = b""
        self._control: events.Event | None = None
        headers = [(n.encode(), v.encode("latin-1")) for n, v in request.headers.items()]
        try:
            self._socket.initiate_upgrade_connection(headers, request.path)
        except (RemoteProtocolError, ValueError):
            raise HttpError(400, "This path takes only a WebSocket, of version 13.") from None
        next(self._socket.events())
        self.acceptance = self._socket.send(events.AcceptConnection())

    def split(self, data: bytes) -> Iterator[bytes]:
        self._socket.receive_data(data)
        for event in self._socket.events():
            if isinstance(event, events.TextMessage):
                self._line += event.data.encode()
                if len(self._line) > framing.MAX_LINE_TO_HOST:
                    limit = f"{framing.MAX_LINE_TO_HOST // 1024} KiB"
                    raise ProtocolError(f"A message is too long: the limit is {limit}.")
                if event.message_finished:
                    line, self._line = self._line, b""
                    yield line.rstrip(b"\r\n")
                elif event.frame_finished:
                    yield b""  # every frame counts toward the limits
            elif isinstance(event, events.BytesMessage):
                raise ProtocolError("A frame must hold text.")
            elif isinstance(event, events.CloseConnection) and self._is_open:
                raise ProtocolError("A frame is malformed.")  # which is how wsproto tells of it
            else:
                self._control = event
                yield b""

    @property
    def _is_open(self) -> bool:
        return self._socket.state is ConnectionState.OPEN

    def decode(self, frame: bytes, now: float) -> Output:
        control, self._control = self._control, None
        if isinstance(control, events.CloseConnection):
            return Output(data=self._socket.send(events.CloseConnection(1000)), finished=True)
        if isinstance(control, events.Ping) and self._is_open:
            return Output(data=self._socket.send(control.response()))
        return super().decode(frame, now)

    def encode(self, envelope: Envelope, now: float) -> Output:
        if not (envelope.message.header and self._is_open):
            return Output()
        data = self._socket.send(events.TextMessage(envelope.line[:-1].decode()))
        if isinstance(envelope.message, Disconnect):
            data += self._socket.send(events.CloseConnection(1000))
        return Output(data=data)

"""Cuts a browser's bytes into HTTP requests, and turns away those that aren't for us."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import h11

from lanparty.protocol.framing import MAX_LINE_TO_HOST, ProtocolError

MAX_HEAD_BYTES = 8 * 1024
MAX_BODY_BYTES = MAX_LINE_TO_HOST
_AUTHORITY = r"(localhost|[0-9]{1,3}(?:\.[0-9]{1,3}){3})(?::[0-9]{1,5})?"


class HttpError(ProtocolError):
    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    query: str
    headers: dict[str, str]
    body: bytes
    keeps_alive: bool


class RequestReader:
    def __init__(self) -> None:
        self.unread = b""
        """What has come since the last whole request."""
        self._parser = h11.Connection(h11.SERVER, MAX_HEAD_BYTES)
        self._head: h11.Request | None = None
        self._body = b""
        self._size = 0

    @property
    def has_begun(self) -> bool:
        return self._size > 0

    def read(self) -> Request | None:
        data, self.unread = self.unread, b""
        if not data:
            return None
        self._size += len(data)
        self._parser.receive_data(data)
        try:
            while (event := self._parser.next_event()) is not h11.NEED_DATA:
                if isinstance(event, h11.Request):
                    self._head = _within_limits(event)
                elif isinstance(event, h11.Data):
                    self._body += event.data
                else:
                    return self._finish()
        except h11.RemoteProtocolError as error:
            if error.error_status_hint == 431:
                raise _head_too_large() from None
            raise HttpError(400, "That request is malformed.") from None
        return None

    def _finish(self) -> Request:
        assert self._head
        head, body, self.unread = self._head, self._body, self._parser.trailing_data[0]
        self._parser = h11.Connection(h11.SERVER, MAX_HEAD_BYTES)
        self._head, self._body, self._size = None, b"", 0
        headers = {name.decode(): value.decode("latin-1") for name, value in head.headers}
        path, _, query = head.target.decode().partition("?")
        keeps_alive = (
            head.http_version == b"1.1" and headers.get("connection", "").lower() != "close"
        )
        return Request(head.method.decode(), path, query, headers, body, keeps_alive)


def _head_too_large() -> HttpError:
    return HttpError(431, f"The request's head is over {MAX_HEAD_BYTES // 1024} KiB.")


def _within_limits(head: h11.Request) -> h11.Request:
    headers = dict(head.headers)
    if len(head.target) + sum(len(n) + len(v) + 4 for n, v in head.headers) > MAX_HEAD_BYTES:
        raise _head_too_large()  # h11 minds that only while a head is unfinished
    if b"transfer-encoding" in headers:
        raise HttpError(411, "A body needs a Content-Length.")
    if int(headers.get(b"content-length", 0)) > MAX_BODY_BYTES:
        raise HttpError(413, f"The request's body is over {MAX_BODY_BYTES // 1024} KiB.")
    return head


def check_source(request: Request, admits: Callable[[str], bool]) -> None:
    """A web site has a name, even one that is rebound to our address. Our pages have none."""
    if not re.fullmatch(_AUTHORITY, request.headers.get("host", "")):
        raise HttpError(403, "Open this page by the numeric address that the laptop shows.")
    if (origin := request.headers.get("origin")) is not None:
        found = re.fullmatch(f"http://{_AUTHORITY}", origin)
        if not (found and (found[1] == "localhost" or admits(found[1]))):
            raise HttpError(403, "Only a page from this network may use the room.")

"""Why a connection ends, and what a peer that was in the room does about it."""

from enum import Enum, StrEnum, auto


class Cause(StrEnum):
    # A host names these in DISC.
    LEFT = auto()
    CLOSED = auto()
    INVALID = auto()
    VERSION = auto()
    KICKED = auto()
    LOCKED = auto()
    FULL = auto()
    REPLACED = auto()
    TIMEOUT = auto()
    LIMIT = auto()
    HANDOVER = auto()
    ELSEWHERE = auto()
    MOVED = auto()
    # A peer sees these for itself.
    EOF = auto()
    RESET = auto()
    SILENT = auto()
    UNREACHABLE = auto()
    # An original server's doing.
    ENDED = auto()
    GAME_OVER = auto()


class Next(Enum):
    STOP = auto()
    RETRY = auto()
    """Try a few more times: what lets us in may still be on its way from our side of a split."""
    SEEK = auto()
    """Look for the room's host, which may well be the same."""
    SUCCEED = auto()
    """The host's program has ended, so its successor needn't wait for it."""


_NEXT: dict[str | None, Next] = {
    Cause.KICKED: Next.RETRY,
    Cause.LOCKED: Next.RETRY,
    Cause.TIMEOUT: Next.SEEK,
    Cause.LIMIT: Next.SEEK,
    Cause.ELSEWHERE: Next.SEEK,
    Cause.MOVED: Next.SEEK,
    Cause.SILENT: Next.SEEK,
    Cause.RESET: Next.SEEK,
    Cause.HANDOVER: Next.SUCCEED,
    Cause.EOF: Next.SUCCEED,
}


def what_follows(cause: str | None) -> Next:
    return _NEXT.get(cause, Next.STOP)

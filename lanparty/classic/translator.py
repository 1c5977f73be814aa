"""What all translators have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from lanparty.protocol.messages import Message


class Translator(ABC):
    """Stands between an original program on the wire, and our room or our peer."""

    def __init__(self) -> None:
        self.finished = False
        """The connection is to close, once what is waiting has been sent."""
        self.refusal: str | None = None
        """Why the original was turned away, for the log."""
        self._to_us: list[Message] = []
        self._to_wire = bytearray()
        self._reminder: str | None = None

    @abstractmethod
    def split(self, data: bytes) -> Iterator[bytes]:
        """The frames that these bytes complete."""

    @abstractmethod
    def from_wire(self, frame: bytes, now: float) -> None: ...

    @abstractmethod
    def from_us(self, message: Message, now: float) -> None: ...

    def overdue(self, now: float) -> bool:
        """Whether the original owes an answer and must be gone. They have no heartbeat."""
        return False

    def remind(self, topic: str) -> None:  # noqa: B027
        """Repeats what the original was last told on that topic."""

    def take_reminder(self) -> str | None:
        """A topic to repeat to all originals, as their server does after a vain request."""
        topic, self._reminder = self._reminder, None
        return topic

    def take_messages(self) -> list[Message]:
        messages, self._to_us = self._to_us, []
        return messages

    def take_bytes(self) -> bytes:
        data = bytes(self._to_wire)
        self._to_wire.clear()
        return data

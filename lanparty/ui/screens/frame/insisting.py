"""Requests that are repeated until the room agrees, since one may be lost with its host."""

from lanparty.protocol.messages import RoomState
from lanparty.protocol.values import Message
from lanparty.ui.shell import Shell


class Insisting:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._sent: dict[int, tuple[Message, int]] = {}
        """By slot, the latest request and the revision that it answered."""

    def send(self, room: RoomState, request: Message, slot: int = 0) -> None:
        """Call it in every frame while the room disagrees: it sends once for each ROOM."""
        if self._sent.get(slot) != (request, room.revision):
            self._sent[slot] = (request, room.revision)
            self._shell.send(request, slot)

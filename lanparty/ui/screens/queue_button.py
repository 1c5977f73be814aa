"""The button that the lobby and the match show to those who watch."""

from functools import partial

from lanparty.protocol.messages import RoomState, Sit
from lanparty.ui import widgets
from lanparty.ui.drawing.theme import Rect
from lanparty.ui.shell import Shell


def queue_button(shell: Shell, room: RoomState, rect: Rect) -> None:
    """For a member with no seat: wait for one, or only watch."""
    me = shell.players().get(0)
    if me and me.seat is None and shell.native:
        waits = me.id in room.queue
        label = "Only watch" if waits else "Wait for a seat"
        action = partial(shell.send, Sit(watch=waits))
        widgets.button(shell.gui, "queue", rect, label, action, "plain" if waits else "primary", 15)

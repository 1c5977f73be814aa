"""The buttons by which each player on this laptop waits for a seat, or only watches."""

from collections.abc import Collection
from functools import partial

from lanparty.protocol.messages import RoomState, Sit
from lanparty.ui import widgets
from lanparty.ui.drawing.theme import Rect
from lanparty.ui.shell import Shell

WIDE = 300


def queue_button(
    shell: Shell, room: RoomState, rect: Rect, slots: Collection[int] | None = None
) -> None:
    """One for each who has no seat. They share a wide rect, and pile up from a narrow one."""
    players = shell.players()
    if slots is None:
        slots = [slot for slot, member in players.items() if member.seat is None]
    if not (slots and shell.native) or shell.big_screen:
        return
    pile = [rect._replace(y=rect.y - index * (rect.h + 4)) for index in range(len(slots))]
    for slot, place in zip(
        slots, rect.columns(len(slots), 6) if rect.w > WIDE else pile, strict=True
    ):
        member = players[slot]
        waits = member.id in room.queue
        label = "Only watch" if waits else "Join the cup" if room.cup else "Wait for a seat"
        x = 0.0
        if len(players) > 1:
            x = place.h
            character = room.characters()[member.id]
            widgets.portrait(shell.canvas, place.x + x / 2 - 2, place.cy, character, x * 0.75)
            if place.w > WIDE * 0.8:
                label = f"{label}: {member.name}"
        key, action = (
            f"queue {slot}" if slot else "queue",
            partial(shell.send, Sit(watch=waits), slot),
        )
        button = Rect(place.x + x, place.y, place.w - x, place.h)
        widgets.button(shell.gui, key, button, label, action, "plain" if waits else "primary", 14)

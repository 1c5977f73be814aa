"""A laptop on a television: it watches, passes the room on, and never waits for a hand."""

import math
from dataclasses import dataclass
from functools import partial

from lanparty.protocol.messages import Crown, Member, RoomState, Sit
from lanparty.room.state import may_own
from lanparty.ui import room_facts, widgets
from lanparty.ui.drawing import theme
from lanparty.ui.drawing.theme import Rect
from lanparty.ui.gui import Action
from lanparty.ui.screens.dialogs import Choice, draw_choices
from lanparty.ui.screens.frame.insisting import Insisting
from lanparty.ui.shell import Shell

OFFER_S = 20
MOST_OFFERED = 5
POINTER_S = 3.0


@dataclass
class _Offer:
    show: Action

    def draw(self) -> None:
        self.show()


class BigScreen:
    """It lasts from entering the big screen to leaving it."""

    def __init__(self, shell: Shell, room: RoomState) -> None:
        self._shell = shell
        self._players = self._playing(room)
        self._passes_on = True
        self._sits, self._crowns = Insisting(shell), Insisting(shell)
        self._heir: int | None = None
        self._offer_ends = shell.now + OFFER_S
        self._pointer_until = 0.0
        self.wake_pointer()
        if shell.owns_room:
            shell.open(_Offer(self._draw_offer))

    def _playing(self, room: RoomState) -> list[int]:
        players = self._shell.players().items()
        return [slot for slot, m in players if room_facts.plays(room, m)]

    def _phones(self, room: RoomState) -> list[Member]:
        return [m for m in room.people() if m.browser and may_own(room, m)]

    def update(self, room: RoomState) -> None:
        shell = self._shell
        if shell.dialogs and (shell.now >= self._offer_ends or not shell.owns_room):
            shell.close_dialogs()
        for slot in self._playing(room):
            self._sits.send(room, Sit(watch=True), slot)
        # Also when the role falls back to this laptop, as when the owner's phone sleeps.
        phones = [phone.id for phone in self._phones(room)]
        if self._passes_on and shell.owns_room and not shell.dialogs and phones:
            self._crowns.send(room, Crown(self._heir if self._heir in phones else phones[0]))

    def end(self) -> None:
        """Those who gave up a seat wait for one again."""
        for slot in self._players:
            self._shell.send(Sit(), slot)

    def wake_pointer(self) -> None:
        self._pointer_until = self._shell.now + POINTER_S
        self._shell.redraw()

    @property
    def shows_pointer(self) -> bool:
        return bool(self._shell.dialogs) or self._shell.now < self._pointer_until

    def draw_way_out(self) -> None:
        """The only button, for a moment after the mouse has moved."""
        shell = self._shell
        shell.gui.begin()
        if self.shows_pointer and not shell.dialogs:
            shell.redraw(0.25)
            shell.canvas.layer()
            rect, leave = Rect(theme.WIDTH - 262, 12, 250, 40), partial(shell.set_big_screen, False)
            widgets.button(shell.gui, "small screen", rect, "Leave the big screen (Esc)", leave)

    def _draw_offer(self) -> None:
        shell, room = self._shell, self._shell.view.room
        if room is None:
            return
        shell.redraw(0.25)
        labels, phones = room.labels(), self._phones(room)[:MOST_OFFERED]
        names = [f"{labels[phone.id]}'s phone" for phone in phones] or ["The next phone that joins"]
        choices = [Choice(names[0], shell.close_dialogs, "primary")]
        for name, phone in zip(names[1:], phones[1:], strict=True):
            choices.append(Choice(name, partial(self._pass_to, phone)))
        choices.append(Choice("Keep it on this laptop", self._keep))
        text = (
            "The room's owner can pause, skip a round, pick the games and remove players. "
            f"In {math.ceil(self._offer_ends - shell.now)} s the first choice is taken."
        )
        draw_choices(shell, "Who gets the remote?", text, choices, aside=True)

    def _pass_to(self, phone: Member) -> None:
        self._heir = phone.id
        self._shell.close_dialogs()

    def _keep(self) -> None:
        self._passes_on = False
        self._shell.close_dialogs()

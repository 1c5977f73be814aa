"""All that is shown while in a room: the lobby or the match, the talk, and news."""

from lanparty.protocol.messages import Hold, RoomState
from lanparty.ui.drawing import theme
from lanparty.ui.drawing.theme import Rect
from lanparty.ui.input.controls import LocalPlayer
from lanparty.ui.screens import leaving, menu
from lanparty.ui.screens.lobby import Lobby
from lanparty.ui.screens.match import FIELD, MatchScreen
from lanparty.ui.screens.talk import Talk
from lanparty.ui.shell import Shell

ASK_WHEN_ALONE_S = 1.5
"""A new host is alone for a moment even when all is well."""
STALLED_S = 1.0
_SOUNDS = {"chat": "chat", "whisper": "chat", "arrival": "join"}


class RoomScreen:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self.talk = Talk(shell)
        self.match = MatchScreen(shell, self.open_menu)
        self._lobby = Lobby(shell, self._leave_lobby)
        self._said = shell.view.said - len(shell.view.talk)
        self._hold_asked = (False, 0)
        self._alone_since: float | None = None
        self._snapshot = (0, shell.now)
        self._guests: set[int] = set()
        self._phase = ""

    @property
    def steering(self) -> bool:
        """Whether keys and sticks belong to the game now, and not to a menu or the chat."""
        shell, room = self._shell, self._shell.view.room
        running = room is not None and room.phase in ("countdown", "playing")
        busy = shell.dialogs or shell.gui.editor or self.cut_off
        return running and bool(shell.seats()) and not busy

    @property
    def cut_off(self) -> bool:
        return (
            self._alone_since is not None and self._shell.now - self._alone_since > ASK_WHEN_ALONE_S
        )

    def open_menu(self) -> None:
        self._shell.open(menu.RoomMenu(self._shell))

    def _leave_lobby(self) -> None:
        shell = self._shell
        if (shell.owns_room and menu.others_present(shell)) or menu.leaving_strands_others(shell):
            self.open_menu()
        else:
            leaving.leave(self._shell)

    def back(self, room: RoomState) -> None:
        if room.phase == "lobby" and not menu.others_present(self._shell):
            leaving.leave(self._shell)
        else:
            self.open_menu()

    def update(self, room: RoomState) -> None:
        shell, view = self._shell, self._shell.view
        for said in view.talk[len(view.talk) - min(view.said - self._said, len(view.talk)) :]:
            shell.sound.play(_SOUNDS.get(said.kind, ""))
            if said.kind == "news":
                shell.tell(said.text)
        self._said = view.said
        for slot in self._guests - view.players.keys():
            shell.controls.players.pop(slot, None)  # the owner removed that player
        for slot in view.players.keys() - shell.controls.players.keys() - self._guests:
            # Back from a saved place. A gamepad is theirs again at its first button.
            shell.controls.players[slot] = LocalPlayer(view.devices.get(slot) or None)
        self._guests = view.players.keys() - {0}

        # Asked again for each ROOM that disagrees, since a lost connection ends a pause.
        may_pause = menu.may_pause(shell) and not room.alone
        asked = (bool(shell.dialogs), room.revision)
        if may_pause and asked[0] != (room.paused == "asked") and asked != self._hold_asked:
            self._hold_asked = asked
            shell.send(Hold(asked[0]))
        alone = view.alone
        self._alone_since = (self._alone_since or shell.now) if alone else None
        if alone:
            shell.redraw(0.5)
        if room.phase != self._phase:
            self._phase = room.phase
            # An empty chat field must not swallow the keys of a match that starts by itself.
            editor, starts = shell.gui.editor, room.phase == "countdown" and shell.seats()
            if not shell.dialogs and (editor is None or (starts and not editor.text)):
                shell.gui.focus(None)
        if room.phase != "lobby":
            self.match.update(room, self.steering)

    def draw(self, room: RoomState) -> None:
        shell = self._shell
        if room.phase == "lobby":
            self._lobby.draw(room)
        else:
            self.match.draw(room)
        if shell.native:
            self.talk.draw(room, folds=room.phase != "lobby" and self.match.shows_field)
        if not self.cut_off:
            self._draw_news(room)
        elif not shell.dialogs:
            menu.draw_cut_off(shell)

    def _stalled(self, room: RoomState) -> bool:
        feed, now = self._shell.party.feed, self._shell.now
        if feed is None or feed.snapshots != self._snapshot[0] or room.phase != "playing":
            self._snapshot = (feed.snapshots if feed else 0, now)
        return now - self._snapshot[1] > STALLED_S

    def _draw_news(self, room: RoomState) -> None:
        shell, canvas = self._shell, self._shell.canvas
        (text, until), colour = shell.toast, theme.TEXT
        if not shell.view.hosting and (not shell.view.connected or self._stalled(room)):
            text, colour = "Connection lost. Reconnecting…", theme.WARNING
        elif shell.view.waiting:
            text, colour = shell.view.waiting, theme.WARNING
        elif shell.now >= until:
            return
        shell.redraw(0.25)
        x = 421 if room.phase == "lobby" and shell.native else FIELD.cx
        width = min(canvas.measure(text, 15, "bold"), 740)
        canvas.layer()
        pill = Rect.around(x, 560 if room.phase == "lobby" else 20, width + 36, 32)
        canvas.box(pill, theme.RAISED, 16)
        canvas.box(pill, colour, 16, outline=1)
        canvas.text(text, pill.cx, pill.cy, 15, colour, "bold", "centre", width)

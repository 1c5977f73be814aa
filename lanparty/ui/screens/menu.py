"""A room's menu, which asks before anyone leaves, and the question to a peer that is cut off."""

from functools import partial

from lanparty.protocol.messages import Hold, Play, Ready, Sit
from lanparty.protocol.values import Message
from lanparty.ui.input.controls import RIGHT_KEYS
from lanparty.ui.room_facts import can_hand_over
from lanparty.ui.screens import hints, invitation, leaving
from lanparty.ui.screens.dialogs import Choice, draw_choices
from lanparty.ui.screens.game_cards import GameChoice
from lanparty.ui.screens.settings_dialog import SettingsDialog
from lanparty.ui.shell import Shell


def others_present(shell: Shell) -> bool:
    room, ours = shell.view.room, shell.view.players.values()
    return room is not None and any(not m.bot and m.id not in ours for m in room.members)


def leaving_strands_others(shell: Shell) -> bool:
    """As when the others play on phones, which never host."""
    return shell.view.hosting and others_present(shell) and not can_hand_over(shell.view)


def may_pause(shell: Shell) -> bool:
    room = shell.view.room
    if room is None or not shell.native or room.phase not in ("countdown", "playing"):
        return False
    return {m.laptop for m in room.seated().values() if not m.bot} == {shell.view.players[0]}


class RoomMenu:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell

    def _send(self, message: Message) -> None:
        self._shell.send_for_all(message)
        self._shell.close_dialog()

    def _add_player(self) -> None:
        self._shell.add_player(RIGHT_KEYS)
        self._shell.close_dialog()

    def draw(self) -> None:
        shell, room = self._shell, self._shell.view.room
        if room is None:
            return
        playing = room.phase in ("countdown", "playing") and bool(shell.seats())
        title, text = "Leave the room?", ""
        if playing:
            title = "Paused" if room.paused == "asked" else "Leave the match?"
            text = "" if room.paused else "It goes on while you decide."
        choices = [Choice("Back to the game" if playing else "Stay", shell.close_dialog, "primary")]
        if playing and room.paused == "asked" and room.waiting():
            text = f"Waiting to play: {hints.queue(room)}."
            choices.append(Choice("Start a new match together", partial(self._send, Play())))
        if room.phase == "over" and shell.seats() and shell.native:
            choices.append(Choice("Back to the lobby", partial(self._send, Ready(False))))
        if shell.native:
            invite = partial(invitation.toggle, shell)
            choices.append(Choice(f"Show the QR code ({invitation.KEY})", invite))
        choices.append(Choice("Settings", partial(shell.open, SettingsDialog(shell))))
        if shell.native and shell.controls.slot_of(RIGHT_KEYS) is None:
            choices.append(Choice("Add a player on this keyboard", self._add_player))
        if playing and shell.native:
            choices.append(Choice("Give my seat to a bot", partial(self._send, Sit(watch=True))))
        if shell.owns_room and room.phase != "lobby":
            other = Choice("Switch the game", partial(shell.open, GameChoice(shell)))
            choices.append(other)
        choices.append(Choice("Leave the room", partial(leaving.leave, shell), "danger"))
        if shell.view.hosting and can_hand_over(shell.view) and not room.paused:
            text = f"{text} If you leave, another laptop takes over the room.".strip()
        elif leaving_strands_others(shell) and not room.paused:
            text = f"{text} If you leave, the room ends: no other laptop can host it.".strip()
        if shell.owns_room and others_present(shell):
            choices.append(
                Choice("Close room for everyone", partial(leaving.close_room, shell), "danger")
            )
        draw_choices(shell, title, text, choices)


def draw_cut_off(shell: Shell) -> None:
    text = "This laptop can't reach the others. It keeps trying, and rejoins them by itself."
    go_on = Choice("Go on without them", partial(shell.send, Hold(False)))
    leave = Choice("Leave the room", partial(leaving.leave, shell), "danger")
    draw_choices(shell, "Reconnecting…", text, [go_on, leave])
    shell.gui.default = None  # a key that was meant for the game must not answer this

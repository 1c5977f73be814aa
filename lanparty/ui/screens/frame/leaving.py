"""Every way out of a room, and the question that comes before the night is erased."""

from dataclasses import dataclass

from lanparty.protocol.messages import Close
from lanparty.ui.gui import Action
from lanparty.ui.room_facts import can_hand_over, leaving_erases_standings
from lanparty.ui.screens.dialogs import Choice, draw_choices
from lanparty.ui.shell import Shell


@dataclass
class Confirmation:
    shell: Shell
    title: str
    text: str
    verb: str
    action: Action

    def draw(self) -> None:
        # The safe answer is last, where a double click on a menu's last row lands.
        stay = Choice("Cancel", self.shell.close_dialog, "primary")
        choices = [Choice(self.verb, self.action, "danger"), stay]
        draw_choices(self.shell, self.title, self.text, choices)
        self.shell.gui.default = stay.label


def others_present(shell: Shell) -> bool:
    room, ours = shell.view.room, shell.view.players.values()
    return room is not None and any(not m.bot and m.id not in ours for m in room.members)


def strands_others(shell: Shell) -> bool:
    """As when the others play on phones, which never host."""
    return shell.view.hosting and others_present(shell) and not can_hand_over(shell.view)


def leave(shell: Shell) -> None:
    """Asks first if the standings would go with us."""
    if not leaving_erases_standings(shell.view):
        shell.leave()
        return
    if shell.view.alone or not shell.view.connected:
        text = (
            "This laptop can't reach the others, and may hold the only copy of tonight's "
            "standings. If you leave, that copy is erased."
        )
    else:
        text = "No other laptop can keep the room going, so tonight's standings will be erased."
    title = "Leave and lose the standings?"
    shell.open(Confirmation(shell, title, text, "Leave and erase them", shell.leave))


def close_room(shell: Shell) -> None:
    """Always asks first."""

    def close() -> None:
        shell.send(Close())
        shell.close_dialogs()
        shell.tell("Closing the room…")

    text = "Everyone is sent back to the list of rooms."
    if shell.view.room and shell.view.room.standings:
        text = "Everyone sees the final table and the champion. Then the standings are erased."
    shell.open(Confirmation(shell, "Close the room for everyone?", text, "Close the room", close))

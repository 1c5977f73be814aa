"""The end of the night, when the owner closes the room: its champion and the final table."""

from lanparty.protocol.messages import RoomState
from lanparty.room.room import CLOSED
from lanparty.ui import grammar, widgets
from lanparty.ui.drawing import theme
from lanparty.ui.drawing.theme import Rect
from lanparty.ui.screens import dialogs, festive
from lanparty.ui.screens.results import ceremony, ranking
from lanparty.ui.shell import Shell


class FinaleDialog:
    def __init__(self, shell: Shell, closed_room: RoomState) -> None:
        self._shell, self._since = shell, shell.now
        self._lines = ranking.of_night(shell, closed_room)
        if self._lines:
            shell.sound.play("fanfare")

    def draw(self) -> None:
        shell, canvas, lines = self._shell, self._shell.canvas, self._lines
        if not lines:
            dialogs.Notice(shell, "That's all for tonight", CLOSED.reason).draw()
            return
        shell.gui.begin()
        canvas.veil(1)
        whole, age_s = Rect(0, 0, theme.WIDTH, theme.HEIGHT), shell.now - self._since
        area = ceremony.draw_rest(shell, whole.inset(festive.MARGIN), lines)
        best = [line for line in lines if line.rank == 1]
        title = "CHAMPION OF THE NIGHT" if len(best) == 1 else "CHAMPIONS OF THE NIGHT"
        festive.shout(canvas, title, area._replace(h=60), 54)
        who = grammar.listed([line.name for line in best])
        who += f", with {grammar.counted(lines[0].figure, 'point')}"
        canvas.text(who, area.cx, area.y + 84, 26, face="bold", align="centre", width=area.w)
        ceremony.draw_steps(shell, Rect(area.x, area.y + 116, area.w, 410), lines, age_s, "crown")
        thanks = f"{CLOSED.reason} Thanks for playing!"
        canvas.text(thanks, area.cx, area.bottom - 80, 18, theme.DIM, align="centre")
        rect = Rect.around(area.cx, area.bottom - 26, 240, 52)
        widgets.button(shell.gui, "ok", rect, "Good night", shell.close_dialog, "primary", 20)
        shell.gui.default = "ok"
        festive.confetti(shell, whole, age_s)

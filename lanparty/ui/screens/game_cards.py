"""Games to pick from, on the first screen and in a room."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial

from lanparty.games.interface import About
from lanparty.protocol.messages import SwitchGame
from lanparty.ui import widgets
from lanparty.ui.drawing import theme
from lanparty.ui.drawing.theme import Rect
from lanparty.ui.screens import dialogs, previews
from lanparty.ui.shell import Shell


def draw_cards(
    shell: Shell,
    verb: str,
    games: Iterable[About],
    cells: list[Rect],
    pick: Callable[[str], object],
    notes: Mapping[str, str],
) -> None:
    canvas = shell.canvas
    ordered = list(games)
    for game, rect in widgets.paged(shell.gui, f"more to {verb}", "More games", ordered, cells):
        action = partial(pick, game.key)
        widgets.surface(shell.gui, f"{verb} {game.key}", rect, action, theme.RAISED, 14)
        previews.draw(shell, game.key, Rect(rect.x + 8, rect.y + 8, rect.h - 16, rect.h - 16))
        x, width = rect.x + rect.h + 2, rect.w - rect.h - 8
        colour = theme.paint(ordered.index(game))
        if canvas.measure(game.title, 22, "display") <= width:
            canvas.text(game.title, x, rect.y + 24, 22, colour, "display")
        else:
            canvas.text(game.title, x, rect.y + 24, 14, colour, "bold", width=width)
        crowd = f"{game.seats}" if game.starts_when_full else f"{game.min_seats} to {game.seats}"
        canvas.text(f"{crowd} players", x, rect.y + 49, 14, theme.DIM, width=width)
        pill = Rect(x, rect.bottom - 36, 68, 26)
        canvas.box(pill, theme.ACCENT, 8)
        label = "Host" if verb == "host" else "Pick"
        canvas.text(label, pill.cx, pill.cy, 15, face="bold", align="centre")
        canvas.text(notes.get(game.key, ""), pill.right + 10, pill.cy, 13, theme.DIM)


@dataclass
class GameChoice:
    shell: Shell

    def draw(self) -> None:
        shell, room = self.shell, self.shell.view.room
        if room is None:
            return
        rows = 2 if len(shell.view.games) <= 8 else 4
        area = dialogs.frame(shell, "Switch the game?", 1088, 166 + 112 * rows)
        cells = area._replace(h=112 * rows - 12).grid(4, rows, 12)
        games = shell.view.games.values()
        draw_cards(shell, "game", games, cells, self._switch, {room.game: "now"})
        cancel = Rect(area.right - 140, area.bottom - 44, 140, 44)
        widgets.button(shell.gui, "Cancel", cancel, "Cancel", shell.close_dialog)
        if room.phase != "lobby":
            shell.canvas.text("This ends the match for everyone.", area.x, cancel.cy, 16, theme.DIM)
        shell.gui.default = f"game {room.game}"
        if shell.gui.default not in shell.gui.controls():
            shell.gui.default = "Cancel"

    def _switch(self, game: str) -> None:
        if (room := self.shell.view.room) and game != room.game:
            self.shell.send(SwitchGame(game))
        self.shell.dialogs.clear()
        self.shell.gui.focus(None)

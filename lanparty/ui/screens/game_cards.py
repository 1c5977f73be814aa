"""Games to pick from: on the first screen, in a room, and for a cup."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from lanparty.games.interface import About
from lanparty.games.looks import mood_of
from lanparty.protocol.cup import CUP
from lanparty.protocol.messages import Omit, RoomState, SwitchGame
from lanparty.ui import widgets
from lanparty.ui.drawing import theme
from lanparty.ui.drawing.theme import Colour, Rect
from lanparty.ui.screens import dialogs, festive
from lanparty.ui.screens.previews import Previews
from lanparty.ui.shell import Shell

POOL_ACROSS = 7
POOL_PICTURES = 9


def _fill(game: About) -> Colour:
    return theme.mixed(theme.PANEL, theme.paint(mood_of(game.key).glow), 0.2)


def draw_cards(
    shell: Shell,
    previews: Previews,
    verb: str,
    games: Iterable[About],
    cells: list[Rect],
    pick: Callable[[str], object],
    notes: Mapping[str, str],
) -> None:
    canvas = shell.canvas
    for game, rect in widgets.paged(shell.gui, f"more to {verb}", "More", list(games), cells):
        widgets.surface(shell.gui, f"{verb} {game.key}", rect, partial(pick, game.key), _fill(game))
        previews.draw(game.key, Rect(rect.x + 6, rect.y + 6, rect.w - 12, rect.h - 52))
        y, width = rect.bottom - 32, rect.w - 12
        if canvas.measure(game.title, 19, "display") <= width:
            canvas.text(game.title, rect.cx, y, 19, face="display", align="centre")
        else:
            canvas.text(game.title, rect.cx, y, 14, face="bold", align="centre", width=width)
        crowd = f"{game.seats}" if game.starts_when_full else f"{game.min_seats} to {game.seats}"
        canvas.text(f"{crowd} players", rect.cx, y + 19, 12, theme.DIM, align="centre", width=width)
        if note := notes.get(game.key):
            tag = Rect(rect.x + 2, rect.y + 2, canvas.measure(note, 13, "bold") + 14, 22)
            canvas.box(tag, theme.LINE, 8)
            canvas.text(note, tag.cx, tag.cy, 13, face="bold", align="centre")


def draw_pool(shell: Shell, previews: Previews, room: RoomState, area: Rect) -> None:
    """A cup's games, which the owner leaves out with a click. Many show without pictures."""
    canvas, games = shell.canvas, [game for game in shell.view.games.values() if game.seats > 1]
    pictured = len(games) <= POOL_PICTURES
    cells = (
        area.columns(max(POOL_ACROSS, len(games)), 6) if pictured else area.grid(POOL_ACROSS, 3, 4)
    )
    for game, rect in widgets.paged(shell.gui, "more in the cup", "More", games, cells):
        out = game.key in room.plan.left_out
        flip = partial(shell.send, Omit(game.key, not out)) if shell.owns_room else None
        widgets.surface(
            shell.gui, f"omit {game.key}", rect, flip, theme.PANEL if out else _fill(game)
        )
        y, ink = rect.bottom - 14, theme.DIM if out else theme.TEXT
        width = canvas.text(game.title, rect.cx, y, 14, ink, "bold", "centre", rect.w - 8)
        if out:
            canvas.box(Rect.around(rect.cx, y + 1, width + 8, 2), theme.BAD)
        picture = Rect(rect.x + 5, rect.y + 5, rect.w - 10, rect.h - 32)
        if pictured and out:
            canvas.text("left out", picture.cx, picture.cy, 14, theme.DIM, align="centre")
        elif pictured:
            previews.draw(game.key, picture)


class GameChoice:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._previews = shell, Previews(shell)

    def draw(self) -> None:
        shell, room = self._shell, self._shell.view.room
        if room is None:
            return
        games = shell.view.games.values()
        rows = min(3, -(-len(games) // POOL_ACROSS))
        area = dialogs.frame(shell, "Switch the game?", 1088, 176 + 156 * rows)
        cells = area._replace(h=156 * rows - 10).grid(POOL_ACROSS, rows, 10)
        now = CUP if room.cup else room.game
        draw_cards(shell, self._previews, "game", games, cells, self._switch, {now: "now"})
        cup = Rect(area.x, area.bottom - 56, 260, 56)
        label = "New cup" if room.cup else "Play a cup"
        festive.cup_button(shell, f"game {CUP}", cup, label, partial(self._switch, CUP))
        cancel = Rect(area.right - 140, area.bottom - 50, 140, 44)
        widgets.button(shell.gui, "Cancel", cancel, "Cancel", shell.close_dialog)
        in_cup = room.cup_is_on
        if in_cup or room.phase != "lobby":
            warning = f"This ends the {'cup' if in_cup else 'match'} for everyone."
            shell.canvas.text(warning, cup.right + 20, cancel.cy, 16, theme.DIM)
        shell.gui.default = f"game {now}"
        if in_cup or shell.gui.default not in shell.gui.controls():
            shell.gui.default = "Cancel"

    def _switch(self, game: str) -> None:
        if (room := self._shell.view.room) and (room.cup or game != room.game):
            self._shell.send(SwitchGame(game))
        self._shell.dialogs.clear()
        self._shell.gui.focus(None)

"""The big screen's lobby: how to join, who is here, and how the night stands."""

import math

from lanparty.protocol.messages import Member, RoomState
from lanparty.protocol.values import Character
from lanparty.ui.drawing import theme
from lanparty.ui.drawing.characters import draw_character
from lanparty.ui.drawing.theme import Rect
from lanparty.ui.screens import festive, invitation
from lanparty.ui.screens.results import ranking
from lanparty.ui.shell import Shell

POSTER = Rect(36, 96, 440, 0)
SIDE = Rect(516, 0, 572, theme.HEIGHT)
GREETING_S = 2.2
MOST_SHOWN = 24
MOST_STANDINGS = 6
STANDING_HEIGHT = 44


class BigLobby:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._arrived: dict[int, float] = {}

    def draw(self, room: RoomState) -> None:
        shell, canvas = self._shell, self._shell.canvas
        festive.bunting(canvas)
        canvas.text("SCAN TO PLAY!", POSTER.cx, 58, 56, theme.TEXT, "display", "centre")
        invitation.draw_poster(
            shell, room, POSTER._replace(h=POSTER.w + (100 if room.code else 50))
        )
        text, colour = invitation.advice(shell)
        canvas.paragraph(
            text, Rect(POSTER.x, 644 if room.code else 612, POSTER.w, 52), 17, colour, "centre"
        )

        title = "The cup" if room.cup else shell.game(room).title
        used = canvas.text(title.upper(), SIDE.x, 58, 56, theme.WARNING, "display", width=SIDE.w)
        if room.cup:
            rounds = f"{room.plan.rounds} round{'s' * (room.plan.rounds != 1)}"
            canvas.text(rounds, SIDE.x + used + 20, 66, 26, theme.DIM, "bold")
        rows = math.ceil(min(len(room.standings), MOST_STANDINGS) / 2)
        table = Rect(SIDE.x, 604 - rows * STANDING_HEIGHT, SIDE.w, rows * STANDING_HEIGHT)
        self._draw_crowd(room, Rect(SIDE.x, 104, SIDE.w, table.y - 104 - (44 if rows else 0)))
        if rows:
            canvas.text("TONIGHT", SIDE.x, table.y - 20, 22, theme.DIM, "display")
            self._draw_standings(room, table)
        self._draw_start(room, Rect(SIDE.x, 618, SIDE.w, 62))

    def _crowd(self, room: RoomState) -> list[Member]:
        """People before bots. This laptop's own only watch."""
        ours = self._shell.view.players.values()
        return sorted((m for m in room.members if m.id not in ours), key=lambda m: bool(m.bot))

    def _draw_crowd(self, room: RoomState, area: Rect) -> None:
        shell, canvas, crowd = self._shell, self._shell.canvas, self._crowd(room)
        self._arrived = {member.id: self._arrived.get(member.id, shell.now) for member in crowd}
        if not crowd:
            for index, place in enumerate(area.inset(40).columns(4, 0)):
                waiting = Character(index, index)
                draw_character(canvas, waiting, place.cx, area.cy - 50, 72, gaze=(-1, 0))
            canvas.text("Who's first?", area.cx, area.cy + 70, 48, theme.TEXT, "display", "centre")
            return
        count = min(len(crowd), MOST_SHOWN)
        columns = max(
            range(1, count + 1),
            key=lambda n: min(area.w / n, area.h / math.ceil(count / n) * 1.15),
        )
        rows = math.ceil(count / columns)
        width, height = area.w / columns, min(area.h / rows, 230)
        size, text_size = min(width * 0.54, height * 0.48), round(max(16, min(height / 6.5, 30)))
        labels, characters = room.labels(), room.characters()
        for index, member in enumerate(crowd[:count]):
            row, column = divmod(index, columns)
            x = area.cx + (column - (min(columns, count - row * columns) - 1) / 2) * width
            y = area.cy + (row - (rows - 1) / 2) * height - text_size * 0.4
            if index == count - 1 and len(crowd) > count:
                canvas.text(f"+{len(crowd) - index}", x, y, 36, theme.DIM, "display", "centre")
                continue
            hop = festive.hop(shell, shell.now - self._arrived[member.id], lasts_s=GREETING_S)
            character, opacity = characters[member.id], 0.4 if member.away else 1
            look, lift = "win" if hop else "plain", hop * size * 0.3
            draw_character(canvas, character, x, y - lift, size, look, opacity=opacity)
            name, colour = labels[member.id], theme.DIM if member.bot or member.away else theme.TEXT
            name_size = festive.name_size(canvas, name, text_size, width - 8)
            name_y = y + size * 0.68 + text_size * 0.6
            canvas.text(name, x, name_y, name_size, colour, "bold", "centre", width - 8)

    def _draw_standings(self, room: RoomState, area: Rect) -> None:
        lines = ranking.of_night(self._shell, room)[:MOST_STANDINGS]
        cells = ranking.cells(area, len(lines), 2, STANDING_HEIGHT)
        for line, cell in zip(lines, cells, strict=True):
            ranking.draw_line(self._shell, line, cell, line.figure / max(1, lines[0].figure))

    def _draw_start(self, room: RoomState, area: Rect) -> None:
        shell, canvas, owner = self._shell, self._shell.canvas, room.member(room.owner)
        players = [m for m in self._crowd(room) if m.seat is not None and not (m.bot or m.away)]
        if not players:
            call = "Whoever joins can start"
        elif len(players) == 1:
            call = f"{players[0].name} can start"
        else:
            call = "All here? Any player can start"
        canvas.box(area, theme.ACCENT if players else theme.PANEL, 18)
        remote = "" if owner is None or shell.owns_room else f"{owner.name} has the remote"
        y = area.cy - (11 if remote else 0)
        canvas.text(call, area.cx, y, 26, theme.TEXT, "bold", "centre", area.w - 24)
        canvas.text(remote, area.cx, area.cy + 17, 18, align="centre", width=area.w - 24)

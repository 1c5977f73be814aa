"""The big screen's lobby: how to join, who is here, and how the night stands."""

import math

from lanparty.protocol.messages import Member, RoomState
from lanparty.ui import room_facts, widgets
from lanparty.ui.drawing import theme
from lanparty.ui.drawing.characters import draw_character
from lanparty.ui.drawing.theme import Rect
from lanparty.ui.screens import invitation
from lanparty.ui.shell import Shell

POSTER = Rect(36, 104, 440, 0)
SIDE = Rect(516, 0, 572, theme.HEIGHT)
ARRIVAL_S = 1.2
MOST_SHOWN = 24
MOST_STANDINGS = 6
STANDING_HEIGHT = 44


class BigLobby:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._arrived: dict[int, float] = {}

    def draw(self, room: RoomState) -> None:
        shell, canvas = self._shell, self._shell.canvas
        canvas.text("SCAN TO PLAY!", POSTER.cx, 58, 56, theme.TEXT, "display", "centre")
        invitation.draw_poster(
            shell, room, POSTER._replace(h=POSTER.w + (100 if room.code else 50))
        )
        text, colour = invitation.advice(shell)
        canvas.paragraph(
            text, Rect(POSTER.x, 648 if room.code else 612, POSTER.w, 52), 17, colour, "centre"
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
            self._draw_standings(room, table, rows)
        self._draw_start(room, Rect(SIDE.x, 618, SIDE.w, 62))

    def _crowd(self, room: RoomState) -> list[Member]:
        """People before bots. This laptop's own only watch."""
        ours = self._shell.view.players.values()
        return sorted((m for m in room.members if m.id not in ours), key=lambda m: bool(m.bot))

    def _draw_crowd(self, room: RoomState, area: Rect) -> None:
        shell, canvas, crowd = self._shell, self._shell.canvas, self._crowd(room)
        self._arrived = {member.id: self._arrived.get(member.id, shell.now) for member in crowd}
        if not crowd:
            canvas.text("Who's first?", area.cx, area.cy, 48, theme.DIM, "display", "centre")
            return
        count = min(len(crowd), MOST_SHOWN)
        columns = max(
            range(1, count + 1),
            key=lambda n: min(area.w / n, area.h / math.ceil(count / n) * 1.15),
        )
        rows = math.ceil(count / columns)
        width, height = area.w / columns, min(area.h / rows, 230)
        size, text_size = min(width * 0.6, height * 0.54), round(max(16, min(height / 5.5, 30)))
        labels, characters = room.labels(), room.characters()
        for index, member in enumerate(crowd[:count]):
            row, column = divmod(index, columns)
            x = area.cx + (column - (min(columns, count - row * columns) - 1) / 2) * width
            y = area.cy + (row - (rows - 1) / 2) * height - text_size * 0.4
            if index == count - 1 and len(crowd) > count:
                canvas.text(f"+{len(crowd) - index}", x, y, 36, theme.DIM, "display", "centre")
                continue
            age = (shell.now - self._arrived[member.id]) / ARRIVAL_S
            hop = 0.0
            if age < 1:
                shell.redraw()
                if not shell.settings.values.reduced_motion:
                    hop = abs(math.sin(3 * math.pi * age)) * (1 - age) * size * 0.5
            look, opacity = "win" if age < 1 else "plain", 0.4 if member.away else 1
            draw_character(canvas, characters[member.id], x, y - hop, size, look, opacity=opacity)
            colour = theme.DIM if member.bot or member.away else theme.TEXT
            name_y = y + size * 0.56 + text_size * 0.6
            canvas.text(
                labels[member.id], x, name_y, text_size, colour, "bold", "centre", width - 8
            )

    def _draw_standings(self, room: RoomState, area: Rect, rows: int) -> None:
        canvas, labels = self._shell.canvas, room.labels(*room.standings)
        characters = room.characters()
        cells = [cell for column in area.columns(2, 10) for cell in column.rows(rows, 4)]
        for standing, cell in zip(room.standings, cells, strict=False):
            canvas.box(cell, theme.PANEL, 12)
            colour = theme.WARNING if standing.rank == 1 else theme.DIM
            canvas.text(
                room_facts.ordinal(standing.rank), cell.x + 10, cell.cy, 20, colour, "display"
            )
            widgets.portrait(canvas, cell.x + 66, cell.cy, characters[standing.id], 28)
            points = str(standing.points)
            used = canvas.text(points, cell.right - 10, cell.cy, 26, face="display", align="right")
            name = labels[standing.id]
            canvas.text(name, cell.x + 88, cell.cy, 20, face="bold", width=cell.w - 106 - used)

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

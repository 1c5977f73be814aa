"""After a match: the winner, the scores, the night's standings, and "Play again?"."""

import math
from functools import partial
from typing import NamedTuple

from lanparty.protocol.messages import Ready, RoomState
from lanparty.ui import room_facts, widgets
from lanparty.ui.drawing import theme
from lanparty.ui.drawing.theme import Rect
from lanparty.ui.screens import hints, leaving
from lanparty.ui.shell import Shell

SHOWN_ROWS = 9
ROW_HEIGHT = 32


class TableRow(NamedTuple):
    id: int
    figure: str
    seat: int | None
    rank: int


def draw_banner(shell: Shell, room: RoomState, field: Rect) -> None:
    canvas = shell.canvas
    game, ours = shell.game(room), shell.view.players.values()
    title, names = room_facts.headline(room, ours, game.teams > 0, game.starts_when_full)
    seats = room_facts.winning_seats(room)
    colour = theme.paint(seats[0]) if len(seats) == 1 else theme.TEXT
    canvas.text(title, field.cx, field.y + 56, 60, colour, "display", "centre")
    canvas.text(names, field.cx, field.y + 112, 26, face="bold", align="centre", width=field.w - 60)


def draw_tables(shell: Shell, room: RoomState, field: Rect) -> None:
    canvas, ours = shell.canvas, shell.view.players.values()
    labels = room.labels(*room.result, *room.standings)
    area = Rect(field.x + 36, field.y + 166, field.w - 72, SHOWN_ROWS * ROW_HEIGHT)
    seats = {placing.id: placing.seat for placing in room.result}
    match = [TableRow(p.id, str(p.score), p.seat, p.rank) for p in room.result]
    night = [
        TableRow(s.id, f"{s.wins} of {s.played}", seats.get(s.id), s.rank) for s in room.standings
    ]
    height = 46 if max(len(match), len(night)) <= 6 else ROW_HEIGHT
    tables = [("This match", match)]
    if night:
        tables.append(("Wins tonight", night))
    for (title, rows), column in zip(tables, area.columns(len(tables), 36), strict=True):
        widgets.caption(canvas, title, column.x, column.y)
        body = column._replace(y=column.y + 16)
        first = shell.gui.scrolled(title, body, len(rows) - SHOWN_ROWS)
        for index, entry in enumerate(rows[first : first + SHOWN_ROWS]):
            row = Rect(body.x, body.y + index * height, body.w, height - 3)
            canvas.box(row, theme.RAISED if entry.id in ours else theme.PANEL, 7)
            x, right = row.x + 54, row.right - 10
            canvas.text(room_facts.ordinal(entry.rank), row.x + 8, row.cy, 13, theme.DIM)
            if rows is match:
                used = canvas.text(entry.figure, right, row.cy, 22, face="display", align="right")
            else:
                used = canvas.text(entry.figure, right, row.cy, 15, align="right")
            widgets.badge(canvas, x, row.cy, entry.seat, entry.id, 22)
            canvas.text(labels[entry.id], x + 19, row.cy, 15, width=right - x - 27 - used)
        widgets.scroll_mark(canvas, body, first, SHOWN_ROWS, len(rows))


def _will_rotate(room: RoomState) -> bool:
    return not room.rotated and bool(room.waiting())


def _short_of_players(shell: Shell, room: RoomState) -> bool:
    return shell.native and len(room.seated()) < shell.game(room).min_seats


def _progress(shell: Shell, room: RoomState) -> str:
    labels, seats, seated = room.labels(), shell.seats(), room.seated()
    if _will_rotate(room):
        next_up = f"Next up: {hints.queue(room)}"
        return f"The winner stays. {next_up}" if room_facts.winning_seats(room) else next_up
    if _short_of_players(shell, room):
        return "A player has left. Back to the lobby…"
    unsure = [m for m in seated.values() if not m.ready and (m.transient or not m.away)]
    if ours := [m for m in unsure if m.seat in seats]:
        left_s = ours[0].deadline and max(0, math.ceil(ours[0].deadline - shell.host_time()))
        played = any(placing.id == ours[0].id for placing in room.result)
        question = "Play again?" if played else "Your turn! Play?"
        return question if left_s is None else f"{question} ({left_s} s)"
    if unsure:
        return f"Waiting for {', '.join(labels[member.id] for member in unsure)}…"
    return "Waiting for the other player…" if seats else "You are watching."


def draw_question(shell: Shell, room: RoomState, field: Rect) -> None:
    seats, seated = shell.seats(), room.seated()
    text = _progress(shell, room)
    width = min(shell.canvas.measure(text, 20, "bold") + 24, field.w)
    shell.canvas.box(Rect.around(field.cx, field.bottom - 108, width, 36), theme.STAGE, 10)
    shell.canvas.text(
        text, field.cx, field.bottom - 108, 20, face="bold", align="centre", width=field.w - 40
    )
    shell.redraw(0.5)
    if not seats or _will_rotate(room) or _short_of_players(shell, room):
        return
    yes, no = Rect.around(field.cx, field.bottom - 54, 420, 52).columns(2, 16)
    ready = all(seated[seat].ready for seat in seats)
    agree = None if ready else partial(shell.send_for_all, Ready(True))
    decline = (
        partial(shell.send_for_all, Ready(False)) if shell.native else partial(leaving.leave, shell)
    )
    widgets.button(shell.gui, "yes", yes, "Ready" if ready else "Yes", agree, "primary", 19)
    widgets.button(
        shell.gui, "no", no, "No, to the lobby" if shell.native else "No, leave", decline, size=17
    )
    shell.gui.default = None if ready else "yes"

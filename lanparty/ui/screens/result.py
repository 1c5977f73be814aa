"""After a match: the winner, the scores, the night's standings, and "Play again?"."""

import math
from functools import partial

from lanparty.games import GAMES
from lanparty.protocol.messages import Ready, RoomState
from lanparty.ui import widgets
from lanparty.ui.drawing import theme
from lanparty.ui.drawing.theme import Rect
from lanparty.ui.screens import hints
from lanparty.ui.shell import Shell

SHOWN_ROWS = 9
ROW_HEIGHT = 32
Table = list[tuple[int, int | None, str]]  # id, seat and figure


def headline(shell: Shell, room: RoomState) -> tuple[str, str]:
    """A word or two in capitals, and who won."""
    winners = [placing for placing in room.result if placing.won]
    labels, ours = room.labels(*room.result), shell.view.players.values()
    names = " and ".join(labels[winner.id] for winner in winners)
    if len(room.result) == 1 and not GAMES[room.game].starts_when_full:
        return "TIME'S UP", f"{names}: {room.result[0].score}"
    if len(winners) != 1:
        return "A TIE", names if len(winners) == 2 else f"{len(winners)} players share the win"
    alone_here = len(ours) == 1 and winners[0].id in ours
    return "YOU WIN!" if alone_here else "WINNER", names


def draw_banner(shell: Shell, room: RoomState, field: Rect) -> None:
    canvas = shell.canvas
    title, names = headline(shell, room)
    seats = [placing.seat for placing in room.result if placing.won]
    colour = theme.paint(seats[0]) if len(seats) == 1 else theme.TEXT
    canvas.text(title, field.cx, field.y + 56, 60, colour, "display", "centre")
    canvas.text(names, field.cx, field.y + 112, 26, face="bold", align="centre", width=field.w - 60)


def draw_tables(shell: Shell, room: RoomState, field: Rect) -> None:
    canvas, ours = shell.canvas, shell.view.players.values()
    labels = room.labels(*room.result, *room.standings)
    area = Rect(field.x + 36, field.y + 166, field.w - 72, SHOWN_ROWS * ROW_HEIGHT)
    match: Table = [(p.id, p.seat, str(p.score)) for p in room.result]
    night: Table = [(s.id, None, f"{s.wins} of {s.played}") for s in room.standings]
    height = 46 if max(len(match), len(night)) <= 6 else ROW_HEIGHT
    tables = [("This match", match)]
    if night:
        tables.append(("Wins tonight", night))
    for (title, rows), column in zip(tables, area.columns(len(tables), 36), strict=True):
        widgets.caption(canvas, title, column.x, column.y)
        body = column._replace(y=column.y + 16)
        first = shell.gui.scrolled(title, body, len(rows) - SHOWN_ROWS)
        for index, (member_id, seat, figure) in enumerate(rows[first : first + SHOWN_ROWS]):
            row = Rect(body.x, body.y + index * height, body.w, height - 3)
            canvas.box(row, theme.RAISED if member_id in ours else theme.PANEL, 7)
            if seat is None:
                canvas.text(
                    f"{first + index + 1}.", row.x + 28, row.cy, 14, theme.DIM, align="right"
                )
                used = canvas.text(figure, row.right - 10, row.cy, 15, align="right")
            else:
                widgets.badge(canvas, row.x + 17, row.cy, seat, 20)
                used = canvas.text(
                    figure, row.right - 10, row.cy, 22, face="display", align="right"
                )
            canvas.text(labels[member_id], row.x + 36, row.cy, 15, width=row.w - 54 - used)
        widgets.scroll_mark(canvas, body, first, SHOWN_ROWS, len(rows))


def _will_rotate(room: RoomState) -> bool:
    return not room.rotated and bool(room.waiting())


def _short_of_players(shell: Shell, room: RoomState) -> bool:
    return shell.native and len(room.seated()) < GAMES[room.game].min_seats


def _progress(shell: Shell, room: RoomState) -> str:
    labels, seats, seated = room.labels(), shell.seats(), room.seated()
    if _will_rotate(room):
        return f"The winner stays. Next up: {hints.queue(room)}"
    if _short_of_players(shell, room):
        return "A player has left. Back to the lobby…"
    unsure = [m for m in seated.values() if not (m.ready or m.away)]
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
    decline = partial(shell.send_for_all, Ready(False)) if shell.native else shell.leave
    widgets.button(shell.gui, "yes", yes, "Ready" if ready else "Yes", agree, "primary", 19)
    widgets.button(
        shell.gui, "no", no, "No, to the lobby" if shell.native else "No, leave", decline, size=17
    )
    shell.gui.default = None if ready else "yes"

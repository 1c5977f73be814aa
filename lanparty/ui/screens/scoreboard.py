"""The slim column beside the field: the game's facts, and everyone's score."""

from collections.abc import Mapping

from lanparty.netcode.playhead import Frame
from lanparty.protocol.messages import RoomState
from lanparty.ui import widgets
from lanparty.ui.drawing import theme
from lanparty.ui.drawing.pieces import team_colour, team_of
from lanparty.ui.drawing.theme import Rect
from lanparty.ui.shell import Shell

MOST_FACTS = 3


def draw(
    shell: Shell, room: RoomState, frame: Frame | None, pops: Mapping[int, float], area: Rect
) -> None:
    canvas, y = shell.canvas, area.y
    scores = dict(enumerate(frame.scores if frame else ()))
    labels, ours = room.labels(*room.result), shell.view.players.values()
    rows = [(seat, m.id, m.away) for seat, m in sorted(room.seated().items())]
    if room.phase == "over":
        scores = {placing.seat: placing.score for placing in room.result}
        rows = sorted((p.seat, p.id, False) for p in room.result)
    elif frame:
        for label, value in frame.scene.facts[:MOST_FACTS]:
            used = canvas.text(str(value), area.right, y + 16, 28, face="display", align="right")
            canvas.text(label.upper(), area.x, y + 16, 12, theme.DIM, "bold", width=area.w - used)
            y += 38
    teams = {seat: team_of(frame.arena, seat) if frame else None for seat, _, _ in rows}
    if not shell.game(room).starts_when_full:
        rows.sort(key=lambda row: (teams[row[0]] or 0, -scores.get(row[0], 0)))
    height = min(46, (area.bottom - y) / max(len(rows), 1))
    for index, (seat, member_id, away) in enumerate(rows):
        row, team = Rect(area.x, y + index * height, area.w, height - 3), teams[seat]
        colour = theme.paint(seat) if team is None else team_colour(team)
        tint = (0.1 if team is None else 0.3) + 0.4 * pops.get(seat, 0)
        canvas.flat(row, theme.mixed(theme.PANEL, colour, tint), under=True)
        if member_id in ours:
            canvas.box(row, theme.TEXT, 2, outline=1.5)
        widgets.badge(canvas, row.x + 14, row.cy, seat, member_id, 19)
        score = str(scores.get(seat, 0))
        used = canvas.text(score, row.right - 6, row.cy, 22, colour, "display", "right")
        ink = theme.DIM if away else theme.TEXT
        canvas.text(labels[member_id], row.x + 28, row.cy, 13, ink, width=row.w - 38 - used)

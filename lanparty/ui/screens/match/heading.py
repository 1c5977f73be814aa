"""What is being played, and for how much longer: the round, the game, and its clock."""

from msgspec.structs import replace

from lanparty.games.scene import Facts
from lanparty.protocol.messages import RoomState
from lanparty.ui.drawing import theme
from lanparty.ui.drawing.theme import Rect
from lanparty.ui.screens import festive, hints
from lanparty.ui.shell import Shell

CLOCK = "Time left"
HURRY_S = 10
MOST_FACTS = 3


def occasion_of(room: RoomState) -> str:
    """The round on screen, or else the room. A round that is over has been counted as done."""
    cup = room.cup
    if cup and room.phase == "over":
        cup = replace(cup, done=cup.done - 1)
    return cup.round_name(room.plan) if cup else room.name


def draw(shell: Shell, room: RoomState, area: Rect, facts: Facts) -> None:
    """The game's first fact is shown large. It is the clock, if there is one."""
    canvas, title, glow = shell.canvas, shell.game(room).title, hints.glow(room)
    occasion = occasion_of(room)
    (label, value), *others = facts[:MOST_FACTS] or [("", "")]
    hurry = label == CLOCK and value.isdecimal() and int(value) <= HURRY_S
    beats = hurry and room.phase == "playing" and not room.paused
    beat = max(0, 1 - 3 * (shell.now % 1)) if beats else 0
    zoom = 1 if festive.is_calm(shell) else 1 + round(beat / 6, 2)
    ink = theme.BAD if hurry else theme.TEXT
    lines = [f"{name} {figure}" for name, figure in others]
    if room.cup and room.cup.twist and room.phase != "over":
        lines.append(room.cup.twist)
    size = 22 if shell.big_screen else 17
    if area.w > area.h:
        left = canvas.title(title, area.x, area.cy, 32, 220, glow, "left") + 16
        right = canvas.title(value, area.right, area.cy, 64, 150, ink, "right", zoom) + 20
        free = Rect(area.x + left, area.y, area.w - left - right, area.h)
        used = canvas.text(occasion, free.x, free.cy, size, face="bold", width=free.w * 0.6) + 16
        caption = " · ".join(filter(None, (*lines, "" if label == CLOCK else label)))
        canvas.text(
            caption, free.right, free.cy, size, theme.WARNING, "bold", "right", free.w - used
        )
        return
    y = area.y + 16
    parts = occasion.split(": ") if room.cup else [occasion]
    for line in [line for part in parts for line in canvas.wrap(part, size, area.w, "bold")][:2]:
        canvas.text(line, area.cx, y, size, theme.TEXT, "bold", "centre")
        y += size * 1.3
    canvas.title(title, area.cx, y + 16, 32, area.w, glow)
    canvas.title(value, area.cx, y + 128, 96, area.w * 0.85, ink, zoom=zoom)
    canvas.text(label.upper(), area.cx, y + 70, 15, theme.DIM, "bold", "centre", area.w)
    y += 196
    for line in (part for whole in lines for part in canvas.wrap(whole, size, area.w, "bold")):
        if y + size / 2 < area.bottom:
            canvas.text(line, area.cx, y, size, theme.WARNING, "bold", "centre")
        y += size * 1.3

"""A crowd in the lobby: everyone as their character, and the owner's buttons for bots."""

import math
from collections.abc import Collection
from functools import partial

from lanparty.games.interface import SKILLS
from lanparty.protocol.messages import Member, RoomState, SetBot, Sit
from lanparty.ui import room_facts, widgets
from lanparty.ui.drawing import theme
from lanparty.ui.drawing.characters import draw_character
from lanparty.ui.drawing.theme import Colour, Rect
from lanparty.ui.screens import festive
from lanparty.ui.screens.wardrobe import WardrobeDialog
from lanparty.ui.shell import Shell

MOST_SHOWN = 21
GREETING_S = 1.2
CAPTIONS = 42
"""The height of a name and the line under it."""


def state_of(shell: Shell, room: RoomState, member: Member) -> tuple[str, Colour]:
    if member.bot:
        return f"bot, {member.bot}", theme.DIM
    if member.away:
        return room_facts.absence(member), theme.DIM if member.browser else theme.WARNING
    if member.deadline and (left_s := festive.seconds_left(shell, member.deadline)) <= 15:
        return f"idle: out in {left_s} s", theme.WARNING
    if member.seat is None:
        return "in line" if member.id in room.queue else "watching", theme.DIM
    words = ["you"] if member.id in shell.view.players.values() else []
    if member.browser:
        words.append("phone")
    if shell.game(room).starts_when_full:
        words.append("ready" if member.ready else "not ready")
    return ", ".join(words), theme.GOOD if member.ready else theme.DIM


def next_skill(bot: Member) -> SetBot:
    assert bot.bot and bot.seat is not None
    return SetBot(bot.seat, SKILLS[(SKILLS.index(bot.bot) + 1) % len(SKILLS)])


def draw_bot_bar(shell: Shell, room: RoomState, area: Rect) -> None:
    seated, seats = room.seated(), shell.game(room).seats
    widgets.caption(shell.canvas, f"{len(seated)} of {seats} seats", area.x, area.cy)
    if not shell.owns_room:
        return
    free = [seat for seat in range(seats) if seat not in seated]
    offers = {
        "Add a bot": [SetBot(seat, "normal") for seat in free[:1]],
        "Add 3 bots": [SetBot(seat, "normal") for seat in free[:3]],
        "Fill with bots": [SetBot(seat, "normal") for seat in free],
        "No bots": [SetBot(seat, None) for seat, member in seated.items() if member.bot],
    }
    places = area._replace(x=area.right - 436, w=436).columns(len(offers), 6)
    for (label, orders), rect in zip(offers.items(), places, strict=True):
        # Never greyed out, or the focus would fall to Play under a repeated Enter.
        widgets.button(shell.gui, label, rect, label, partial(_send_all, shell, orders), size=14)


def _send_all(shell: Shell, orders: Collection[SetBot]) -> None:
    for order in orders:
        shell.send(order)


def _places(area: Rect, count: int) -> list[Rect]:
    """Centred rows, as large as they can be."""
    rows = 1 if count <= 4 else 2 if count <= 12 else 3
    across = math.ceil(count / rows)
    width, height = min(190, area.w / max(1, across)), min(210, area.h / rows)
    places = []
    for index in range(count):
        row, column = divmod(index, across)
        left = area.cx - width * min(across, count - row * across) / 2
        places.append(
            Rect(left + width * column, area.cy + height * (row - rows / 2), width, height)
        )
    return places


class Gathering:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._came_at: dict[int, float] = {}

    def draw(self, room: RoomState, area: Rect) -> None:
        shell, slots = self._shell, {i: slot for slot, i in self._shell.view.players.items()}
        here = [m for m in room.members if room_facts.plays(room, m) or m.id in slots]
        here.sort(key=lambda member: (member.id not in slots, bool(member.bot)))
        self._came_at = {m.id: self._came_at.get(m.id, shell.now) for m in here}
        shell.canvas.panel(area, theme.PANEL, 18)
        shown = here[: MOST_SHOWN - 1] if len(here) > MOST_SHOWN else here
        places = _places(area.inset(5), min(len(here), MOST_SHOWN))
        for member, place in zip(shown, places, strict=False):
            self._draw_member(room, member, slots.get(member.id), place)
        if len(shown) < len(here):
            more, last = f"+{len(here) - len(shown)}", places[-1]
            shell.canvas.text(more, last.cx, last.cy, 30, theme.DIM, "display", "centre")
        if not here:
            shell.canvas.text("Who's in?", area.cx, area.cy, 44, theme.DIM, "display", "centre")

    def _draw_member(self, room: RoomState, member: Member, slot: int | None, place: Rect) -> None:
        shell, canvas = self._shell, self._shell.canvas
        body = place._replace(h=place.h - CAPTIONS)
        if slot is not None and shell.native:
            dress = partial(shell.open, WardrobeDialog(shell, slot))
            frame = Rect(place.x + 3, place.y + 2, place.w - 6, place.h - 25)
            widgets.surface(shell.gui, f"look {slot}", frame, dress, theme.RAISED, 14)
        size = min(body.w * 0.56, body.h * 0.66)
        age_s = shell.now - self._came_at[member.id]
        lift = festive.hop(shell, age_s, lasts_s=GREETING_S) * size * 0.3
        y, active = body.bottom - size * 0.68, room_facts.plays(room, member) and not member.away
        face = "win" if lift or shell.gui.hovered == f"look {slot}" else "plain"
        festive.shadow(canvas, body.cx, y + size / 2, size)
        character = room.characters()[member.id]
        draw_character(
            canvas, character, body.cx, y - lift, size, face, opacity=1 if active else 0.4
        )

        name, ink = room.labels()[member.id], theme.TEXT if active else theme.DIM
        size = 19 if place.w > 140 else 15 if place.w > 100 else 13
        size = festive.name_size(canvas, name, size, place.w - 8)
        canvas.text(name, body.cx, body.bottom + 9, size, ink, "bold", "centre", place.w - 8)
        row = Rect.around(body.cx, place.bottom - 11, min(110, place.w - 8), 20)
        state, ink = state_of(shell, room, member)
        if slot is not None and shell.native and ink != theme.WARNING:
            plays = room_facts.plays(room, member)
            flip = partial(shell.send, Sit(watch=plays), slot)
            label = "Sit out" if plays else "Join in"
            style: widgets.Style = "plain" if plays else "primary"
            widgets.button(shell.gui, f"in or out {slot}", row, label, flip, style, 12)
        elif member.bot and member.seat is not None and shell.owns_room:
            skill = partial(shell.send, next_skill(member))
            left, right = row._replace(w=row.w - 22), row._replace(x=row.right - 20, w=20)
            widgets.button(shell.gui, f"bot {member.seat}", left, member.bot, skill, size=12)
            remove = partial(self._remove_bot, member.seat)
            widgets.button(shell.gui, f"unbot {member.seat}", right, "×", remove, size=12)
        else:
            canvas.text(state, row.cx, row.cy, 12, ink, align="centre", width=place.w - 4)

    def _remove_bot(self, seat: int) -> None:
        self._shell.send(SetBot(seat, None))
        if self._shell.gui.has_focus(f"unbot {seat}"):
            self._shell.gui.focus("Add a bot")  # or a second Enter would press Play

"""The seats of a game for two or four, where it matters who sits where."""

from functools import partial

from lanparty.protocol.messages import Member, RoomState, SetBot, Sit
from lanparty.ui import widgets
from lanparty.ui.drawing import theme
from lanparty.ui.drawing.canvas import Align
from lanparty.ui.drawing.theme import Rect
from lanparty.ui.gui import Action
from lanparty.ui.screens.lobby import gathering
from lanparty.ui.screens.wardrobe import WardrobeDialog
from lanparty.ui.shell import Shell

MOST_SEATS = 4


def draw(shell: Shell, room: RoomState, area: Rect) -> None:
    seats = shell.game(room).seats
    for seat, card in zip(range(seats), area.grid(2, 1 if seats <= 2 else 2, 10), strict=False):
        _draw_seat(shell, room, seat, card)


def _draw_seat(shell: Shell, room: RoomState, seat: int, card: Rect) -> None:
    canvas, member, slot = shell.canvas, room.seated().get(seat), shell.seats().get(seat)
    if card.h > 200:
        picture = Rect.around(card.cx, card.y + 80, 140, 140)
        words = Rect(card.x + 18, card.bottom - 106, card.w - 36, 52)
    else:
        picture = Rect(card.x + 12, card.y + 8, 68, 68)
        words = Rect(card.x + 88, card.y + 16, card.w - 98, 52)
    name, ink, state, state_ink = "Free", theme.DIM, "", theme.DIM
    if member:
        character = room.characters()[member.id]
        colour = theme.colour_of(character)
        fill = theme.mixed(theme.STAGE, colour, 0.13)
        canvas.box(card, fill, 16)
        if slot is not None:
            canvas.box(card, colour, 16, outline=2)
        if slot is not None and shell.native:
            dress = partial(shell.open, WardrobeDialog(shell, slot))
            widgets.surface(shell.gui, f"look {slot}", picture, dress, fill, 14)
        widgets.portrait(canvas, picture.cx, picture.cy, character, picture.h)
        name, ink = room.labels()[member.id], theme.DIM if member.away else theme.TEXT
        state, state_ink = gathering.state_of(shell, room, member)
    else:
        canvas.box(card, theme.LINE, 16, outline=1)
        canvas.box(picture.inset(picture.h * 0.18), theme.LINE, picture.h, outline=3)
    place = " · ".join(filter(None, (*shell.game(room).seat_names[seat : seat + 1], state)))
    align: Align = "centre" if card.h > 200 else "left"
    x = words.cx if align == "centre" else words.x
    canvas.text(name, x, words.y + 13, 19, ink, "bold", align, words.w)
    canvas.text(place, x, words.y + 39, 14, state_ink, align=align, width=words.w)
    actions = _actions(shell, seat, member, slot)
    row = Rect.around(card.cx, card.bottom - 28, min(card.w - 24, 110 * len(actions)), 32)
    for (key, label, action), rect in zip(actions, row.columns(len(actions) or 1, 6), strict=False):
        widgets.button(shell.gui, f"{key} {seat}", rect, label, action, size=14)


def _actions(
    shell: Shell, seat: int, member: Member | None, slot: int | None
) -> list[tuple[str, str, Action]]:
    if not shell.native:
        return []
    if slot is not None:
        return [("stand", "Stand up", partial(shell.send, Sit(watch=True), slot))]
    if member and not member.bot:
        return []
    standing = [slot for slot, player in shell.players().items() if player.seat is None]
    actions: list[tuple[str, str, Action]] = [
        ("sit", "Sit here", partial(shell.send, Sit(seat), min(standing, default=0)))
    ]
    if shell.owns_room and member and member.bot:
        skill = partial(shell.send, gathering.next_skill(member))
        actions.append(("bot", f"{member.bot.title()} ›", skill))
        actions.append(("unbot", "Remove", partial(_remove_bot, shell, seat)))
    elif shell.owns_room:
        actions.append(("bot", "Add bot", partial(shell.send, SetBot(seat, "normal"))))
    return actions


def _remove_bot(shell: Shell, seat: int) -> None:
    shell.send(SetBot(seat, None))
    if shell.gui.has_focus(f"unbot {seat}"):
        shell.gui.focus(f"bot {seat}")  # or a second Enter would press Play

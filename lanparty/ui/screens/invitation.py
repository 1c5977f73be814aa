"""The QR code by which phones join: in the lobby, beside a result, and filling the window."""

from dataclasses import dataclass
from functools import lru_cache, partial

from lanparty.net.address import Address
from lanparty.net.machine import is_loopback
from lanparty.party.page_address import page_address
from lanparty.protocol.messages import RoomState
from lanparty.ui import widgets
from lanparty.ui.drawing import theme
from lanparty.ui.drawing.canvas import Align, Modules
from lanparty.ui.drawing.theme import Rect
from lanparty.ui.input import keynames
from lanparty.ui.screens import dialogs
from lanparty.ui.shell import Shell
from lanparty.web.invitation import page_url, qr_code

KEY = keynames.INVITE
HELP = "No page? Join this Wi-Fi and turn mobile data off. Guest networks may block it."
OFFLINE = "Only this laptop can open it. Phones need the room to be on a Wi-Fi."


@lru_cache(maxsize=1)
def _modules(url: str) -> Modules:
    return tuple(map(tuple, qr_code(url)))


def _address(shell: Shell) -> Address | None:
    return page_address(shell.view, shell.party.network)


def advice(shell: Shell) -> tuple[str, theme.Colour]:
    at = _address(shell)
    return (OFFLINE, theme.WARNING) if at and is_loopback(at.host) else (HELP, theme.DIM)


def toggle(shell: Shell) -> None:
    if shell.dialogs and isinstance(shell.dialogs[-1], InvitationDialog):
        shell.close_dialog()
    elif _address(shell):
        shell.open(InvitationDialog(shell))


def draw_code(shell: Shell, room: RoomState, rect: Rect) -> None:
    if at := _address(shell):
        shell.canvas.modules(_modules(page_url(at.host, at.port, room.code)), rect)


def draw_lock(shell: Shell, room: RoomState, x: float, y: float, size: float, align: Align) -> None:
    if room.code:
        shell.canvas.text(f"Code {room.code}", x, y, size, theme.WARNING, "display", align)


def draw_poster(shell: Shell, room: RoomState, area: Rect) -> None:
    """For the big screen: the QR code across the area's width, and what to type, at its bottom."""
    if (at := _address(shell)) is None:
        return
    canvas, line, typed = shell.canvas, min(area.w * 0.17, 50), f"{at.host}:{at.port}"
    top = area.bottom - area.w - line * (2 if room.code else 1)
    draw_code(shell, room, Rect(area.x, top, area.w, area.w))
    y, size = top + area.w + line * 0.6, round(line * 0.7)
    size = min(size, int(size * area.w / canvas.measure(typed, size, "bold")))
    canvas.text(typed, area.cx, y, size, face="bold", align="centre")
    draw_lock(shell, room, area.cx, y + line, round(line * 0.85), "centre")


def draw_button(shell: Shell, rect: Rect, label: str) -> None:
    widgets.button(shell.gui, "invite", rect, f"{label} ({KEY})", partial(toggle, shell), size=13)


def draw_card(shell: Shell, room: RoomState, area: Rect) -> None:
    if (at := _address(shell)) is None:
        return
    draw_button(shell, area._replace(h=30), "Scan to join by phone")
    code = Rect(area.x, area.y + 36, area.w, area.w)
    draw_code(shell, room, code)
    typed = f"{at.host}:{at.port}"
    shell.canvas.text(typed, area.cx, code.bottom + 14, 15, face="bold", align="centre")
    text, colour = advice(shell)
    shell.canvas.paragraph(text, Rect(area.x, code.bottom + 26, area.w, 54), 12, colour, "centre")


@dataclass
class InvitationDialog:
    shell: Shell

    def draw(self) -> None:
        shell, canvas = self.shell, self.shell.canvas
        room, at = shell.view.room, _address(shell)
        if room is None or at is None:
            return
        area = dialogs.frame(shell, "Join by phone", 1088, 668)
        draw_code(shell, room, Rect(area.right - 604, area.bottom - 604, 604, 604))
        words = Rect(area.x, area.y + 16, 390, 120)
        canvas.paragraph("Point its camera at the code, and tap Join.", words, 22, theme.TEXT)
        widgets.caption(canvas, "Or type into any browser", area.x, area.y + 140)
        canvas.text(f"{at.host}:{at.port}", area.x, area.y + 174, 30, face="bold")
        if room.code:
            widgets.caption(canvas, "And then the room's code", area.x, area.y + 230)
            canvas.text(room.code, area.x, area.y + 270, 44, theme.WARNING, "display")
        text, colour = advice(shell)
        canvas.paragraph(text, words._replace(y=area.y + 340), 18, colour)
        done = Rect(area.x, area.bottom - 44, 160, 44)
        widgets.button(shell.gui, "ok", done, f"Done ({KEY})", shell.close_dialog, "primary")
        shell.gui.default = "ok"

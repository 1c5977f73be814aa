"""The look: a dark stage, a bright colour for each seat, and the stage's measures."""

from typing import NamedTuple

from lanparty.games.scene import Paint

Colour = tuple[float, float, float, float]

WIDTH, HEIGHT = 1120, 700
"""Every screen is laid out on this stage, y down, and the stage is scaled to fit the window."""


class Rect(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @classmethod
    def around(cls, x: float, y: float, w: float, h: float) -> "Rect":
        return cls(x - w / 2, y - h / 2, w, h)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def cx(self) -> float:
        return self.x + self.w / 2

    @property
    def cy(self) -> float:
        return self.y + self.h / 2

    def inset(self, by: float) -> "Rect":
        return Rect(self.x + by, self.y + by, self.w - 2 * by, self.h - 2 * by)

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def columns(self, count: int, gap: float) -> list["Rect"]:
        w = (self.w - gap * (count - 1)) / count
        return [Rect(self.x + index * (w + gap), self.y, w, self.h) for index in range(count)]

    def rows(self, count: int, gap: float) -> list["Rect"]:
        h = (self.h - gap * (count - 1)) / count
        return [Rect(self.x, self.y + index * (h + gap), self.w, h) for index in range(count)]


def _rgb(code: int) -> Colour:
    return (code >> 16) / 255, (code >> 8 & 255) / 255, (code & 255) / 255, 1.0


def faded(colour: Colour, opacity: float) -> Colour:
    return colour[0], colour[1], colour[2], colour[3] * opacity


def mixed(under: Colour, over: Colour, share: float) -> Colour:
    r, g, b, a = (low + (high - low) * share for low, high in zip(under, over, strict=True))
    return r, g, b, a


STAGE = _rgb(0x0E1222)
PANEL = _rgb(0x181E35)
RAISED = _rgb(0x262E4E)
LINE = _rgb(0x3A4470)
TEXT = _rgb(0xF2F4FF)
DIM = _rgb(0x9AA3C7)
ACCENT = _rgb(0x7C5CFF)
GOOD = _rgb(0x3DDC84)
WARNING = _rgb(0xFFD23F)
BAD = _rgb(0xFF5470)
WHISPER = _rgb(0xD9A6FF)
SEATS = tuple(
    _rgb(code)
    for code in (
        *(0xFF5470, 0x3DDC84, 0x4DA8FF, 0xFFD23F, 0xC77DFF, 0xFF9440, 0x3FE0E0, 0xFF8AD8),
        *(0xB8E63F, 0x8F9BFF, 0xE0B080, 0x7FE8B8, 0xFFB3A0, 0xA8D8FF, 0xF0E8A0, 0xD0D0E0),
    )
)
_PAINTS = {"ball": TEXT, "line": LINE, "wall": RAISED, "red": _rgb(0xFF3048), "black": _rgb(0)}


def paint(which: Paint) -> Colour:
    return SEATS[which % len(SEATS)] if isinstance(which, int) else _PAINTS[which]

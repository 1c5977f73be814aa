"""Where a match's parts lie on the stage. No window is needed.

The room's buttons have the bottom left corner, and a big screen's QR code the bottom right.
"""

from typing import NamedTuple

from lanparty.games.interface import Arena
from lanparty.ui.drawing.theme import Rect

WIDE_FROM = 1.15
"""A wider arena gains more from a second side of the stage than from its full height."""


class Layout(NamedTuple):
    field: Rect
    scores: Rect
    heading: Rect
    """The round, the game and its clock: a column beside the field, or a strip above it."""
    notes: Rect | None
    """The controls, or who is next."""


SQUARE = Layout(
    Rect(228, 22, 664, 664), Rect(8, 8, 198, 576), Rect(914, 8, 198, 336), Rect(918, 470, 190, 222)
)
WIDE = Layout(
    Rect(178, 76, 934, 584), Rect(8, 8, 160, 576), Rect(178, 4, 934, 66), Rect(178, 666, 934, 30)
)
BIG_SQUARE = SQUARE._replace(scores=Rect(6, 8, 202, 684), notes=None)
BIG_WIDE = Layout(Rect(8, 92, 902, 600), Rect(920, 8, 194, 436), Rect(8, 12, 902, 76), None)
BIG_SQUARE_CARD = BIG_SQUARE._replace(
    field=Rect(218, 188, 684, 504), heading=Rect(218, 8, 894, 156)
)
BIG_WIDE_CARD = BIG_WIDE._replace(field=Rect(8, 176, 902, 516), heading=Rect(8, 8, 902, 156))


def layout_for(arena: Arena, big_screen: bool, card: bool = False) -> Layout:
    """A big screen's `card` takes the heading's place, since everyone must find their piece."""
    wide = arena.width > WIDE_FROM * arena.height
    if not big_screen:
        return WIDE if wide else SQUARE
    if card:
        return BIG_WIDE_CARD if wide else BIG_SQUARE_CARD
    return BIG_WIDE if wide else BIG_SQUARE
